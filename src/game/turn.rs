//! The passing of time.

use super::effects::Source;
use super::{Actor, Cause, Cost, Event, Game, Outcome, Who};
use crate::grid::Pos;
use crate::mapgen::spawn;
use crate::rules::{Condition, Effect, MAX_MONSTERS, Trait};
use crate::world::{Gear, Item, Mood, Slot, Stomach};

/// The energy that one action takes, which is also the hero's speed.
pub const ACTION_ENERGY: i32 = 100;
/// However the rules are tuned, one action returns to the player after this many turns.
const MAX_TURNS_AT_ONCE: u32 = 2000;
/// A helpless hero's wait is cut shorter once the monsters have had this many turns between them.
const MAX_WORK_AT_ONCE: usize = 10_000;
const WANDERER_TRIES: u32 = 40;

impl Game {
    /// The one place where time advances: until the hero is ready and able to act again. For a
    /// helpless hero it also pauses at each turn with news, so that the log has a moment for it.
    pub(super) fn pass_time(&mut self, cost: Cost) {
        self.land_if_falling();
        for turns in 0..if cost == 0 { 0 } else { MAX_TURNS_AT_ONCE } {
            let body = &self.hero.body;
            let pauses = || {
                turns > 0 && (!self.events.is_empty() || turns as usize * self.level.monsters.len() > MAX_WORK_AT_ONCE)
            };
            let is_over = if body.can_act() { body.energy >= ACTION_ENERGY } else { pauses() };
            if self.outcome.is_some() || is_over {
                break;
            }
            self.turn += 1;
            self.update_sight();
            self.move_monsters();
            self.upkeep();
            self.land_if_falling();
            let body = &mut self.hero.body;
            let speed = body.speed(ACTION_ENERGY);
            // Lost turns are not saved up.
            body.energy = (body.energy + speed).min(speed.max(ACTION_ENERGY));
        }
    }

    fn upkeep(&mut self) {
        // Conditions end after all that can start one, so that a hero who comes round gets to act.
        let steps: [fn(&mut Self); 5] =
            [Self::wear_gear, Self::mend, Self::use_food, Self::age_hero_conditions, Self::await_wanderer];
        for step in steps {
            if self.outcome.is_none() {
                step(self);
            }
        }
    }

    fn age_hero_conditions(&mut self) {
        let hero = &mut self.hero;
        hero.frozen_turns = if hero.body.is(Condition::Frozen) { hero.frozen_turns + 1 } else { 0 };
        if hero.frozen_turns > self.rules.combat.freeze_limit {
            return self.perish(Cause::Cold);
        }
        for condition in hero.body.age_conditions() {
            self.tell(Event::ConditionEnded(Who::Hero, condition));
        }
    }

    /// Equipped gear works its effects, and in time gives up its secrets.
    fn wear_gear(&mut self) {
        let rules = self.rules();
        let mut busy: Vec<(Slot, Item)> = Vec::new();
        for item in self.hero.pack.items_mut().filter(|item| item.gear.is_some() && !item.identified) {
            item.turns_worn = item.turns_worn.saturating_add(1);
        }
        for (slot, item) in self.hero.pack.equipped() {
            let is_worn = matches!(item.gear, Some(Gear::Ring | Gear::Armor));
            if !item.identified || (is_worn && !rules.items[&item.kind].effects.is_empty()) {
                busy.push((slot, *item));
            }
        }
        for (slot, item) in busy {
            let is_worn = matches!(item.gear, Some(Gear::Ring | Gear::Armor));
            let noticed = is_worn && self.cast(&rules.items[&item.kind].effects, Source::worn(item.kind), Actor::Hero);
            if noticed || (1..=item.turns_worn).contains(&rules.loot.familiar_turns) {
                self.identify(slot);
            }
        }
    }

    fn mend(&mut self) {
        let (hero, healing) = (&mut self.hero, &self.rules.healing);
        let interval = healing.interval_at(hero.level);
        hero.quiet_turns = hero.quiet_turns.saturating_add(1);
        if interval > 0 && hero.quiet_turns >= interval && !hero.body.is(Condition::Poisoned) {
            hero.quiet_turns = 0;
            hero.body.heal(self.rng.between(1, 1 + hero.level - healing.faster_above_level));
        }
    }

    fn use_food(&mut self) {
        let rules = self.rules();
        let hunger = &rules.hunger;
        if !hunger.enabled {
            return;
        }
        let before = self.hero.stomach(hunger);
        let base = if self.hero.has_prize && hunger.prize_feeds { 0 } else { 100 };
        let gear: i32 = self.hero.pack.equipped().map(|(_, item)| rules.items[&item.kind].hunger).sum();
        self.hero.food -= (base + gear).max(0);
        let after = self.hero.stomach(hunger);
        if after != before {
            self.tell(Event::StomachChanged(after));
        }
        if self.hero.food < -hunger.starve_after * 100 {
            self.perish(Cause::Hunger);
        } else if before == Stomach::Fainting && self.hero.body.can_act() && self.rng.percent(hunger.faint_chance) {
            let faint = Effect::Inflict { condition: Condition::Fainted, turns: hunger.faint_turns };
            self.apply(faint, Source::new(None, Cause::Hunger), Actor::Hero);
        }
    }

    pub(super) fn perish(&mut self, cause: Cause) {
        self.hero.body.hp = 0;
        self.finish(Outcome::Died(cause));
    }

    pub(super) fn schedule_wanderer(&mut self) {
        let spawn = &self.rules.spawn;
        let turns = if self.hero.has_prize { spawn.chase_turns } else { spawn.wanderer_turns };
        self.turns_to_wanderer = turns.roll(&mut self.rng) as u32;
    }

    fn await_wanderer(&mut self) {
        match self.turns_to_wanderer {
            0 => {}
            1 => {
                self.add_wanderer();
                self.schedule_wanderer();
            }
            _ => self.turns_to_wanderer -= 1,
        }
    }

    fn add_wanderer(&mut self) -> Option<()> {
        let rules = self.rules();
        if self.level.monsters.len() >= rules.spawn.wanderer_limit.min(MAX_MONSTERS) {
            return None;
        }
        let chasing = self.hero.has_prize;
        let deeper = if chasing { rules.spawn.chase_depth } else { 0 };
        let depth = (self.level.depth + deeper).min(rules.dungeon.floors);
        let pos = self.spot_out_of_sight()?;
        let kind = spawn::monster_kind(&rules, depth, |kind| !kind.has(Trait::Resident), &mut self.rng)?;
        let mut monster = spawn::monster(&rules, kind, depth, pos, &mut self.rng);
        // A wanderer has nothing, or waiting for them would be a way to get rich.
        monster.loot.clear();
        monster.disguise = None;
        (monster.mood, monster.trail) =
            if chasing { (Mood::Hunting, rules.ai.trail_turns) } else { (Mood::Wandering, 0) };
        self.level.monsters.push(monster);
        Some(())
    }

    fn spot_out_of_sight(&mut self) -> Option<Pos> {
        (0..WANDERER_TRIES).find_map(|_| {
            let area = self.rng.pick(&self.level.rooms)?.area;
            let pos = Pos::new(self.rng.between(area.x, area.right()), self.rng.between(area.y, area.bottom()));
            (self.is_vacant(pos) && !self.sight.in_line(pos)).then_some(pos)
        })
    }
}
