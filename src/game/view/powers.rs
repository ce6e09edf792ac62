//! The hero's powers, and the reach of a long weapon.

use super::View;
use crate::game::action::Refusal;
use crate::game::query::enchanting;
use crate::game::query::{perception, powers};
use crate::grid::{Dir, Pos};
use crate::rules::{Ability, Id, Talent};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PowerView<'a> {
    /// The name that `Action::Power` takes.
    pub name: Id,
    pub ability: &'a Ability,
    /// The points of recharge that it still needs. At 0 it is ready.
    pub recharge_needed: u32,
    /// The points of recharge that it needs after each use.
    pub cooldown: u32,
    pub enchantments: u32,
}

impl<'a> View<'a> {
    pub fn powers(self) -> Vec<PowerView<'a>> {
        let all = powers::all(self.game, self.rules()).into_iter();
        all.map(|power| {
            let enchantments = enchanting::on_power(self.game, power.name);
            let cooldown = power.ability.cooldown;
            PowerView {
                name: power.name,
                ability: power.ability,
                recharge_needed: self.game.hero.body.cooldown(power.name),
                cooldown: self
                    .rules()
                    .enchanting
                    .cooldown_with(cooldown, enchantments),
                enchantments,
            }
        })
        .collect()
    }

    /// Returns the refusal that using `power` on `aim` would get, if any.
    pub fn check_power(self, power: PowerView, aim: Pos) -> Result<(), Refusal> {
        powers::check_use(self.game, power.name, power.ability, aim)
    }

    /// Whether a step this way would attack an enemy that is not adjacent, with a whip or a rapier.
    pub fn strikes_ahead(self, dir: Dir) -> bool {
        let range = if self.has_talent(Talent::Reach) {
            perception::REACH_RANGE
        } else if self.has_talent(Talent::Lunge) {
            perception::LUNGE_RANGE
        } else {
            return false;
        };
        perception::enemy_ahead(self.game, dir, range).is_some()
    }
}
