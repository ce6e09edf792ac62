//! Explains why an action was refused, or why the autopilot stopped. These sentences go to the
//! status line, never to the log.

use super::grammar::Noun;
use super::{capitalized, counted, danger_message, describe, names};
use crate::autopilot::{StopReason, WhyLootIsLeft};
use crate::game::{ItemView, Refusal};
use crate::rules::{Id, Rules};

/// Says why the game refused an action.
pub fn refusal_message(refusal: &Refusal, rules: &Rules) -> String {
    let name = |item: &ItemView| names::item_without_details(item, rules);
    match refusal {
        Refusal::GameOver => "This run is over.".to_owned(),
        Refusal::Wall => "There is a wall in the way.".to_owned(),
        Refusal::NoStairsDown => "There are no stairs down here.".to_owned(),
        Refusal::NoStairsUp => "There are no stairs up here.".to_owned(),
        Refusal::NeedsPrize => {
            let prize = names::the_prize(rules);
            format!("The way up is barred until you have {prize}.")
        }
        Refusal::WayUpSealed => "The way up is sealed.".to_owned(),
        Refusal::Held => "You are held fast.".to_owned(),
        Refusal::Floating => "You cannot reach the floor while you levitate.".to_owned(),
        Refusal::NothingHere => "There is nothing here to pick up.".to_owned(),
        Refusal::PackFull => "Your pack is full.".to_owned(),
        Refusal::NoSuchItem => "There is no such item.".to_owned(),
        Refusal::CannotUse(item) => format!("You cannot use the {} that way.", name(item)),
        Refusal::CannotEquip(item) => format!("You cannot wield or wear the {}.", name(item)),
        Refusal::CannotRead => "You cannot read while you are blind.".to_owned(),
        Refusal::Cursed(item) => format!("Your {} is cursed, and will not come off.", name(item)),
        Refusal::AlreadyEquipped(item) => format!("You are using the {}.", name(item)),
        Refusal::NotEquipped(item) => format!("You are not using the {}.", name(item)),
        Refusal::NoFreeFinger => "You cannot wear another ring. Take one off first.".to_owned(),
        Refusal::NoTarget => "You cannot aim at yourself.".to_owned(),
        Refusal::NoCharges => "That wand has no charges left.".to_owned(),
        Refusal::AlreadyKnown(item) => format!("You already know the {}.", name(item)),
        Refusal::NoMerchant => "There is no merchant here.".to_owned(),
        Refusal::TooPoor { price } => {
            format!("That costs {price} gold, which is more than you have.")
        }
        Refusal::NotWizard => "That works only in a run begun with --wizard.".to_owned(),
        Refusal::NoSuchFloor { floors } => format!("The floors run from 1 to {floors}."),
        Refusal::FloorsFixed { floors } => {
            format!("You are too deep to change dungeon.floors from {floors} in this run.")
        }
        Refusal::ClassFixed(id) => format!("The class of items.{id} cannot change during a run."),
        Refusal::TerrainFixed(id) => {
            format!("The layer, role and blocking of terrain.{id} cannot change during a run.")
        }
        Refusal::Blocked(id) => format!("The {} is in the way.", rules.terrain[id].name),
        Refusal::Locked(id) => {
            let lock = &rules.terrain[id].name;
            format!("The {lock} needs a key. One lies somewhere on this floor.")
        }
        Refusal::NothingToClose => "There is no open door there.".to_owned(),
        Refusal::InTheWay => "Something is in the doorway.".to_owned(),
        Refusal::NoRoom => "There is no room for that there.".to_owned(),
        Refusal::NoWayBack => "You would be shut in there.".to_owned(),
        Refusal::SoldOut => "This stall has sold that already.".to_owned(),
        Refusal::CannotEnchant => "You cannot enchant that now.".to_owned(),
        Refusal::NotOffered => "That perk is not on offer.".to_owned(),
        Refusal::NoSuchPower => "You have no such power.".to_owned(),
        Refusal::NotReady { power, needed } => power_not_ready(*power, *needed),
        Refusal::NotNow(when) => format!("That works only {}.", describe::circumstance(*when)),
        Refusal::TooFar { range: 1 } => "That reaches only an adjacent cell.".to_owned(),
        Refusal::TooFar { range } => format!("That reaches only {range} cells."),
        Refusal::NotInLine => "You have no clear line there.".to_owned(),
        Refusal::NobodyThere => "You see nobody there to use it on.".to_owned(),
    }
}

/// `points_needed` is `None` for a power that never recharges.
fn power_not_ready(power: Id, points_needed: Option<u32>) -> String {
    let power = capitalized(&names::ability(power));
    match points_needed {
        None => format!("{power} is spent."),
        Some(points) => {
            let points = counted(points, "more point");
            format!("{power} needs {points} to recharge. Explore or fight to earn points.")
        }
    }
}

/// Says why the autopilot stopped, or would not start.
pub fn stop_message(stop: StopReason, rules: &Rules) -> String {
    match stop {
        StopReason::Enemy(kind) | StopReason::Bystander(kind) => {
            let monster = Noun::monster(&rules.monsters[&kind]).indefinite();
            capitalized(&format!("{monster} is in view."))
        }
        StopReason::Impaired(condition) => {
            format!("Not while you are {}.", names::condition(condition))
        }
        StopReason::Hunger(hunger) => format!("You stop: you are {}.", names::hunger(hunger)),
        StopReason::SawPrize => format!("You see {}!", names::the_prize(rules)),
        StopReason::OnlyPrizeLeft => {
            let prize = names::the_prize(rules);
            format!("Only {prize} is left. Explore again to fetch it.")
        }
        StopReason::LootLeft(count, reason) => loot_left(count, reason),
        StopReason::EnemyCannotBeHarmed(kind) => {
            let monster = Noun::monster(&rules.monsters[&kind]).definite();
            capitalized(&format!("{monster} cannot be harmed. Keep away."))
        }
        StopReason::LockLeft => {
            "Only a locked door is left, and you have a key. Explore again to go there.".to_owned()
        }
        StopReason::BesideLock => {
            "Everything else is explored. Step into the locked door to use a key.".to_owned()
        }
        StopReason::Danger(danger) => danger_message(danger, rules),
        StopReason::UnseenEnemy => "Something that you cannot see is next to you.".to_owned(),
        StopReason::NoShot => "Every enemy is out of range or behind something.".to_owned(),
        StopReason::EnemyOutOfReach => {
            "You have no safe way to it. Shoot it, or leave it be.".to_owned()
        }
        StopReason::TrapInTheWay => "The only way on leads over a trap.".to_owned(),
        StopReason::HarmInTheWay => "The only way on is not safe now.".to_owned(),
        StopReason::NoEnemy => "No enemy is in view.".to_owned(),
        StopReason::Hurt => "You stop: you are hurt.".to_owned(),
        StopReason::SawStairs => "You see the stairs down.".to_owned(),
        StopReason::SawStall => "You see a merchant's stall.".to_owned(),
        StopReason::SawLoot => "You see something on the floor.".to_owned(),
        StopReason::NotableEvent => "You stop.".to_owned(),
        StopReason::Explored => "Nothing is left to explore here.".to_owned(),
        StopReason::Rested => "You are rested.".to_owned(),
        StopReason::CannotHeal => "Resting does not heal under these rules.".to_owned(),
        StopReason::Arrived => "You are there.".to_owned(),
        StopReason::NoWay => "You know no way to get any closer.".to_owned(),
        StopReason::Blocked => "You can run no further that way.".to_owned(),
        StopReason::Fork => "You stop where there is a choice of ways.".to_owned(),
        StopReason::LongEnough => "You stop after a long while.".to_owned(),
    }
}

fn loot_left(count: usize, reason: WhyLootIsLeft) -> String {
    let things = counted(count, "thing");
    let reason = match reason {
        WhyLootIsLeft::Levitating => "that you cannot reach while you levitate",
        WhyLootIsLeft::PackFull => "that your pack has no room for",
        WhyLootIsLeft::Choice => "to choose from",
        WhyLootIsLeft::NoSafeWay => "that you cannot reach safely",
    };
    format!("Everything is explored. That leaves {things} {reason}.")
}
