//! Creatures and items with all that the hero does not know left out.

use super::creatures::hallucination;
use crate::game::Game;
use crate::grid::Pos;
use crate::rules::{Class, Condition, Id, Rules};
use crate::world::{Gear, HungerLevel, Item, Loot, Mood};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeroView {
    pub pos: Pos,
    pub hp: i32,
    pub max_hp: i32,
    pub level: i32,
    pub xp: u32,
    /// How much strength a potion could restore.
    pub strength_lost: i32,
    pub gold: u64,
    pub stomach: HungerLevel,
    pub has_prize: bool,
    /// Items that can be identified for free.
    pub insights: u32,
    pub keys: u32,
    /// Maximum HP that mending would give back.
    pub drained: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeenMonster {
    pub kind: Id,
    pub pos: Pos,
    pub health_percent: u32,
    pub mood: Mood,
    /// The most telling of its conditions.
    pub condition: Option<Condition>,
    /// False if it is only sensed.
    pub in_sight: bool,
    pub is_ally: bool,
    /// Its strength, in percent of its kind's.
    pub grade: u32,
    /// The blow that it has announced.
    pub intent: Option<Intent>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intent {
    pub ability: Id,
    /// The hero's actions until it falls.
    pub actions_left: u32,
}

impl SeenMonster {
    /// A hunter at full health that the hero only thinks of.
    pub fn imagined(kind: Id, pos: Pos) -> Self {
        let mood = Mood::Hunting;
        Self {
            kind,
            pos,
            health_percent: 100,
            mood,
            condition: None,
            in_sight: false,
            is_ally: false,
            grade: 100,
            intent: None,
        }
    }

    pub fn is_helpless(&self) -> bool {
        self.mood == Mood::Asleep || self.condition.is_some_and(Condition::makes_helpless)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeenLoot {
    pub pos: Pos,
    pub loot: LootView,
    /// The hero dropped it.
    pub discarded: bool,
    /// There is room for it in the pack.
    pub fits: bool,
    /// Taking it has consequences, so a step does not: it is one of a choice, or the prize wakes a pursuer.
    pub is_weighty: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LootView {
    Gold,
    Prize,
    Key,
    Item(ItemView),
    /// What a hallucinating hero takes it for.
    Illusion(Class),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ItemView {
    pub class: Class,
    /// `None` until the kind is identified.
    pub kind: Option<Id>,
    /// How it looks, while its kind is not known.
    pub look: Option<Id>,
    pub nickname: Option<Id>,
    pub count: u32,
    /// `None` until this very item is identified.
    pub detail: Option<ItemDetail>,
    /// `None` until it is tried on or identified.
    pub cursed: Option<bool>,
    pub gear: Option<Gear>,
    pub rune: Option<Id>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ItemDetail {
    pub bonus: i32,
    pub damage_bonus: i32,
    pub charges: u32,
    pub rustproof: bool,
    /// Points of `bonus` that mending would give back.
    pub rust: i32,
}

impl ItemView {
    /// One plain item of a known kind.
    pub fn of_kind(id: Id, rules: &Rules) -> Self {
        let class = rules.items[&id].class;
        Self {
            class,
            kind: Some(id),
            look: None,
            nickname: None,
            count: 1,
            detail: None,
            cursed: None,
            gear: None,
            rune: None,
        }
    }

    pub fn is_fully_known(&self) -> bool {
        self.kind.is_some() && self.detail.is_some()
    }

    /// Whether zapping it needs a target. An unknown wand always does, or asking would tell.
    pub fn needs_target(&self, rules: &Rules) -> bool {
        self.kind
            .is_none_or(|kind| rules.items[&kind].delivery.is_aimed())
    }
}

pub fn knows_details(game: &Game, item: &Item) -> bool {
    item.identified || !game.rules.loot.unknown
}

pub fn item_view(game: &Game, item: &Item) -> ItemView {
    let kind = &game.rules.items[&item.kind];
    let knowledge = &game.knowledge;
    let known = item.labelled || knowledge.knows(item.kind, &game.rules);
    let detailed = knows_details(game, item) || kind.stacks();
    let Item {
        bonus,
        damage_bonus,
        charges,
        rustproof,
        rust,
        ..
    } = *item;
    ItemView {
        class: kind.class,
        kind: known.then_some(item.kind),
        look: if known {
            None
        } else {
            knowledge.looks.get(&item.kind).copied()
        },
        nickname: if known {
            None
        } else {
            knowledge.nicknames.get(&item.kind).copied()
        },
        count: item.count,
        detail: detailed.then_some(ItemDetail {
            bonus,
            damage_bonus,
            charges,
            rustproof,
            rust,
        }),
        cursed: (item.tried || !game.rules.loot.unknown).then_some(item.cursed),
        gear: item.gear,
        rune: item.rune,
    }
}

pub fn loot_view(game: &Game, loot: &Loot, pos: Pos) -> LootView {
    match (loot, hallucination(game, pos)) {
        (Loot::Prize, _) => LootView::Prize,
        (_, Some(noise)) => LootView::Illusion(Class::ALL[noise % Class::ALL.len()]),
        (Loot::Stash | Loot::Coins(_) | Loot::Stolen(_), None) => LootView::Gold,
        (Loot::Key, None) => LootView::Key,
        (Loot::Item(item), None) => LootView::Item(item_view(game, item)),
    }
}
