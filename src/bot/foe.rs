//! What a monster is likely to cost, from its kind's numbers and the hero's.

use crate::game::{SeenMonster, View};
use crate::grid::Pos;
use crate::rules::{
    Ability, Condition, Effect, EffectRoll, Id, MonsterKind, Shape, Talent, Trait, Trigger,
};
use crate::world::Mood;

/// The length of a fight that cannot be won.
const ENDLESS: f64 = 1000.0;
/// The share of announced blows that there is no getting away from, and of those on a single cell.
const UNDODGED: f64 = 0.3;
const HEMMED_IN: f64 = 0.08;

#[derive(Clone, Copy, Debug)]
pub struct Foe<'a> {
    pub seen: SeenMonster,
    pub kind: &'a MonsterKind,
    pub distance: i32,
    pub hp: f64,
    /// Actions for each of the hero's.
    pub pace: f64,
    /// The damage that it does in an average turn of melee.
    pub harm: f64,
    /// The damage that it does in a bad one.
    pub worst: f64,
    /// How many turns of melee kill it.
    pub turns: f64,
}

impl<'a> Foe<'a> {
    /// Nearest first.
    pub fn all_in_sight(view: View<'a>) -> Vec<Self> {
        let believed = |seen: SeenMonster| {
            let kind = view
                .is(Condition::Hallucinating)
                .then(|| usual_kind(view, |_| true))
                .flatten();
            Self::of(
                view,
                SeenMonster {
                    kind: kind.unwrap_or(seen.kind),
                    ..seen
                },
            )
        };
        view.enemies().into_iter().map(believed).collect()
    }

    /// A guess at an attacker that cannot be seen.
    pub fn unseen(view: View<'a>, pos: Pos) -> Option<Self> {
        let invisible = usual_kind(view, |kind| kind.has(Trait::Invisible))
            .filter(|_| !view.is(Condition::Blind));
        invisible
            .or_else(|| usual_kind(view, |_| true))
            .map(|kind| Self::imagined(view, kind, pos))
    }

    pub fn imagined(view: View<'a>, kind: Id, pos: Pos) -> Self {
        Self::of(view, SeenMonster::imagined(kind, pos))
    }

    fn of(view: View<'a>, seen: SeenMonster) -> Self {
        let rules = view.rules();
        let kind = &rules.monsters[&seen.kind];
        let full_hp = rules.spawn.hp(
            (kind.hp.mean() * f64::from(seen.grade) / 100.0).ceil() as i32,
            view.depth(),
        );
        let hp = f64::from(full_hp) * f64::from(seen.health_percent) / 100.0;
        let pace = f64::from(kind.speed) / 100.0 * haste(seen.condition) / hero_haste(view);

        let mine = view.odds_against(&SeenMonster {
            mood: Mood::Hunting,
            condition: None,
            ..seen
        });
        let regained = if kind.has(Trait::Regenerates) {
            rules.healing.regeneration
        } else {
            0
        };
        let dealt = mine.hit_chance * mine.typical_damage - f64::from(regained);
        // The last blow is mostly wasted.
        let is_mortal = dealt > 0.0 && !kind.has(Trait::Relentless);
        let turns = if is_mortal {
            ((hp + mine.typical_damage / 2.0) / dealt).min(ENDLESS)
        } else {
            ENDLESS
        };

        let theirs = view.odds_from(&seen);
        let whole_fight = turns * f64::from(full_hp) / hp;
        let squeeze = |roll: &EffectRoll| match roll.effect {
            // Each hit squeezes harder, and how many have landed is not on view.
            Effect::Grab { amount } => {
                amount.mean() * (1.0 + whole_fight * theirs.hit_chance) / 2.0
            }
            _ => 0.0,
        };
        let extra = damage_of(&kind.on_hit) + kind.on_hit.iter().map(squeeze).sum::<f64>();
        let breath = damage_of(&kind.breath) * f64::from(kind.breath_chance) / 100.0;
        let dazed = matches!(seen.condition, Some(Condition::Confused | Condition::Blind));
        let astray = if dazed {
            rules.combat.confused_step_chance
        } else {
            kind.erratic
        };
        let blows = theirs.hit_chance * (theirs.typical_damage + extra);
        let harm = (blows
            + breath
            + kind
                .abilities
                .iter()
                .map(|it| menace(it, kind))
                .sum::<f64>())
            * f64::from(100 - astray)
            / 100.0;
        let grip = if view.is(Condition::Held) { 4.0 } else { 2.0 };
        let worst = (theirs.typical_damage + f64::from(theirs.max_damage)) / 2.0 + grip * extra;
        let distance = seen.pos.distance(view.pos());
        Self {
            seen,
            kind,
            distance,
            hp,
            pace,
            harm: harm * pace,
            worst: worst * pace.ceil(),
            turns,
        }
    }

    /// The hit points that killing it takes.
    pub fn cost(&self) -> f64 {
        self.harm * self.turns
    }

    pub fn can_be_killed(&self) -> bool {
        self.turns < ENDLESS
    }

    /// The announced blow that it is about to strike.
    pub fn announced(&self) -> Option<&'a Ability> {
        let intent = self.seen.intent?;
        self.kind
            .abilities
            .iter()
            .find(|it| it.key(self.seen.kind) == intent.ability)
    }

    /// Whether it is on its way to hurt the hero.
    pub fn is_attacking(&self) -> bool {
        // One that flees fights on when it is cornered.
        let is_hostile = self.seen.mood == Mood::Hunting
            || (self.seen.mood == Mood::Fleeing && self.distance == 1);
        let is_reeling = matches!(
            self.seen.condition,
            Some(Condition::Stunned | Condition::Frozen)
        );
        is_hostile
            && (is_reeling || !self.seen.is_helpless())
            && (self.distance == 1 || !self.is_rooted())
    }

    /// Whether it is unable to come after the hero.
    pub fn is_rooted(&self) -> bool {
        self.kind.has(Trait::Stationary) || self.kind.has(Trait::Aquatic)
    }

    /// Whether it would rather do its harm from where it stands.
    pub fn keeps_away(&self) -> bool {
        self.kind.has(Trait::Skirmisher)
    }

    pub fn flies(&self) -> bool {
        self.kind.has(Trait::Flying)
    }

    pub fn can_be_pushed(&self) -> bool {
        !self.kind.has(Trait::Stationary) && !self.kind.powers.contains(&Talent::Sturdy)
    }

    /// Whether it makes others stronger, or more.
    pub fn is_a_leader(&self) -> bool {
        let aids = |it: &Ability| {
            it.trigger == Trigger::Use && !it.effects.iter().any(|roll| roll.effect.is_harmful())
        };
        self.kind.abilities.iter().any(aids)
    }

    /// Whether its touch takes more than hit points.
    pub fn is_nasty(&self) -> bool {
        self.kind
            .on_hit
            .iter()
            .any(|roll| !matches!(roll.effect, Effect::Damage { .. }))
    }
}

/// The hit points that it takes to kill all of them, the most urgent first.
pub fn cost_of_all(foes: &[Foe]) -> f64 {
    let while_waiting = |(index, foe): (usize, &Foe)| {
        foes[..index]
            .iter()
            .map(|other| (foe.harm * other.turns).min(other.harm * foe.turns))
            .sum::<f64>()
    };
    // Walls and distance keep some of them off for some of the time.
    foes.iter().map(Foe::cost).sum::<f64>()
        + foes
            .iter()
            .take(8)
            .enumerate()
            .map(while_waiting)
            .sum::<f64>()
            / 2.0
}

/// The average cost of the kinds that live at `depth`.
pub fn usual_cost(view: View, depth: u32) -> f64 {
    let mut cost = 0.0;
    let mut weights = 0.0;
    for (&id, kind) in view
        .rules()
        .monsters
        .iter()
        .filter(|(_, kind)| kind.weight_at(depth) > 0)
    {
        cost += f64::from(kind.weight) * Foe::imagined(view, id, view.pos()).cost();
        weights += f64::from(kind.weight);
    }
    if weights > 0.0 { cost / weights } else { 0.0 }
}

/// The damage that an ability adds to an average turn.
fn menace(ability: &Ability, kind: &MonsterKind) -> f64 {
    let damage: f64 = ability
        .effects
        .iter()
        .map(|roll| mean_damage(roll, kind.level) * chance_of(roll))
        .sum();
    let undodged = if ability.shape == Shape::Target {
        HEMMED_IN
    } else {
        UNDODGED
    };
    let lands = if ability.windup > 0 { undodged } else { 1.0 } * f64::from(ability.chance) / 100.0;
    let recurs = matches!(ability.trigger, Trigger::Use | Trigger::Hit);
    if recurs {
        lands * damage / f64::from(ability.cooldown + 1)
    } else {
        0.0
    }
}

/// The average damage of these effects, if no saving throw is made.
pub fn damage_of(effects: &[EffectRoll]) -> f64 {
    effects
        .iter()
        .map(|roll| mean_damage(roll, 0) * chance_of(roll))
        .sum()
}

/// When one of this `level` causes it.
pub fn mean_damage(roll: &EffectRoll, level: i32) -> f64 {
    match roll.effect {
        Effect::Damage {
            amount, per_level, ..
        } => amount.mean() + per_level.mean() * f64::from(level),
        Effect::DrainMaxHp { amount } => amount.mean(),
        _ => 0.0,
    }
}

pub fn chance_of(roll: &EffectRoll) -> f64 {
    f64::from(roll.chance.unwrap_or(100)) / 100.0
}

/// The middling one of the `wanted` kinds of this floor.
fn usual_kind(view: View, wanted: fn(&MonsterKind) -> bool) -> Option<Id> {
    let local = view
        .rules()
        .monsters
        .iter()
        .filter(|(_, kind)| kind.weight_at(view.depth()) > 0 && wanted(kind));
    let mut kinds: Vec<(i32, Id)> = local.map(|(&id, kind)| (kind.level, id)).collect();
    kinds.sort_unstable();
    kinds.get(kinds.len() / 2).map(|&(_, id)| id)
}

fn haste(condition: Option<Condition>) -> f64 {
    match condition {
        Some(Condition::Hasted) => 2.0,
        Some(Condition::Slowed) => 0.5,
        _ => 1.0,
    }
}

fn hero_haste(view: View) -> f64 {
    haste(
        [Condition::Hasted, Condition::Slowed]
            .into_iter()
            .find(|&condition| view.is(condition)),
    )
}
