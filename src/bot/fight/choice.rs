//! Puts a loss on an action: first by a quick guess, and then by its forecast.

use super::Fight;
use super::aftermath::Aftermath;
use crate::game::{Action, Forecast, Hazard, Who};
use crate::grid::Pos;
use crate::rules::{EffectRoll, ItemKind, Shape};

/// The price of hurting an ally.
const FRIENDLY_FIRE_PRICE: f64 = 0.004;

/// An action, with what is expected of it.
pub struct Choice<'a> {
    pub action: Action,
    pub loss: f64,
    /// Whether `loss` is a guess that the forecast may yet correct.
    pub needs_forecast: bool,
    price: f64,
    action_kind: ActionKind<'a>,
}

/// What an action does, apart from whom it reaches.
#[derive(Clone, Copy)]
pub enum ActionKind<'a> {
    /// It is a step, or takes a turn in some other way.
    Walk {
        share_saved: Option<f64>,
    },
    /// It leaves the floor.
    Stairs,
    Blow,
    Missile {
        damage: f64,
    },
    Ward,
    Magic {
        on_foes: &'a [EffectRoll],
        on_hero: [&'a [EffectRoll]; 2],
    },
    Item(&'a ItemKind),
    ThrownPotion(&'a ItemKind),
}

impl<'a> Fight<'a> {
    /// Guesses that the action ends on `destination`, and reaches the foes on `struck`.
    pub(super) fn guess(
        &self,
        action: Action,
        action_kind: ActionKind<'a>,
        destination: Pos,
        struck: &[Pos],
        price: f64,
    ) -> Choice<'a> {
        let is_plain = match action_kind {
            ActionKind::Walk { .. } | ActionKind::Blow | ActionKind::Stairs | ActionKind::Ward => {
                true
            }
            ActionKind::Item(kind) => kind.delivery == Shape::User,
            ActionKind::Missile { .. } | ActionKind::Magic { .. } | ActionKind::ThrownPotion(_) => {
                false
            }
        };
        let aftermath = self.aftermath_of(action_kind, destination, struck);
        Choice {
            action,
            loss: self.peril(&aftermath) + price,
            needs_forecast: !is_plain || self.may_blow_spread_to(destination),
            price,
            action_kind,
        }
    }

    /// An announced blow can set off the terrain, and so reach past its marks.
    fn may_blow_spread_to(&self, pos: Pos) -> bool {
        !self.marked.is_empty() && !self.view.terrain_flags(pos).is_empty()
    }

    /// Replaces the guess at a choice's loss with what its forecast shows.
    pub(super) fn check(&self, choice: &mut Choice<'a>) {
        choice.needs_forecast = false;
        let forecast = self.view.forecast(&choice.action);
        if forecast.futility.is_some() {
            choice.loss = f64::INFINITY;
            return;
        }
        let destination = forecast.destination.unwrap_or(self.hero.pos);
        let mut aftermath = self.aftermath_of(choice.action_kind, destination, &forecast.struck);
        let price_for_allies = self.add_dangers(&mut aftermath, &forecast);
        let loss = self.peril(&aftermath) + choice.price + price_for_allies;
        // The forecast takes it that every stun works, so it may only make a guess worse.
        choice.loss = choice.loss.max(loss);
    }

    /// Adds the dangers that the guess knew nothing of, and returns the price of those to allies.
    fn add_dangers(&self, aftermath: &mut Aftermath, forecast: &Forecast) -> f64 {
        let mut price = 0.0;
        for danger in forecast.dangers.iter().filter(|it| !it.needs_stumble) {
            if danger.victim != Who::Hero {
                price += FRIENDLY_FIRE_PRICE;
                continue;
            }
            match danger.hazard {
                Hazard::Terrain(terrain) if self.view.harm_at(aftermath.pos) != Some(terrain) => {
                    aftermath.damage_to_hero += self.damage_per_turn_in(terrain);
                }
                Hazard::Blow { .. } => aftermath.is_struck_by_blow = true,
                Hazard::OwnAttack | Hazard::Trap(_) => {
                    aftermath.damage_to_hero += f64::from(self.hero.max_hp) / 4.0;
                }
                _ => {}
            }
        }
        price
    }

    fn aftermath_of(&self, action_kind: ActionKind, destination: Pos, struck: &[Pos]) -> Aftermath {
        let mut aftermath = Aftermath::of_moving_to(self, destination);
        match action_kind {
            ActionKind::Walk { share_saved } => aftermath.share_saved_by_plan = share_saved,
            ActionKind::Stairs => aftermath.take_stairs(self),
            ActionKind::Blow => aftermath.strike(self, struck),
            ActionKind::Missile { damage } => aftermath.shoot(self, struck, damage),
            ActionKind::Ward => aftermath.is_warded = true,
            ActionKind::Magic { on_foes, on_hero } => {
                aftermath.affect_foes(self, on_foes, struck);
                for rolls in on_hero {
                    aftermath.affect_hero(self, rolls);
                }
            }
            ActionKind::Item(kind) if kind.delivery == Shape::User => aftermath.consume(self, kind),
            ActionKind::Item(kind) => aftermath.affect_foes(self, &kind.effects, struck),
            ActionKind::ThrownPotion(kind) => {
                aftermath.affect_foes(self, &kind.effects, struck);
                aftermath.affect_foes(self, &kind.splash, struck);
            }
        }
        aftermath
    }
}
