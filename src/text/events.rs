//! Puts each event into a sentence for the log.

use super::conditions::{end_message, onset_message, state_phrase};
use super::grammar::Noun;
use super::{MessageKind, capitalized, describe, names, outcome_phrase, wounds};
use crate::game::{Event, ItemView, Outcome, View, Who};
use crate::rules::{Detectable, Id, ItemClass, Rules, Talent, WinCondition};
use crate::world::{EquipSlot, HungerLevel, Slot};

/// What the log says about one event.
pub struct Sentence {
    pub kind: MessageKind,
    pub text: String,
}

impl Sentence {
    /// Capitalizes the text, so that it may start with a name such as "the orc".
    fn new(kind: MessageKind, text: &str) -> Self {
        let text = capitalized(text.trim_end());
        Self { kind, text }
    }
}

// Each of these makes a sentence of the kind that it is named after.

fn info(text: impl AsRef<str>) -> Sentence {
    Sentence::new(MessageKind::Info, text.as_ref())
}

fn floor(text: impl AsRef<str>) -> Sentence {
    Sentence::new(MessageKind::Floor, text.as_ref())
}

fn combat(text: impl AsRef<str>) -> Sentence {
    Sentence::new(MessageKind::Combat, text.as_ref())
}

fn wound(text: impl AsRef<str>) -> Sentence {
    Sentence::new(MessageKind::Wound, text.as_ref())
}

fn kill(text: impl AsRef<str>) -> Sentence {
    Sentence::new(MessageKind::Kill, text.as_ref())
}

fn gold(text: impl AsRef<str>) -> Sentence {
    Sentence::new(MessageKind::Gold, text.as_ref())
}

fn items(text: impl AsRef<str>) -> Sentence {
    Sentence::new(MessageKind::Items, text.as_ref())
}

fn danger(text: impl AsRef<str>) -> Sentence {
    Sentence::new(MessageKind::Danger, text.as_ref())
}

/// Returns the sentence for `event`, or `None` for one that is routine, or that the dashboard shows.
pub fn sentence(event: &Event, view: View) -> Option<Sentence> {
    let rules = view.rules();
    let hero_name = &view.setup().name;

    // These shorthands put the names into the sentences below.
    let the = |who: Who| names::the_creature(who, rules);
    let a = |who: Who| names::a_creature(who, rules);
    let prize = || names::the_prize(rules);
    let full_name = |item: &ItemView| names::item(item, rules);
    let plain_name =
        |item: &ItemView| names::item_without_details(&ItemView { count: 1, ..*item }, rules);
    let an_item = |item: &ItemView| names::an_item(item, rules);
    let a_trap = |id: &Id| Noun::trap(&rules.traps[id]).indefinite();
    let terrain = |id: &Id| &rules.terrain[id].name;

    let sentence = match event {
        Event::Flew { .. }
        | Event::Covered { .. }
        | Event::Quickened
        | Event::PowerReady(_)
        | Event::Healed(Who::Hero, 0) => return None,

        // The course of the run.
        Event::Began => floor(welcome(hero_name, rules)),
        Event::Arrived { depth, from_above } => {
            let verb = if *from_above { "come down" } else { "climb" };
            floor(format!("You {verb} to floor {depth}."))
        }
        Event::EnteredRegion(id) => {
            let region = &rules.regions[id];
            floor(format!("{}. {}", region.name, region.description))
        }
        Event::FoundPrize if rules.prize.win == WinCondition::PickUp => {
            gold(format!("You lift {}!", prize()))
        }
        Event::FoundPrize => {
            let prize = prize();
            gold(format!(
                "You take {prize}, and the whole dungeon stirs. Now climb!"
            ))
        }
        Event::FloorChanged(description) => danger(description),
        Event::SawExit(id) => info(format!(
            "You see stairs down. {}",
            describe::floor_type(*id, rules)
        )),
        Event::EnteredFloorType(id) => info(describe::floor_type(*id, rules)),
        Event::PhaseBegan { who, message } if message.is_empty() => {
            danger(format!("{} fights in a new way now.", the(*who)))
        }
        Event::PhaseBegan { message, .. } => danger(message),
        Event::CanEnchant => items("You may enchant a weapon, armor, a wand or a power."),
        &Event::PowerEnchanted(name) => {
            items(format!("Your {} grows stronger.", names::ability(name)))
        }
        Event::Pursued(id) => {
            let pursuer = Noun::monster(&rules.monsters[id]).definite();
            danger(format!("{pursuer} has come for {}!", prize()))
        }
        Event::Ended(Outcome::Won) => {
            floor(format!("You have won {}. Well done, {hero_name}!", prize()))
        }
        Event::Ended(outcome) => danger(format!("{}.", outcome_phrase(*outcome, rules))),
        Event::RulesChanged => info("The rules have changed. This run is no longer ranked."),
        Event::Cheated => info("The dungeon bends to your will."),

        // Monsters and combat.
        &Event::Spotted(who) => info(format!("You see {}.", a(who))),
        &Event::Woke(who) => combat(format!("{} wakes.", the(who))),
        &Event::Fled(who) => combat(format!("{} turns to flee.", the(who))),
        &Event::LostTrail(who) => combat(format!("{} loses sight of you.", the(who))),
        &Event::Followed(who) => danger(format!("{} follows you!", the(who))),
        &Event::Freed(who) => kill(format!(
            "You free {}, who will fight at your side.",
            the(who)
        )),
        &Event::Unmasked(who) => danger(format!("That is no item. It is {}!", a(who))),
        &Event::Appeared(who) => danger(format!("{} steps out of thin air!", a(who))),
        &Event::Split(who) => danger(format!("{} splits in two!", the(who))),
        &Event::Expired(who) => combat(format!("{} is gone.", the(who))),
        &Event::Surprised(who) => kill(format!("You catch {} unawares!", the(who))),
        &Event::Attacked {
            by, target, damage, ..
        } => melee_attack(by, target, damage, rules),
        Event::MissileHit {
            missile,
            target,
            damage,
        } => {
            let missile = plain_name(missile);
            let is_deflected = deflects_missiles(*target, rules);
            let target = the(*target);
            match damage {
                Some(damage) => combat(format!("The {missile} hits {target} for {damage}.")),
                None if is_deflected => combat(format!(
                    "{target} turns the {missile} aside, as it will any missile."
                )),
                None => combat(format!("The {missile} misses {target}.")),
            }
        }
        Event::Landed(missile) => combat(format!("The {} hits nothing.", plain_name(missile))),
        &Event::Dodged(who) => combat(format!("It misses {}.", the(who))),
        &Event::Breathed(who, element) => {
            let breath = element.map_or("a blast", names::element);
            danger(format!("{} breathes {breath}!", the(who)))
        }
        &Event::Rebounded(who) => danger(format!("The bolt bounces back at {}!", the(who))),
        &Event::Gazed(who) => danger(format!("{} catches your eye.", the(who))),
        &Event::Announced { who, name } => danger(announcement(who, name, rules)),
        Event::AbilityUsed { who, name, message } => {
            combat(ability_used(*who, *name, message, rules))
        }
        &Event::Hurt {
            who,
            damage,
            element,
            source,
            ..
        } => {
            let text = wounds::wound(who, damage, element, source, rules);
            if who == Who::Hero {
                wound(text)
            } else {
                combat(text)
            }
        }
        Event::Resisted(Who::Hero) => combat("You come to no harm."),
        &Event::Resisted(who) => combat(format!("{} comes to no harm.", the(who))),
        Event::StoodFast(Who::Hero) => combat("You stand fast."),
        &Event::StoodFast(who) => combat(format!("{} does not budge.", the(who))),
        Event::Pushed(Who::Hero) => danger("You are thrown back."),
        &Event::Pushed(who) => combat(format!("{} is thrown back.", the(who))),
        Event::Collided(Who::Hero) => danger("You crash to a halt."),
        &Event::Collided(who) => combat(format!("{} crashes to a halt.", the(who))),
        Event::Fell(Who::Hero) => danger("You plunge into the dark."),
        &Event::Fell(who) => combat(format!("{} plunges into the dark.", the(who))),
        &Event::FrostThickened(who) => danger(format!("The frost on {} thickens.", the(who))),
        &Event::Killed(who, source) => kill(wounds::death(who, source, rules)),
        &Event::Grabbed(who) => danger(format!("{} has you in its grip!", the(who))),
        &Event::StoleGold(who, amount) => {
            gold(format!("{} steals {amount} gold from you!", the(who)))
        }
        Event::StoleItem(who, item) => {
            danger(format!("{} steals your {}!", the(*who), full_name(item)))
        }
        &Event::TookGold(who) => gold(format!("{} pockets some gold.", the(who))),
        Event::Teleported(Who::Hero) => info("The world lurches, and you are elsewhere."),
        &Event::Teleported(who) => combat(format!("{} vanishes.", the(who))),
        Event::Pulled(Who::Hero) => danger("You are hauled in!"),
        &Event::Pulled(who) => combat(format!("{} is hauled in.", the(who))),
        &Event::Polymorphed {
            from,
            to: Who::Unseen,
        } => combat(format!("{} twists, and fades from sight.", the(from))),
        &Event::Polymorphed { from, to } => combat(format!("{} turns into {}!", the(from), a(to))),
        &Event::Cancelled(who) => combat(format!("The magic drains out of {}.", the(who))),
        Event::Aggravated => danger("A shriek rings through the floor. Everything is awake now."),

        // Health, conditions and the hero's growth.
        Event::Healed(Who::Hero, amount) => info(format!("You regain {amount} HP.")),
        &Event::Healed(who, _) => combat(format!("{} looks healthier.", the(who))),
        Event::MaxHpChanged(change @ 0..) => info(format!("Your maximum HP rises by {change}.")),
        Event::MaxHpChanged(change) => {
            let loss = -change;
            danger(format!(
                "Life drains out of you. Your maximum HP falls by {loss}."
            ))
        }
        Event::StrengthChanged(change @ 0..) => info(format!("Your strength rises by {change}.")),
        Event::StrengthChanged(change) => danger(format!("Your strength falls by {}.", -change)),
        Event::StrengthKept => info("A weakness comes over you, and passes."),
        Event::LevelChanged { level, up: true } => kill(format!("You reach level {level}!")),
        Event::LevelChanged { level, up: false } => danger(format!("You drop to level {level}.")),
        &Event::ConditionBegan(Who::Hero, condition) if condition.is_harmful() => {
            danger(onset_message(condition))
        }
        &Event::ConditionBegan(Who::Hero, condition) => info(onset_message(condition)),
        &Event::ConditionEnded(Who::Hero, condition) => info(end_message(condition)),
        &Event::ConditionBegan(who, condition) => {
            combat(format!("{} is {}.", the(who), state_phrase(condition)))
        }
        &Event::ConditionEnded(who, condition) => {
            let adjective = names::condition(condition);
            combat(format!("{} is no longer {adjective}.", the(who)))
        }
        Event::HungerChanged(HungerLevel::Fed) => info("You are no longer hungry."),
        Event::HungerChanged(HungerLevel::Hungry) => danger("You are hungry."),
        Event::HungerChanged(HungerLevel::Weak) => danger("You are weak with hunger."),
        Event::HungerChanged(HungerLevel::Fainting) => {
            danger("You are starving! Eat, or you will faint.")
        }
        Event::Stumbled => info("You stagger into the wall."),
        Event::Struggled => info("You struggle, but are held fast."),
        Event::LastStand => danger("You cling to life!"),

        Event::Mended => info("Rust, weakness and old wounds are undone."),

        Event::PerkDue => kill("You may choose a perk."),
        Event::PerkTaken(id) => kill(format!("You gain the perk {}.", rules.perks[id].name)),

        // Gold and items.
        Event::FoundGold(amount) => gold(format!("You find {amount} gold.")),
        Event::Bought(Slot(letter), item, price) => {
            let item = an_item(item);
            gold(format!("You buy {item} ({letter}) for {price} gold."))
        }
        Event::PaidFee(fee) => gold(format!("You pay the merchant {fee} gold.")),
        Event::Paid { service, price } => gold(format!("You pay {price} gold: {service}.")),
        Event::CurseFelt(item) => danger(format!(
            "The {} clings to you. It is cursed!",
            plain_name(item)
        )),
        Event::Rusted(item) => danger(format!("Your {} rusts.", plain_name(item))),
        Event::FoundKey => items("You pick up a key. It opens any one lock."),
        Event::PickedUp(Slot(letter), item) => {
            items(format!("You pick up {} ({letter}).", an_item(item)))
        }
        Event::NoRoomFor(item) => items(format!(
            "Your pack is full. You leave {} here.",
            an_item(item)
        )),
        Event::PassedOver(loot) => {
            items(format!("You step over {}.", names::some_loot(loot, rules)))
        }
        Event::FloatedOver(loot) => items(format!(
            "You float over {}, and cannot reach down.",
            names::some_loot(loot, rules)
        )),
        Event::OtherChoicesVanished => items("The other items in the room fade away."),
        Event::Crumbled(item) => items(format!(
            "The {} crumbles to dust as you lift it.",
            plain_name(item)
        )),
        Event::Dropped(item) => items(format!("You drop {}.", an_item(item))),
        Event::Shattered(item) => items(format!("The {} shatters.", plain_name(item))),
        Event::Used(item) => items(format!(
            "You {} the {}.",
            verb_for_using(item),
            plain_name(item)
        )),
        Event::Fizzled => items("It sputters. No charges are left."),
        Event::NothingHappened => items("Nothing seems to happen."),
        Event::Equipped(item) => {
            // A curse gets a sentence of its own.
            let without_curse = ItemView {
                cursed: None,
                ..*item
            };
            items(format!(
                "You {} the {}.",
                verb_for_using(item),
                full_name(&without_curse)
            ))
        }
        Event::Unequipped(item) if item.class == ItemClass::Weapon => {
            items(format!("You put away the {}.", full_name(item)))
        }
        Event::Unequipped(item) => items(format!("You take off the {}.", full_name(item))),
        Event::Identified { was, is } => items(format!(
            "The {} proves to be {}.",
            plain_name(was),
            an_item(is)
        )),
        Event::Named(item) => items(format!("You will know it as the {}.", plain_name(item))),
        Event::CanIdentify => items("You may identify one item."),
        Event::Enchanted(item) => items(enchanted(item, rules)),
        Event::Protected(item) => items(format!("A golden film covers your {}.", plain_name(item))),
        Event::Uncursed => items("Every curse lifts from what you wear and wield."),
        Event::Refilled => items("Your wands hum with new charges."),
        Event::RustResisted(item) => {
            items(format!("The damp does your {} no harm.", plain_name(item)))
        }

        // The floor and its terrain.
        Event::Detected(Detectable::Magic) => items("You sense the magic on this floor."),
        Event::Detected(Detectable::Food) => items("You smell the food on this floor."),
        Event::FloorMapped => info("A map of this floor forms in your mind."),
        Event::RoomLit => info("Light fills the place."),
        Event::FoundDoor => info("You find a secret door."),
        Event::FoundTrap(id) => danger(format!("You find {}.", a_trap(id))),
        Event::TrapSprung(Who::Hero, id) => danger(&rules.traps[id].message),
        Event::TrapSprung(who, id) => combat(format!("{} springs {}.", the(*who), a_trap(id))),
        Event::MetTerrain(id) => {
            let kind = &rules.terrain[id];
            info(format!("{}. {}", kind.name, kind.description))
        }
        Event::TerrainActed(message) => danger(message),
        Event::Transformed(id) => {
            let terrain = terrain(id);
            info(format!(
                "With a rumble, each {terrain} on this floor gives way."
            ))
        }
        Event::Unlocked(id) => items(format!("Your key turns, and stays in the {}.", terrain(id))),
        Event::Closed(_) => info("You shut the door."),
        Event::AtStall => info("A merchant nods to you over a crowded stall."),
        Event::AtShrine => info("A bowl waits here for an offering of gold."),
    };
    Some(sentence)
}

fn welcome(hero_name: &str, rules: &Rules) -> String {
    let prize = capitalized(&names::the_prize(rules));
    let place = match rules.dungeon.floors {
        1 => "this floor".to_owned(),
        floors => format!("floor {floors}"),
    };
    format!("Welcome, {hero_name}. {prize} lies on {place}.")
}

/// `damage` is `None` for a miss.
fn melee_attack(by: Who, target: Who, damage: Option<i32>, rules: &Rules) -> Sentence {
    let attacker = names::the_creature(by, rules);
    let victim = names::the_creature(target, rules);
    match (by, target, damage) {
        (Who::Hero, _, None) => combat(format!("You miss {victim}.")),
        (Who::Hero, _, Some(damage)) => combat(format!("You hit {victim} for {damage}.")),
        (_, Who::Hero, None) => combat(format!("{attacker} misses.")),
        (_, _, None) => combat(format!("{attacker} misses {victim}.")),
        (_, _, Some(0)) => combat(format!("{attacker} touches {victim}.")),
        (_, Who::Hero, Some(damage)) => wound(format!("{attacker} hits you for {damage}.")),
        (_, _, Some(damage)) => combat(format!("{attacker} hits {victim} for {damage}.")),
    }
}

fn announcement(who: Who, name: Id, rules: &Rules) -> String {
    let Who::Monster(kind, _) = who else {
        return "Look out! Something unseen is about to strike.".to_owned();
    };
    let monster = names::the_creature(who, rules);
    let mut abilities = rules.monsters[&kind].all_abilities.iter();
    match abilities.find(|ability| ability.key(kind) == name) {
        Some(ability) if !ability.announcement.is_empty() => {
            format!("{monster} {}!", ability.announcement)
        }
        // An ability without a name of its own goes by the id of its monster.
        _ if name == kind => format!("{monster} is about to strike!"),
        _ => format!("Look out for {monster}'s {}!", names::ability(name)),
    }
}

/// An ability's own `message` is a whole sentence for the hero, and
/// lacks the subject for a monster.
fn ability_used(user: Who, ability: Id, message: &str, rules: &Rules) -> String {
    let ability = names::ability(ability);
    let subject = names::the_creature(user, rules);
    match (user, message) {
        (Who::Hero, "") => format!("You use {ability}."),
        (Who::Hero, _) => message.to_owned(),
        (_, "") => format!("{subject} uses {ability}."),
        (_, _) => format!("{subject} {message}."),
    }
}

fn enchanted(item: &ItemView, rules: &Rules) -> String {
    // The rune may be what the item has just gained, so the first half leaves it out.
    let without_rune = ItemView {
        rune: None,
        ..*item
    };
    let before = names::item_kind(&without_rune, rules);
    let after = names::an_item(item, rules);
    if item.count == 1 {
        format!("Your {before} shines. It is now {after}.")
    } else {
        format!("Your {before} shine. They are now {after}.")
    }
}

fn verb_for_using(item: &ItemView) -> &'static str {
    match item.class {
        ItemClass::Potion => "drink",
        ItemClass::Scroll => "read",
        ItemClass::Food => "eat",
        ItemClass::Wand => "zap",
        ItemClass::Weapon if item.gear == Some(EquipSlot::Bow) => "ready",
        ItemClass::Weapon => "wield",
        ItemClass::Armor | ItemClass::Ring => "put on",
    }
}

fn deflects_missiles(who: Who, rules: &Rules) -> bool {
    let Who::Monster(kind, _) = who else {
        return false;
    };
    rules.monsters[&kind].powers.contains(&Talent::Deflect)
}
