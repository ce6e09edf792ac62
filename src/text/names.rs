//! What things are called.

pub use super::conditions::condition;
use super::words::{article_for, plural, with_article};
use crate::game::{Cause, ItemView, LootView, SeenMonster, Who};
use crate::rules::{Class, Condition, Element, Id, ItemKind, MonsterKind, Rules, TrapKind};
use crate::world::{HungerLevel, Mood};

/// A kind's name, with what its rules say of its grammar.
#[derive(Clone, Copy)]
pub struct Noun<'a> {
    name: &'a str,
    article: Option<&'a str>,
    plural: Option<&'a str>,
    is_proper: bool,
}

impl<'a> Noun<'a> {
    fn new(name: &'a str, article: &'a Option<String>) -> Self {
        // "The Pale Crown" and "Grak the Goblin King" have their article already.
        let has_its_own = name.to_lowercase().starts_with("the ")
            || (name.starts_with(char::is_uppercase) && name.contains(" the "));
        let is_proper = article
            .as_ref()
            .map_or(has_its_own, |article| article.is_empty());
        Self {
            name,
            article: article.as_deref(),
            plural: None,
            is_proper,
        }
    }

    pub fn monster(kind: &'a MonsterKind) -> Self {
        let noun = Self {
            plural: kind.plural.as_deref(),
            ..Self::new(&kind.name, &kind.article)
        };
        Self {
            is_proper: noun.is_proper || (kind.unique && kind.article.is_none()),
            ..noun
        }
    }

    pub fn item(kind: &'a ItemKind) -> Self {
        Self {
            plural: kind.plural.as_deref(),
            ..Self::new(&kind.name, &kind.article)
        }
    }

    pub fn trap(kind: &'a TrapKind) -> Self {
        Self::new(&kind.name, &kind.article)
    }

    pub fn a(self) -> String {
        self.after(self.article.unwrap_or_else(|| article_for(self.name)))
    }

    pub fn the(self) -> String {
        self.after("the")
    }

    fn after(self, article: &str) -> String {
        if self.is_proper {
            self.name.to_owned()
        } else {
            format!("{article} {}", self.name)
        }
    }

    pub fn plural(self) -> String {
        self.plural.map_or_else(|| plural(self.name), str::to_owned)
    }

    /// "1 orc", "2 orcs", "Grak the Goblin King".
    pub fn counted(self, count: u32) -> String {
        match count {
            1 if self.is_proper || self.article == Some("the") => self.the(),
            1 => format!("1 {}", self.name),
            _ => format!("{count} {}", self.plural()),
        }
    }
}

pub fn the_prize(rules: &Rules) -> String {
    let prize = Noun::new(&rules.prize.name, &rules.prize.article);
    prize.after(prize.article.unwrap_or("the"))
}

/// An ability's id, with spaces for its underscores.
pub fn ability(name: Id) -> String {
    name.as_str().replace('_', " ")
}

/// "ready", or how far it has recharged.
pub fn readiness(power: crate::game::PowerView) -> String {
    let full = u64::from(power.ability.cooldown.max(power.needed));
    match power.needed {
        0 => "ready".to_owned(),
        _ if power.ability.once => "spent".to_owned(),
        needed => format!("{}%", (full - u64::from(needed)) * 100 / full),
    }
}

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

/// Without a number, an article or an enchantment: "murky potion", "scrolls of sleep", "axe of flame".
pub fn item_kind(item: &ItemView, rules: &Rules) -> String {
    let noun = |noun: &str| {
        if item.count == 1 {
            noun.to_owned()
        } else {
            plural(noun)
        }
    };
    let name = match (item.kind.map(|kind| &rules.items[&kind]), item.look) {
        (Some(kind), _) if item.class.is_magic() => {
            format!("{} of {}", noun(class(item.class)), kind.name)
        }
        (Some(kind), _) if item.count == 1 => kind.name.clone(),
        (Some(kind), _) => Noun::item(kind).plural(),
        (None, Some(look)) if item.class == Class::Scroll => {
            format!("{} titled {look}", noun("scroll"))
        }
        (None, Some(look)) => format!("{look} {}", noun(class(item.class))),
        (None, None) => noun(class(item.class)),
    };
    match item.rune {
        Some(rune) => format!("{name} of {}", rules.runes[&rune].name),
        None => name,
    }
}

/// Without an article: "murky potion", "3 scrolls of sleep", "mace +1".
pub fn item(item: &ItemView, rules: &Rules) -> String {
    let mut name = item_kind(item, rules);
    if item.count != 1 {
        name = format!("{} {name}", item.count);
    }
    if let Some(nickname) = item.nickname {
        name += &format!(" called {nickname}");
    }
    name + &details(item)
}

/// One of its kind, with no numbers and no nickname.
pub fn bare_item(it: ItemView, rules: &Rules) -> String {
    item(
        &ItemView {
            count: 1,
            detail: None,
            cursed: None,
            nickname: None,
            ..it
        },
        rules,
    )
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
    let own = view
        .kind
        .filter(|_| !view.class.is_magic())
        .map(|kind| Noun::item(&rules.items[&kind]));
    match own {
        _ if view.count != 1 => name,
        Some(noun) if noun.article.is_none() && view.class == Class::Armor => name,
        Some(noun) => Noun {
            name: &name,
            ..noun
        }
        .a(),
        None => with_article(&name),
    }
}

pub fn loot(loot: &LootView, rules: &Rules) -> String {
    match loot {
        LootView::Gold => "gold".to_owned(),
        LootView::Key => "key".to_owned(),
        LootView::Prize => rules.prize.name.clone(),
        LootView::Item(view) => item(view, rules),
        LootView::Illusion(_) => "something shiny".to_owned(),
    }
}

/// "you", "the orc", "something".
pub fn the(who: Who, rules: &Rules) -> String {
    match who {
        Who::Hero => "you".to_owned(),
        Who::Monster(kind, _) => Noun::monster(&rules.monsters[&kind]).the(),
        Who::Unseen => "something".to_owned(),
    }
}

/// "an orc".
pub fn a(who: Who, rules: &Rules) -> String {
    if let Who::Monster(kind, _) = who {
        Noun::monster(&rules.monsters[&kind]).a()
    } else {
        the(who, rules)
    }
}

pub fn stomach(stomach: HungerLevel) -> &'static str {
    match stomach {
        HungerLevel::Fed => "fed",
        HungerLevel::Hungry => "hungry",
        HungerLevel::Weak => "weak",
        HungerLevel::Fainting => "fainting",
    }
}

/// What it is doing, or about to do.
pub fn state(monster: &SeenMonster) -> String {
    let mood = match monster.mood {
        Mood::Captive => "captive",
        _ if monster.is_ally => "ally",
        Mood::Asleep => "asleep",
        Mood::Wandering => "roaming",
        Mood::Hunting => "hunting",
        Mood::Fleeing => "fleeing",
    };
    match monster.intent {
        Some(intent) => format!("{}!", ability(intent.ability)),
        None => monster
            .condition
            .filter(|&it| !(monster.is_ally && it == Condition::Fading))
            .map_or(mood, condition)
            .to_owned(),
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

/// Without an article.
pub fn cause(cause: Cause, rules: &Rules) -> String {
    match cause {
        Cause::Monster(id) => rules.monsters[&id].name.clone(),
        Cause::Trap(id) => rules.traps[&id].name.clone(),
        Cause::Item(id) => item(&ItemView::of_kind(id, rules), rules),
        Cause::Terrain(id) => rules.terrain[&id].name.clone(),
        Cause::Hunger => "hunger".to_owned(),
        Cause::Cold => "freezing".to_owned(),
        Cause::Fire => "burning".to_owned(),
        Cause::Hero => "mishap".to_owned(),
    }
}
