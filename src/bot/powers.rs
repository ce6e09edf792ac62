//! Decides when to use a power or throw a potion. The *worth* of each is the HP that it would save.

use super::effects::{base_damage, chance_of, mean_at_level, mean_damage};
use super::foe::Foe;
use super::items::{kind_of, usable_items};
use super::magic::{share_saved, total_share_saved};
use super::missiles::{best_missile, is_clear_shot};
use crate::game::{Action, HeroView, PowerView, View};
use crate::grid::{DistanceMap, Pos, Reach};
use crate::rules::{
    Ability, Condition, Effect, EffectRoll, Element, Id, ItemClass, ItemKind, MonsterTrait, Shape,
    TargetFilter, TerrainFlags,
};

/// A power takes time to recharge, so it has to be worth this many times a melee attack.
const POWER_PREMIUM: f64 = 1.15;
/// A potion is used up, so it has to be worth this many turns of its target's damage.
const POTION_PREMIUM: f64 = 2.0;
/// A potion is thrown at least this far, so that its cloud misses the hero.
const MIN_THROW_DISTANCE: i32 = 3;
/// The turns that a foe is expected to spend in terrain that is laid under it.
const TURNS_IN_TERRAIN: f64 = 3.0;
/// Lightning is sure to run this far through water.
const CONDUCTION_RANGE: i32 = 3;
/// The share of the foes' damage that a shield, rage, haste or a summoned ally is taken to prevent.
const SHARE_PREVENTED_BY_AID: f64 = 0.4;
/// An escape is worth making when the hero would last fewer turns than this.
const ESCAPE_TURNS: f64 = 3.0;

/// Uses the power that is worth most, if it beats a melee attack. `foes` is not empty.
pub fn use_best(view: View, hero: &HeroView, foes: &[Foe]) -> Option<Action> {
    if view.is(Condition::Confused) {
        return None;
    }
    let fight = Fight::new(view, hero, foes);
    let mut options = Vec::new();
    for power in view
        .powers()
        .into_iter()
        .filter(|power| power.recharge_needed == 0)
    {
        for aim in fight.possible_aims(power.ability) {
            if view.check_power(power, aim).is_ok() {
                let worth = fight.worth_of_power(power, aim);
                options.push((Action::Power(power.name, aim), worth));
            }
        }
    }
    let (action, worth) = options
        .into_iter()
        .max_by(|(_, a), (_, b)| a.total_cmp(b))?;

    // Even with nobody to hit yet, a power is not wasted on a trifle.
    let worth_to_beat = fight.melee_worth.max(foes[0].damage_per_turn / 2.0);
    (worth > POWER_PREMIUM * worth_to_beat).then_some(action)
}

/// Throws the known potion that does most where it shatters, at a foe that is far enough away.
pub fn throw_potion(view: View, hero: &HeroView, foes: &[Foe]) -> Option<Action> {
    let range = view.rules().combat.throw_range;
    let target = foes
        .iter()
        .find(|foe| foe.distance >= MIN_THROW_DISTANCE && is_clear_shot(view, foe, range))?;
    let fight = Fight::new(view, hero, foes);
    let (slot, worth) = usable_items(view)
        .filter(|(_, kind)| kind.class == ItemClass::Potion && !kind.splash.is_empty())
        .map(|(slot, kind)| (slot, fight.worth_of_potion(kind, target)))
        .max_by(|(_, a), (_, b)| a.total_cmp(b))?;
    (worth > POTION_PREMIUM * target.damage_per_turn).then_some(Action::Throw(slot, target.pos()))
}

/// The situation in which powers are weighed.
struct Fight<'a> {
    view: View<'a>,
    hero: &'a HeroView,
    foes: &'a [Foe<'a>],
    /// The worth of a melee attack now: it shortens the worst adjacent foe's life by one turn.
    melee_worth: f64,
}

impl<'a> Fight<'a> {
    fn new(view: View<'a>, hero: &'a HeroView, foes: &'a [Foe<'a>]) -> Self {
        let melee_worth = foes
            .iter()
            .filter(|foe| foe.is_adjacent())
            .map(|foe| foe.damage_per_turn)
            .fold(0.0, f64::max);
        Self {
            view,
            hero,
            foes,
            melee_worth,
        }
    }

    fn is_wet(&self, pos: Pos) -> bool {
        self.view.terrain_flags(pos).contains(TerrainFlags::WET)
    }

    /// Lists the cells that are worth aiming the ability at.
    fn possible_aims(&self, ability: &Ability) -> Vec<Pos> {
        if !ability.shape.is_aimed() {
            vec![self.hero.pos]
        } else if !is_leap(ability) {
            self.foes.iter().map(Foe::pos).collect()
        } else if self.melee_worth > 0.0 {
            self.landing_cells(ability.range)
        } else {
            // A leap serves only to get out of melee.
            Vec::new()
        }
    }

    /// Lists the cells within `range` from which there is a short and safe walk back.
    fn landing_cells(&self, range: i32) -> Vec<Pos> {
        let here = self.hero.pos;
        let reach = |pos| Reach::open_if(self.view.is_safe_ground(pos));
        let mut distances = DistanceMap::default();
        distances.flood(self.view.known_map().bounds(), here, 2 * range, reach);
        let mut cells = distances.reached().to_vec();
        cells.retain(|pos| (1..=range).contains(&pos.distance(here)));
        cells
    }

    fn worth_of_power(&self, power: PowerView, aim: Pos) -> f64 {
        let ability = power.ability;
        let worth_of_follow_up = self.worth_on_hero(&ability.then);
        if ability.shape == Shape::User {
            return worth_of_follow_up + self.worth_on_hero(&ability.effects);
        }
        if is_leap(ability) {
            return self.worth_of_leap(aim);
        }

        let cells = self.view.power_cells(power, aim);
        if self.would_hit_friend(ability, &cells) || self.would_spread_to_hero(ability, &cells) {
            return 0.0;
        }
        let is_hit = |foe: &Foe| match ability.shape {
            Shape::Beam | Shape::Shot => {
                foe.pos() == aim && is_clear_shot(self.view, foe, ability.range)
            }
            _ => cells.contains(&foe.pos()),
        };
        let worth_on_foes: f64 = self
            .foes
            .iter()
            .filter(|foe| is_hit(foe))
            .map(|foe| self.worth_on_foe(&ability.effects, foe))
            .sum();
        if worth_on_foes == 0.0 {
            return 0.0;
        }
        worth_on_foes + worth_of_follow_up
    }

    fn worth_of_potion(&self, potion: &ItemKind, target: &Foe) -> f64 {
        let worth_of_splash: f64 = self
            .foes
            .iter()
            .filter(|foe| foe.pos().distance(target.pos()) <= 1)
            .map(|foe| self.worth_on_foe(&potion.splash, foe))
            .sum();
        self.worth_on_foe(&potion.effects, target) + worth_of_splash
    }

    /// Whether the ability would strike the hero or an ally in one of `cells`.
    fn would_hit_friend(&self, ability: &Ability, cells: &[Pos]) -> bool {
        if ability.only != TargetFilter::All {
            return false;
        }
        let monsters = self.view.monsters();
        let mut allies = monsters.iter().filter(|monster| monster.is_ally);
        cells.contains(&self.hero.pos) || allies.any(|ally| cells.contains(&ally.pos))
    }

    /// Whether terrain would carry the ability's lightning or fire from `cells` back to the hero.
    fn would_spread_to_hero(&self, ability: &Ability, cells: &[Pos]) -> bool {
        let hero = self.hero.pos;
        match ability.element() {
            Some(Element::Lightning) => {
                self.is_wet(hero) && cells.iter().any(|&pos| self.is_wet(pos))
            }
            Some(Element::Fire) => {
                let explodes = |pos: Pos| {
                    let ground = self.view.terrain_flags(pos);
                    ground.intersects(TerrainFlags::FLARES | TerrainFlags::FRAGILE)
                };
                let reaches_hero = |pos: Pos| pos.distance(hero) <= 1 || explodes(hero);
                cells.iter().any(|&pos| explodes(pos) && reaches_hero(pos))
            }
            Some(Element::Cold | Element::Poison) | None => false,
        }
    }

    /// A leap is worth the shots that the hero gets while the nearest foe catches up.
    fn worth_of_leap(&self, landing: Pos) -> f64 {
        let Some(nearest) = self
            .foes
            .iter()
            .min_by_key(|foe| foe.pos().distance(landing))
        else {
            return 0.0;
        };
        let has_bow = self.view.equipped().any(|(_, item)| {
            kind_of(&item, self.view.rules()).is_some_and(|kind| kind.fires.is_some())
        });
        let distance = nearest.pos().distance(landing);
        let steps_under_fire = if has_bow { distance } else { distance - 1 };
        let shots = f64::from(steps_under_fire) / nearest.relative_speed;
        let damage_per_shot =
            best_missile(self.view, nearest).map_or(0.0, |missile| missile.damage);
        let share_of_hp = (shots * damage_per_shot / nearest.hp).min(1.0);
        share_of_hp * nearest.cost()
    }

    /// Returns the worth of using the effects on one foe.
    fn worth_on_foe(&self, rolls: &[EffectRoll], foe: &Foe) -> f64 {
        let share: f64 = rolls
            .iter()
            .map(|roll| self.share_saved_here(roll, foe))
            .sum();
        share.min(1.0) * self.hp_at_stake(foe) + self.worth_of_interrupting(rolls, foe)
    }

    /// Returns the foe's own cost, plus what the others do while the hero is busy with it.
    /// At most two others are counted, for at most four turns, at half of their damage.
    fn hp_at_stake(&self, foe: &Foe) -> f64 {
        let damage_of_others: f64 = self
            .foes
            .iter()
            .filter(|other| other.pos() != foe.pos())
            .take(2)
            .map(|other| other.damage_per_turn)
            .sum();
        foe.cost() + damage_of_others * foe.turns_to_kill.min(4.0) / 2.0
    }

    /// Returns the damage of the foe's announced attack, if the effects would stop it from
    /// falling on the hero.
    fn worth_of_interrupting(&self, rolls: &[EffectRoll], foe: &Foe) -> f64 {
        let makes_helpless = |roll: &EffectRoll| match roll.effect {
            Effect::Inflict { condition, .. } => {
                condition.makes_helpless() && !foe.kind.resists.contains(&condition)
            }
            _ => false,
        };
        if let Some(attack) = foe.announced_attack()
            && rolls.iter().any(makes_helpless)
            && self.view.marked_cells().contains(&self.hero.pos)
        {
            base_damage(&attack.effects)
        } else {
            0.0
        }
    }

    /// Extends [`share_saved`] to the effects that depend on the terrain around the foe.
    fn share_saved_here(&self, roll: &EffectRoll, foe: &Foe) -> f64 {
        match roll.effect {
            Effect::Push { cells } => self.share_saved_by_push(foe, cells),
            Effect::Lay { terrain, .. } => {
                let kind = &self.view.rules().terrain[&terrain];
                let each_turn = total_share_saved(self.view, &kind.each_turn, foe);
                let on_enter = total_share_saved(self.view, &kind.on_enter, foe);
                TURNS_IN_TERRAIN * each_turn + on_enter
            }
            Effect::Damage {
                element: Some(Element::Lightning),
                ..
            } => share_saved(self.view, roll, foe) * self.count_shocked_with(foe) as f64,
            _ => share_saved(self.view, roll, foe),
        }
    }

    /// Counts the foes that lightning would strike if it hit `target`, the target included.
    fn count_shocked_with(&self, target: &Foe) -> usize {
        if !self.is_wet(target.pos()) {
            return 1;
        }
        self.foes
            .iter()
            .filter(|foe| self.is_wet(foe.pos()))
            .filter(|foe| foe.pos().distance(target.pos()) <= CONDUCTION_RANGE)
            .count()
    }

    /// Judges a push by the first thing that the foe would hit or fall into.
    fn share_saved_by_push(&self, foe: &Foe, cells: i32) -> f64 {
        let Some(dir) = self.hero.pos.toward(foe.pos()) else {
            return 0.0;
        };
        if !foe.can_be_pushed() {
            return 0.0;
        }
        let tactics = &self.view.rules().tactics;
        let harm_percent = f64::from(tactics.harm_percent(self.view.depth()));
        let collision_damage = tactics.collision_damage.mean() * harm_percent / 100.0;

        let mut pos = foe.pos();
        for _ in 0..cells {
            pos = pos.step(dir);
            let ground = self.view.terrain_flags(pos);
            if ground.contains(TerrainFlags::SOLID) {
                return collision_damage / foe.hp;
            }
            if self.foes.iter().any(|other| other.pos() == pos) {
                // Both of them are hurt.
                return 2.0 * collision_damage / foe.hp;
            }
            if ground.contains(TerrainFlags::PIT) && !foe.kind.has(MonsterTrait::Flying) {
                return 1.0;
            }
            if ground.contains(TerrainFlags::HOT) && !foe.kind.immune.contains(&Element::Fire) {
                return 0.5;
            }
        }
        0.0
    }

    /// Returns the worth of effects that fall on the hero. Damage has a negative worth.
    fn worth_on_hero(&self, rolls: &[EffectRoll]) -> f64 {
        rolls
            .iter()
            .map(|roll| self.worth_of_effect_on_hero(roll.effect) * chance_of(roll))
            .sum()
    }

    fn worth_of_effect_on_hero(&self, effect: Effect) -> f64 {
        let damage_per_turn: f64 = self
            .foes
            .iter()
            .filter(|foe| foe.distance <= 2)
            .map(|foe| foe.damage_per_turn)
            .sum();
        let fight_turns: f64 = self.foes.iter().map(|foe| foe.turns_to_kill).sum();
        let hp = f64::from(self.hero.hp);

        match effect {
            Effect::Heal {
                amount, per_level, ..
            } => {
                let missing_hp = f64::from(self.hero.max_hp) - hp;
                mean_at_level(amount, per_level, self.hero.level).min(missing_hp)
            }
            Effect::Inflict {
                condition: Condition::Shielded | Condition::Enraged | Condition::Hasted,
                turns,
            } => SHARE_PREVENTED_BY_AID * damage_per_turn * turns.mean().min(fight_turns),
            Effect::Summon { .. } => SHARE_PREVENTED_BY_AID * damage_per_turn * fight_turns,
            Effect::Quicken => 0.5 * self.melee_worth,
            Effect::Blink { .. } | Effect::Teleport if hp < ESCAPE_TURNS * damage_per_turn => {
                ESCAPE_TURNS * damage_per_turn
            }
            Effect::Lay { terrain, .. } => self.worth_of_cloud_around_hero(terrain),
            _ => -mean_damage(effect, self.hero.level),
        }
    }

    /// Returns what the terrain would do to the adjacent foes, if it is one that gives off fumes.
    fn worth_of_cloud_around_hero(&self, terrain: Id) -> f64 {
        let kind = &self.view.rules().terrain[&terrain];
        if !kind.flags.contains(TerrainFlags::FUMES) {
            return 0.0;
        }
        self.foes
            .iter()
            .filter(|foe| foe.is_adjacent())
            .map(|foe| TURNS_IN_TERRAIN * self.worth_on_foe(&kind.each_turn, foe))
            .sum()
    }
}

/// Whether all that the ability does is to move its user to the cell aimed at.
fn is_leap(ability: &Ability) -> bool {
    matches!(&ability.effects[..], [roll] if roll.effect == Effect::Leap)
}
