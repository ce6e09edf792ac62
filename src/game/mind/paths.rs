//! Monsters' ways over the ground.

use super::steps::can_enter;
use crate::game::{Game, actors, ground, stats};
use crate::grid::{Dir, DistanceMap, Pos, Reach};
use crate::rules::{Element, Faction, Flags, Role, Talent, Trait};
use crate::world::{ActorId, MonsterList, Mood};

/// In steps: what a monster would rather walk than wade, or pass through a web or fumes.
const WADING: u16 = 3;
const HARDSHIP: u16 = 8;

/// How one monster takes the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gait {
    /// It never enters these.
    barred: Flags,
    /// It goes round these if it can.
    disliked: Flags,
    needs_water: bool,
}

impl Gait {
    const PLAIN: Self = Self {
        barred: Flags::SOLID,
        disliked: Flags::empty(),
        needs_water: false,
    };

    pub fn of(game: &Game, id: ActorId) -> Self {
        // With only the plain terrain, all walk alike and share their maps.
        let Some(kind) =
            actors::kind(game, id).filter(|_| game.rules.terrain.len() > Role::PLAIN.len())
        else {
            return Self::PLAIN;
        };
        let is_grounded = !actors::is_aloft(game, id);
        let mut gait = Self {
            needs_water: kind.has(Trait::Aquatic),
            ..Self::PLAIN
        };
        gait.barred.set(
            Flags::STOPS_BEASTS,
            kind.has(Trait::Beast) && !game.level.monsters[id].is_ally(),
        );
        gait.barred.set(Flags::PIT, is_grounded);
        gait.barred.set(
            Flags::HOT,
            is_grounded && !stats::is_immune(game, id, Element::Fire),
        );
        gait.disliked
            .set(Flags::FUMES, !stats::is_immune(game, id, Element::Poison));
        gait.disliked.set(
            Flags::SNARE,
            is_grounded && !stats::has_knack(game, id, Talent::Nimble),
        );
        gait.disliked
            .set(Flags::DEEP, is_grounded && !ground::swims(game, id));
        gait
    }

    /// As it is when it cannot tell where it is going.
    pub fn heedless(self) -> Self {
        Self {
            barred: self.barred - Flags::HARM,
            ..self
        }
    }

    pub fn allows(self, flags: Flags) -> bool {
        !flags.intersects(self.barred) && (!self.needs_water || flags.contains(Flags::WET))
    }

    pub fn minds(self, flags: Flags) -> bool {
        flags.intersects(self.barred | self.disliked)
    }

    fn reach(self, flags: Flags) -> Reach {
        match flags & self.disliked {
            _ if !self.allows(flags) => Reach::Blocked,
            disliked if disliked.is_empty() => Reach::Open,
            Flags::DEEP => Reach::Costly(WADING),
            _ => Reach::Costly(HARDSHIP),
        }
    }
}

/// Distances to the hero, for all hunters of one gait. Each is made at most once a turn.
#[derive(Clone, Debug)]
struct ToHero {
    gait: Gait,
    /// One goes round monsters, so that a pack fans out. The other goes through them, so that those
    /// with no other way queue up.
    maps: [DistanceMap; 2],
    is_fresh: [bool; 2],
}

const AROUND: usize = 0;
const THROUGH: usize = 1;

#[derive(Clone, Debug, Default)]
pub struct Paths {
    to_hero: Vec<ToHero>,
    /// For any other goal.
    scratch: DistanceMap,
    /// This turn's monsters that are not of the dungeon. Mostly there are none, and nobody looks for rivals.
    pub(super) outsiders: Vec<ActorId>,
}

impl Paths {
    pub fn invalidate(&mut self) {
        for to_hero in &mut self.to_hero {
            to_hero.is_fresh = [false; 2];
        }
    }

    pub(super) fn begin_turn(&mut self, monsters: &MonsterList) {
        self.invalidate();
        self.outsiders.clear();
        self.outsiders.extend(
            monsters
                .iter()
                .filter(|it| it.side() != Faction::Dungeon)
                .map(|it| it.id),
        );
    }

    fn place_of(&mut self, gait: Gait) -> usize {
        self.to_hero
            .iter()
            .position(|to_hero| to_hero.gait == gait)
            .unwrap_or_else(|| {
                self.to_hero.push(ToHero {
                    gait,
                    maps: Default::default(),
                    is_fresh: [false; 2],
                });
                self.to_hero.len() - 1
            })
    }
}

pub fn step_to_hero(game: &mut Game, id: ActorId) -> Option<Dir> {
    let gait = Gait::of(game, id);
    let pos = game.body(id).pos;
    let place = game.paths.place_of(gait);
    [AROUND, THROUGH].into_iter().find_map(|way| {
        if !game.paths.to_hero[place].is_fresh[way] {
            let mut map = std::mem::take(&mut game.paths.to_hero[place].maps[way]);
            flood_to_hunters(game, &mut map, gait, way == THROUGH);
            let to_hero = &mut game.paths.to_hero[place];
            to_hero.maps[way] = map;
            to_hero.is_fresh[way] = true;
        }
        game.paths.to_hero[place].maps[way].downhill(pos, |cell| can_enter(game, gait, cell))
    })
}

/// After [`step_to_hero`] has found no step: whether only other monsters are in the way.
pub fn has_a_way(game: &mut Game, id: ActorId) -> bool {
    let place = game.paths.place_of(Gait::of(game, id));
    game.paths.to_hero[place].maps[THROUGH]
        .get(game.body(id).pos)
        .is_some()
}

/// Spreads from the hero, and stops as soon as every hunter in range has a distance.
fn flood_to_hunters(game: &Game, map: &mut DistanceMap, gait: Gait, through_monsters: bool) {
    let level = &game.level;
    let hero = game.hero.body.pos;
    let is_relentless = |kind| game.rules.monsters[kind].has(Trait::Relentless);
    let hunting = || {
        level
            .monsters
            .iter()
            .filter(|it| it.mood == Mood::Hunting && it.body.is_alive())
    };
    let limit = if hunting().any(|it| is_relentless(&it.kind)) {
        i32::MAX
    } else {
        game.rules.ai.path_limit
    };
    let mut hunters = hunting()
        .filter(|it| it.body.pos.distance(hero) <= limit)
        .count();
    map.flood(level.bounds(), hero, limit, |cell| {
        let reach = gait.reach(level.map.flags(cell));
        let Some(standing) = level.monsters.at(cell) else {
            return reach;
        };
        hunters = hunters.saturating_sub((level.monsters[standing].mood == Mood::Hunting).into());
        match reach {
            _ if hunters == 0 => Reach::Goal,
            Reach::Open | Reach::Costly(_) if through_monsters => reach,
            _ => Reach::DeadEnd,
        }
    });
}

/// A step on a way of at most `limit` steps to `goal`.
pub fn step_towards(game: &mut Game, id: ActorId, goal: Pos, limit: i32) -> Option<Dir> {
    let gait = Gait::of(game, id);
    let pos = game.body(id).pos;
    let level = &game.level;
    let reach = |cell: Pos| {
        if cell == pos {
            Reach::Goal
        } else {
            gait.reach(level.map.flags(cell))
        }
    };
    game.paths.scratch.flood(level.bounds(), goal, limit, reach);
    game.paths
        .scratch
        .downhill(pos, |cell| can_enter(game, gait, cell))
}
