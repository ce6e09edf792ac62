//! Joins a stored record to the live type with the same fields.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::Cause;
use crate::grid::{Dir, Pos, Rect};
use crate::rules::{Condition, Faction, Id};
use crate::world::{Gear, Mood, Slot, Stance};

pub trait Wire<Live> {
    fn of(live: &Live) -> Self;
    fn live(self) -> Live;
}

/// Declares a record. The compiler asks for each field that the live type gains; once the format is
/// released, such a field needs `#[serde(default)]` here.
macro_rules! record {
    ($name:ident for $live:path { $($(#[$attribute:meta])* $field:ident: $type:ty,)* }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $name {
            $($(#[$attribute])* $field: $type,)*
        }

        impl Wire<$live> for $name {
            fn of(live: &$live) -> Self {
                Self { $($field: Wire::of(&live.$field),)* }
            }

            fn live(self) -> $live {
                $live { $($field: self.$field.live(),)* }
            }
        }
    };
}
pub(super) use record;

macro_rules! stored_as_it_is {
    ($($type:ty),*) => {$(
        impl Wire<$type> for $type {
            fn of(live: &Self) -> Self {
                Clone::clone(live)
            }

            fn live(self) -> Self {
                self
            }
        }
    )*};
}

stored_as_it_is!(
    bool,
    i32,
    u32,
    u64,
    Id,
    Pos,
    Rect,
    Dir,
    Slot,
    Gear,
    Mood,
    Stance,
    Condition,
    Faction,
    Cause,
    BTreeSet<Id>
);

impl<Live, Stored: Wire<Live>> Wire<Option<Live>> for Option<Stored> {
    fn of(live: &Option<Live>) -> Self {
        live.as_ref().map(Stored::of)
    }

    fn live(self) -> Option<Live> {
        self.map(Stored::live)
    }
}

impl<Live, Stored: Wire<Live>> Wire<Vec<Live>> for Vec<Stored> {
    fn of(live: &Vec<Live>) -> Self {
        live.iter().map(Stored::of).collect()
    }

    fn live(self) -> Vec<Live> {
        self.into_iter().map(Stored::live).collect()
    }
}

impl<Key: Copy, Live, Stored: Wire<Live>> Wire<(Key, Live)> for (Key, Stored) {
    fn of((key, live): &(Key, Live)) -> Self {
        (*key, Stored::of(live))
    }

    fn live(self) -> (Key, Live) {
        (self.0, self.1.live())
    }
}

/// As a list of pairs, since JSON's keys can only be text.
impl<Key: Copy + Ord, Live, Stored: Wire<Live>> Wire<BTreeMap<Key, Live>> for Vec<(Key, Stored)> {
    fn of(live: &BTreeMap<Key, Live>) -> Self {
        live.iter()
            .map(|(key, value)| (*key, Stored::of(value)))
            .collect()
    }

    fn live(self) -> BTreeMap<Key, Live> {
        self.into_iter()
            .map(|(key, value)| (key, value.live()))
            .collect()
    }
}
