//! What terrain a monster will walk on, and the distance maps that monsters share within a turn.

use crate::grid::{DistanceMap, Reach};
use crate::rules::{Faction, TerrainFlags};
use crate::world::{ActorId, MonsterList};

/// What a cell of deep water adds to a path, in steps.
const WADING_COST: u16 = 3;
/// What a cell of webs, thorns or fumes adds to a path, in steps.
const HAZARD_COST: u16 = 8;

/// Which terrain one monster can enter, and which it would rather go round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MovementProfile {
    /// It never enters a cell with one of these flags.
    pub forbidden: TerrainFlags,
    /// It goes round a cell with one of these flags if it can.
    pub avoided: TerrainFlags,
    pub needs_water: bool,
}

impl MovementProfile {
    /// Stopped by walls and by nothing else.
    pub const PLAIN: Self = Self {
        forbidden: TerrainFlags::SOLID,
        avoided: TerrainFlags::empty(),
        needs_water: false,
    };

    /// The same profile for a monster that cannot tell where it is going.
    pub fn ignoring_harm(self) -> Self {
        Self {
            forbidden: self.forbidden - TerrainFlags::HARM,
            ..self
        }
    }

    pub fn allows(self, cell: TerrainFlags) -> bool {
        let lacks_water = self.needs_water && !cell.contains(TerrainFlags::WET);
        !cell.intersects(self.forbidden) && !lacks_water
    }

    /// Whether the monster would rather not be on such a cell.
    pub fn dislikes(self, cell: TerrainFlags) -> bool {
        cell.intersects(self.forbidden | self.avoided)
    }

    /// How path finding treats such a cell.
    pub fn reach(self, cell: TerrainFlags) -> Reach {
        let avoided = cell & self.avoided;
        if !self.allows(cell) {
            Reach::Blocked
        } else if avoided.is_empty() {
            Reach::Open
        } else if avoided == TerrainFlags::DEEP {
            Reach::Costly(WADING_COST)
        } else {
            Reach::Costly(HAZARD_COST)
        }
    }
}

/// How a path to the hero treats other monsters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Routing {
    /// The path goes round them, so that a pack fans out.
    AroundMonsters,
    /// The path goes through them, so that monsters with no other way queue up.
    ThroughMonsters,
}

/// Distances to the hero, for all hunters that move alike.
#[derive(Clone, Debug)]
pub struct DistancesToHero {
    profile: MovementProfile,
    routing: Routing,
    pub distances: DistanceMap,
    pub is_current: bool,
}

/// Work that the monsters share, so that it is done at most once a turn.
#[derive(Clone, Debug, Default)]
pub struct PathCache {
    pub to_hero: Vec<DistancesToHero>,
    /// Memory to reuse for a path to any other goal.
    pub scratch: DistanceMap,
    /// The allies and wild monsters of this turn. Usually there are none, and then no monster has
    /// to look for another monster to fight.
    pub other_factions: Vec<ActorId>,
}

impl PathCache {
    /// Marks all distances as out of date.
    pub fn invalidate(&mut self) {
        for entry in &mut self.to_hero {
            entry.is_current = false;
        }
    }

    pub fn begin_turn(&mut self, monsters: &MonsterList) {
        self.invalidate();
        self.other_factions.clear();
        for monster in monsters.iter() {
            if monster.current_faction() != Faction::Dungeon {
                self.other_factions.push(monster.id);
            }
        }
    }

    /// Returns the index in `to_hero` for this way of moving, and adds an entry if there is none.
    pub fn index_for(&mut self, profile: MovementProfile, routing: Routing) -> usize {
        let matches =
            |entry: &DistancesToHero| entry.profile == profile && entry.routing == routing;
        if let Some(index) = self.to_hero.iter().position(matches) {
            return index;
        }
        self.to_hero.push(DistancesToHero {
            profile,
            routing,
            distances: DistanceMap::default(),
            is_current: false,
        });
        self.to_hero.len() - 1
    }
}
