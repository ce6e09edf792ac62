//! Using a power: an ability of the hero's that is used by choice.

use super::cost::{ActionCost, ONE_ACTION};
use crate::game::query::enchanting;
use crate::game::query::powers;
use crate::game::query::stats::NamedAbility;
use crate::game::resolve::changes::rolls;
use crate::game::resolve::changes::source::Target;
use crate::game::resolve::effects::abilities;
use crate::game::state::HERO;
use crate::game::{Game, Refusal};
use crate::grid::Pos;
use crate::rules::{Id, Shape, Trigger};

pub fn use_power(game: &mut Game, name: Id, aim: Pos) -> Result<ActionCost, Refusal> {
    let rules = game.shared_rules();
    let power = powers::all(game, &rules)
        .into_iter()
        .find(|power| power.name == name)
        .ok_or(Refusal::NoSuchPower)?;
    powers::check_use(game, name, power.ability, aim)?;

    let target = match power.ability.shape {
        Shape::User | Shape::Burst => Target::Actor(HERO),
        Shape::Target | Shape::Friend | Shape::Blast => Target::at(game, aim),
        Shape::Beam | Shape::Shot | Shape::Bolt | Shape::Line | Shape::Cone => {
            Target::Cell(rolls::actual_aim(game, aim))
        }
    };
    // Using a power interrupts natural healing, as fighting does.
    game.hero.quiet_turns = 0;
    start_recharge(game, power);
    abilities::use_now(game, HERO, power, target);
    abilities::trigger(game, HERO, Trigger::Power, target);
    Ok(ONE_ACTION)
}

fn start_recharge(game: &mut Game, power: NamedAbility) {
    abilities::start_cooldown(&mut game.hero.body, power);
    let enchantments = enchanting::on_power(game, power.name);
    for (name, needed) in &mut game.hero.body.cooldowns {
        if *name == power.name && !power.ability.once {
            *needed = game.rules.enchanting.cooldown_with(*needed, enchantments);
        }
    }
}
