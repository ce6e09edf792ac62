//! What things are called.

use super::words::{plural, with_article};
use crate::game::{ItemView, LootView, SeenMonster, Who};
use crate::rules::{Class, Condition, Element, Rules};
use crate::world::{Mood, Stomach, Tile};

pub fn class(class: Class) -> &'static str {
    match class {
        Class::Weapon => "weapon",
        Class::Armor => "armor",
        Class::Ring => "ring",
        Class::Wand => "wand",
        Class::Potion => "potion",
        Class::Scroll => "scroll",
        Class::Food => "food",
    }
}

/// Without an article: "murky potion", "3 scrolls of sleep", "mace +1".
pub fn item(item: &ItemView, rules: &Rules) -> String {
    let noun = |noun: &str| if item.count == 1 { noun.to_owned() } else { plural(noun) };
    let mut name = match (item.kind.map(|kind| &rules.items[&kind].name), item.look) {
        (Some(name), _) if item.class.is_magic() => {
            format!("{} of {name}", noun(class(item.class)))
        }
        (Some(name), _) => noun(name),
        (None, Some(look)) if item.class == Class::Scroll => {
            format!("{} titled {look}", noun("scroll"))
        }
        (None, Some(look)) => format!("{look} {}", noun(class(item.class))),
        (None, None) => noun(class(item.class)),
    };
    if item.count != 1 {
        name = format!("{} {name}", item.count);
    }
    if let Some(nickname) = item.nickname {
        name += &format!(" called {nickname}");
    }
    name + &details(item)
}

fn details(item: &ItemView) -> String {
    let mut text = match item.detail {
        Some(detail) if item.class == Class::Wand => {
            format!(" ({})", super::counted(detail.charges, "charge"))
        }
        Some(detail) if item.class == Class::Weapon && detail.bonus != detail.damage_bonus => {
            format!(" {:+},{:+}", detail.bonus, detail.damage_bonus)
        }
        Some(detail) if detail.bonus != 0 => format!(" {:+}", detail.bonus),
        _ => String::new(),
    };
    if item.cursed == Some(true) {
        text += " (cursed)";
    }
    text
}

/// "a murky potion", "3 arrows", "ring mail".
pub fn an_item(view: &ItemView, rules: &Rules) -> String {
    let name = item(view, rules);
    if view.count == 1 && view.class != Class::Armor { with_article(&name) } else { name }
}

pub fn loot(loot: &LootView, rules: &Rules) -> String {
    match loot {
        LootView::Gold => "gold".to_owned(),
        LootView::Prize => rules.prize.name.clone(),
        LootView::Item(view) => item(view, rules),
        LootView::Illusion(_) => "something shiny".to_owned(),
    }
}

/// "you", "the orc", "something".
pub fn the(who: Who, rules: &Rules) -> String {
    match who {
        Who::Hero => "you".to_owned(),
        Who::Monster(kind, _) => format!("the {}", rules.monsters[&kind].name),
        Who::Unseen => "something".to_owned(),
    }
}

/// "an orc".
pub fn a(who: Who, rules: &Rules) -> String {
    if let Who::Monster(kind, _) = who { with_article(&rules.monsters[&kind].name) } else { the(who, rules) }
}

pub fn condition(condition: Condition) -> &'static str {
    match condition {
        Condition::Confused => "confused",
        Condition::Blind => "blind",
        Condition::Hallucinating => "hallucinating",
        Condition::Hasted => "hasted",
        Condition::Slowed => "slowed",
        Condition::Asleep => "asleep",
        Condition::Frozen => "frozen",
        Condition::Fainted => "unconscious",
        Condition::Held => "held",
        Condition::Levitating => "levitating",
        Condition::Poisoned => "poisoned",
        Condition::Invisible => "invisible",
        Condition::SeeInvisible => "keen-eyed",
        Condition::SenseMonsters => "sensing",
        Condition::ConfusingTouch => "glowing",
    }
}

pub fn stomach(stomach: Stomach) -> &'static str {
    match stomach {
        Stomach::Fed => "fed",
        Stomach::Hungry => "hungry",
        Stomach::Weak => "weak",
        Stomach::Fainting => "fainting",
    }
}

pub fn state(monster: &SeenMonster) -> &'static str {
    monster.condition.map_or(
        match monster.mood {
            Mood::Asleep => "asleep",
            Mood::Wandering => "roaming",
            Mood::Hunting => "hunting",
            Mood::Fleeing => "fleeing",
        },
        condition,
    )
}

pub fn element(element: Element) -> &'static str {
    match element {
        Element::Fire => "fire",
        Element::Cold => "cold",
        Element::Lightning => "lightning",
    }
}

pub fn tile(tile: Tile) -> &'static str {
    match tile {
        Tile::Unknown => "unexplored",
        Tile::Rock | Tile::CaveWall => "rock",
        Tile::Floor => "floor",
        Tile::Corridor => "corridor",
        Tile::Door => "doorway",
        Tile::StairsUp => "stairs up",
        Tile::StairsDown => "stairs down",
        Tile::Stall => "merchant",
        _ => "wall",
    }
}
