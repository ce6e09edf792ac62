//! The hero's powers and thrown clouds, each weighed against a plain blow in hit points spared.

use super::appraise::{kind_of, usable};
use super::foe::{Foe, chance_of, damage_of, mean_damage};
use super::magic::{is_clear_shot, relief};
use super::tactics::best_missile;
use crate::game::{Action, HeroView, PowerView, View};
use crate::grid::{DistanceMap, Pos, Reach};
use crate::rules::{Class, Condition, Effect, EffectRoll, Element, Flags, Shape, Victims};

/// How much better than a blow a power must be, for the time that it takes to come back.
const WORTH_SPENDING: f64 = 1.15;
/// Turns that a foe spends in what is laid under it.
const TURNS_IN_IT: f64 = 3.0;
/// As far as lightning is sure to run through water.
const CONDUCTS: i32 = 3;

struct Fight<'a> {
    view: View<'a>,
    hero: &'a HeroView,
    foes: &'a [Foe<'a>],
    /// What a blow would spare now.
    blow: f64,
}

/// The best power, if it beats a blow.
pub fn use_best(view: View, hero: &HeroView, foes: &[Foe]) -> Option<Action> {
    let fight = Fight::new(view, hero, foes);
    let ready = view
        .powers()
        .into_iter()
        .filter(|power| power.needed == 0 && !view.is(Condition::Confused));
    let uses = ready.flat_map(|power| fight.aims(power).into_iter().map(move |aim| (power, aim)));
    let allowed = uses.filter(|&(power, aim)| view.check_power(power, aim).is_ok());
    let (power, aim, worth) = allowed
        .map(|(power, aim)| (power, aim, fight.worth(power, aim)))
        .max_by(|a, b| a.2.total_cmp(&b.2))?;
    (worth > WORTH_SPENDING * fight.blow.max(foes[0].harm / 2.0))
        .then_some(Action::Power(power.name, aim))
}

/// The known potion that does most where it shatters, out of the hero's way.
pub fn throw_cloud(view: View, hero: &HeroView, foes: &[Foe]) -> Option<Action> {
    let fight = Fight::new(view, hero, foes);
    let foe = foes.iter().find(|foe| {
        foe.distance >= 3 && is_clear_shot(view, foe, view.rules().combat.throw_range)
    })?;
    let potions =
        usable(view).filter(|(_, kind)| kind.class == Class::Potion && !kind.splash.is_empty());
    let splashed = || {
        foes.iter()
            .filter(|other| other.seen.pos.distance(foe.seen.pos) <= 1)
    };
    let worths = potions.map(|(slot, kind)| {
        let around: f64 = splashed()
            .map(|other| fight.against(&kind.splash, other))
            .sum();
        (slot, fight.against(&kind.effects, foe) + around)
    });
    let (slot, worth) = worths.max_by(|a, b| a.1.total_cmp(&b.1))?;
    (worth > 2.0 * foe.harm).then_some(Action::Throw(slot, foe.seen.pos))
}

impl<'a> Fight<'a> {
    fn new(view: View<'a>, hero: &'a HeroView, foes: &'a [Foe<'a>]) -> Self {
        let blow = foes
            .iter()
            .filter(|foe| foe.distance == 1)
            .map(|foe| foe.harm)
            .fold(0.0, f64::max);
        Self {
            view,
            hero,
            foes,
            blow,
        }
    }

    fn aims(&self, power: PowerView) -> Vec<Pos> {
        let here = self.hero.pos;
        if !power.ability.shape.is_aimed() {
            vec![here]
        } else if is_a_jump(power) && self.blow <= 0.0 {
            Vec::new()
        } else if is_a_jump(power) {
            // Only where there is a walk back from.
            let mut map = DistanceMap::default();
            let range = power.ability.range;
            map.flood(self.view.chart().bounds(), here, 2 * range, |pos| {
                Reach::open_if(self.view.is_safe_ground(pos))
            });
            map.reached()
                .iter()
                .copied()
                .filter(|pos| (1..=range).contains(&pos.distance(here)))
                .collect()
        } else {
            self.foes.iter().map(|foe| foe.seen.pos).collect()
        }
    }

    fn worth(&self, power: PowerView, aim: Pos) -> f64 {
        let view = self.view;
        let ability = power.ability;
        let afterwards: f64 = ability.then.iter().map(|roll| self.for_hero(roll)).sum();
        if ability.shape == Shape::User {
            return afterwards
                + ability
                    .effects
                    .iter()
                    .map(|roll| self.for_hero(roll))
                    .sum::<f64>();
        } else if is_a_jump(power) {
            return self.worth_of_landing(aim);
        }
        let cells = view.power_cells(power, aim);
        let is_hit = |foe: &&Foe| match ability.shape {
            Shape::Beam | Shape::Shot => {
                foe.seen.pos == aim && is_clear_shot(view, foe, ability.range)
            }
            _ => cells.contains(&foe.seen.pos),
        };
        let spared: f64 = self
            .foes
            .iter()
            .filter(is_hit)
            .map(|foe| self.against(&ability.effects, foe))
            .sum();
        let allies = view
            .monsters()
            .into_iter()
            .filter(|it| it.is_ally)
            .map(|it| it.pos);
        let hits_a_friend = ability.only == Victims::All
            && allies.chain([self.hero.pos]).any(|it| cells.contains(&it));
        let is_wet = |pos: Pos| view.ground(pos).contains(Flags::WET);
        let backfires = match ability.element() {
            Some(Element::Lightning) => {
                is_wet(self.hero.pos) && cells.iter().any(|&pos| is_wet(pos))
            }
            Some(Element::Fire) => self.would_flare_back(&cells),
            Some(Element::Cold | Element::Poison) | None => false,
        };
        if spared == 0.0 || hits_a_friend || backfires {
            0.0
        } else {
            spared + afterwards
        }
    }

    fn would_flare_back(&self, cells: &[Pos]) -> bool {
        let is_volatile = |pos: Pos| {
            self.view
                .ground(pos)
                .intersects(Flags::FLARES | Flags::FRAGILE)
        };
        let is_near = |pos: Pos| pos.distance(self.hero.pos) <= 1 || is_volatile(self.hero.pos);
        cells.iter().any(|&pos| is_volatile(pos) && is_near(pos))
    }

    /// Ground gained is shots gained.
    fn worth_of_landing(&self, pos: Pos) -> f64 {
        let Some(nearest) = self
            .foes
            .iter()
            .min_by_key(|foe| foe.seen.pos.distance(pos))
        else {
            return 0.0;
        };
        let shot = best_missile(self.view, nearest).map_or(0.0, |(_, damage)| damage);
        let has_a_bow = self
            .view
            .equipped()
            .any(|(_, it)| kind_of(&it, self.view.rules()).is_some_and(|it| it.fires.is_some()));
        let shots =
            f64::from(nearest.seen.pos.distance(pos) - i32::from(!has_a_bow)) / nearest.pace;
        (shots * shot / nearest.hp).min(1.0) * nearest.cost()
    }

    fn against(&self, effects: &[EffectRoll], foe: &Foe) -> f64 {
        let share = |roll: &EffectRoll| match roll.effect {
            Effect::Push { cells } => self.share_of_push(foe, cells),
            Effect::Lay { terrain, .. } => {
                let kind = &self.view.rules().terrain[&terrain];
                let each_turn: f64 = kind
                    .each_turn
                    .iter()
                    .map(|roll| relief(self.view, roll, foe))
                    .sum();
                TURNS_IN_IT * each_turn
                    + kind
                        .on_enter
                        .iter()
                        .map(|roll| relief(self.view, roll, foe))
                        .sum::<f64>()
            }
            Effect::Damage {
                element: Some(Element::Lightning),
                ..
            } => relief(self.view, roll, foe) * self.sharing_the_water(foe),
            _ => relief(self.view, roll, foe),
        };
        let stuns = |roll: &EffectRoll| match roll.effect {
            Effect::Inflict { condition, .. } => {
                condition.makes_helpless() && !foe.kind.resists.contains(&condition)
            }
            _ => false,
        };
        let is_under_it = || self.view.marked_cells().contains(&self.hero.pos);
        let broken_off = foe
            .announced()
            .filter(|_| effects.iter().any(stuns) && is_under_it());
        // What one foe is spared from doing, the others do not get to do while it is being killed.
        let others: f64 = self
            .foes
            .iter()
            .filter(|it| it.seen.pos != foe.seen.pos)
            .map(|it| it.harm)
            .take(2)
            .sum();
        let at_stake = foe.cost() + others * foe.turns.min(4.0) / 2.0;
        effects.iter().map(share).sum::<f64>().min(1.0) * at_stake
            + broken_off.map_or(0.0, |it| damage_of(&it.effects))
    }

    fn sharing_the_water(&self, foe: &Foe) -> f64 {
        let is_wet = |foe: &Foe| self.view.ground(foe.seen.pos).contains(Flags::WET);
        let shares = |other: &&Foe| {
            is_wet(foe) && is_wet(other) && other.seen.pos.distance(foe.seen.pos) <= CONDUCTS
        };
        self.foes.iter().filter(shares).count().max(1) as f64
    }

    fn share_of_push(&self, foe: &Foe, cells: i32) -> f64 {
        let Some(dir) = self
            .hero
            .pos
            .toward(foe.seen.pos)
            .filter(|_| foe.can_be_pushed())
        else {
            return 0.0;
        };
        let mut way =
            std::iter::successors(Some(foe.seen.pos.step(dir)), |pos| Some(pos.step(dir)))
                .take(cells as usize);
        let tactics = &self.view.rules().tactics;
        let collision = tactics.collision_damage.mean()
            * f64::from(tactics.harm_percent(self.view.depth()))
            / 100.0;
        let ending = way.find_map(|pos| match self.view.ground(pos) {
            ground if ground.contains(Flags::SOLID) => Some(collision / foe.hp),
            _ if self.foes.iter().any(|other| other.seen.pos == pos) => {
                Some(2.0 * collision / foe.hp)
            }
            ground if ground.contains(Flags::PIT) && !foe.flies() => Some(1.0),
            ground if ground.contains(Flags::HOT) && !foe.kind.immune.contains(&Element::Fire) => {
                Some(0.5)
            }
            _ => None,
        });
        ending.unwrap_or(0.0)
    }

    fn for_hero(&self, roll: &EffectRoll) -> f64 {
        let harm: f64 = self
            .foes
            .iter()
            .filter(|foe| foe.distance <= 2)
            .map(|foe| foe.harm)
            .sum();
        let length: f64 = self.foes.iter().map(|foe| foe.turns).sum();
        let hp = f64::from(self.hero.hp);
        let level = f64::from(self.hero.level);
        let worth = match roll.effect {
            Effect::Heal {
                amount, per_level, ..
            } => (amount.mean() + per_level.mean() * level).min(f64::from(self.hero.max_hp) - hp),
            Effect::Inflict {
                condition: Condition::Shielded | Condition::Enraged | Condition::Hasted,
                turns,
            } => 0.4 * harm * turns.mean().min(length),
            Effect::Summon { .. } => 0.4 * harm * length,
            Effect::Quicken if self.blow > 0.0 => 0.5 * self.blow,
            Effect::Blink { .. } | Effect::Teleport if hp < 3.0 * harm => 3.0 * harm,
            Effect::Lay { terrain, .. }
                if self.view.rules().terrain[&terrain]
                    .flags
                    .contains(Flags::FUMES) =>
            {
                let each_turn = &self.view.rules().terrain[&terrain].each_turn;
                let beside = self.foes.iter().filter(|foe| foe.distance == 1);
                beside
                    .map(|foe| TURNS_IN_IT * self.against(each_turn, foe))
                    .sum()
            }
            _ => -mean_damage(roll, self.hero.level),
        };
        worth * chance_of(roll)
    }
}

fn is_a_jump(power: PowerView) -> bool {
    matches!(
        power.ability.effects[..],
        [EffectRoll {
            effect: Effect::Leap,
            ..
        }]
    )
}
