//! Names the things of the game. Each function is called after what it names, so a call reads as
//! `names::item(..)`.

pub use super::conditions::condition;
use super::grammar::{Noun, counted, plural, with_article};
use crate::game::{Cause, ItemView, LootView, PowerView, SeenMonster, Who};
use crate::rules::{Condition, Element, Id, ItemClass, Rules};
use crate::world::{HungerLevel, Mood};

/// Names the prize, with its article.
pub fn the_prize(rules: &Rules) -> String {
    Noun::prize(rules).indefinite()
}

/// Names an ability by its id, with spaces for the underscores.
pub fn ability(name: Id) -> String {
    name.as_str().replace('_', " ")
}

/// Says "ready" or "spent", or gives the percentage to which the power has recharged.
pub fn readiness(power: PowerView) -> String {
    if power.recharge_needed == 0 {
        return "ready".to_owned();
    }
    if power.ability.once {
        return "spent".to_owned();
    }
    let full_charge = u64::from(power.cooldown.max(power.recharge_needed));
    let charge = full_charge - u64::from(power.recharge_needed);
    format!("{}%", charge * 100 / full_charge)
}

pub fn item_class(class: ItemClass) -> &'static str {
    match class {
        ItemClass::Weapon => "weapon",
        ItemClass::Armor => "armor",
        ItemClass::Ring => "ring",
        ItemClass::Wand => "wand",
        ItemClass::Potion => "potion",
        ItemClass::Scroll => "scroll",
        ItemClass::Food => "food",
    }
}

/// Names an item without a number, an article or an enchantment: "murky potion",
/// "scrolls of sleep", "axe of flame".
pub fn item_kind(item: &ItemView, rules: &Rules) -> String {
    let class_noun = if item.count == 1 {
        item_class(item.class).to_owned()
    } else {
        plural(item_class(item.class))
    };
    let kind = item.kind.map(|id| &rules.items[&id]);
    let name = match (kind, item.appearance) {
        (Some(kind), _) if item.class.is_magic() => format!("{class_noun} of {}", kind.name),
        (Some(kind), _) if item.count == 1 => kind.name.clone(),
        (Some(kind), _) => Noun::item(kind).plural(),
        (None, Some(title)) if item.class == ItemClass::Scroll => {
            format!("{class_noun} titled {title}")
        }
        (None, Some(appearance)) => format!("{appearance} {class_noun}"),
        (None, None) => class_noun,
    };
    match item.rune {
        Some(rune) => format!("{name} of {}", rules.runes[&rune].name),
        None => name,
    }
}

/// Names an item in full, but with no article: "murky potion", "3 scrolls of sleep", "mace +1".
pub fn item(item: &ItemView, rules: &Rules) -> String {
    let mut name = item_without_details(item, rules);
    if let Some(detail) = item.detail {
        if item.class == ItemClass::Wand {
            if detail.enchantments > 0 {
                name += &format!(" +{}", detail.enchantments);
            }
            name += &format!(" ({})", counted(detail.charges, "charge"));
        } else if item.class == ItemClass::Weapon && detail.bonus != detail.damage_bonus {
            name += &format!(" {:+},{:+}", detail.bonus, detail.damage_bonus);
        } else if detail.bonus != 0 {
            name += &format!(" {:+}", detail.bonus);
        }
    }
    if item.cursed == Some(true) {
        name += " (cursed)";
    }
    name
}

/// Names an item with its count and nickname, but without its enchantment, charges or curse.
pub fn item_without_details(item: &ItemView, rules: &Rules) -> String {
    let mut name = item_kind(item, rules);
    if item.count != 1 {
        name = format!("{} {name}", item.count);
    }
    if let Some(nickname) = item.nickname {
        name += &format!(" called {nickname}");
    }
    name
}

/// Names one item of a stack, with no numbers and no nickname.
pub fn single_item(item: ItemView, rules: &Rules) -> String {
    item_kind(&ItemView { count: 1, ..item }, rules)
}

/// Names an item in full, with an article if it takes one: "a murky
/// potion", "3 arrows", "ring mail".
pub fn an_item(seen: &ItemView, rules: &Rules) -> String {
    let name = item(seen, rules);
    if seen.count != 1 {
        return name;
    }
    // The name of a magic item starts with its class or appearance,
    // so its kind's article is no use.
    let kind = match seen.kind {
        Some(id) if !seen.class.is_magic() => &rules.items[&id],
        _ => return with_article(&name),
    };
    // Armor takes no article, as in "ring mail", unless the rules give it one.
    if seen.class == ItemClass::Armor && kind.article.is_none() {
        return name;
    }
    Noun::item(kind).with_name(&name).indefinite()
}

/// Names something that lies on the floor, with no article.
pub fn loot(loot: &LootView, rules: &Rules) -> String {
    match loot {
        LootView::Gold => "gold".to_owned(),
        LootView::Key => "key".to_owned(),
        LootView::Prize => rules.prize.name.clone(),
        LootView::Item(seen) => item(seen, rules),
        LootView::Illusion(_) => "something shiny".to_owned(),
    }
}

/// Names something that lies on the floor, with an article if it takes one.
pub fn some_loot(seen: &LootView, rules: &Rules) -> String {
    match seen {
        LootView::Key => "a key".to_owned(),
        LootView::Prize => the_prize(rules),
        LootView::Item(item) => an_item(item, rules),
        LootView::Gold | LootView::Illusion(_) => loot(seen, rules),
    }
}

/// Names a creature that is already known: "you", "the orc", "something".
pub fn the_creature(who: Who, rules: &Rules) -> String {
    match who {
        Who::Hero => "you".to_owned(),
        Who::Monster(kind, _) => Noun::monster(&rules.monsters[&kind]).definite(),
        Who::Unseen => "something".to_owned(),
    }
}

/// Names a creature that is new: "an orc".
pub fn a_creature(who: Who, rules: &Rules) -> String {
    match who {
        Who::Monster(kind, _) => Noun::monster(&rules.monsters[&kind]).indefinite(),
        Who::Hero | Who::Unseen => the_creature(who, rules),
    }
}

pub fn hunger(level: HungerLevel) -> &'static str {
    match level {
        HungerLevel::Fed => "fed",
        HungerLevel::Hungry => "hungry",
        HungerLevel::Weak => "weak",
        HungerLevel::Fainting => "fainting",
    }
}

/// Says what a monster is doing: its announced attack, or else its condition, or else its mood.
pub fn monster_state(monster: &SeenMonster) -> String {
    if let Some(intent) = monster.intent {
        return format!("{}!", ability(intent.ability));
    }
    let state = match monster.condition {
        // A summoned ally is always fading, and "ally" says more.
        Some(Condition::Fading) if monster.is_ally => mood(monster),
        Some(current) => condition(current),
        None => mood(monster),
    };
    state.to_owned()
}

fn mood(monster: &SeenMonster) -> &'static str {
    if monster.is_ally && monster.mood != Mood::Captive {
        return "ally";
    }
    match monster.mood {
        Mood::Captive => "captive",
        Mood::Asleep => "asleep",
        Mood::Wandering => "roaming",
        Mood::Hunting => "hunting",
        Mood::Fleeing => "fleeing",
    }
}

pub fn element(element: Element) -> &'static str {
    match element {
        Element::Fire => "fire",
        Element::Cold => "cold",
        Element::Lightning => "lightning",
        Element::Poison => "poison",
    }
}

/// Names a cause of damage, with no article.
pub fn cause(cause: Cause, rules: &Rules) -> String {
    match cause {
        Cause::Monster(id) => rules.monsters[&id].name.clone(),
        Cause::Trap(id) => rules.traps[&id].name.clone(),
        Cause::Item(id) => item(&ItemView::of_kind(id, rules), rules),
        Cause::Terrain(id) => rules.terrain[&id].name.clone(),
        Cause::Hunger => "hunger".to_owned(),
        Cause::Cold => "freezing".to_owned(),
        Cause::Fire => "burning".to_owned(),
        Cause::Hero => "you".to_owned(),
        Cause::Unseen => "something unseen".to_owned(),
    }
}
