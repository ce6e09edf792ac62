//! Begins a run, or resumes a saved one.

use std::sync::Arc;

use super::changes::{arrivals, growth, sight};
use crate::game::query::items;
use crate::game::state::ACTION_ENERGY;
use crate::game::{Event, Events, Game, Saved, Setup, Tally};
use crate::mapgen::{self, spawn};
use crate::rng::{Rng, Stream};
use crate::rules::{Id, ItemClass, KitItem, Rules};
use crate::world::{Creature, EquipSlot, Hero, Item, Knowledge, Level, Loot, Pack, PlacedLoot};

impl Game {
    /// Begins a new run, and returns it with what the hero perceives on arriving.
    pub fn start(rules: Arc<Rules>, setup: Setup) -> (Self, Events) {
        let depth = setup.depth.clamp(1, rules.dungeon.floors);
        let earlier_visits = 0;
        let mut level = mapgen::generate_floor(&rules, &setup.seed, depth, earlier_visits);
        let mut rng = Rng::stream(&setup.seed, Stream::Play);
        let hero = new_hero(&rules, setup.class, &mut level, &mut rng);

        let mut knowledge = Knowledge::default();
        knowledge.assign_appearances(&rules, &mut Rng::stream(&setup.seed, Stream::Appearances));
        for (_, item) in hero.pack.iter() {
            knowledge.identified.insert(item.kind);
        }

        let mut saved = Saved::new(rules, setup, rng, hero, level);
        saved.knowledge = knowledge;
        saved.tally = Tally::new(&saved.hero, depth);
        saved.visits.insert(depth, 1);

        let mut game = Self::from(saved);
        game.report(Event::Began);
        if let Some(region) = game.rules.region_at(depth) {
            game.report(Event::EnteredRegion(region.id));
        }
        arrivals::schedule_wanderer(&mut game);
        growth::call_companion(&mut game);
        sight::look_around(&mut game);
        let events = std::mem::take(&mut game.events);
        (game, events)
    }
}

impl From<Saved> for Game {
    /// Works out again what the hero sees, since a save leaves that out.
    fn from(saved: Saved) -> Self {
        let mut game = Self::with_saved_fields(saved);
        sight::update(&mut game);
        game
    }
}

/// Makes the hero, at the entrance of `level`. What does not fit in the pack is put on the floor.
fn new_hero(rules: &Rules, chosen_class: Option<Id>, level: &mut Level, rng: &mut Rng) -> Hero {
    let mut body = Creature::new(level.entrance, rules.player.hp);
    body.energy = ACTION_ENERGY;
    let mut hero = Hero::new(body, rules);
    let known_class = chosen_class.filter(|class| rules.classes.contains_key(class));
    hero.class = known_class.or(rules.growth.default_class);

    for entry in starting_kit(rules, hero.class) {
        for surplus in add_to_pack(&mut hero.pack, entry, rules, rng) {
            let placed = PlacedLoot::new(level.entrance, Loot::Item(surplus));
            level.loot.push(placed);
        }
    }
    hero
}

fn starting_kit(rules: &Rules, class: Option<Id>) -> &[KitItem] {
    match class.map(|class| &rules.classes[&class].kit) {
        Some(kit) if !kit.is_empty() => kit,
        _ => &rules.player.kit,
    }
}

/// Adds one entry of the starting kit to the pack, and returns the items that did not fit.
fn add_to_pack(pack: &mut Pack, entry: &KitItem, rules: &Rules, rng: &mut Rng) -> Vec<Item> {
    let kind = &rules.items[&entry.item];
    let count = entry.count.map_or(1, |dice| dice.roll(rng) as u32);
    // An item that stacks comes as one stack. Any other comes as separate copies, but no more
    // than an empty pack holds, so that a huge count cannot flood the floor.
    let stack_size = if kind.stacks() { count } else { 1 };
    let max_copies = if kind.stacks() {
        1
    } else {
        rules.player.pack_slots as u32
    };

    let mut surplus = Vec::new();
    for _ in 0..count.min(max_copies) {
        let mut item = spawn::item(rules, entry.item, rng);
        item.count = stack_size;
        item.bonus = entry.bonus;
        item.damage_bonus = if kind.class == ItemClass::Weapon {
            entry.bonus
        } else {
            0
        };
        item.identified = true;
        item.curse_known = true;
        item.equipped_in = starting_gear(pack, entry.item, rules);
        if pack.add(item, rules).is_none() {
            surplus.push(Item {
                equipped_in: None,
                ..item
            });
        }
    }
    surplus
}

/// The first weapon, bow and armour of the kit start equipped. Rings and ammunition do not.
fn starting_gear(pack: &Pack, kind: Id, rules: &Rules) -> Option<EquipSlot> {
    let gear = EquipSlot::for_kind(&rules.items[&kind])?;
    if gear == EquipSlot::Ring || items::is_ammunition(rules, kind) || pack.worn(gear).is_some() {
        return None;
    }
    Some(gear)
}
