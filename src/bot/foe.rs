//! Estimates what fighting a monster would cost, from its kind's numbers and the hero's.
//!
//! Throughout the bot, the *cost* of a fight is the HP that the hero would lose in it.

use super::effects::base_damage;
use super::hero_state::base_speed;
use crate::game::{Odds, SeenMonster, View};
use crate::grid::Pos;
use crate::rules::{
    Ability, Condition, Effect, EffectRoll, Id, MonsterKind, MonsterTrait, Shape, Talent, Trigger,
};
use crate::world::Mood;

/// The length in turns that stands for a fight that cannot be won.
const ENDLESS_FIGHT: f64 = 1000.0;
/// The share of announced attacks on an area that the hero fails to dodge.
const UNDODGED_AREA_SHARE: f64 = 0.3;
/// The share of announced attacks on a single cell that the hero fails to dodge.
const UNDODGED_CELL_SHARE: f64 = 0.08;
/// An ability typically does this share of the most that it can.
const TYPICAL_SHARE_OF_MAX: f64 = 0.8;
/// The share of the hero's maximum HP that a turn of a thief's or a helper's life is taken to cost.
const NUISANCE_SHARE: f64 = 0.04;
/// No more foes than this can stand around the hero.
const MAX_ADJACENT_FOES: usize = 8;

/// Something that may hurt the hero.
#[derive(Clone, Copy, Debug)]
pub struct Attack {
    pub chance: f64,
    pub typical: f64,
    pub max: f64,
}

impl Attack {
    /// An attack whose damage is known only roughly.
    pub fn around(chance: f64, typical: f64) -> Self {
        Self {
            chance,
            typical,
            max: typical / TYPICAL_SHARE_OF_MAX,
        }
    }

    /// Returns the same attack, with its chance multiplied by `factor`.
    pub fn times(self, factor: f64) -> Self {
        Self {
            chance: self.chance * factor,
            ..self
        }
    }

    pub fn mean(&self) -> f64 {
        self.chance * self.typical
    }
}

/// A hostile monster, with estimates of how a fight with it would go.
#[derive(Clone, Copy, Debug)]
pub struct Foe<'a> {
    pub seen: SeenMonster,
    pub kind: &'a MonsterKind,
    /// How many steps it is from the hero.
    pub distance: i32,
    pub hp: f64,
    /// The damage that it takes for each percent of its maximum HP that an effect names.
    pub hp_per_percent: f64,
    /// How many actions it gets for each of the hero's.
    pub relative_speed: f64,
    /// The damage that it does in an average turn of melee.
    pub damage_per_turn: f64,
    /// The part of that which it can do from a distance.
    pub ranged_damage_per_turn: f64,
    /// The HP that it is worth, in each turn, to stop it from stealing, rusting or helping others.
    pub nuisance: f64,
    pub melee: Attack,
    /// Its worst attack from a distance that comes without warning.
    pub shot: Option<Attack>,
    /// How far that attack reaches.
    pub range: i32,
    /// The blow that it has announced and is about to land.
    pub announced_blow: Option<Attack>,
    /// The most damage of any blow that it can announce.
    pub heaviest_blow: f64,
    /// The odds of the hero's next melee attack on it.
    pub next_blow: Odds,
    /// How many turns of melee the hero needs to kill it.
    pub turns_to_kill: f64,
}

impl<'a> Foe<'a> {
    /// Lists the enemies in sight, nearest first.
    pub fn all_in_sight(view: View<'a>) -> Vec<Self> {
        let mut foes = Vec::new();
        for mut seen in view.enemies() {
            // A hallucinating hero sees random kinds, so a typical one is a better guess.
            if view.is(Condition::Hallucinating)
                && let Some(kind) = typical_kind(view, |_| true)
            {
                seen.kind = kind;
            }
            foes.push(Self::estimate(view, seen));
        }
        foes
    }

    /// Guesses at an attacker on `pos` that cannot be seen.
    pub fn unseen(view: View<'a>, pos: Pos) -> Option<Self> {
        let invisible_kind = if view.is(Condition::Blind) {
            None
        } else {
            typical_kind(view, |kind| kind.has(MonsterTrait::Invisible))
        };
        let kind = invisible_kind.or_else(|| typical_kind(view, |_| true))?;
        Some(Self::estimate(view, SeenMonster::imagined(kind, pos)))
    }

    fn estimate(view: View<'a>, seen: SeenMonster) -> Self {
        let rules = view.rules();
        let kind = &rules.monsters[&seen.kind];
        let base_hp = (kind.hp.mean() * f64::from(seen.power_percent) / 100.0).ceil() as i32;
        let max_hp = f64::from(rules.monster_hp(base_hp, view.depth()));
        let hp = max_hp * f64::from(seen.health_percent) / 100.0;
        let relative_speed =
            f64::from(kind.speed) / 100.0 * speed_factor(seen.condition) / hero_speed_factor(view);
        let next_blow = view.odds_against(&seen);
        let turns_to_kill = turns_to_kill(view, seen, hp, next_blow);

        let odds = view.odds_from(&seen);
        let whole_fight_turns = turns_to_kill * max_hp / hp;
        let on_hit_damage = on_hit_damage(kind, whole_fight_turns * odds.hit_chance);
        let random_step_percent = match seen.condition {
            Some(Condition::Confused | Condition::Blind) => rules.combat.confused_step_chance,
            _ => kind.erratic,
        };
        let share_aimed = f64::from(100 - random_step_percent) / 100.0;
        // The effects of a hit can be far worse while the hero is held, because a grip tightens.
        let on_hit_factor = if view.is(Condition::Held) { 4.0 } else { 2.0 };
        let melee = Attack {
            chance: odds.hit_chance * share_aimed,
            typical: odds.typical_damage + on_hit_damage,
            max: f64::from(odds.max_damage) + on_hit_factor * on_hit_damage,
        };

        let resistance = if rules.is_guardian(seen.kind) {
            rules.tactics.guardian_resistance
        } else {
            0
        };
        let share_felt = f64::from(100 - resistance) / 100.0;
        let mut foe = Self {
            seen,
            kind,
            distance: seen.pos.distance(view.pos()),
            hp,
            hp_per_percent: max_hp / 100.0 * share_felt,
            relative_speed,
            damage_per_turn: melee.mean() * relative_speed,
            ranged_damage_per_turn: 0.0,
            nuisance: 0.0,
            melee,
            shot: None,
            range: 0,
            announced_blow: None,
            heaviest_blow: 0.0,
            next_blow,
            turns_to_kill,
        };
        // The abilities that `on_hit` is short for are counted above.
        let is_counted =
            |ability: &Ability| ability.trigger == Trigger::Hit && ability.ignores_damage_scaling;
        for ability in kind
            .abilities_in_phase(seen.phases_begun)
            .filter(|it| !is_counted(it))
        {
            foe.add_ability(view, ability);
        }
        if foe.has_special_hit() || foe.supports_others() {
            foe.nuisance = NUISANCE_SHARE * f64::from(view.hero().max_hp);
        }
        foe
    }

    /// Adds what one of the monster's abilities does to the hero.
    fn add_ability(&mut self, view: View, ability: &Ability) {
        if !matches!(ability.trigger, Trigger::Use | Trigger::Hit) {
            return;
        }
        let max = f64::from(view.max_damage_of(ability, &self.seen));
        let typical = TYPICAL_SHARE_OF_MAX * max;
        let mut chance = f64::from(ability.chance) / 100.0 / f64::from(ability.cooldown.max(1));
        if ability.trigger == Trigger::Hit || ability.shape == Shape::Shot {
            chance *= self.melee.chance;
        }

        if ability.trigger == Trigger::Hit {
            self.melee.max += max;
        } else if ability.windup > 0 {
            self.heaviest_blow = self.heaviest_blow.max(max);
            let name = ability.key(self.seen.kind);
            if self
                .seen
                .intent
                .is_some_and(|intent| intent.ability == name)
            {
                // Even a blow that does no damage is worth a step.
                let hindrance = NUISANCE_SHARE * f64::from(view.hero().max_hp);
                self.announced_blow = Some(Attack::around(1.0, typical.max(2.0 * hindrance)));
            }
            chance *= if ability.shape == Shape::Target {
                UNDODGED_CELL_SHARE
            } else {
                UNDODGED_AREA_SHARE
            };
        } else if max > self.shot.map_or(0.0, |shot| shot.max) {
            self.shot = Some(Attack::around(chance, typical));
            self.range = ability.range.max(ability.radius);
        }

        let damage_per_turn = chance * typical * self.relative_speed;
        self.damage_per_turn += damage_per_turn;
        if ability.range > 1 {
            self.ranged_damage_per_turn += damage_per_turn;
        }
    }

    pub fn pos(&self) -> Pos {
        self.seen.pos
    }

    /// Returns the damage that this percent of its maximum HP comes to.
    pub fn share(&self, percent: u32) -> f64 {
        self.hp_per_percent * f64::from(percent)
    }

    pub fn is_adjacent(&self) -> bool {
        self.distance == 1
    }

    /// Returns the HP that the hero would lose in killing it.
    pub fn cost(&self) -> f64 {
        self.damage_per_turn * self.turns_to_kill
    }

    pub fn can_be_killed(&self) -> bool {
        self.turns_to_kill < ENDLESS_FIGHT
    }

    pub fn can_be_harmed(&self) -> bool {
        !self.kind.has(MonsterTrait::Relentless)
    }

    /// Whether it is fighting the hero, or on its way to.
    pub fn is_attacking(&self) -> bool {
        // A fleeing monster fights on when it is cornered.
        let is_cornered = self.seen.mood == Mood::Fleeing && self.is_adjacent();
        let is_hostile = self.seen.mood == Mood::Hunting || is_cornered;
        let recovers_soon = matches!(
            self.seen.condition,
            Some(Condition::Stunned | Condition::Frozen)
        );
        let can_act = !self.seen.is_helpless() || recovers_soon;
        let can_reach_hero = self.is_adjacent() || !self.cannot_follow();
        is_hostile && can_act && can_reach_hero
    }

    /// Whether it is unable to come after the hero.
    pub fn cannot_follow(&self) -> bool {
        self.kind.has(MonsterTrait::Stationary) || self.kind.has(MonsterTrait::Aquatic)
    }

    /// Whether it prefers to attack from a distance.
    pub fn keeps_away(&self) -> bool {
        self.kind.has(MonsterTrait::Skirmisher)
    }

    pub fn can_be_pushed(&self) -> bool {
        !self.kind.has(MonsterTrait::Stationary) && !self.kind.powers.contains(&Talent::Sturdy)
    }

    /// Whether it can strengthen or summon other monsters.
    pub fn supports_others(&self) -> bool {
        self.kind.abilities.iter().any(|ability| {
            let is_attack = ability.effects.iter().any(|roll| roll.effect.is_harmful());
            ability.trigger == Trigger::Use && !is_attack
        })
    }

    /// Whether its hit does more than damage, such as stealing or rusting.
    pub fn has_special_hit(&self) -> bool {
        let is_special = |roll: &EffectRoll| !matches!(roll.effect, Effect::Damage { .. });
        self.kind.on_hit.iter().any(is_special)
    }
}

/// Returns the HP that the hero would lose in killing all the foes, in the best order.
pub fn cost_of_all(foes: &[Foe]) -> f64 {
    let one_at_a_time: f64 = foes.iter().map(Foe::cost).sum();

    // Of each pair of foes, one gets free attacks while the hero kills the other.
    let mut free_attacks = 0.0;
    for (index, foe) in foes.iter().enumerate().take(MAX_ADJACENT_FOES) {
        let cost_of_pair = |other: &Foe| {
            let if_other_dies_first = foe.damage_per_turn * other.turns_to_kill;
            let if_foe_dies_first = other.damage_per_turn * foe.turns_to_kill;
            if_other_dies_first.min(if_foe_dies_first)
        };
        free_attacks += foes[..index].iter().map(cost_of_pair).sum::<f64>();
    }

    // Walls and distance prevent about half of the free attacks.
    one_at_a_time + free_attacks / 2.0
}

/// Returns the average cost of the kinds that live at `depth`, weighted by how common they are.
pub fn typical_cost(view: View, depth: u32) -> f64 {
    let mut total_cost = 0.0;
    let mut total_weight = 0.0;
    for (&id, kind) in view.rules().monsters.iter() {
        if kind.weight_at(depth) > 0 {
            let foe = Foe::estimate(view, SeenMonster::imagined(id, view.pos()));
            total_cost += f64::from(kind.weight) * foe.cost();
            total_weight += f64::from(kind.weight);
        }
    }
    if total_weight > 0.0 {
        total_cost / total_weight
    } else {
        0.0
    }
}

/// Estimates how many turns of melee the hero needs to take `hp` from the monster.
fn turns_to_kill(view: View, seen: SeenMonster, hp: f64, next_blow: Odds) -> f64 {
    let rules = view.rules();
    let kind = &rules.monsters[&seen.kind];
    // Even a sleeper is alert for most of the fight.
    let alert = SeenMonster {
        mood: Mood::Hunting,
        condition: None,
        ..seen
    };
    let odds = if alert == seen {
        next_blow
    } else {
        view.odds_against(&alert)
    };
    let mut damage_per_turn = odds.hit_chance * odds.typical_damage;
    if kind.has(MonsterTrait::Regenerates) {
        damage_per_turn -= f64::from(rules.healing.regeneration);
    }
    if damage_per_turn <= 0.0 || kind.has(MonsterTrait::Relentless) {
        return ENDLESS_FIGHT;
    }

    // About half of the last hit is wasted.
    let damage_needed = hp + odds.typical_damage / 2.0;
    (damage_needed / damage_per_turn).min(ENDLESS_FIGHT)
}

/// Estimates the damage that the effects of a hit add, in a fight of `hits_in_fight` hits.
fn on_hit_damage(kind: &MonsterKind, hits_in_fight: f64) -> f64 {
    // Each hit of a grab squeezes harder. The view does not say how many have landed, so this
    // takes the middle of the fight.
    let squeeze = |roll: &EffectRoll| match roll.effect {
        Effect::Grab { amount } => amount.mean() * (1.0 + hits_in_fight) / 2.0,
        _ => 0.0,
    };
    base_damage(&kind.on_hit) + kind.on_hit.iter().map(squeeze).sum::<f64>()
}

/// Returns the kind of median level among those of this floor that pass `is_candidate`.
fn typical_kind(view: View, is_candidate: fn(&MonsterKind) -> bool) -> Option<Id> {
    let monsters = &view.rules().monsters;
    let mut by_level: Vec<(i32, Id)> = monsters
        .iter()
        .filter(|(_, kind)| kind.weight_at(view.depth()) > 0 && is_candidate(kind))
        .map(|(&id, kind)| (kind.level, id))
        .collect();
    by_level.sort_unstable();
    let &(_, median) = by_level.get(by_level.len() / 2)?;
    Some(median)
}

fn speed_factor(condition: Option<Condition>) -> f64 {
    match condition {
        Some(Condition::Hasted) => 2.0,
        Some(Condition::Slowed) => 0.5,
        _ => 1.0,
    }
}

fn hero_speed_factor(view: View) -> f64 {
    let condition = [Condition::Hasted, Condition::Slowed]
        .into_iter()
        .find(|&condition| view.is(condition));
    speed_factor(condition) * base_speed(view)
}
