//! The conversion between a live type and the form in which a save stores it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::RestoreError;
use crate::game::{Cause, Outcome, Pursuit, Setup};
use crate::grid::{Dir, Pos, Rect};
use crate::rng::Rng;
use crate::rules::{Condition, Faction, Generator, Id, Rules};
use crate::world::{EquipSlot, Mood, Slot, Stance};

/// A type that stands for the type `Live` in a save.
pub trait StoredForm<Live> {
    fn store(live: &Live, rules: &Rules) -> Self;
    fn restore(self, context: &RestoreContext) -> Result<Live, RestoreError>;
}

/// The rules, and the floor that a value being restored is on.
pub struct RestoreContext<'a> {
    pub rules: &'a Rules,
    pub depth: u32,
    pub bounds: Rect,
}

/// Declares a struct that stores a live struct field by field, and both conversions.
///
/// Each field has the name of the live field and the type that it is stored as. The compiler asks for
/// every field that the live struct gains. Such a field needs `#[serde(default)]` so that older saves
/// open, and a renamed field needs `#[serde(rename = "old name")]`.
macro_rules! record {
    ($name:ident for $live:path { $($(#[$attribute:meta])* $field:ident: $type:ty,)* }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $name {
            $($(#[$attribute])* $field: $type,)*
        }

        impl StoredForm<$live> for $name {
            fn store(live: &$live, rules: &Rules) -> Self {
                Self { $($field: StoredForm::store(&live.$field, rules),)* }
            }

            fn restore(self, context: &RestoreContext) -> Result<$live, RestoreError> {
                type Live = $live;
                Ok(Live { $($field: self.$field.restore(context)?,)* })
            }
        }
    };
}
pub(super) use record;

/// Makes each of the types its own stored form.
macro_rules! stored_unchanged {
    ($($type:ty),*) => {$(
        impl StoredForm<$type> for $type {
            fn store(live: &Self, _: &Rules) -> Self {
                Clone::clone(live)
            }

            fn restore(self, _: &RestoreContext) -> Result<Self, RestoreError> {
                Ok(self)
            }
        }
    )*};
}

stored_unchanged!(bool, i32, u32, u64, Pos, Rect, Dir, Rng);
stored_unchanged!(Arc<Rules>, Id, BTreeSet<Id>, Condition, Faction, Generator);
stored_unchanged!(Slot, EquipSlot, Mood, Stance);
stored_unchanged!(Setup, Pursuit, Cause, Outcome, BTreeMap<u32, u32>);

impl<Live, Stored: StoredForm<Live>> StoredForm<Option<Live>> for Option<Stored> {
    fn store(live: &Option<Live>, rules: &Rules) -> Self {
        live.as_ref().map(|value| Stored::store(value, rules))
    }

    fn restore(self, context: &RestoreContext) -> Result<Option<Live>, RestoreError> {
        self.map(|value| value.restore(context)).transpose()
    }
}

impl<Live, Stored: StoredForm<Live>> StoredForm<Vec<Live>> for Vec<Stored> {
    fn store(live: &Vec<Live>, rules: &Rules) -> Self {
        live.iter()
            .map(|value| Stored::store(value, rules))
            .collect()
    }

    fn restore(self, context: &RestoreContext) -> Result<Vec<Live>, RestoreError> {
        self.into_iter()
            .map(|value| value.restore(context))
            .collect()
    }
}

impl<Key: Copy, Live, Stored: StoredForm<Live>> StoredForm<(Key, Live)> for (Key, Stored) {
    fn store((key, value): &(Key, Live), rules: &Rules) -> Self {
        (*key, Stored::store(value, rules))
    }

    fn restore(self, context: &RestoreContext) -> Result<(Key, Live), RestoreError> {
        let (key, value) = self;
        Ok((key, value.restore(context)?))
    }
}

/// A map is stored as a list of pairs, since the keys of a JSON object can only be text.
impl<Key: Copy + Ord, Live, Stored: StoredForm<Live>> StoredForm<BTreeMap<Key, Live>>
    for Vec<(Key, Stored)>
{
    fn store(live: &BTreeMap<Key, Live>, rules: &Rules) -> Self {
        live.iter()
            .map(|(key, value)| (*key, Stored::store(value, rules)))
            .collect()
    }

    fn restore(self, context: &RestoreContext) -> Result<BTreeMap<Key, Live>, RestoreError> {
        self.into_iter().map(|pair| pair.restore(context)).collect()
    }
}
