//! Estimates the chance that the hero dies: before the next action, soon after, or in the long run.

use super::Fight;
use super::aftermath::{Aftermath, FoeAfter};
use crate::autopilot::is_survivable;
use crate::bot::effects::{base_damage, percent_taken};
use crate::bot::foe::{Attack, Foe};
use crate::bot::retreat::has_line_of_fire;
use crate::grid::Pos;
use crate::rules::{Condition, Id, MonsterTrait};

// The chance of dying soon falls off with the HP left, on a scale that these two set: a share of
// what the foes can do in one turn, and a share of the maximum HP for what is not yet in sight.
const SCALE_PER_BURST: f64 = 0.22;
const SCALE_PER_MAX_HP: f64 = 0.04;
/// The chance of being worn down falls off likewise, on a scale of this share of the fight's cost.
const SCALE_PER_COST: f64 = 0.25;
/// Healing in the pack counts as this share of HP, because it takes turns to use.
const WORTH_OF_RESERVE: f64 = 0.6;
/// Losing all HP once, and resting it back, has this chance of leading to death by another way.
const PRICE_OF_FULL_HEALTH: f64 = 0.02;
/// The share of the maximum HP that a blow from an unseen monster is taken to cost.
const UNKNOWN_BLOW_SHARE: f64 = 0.35;
/// A blow that is due may still come a turn late, from a slow monster or an unseen one. So it is
/// worth making for the edge of the marks even if that seems too far.
const CHANCE_OF_LATE_BLOW: f64 = 0.15;
/// The share of the maximum HP that a turn of being confused, stuck or poisoned is taken to cost.
const HINDRANCE_SHARE: f64 = 0.05;
/// No foe is fought for longer than this many turns.
const MAX_FIGHT_TURNS: f64 = 30.0;
/// Only this many attacks are combined exactly. The others count with their averages.
const MAX_EXACT_ATTACKS: usize = 6;

impl Fight<'_> {
    pub(super) fn peril(&self, after: &Aftermath) -> f64 {
        let max_hp = f64::from(self.hero.max_hp);
        let attacks = self.attacks_before_next_action(after);
        let damage: f64 = attacks.iter().map(Attack::mean).sum();
        let hp_left = (after.hp - damage).max(0.0);
        let dies_now = chance_of_at_least(&attacks, after.hp);

        let surprise = SCALE_PER_MAX_HP * max_hp;
        let dies_soon = (-hp_left / (SCALE_PER_BURST * self.burst(after) + surprise)).exp();

        let cost = self.cost_of_the_rest(after);
        let reserve = WORTH_OF_RESERVE * (self.healing_in_reserve - after.healing_used).max(0.0);
        let is_worn_down = (-(hp_left + reserve) / (SCALE_PER_COST * cost + surprise)).exp();

        // Even in the worst case a later death is less certain than one now.
        let dies_later = 0.45 * (dies_soon + is_worn_down);
        let hp_lost = f64::from(self.hero.hp) - after.hp + damage + cost;
        dies_now + (1.0 - dies_now) * dies_later + PRICE_OF_FULL_HEALTH * hp_lost / max_hp
    }

    /// Lists all that may hurt the hero before the next action.
    fn attacks_before_next_action(&self, after: &Aftermath) -> Vec<Attack> {
        let mut attacks = Vec::new();
        let mut steady_damage = after.damage_to_hero;
        if after.is_burning {
            steady_damage += after.turns * self.burn_damage();
        }
        if after.share_left_by_escape.is_none() {
            steady_damage += after.turns * self.damage_per_turn_at(after.pos);
            for (foe, foe_after) in self.foes.iter().zip(&after.foes) {
                self.add_attacks_of(&mut attacks, foe, foe_after, after);
            }
            attacks.extend(self.unknown_blow(after));
        }
        if steady_damage > 0.0 {
            attacks.insert(0, Attack::around(1.0, steady_damage));
        }
        attacks
    }

    fn add_attacks_of(
        &self,
        attacks: &mut Vec<Attack>,
        foe: &Foe,
        foe_after: &FoeAfter,
        after: &Aftermath,
    ) {
        let chance_to_act = foe_after.presence * foe_after.readiness;
        if let Some(blow) = foe.announced_blow {
            let actions_left = foe.seen.intent.map_or(0, |intent| intent.actions_left);
            attacks.push(blow.times(chance_to_act * self.chance_to_be_under(after, actions_left)));
            return;
        }

        let mut actions = after.turns * foe.relative_speed;
        let gap = gap(foe, foe_after.pos, after.pos);
        if let Some(shot) = self.shot_at(foe, foe_after.pos, after.pos) {
            attacks.push(shot.times(chance_to_act * actions.min(1.0)));
        }
        if after.is_warded {
            return;
        }
        actions -= gap;
        while actions > 0.0 {
            attacks.push(foe.melee.times(chance_to_act * actions.min(1.0)));
            actions -= 1.0;
        }
    }

    fn shot_at(&self, foe: &Foe, from: Pos, to: Pos) -> Option<Attack> {
        let is_in_reach = from.distance(to) <= foe.range && has_line_of_fire(self.view, from, to);
        foe.shot.filter(|shot| is_in_reach && shot.chance > 0.0)
    }

    /// Returns the chance that a blow which falls after `actions_left` catches the hero.
    fn chance_to_be_under(&self, after: &Aftermath, actions_left: u32) -> f64 {
        if !self.marked.contains(&after.pos) {
            return f64::from(actions_left <= 1 && after.is_struck_by_blow);
        }
        let is_refuge = |pos: &Pos| {
            self.view.is_safe_ground(*pos)
                && !self.marked.contains(pos)
                && after.foes.iter().all(|foe| foe.pos != *pos)
        };
        let refuges = after.pos.neighbors().into_iter().filter(is_refuge);
        let with_a_step_to_spare = match refuges.count() {
            0 => 0.8,
            // A foe may yet step onto the way out.
            1 => 0.2,
            _ => 0.08,
        };
        if actions_left > 1 {
            with_a_step_to_spare
        } else {
            1.0 - CHANCE_OF_LATE_BLOW * (1.0 - with_a_step_to_spare)
        }
    }

    /// Returns the blow that has marked the hero's cell, if no foe in sight has announced one.
    fn unknown_blow(&self, after: &Aftermath) -> Option<Attack> {
        let is_explained = self.foes.iter().any(|foe| foe.announced_blow.is_some());
        if is_explained || !self.marked.contains(&after.pos) {
            return None;
        }
        let damage = UNKNOWN_BLOW_SHARE * f64::from(self.hero.max_hp);
        Some(Attack::around(self.chance_to_be_under(after, 1), damage))
    }

    fn damage_per_turn_at(&self, pos: Pos) -> f64 {
        let max_hp = f64::from(self.hero.max_hp);
        let mut damage = 0.0;
        if let Some(terrain) = self.view.harm_at(pos) {
            let is_entered = pos != self.hero.pos;
            if is_entered || !self.view.rules().terrain[&terrain].each_turn.is_empty() {
                damage += self.damage_per_turn_in(terrain);
            }
            if is_survivable(self.view, self.hero.pos) && !is_survivable(self.view, pos) {
                damage += max_hp / 4.0;
            }
        }
        if pos != self.hero.pos && self.view.knows_trap_at(pos) {
            damage += 3.0 * HINDRANCE_SHARE * max_hp;
        }
        damage
    }

    pub(super) fn damage_per_turn_in(&self, terrain: Id) -> f64 {
        let kind = &self.view.rules().terrain[&terrain];
        let damage = base_damage(&kind.each_turn) + base_damage(&kind.on_enter);
        let rolls = kind.each_turn.iter().chain(&kind.on_enter);
        let percent: u32 = rolls.map(|roll| percent_taken(roll.effect)).sum();
        damage * self.harm_factor()
            + self.share(percent)
            + HINDRANCE_SHARE * f64::from(self.hero.max_hp)
    }

    /// Returns what the foes could do in one bad turn that comes soon.
    fn burst(&self, after: &Aftermath) -> f64 {
        let mut burst = 0.0;
        for (foe, foe_after) in self.foes.iter().zip(&after.foes) {
            let nearness = 1.0 / (gap(foe, foe_after.pos, after.pos) / 2.0).max(1.0);
            let melee = if after.is_warded {
                0.0
            } else {
                nearness * foe.melee.max * foe.relative_speed.max(1.0)
            };
            let shot = foe.shot.map_or(0.0, |shot| shot.max);
            // A hero who cannot step where intended cannot dodge.
            let is_pinned = self.view.is(Condition::Held) || self.view.is(Condition::Confused);
            let blow = foe.heaviest_blow * if is_pinned { 1.0 } else { 0.4 };
            burst += foe_after.presence * melee.max(shot).max(blow);
        }
        burst * (1.0 - after.aid_share) * after.share_left_by_escape.unwrap_or(1.0)
    }

    /// Returns the HP that the rest of the fight takes, if the foes are killed in the best order.
    fn cost_of_the_rest(&self, after: &Aftermath) -> f64 {
        let pairs = self.foes.iter().zip(&after.foes);
        let mut tasks: Vec<Task> = pairs
            .filter(|(_, foe_after)| foe_after.presence > 0.0)
            .map(|(foe, foe_after)| Task::new(foe, foe_after, after))
            .collect();
        tasks.sort_by(|a, b| b.urgency().total_cmp(&a.urgency()));

        let places = self.places_for_attackers(after.pos);
        let mut deaths = Vec::new();
        let mut clock = 0.0;
        let mut cost = 0.0;
        let mut pressure = 0.0;
        for task in &tasks {
            clock += task.turns;
            // A foe that finds no place beside the hero waits until another has died.
            let mut start = task.first_blow;
            if let Some(ahead) = deaths.len().checked_sub(places)
                && task.first_blow > 0.0
            {
                start = start.max(deaths[ahead]);
            }
            deaths.push(clock);
            let turns_alive = (clock - task.turns_lost).max(0.0);
            let turns_in_melee = (turns_alive - start).max(0.0);
            cost += task.melee_damage * turns_in_melee + task.ranged_damage * turns_alive;
            pressure += task.melee_damage + task.ranged_damage;
        }

        cost *= 1.0 - after.aid_share * (after.aid_turns / f64::max(clock, 1.0)).min(1.0);
        if after.is_burning {
            cost += self.burn_damage();
        }
        if let Some(share_left) = after.share_left_by_escape {
            return cost * share_left;
        }
        match after.share_saved_by_plan {
            Some(share_saved) => (cost * (1.0 - share_saved) - pressure).max(0.0),
            None if self.view.harm_at(after.pos).is_some() => {
                cost + 2.0 * self.damage_per_turn_at(after.pos)
            }
            None => cost,
        }
    }

    /// Estimates how many foes at once can get at a hero on `pos`.
    fn places_for_attackers(&self, pos: Pos) -> usize {
        let neighbors = pos.neighbors().into_iter();
        let open = neighbors.filter(|&cell| self.view.known_map().tile(cell).is_open());
        (open.count() / 2).max(1)
    }
}

/// The killing of one foe, as a part of the rest of the fight.
struct Task {
    turns: f64,
    /// The turns until the foe can strike in melee.
    first_blow: f64,
    turns_lost: f64,
    melee_damage: f64,
    /// The damage in each turn that does not depend on its being beside the hero.
    ranged_damage: f64,
}

impl Task {
    fn new(foe: &Foe, foe_after: &FoeAfter, after: &Aftermath) -> Self {
        let share_of_hp_left = (1.0 - foe_after.damage / foe.hp).max(0.1);
        let mut turns = (foe.turns_to_kill * share_of_hp_left).clamp(1.0, MAX_FIGHT_TURNS);
        let gap = gap(foe, foe_after.pos, after.pos);
        let mut first_blow = 0.0;
        let mut melee_damage = foe.damage_per_turn - foe.ranged_damage_per_turn;
        if foe.keeps_away() || foe.cannot_follow() {
            turns += gap;
            melee_damage /= 1.0 + gap;
        } else if gap > 0.0 {
            // It comes by itself, and may be shot at meanwhile.
            first_blow = (gap / foe.relative_speed - after.turns).clamp(0.01, 2.0);
            turns += 0.7 * first_blow;
        }
        if after.is_warded {
            melee_damage = 0.0;
        }
        if !foe.can_be_harmed() {
            // All that the hero can do about it is to walk away.
            turns = 1.0;
        }
        Self {
            turns: turns * foe_after.presence,
            first_blow,
            turns_lost: (foe_after.turns_lost - after.turns).max(0.0),
            melee_damage: melee_damage * foe_after.presence.sqrt(),
            ranged_damage: (foe.ranged_damage_per_turn + foe.nuisance) * foe_after.presence.sqrt(),
        }
    }

    fn urgency(&self) -> f64 {
        (self.melee_damage + self.ranged_damage) / self.turns
    }
}

/// Returns the actions that the foe needs to get from `from` to beside `hero`.
fn gap(foe: &Foe, from: Pos, hero: Pos) -> f64 {
    let cells = f64::from((from.distance(hero) - 1).max(0));
    if foe.kind.has(MonsterTrait::Flying) {
        (cells / 2.0).ceil()
    } else {
        cells
    }
}

/// Returns the chance that the attacks together do at least `damage`.
fn chance_of_at_least(attacks: &[Attack], damage: f64) -> f64 {
    let (exact, others) = attacks.split_at(attacks.len().min(MAX_EXACT_ATTACKS));
    let by_others: f64 = others.iter().map(Attack::mean).sum();
    chance_to_reach(exact, damage - by_others, 0.0)
}

/// `missing` is what the attacks that have hit so far typically fall short by, and `spread` is how
/// far their sum may be off either way.
fn chance_to_reach(attacks: &[Attack], missing: f64, spread: f64) -> f64 {
    let most: f64 = attacks.iter().map(|attack| attack.max).sum();
    if most + spread + 0.5 < missing {
        return 0.0;
    }
    let Some((first, rest)) = attacks.split_first() else {
        return (0.5 + (0.5 - missing) / (2.0 * spread + 1.0)).clamp(0.0, 1.0);
    };
    let if_hit = chance_to_reach(
        rest,
        missing - first.typical,
        spread.hypot(first.max - first.typical),
    );
    let if_missed = chance_to_reach(rest, missing, spread);
    first.chance * if_hit + (1.0 - first.chance) * if_missed
}
