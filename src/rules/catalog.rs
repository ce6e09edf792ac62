//! The kinds of one sort, compiled into a table.

use std::collections::BTreeMap;
use std::ops::Index;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Id;

const ABSENT: u32 = u32::MAX;

/// A row of a catalog.
pub trait Kind {
    /// Works out once what play would otherwise work out on every turn.
    fn compile(&mut self) {}
}

/// Kinds in the order of their ids, which is the order in which weights are added up.
#[derive(Clone, Debug, PartialEq)]
pub struct Catalog<T> {
    kinds: Vec<(Id, T)>,
    /// The row of each id, by the id's number.
    rows: Vec<u32>,
}

impl<T> Catalog<T> {
    pub fn get(&self, id: &Id) -> Option<&T> {
        self.row_of(*id).map(|row| &self.kinds[row].1)
    }

    pub fn contains_key(&self, id: &Id) -> bool {
        self.row_of(*id).is_some()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Id, &T)> + Clone {
        self.kinds.iter().map(|(id, kind)| (id, kind))
    }

    pub fn keys(&self) -> impl ExactSizeIterator<Item = &Id> + Clone {
        self.kinds.iter().map(|(id, _)| id)
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = &T> + Clone {
        self.kinds.iter().map(|(_, kind)| kind)
    }

    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    pub(super) fn row_of(&self, id: Id) -> Option<usize> {
        self.rows
            .get(id.number())
            .filter(|&&row| row != ABSENT)
            .map(|&row| row as usize)
    }

    pub(super) fn row(&self, row: usize) -> &(Id, T) {
        &self.kinds[row]
    }
}

impl<T: Kind + Clone> Catalog<T> {
    /// Adds the kinds that only `old` has, each changed by `retire`.
    pub fn keep_from(&mut self, old: &Self, retire: impl Fn(&mut T)) {
        let mut kept: Vec<(Id, T)> = old
            .kinds
            .iter()
            .filter(|(id, _)| !self.contains_key(id))
            .cloned()
            .collect();
        for (_, kind) in &mut kept {
            retire(kind);
        }
        *self = self.kinds.drain(..).chain(kept).collect();
    }
}

impl<T> Default for Catalog<T> {
    fn default() -> Self {
        Self {
            kinds: Vec::new(),
            rows: Vec::new(),
        }
    }
}

impl<T: Kind> FromIterator<(Id, T)> for Catalog<T> {
    fn from_iter<I: IntoIterator<Item = (Id, T)>>(kinds: I) -> Self {
        let mut kinds: Vec<(Id, T)> = kinds.into_iter().collect();
        kinds.sort_by_key(|(id, _)| *id);
        let mut rows = vec![
            ABSENT;
            kinds
                .iter()
                .map(|(id, _)| id.number() + 1)
                .max()
                .unwrap_or(0)
        ];
        for (row, (id, kind)) in (0..).zip(&mut kinds) {
            kind.compile();
            rows[id.number()] = row;
        }
        Self { kinds, rows }
    }
}

impl<T> Index<&Id> for Catalog<T> {
    type Output = T;

    fn index(&self, id: &Id) -> &T {
        self.get(id)
            .expect("rules are checked to have every kind that they name")
    }
}

impl<T: Serialize> Serialize for Catalog<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de, T: Kind + Deserialize<'de>> Deserialize<'de> for Catalog<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(BTreeMap::<Id, T>::deserialize(deserializer)?
            .into_iter()
            .collect())
    }
}
