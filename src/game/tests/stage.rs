//! A game that a test can set up, act in and inspect.

use std::sync::{Arc, LazyLock};

use serde_json::Value;
use toml::Table;

use super::stage_map::{add_hunter, draw_level, glyphs, set_terrain};
use crate::config::test_rules;
use crate::game::resolve::changes::{placement, sight};
use crate::game::{Action, Event, Events, Game, Refusal, Setup, View};
use crate::grid::{Dir, Pos};
use crate::mapgen::spawn;
use crate::rules::{Condition, Id, Rules};
use crate::store::state;
use crate::text;
use crate::world::{
    ActorId, Hero, Item, KnownMap, Level, Loot, Monster, Mood, PlacedLoot, Slot, Trap,
};

// These repeat the numbers of `plain.toml`, so that a test can show how it gets its result.
pub const HERO_HP: i32 = 100;
pub const HP_PER_LEVEL: i32 = 5;
pub const HERO_STRENGTH: i32 = 10;
/// The damage of a hero with no weapon.
pub const FIST_DAMAGE: i32 = 2;
pub const DUMMY_HP: i32 = 50;
pub const MOLE_HP: i32 = 10;
pub const MOLE_DAMAGE: i32 = 3;

/// The seed of a test that has no reason to choose one.
pub const SEED: u64 = 1;

pub fn id(name: &str) -> Id {
    name.parse().unwrap()
}

/// Loads the rules of `plain.toml` with `toml` laid over them. They build on `amulet` unless
/// `toml` names another ruleset.
pub fn rules(toml: &str) -> Arc<Rules> {
    let mut table: Table = include_str!("plain.toml").parse().unwrap();
    merge(&mut table, toml.parse().unwrap());
    test_rules(&table.to_string())
}

fn merge(base: &mut Table, layer: Table) {
    for (name, value) in layer {
        match (base.get_mut(&name), value) {
            (Some(toml::Value::Table(base)), toml::Value::Table(layer)) => merge(base, layer),
            (_, value) => {
                base.insert(name, value);
            }
        }
    }
}

/// The content of `undercroft` with the numbers of `plain.toml`. Powers do not recharge in it.
pub static UNDERCROFT: LazyLock<Arc<Rules>> = LazyLock::new(|| rules(UNDERCROFT_TOML));
/// The text behind [`UNDERCROFT`], for a test that adds settings to it.
pub const UNDERCROFT_TOML: &str = "rules = 'undercroft'
    growth = { cells_per_recharge = 0, recharge_per_hit = 0, recharge_per_kill = 0, ally_percent_per_level = 0 }
";

/// A game under test. Its methods take cells as `x` and `y`, and kinds by their ids.
#[derive(Clone)]
pub struct Stage {
    pub game: Game,
    /// The events of the last action.
    pub events: Events,
}

impl Stage {
    /// Starts a game on a drawn map, under `plain.toml` with `toml` laid over it.
    /// [`draw_level`] explains the map, whose first cell is (1, 1).
    pub fn new(map: &str, toml: &str) -> Self {
        Self::with_rules(map, rules(toml), SEED)
    }

    /// Starts a game on a drawn map, with the content of `undercroft`. `legend` gives the terrain
    /// for further glyphs. A glyph that is listed twice gets both layers, the lower one first.
    pub fn undercroft(map: &str, legend: &[(char, &str)]) -> Self {
        let is_in_legend = |glyph: char| legend.iter().any(|&(listed, _)| listed == glyph);
        let plain_map = map.replace(is_in_legend, ".");
        let mut stage = Self::with_rules(&plain_map, UNDERCROFT.clone(), SEED);
        for (pos, glyph) in glyphs(map) {
            for &(listed, terrain) in legend {
                if listed == glyph {
                    set_terrain(&mut stage.game, pos, terrain);
                }
            }
        }
        stage.refresh_view();
        stage
    }

    /// Starts a game on a drawn map, under rules that are loaded already.
    pub fn with_rules(map: &str, rules: Arc<Rules>, seed: u64) -> Self {
        let mut stage = Self::generated(&rules, Setup::new("Ada", seed.into()));
        sight::clear(&mut stage.game);
        draw_level(&mut stage.game, map);
        stage.refresh_view();
        stage
    }

    /// Starts a game on generated floors.
    pub fn generated(rules: &Arc<Rules>, setup: Setup) -> Self {
        let (game, events) = Game::start(Arc::clone(rules), setup);
        Self { game, events }
    }

    /// Starts a game on the generated floor at `depth`.
    pub fn at_depth(rules: &Arc<Rules>, seed: u64, depth: u32) -> Self {
        let mut setup = Setup::new("Ada", seed.into());
        setup.depth = depth;
        Self::generated(rules, setup)
    }

    /// Lets the hero see what the test has changed behind the game's back.
    pub fn refresh_view(&mut self) {
        self.game.vision.invalidate();
        sight::look_around(&mut self.game);
        self.events = std::mem::take(&mut self.game.events);
    }

    /// Makes the hero forget the floor and look again, as if it had always been like this.
    pub fn forget_and_look(&mut self) {
        sight::clear(&mut self.game);
        let level = &mut self.game.level;
        level.known_map = KnownMap::blank(level.bounds().width, level.bounds().height);
        level.remembered_loot.clear();
        self.refresh_view();
    }

    pub fn view(&self) -> View<'_> {
        self.game.view()
    }

    pub fn hero(&mut self) -> &mut Hero {
        &mut self.game.hero
    }

    pub fn level(&mut self) -> &mut Level {
        &mut self.game.level
    }

    /// Returns a monster by its index. Drawn monsters count in reading order, then summoned ones.
    pub fn monster(&mut self, index: usize) -> &mut Monster {
        self.game
            .level
            .monsters
            .iter_mut()
            .nth(index)
            .expect("there are that many monsters")
    }

    /// Adds a hunting monster, and returns its index.
    pub fn summon(&mut self, kind: &str, x: i32, y: i32) -> usize {
        add_hunter(&mut self.game, id(kind), Pos::new(x, y));
        self.refresh_view();
        self.game.level.monsters.iter().count() - 1
    }

    pub fn monster_pos(&mut self, index: usize) -> (i32, i32) {
        let pos = self.monster(index).body.pos;
        (pos.x, pos.y)
    }

    /// Counts the monsters of one kind on the floor.
    pub fn count_monsters(&self, kind: &str) -> usize {
        let monsters = self.game.level.monsters.iter();
        monsters.filter(|monster| monster.kind == id(kind)).count()
    }

    pub fn put_monsters_to_sleep(&mut self) {
        for monster in self.game.level.monsters.iter_mut() {
            monster.mood = Mood::Asleep;
        }
    }

    pub fn is_hurt(&mut self, index: usize) -> bool {
        self.monster(index).body.health_percent() < 100
    }

    pub fn use_power(&mut self, name: &str, x: i32, y: i32) {
        self.act(Action::Power(id(name), Pos::new(x, y)));
    }

    /// Gives the hero an item, and throws it.
    pub fn throw(&mut self, kind: &str, x: i32, y: i32) {
        let slot = self.give(kind);
        self.act(Action::Throw(slot, Pos::new(x, y)));
    }

    pub fn has_terrain(&self, terrain: &str, x: i32, y: i32) -> bool {
        self.terrain_at(x, y).contains(&terrain)
    }

    /// Counts the cells that have this terrain.
    pub fn count_terrain(&self, terrain: &str) -> usize {
        self.game
            .level
            .bounds()
            .cells()
            .filter(|pos| self.has_terrain(terrain, pos.x, pos.y))
            .count()
    }

    pub fn move_monster(&mut self, index: usize, x: i32, y: i32) {
        let id = self.monster(index).id;
        self.level().monsters.move_to(id, Pos::new(x, y));
    }

    pub fn remove_monsters(&mut self, is_unwanted: impl Fn(&Monster) -> bool) {
        let monsters = &mut self.game.level.monsters;
        let unwanted: Vec<ActorId> = monsters
            .iter()
            .filter(|monster| is_unwanted(monster))
            .map(|monster| monster.id)
            .collect();
        for id in unwanted {
            monsters.remove(id);
        }
        monsters.remove_dead();
    }

    /// Puts terrain on its layer of a cell, whatever is there.
    pub fn set_terrain(&mut self, terrain: &str, x: i32, y: i32) {
        set_terrain(&mut self.game, Pos::new(x, y), terrain);
        self.refresh_view();
    }

    /// Returns the ids of a cell's layers, from the ground up.
    pub fn terrain_at(&self, x: i32, y: i32) -> Vec<&'static str> {
        let layers = self.game.level.map.cell(Pos::new(x, y)).layers();
        layers
            .map(|layer| self.game.rules.terrain.id_of(layer).as_str())
            .collect()
    }

    pub fn item(&mut self, slot: Slot) -> &mut Item {
        self.game
            .hero
            .pack
            .get_mut(slot)
            .expect("the slot holds an item")
    }

    pub fn hp(&self) -> i32 {
        self.game.hero.body.hp
    }

    pub fn pos(&self) -> (i32, i32) {
        (self.view().pos().x, self.view().pos().y)
    }

    pub fn hero_is(&self, condition: Condition) -> bool {
        self.view().is(condition)
    }

    /// Puts one unidentified item in the pack.
    pub fn give(&mut self, kind: &str) -> Slot {
        let item = self.make_item(kind);
        self.game
            .hero
            .pack
            .add(item, &self.game.rules)
            .expect("the pack has room")
    }

    /// Gives the hero an item, and equips it.
    pub fn wear(&mut self, kind: &str) -> Slot {
        let slot = self.give(kind);
        self.act(Action::Equip(slot));
        slot
    }

    /// Gives the hero an item, and drinks, reads or eats it.
    pub fn consume(&mut self, kind: &str) {
        let slot = self.give(kind);
        self.act(Action::Use(slot));
    }

    /// Gives the hero a wand, and zaps it.
    pub fn zap(&mut self, kind: &str, x: i32, y: i32) {
        let slot = self.give(kind);
        self.act(Action::Zap(slot, Pos::new(x, y)));
    }

    pub fn make_item(&mut self, kind: &str) -> Item {
        Item {
            count: 1,
            ..spawn::item(&self.game.rules, id(kind), &mut self.game.rng)
        }
    }

    /// Puts one item on the floor.
    pub fn place_item(&mut self, kind: &str, x: i32, y: i32) {
        let loot = Loot::Item(self.make_item(kind));
        self.level()
            .loot
            .push(PlacedLoot::new(Pos::new(x, y), loot));
        self.refresh_view();
    }

    pub fn place_hidden_trap(&mut self, kind: &str, x: i32, y: i32) -> &mut Trap {
        let traps = &mut self.level().traps;
        traps.push(Trap {
            pos: Pos::new(x, y),
            kind: id(kind),
            found: false,
        });
        traps.last_mut().unwrap()
    }

    pub fn place_known_trap(&mut self, kind: &str, x: i32, y: i32) {
        self.place_hidden_trap(kind, x, y).found = true;
    }

    /// Moves the hero without a step or a turn. A monster on that cell is removed.
    pub fn move_hero(&mut self, pos: Pos) {
        self.remove_monsters(|monster| monster.body.pos == pos);
        placement::set_position(&mut self.game, ActorId::HERO, pos);
        self.refresh_view();
    }

    /// Takes an action that has to be allowed. If it leaves the hero unable to act, this waits as
    /// the app does: until the hero can act again, or until a wait brings no event.
    #[track_caller]
    pub fn act(&mut self, action: Action) {
        self.events = self.game.act(action).expect("the action is allowed");
        let mut has_new_events = !self.events.is_empty();
        while self.view().must_wait() && has_new_events {
            let events = self.game.act(Action::Wait).unwrap();
            has_new_events = !events.is_empty();
            self.events.extend(events);
        }
    }

    #[track_caller]
    pub fn step(&mut self, dir: Dir) {
        self.act(Action::Move(dir));
    }

    /// Waits several times, and keeps the events of all the waits.
    #[track_caller]
    pub fn wait(&mut self, turns: u32) {
        let mut events = Vec::new();
        for _ in 0..turns {
            self.act(Action::Wait);
            events.append(&mut self.events);
        }
        self.events = events;
    }

    /// Waits until an event passes the test, and fails if none ever does.
    #[track_caller]
    pub fn wait_for(&mut self, wanted: impl Fn(&Event) -> bool) {
        for _ in 0..1000 {
            self.act(Action::Wait);
            if self.events.iter().any(&wanted) {
                return;
            }
        }
        panic!("it never happened");
    }

    /// Asserts that `action` is refused and that this changes nothing, and returns the reason.
    #[track_caller]
    pub fn refusal(&mut self, action: Action) -> Refusal {
        let before = self.saved_state();
        let refusal = self.game.act(action).expect_err("the action is refused");
        assert!(self.saved_state() == before, "{refusal:?} changed the game");
        assert!(self.game.events.is_empty(), "{refusal:?} changed the game");
        refusal
    }

    /// Returns all that a save holds, the random state included.
    pub fn saved_state(&self) -> Value {
        serde_json::from_slice(&state::encode(&self.game)).unwrap()
    }

    /// Returns what the log says about the last action.
    pub fn log(&self) -> String {
        let messages = text::narrate(&self.events, self.view(), 0);
        let sentences: Vec<&str> = messages.iter().map(|message| &*message.text).collect();
        sentences.join(" ")
    }
}
