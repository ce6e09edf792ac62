//! One sentence for each event.

use super::words::with_article;
use super::{Kind, capitalized, ending, names};
use crate::game::{Event, ItemView, Outcome, View, Who};
use crate::rules::{Class, Condition, Rules, Sought, Win};
use crate::world::{Gear, Stomach};

/// `None` for what is only shown, not told.
pub fn sentence(event: &Event, view: View) -> Option<(Kind, String)> {
    let rules = view.rules();
    let (kind, text) = of_the_run(event, view)
        .or_else(|| of_fighting(event, rules))
        .or_else(|| of_the_body(event, rules))
        .or_else(|| of_loot(event, rules))
        .or_else(|| of_the_floor(event, rules))?;
    Some((kind, capitalized(&text)))
}

fn of_the_run(event: &Event, view: View) -> Option<(Kind, String)> {
    let (rules, name) = (view.rules(), &view.setup().name);
    let prize = &rules.prize.name;
    Some(match *event {
        Event::Began => {
            let place = if rules.dungeon.floors == 1 {
                "this floor".to_owned()
            } else {
                format!("floor {}", rules.dungeon.floors)
            };
            (Kind::Floor, format!("Welcome, {name}. The {prize} lies on {place}."))
        }
        Event::Arrived { depth, from_above: true } => (Kind::Floor, format!("You come down to floor {depth}.")),
        Event::Arrived { depth, from_above: false } => (Kind::Floor, format!("You climb to floor {depth}.")),
        Event::FoundPrize if rules.prize.win == Win::PickUp => (Kind::Gold, format!("You lift the {prize}!")),
        Event::FoundPrize => (Kind::Gold, format!("You take the {prize}, and the whole dungeon stirs. Now climb!")),
        Event::Ended(Outcome::Won) => (Kind::Floor, format!("You have won the {prize}. Well done, {name}!")),
        Event::Ended(outcome) => (Kind::Danger, format!("{}.", ending(outcome, rules))),
        Event::RulesChanged => (Kind::Info, "The rules have changed. This run is no longer ranked.".to_owned()),
        Event::Cheated => (Kind::Info, "The dungeon bends to your will.".to_owned()),
        _ => return None,
    })
}

fn of_fighting(event: &Event, rules: &Rules) -> Option<(Kind, String)> {
    let the = |who: Who| names::the(who, rules);
    let one = |item: &ItemView| names::item(&ItemView { detail: None, ..*item }, rules);
    Some(match *event {
        Event::Spotted(who) => (Kind::Info, format!("You see {}.", names::a(who, rules))),
        Event::Woke(who) => (Kind::Combat, format!("{} wakes.", the(who))),
        Event::Fled(who) => (Kind::Combat, format!("{} turns to flee.", the(who))),
        Event::Unmasked(who) => (Kind::Danger, format!("That is no item. It is {}!", names::a(who, rules))),
        Event::Appeared(who) => (Kind::Danger, format!("{} steps out of thin air!", names::a(who, rules))),
        Event::Attacked { by: Who::Hero, target, damage: None } => (Kind::Combat, format!("You miss {}.", the(target))),
        Event::Attacked { by: Who::Hero, target, damage: Some(damage) } => {
            (Kind::Combat, format!("You hit {} for {damage}.", the(target)))
        }
        Event::Attacked { by, damage: None, .. } => (Kind::Combat, format!("{} misses.", the(by))),
        Event::Attacked { by, damage: Some(0), .. } => (Kind::Combat, format!("{} touches you.", the(by))),
        Event::Attacked { by, damage: Some(damage), .. } => {
            (Kind::Wound, format!("{} hits you for {damage}.", the(by)))
        }
        Event::MissileHit { ref missile, target, damage } => match damage {
            Some(damage) => (Kind::Combat, format!("The {} hits {} for {damage}.", one(missile), the(target))),
            None => (Kind::Combat, format!("The {} misses {}.", one(missile), the(target))),
        },
        Event::Breathed(who, element) => {
            (Kind::Danger, format!("{} breathes {}!", the(who), element.map_or("a blast", names::element)))
        }
        Event::Rebounded(who) => (Kind::Danger, format!("The bolt bounces back at {}!", the(who))),
        Event::Gazed(who) => (Kind::Danger, format!("{} catches your eye.", the(who))),
        Event::Hurt { who, damage, element } => {
            let source = element.map(|element| format!(" {}", names::element(element))).unwrap_or_default();
            match who {
                Who::Hero => (Kind::Wound, format!("You take {damage}{source} damage.")),
                _ => (Kind::Combat, format!("{} takes {damage}{source} damage.", the(who))),
            }
        }
        Event::Resisted(Who::Hero) => (Kind::Combat, "You come to no harm.".to_owned()),
        Event::Resisted(who) => (Kind::Combat, format!("{} comes to no harm.", the(who))),
        Event::Killed(who) => (Kind::Kill, format!("{} dies.", the(who))),
        Event::Grabbed(who) => (Kind::Danger, format!("{} has you in its grip!", the(who))),
        Event::StoleGold(who, amount) => (Kind::Gold, format!("{} steals {amount} gold from you!", the(who))),
        Event::StoleItem(who, ref item) => {
            (Kind::Danger, format!("{} steals your {}!", the(who), names::item(item, rules)))
        }
        Event::TookGold(who) => (Kind::Gold, format!("{} pockets some gold.", the(who))),
        Event::Teleported(Who::Hero) => (Kind::Info, "The world lurches, and you are elsewhere.".to_owned()),
        Event::Teleported(who) => (Kind::Combat, format!("{} vanishes.", the(who))),
        Event::Pulled(who) => (Kind::Combat, format!("{} is suddenly beside you.", the(who))),
        Event::Polymorphed { from, to: Who::Unseen } => {
            (Kind::Combat, format!("{} twists, and fades from sight.", the(from)))
        }
        Event::Polymorphed { from, to } => (Kind::Combat, format!("{} turns into {}!", the(from), names::a(to, rules))),
        Event::Cancelled(who) => (Kind::Combat, format!("The magic drains out of {}.", the(who))),
        Event::Aggravated => (Kind::Danger, "A shriek rings through the floor. Everything is awake now.".to_owned()),
        _ => return None,
    })
}

fn of_the_body(event: &Event, rules: &Rules) -> Option<(Kind, String)> {
    let the = |who: Who| names::the(who, rules);
    Some(match *event {
        Event::Healed(Who::Hero, 0) => (Kind::Info, "You feel as well as ever.".to_owned()),
        Event::Healed(Who::Hero, amount) => (Kind::Info, format!("You regain {amount} HP.")),
        Event::Healed(who, _) => (Kind::Combat, format!("{} looks healthier.", the(who))),
        Event::MaxHpChanged(change @ 0..) => (Kind::Info, format!("Your maximum HP rises by {change}.")),
        Event::MaxHpChanged(change) => {
            (Kind::Danger, format!("Life drains out of you. Your maximum HP falls by {}.", -change))
        }
        Event::StrengthChanged(change @ 0..) => (Kind::Info, format!("Your strength rises by {change}.")),
        Event::StrengthChanged(change) => (Kind::Danger, format!("Your strength falls by {}.", -change)),
        Event::StrengthKept => (Kind::Info, "A weakness comes over you, and passes.".to_owned()),
        Event::LevelChanged { level, up: true } => (Kind::Kill, format!("You reach level {level}!")),
        Event::LevelChanged { level, up: false } => (Kind::Danger, format!("You sink to level {level}.")),
        Event::ConditionBegan(Who::Hero, condition) => {
            (if condition.is_harmful() { Kind::Danger } else { Kind::Info }, onset_and_end(condition).0.to_owned())
        }
        Event::ConditionEnded(Who::Hero, condition) => (Kind::Info, onset_and_end(condition).1.to_owned()),
        Event::ConditionBegan(who, condition) => {
            (Kind::Combat, format!("{} is {}.", the(who), names::condition(condition)))
        }
        Event::ConditionEnded(who, condition) => {
            (Kind::Combat, format!("{} is no longer {}.", the(who), names::condition(condition)))
        }
        Event::StomachChanged(Stomach::Fed) => (Kind::Info, "Your stomach is content.".to_owned()),
        Event::StomachChanged(Stomach::Hungry) => (Kind::Danger, "You are hungry.".to_owned()),
        Event::StomachChanged(Stomach::Weak) => (Kind::Danger, "You are weak with hunger.".to_owned()),
        Event::StomachChanged(Stomach::Fainting) => {
            (Kind::Danger, "You are starving! Eat, or you will faint.".to_owned())
        }
        Event::Stumbled => (Kind::Info, "You stagger into the wall.".to_owned()),
        Event::Struggled => (Kind::Info, "You struggle, but are held fast.".to_owned()),
        _ => return None,
    })
}

fn onset_and_end(condition: Condition) -> (&'static str, &'static str) {
    match condition {
        Condition::Confused => ("The floor tilts. You are confused.", "Your head clears."),
        Condition::Blind => ("Darkness closes in. You are blind!", "You can see again."),
        Condition::Hallucinating => {
            ("Nothing will keep its shape. You are hallucinating.", "Things look like themselves again.")
        }
        Condition::Hasted => ("The world slows around you.", "The world catches up with you."),
        Condition::Slowed => ("Your limbs turn to lead.", "You move freely again."),
        Condition::Asleep => ("You fall asleep.", "You wake up."),
        Condition::Frozen => ("You are frozen stiff!", "You thaw."),
        Condition::Fainted => ("You faint from hunger.", "You come round."),
        Condition::Held => ("You are held fast.", "You work yourself free."),
        Condition::Levitating => ("Your feet leave the floor.", "You settle back to the floor."),
        Condition::Poisoned => ("Poison burns in you. You will not heal until it passes.", "The poison has passed."),
        Condition::Invisible => ("You fade from sight.", "You can see your hands again."),
        Condition::SeeInvisible => ("Your eyes sharpen. Nothing is invisible to you.", "Your eyes lose their edge."),
        Condition::SenseMonsters => {
            ("You sense every creature on this floor.", "Your sense of the floor's creatures fades.")
        }
        Condition::ConfusingTouch => ("Your hands glow. Your next hit will confuse.", "Your hands stop glowing."),
    }
}

fn of_loot(event: &Event, rules: &Rules) -> Option<(Kind, String)> {
    let name = |item: &ItemView| names::item(item, rules);
    let an = |item: &ItemView| names::an_item(item, rules);
    let bare = |item: &ItemView| name(&ItemView { detail: None, cursed: None, count: 1, ..*item });
    let text = match event {
        Event::FoundGold(amount) => return Some((Kind::Gold, format!("You find {amount} gold."))),
        Event::Bought(slot, item, price) => {
            return Some((Kind::Gold, format!("You buy {} ({}) for {price} gold.", an(item), slot.0)));
        }
        Event::PaidFee(fee) => {
            return Some((Kind::Gold, format!("You pay the merchant {fee} gold.")));
        }
        Event::CurseFelt(item) => {
            return Some((Kind::Danger, format!("The {} clings to you. It is cursed!", bare(item))));
        }
        Event::Rusted(item) => return Some((Kind::Danger, format!("Your {} rusts.", bare(item)))),
        Event::PickedUp(slot, item) => format!("You pick up {} ({}).", an(item), slot.0),
        Event::NoRoomFor(item) => format!("Your pack is full. You leave {} here.", an(item)),
        Event::FloatedOver(loot) => {
            format!("Below you, out of reach: {}.", names::loot(loot, rules))
        }
        Event::Crumbled(item) => format!("The {} crumbles to dust as you lift it.", bare(item)),
        Event::Dropped(item) => format!("You drop {}.", an(item)),
        Event::Shattered(item) => format!("The {} shatters.", bare(item)),
        Event::Used(item) => format!("You {} the {}.", verb(item.class), bare(item)),
        Event::Fizzled => "It sputters. No charges are left.".to_owned(),
        Event::NothingHappened => "Nothing seems to happen.".to_owned(),
        Event::Equipped(item) if item.gear == Some(Gear::Bow) => {
            format!("You ready the {}.", name(&ItemView { cursed: None, ..*item }))
        }
        Event::Equipped(item) => {
            format!("You {} the {}.", verb(item.class), name(&ItemView { cursed: None, ..*item }))
        }
        Event::Unequipped(item) => {
            format!("You {} the {}.", if item.class == Class::Weapon { "put away" } else { "take off" }, name(item))
        }
        Event::Identified { was, is } => format!("The {} proves to be {}.", bare(was), an(is)),
        Event::Named(item) => format!("You will know it as the {}.", bare(item)),
        Event::InsightGained => "You may identify one item.".to_owned(),
        Event::Enchanted(item) => format!("Your {} shines. It is now {}.", bare(item), an(item)),
        Event::Protected(item) => format!("A golden film covers your {}.", bare(item)),
        Event::Uncursed => "A weight lifts from all that you wear.".to_owned(),
        Event::RustResisted(item) => format!("The damp does your {} no harm.", bare(item)),
        _ => return None,
    };
    Some((Kind::Items, text))
}

fn verb(class: Class) -> &'static str {
    match class {
        Class::Potion => "drink",
        Class::Scroll => "read",
        Class::Food => "eat",
        Class::Wand => "zap",
        Class::Weapon => "wield",
        Class::Armor | Class::Ring => "put on",
    }
}

fn of_the_floor(event: &Event, rules: &Rules) -> Option<(Kind, String)> {
    Some(match event {
        Event::Detected(Sought::Magic) => (Kind::Items, "You sense the magic on this floor.".to_owned()),
        Event::Detected(Sought::Food) => (Kind::Items, "You smell the food on this floor.".to_owned()),
        Event::FloorMapped => (Kind::Info, "The plan of this floor settles in your mind.".to_owned()),
        Event::RoomLit => (Kind::Info, "Light fills the place.".to_owned()),
        Event::FoundDoor => (Kind::Info, "You find a secret door.".to_owned()),
        Event::FoundTrap(id) => (Kind::Danger, format!("You find {}.", with_article(&rules.traps[id].name))),
        Event::TrapSprung(id) => (Kind::Danger, rules.traps[id].message.clone()),
        Event::TrapMissed => (Kind::Info, "It misses you.".to_owned()),
        Event::AtStall => (Kind::Info, "A merchant nods to you over a crowded stall.".to_owned()),
        _ => return None,
    })
}
