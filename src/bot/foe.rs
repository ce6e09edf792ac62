//! Estimates what fighting a monster would cost, from its kind's numbers and the hero's.
//!
//! Throughout the bot, the *cost* of a fight is the HP that the hero would lose in it.

use super::effects::{base_damage, expected_damage};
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
/// No more foes than this can stand around the hero.
const MAX_ADJACENT_FOES: usize = 8;

/// A hostile monster, with estimates of how a fight with it would go.
#[derive(Clone, Copy, Debug)]
pub struct Foe<'a> {
    pub seen: SeenMonster,
    pub kind: &'a MonsterKind,
    /// How many steps it is from the hero.
    pub distance: i32,
    pub hp: f64,
    /// How many actions it gets for each of the hero's.
    pub relative_speed: f64,
    /// The damage that it does in an average turn of melee.
    pub damage_per_turn: f64,
    /// The damage that it does in a turn that goes badly for the hero.
    pub bad_turn_damage: f64,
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
        let max_hp = f64::from(rules.spawn.hp(base_hp, view.depth()));
        let hp = max_hp * f64::from(seen.health_percent) / 100.0;
        let relative_speed =
            f64::from(kind.speed) / 100.0 * speed_factor(seen.condition) / hero_speed_factor(view);
        let turns_to_kill = turns_to_kill(view, seen, hp);

        let odds = view.odds_from(&seen);
        let whole_fight_turns = turns_to_kill * max_hp / hp;
        let on_hit_damage = on_hit_damage(kind, whole_fight_turns * odds.hit_chance);
        let damage_per_action = damage_per_action(view, seen, odds, on_hit_damage);

        // A bad hit is halfway between a typical one and the worst, and its effects count double.
        // They count double again while the hero is held, because a grip tightens.
        let on_hit_factor = if view.is(Condition::Held) { 4.0 } else { 2.0 };
        let bad_hit = (odds.typical_damage + f64::from(odds.max_damage)) / 2.0;
        let bad_action_damage = bad_hit + on_hit_factor * on_hit_damage;

        Self {
            seen,
            kind,
            distance: seen.pos.distance(view.pos()),
            hp,
            relative_speed,
            damage_per_turn: damage_per_action * relative_speed,
            bad_turn_damage: bad_action_damage * relative_speed.ceil(),
            turns_to_kill,
        }
    }

    pub fn pos(&self) -> Pos {
        self.seen.pos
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

    /// Returns the attack that it has announced and is about to make.
    pub fn announced_attack(&self) -> Option<&'a Ability> {
        let intent = self.seen.intent?;
        let mut abilities = self.kind.abilities.iter();
        abilities.find(|ability| ability.key(self.seen.kind) == intent.ability)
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
fn turns_to_kill(view: View, seen: SeenMonster, hp: f64) -> f64 {
    let rules = view.rules();
    let kind = &rules.monsters[&seen.kind];
    // Even a sleeper is alert for most of the fight.
    let alert = SeenMonster {
        mood: Mood::Hunting,
        condition: None,
        ..seen
    };
    let odds = view.odds_against(&alert);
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

/// Estimates the damage of one of the monster's actions, from melee, breath and abilities.
fn damage_per_action(view: View, seen: SeenMonster, odds: Odds, on_hit_damage: f64) -> f64 {
    let rules = view.rules();
    let kind = &rules.monsters[&seen.kind];
    let melee = odds.hit_chance * (odds.typical_damage + on_hit_damage);
    let breath = base_damage(&kind.breath) * f64::from(kind.breath_chance) / 100.0;
    let abilities: f64 = kind
        .abilities
        .iter()
        .map(|ability| ability_damage(ability, kind.level))
        .sum();

    let random_step_percent = match seen.condition {
        Some(Condition::Confused | Condition::Blind) => rules.combat.confused_step_chance,
        _ => kind.erratic,
    };
    (melee + breath + abilities) * f64::from(100 - random_step_percent) / 100.0
}

/// Estimates the damage that an ability adds to an average action of a monster of `level`.
fn ability_damage(ability: &Ability, level: i32) -> f64 {
    let is_used_repeatedly = matches!(ability.trigger, Trigger::Use | Trigger::Hit);
    if !is_used_repeatedly {
        return 0.0;
    }
    let undodged_share = if ability.windup == 0 {
        1.0
    } else if ability.shape == Shape::Target {
        UNDODGED_CELL_SHARE
    } else {
        UNDODGED_AREA_SHARE
    };
    let chance_to_land = undodged_share * f64::from(ability.chance) / 100.0;
    chance_to_land * expected_damage(&ability.effects, level) / f64::from(ability.cooldown + 1)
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
    speed_factor(condition)
}
