//! Remembers who is behind the fires and clouds of this floor, so that the log can say so.

use std::collections::BTreeMap;

use crate::game::event::Culprit;
use crate::grid::Pos;
use crate::world::ActorId;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Blame {
    /// Who last changed each cell, by laying terrain there or setting it alight.
    pub cells: Culprits<Pos>,
    /// Who set each burning creature on fire.
    pub burning: Culprits<ActorId>,
    /// Who pushed or pulled each creature onto the harmful cell where it stands.
    pub moved: Culprits<ActorId>,
}

impl Blame {
    /// Forgets everything but who set the hero on fire, since those flames go along to the next floor.
    pub fn leave_floor(&mut self) {
        let lit_the_hero = self.burning.get(ActorId::HERO);
        *self = Self::default();
        self.burning.set(ActorId::HERO, lit_the_hero);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Culprits<Key>(pub BTreeMap<Key, Culprit>);

impl<Key: Ord> Culprits<Key> {
    pub fn get(&self, key: Key) -> Option<Culprit> {
        self.0.get(&key).copied()
    }

    /// With `None`, nobody is to blame any more.
    pub fn set(&mut self, key: Key, culprit: Option<Culprit>) {
        match culprit {
            Some(culprit) => self.0.insert(key, culprit),
            None => self.0.remove(&key),
        };
    }
}

impl<Key> Default for Culprits<Key> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}
