//! Retreats from a fight: to the stairs, to a passage where only one foe can attack at a time, or
//! out of an archer's sight.

use super::foe::Foe;
use super::hero_state::{can_reach_the_floor, can_walk};
use crate::game::{Action, HeroView, View};
use crate::grid::{DistanceMap, Pos, Ray, Reach};
use crate::rules::{Condition, TerrainFlags, TerrainRole};

const MAX_STEPS_TO_PASSAGE: i32 = 8;
const MAX_STEPS_TO_COVER: i32 = 2;
/// How many turns to wait at the refuge for pursuers that are out of sight.
const MAX_AMBUSH_TURNS: u32 = 4;
/// Going back up a floor gains nothing but rest, so it is rationed until the run makes progress.
const MAX_CLIMBS: u32 = 4;
/// The turns of attacks that the hero takes in getting past a foe that stands in the way.
const TURNS_TO_PASS_A_FOE: f64 = 3.0;

/// The state of a retreat, which is kept from turn to turn.
#[derive(Clone, Debug, Default)]
pub struct Retreat {
    /// Where the hero is retreating to, while a retreat goes on.
    refuge: Option<Pos>,
    /// The distances to the refuge, as `plan_walk` last found them.
    distances: DistanceMap,
    turns_at_refuge: u32,
    /// How often the hero has fled up the stairs since the run last made progress.
    climbs: u32,
}

impl Retreat {
    pub fn cancel(&mut self) {
        self.refuge = None;
    }

    pub fn note_progress(&mut self) {
        self.climbs = 0;
    }

    /// Heads for stairs that can be reached at the cost of less than a quarter of the hero's HP.
    pub fn flee_to_stairs(&mut self, view: View, hero: &HeroView, foes: &[Foe]) -> Option<Action> {
        let keeps_up = |foe: &Foe| foe.is_adjacent() && foe.relative_speed >= 1.0;
        if view.rules().tactics.hunters_follow && foes.iter().any(keeps_up) {
            return None;
        }
        let max_damage = f64::from(hero.hp) / 4.0;
        for &role in self.stairs_to_try(view, hero) {
            if let Some(stairs) = view.known_map().find_landmark(role)
                && let Some(damage) = self.plan_walk(view, stairs, foes)
                && damage < max_damage
            {
                return self.start(view, stairs, foes);
            }
        }
        None
    }

    /// A badly hurt hero prefers the floor above. Otherwise only the stairs that lead on will do.
    fn stairs_to_try(&self, view: View, hero: &HeroView) -> &'static [TerrainRole] {
        let is_badly_hurt = hero.hp < hero.max_hp - hero.max_hp / 3;
        if hero.has_prize {
            &[TerrainRole::StairsUp]
        } else if is_badly_hurt && self.climbs < MAX_CLIMBS && view.check_way_up().is_ok() {
            &[TerrainRole::StairsUp, TerrainRole::StairsDown]
        } else {
            &[TerrainRole::StairsDown]
        }
    }

    /// Heads for a narrow place that the hero can reach unharmed.
    pub fn flee_to_passage(&mut self, view: View, foes: &[Foe]) -> Option<Action> {
        if is_narrow(view, view.pos()) {
            return None;
        }
        self.flee_unharmed(view, foes, MAX_STEPS_TO_PASSAGE, |pos| is_narrow(view, pos))
    }

    /// Heads for a cell nearby that no archer can shoot at.
    pub fn flee_to_cover(&mut self, view: View, foes: &[Foe]) -> Option<Action> {
        let archers: Vec<&Foe> = foes.iter().filter(|foe| foe.keeps_away()).collect();
        if archers.is_empty() {
            return None;
        }
        let is_cover = |pos: Pos| {
            let is_exposed = |archer: &&Foe| has_line_of_fire(view, archer.pos(), pos);
            !blocks_line_of_fire(view, pos) && !archers.iter().any(is_exposed)
        };
        self.flee_unharmed(view, foes, MAX_STEPS_TO_COVER, is_cover)
    }

    /// Heads for the nearest refuge within `max_steps`, if no foe could attack on the way.
    fn flee_unharmed(
        &mut self,
        view: View,
        foes: &[Foe],
        max_steps: i32,
        is_refuge: impl Fn(Pos) -> bool,
    ) -> Option<Action> {
        let reach = |pos: Pos| {
            if !view.is_safe_ground(pos) || is_within_reach(foes, pos) {
                Reach::Blocked
            } else if is_refuge(pos) && !is_on_stairs(view, pos) {
                Reach::Goal
            } else {
                Reach::Open
            }
        };
        let bounds = view.known_map().bounds();
        let refuge = self.distances.flood(bounds, view.pos(), max_steps, reach)?;
        if self.plan_walk(view, refuge, foes)? != 0.0 {
            return None;
        }
        self.start(view, refuge, foes)
    }

    /// Goes on with a retreat after the pursuers have dropped out of sight.
    pub fn resume(&mut self, view: View) -> Option<Action> {
        let refuge = self.refuge.take()?;
        if refuge == view.pos() {
            self.turns_at_refuge += 1;
        }
        if self.turns_at_refuge > MAX_AMBUSH_TURNS {
            return None;
        }
        self.plan_walk(view, refuge, &[])?;
        self.step_towards(view, refuge, &[])
    }

    /// Finds the distances to `refuge`, and returns the damage likely to be taken on the way.
    /// It returns `None` if the hero cannot walk there.
    fn plan_walk(&mut self, view: View, refuge: Pos, foes: &[Foe]) -> Option<f64> {
        let hero = view.pos();
        let would_stagger = view.is(Condition::Confused) && hero != refuge;
        if !can_reach_the_floor(view) || !can_walk(view) || would_stagger {
            return None;
        }

        let reach = |pos: Pos| {
            if pos == hero {
                Reach::Goal
            } else {
                Reach::open_if(view.is_safe_ground(pos))
            }
        };
        let limit = if hero == refuge { 0 } else { i32::MAX };
        self.distances
            .flood(view.known_map().bounds(), refuge, limit, reach);
        let steps = self.distances.get(hero)?;
        Some(
            foes.iter()
                .map(|foe| self.damage_on_the_way(foe, steps))
                .sum(),
        )
    }

    /// Estimates the damage that a foe does while the hero walks `steps` to the refuge.
    fn damage_on_the_way(&self, foe: &Foe, steps: i32) -> f64 {
        // A faster foe closes the gap first, and attacks with the actions that it has left.
        let extra_actions = f64::from(steps) * (foe.relative_speed - 1.0);
        let gap = f64::from(foe.distance - 1);
        let mut turns_of_attacks = (extra_actions - gap).max(0.0) / foe.relative_speed;

        let steps_of_foe = self.distances.get(foe.pos());
        let is_in_the_way = steps_of_foe.is_some_and(|steps_of_foe| steps_of_foe < steps);
        if is_in_the_way {
            turns_of_attacks += TURNS_TO_PASS_A_FOE;
        }
        foe.damage_per_turn * turns_of_attacks
    }

    /// Takes the first step of a new retreat. `plan_walk` must have been called for `refuge`.
    fn start(&mut self, view: View, refuge: Pos, foes: &[Foe]) -> Option<Action> {
        self.turns_at_refuge = 0;
        self.step_towards(view, refuge, foes)
    }

    /// Steps towards the refuge, out of the foes' reach where that is possible.
    fn step_towards(&mut self, view: View, refuge: Pos, foes: &[Foe]) -> Option<Action> {
        let hero = view.pos();
        let action = if hero == refuge {
            self.act_at_refuge(view)
        } else {
            let is_out_of_reach = |pos: Pos| !is_within_reach(foes, pos);
            let is_unoccupied = |pos: Pos| foes.iter().all(|foe| foe.pos() != pos);
            let safe_step = self.distances.step_toward_origin(hero, is_out_of_reach);
            let dir =
                safe_step.or_else(|| self.distances.step_toward_origin(hero, is_unoccupied))?;
            Action::Move(dir)
        };
        self.refuge = Some(refuge);
        Some(action)
    }

    fn act_at_refuge(&mut self, view: View) -> Action {
        match view.known_map().tile(view.pos()).role {
            TerrainRole::StairsDown => Action::Descend,
            TerrainRole::StairsUp => {
                self.climbs += 1;
                Action::Ascend
            }
            _ => Action::Wait,
        }
    }
}

/// Whether a foe stands on or beside `pos`.
fn is_within_reach(foes: &[Foe], pos: Pos) -> bool {
    foes.iter().any(|foe| foe.pos().distance(pos) <= 1)
}

/// Stairs are no place to make a stand, as a hero who retreats to them takes them.
fn is_on_stairs(view: View, pos: Pos) -> bool {
    let role = view.known_map().tile(pos).role;
    matches!(role, TerrainRole::StairsUp | TerrainRole::StairsDown)
}

/// Whether at most two cells lead to `pos`.
fn is_narrow(view: View, pos: Pos) -> bool {
    let ways_in = pos
        .neighbors()
        .into_iter()
        .map(|neighbor| view.known_map().tile(neighbor))
        .filter(|tile| tile.is_open() || !tile.is_known());
    ways_in.count() <= 2
}

fn blocks_line_of_fire(view: View, pos: Pos) -> bool {
    view.terrain_flags(pos)
        .intersects(TerrainFlags::OPAQUE | TerrainFlags::STOPS_SHOTS)
}

pub fn has_line_of_fire(view: View, from: Pos, to: Pos) -> bool {
    if from == to {
        return true;
    }
    let blocks = |pos: Pos| blocks_line_of_fire(view, pos);
    let path = Ray::aimed(from, to, blocks).path(from.distance(to), blocks);
    path.contains(&to)
}
