//! The monsters of a floor, and who stands where.

use std::num::NonZeroU32;
use std::ops::{Deref, Index, IndexMut};

use super::Monster;
use crate::grid::{Grid, Pos};

/// The hero, or one monster for as long as it stays on its floor.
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

/// In the order in which they came, which is that of their ids and of their turns.
/// The dead stay until [`MonsterList::bury`], but stand nowhere.
#[derive(Clone, Debug)]
pub struct MonsterList {
    monsters: Vec<Monster>,
    /// Where each id is in `monsters`, by its number.
    places: Vec<Option<u32>>,
    standing: Grid<Option<ActorId>>,
    last_id: ActorId,
}

impl MonsterList {
    pub fn new(width: i32, height: i32) -> Self {
        Self {
            monsters: Vec::new(),
            places: Vec::new(),
            standing: Grid::new(width, height, None),
            last_id: ActorId::HERO,
        }
    }

    /// For monsters that have ids already, in their order.
    pub fn of(width: i32, height: i32, monsters: Vec<Monster>, last_id: ActorId) -> Self {
        let mut crowd = Self {
            last_id,
            ..Self::new(width, height)
        };
        monsters.into_iter().for_each(|monster| crowd.push(monster));
        crowd
    }

    fn push(&mut self, monster: Monster) {
        self.standing[monster.body.pos] = Some(monster.id);
        self.places.resize(monster.id.number(), None);
        self.places.push(Some(self.monsters.len() as u32));
        self.monsters.push(monster);
    }

    pub fn last_id(&self) -> ActorId {
        self.last_id
    }

    /// Gives it a new id.
    pub fn add(&mut self, monster: Monster) -> ActorId {
        self.last_id = self.last_id.next();
        self.push(Monster {
            id: self.last_id,
            ..monster
        });
        self.last_id
    }

    pub fn at(&self, pos: Pos) -> Option<ActorId> {
        self.standing.get(pos).flatten()
    }

    /// `None` once it is dead or gone.
    pub fn living(&self, id: ActorId) -> Option<&Monster> {
        self.place_of(id)
            .map(|place| &self.monsters[place])
            .filter(|monster| monster.body.is_alive())
    }

    fn place_of(&self, id: ActorId) -> Option<usize> {
        self.places.get(id.number())?.map(|place| place as usize)
    }

    /// Positions change only through [`MonsterList::put`].
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Monster> {
        self.monsters.iter_mut()
    }

    pub fn put(&mut self, id: ActorId, pos: Pos) {
        self.vacate(id);
        self[id].body.pos = pos;
        self.standing[pos] = Some(id);
    }

    /// Ends its time on this floor, and returns it as it was.
    pub fn dismiss(&mut self, id: ActorId) -> Monster {
        self.vacate(id);
        let monster = self[id].clone();
        self[id].body.hp = 0;
        monster
    }

    pub fn vacate(&mut self, id: ActorId) {
        let pos = self[id].body.pos;
        self.standing[pos].take_if(|&mut standing| standing == id);
    }

    pub fn bury(&mut self) {
        let mut kept = 0..;
        self.monsters.retain(|monster| {
            self.places[monster.id.number()] =
                monster.body.is_alive().then(|| kept.next()).flatten();
            monster.body.is_alive()
        });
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
        &self.monsters[self
            .place_of(id)
            .expect("an id outlives the action that got it")]
    }
}

impl IndexMut<ActorId> for MonsterList {
    fn index_mut(&mut self, id: ActorId) -> &mut Monster {
        let place = self
            .place_of(id)
            .expect("an id outlives the action that got it");
        &mut self.monsters[place]
    }
}
