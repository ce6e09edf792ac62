//! Lists what the hero could do in a fight.

use super::choice::{ActionKind, Choice};
use super::{Fight, Plan, prices};
use crate::bot::foe::Foe;
use crate::bot::hero_state::can_walk;
use crate::bot::items::{can_use, is_safe_on_self, is_ward, usable_items, use_item};
use crate::bot::missiles::best_missile;
use crate::bot::navigator::step_or_attack;
use crate::game::{Action, PowerView};
use crate::grid::{Dir, Pos, Rect};
use crate::rules::{
    Ability, Condition, Effect, ItemClass, ItemKind, Shape, Talent, TerrainFlags, Trigger,
};
use crate::world::Slot;

/// Only this many of the nearest foes are aimed at.
const MAX_TARGETS: usize = 4;
/// Terrain is worth knocking over if it stands this near to a foe.
const PROP_RANGE: i32 = 2;
/// Waiting has this price, so that the hero strikes even a foe that can do no harm.
const WAIT_PRICE: f64 = 0.00001;
/// A step has this price, so that the hero stands still unless there is a reason to move.
const STEP_PRICE: f64 = 0.00002;
/// An unknown item leaves this share of the loss, on average.
const SHARE_LEFT_BY_GAMBLE: f64 = 0.85;

impl<'a> Fight<'a> {
    /// Lists the choices that use nothing up. Waiting is always among them.
    pub(super) fn free_choices(&self, plan: Option<Plan>) -> Vec<Choice<'a>> {
        let here = self.hero.pos;
        let mut choices = Vec::new();
        for foe in self.foes.iter().filter(|foe| foe.can_be_harmed()) {
            choices.extend(self.blow_at(foe));
        }
        let stay = ActionKind::Walk { share_saved: None };
        choices.push(self.guess(Action::Wait, stay, here, &[], WAIT_PRICE));

        let must_move = self.marked.contains(&here) || self.view.harm_at(here).is_some();
        if must_move {
            self.add_steps(&mut choices);
        }
        choices.extend(plan.map(|plan| self.follow(plan)));
        choices
    }

    /// Returns the melee attack on the foe, if the hero's weapon can reach it.
    fn blow_at(&self, foe: &Foe) -> Option<Choice<'a>> {
        let here = self.hero.pos;
        let dir = here.toward(foe.pos())?;
        let mut destination = here;
        if !foe.is_adjacent() {
            let is_in_line = here.step(dir).toward(foe.pos()) == Some(dir);
            if !is_in_line || !self.view.strikes_ahead(dir) {
                return None;
            }
            if !self.view.has_talent(Talent::Reach) {
                destination = here.step(dir);
            }
        }
        let struck = [foe.pos()];
        Some(self.guess(
            Action::Move(dir),
            ActionKind::Blow,
            destination,
            &struck,
            0.0,
        ))
    }

    fn follow(&self, plan: Plan) -> Choice<'a> {
        let mut destination = self.hero.pos;
        let mut action_kind = ActionKind::Walk {
            share_saved: Some(plan.share_saved),
        };
        match plan.action {
            Action::Ascend | Action::Descend => action_kind = ActionKind::Stairs,
            Action::Move(dir) if self.is_step(dir) => destination = destination.step(dir),
            _ => {}
        }
        self.guess(plan.action, action_kind, destination, &[], 0.0)
    }

    /// Whether a move this way would take the hero to the next cell.
    fn is_step(&self, dir: Dir) -> bool {
        let to = self.hero.pos.step(dir);
        can_walk(self.view)
            && self.view.known_map().tile(to).is_open()
            && self.foes.iter().all(|foe| foe.pos() != to)
            && !self.view.strikes_ahead(dir)
    }

    pub(super) fn add_steps(&self, choices: &mut Vec<Choice<'a>>) {
        let bystanders = self.view.enemies();
        for dir in Dir::ALL {
            let to = self.hero.pos.step(dir);
            if self.is_step(dir) && bystanders.iter().all(|other| other.pos != to) {
                let action_kind = ActionKind::Walk { share_saved: None };
                choices.push(self.guess(Action::Move(dir), action_kind, to, &[], STEP_PRICE));
            }
        }
    }

    /// Adds the uses of powers, items and missiles that cost less than `max_price`.
    pub(super) fn add_costly_choices(&self, choices: &mut Vec<Choice<'a>>, max_price: f64) {
        for power in self.view.powers() {
            if power.recharge_needed == 0 && prices::of_power(power.ability) < max_price {
                self.add_power(choices, power);
            }
        }
        if prices::of_missile() >= max_price {
            return;
        }
        self.add_missiles(choices);
        self.add_props(choices);
        for (slot, kind) in usable_items(self.view) {
            let price = prices::of_using(self.view, slot, kind);
            if price < max_price {
                self.add_item(choices, slot, kind, price);
            }
            let price = prices::of_throwing_potion(self.view, slot);
            if kind.class == ItemClass::Potion && !kind.splash.is_empty() && price < max_price {
                self.add_thrown_potion(choices, slot, kind, price);
            }
        }
    }

    fn targets_within(&self, range: i32) -> impl Iterator<Item = &'a Foe<'a>> {
        let foes = self.foes.iter().take(MAX_TARGETS);
        foes.filter(move |foe| foe.seen.in_sight && foe.can_be_harmed() && foe.distance <= range)
    }

    fn add_power(&self, choices: &mut Vec<Choice<'a>>, power: PowerView<'a>) {
        let ability = power.ability;
        let action_kind = if ability.shape == Shape::User {
            ActionKind::Magic {
                on_foes: &[],
                on_hero: [&ability.effects, &ability.then],
            }
        } else {
            ActionKind::Magic {
                on_foes: &ability.effects,
                on_hero: [&ability.then, &[]],
            }
        };
        let mut aims = vec![self.hero.pos];
        if is_leap(ability) {
            aims = self.landing_cells(ability.range);
        } else if ability.shape.is_aimed() {
            aims = self.targets_within(ability.range).map(Foe::pos).collect();
        }

        for aim in aims {
            if self.view.check_power(power, aim).is_ok() {
                let action = Action::Power(power.name, aim);
                let destination = if is_leap(ability) { aim } else { self.hero.pos };
                let struck = self.foes_near(ability, aim);
                choices.push(self.guess(
                    action,
                    action_kind,
                    destination,
                    &struck,
                    prices::of_power(ability),
                ));
            }
        }
    }

    /// Lists the farthest safe cell in each direction, if there is anything to leap away from.
    fn landing_cells(&self, range: i32) -> Vec<Pos> {
        let here = self.hero.pos;
        let is_pressed = self.foes.iter().any(Foe::is_adjacent) || self.marked.contains(&here);
        if !is_pressed {
            return Vec::new();
        }
        let farthest = |dir: Dir| {
            let line = std::iter::successors(Some(here.step(dir)), |pos| Some(pos.step(dir)));
            line.take(range as usize)
                .take_while(|&pos| self.view.is_safe_ground(pos))
                .filter(|&pos| self.foes.iter().all(|foe| foe.pos() != pos))
                .last()
        };
        Dir::ALL.into_iter().filter_map(farthest).collect()
    }

    /// Guesses generously which foes the ability would reach.
    fn foes_near(&self, ability: &Ability, aim: Pos) -> Vec<Pos> {
        let is_near = |foe: &&Foe| match ability.shape {
            Shape::Burst | Shape::Blast => foe.pos().distance(aim) <= ability.radius,
            Shape::Line | Shape::Cone => {
                foe.distance <= ability.range && foe.pos().distance(aim) <= foe.distance
            }
            _ => foe.pos() == aim,
        };
        self.foes.iter().filter(is_near).map(Foe::pos).collect()
    }

    fn add_missiles(&self, choices: &mut Vec<Choice<'a>>) {
        for foe in self.targets_within(self.view.rules().combat.throw_range) {
            if !foe.is_adjacent()
                && let Some(missile) = best_missile(self.view, foe)
            {
                let action = Action::Throw(missile.slot, foe.pos());
                let action_kind = ActionKind::Missile {
                    damage: missile.damage,
                };
                let price = prices::of_missile();
                choices.push(self.guess(action, action_kind, self.hero.pos, &[foe.pos()], price));
            }
        }
    }

    /// Adds knocking over what stands near the nearest foe and does something then, like a brazier.
    fn add_props(&self, choices: &mut Vec<Choice<'a>>) {
        let Some(foe) = self.foes.first() else {
            return;
        };
        for pos in Rect::around(foe.pos(), PROP_RANGE).cells() {
            if !self.view.terrain_flags(pos).contains(TerrainFlags::FRAGILE) {
                continue;
            }
            let mut abilities = self.terrain_at(pos).flat_map(|(_, kind)| &kind.abilities);
            let is_attack = |it: &&Ability| it.trigger == Trigger::Bump && it.shape != Shape::User;
            if let Some(ability) = abilities.find(is_attack)
                && let Some(action) = self.bump(pos, foe)
            {
                let action_kind = ActionKind::Magic {
                    on_foes: &ability.effects,
                    on_hero: [&[], &[]],
                };
                let price = prices::of_missile();
                choices.push(self.guess(action, action_kind, self.hero.pos, &[foe.pos()], price));
            }
        }
    }

    /// Returns the action that bumps the terrain on `pos`: a step into it, or a missile.
    fn bump(&self, pos: Pos, foe: &Foe) -> Option<Action> {
        if pos.distance(self.hero.pos) == 1 {
            step_or_attack(self.view, pos)
        } else {
            Some(Action::Throw(best_missile(self.view, foe)?.slot, pos))
        }
    }

    fn add_item(&self, choices: &mut Vec<Choice<'a>>, slot: Slot, kind: &'a ItemKind, price: f64) {
        let here = self.hero.pos;
        let mut add = |action: Action, action_kind: ActionKind<'a>, struck: &[Pos]| {
            choices.push(self.guess(action, action_kind, here, struck, price));
        };
        if is_ward(kind) {
            // A hallucinating hero cannot tell whether a ward already lies here.
            if !self.is_on_ward && !self.view.is(Condition::Hallucinating) {
                add(Action::Drop(slot), ActionKind::Ward, &[]);
            }
        } else if is_safe_on_self(kind) {
            add(
                use_item(slot, kind.class, here),
                ActionKind::Item(kind),
                &[],
            );
        } else if kind.delivery == Shape::Burst {
            let struck: Vec<Pos> = self.targets_within(kind.range).map(Foe::pos).collect();
            add(
                use_item(slot, kind.class, here),
                ActionKind::Item(kind),
                &struck,
            );
        } else if kind.delivery.is_aimed() && kind.class == ItemClass::Wand {
            for foe in self.targets_within(kind.range) {
                add(
                    Action::Zap(slot, foe.pos()),
                    ActionKind::Item(kind),
                    &[foe.pos()],
                );
            }
        }
    }

    fn add_thrown_potion(
        &self,
        choices: &mut Vec<Choice<'a>>,
        slot: Slot,
        kind: &'a ItemKind,
        price: f64,
    ) {
        // The forecast looks one turn ahead, but a cloud or a fire goes on spreading.
        let targets = self.targets_within(self.view.rules().combat.throw_range);
        for foe in targets.filter(|foe| foe.distance > 2) {
            let action = Action::Throw(slot, foe.pos());
            let action_kind = ActionKind::ThrownPotion(kind);
            choices.push(self.guess(action, action_kind, self.hero.pos, &[foe.pos()], price));
        }
    }

    /// Offers an unidentified item as a little better than the best that is known.
    pub(super) fn gamble_on_unknown_item(&self, best_loss: f64) -> Option<Choice<'a>> {
        let foe = self.foes.first().filter(|foe| foe.is_adjacent())?;
        let (slot, item) = self
            .view
            .pack()
            .filter(|(_, item)| item.kind.is_none() && can_use(self.view, item))
            .min_by_key(|(_, item)| item.class)?;
        let action_kind = ActionKind::Walk { share_saved: None };
        let action = use_item(slot, item.class, foe.pos());
        let mut choice = self.guess(action, action_kind, self.hero.pos, &[], 0.0);
        choice.loss *= SHARE_LEFT_BY_GAMBLE;
        choice.needs_forecast = false;
        (choice.loss < best_loss).then_some(choice)
    }
}

/// Whether all that the ability does is to move its user to the cell aimed at.
fn is_leap(ability: &Ability) -> bool {
    matches!(&ability.effects[..], [roll] if roll.effect == Effect::Leap)
}
