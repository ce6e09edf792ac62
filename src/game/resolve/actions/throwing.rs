//! Throwing an item from the pack, or firing it from a bow.

use super::cost::{ActionCost, ONE_ACTION};
use crate::game::query::attack::Attack;
use crate::game::query::perception::{self, item_view};
use crate::game::query::projectiles::{self, Flight};
use crate::game::query::stats::{self, Enchantments};
use crate::game::query::{items, powers};
use crate::game::resolve::changes::report::{self, Noticed};
use crate::game::resolve::changes::source::{EffectSource, Target};
use crate::game::resolve::changes::{awareness, growth, identify, notes, placement, rolls};
use crate::game::resolve::effects::{abilities, apply, damage, elements};
use crate::game::state::HERO;
use crate::game::{Event, Game, Refusal, Who};
use crate::grid::Pos;
use crate::rules::{ItemClass, Talent, Trigger};
use crate::world::{ActorId, EquipSlot, Item, Loot, PlacedLoot, Slot};

#[derive(PartialEq)]
enum MissileResult {
    Hit,
    Missed,
}

pub fn throw(game: &mut Game, slot: Slot, aim: Pos) -> Result<ActionCost, Refusal> {
    let held = items::removable_item_in(game, slot)?;
    powers::check_aim(game, aim)?;
    if held.equipped_in == Some(EquipSlot::Armor) {
        return Err(Refusal::AlreadyEquipped(item_view(game, &held)));
    }

    let missile = game.hero.pack.take(slot, 1).ok_or(Refusal::NoSuchItem)?;
    let from = game.hero.body.pos;
    let aim = rolls::actual_aim(game, aim);
    let kind = &game.rules.items[&missile.kind];
    let is_potion = kind.class == ItemClass::Potion;
    let mut range = game.rules.combat.throw_range;
    // A potion that splashes is lobbed onto the aimed cell. Anything else flies on past it.
    if !kind.splash.is_empty() {
        range = range.min(from.distance(aim));
    }

    let flight = projectiles::flight(game, Some(HERO), from, aim, range);
    report::flight(game, &flight.path, None);
    let landing = flight.path.last().copied().unwrap_or(from);
    if is_potion {
        shatter_potion(game, missile, flight.victim, landing);
    } else {
        land_missile(game, missile, &flight, landing);
    }
    Ok(ONE_ACTION)
}

fn shatter_potion(game: &mut Game, potion: Item, victim: Option<ActorId>, landing: Pos) {
    let rules = game.shared_rules();
    let kind = &rules.items[&potion.kind];
    let source = EffectSource::item(game, potion.kind);
    game.report(Event::Shattered(item_view(game, &potion)));

    let mut noticed = Noticed::No;
    if let Some(victim) = victim {
        notes::struck(game, victim);
        awareness::provoke(game, victim, source);
        noticed |= apply::all(game, &kind.effects, source, victim.into());
    }
    noticed |= apply::all(game, &kind.splash, source, Target::Cell(landing));
    if noticed == Noticed::Yes {
        identify::kind_of(game, potion);
    }
}

/// Lets the missile strike what stopped it, and then drop to the floor.
fn land_missile(game: &mut Game, missile: Item, flight: &Flight, landing: Pos) {
    let events_before = game.events.len();
    let result = match flight.victim {
        Some(victim) => strike(game, missile, victim),
        None => {
            elements::bump(game, flight.end, EffectSource::actor(game, HERO));
            MissileResult::Missed
        }
    };
    // If nothing else was reported, the log must still say what became of the missile.
    if game.events.len() == events_before {
        game.report(Event::Landed(item_view(game, &missile)));
    }

    let kind = &game.rules.items[&missile.kind];
    let is_weapon = kind.class == ItemClass::Weapon;
    // Arrows and darts are used up by a hit.
    if result == MissileResult::Hit && is_weapon && kind.stacks() {
        return;
    }
    let mut placed = PlacedLoot::new(landing, Loot::Item(missile));
    // Only a weapon is thrown to be used again. Throwing anything else is a way to drop it.
    placed.discarded = !is_weapon;
    placement::drop_loot(&mut game.level, placed);
}

fn strike(game: &mut Game, missile: Item, victim: ActorId) -> MissileResult {
    let rules = game.shared_rules();
    let source = EffectSource::actor(game, HERO);
    let mut attack = Attack::missile(game, &rules, &missile, Some(victim), Enchantments::All);
    if stats::has_talent(game, victim, Talent::Deflect) && !attack.always_hits {
        // With no dice to roll, the attack misses.
        attack.dice = &[];
    }
    let damage = rolls::attack_damage(game, &attack, victim);
    awareness::provoke(game, victim, source);

    // Beyond the hero's sight, a miss cannot be told from an empty cell.
    let target = perception::who(game, victim);
    if damage.is_some() || target != Who::Unseen {
        game.report(Event::MissileHit {
            missile: item_view(game, &missile),
            target,
            damage,
        });
    }
    let Some(damage) = damage else {
        return MissileResult::Missed;
    };

    damage::lose_hp(game, victim, damage, source);
    let kind = &rules.items[&missile.kind];
    if kind.class == ItemClass::Weapon {
        let weapon = EffectSource::item(game, missile.kind);
        apply::all(game, &kind.effects, weapon, victim.into());
    }
    growth::recharge(game, rules.growth.recharge_per_hit);
    abilities::trigger(game, HERO, Trigger::Shot, victim.into());
    MissileResult::Hit
}
