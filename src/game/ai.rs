//! What monsters do with their turns.

use super::effects::Source;
use super::turn::ACTION_ENERGY;
use super::{Actor, Cause, Event, Game};
use crate::grid::{Dir, DistanceMap, Pos, Reach};
use crate::rules::{Condition, Magic, MonsterKind, Power, Trait};
use crate::world::{Loot, Mood};

/// One step in this many, a wanderer turns for no reason.
const WHIM: usize = 8;

/// Distance maps to the hero, shared by all hunters and made at most once a turn.
#[derive(Clone, Debug, Default)]
pub struct Paths {
    /// Goes round monsters, so that a pack fans out.
    around: DistanceMap,
    /// Goes through them, so that those with no other way queue up.
    through: DistanceMap,
    around_is_fresh: bool,
    through_is_fresh: bool,
    to_gold: DistanceMap,
}

impl Paths {
    pub fn invalidate(&mut self) {
        (self.around_is_fresh, self.through_is_fresh) = (false, false);
    }
}

impl Game {
    pub(super) fn move_monsters(&mut self) {
        let rules = self.rules();
        self.paths.invalidate();
        for index in 0..self.level.monsters.len() {
            let monster = &self.level.monsters[index];
            let dormant = monster.mood == Mood::Asleep && !self.sight.in_line(monster.body.pos);
            if !monster.body.is_alive() || (dormant && monster.body.conditions.is_empty()) {
                continue;
            }
            let kind = &rules.monsters[&monster.kind];
            let regained = if self.has_trait(monster, Trait::Regenerates) { rules.healing.regeneration } else { 0 };
            let body = &mut self.level.monsters[index].body;
            body.heal(regained);
            body.energy += body.speed(kind.speed);
            while self.level.monsters[index].body.energy >= ACTION_ENERGY {
                self.level.monsters[index].body.energy -= ACTION_ENERGY;
                let body = &self.level.monsters[index].body;
                if self.outcome.is_none() && !self.falling && body.is_alive() && !body.is_helpless() {
                    self.monster_acts(index, kind);
                }
            }
            for condition in self.level.monsters[index].body.age_conditions() {
                self.tell_of(Actor::Monster(index), |who| Event::ConditionEnded(who, condition));
            }
        }
    }

    fn monster_acts(&mut self, index: usize, kind: &MonsterKind) {
        let notices = self.notices_hero(index);
        if self.level.monsters[index].mood == Mood::Asleep {
            return self.stir(index, kind, notices);
        }
        self.update_mood(index, notices);
        let monster = &self.level.monsters[index];
        let (pos, mood) = (monster.body.pos, monster.mood);
        let dazed = monster.body.is(Condition::Confused) || monster.body.is(Condition::Blind);
        let stray_chance = if dazed { self.rules.combat.confused_step_chance } else { kind.erratic };
        if self.rng.percent(stray_chance) {
            let dir = self.random_dir();
            if pos.step(dir) == self.hero.body.pos {
                return self.attack_if_able(index);
            }
            return self.move_monster(index, kind, Some(dir));
        }
        let dir = match mood {
            Mood::Hunting => return self.hunt(index, kind, notices),
            Mood::Fleeing => self.step_away(pos),
            Mood::Wandering | Mood::Asleep => self.step_to_gold(pos, kind).or_else(|| self.step_at_random(index)),
        };
        if dir.is_none() && mood == Mood::Fleeing {
            self.attack_if_able(index);
        }
        self.move_monster(index, kind, dir);
    }

    fn notices_hero(&self, index: usize) -> bool {
        let (body, hero) = (&self.level.monsters[index].body, self.hero.body.pos);
        let radius = if body.is(Condition::Blind) { 1 } else { self.rules.ai.notice_radius };
        self.sight.in_line(body.pos) && body.pos.within(radius, hero)
    }

    fn stir(&mut self, index: usize, kind: &MonsterKind, notices: bool) {
        let (monster, hero) = (&self.level.monsters[index], &self.hero);
        let quiet = hero.body.is(Condition::Levitating) || hero.body.is(Condition::Invisible);
        if !notices || monster.disguise.is_some() || quiet || hero.has_power(Power::Stealth, &self.rules) {
            return;
        }
        let eager = monster.guard || kind.has(Trait::Mean) || kind.has(Trait::Greedy);
        if self.rng.percent(if eager { self.rules.ai.mean_wake_chance } else { self.rules.ai.wake_chance }) {
            self.update_mood(index, true);
            if self.level.monsters[index].spotted {
                self.tell_of(Actor::Monster(index), Event::Woke);
            }
        }
    }

    fn update_mood(&mut self, index: usize, notices: bool) {
        let alert = if self.is_frightened(index) { Mood::Fleeing } else { Mood::Hunting };
        let monster = &mut self.level.monsters[index];
        monster.trail = if notices { self.rules.ai.trail_turns } else { monster.trail.saturating_sub(1) };
        let before = std::mem::replace(&mut monster.mood, if monster.trail > 0 { alert } else { Mood::Wandering });
        // This turn's maps reach only as far as those who were hunting already.
        if monster.mood == Mood::Hunting && before != Mood::Hunting {
            self.paths.invalidate();
        }
    }

    fn hunt(&mut self, index: usize, kind: &MonsterKind, notices: bool) {
        let (pos, hero) = (self.level.monsters[index].body.pos, self.hero.body.pos);
        if notices && self.use_ranged_ability(index, kind) {
            return;
        }
        if pos.distance(hero) == 1 {
            return self.attack_if_able(index);
        }
        let dir = self.step_to_gold(pos, kind).or_else(|| self.step_to_hero(pos));
        // Too far off to find a path, it casts about. One that only waits in a queue stands still.
        let is_lost = dir.is_none() && self.paths.through.get(pos).is_none();
        let dir = if is_lost { self.step_at_random(index) } else { dir };
        self.move_monster(index, kind, dir);
        let pos = self.level.monsters[index].body.pos;
        if kind.has(Trait::Flying) && pos.distance(hero) > 1 {
            let dir = self.step_to_hero(pos);
            self.move_monster(index, kind, dir);
        }
    }

    /// Returns whether that took the monster's action.
    fn use_ranged_ability(&mut self, index: usize, kind: &MonsterKind) -> bool {
        let (monster, actor, hero) = (&self.level.monsters[index], Actor::Monster(index), self.hero.body.pos);
        let (pos, source) = (monster.body.pos, Source::new(Some(actor), Cause::Monster(monster.kind)));
        if monster.cancelled {
            return false;
        }
        let eyes_meet = self.sees(monster) && !self.hero.body.is(Condition::Hallucinating);
        if !kind.gaze.is_empty() && !monster.has_gazed && eyes_meet {
            self.level.monsters[index].has_gazed = true;
            self.tell(Event::Gazed(self.who(actor)));
            if !self.cast(&kind.gaze, source, Actor::Hero) {
                self.tell_of(Actor::Hero, Event::Resisted);
            }
            return true;
        }
        if !kind.breath.is_empty() && pos.distance(hero) <= kind.breath_range && self.rng.percent(kind.breath_chance) {
            self.tell(Event::Breathed(self.who(actor), kind.breath.iter().find_map(Magic::element)));
            self.shoot_bolt(&kind.breath, source, (pos, hero), kind.breath_range);
            return true;
        }
        false
    }

    fn attack_if_able(&mut self, index: usize) {
        let hero = self.hero.body.pos;
        if self.level.monsters[index].body.pos.distance(hero) == 1 && !self.is_warded(hero) {
            self.monster_attacks(index);
        }
    }

    fn is_warded(&self, pos: Pos) -> bool {
        self.level
            .loot_at(pos)
            .any(|placed| matches!(placed.loot, Loot::Item(item) if self.rules.items[&item.kind].scares))
    }

    fn can_enter(&self, pos: Pos) -> bool {
        self.is_vacant(pos) && !self.is_warded(pos)
    }

    fn move_monster(&mut self, index: usize, kind: &MonsterKind, dir: Option<Dir>) {
        let Some(dir) = dir else { return };
        let to = self.level.monsters[index].body.pos.step(dir);
        if kind.has(Trait::Stationary) || !self.can_enter(to) {
            return;
        }
        let monster = &mut self.level.monsters[index];
        (monster.body.pos, monster.heading, monster.grip) = (to, dir, 0);
        if kind.has(Trait::Greedy) {
            let carried = monster.loot.len();
            let gold = self.level.loot.extract_if(.., |placed| placed.pos == to && placed.loot.is_gold());
            monster.loot.extend(gold.map(|placed| placed.loot));
            if monster.loot.len() > carried {
                self.tell_of(Actor::Monster(index), Event::TookGold);
            }
        }
    }

    fn step_to_hero(&mut self, pos: Pos) -> Option<Dir> {
        if !std::mem::replace(&mut self.paths.around_is_fresh, true) {
            let mut map = std::mem::take(&mut self.paths.around);
            self.flood_to_hunters(&mut map, Reach::DeadEnd);
            self.paths.around = map;
        }
        if let Some(dir) = self.paths.around.downhill(pos, |cell| self.can_enter(cell)) {
            return Some(dir);
        }
        if !std::mem::replace(&mut self.paths.through_is_fresh, true) {
            let mut map = std::mem::take(&mut self.paths.through);
            self.flood_to_hunters(&mut map, Reach::Open);
            self.paths.through = map;
        }
        self.paths.through.downhill(pos, |cell| self.can_enter(cell))
    }

    /// Spreads from the hero, and stops as soon as every hunter in range has a distance.
    fn flood_to_hunters(&self, map: &mut DistanceMap, at_monster: Reach) {
        let (hero, limit) = (self.hero.body.pos, self.rules.ai.path_limit);
        let near = self.level.monsters.iter().filter(|it| it.body.is_alive() && it.body.pos.distance(hero) <= limit);
        let mut near: Vec<(Pos, bool)> = near.map(|it| (it.body.pos, it.mood == Mood::Hunting)).collect();
        near.sort_unstable();
        let mut hunters = near.iter().filter(|&&(_, hunting)| hunting).count();
        map.flood(self.level.tiles.bounds(), hero, limit, |cell| {
            if !self.level.is_open(cell) {
                return Reach::Blocked;
            }
            let Ok(found) = near.binary_search_by_key(&cell, |&(pos, _)| pos) else {
                return Reach::Open;
            };
            hunters -= usize::from(near[found].1);
            if hunters == 0 { Reach::Goal } else { at_monster }
        });
    }

    /// A greedy monster goes for gold that is near, and nearer than the hero.
    fn step_to_gold(&mut self, pos: Pos, kind: &MonsterKind) -> Option<Dir> {
        if !kind.has(Trait::Greedy) {
            return None;
        }
        let limit = self.rules.ai.notice_radius.min(pos.distance(self.hero.body.pos) - 1);
        let gold = self.level.loot.iter().filter(|placed| placed.loot.is_gold()).map(|placed| placed.pos);
        let goal =
            gold.filter(|&gold| (1..=limit).contains(&gold.distance(pos))).min_by_key(|gold| gold.distance(pos))?;
        let level = &self.level;
        let reach = |cell: Pos| if cell == pos { Reach::Goal } else { Reach::open_if(level.is_open(cell)) };
        self.paths.to_gold.flood(level.tiles.bounds(), goal, limit, reach);
        self.paths.to_gold.downhill(pos, |cell| self.can_enter(cell))
    }

    fn step_away(&self, pos: Pos) -> Option<Dir> {
        let gap = |dir: &Dir| pos.step(*dir).distance_squared(self.hero.body.pos);
        let farther = |dir: &Dir| gap(dir) > pos.distance_squared(self.hero.body.pos) && self.can_enter(pos.step(*dir));
        Dir::ALL.into_iter().filter(farther).max_by_key(gap)
    }

    /// Keeps going, and turns back only at a dead end, so that wanderers get somewhere.
    fn step_at_random(&mut self, index: usize) -> Option<Dir> {
        let monster = &self.level.monsters[index];
        let (pos, heading) = (monster.body.pos, monster.heading);
        if self.rng.below(WHIM) != 0 && self.can_enter(pos.step(heading)) {
            return Some(heading);
        }
        let is_onward = |dir: Dir| dir.delta().0 * heading.delta().0 + dir.delta().1 * heading.delta().1 >= 0;
        let weight = |dir: Dir| {
            if !self.level.is_open(pos.step(dir)) {
                0
            } else if is_onward(dir) {
                50
            } else {
                1
            }
        };
        let choices = Dir::ALL.map(|dir| (dir, weight(dir)));
        self.rng.weighted(choices.into_iter())
    }
}
