//! Beginning a run, and taking it up again.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::turn::ACTION_ENERGY;
use super::{Event, Events, Game, Tally};
use crate::mapgen::{self, spawn};
use crate::rng::{Rng, Seed, Stream};
use crate::rules::{Class, Rules};
use crate::world::{Creature, Gear, Hero, Item, Knowledge, Loot, Pack, Placed};

/// With the rules, all that decides how a run begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub name: String,
    pub seed: Seed,
    pub wizard: bool,
    pub depth: u32,
}

impl Setup {
    pub fn new(name: &str, seed: Seed) -> Self {
        Self { name: name.to_owned(), seed, wizard: false, depth: 1 }
    }
}

impl Game {
    /// A new run, and what the hero perceives on arriving.
    pub fn start(rules: Arc<Rules>, setup: Setup) -> (Self, Events) {
        let depth = setup.depth.clamp(1, rules.dungeon.floors);
        let mut level = mapgen::floor(&rules, &setup.seed, depth, 0);
        let mut rng = Rng::stream(&setup.seed, Stream::Play);
        let mut knowledge = Knowledge::default();
        knowledge.assign_looks(&rules, &mut Rng::stream(&setup.seed, Stream::Appearances));
        let (pack, surplus) = starting_pack(&rules, &mut rng);
        level.loot.extend(surplus.into_iter().map(|item| Placed::new(level.entrance, Loot::Item(item))));
        knowledge.known.extend(pack.iter().map(|(_, item)| item.kind));
        let hero = Hero {
            body: Creature { energy: ACTION_ENERGY, ..Creature::new(level.entrance, rules.player.hp) },
            level: 1,
            xp: 0,
            strength: rules.player.strength,
            peak_strength: rules.player.strength,
            gold: 0,
            food: rules.hunger.start * 100,
            pack,
            has_prize: false,
            insights: 0,
            quiet_turns: 0,
            frozen_turns: 0,
        };
        let mut game = Self {
            ranked: !setup.wizard,
            tally: Tally::new(&hero, depth),
            rules,
            setup,
            rng,
            turn: 0,
            hero,
            knowledge,
            level,
            away: BTreeMap::new(),
            visits: BTreeMap::from([(depth, 1)]),
            turns_to_wanderer: 0,
            outcome: None,
            sight: Default::default(),
            paths: Default::default(),
            events: vec![Event::Began],
            falling: false,
        };
        game.schedule_wanderer();
        game.look_around();
        let events = std::mem::take(&mut game.events);
        (game, events)
    }

    /// Works out again what a save leaves out.
    pub fn resumed(mut self) -> Self {
        self.update_sight();
        self
    }
}

/// The kit, and what of it does not fit in the pack.
fn starting_pack(rules: &Rules, rng: &mut Rng) -> (Pack, Vec<Item>) {
    let (mut pack, mut surplus) = (Pack::default(), Vec::new());
    for entry in &rules.player.kit {
        let kind = &rules.items[&entry.item];
        let count = entry.count.map_or(1, |dice| dice.roll(rng) as u32);
        let (copies, stack) = if kind.stacks() { (count.min(1), count) } else { (count, 1) };
        let is_missile = rules.items.values().any(|bow| bow.fires == Some(entry.item));
        for _ in 0..copies.min(rules.player.pack_slots as u32) {
            let item = Item {
                count: stack,
                bonus: entry.bonus,
                damage_bonus: if kind.class == Class::Weapon { entry.bonus } else { 0 },
                identified: true,
                tried: true,
                gear: Gear::for_kind(kind)
                    .filter(|&gear| gear != Gear::Ring && !is_missile && pack.worn(gear).is_none()),
                ..spawn::item(rules, entry.item, rng)
            };
            if pack.add(item, rules).is_none() {
                surplus.push(Item { gear: None, ..item });
            }
        }
    }
    (pack, surplus)
}
