//! One sentence for each event.

use super::conditions::onset_and_end;
use super::names::{self, Noun};
use super::{Kind, capitalized, ending};
use crate::game::{Event, ItemView, Outcome, View, Who};
use crate::rules::{Class, Detectable, Id, Rules, Win};
use crate::world::{Gear, HungerLevel};

/// `None` for what is only shown, not told.
pub fn sentence(event: &Event, view: View) -> Option<(Kind, String)> {
    use Kind::{Combat, Danger, Floor, Gold, Info, Items, Kill, Wound};
    let rules = view.rules();
    let hero = &view.setup().name;
    let the = |who: Who| names::the(who, rules);
    let a = |who: Who| names::a(who, rules);
    let prize = || names::the_prize(rules);
    let name = |item: &ItemView| names::item(item, rules);
    let an = |item: &ItemView| names::an_item(item, rules);
    let bare = |item: &ItemView| {
        name(&ItemView {
            detail: None,
            cursed: None,
            count: 1,
            ..*item
        })
    };
    let terrain = |id: &Id| &rules.terrain[id].name;
    // For what the hero and monsters do alike: "You fall", "The orc falls".
    let either = |who: Who, yours: &str, theirs: &str| match who {
        Who::Hero => (Danger, format!("You {yours}.")),
        Who::Monster(..) | Who::Unseen => (Combat, format!("{} {theirs}.", the(who))),
    };
    let (kind, text): (Kind, String) = match event {
        Event::Flew { .. } => return None,

        Event::Began => (
            Floor,
            format!(
                "Welcome, {hero}. {} lies on {}.",
                capitalized(&prize()),
                last_floor(rules)
            ),
        ),
        Event::Arrived {
            depth,
            from_above: true,
        } => (Floor, format!("You come down to floor {depth}.")),
        Event::Arrived {
            depth,
            from_above: false,
        } => (Floor, format!("You climb to floor {depth}.")),
        Event::EnteredRegion(id) => (
            Floor,
            format!(
                "{}. {}",
                rules.regions[id].name, rules.regions[id].description
            ),
        ),
        Event::FoundPrize if rules.prize.win == Win::PickUp => {
            (Gold, format!("You lift {}!", prize()))
        }
        Event::FoundPrize => (
            Gold,
            format!(
                "You take {}, and the whole dungeon stirs. Now climb!",
                prize()
            ),
        ),
        Event::Pursued(id) => (
            Danger,
            format!(
                "{} has come for {}!",
                Noun::monster(&rules.monsters[id]).the(),
                prize()
            ),
        ),
        Event::Ended(Outcome::Won) => (
            Floor,
            format!("You have won {}. Well done, {hero}!", prize()),
        ),
        Event::Ended(outcome) => (Danger, format!("{}.", ending(*outcome, rules))),
        Event::RulesChanged => (
            Info,
            "The rules have changed. This run is no longer ranked.".into(),
        ),
        Event::Cheated => (Info, "The dungeon bends to your will.".into()),

        &Event::Spotted(who) => (Info, format!("You see {}.", a(who))),
        &Event::Woke(who) => (Combat, format!("{} wakes.", the(who))),
        &Event::Fled(who) => (Combat, format!("{} turns to flee.", the(who))),
        &Event::LostTrail(who) => (Combat, format!("{} loses sight of you.", the(who))),
        &Event::Followed(who) => (Danger, format!("{} follows you!", the(who))),
        &Event::Freed(who) => (
            Kill,
            format!("You free {}, who will fight at your side.", the(who)),
        ),
        &Event::Unmasked(who) => (Danger, format!("That is no item. It is {}!", a(who))),
        &Event::Appeared(who) => (Danger, format!("{} steps out of thin air!", a(who))),
        &Event::Split(who) => (Danger, format!("{} splits in two!", the(who))),
        &Event::Expired(who) => (Combat, format!("{} is gone.", the(who))),
        &Event::Surprised(who) => (Kill, format!("You catch {} unawares!", the(who))),
        &Event::Attacked { by, target, damage } => blow(by, target, damage, rules),
        Event::MissileHit {
            missile,
            target,
            damage: Some(damage),
        } => (
            Combat,
            format!("The {} hits {} for {damage}.", bare(missile), the(*target)),
        ),
        Event::MissileHit {
            missile,
            target,
            damage: None,
        } => (
            Combat,
            format!("The {} misses {}.", bare(missile), the(*target)),
        ),
        Event::Landed(missile) => (Combat, format!("The {} hits nothing.", bare(missile))),
        &Event::Dodged(who) => (Combat, format!("It misses {}.", the(who))),
        &Event::Breathed(who, element) => (
            Danger,
            format!(
                "{} breathes {}!",
                the(who),
                element.map_or("a blast", names::element)
            ),
        ),
        &Event::Rebounded(who) => (Danger, format!("The bolt bounces back at {}!", the(who))),
        &Event::Gazed(who) => (Danger, format!("{} catches your eye.", the(who))),
        &Event::Announced { who, name } => (
            Danger,
            format!(
                "{} readies: {}! Leave the marked cells.",
                the(who),
                names::ability(name)
            ),
        ),
        Event::Invoked {
            who: Who::Hero,
            name,
            message,
        } if message.is_empty() => (Combat, format!("You use {}.", names::ability(*name))),
        Event::Invoked {
            who: Who::Hero,
            message,
            ..
        } => (Combat, message.clone()),
        Event::Invoked { who, name, message } if message.is_empty() => (
            Combat,
            format!("{} uses {}.", the(*who), names::ability(*name)),
        ),
        Event::Invoked { who, message, .. } => (Combat, format!("{} {message}.", the(*who))),
        &Event::Hurt {
            who,
            damage,
            element,
            ..
        } => {
            let source = element
                .map(|element| format!(" {}", names::element(element)))
                .unwrap_or_default();
            let (_, text) = either(
                who,
                &format!("take {damage}{source} damage"),
                &format!("takes {damage}{source} damage"),
            );
            (if who == Who::Hero { Wound } else { Combat }, text)
        }
        &Event::Resisted(who) => (Combat, either(who, "come to no harm", "comes to no harm").1),
        &Event::StoodFast(who) => (Combat, either(who, "stand fast", "does not budge").1),
        &Event::Pushed(who) => either(who, "are thrown back", "is thrown back"),
        &Event::Collided(who) => either(who, "crash to a halt", "crashes to a halt"),
        &Event::Fell(who) => either(who, "plunge into the dark", "plunges into the dark"),
        &Event::FrostThickened(who) => (Danger, format!("The frost on {} thickens.", the(who))),
        &Event::Killed(who) => (Kill, format!("{} dies.", the(who))),
        &Event::Grabbed(who) => (Danger, format!("{} has you in its grip!", the(who))),
        &Event::StoleGold(who, amount) => {
            (Gold, format!("{} steals {amount} gold from you!", the(who)))
        }
        Event::StoleItem(who, item) => {
            (Danger, format!("{} steals your {}!", the(*who), name(item)))
        }
        &Event::TookGold(who) => (Gold, format!("{} pockets some gold.", the(who))),
        Event::Teleported(Who::Hero) => (Info, "The world lurches, and you are elsewhere.".into()),
        &Event::Teleported(who) => (Combat, format!("{} vanishes.", the(who))),
        Event::Pulled(Who::Hero) => (Danger, "You are hauled in!".to_owned()),
        &Event::Pulled(who) => (Combat, format!("{} is suddenly beside you.", the(who))),
        &Event::Polymorphed {
            from,
            to: Who::Unseen,
        } => (
            Combat,
            format!("{} twists, and fades from sight.", the(from)),
        ),
        &Event::Polymorphed { from, to } => {
            (Combat, format!("{} turns into {}!", the(from), a(to)))
        }
        &Event::Cancelled(who) => (Combat, format!("The magic drains out of {}.", the(who))),
        Event::Aggravated => (
            Danger,
            "A shriek rings through the floor. Everything is awake now.".into(),
        ),

        Event::Healed(Who::Hero, 0) => (Info, "You feel as well as ever.".into()),
        Event::Healed(Who::Hero, amount) => (Info, format!("You regain {amount} HP.")),
        &Event::Healed(who, _) => (Combat, format!("{} looks healthier.", the(who))),
        Event::MaxHpChanged(change @ 0..) => (Info, format!("Your maximum HP rises by {change}.")),
        Event::MaxHpChanged(change) => (
            Danger,
            format!(
                "Life drains out of you. Your maximum HP falls by {}.",
                -change
            ),
        ),
        Event::StrengthChanged(change @ 0..) => (Info, format!("Your strength rises by {change}.")),
        Event::StrengthChanged(change) => (Danger, format!("Your strength falls by {}.", -change)),
        Event::StrengthKept => (Info, "A weakness comes over you, and passes.".into()),
        Event::LevelChanged { level, up: true } => (Kill, format!("You reach level {level}!")),
        Event::LevelChanged { level, up: false } => (Danger, format!("You sink to level {level}.")),
        &Event::ConditionBegan(Who::Hero, it) => (
            if it.is_harmful() { Danger } else { Info },
            onset_and_end(it).0.into(),
        ),
        &Event::ConditionEnded(Who::Hero, it) => (Info, onset_and_end(it).1.into()),
        &Event::ConditionBegan(who, it) => {
            (Combat, format!("{} is {}.", the(who), names::condition(it)))
        }
        &Event::ConditionEnded(who, it) => (
            Combat,
            format!("{} is no longer {}.", the(who), names::condition(it)),
        ),
        Event::StomachChanged(HungerLevel::Fed) => (Info, "Your stomach is content.".into()),
        Event::StomachChanged(HungerLevel::Hungry) => (Danger, "You are hungry.".into()),
        Event::StomachChanged(HungerLevel::Weak) => (Danger, "You are weak with hunger.".into()),
        Event::StomachChanged(HungerLevel::Fainting) => {
            (Danger, "You are starving! Eat, or you will faint.".into())
        }
        Event::Stumbled => (Info, "You stagger into the wall.".into()),
        Event::Struggled => (Info, "You struggle, but are held fast.".into()),
        Event::Endured => (Danger, "You cling to life!".into()),
        Event::Quickened => (Kill, "You are a step ahead: that took no time.".into()),
        Event::Mended => (Info, "Rust, weakness and old wounds are undone.".into()),
        &Event::PowerReady(power) => (Info, format!("{} is ready again.", names::ability(power))),
        Event::PerkDue => (Kill, "You may choose a perk.".into()),
        Event::PerkTaken(id) => (Kill, format!("You take up {}.", rules.perks[id].name)),

        Event::FoundGold(amount) => (Gold, format!("You find {amount} gold.")),
        Event::Bought(slot, item, price) => (
            Gold,
            format!("You buy {} ({}) for {price} gold.", an(item), slot.0),
        ),
        Event::PaidFee(fee) => (Gold, format!("You pay the merchant {fee} gold.")),
        Event::Paid { service, price } => (Gold, format!("You pay {price} gold: {service}.")),
        Event::CurseFelt(item) => (
            Danger,
            format!("The {} clings to you. It is cursed!", bare(item)),
        ),
        Event::Rusted(item) => (Danger, format!("Your {} rusts.", bare(item))),
        Event::FoundKey => (Items, "You pick up a key. It opens any one lock.".into()),
        Event::PickedUp(slot, item) => (Items, format!("You pick up {} ({}).", an(item), slot.0)),
        Event::NoRoomFor(item) => (
            Items,
            format!("Your pack is full. You leave {} here.", an(item)),
        ),
        Event::PassedOver(loot) => (Items, format!("Here lies: {}.", names::loot(loot, rules))),
        Event::FloatedOver(loot) => (
            Items,
            format!("Below you, out of reach: {}.", names::loot(loot, rules)),
        ),
        Event::Withdrawn => (Items, "The others fade from their shelves.".into()),
        Event::Crumbled(item) => (
            Items,
            format!("The {} crumbles to dust as you lift it.", bare(item)),
        ),
        Event::Dropped(item) => (Items, format!("You drop {}.", an(item))),
        Event::Shattered(item) => (Items, format!("The {} shatters.", bare(item))),
        Event::Used(item) => (Items, format!("You {} the {}.", verb(item), bare(item))),
        Event::Fizzled => (Items, "It sputters. No charges are left.".into()),
        Event::NothingHappened => (Items, "Nothing seems to happen.".into()),
        Event::Equipped(item) => (
            Items,
            format!(
                "You {} the {}.",
                verb(item),
                name(&ItemView {
                    cursed: None,
                    ..*item
                })
            ),
        ),
        Event::Unequipped(item) if item.class == Class::Weapon => {
            (Items, format!("You put away the {}.", name(item)))
        }
        Event::Unequipped(item) => (Items, format!("You take off the {}.", name(item))),
        Event::Identified { was, is } => {
            (Items, format!("The {} proves to be {}.", bare(was), an(is)))
        }
        Event::Named(item) => (Items, format!("You will know it as the {}.", bare(item))),
        Event::InsightGained => (Items, "You may identify one item.".into()),
        Event::Enchanted(item) => (Items, enchanted(item, rules)),
        Event::Protected(item) => (Items, format!("A golden film covers your {}.", bare(item))),
        Event::Uncursed => (Items, "A weight lifts from all that you wear.".into()),
        Event::Refilled => (Items, "Your wands hum with new charges.".into()),
        Event::RustResisted(item) => (Items, format!("The damp does your {} no harm.", bare(item))),

        Event::Detected(Detectable::Magic) => (Items, "You sense the magic on this floor.".into()),
        Event::Detected(Detectable::Food) => (Items, "You smell the food on this floor.".into()),
        Event::FloorMapped => (Info, "The plan of this floor settles in your mind.".into()),
        Event::RoomLit => (Info, "Light fills the place.".into()),
        Event::FoundDoor => (Info, "You find a secret door.".into()),
        Event::FoundTrap(id) => (
            Danger,
            format!("You find {}.", Noun::trap(&rules.traps[id]).a()),
        ),
        Event::TrapSprung(Who::Hero, id) => (Danger, rules.traps[id].message.clone()),
        Event::TrapSprung(who, id) => (
            Combat,
            format!(
                "{} springs {}.",
                the(*who),
                Noun::trap(&rules.traps[id]).a()
            ),
        ),
        Event::MetTerrain(id) => (
            Info,
            format!("{}: {}", terrain(id), rules.terrain[id].description),
        ),
        Event::Stirred(message) => (Danger, message.clone()),
        Event::Transformed(id) => (
            Info,
            format!(
                "With a rumble, each {} on this floor gives way.",
                terrain(id)
            ),
        ),
        Event::Unlocked(id) => (
            Items,
            format!("Your key turns, and stays in the {}.", terrain(id)),
        ),
        Event::Closed(_) => (Info, "You shut the door.".into()),
        Event::AtStall => (Info, "A merchant nods to you over a crowded stall.".into()),
        Event::AtShrine => (Info, "A bowl waits here for an offering of gold.".into()),
    };
    Some((kind, capitalized(text.trim_end())))
}

fn last_floor(rules: &Rules) -> String {
    if rules.dungeon.floors == 1 {
        "this floor".to_owned()
    } else {
        format!("floor {}", rules.dungeon.floors)
    }
}

fn blow(by: Who, target: Who, damage: Option<i32>, rules: &Rules) -> (Kind, String) {
    let attacker = names::the(by, rules);
    let victim = names::the(target, rules);
    match (by, target, damage) {
        (Who::Hero, _, None) => (Kind::Combat, format!("You miss {victim}.")),
        (Who::Hero, _, Some(damage)) => (Kind::Combat, format!("You hit {victim} for {damage}.")),
        (_, Who::Hero, None) => (Kind::Combat, format!("{attacker} misses.")),
        (_, _, None) => (Kind::Combat, format!("{attacker} misses {victim}.")),
        (_, _, Some(0)) => (Kind::Combat, format!("{attacker} touches {victim}.")),
        (_, Who::Hero, Some(damage)) => (Kind::Wound, format!("{attacker} hits you for {damage}.")),
        (_, _, Some(damage)) => (
            Kind::Combat,
            format!("{attacker} hits {victim} for {damage}."),
        ),
    }
}

fn enchanted(item: &ItemView, rules: &Rules) -> String {
    let before = names::item_kind(
        &ItemView {
            rune: None,
            ..*item
        },
        rules,
    );
    let (shines, it_is) = if item.count == 1 {
        ("shines", "It is")
    } else {
        ("shine", "They are")
    };
    format!(
        "Your {before} {shines}. {it_is} now {}.",
        names::an_item(item, rules)
    )
}

fn verb(item: &ItemView) -> &'static str {
    match item.class {
        Class::Potion => "drink",
        Class::Scroll => "read",
        Class::Food => "eat",
        Class::Wand => "zap",
        Class::Weapon if item.gear == Some(Gear::Bow) => "ready",
        Class::Weapon => "wield",
        Class::Armor | Class::Ring => "put on",
    }
}
