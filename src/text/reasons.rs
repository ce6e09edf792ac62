//! Why nothing happened, or no more. These go to the status line, never to the log.

use super::names::{self, Noun};
use super::{capitalized, counted, describe};
use crate::autopilot::{Hindrance, Stop};
use crate::game::{ItemView, Refusal};
use crate::rules::Rules;

pub fn refusal(refusal: &Refusal, rules: &Rules) -> String {
    let name = |item: &ItemView| {
        names::item(
            &ItemView {
                detail: None,
                cursed: None,
                ..*item
            },
            rules,
        )
    };
    match refusal {
        Refusal::GameOver => "This run is over.".to_owned(),
        Refusal::Wall => "There is a wall in the way.".to_owned(),
        Refusal::NoStairsDown => "There are no stairs down here.".to_owned(),
        Refusal::NoStairsUp => "There are no stairs up here.".to_owned(),
        Refusal::NeedsPrize => {
            format!(
                "The way up is barred until you have {}.",
                names::the_prize(rules)
            )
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
        Refusal::Locked(id) => format!(
            "The {} needs a key. One lies somewhere on this floor.",
            rules.terrain[id].name
        ),
        Refusal::NothingToClose => "There is no open door there.".to_owned(),
        Refusal::InTheWay => "Something is in the doorway.".to_owned(),
        Refusal::NoRoom => "There is no room for that there.".to_owned(),
        Refusal::NoWayBack => "You would be shut in there.".to_owned(),
        Refusal::NotOffered => "That perk is not on offer.".to_owned(),
        Refusal::NoSuchPower => "You have no such power.".to_owned(),
        Refusal::NotReady {
            power,
            needed: None,
        } => capitalized(&format!("{} is spent.", names::ability(*power))),
        Refusal::NotReady {
            power,
            needed: Some(needed),
        } => capitalized(&format!(
            "{} needs {}. Explore or fight to recharge it.",
            names::ability(*power),
            counted(*needed, "more point")
        )),
        Refusal::NotNow(when) => format!("That works only {}.", describe::circumstance(*when)),
        Refusal::TooFar { range: 1 } => "That reaches only an adjacent cell.".to_owned(),
        Refusal::TooFar { range } => format!("That reaches only {range} cells."),
        Refusal::NotInLine => "You have no clear line there.".to_owned(),
        Refusal::NobodyThere => "You see nobody there to use it on.".to_owned(),
    }
}

pub fn stop(stop: Stop, rules: &Rules) -> String {
    let fixed = match stop {
        Stop::Enemy(kind) | Stop::Bystander(kind) => {
            return capitalized(&format!(
                "{} is in view.",
                Noun::monster(&rules.monsters[&kind]).a()
            ));
        }
        Stop::Impaired(condition) => {
            return format!("Not while you are {}.", names::condition(condition));
        }
        Stop::Hunger(stomach) => return format!("You stop: you are {}.", names::stomach(stomach)),
        Stop::SawPrize => return format!("You see {}!", names::the_prize(rules)),
        Stop::OnlyPrizeLeft => {
            return format!(
                "Only {} is left. Explore again to fetch it.",
                names::the_prize(rules)
            );
        }
        Stop::LootLeft(count, hindrance) => {
            let why = match hindrance {
                Hindrance::Floating => "that you cannot reach while you levitate",
                Hindrance::PackFull => "that your pack has no room for",
                Hindrance::Choice => "to choose from",
                Hindrance::NoWay => "that you know no safe way to",
            };
            return format!(
                "All is explored, but for {} {why}.",
                counted(count, "thing")
            );
        }
        Stop::Unseen => "Something that you cannot see is next to you.",
        Stop::NoShot => "You have no clear shot.",
        Stop::Elusive => "You cannot get at it. Shoot it, or leave it be.",
        Stop::TrapInTheWay => "The only way on leads over a trap.",
        Stop::HarmInTheWay => "The only way on is not safe now.",
        Stop::NoEnemy => "No enemy is in view.",
        Stop::Hurt => "You stop: you are hurt.",
        Stop::SawStairs => "You see the stairs down.",
        Stop::SawStall => "You see a merchant's stall.",
        Stop::SawLoot => "You see something on the floor.",
        Stop::News => "You stop.",
        Stop::Explored => "Nothing is left to explore here.",
        Stop::Rested => "You are rested.",
        Stop::CannotHeal => "Resting does not heal under these rules.",
        Stop::Arrived => "You are there.",
        Stop::NoWay => "You know no way to get any closer.",
        Stop::Blocked => "You can run no further that way.",
        Stop::Fork => "You stop where there is a choice of ways.",
        Stop::LongEnough => "You stop after a long while.",
    };
    fixed.to_owned()
}
