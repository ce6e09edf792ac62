//! Beginning a run.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::hero::growth;
use super::time::ACTION_ENERGY;
use super::{Event, Events, Game, Saved, Tally, floors, senses};
use crate::mapgen::{self, spawn};
use crate::rng::{Rng, Seed, Stream};
use crate::rules::{Class, Id, KitItem, Rules};
use crate::world::{Creature, Gear, Hero, Item, Knowledge, Loot, Pack, Placed};

/// With the rules, all that decides how a run begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub name: String,
    pub seed: Seed,
    pub wizard: bool,
    pub depth: u32,
    /// Without one, or with one that the rules lack, the hero has their default class.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<Id>,
}

impl Setup {
    pub fn new(name: &str, seed: Seed) -> Self {
        Self {
            name: name.to_owned(),
            seed,
            wizard: false,
            depth: 1,
            class: None,
        }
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
        let class = setup
            .class
            .filter(|class| rules.classes.contains_key(class))
            .or(rules.growth.default_class);
        let kit = class
            .map(|class| &rules.classes[&class].kit)
            .filter(|kit| !kit.is_empty());
        let (pack, surplus) = starting_pack(kit.unwrap_or(&rules.player.kit), &rules, &mut rng);
        level.loot.extend(
            surplus
                .into_iter()
                .map(|item| Placed::new(level.entrance, Loot::Item(item))),
        );
        knowledge
            .known
            .extend(pack.iter().map(|(_, item)| item.kind));
        let body = Creature {
            energy: ACTION_ENERGY,
            ..Creature::new(level.entrance, rules.player.hp)
        };
        let hero = Hero {
            pack,
            class,
            ..Hero::new(body, &rules)
        };
        let mut game = Self::from(Saved {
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
            fallen: Vec::new(),
            turns_to_wanderer: 0,
            turns_to_pursuer: 0,
            outcome: None,
        });
        game.tell(Event::Began);
        if let Some(stretch) = game.rules.region_at(depth) {
            game.tell(Event::EnteredRegion(stretch.id));
        }
        floors::schedule_wanderer(&mut game);
        growth::call_companion(&mut game);
        senses::look_around(&mut game);
        let events = std::mem::take(&mut game.events);
        (game, events)
    }
}

/// The kit, and what of it does not fit in the pack.
fn starting_pack(kit: &[KitItem], rules: &Rules, rng: &mut Rng) -> (Pack, Vec<Item>) {
    let mut pack = Pack::default();
    let mut surplus = Vec::new();
    for entry in kit {
        let kind = &rules.items[&entry.item];
        let count = entry.count.map_or(1, |dice| dice.roll(rng) as u32);
        let (copies, stack) = if kind.stacks() {
            (count.min(1), count)
        } else {
            (count, 1)
        };
        let is_missile = rules
            .items
            .values()
            .any(|bow| bow.fires == Some(entry.item));
        for _ in 0..copies.min(rules.player.pack_slots as u32) {
            let item = Item {
                count: stack,
                bonus: entry.bonus,
                damage_bonus: if kind.class == Class::Weapon {
                    entry.bonus
                } else {
                    0
                },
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
