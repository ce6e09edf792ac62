//! Creatures and items with all that the hero does not know left out.

use super::Game;
use crate::grid::Pos;
use crate::rules::{Class, Condition, Id, Rules};
use crate::world::{Gear, Item, Loot, Mood, Stomach};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeroView {
    pub pos: Pos,
    pub hp: i32,
    pub max_hp: i32,
    pub level: i32,
    pub xp: u32,
    pub strength: i32,
    /// How much strength a potion could restore.
    pub strength_lost: i32,
    pub armor: i32,
    pub gold: u64,
    pub stomach: Stomach,
    pub has_prize: bool,
    /// Items that can be identified for free.
    pub insights: u32,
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
}

impl SeenMonster {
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
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LootView {
    Gold,
    Prize,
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
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ItemDetail {
    pub bonus: i32,
    pub damage_bonus: i32,
    pub charges: u32,
    pub rustproof: bool,
}

impl ItemView {
    /// One plain item of a known kind.
    pub fn of_kind(id: Id, rules: &Rules) -> Self {
        let class = rules.items[&id].class;
        Self { class, kind: Some(id), look: None, nickname: None, count: 1, detail: None, cursed: None, gear: None }
    }

    pub fn is_fully_known(&self) -> bool {
        self.kind.is_some() && self.detail.is_some()
    }

    /// Whether zapping it needs a target. An unknown wand always does, or asking would tell.
    pub fn needs_target(&self, rules: &Rules) -> bool {
        self.kind.is_none_or(|kind| rules.items[&kind].delivery.is_aimed())
    }
}

impl Game {
    pub(super) fn knows_details(&self, item: &Item) -> bool {
        item.identified || !self.rules.loot.unknown
    }

    pub(super) fn item_view(&self, item: &Item) -> ItemView {
        let kind = &self.rules.items[&item.kind];
        let known = self.knowledge.knows(item.kind, &self.rules);
        let detailed = self.knows_details(item) || kind.stacks();
        let Item { bonus, damage_bonus, charges, rustproof, .. } = *item;
        ItemView {
            class: kind.class,
            kind: known.then_some(item.kind),
            look: self.knowledge.looks.get(&item.kind).copied().filter(|_| !known),
            nickname: self.knowledge.nicknames.get(&item.kind).copied().filter(|_| !known),
            count: item.count,
            detail: detailed.then_some(ItemDetail { bonus, damage_bonus, charges, rustproof }),
            cursed: (item.tried || !self.rules.loot.unknown).then_some(item.cursed),
            gear: item.gear,
        }
    }

    pub(super) fn loot_view(&self, loot: &Loot, pos: Pos) -> LootView {
        match (loot, self.hallucination(pos)) {
            (Loot::Prize, _) => LootView::Prize,
            (_, Some(noise)) => LootView::Illusion(Class::ALL[noise % Class::ALL.len()]),
            (Loot::Stash | Loot::Coins(_), None) => LootView::Gold,
            (Loot::Item(item), None) => LootView::Item(self.item_view(item)),
        }
    }
}
