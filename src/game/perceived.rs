//! Creatures and items as the hero knows them, with everything hidden left out.

use std::fmt;
use std::num::NonZeroU32;

use crate::grid::Pos;
use crate::rules::{Condition, Id, ItemClass, Rules};
use crate::world::{ActorId, EquipSlot, HungerLevel, Mood};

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
    pub hunger: HungerLevel,
    pub has_prize: bool,
    /// How many items can be identified for free.
    pub free_identifications: u32,
    /// How many enchantments are waiting to be placed.
    pub enchantments_due: u32,
    pub keys: u32,
    /// The maximum HP that the `mend` effect would give back.
    pub max_hp_lost: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeenMonster {
    pub id: MonsterIdentity,
    /// What it appears to be. A hallucinating hero sees other kinds.
    pub kind: Id,
    pub pos: Pos,
    pub health_percent: u32,
    pub mood: Mood,
    /// The condition that matters most: one that makes it helpless, or else its oldest.
    pub condition: Option<Condition>,
    /// False if the hero only senses it by magic.
    pub in_sight: bool,
    pub is_ally: bool,
    /// Its strength, in percent of what is usual for its kind.
    pub power_percent: u32,
    /// The blow that it has announced, if any.
    pub intent: Option<Intent>,
    /// How many of its kind's phases have begun.
    pub phases_begun: u32,
}

/// A blow that a monster has announced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intent {
    pub ability: Id,
    /// How many actions the hero gets before it falls.
    pub actions_left: u32,
}

impl SeenMonster {
    /// Describes a monster that is not in view, for working out odds: it hunts, at full health.
    pub fn imagined(kind: Id, pos: Pos) -> Self {
        Self {
            id: MonsterIdentity(ActorId(NonZeroU32::MAX)),
            kind,
            pos,
            health_percent: 100,
            mood: Mood::Hunting,
            condition: None,
            in_sight: false,
            is_ally: false,
            power_percent: 100,
            intent: None,
            phases_begun: 0,
        }
    }

    pub fn is_helpless(&self) -> bool {
        self.mood == Mood::Asleep || self.condition.is_some_and(Condition::makes_helpless)
    }
}

/// Loot that the hero sees or remembers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeenLoot {
    pub pos: Pos,
    pub loot: LootView,
    /// Whether the hero dropped it.
    pub discarded: bool,
    /// Whether the pack has room for it.
    pub fits: bool,
    /// Whether only the pick-up action takes it, and a step does not. That is so when taking it has
    /// a price: the other items of a choice vanish, or the prize wakes a pursuer.
    pub needs_pick_up: bool,
    /// Whether it is gear, and the hero carries something that is at least as good in every way.
    pub is_plainly_worse: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LootView {
    Gold,
    Prize,
    Key,
    Item(ItemView),
    /// A hallucinating hero takes it for an item of this class.
    Illusion(ItemClass),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ItemView {
    pub class: ItemClass,
    /// `None` until the kind is identified.
    pub kind: Option<Id>,
    /// Its appearance, such as "crimson", while its kind is not known.
    pub appearance: Option<Id>,
    pub nickname: Option<Id>,
    pub count: u32,
    /// `None` until this very item is identified.
    pub detail: Option<ItemDetail>,
    /// `None` until it is tried on or identified.
    pub cursed: Option<bool>,
    /// Where it is equipped, if it is.
    pub gear: Option<EquipSlot>,
    pub rune: Option<Id>,
}

/// What differs between two items of one kind.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ItemDetail {
    pub bonus: i32,
    pub damage_bonus: i32,
    pub charges: u32,
    pub rustproof: bool,
    /// The points of `bonus` that the `mend` effect would give back.
    pub rust: i32,
    /// How many enchantments the player has placed on it.
    pub enchantments: u32,
}

impl ItemView {
    /// Describes one ordinary item of a known kind.
    pub fn of_kind(id: Id, rules: &Rules) -> Self {
        Self {
            class: rules.items[&id].class,
            kind: Some(id),
            appearance: None,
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

    /// Whether zapping it needs a target. An unknown wand always does, since not asking for one
    /// would give its kind away.
    pub fn needs_target(&self, rules: &Rules) -> bool {
        match self.kind {
            Some(kind) => rules.items[&kind].delivery.is_aimed(),
            None => true,
        }
    }
}

/// Tells a monster from others of its kind. It can only be compared, since the number inside would
/// give away the order in which monsters were made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MonsterIdentity(pub(super) ActorId);

impl fmt::Debug for MonsterIdentity {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("MonsterIdentity")
    }
}
