//! The monsters of a floor, and who stands where.

use std::num::NonZeroU32;
use std::ops::{Deref, Index, IndexMut};

use super::Monster;
use crate::grid::{Grid, Pos};

/// Identifies the hero, or one monster for as long as it stays on its floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ActorId(pub NonZeroU32);

impl ActorId {
    pub const HERO: Self = Self(NonZeroU32::MIN);

    fn number(self) -> usize {
        self.0.get() as usize
    }

    fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

/// The monsters of a floor in the order in which they arrived, which is also the order of their ids
/// and of their turns. A dead monster occupies no cell, but stays in the list until
/// [`MonsterList::remove_dead`], so that its id can be used until the action ends.
#[derive(Clone, Debug)]
pub struct MonsterList {
    monsters: Vec<Monster>,
    /// For each id's number, that monster's index in `monsters`.
    index_by_id: Vec<Option<u32>>,
    /// The monster that stands on each cell.
    occupants: Grid<Option<ActorId>>,
    /// The highest id given out so far. Ids are never reused.
    last_id: ActorId,
}

impl MonsterList {
    pub fn new(width: i32, height: i32) -> Self {
        Self {
            monsters: Vec::new(),
            index_by_id: Vec::new(),
            occupants: Grid::new(width, height, None),
            last_id: ActorId::HERO,
        }
    }

    /// Builds the list from monsters that already have ids. They must be sorted by id.
    pub fn from_monsters(
        width: i32,
        height: i32,
        monsters: Vec<Monster>,
        last_id: ActorId,
    ) -> Self {
        let mut list = Self::new(width, height);
        list.last_id = last_id;
        for monster in monsters {
            list.push(monster);
        }
        list
    }

    /// Appends a monster whose id is higher than all in the list.
    fn push(&mut self, monster: Monster) {
        self.occupants[monster.body.pos] = Some(monster.id);
        // Ids that were skipped get no index, so that the next entry is the one for this id.
        self.index_by_id.resize(monster.id.number(), None);
        self.index_by_id.push(Some(self.monsters.len() as u32));
        self.monsters.push(monster);
    }

    pub fn last_id(&self) -> ActorId {
        self.last_id
    }

    /// Adds a monster under a new id, and returns that id.
    pub fn add(&mut self, monster: Monster) -> ActorId {
        self.last_id = self.last_id.next();
        self.push(Monster {
            id: self.last_id,
            ..monster
        });
        self.last_id
    }

    /// Returns the monster that stands at `pos`.
    pub fn at(&self, pos: Pos) -> Option<ActorId> {
        self.occupants.get(pos).flatten()
    }

    /// Returns the monster, or `None` once it has died or left the floor.
    pub fn living(&self, id: ActorId) -> Option<&Monster> {
        let monster = &self.monsters[self.index_of(id)?];
        if monster.body.is_alive() {
            Some(monster)
        } else {
            None
        }
    }

    fn index_of(&self, id: ActorId) -> Option<usize> {
        let index = self.index_by_id.get(id.number()).copied().flatten()?;
        Some(index as usize)
    }

    /// Returns every monster for changing. Callers must not change a position, since only
    /// [`MonsterList::move_to`] keeps track of who stands where.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Monster> {
        self.monsters.iter_mut()
    }

    /// Moves a monster to `pos`.
    pub fn move_to(&mut self, id: ActorId, pos: Pos) {
        self.vacate(id);
        self[id].body.pos = pos;
        self.occupants[pos] = Some(id);
    }

    /// Takes a monster off this floor, and returns it as it was. Its entry stays behind, marked as
    /// dead.
    pub fn remove(&mut self, id: ActorId) -> Monster {
        self.vacate(id);
        let monster = self[id].clone();
        self[id].body.hp = 0;
        monster
    }

    /// Frees the monster's cell, unless another monster has already taken it.
    pub fn vacate(&mut self, id: ActorId) {
        let pos = self[id].body.pos;
        if self.occupants[pos] == Some(id) {
            self.occupants[pos] = None;
        }
    }

    /// Drops the dead from the list. Indexing with one of their ids panics afterwards.
    pub fn remove_dead(&mut self) {
        let mut survivors = 0;
        for monster in &self.monsters {
            let index = &mut self.index_by_id[monster.id.number()];
            if monster.body.is_alive() {
                *index = Some(survivors);
                survivors += 1;
            } else {
                *index = None;
            }
        }
        self.monsters.retain(|monster| monster.body.is_alive());
    }
}

impl Deref for MonsterList {
    type Target = [Monster];

    fn deref(&self) -> &[Monster] {
        &self.monsters
    }
}

impl Index<ActorId> for MonsterList {
    type Output = Monster;

    fn index(&self, id: ActorId) -> &Monster {
        let index = self.index_of(id).expect("the monster is still in the list");
        &self.monsters[index]
    }
}

impl IndexMut<ActorId> for MonsterList {
    fn index_mut(&mut self, id: ActorId) -> &mut Monster {
        let index = self.index_of(id).expect("the monster is still in the list");
        &mut self.monsters[index]
    }
}
