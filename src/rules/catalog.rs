//! A table of kinds, such as all monsters or all items, in which an id is looked up without a
//! search.

use std::collections::BTreeMap;
use std::ops::Index;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Id;

/// Marks an id that has no row in a catalog.
const ABSENT: u32 = u32::MAX;

/// A kind that a [`Catalog`] can hold.
pub trait CatalogEntry {
    /// Fills in derived fields when the catalog is built, so that play need not work them out each
    /// turn.
    fn compile(&mut self) {}
}

/// Kinds by id. They are sorted by id, and weighted choices depend on that order.
#[derive(Clone, Debug, PartialEq)]
pub struct Catalog<T> {
    kinds: Vec<(Id, T)>,
    /// The index in `kinds` of each id, looked up by the id's number. It is [`ABSENT`] for other
    /// ids.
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

    /// Returns the position of `id` among the sorted kinds.
    pub(super) fn row_of(&self, id: Id) -> Option<usize> {
        let row = *self.rows.get(id.number())?;
        if row == ABSENT {
            None
        } else {
            Some(row as usize)
        }
    }

    pub(super) fn row(&self, row: usize) -> &(Id, T) {
        &self.kinds[row]
    }
}

impl<T: CatalogEntry + Clone> Catalog<T> {
    /// Applies `change` to every kind.
    pub fn change_each(&mut self, change: impl Fn(&mut T)) {
        for (_, kind) in &mut self.kinds {
            change(kind);
            kind.compile();
        }
    }

    /// Adds the kinds that only `old` has, each changed by `retire`.
    pub fn keep_from(&mut self, old: &Self, retire: impl Fn(&mut T)) {
        let mut kinds = self.kinds.clone();
        for (id, kind) in old.iter() {
            if !self.contains_key(id) {
                let mut kind = kind.clone();
                retire(&mut kind);
                kinds.push((*id, kind));
            }
        }
        *self = kinds.into_iter().collect();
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

impl<T: CatalogEntry> FromIterator<(Id, T)> for Catalog<T> {
    fn from_iter<I: IntoIterator<Item = (Id, T)>>(kinds: I) -> Self {
        let mut kinds: Vec<(Id, T)> = kinds.into_iter().collect();
        kinds.sort_by_key(|(id, _)| *id);

        let highest_number = kinds.iter().map(|(id, _)| id.number()).max();
        let mut rows = vec![ABSENT; highest_number.map_or(0, |number| number + 1)];
        for (row, (id, kind)) in kinds.iter_mut().enumerate() {
            kind.compile();
            rows[id.number()] = row as u32;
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

impl<'de, T: CatalogEntry + Deserialize<'de>> Deserialize<'de> for Catalog<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let kinds = BTreeMap::<Id, T>::deserialize(deserializer)?;
        Ok(kinds.into_iter().collect())
    }
}
