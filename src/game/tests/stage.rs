use std::sync::{Arc, LazyLock};

use serde_json::Value;
use toml::Table;

use crate::config::test_rules;
use crate::game::resolve::changes::{placement, sight};
use crate::game::{Action, Event, Events, Game, Refusal, Setup, View};
use crate::grid::{Dir, Pos};
use crate::mapgen::spawn;
use crate::rules::Role;
use crate::rules::{Condition, Generator, Id, Rules};
use crate::store::state;
use crate::text;
use crate::world::{
    ActorId, Cell, Hero, Item, KnownMap, Level, Loot, Map, Monster, Mood, Placed, Room, Slot, Trap,
};

pub fn id(name: &str) -> Id {
    name.parse().unwrap()
}

/// `plain.toml` with `toml` laid over it.
pub fn rules(toml: &str) -> Arc<Rules> {
    fn merge(base: &mut Table, layer: Table) {
        for (name, value) in layer {
            match (base.get_mut(&name), value) {
                (Some(toml::Value::Table(base)), toml::Value::Table(layer)) => merge(base, layer),
                (_, value) => _ = base.insert(name, value),
            }
        }
    }
    let mut table: Table = include_str!("plain.toml").parse().unwrap();
    merge(&mut table, toml.parse().unwrap());
    test_rules(&table.to_string())
}

/// The content of `undercroft` on the numbers of `plain.toml`. Powers do not come back by themselves.
pub static UNDERCROFT: LazyLock<Arc<Rules>> = LazyLock::new(|| rules(UNDERCROFT_TOML));
pub const UNDERCROFT_TOML: &str = "rules = 'undercroft'
    growth = { cells_per_recharge = 0, recharge_per_hit = 0, recharge_per_kill = 0, ally_percent_per_level = 0 }
";

/// A game on a drawn floor.
#[derive(Clone)]
pub struct Stage {
    pub game: Game,
    /// Those of the last action.
    pub events: Events,
}

impl Stage {
    /// `map` has its rows apart by white space, and gets a wall all round, so its first cell is (1, 1).
    ///
    /// `@` hero, `.` floor, `,` corridor, `+` door, `#` wall, `=` secret door, `<` `>` stairs, `&` stall,
    /// `*` gold, `$` prize. A letter is the monster with that glyph, hunting; `d` and `m` are in `plain.toml`.
    pub fn new(map: &str, toml: &str) -> Self {
        Self::with_rules(map, rules(toml), 1)
    }

    /// As `new`, with the content of `undercroft`. `legend` gives the terrain of further glyphs, from the ground up.
    pub fn undercroft(map: &str, legend: &[(char, &str)]) -> Self {
        let is_terrain = |glyph: char| legend.iter().any(|entry| entry.0 == glyph);
        let mut stage = Self::with_rules(&map.replace(is_terrain, "."), UNDERCROFT.clone(), 1);
        for (y, row) in (1..).zip(map.split_whitespace()) {
            for (x, glyph) in (1..).zip(row.chars()) {
                legend
                    .iter()
                    .filter(|it| it.0 == glyph)
                    .for_each(|it| cover(&mut stage.game, Pos::new(x, y), it.1));
            }
        }
        stage.look();
        stage
    }

    pub fn with_rules(map: &str, rules: Arc<Rules>, seed: u64) -> Self {
        let mut game = Game::start(Arc::clone(&rules), Setup::new("Ada", seed.into())).0;
        let rows: Vec<&str> = map.split_whitespace().collect();
        let wall = rules.terrain.for_role(Role::CaveWall);
        let ground = Map::filled(
            rows[0].chars().count() as i32 + 2,
            rows.len() as i32 + 2,
            wall,
            &rules.terrain,
        );
        let room = Room {
            area: ground.bounds(),
            dark: false,
        };
        sight::clear(&mut game);
        game.level = Level::empty(1, Generator::Cave, ground, vec![room]);
        for (y, row) in (1..).zip(rows) {
            (1..)
                .zip(row.chars())
                .for_each(|(x, glyph)| draw(&mut game, Pos::new(x, y), glyph));
        }
        let mut stage = Self {
            game,
            events: Vec::new(),
        };
        stage.look();
        stage
    }

    /// A run on generated floors.
    pub fn generated(rules: &Arc<Rules>, setup: Setup) -> Self {
        let (game, events) = Game::start(Arc::clone(rules), setup);
        Self { game, events }
    }

    /// Takes in what a test has changed behind the game's back.
    pub fn look(&mut self) {
        self.game.vision.invalidate();
        sight::look_around(&mut self.game);
        self.events = std::mem::take(&mut self.game.events);
    }

    /// Forgets the floor and looks again, as if it had been like this from the start.
    pub fn look_afresh(&mut self) {
        sight::clear(&mut self.game);
        let level = &mut self.game.level;
        level.chart = KnownMap::blank(level.bounds().width, level.bounds().height);
        level.remembered.clear();
        self.look();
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

    /// By its place in reading order on the map.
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
        self.look();
        self.game.level.monsters.iter().count() - 1
    }

    pub fn place_of(&mut self, index: usize) -> (i32, i32) {
        (
            self.monster(index).body.pos.x,
            self.monster(index).body.pos.y,
        )
    }

    pub fn is_hurt(&mut self, index: usize) -> bool {
        self.monster(index).body.health_percent() < 100
    }

    pub fn power(&mut self, name: &str, x: i32, y: i32) {
        self.act(Action::Power(id(name), Pos::new(x, y)));
    }

    pub fn throw(&mut self, kind: &str, x: i32, y: i32) {
        let slot = self.give(kind);
        self.act(Action::Throw(slot, Pos::new(x, y)));
    }

    pub fn has(&self, terrain: &str, x: i32, y: i32) -> bool {
        self.terrain(x, y).contains(&terrain)
    }

    pub fn count(&self, terrain: &str) -> usize {
        self.game
            .level
            .bounds()
            .cells()
            .filter(|pos| self.has(terrain, pos.x, pos.y))
            .count()
    }

    pub fn move_monster(&mut self, index: usize, x: i32, y: i32) {
        let id = self.monster(index).id;
        self.level().monsters.put(id, Pos::new(x, y));
    }

    pub fn remove_monsters(&mut self, unwanted: impl Fn(&Monster) -> bool) {
        let monsters = &mut self.game.level.monsters;
        for id in monsters
            .iter()
            .filter(|it| unwanted(it))
            .map(|it| it.id)
            .collect::<Vec<ActorId>>()
        {
            monsters.dismiss(id);
        }
        monsters.bury();
    }

    /// Puts terrain on its layer of a cell, whatever is there.
    pub fn cover(&mut self, id: &str, x: i32, y: i32) {
        cover(&mut self.game, Pos::new(x, y), id);
        self.look();
    }

    /// The ids of a cell's layers, from the ground up.
    pub fn terrain(&self, x: i32, y: i32) -> Vec<&'static str> {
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

    pub fn is(&self, condition: Condition) -> bool {
        self.view().is(condition)
    }

    /// Puts one unidentified item in the pack.
    pub fn give(&mut self, kind: &str) -> Slot {
        let item = self.make(kind);
        self.game
            .hero
            .pack
            .add(item, &self.game.rules)
            .expect("the pack has room")
    }

    pub fn wear(&mut self, kind: &str) -> Slot {
        let slot = self.give(kind);
        self.act(Action::Equip(slot));
        slot
    }

    pub fn consume(&mut self, kind: &str) {
        let slot = self.give(kind);
        self.act(Action::Use(slot));
    }

    pub fn zap(&mut self, kind: &str, x: i32, y: i32) {
        let slot = self.give(kind);
        self.act(Action::Zap(slot, Pos::new(x, y)));
    }

    pub fn make(&mut self, kind: &str) -> Item {
        Item {
            count: 1,
            ..spawn::item(&self.game.rules, id(kind), &mut self.game.rng)
        }
    }

    pub fn lay(&mut self, kind: &str, x: i32, y: i32) {
        let loot = Loot::Item(self.make(kind));
        self.level().loot.push(Placed::new(Pos::new(x, y), loot));
        self.look();
    }

    pub fn trap(&mut self, kind: &str, x: i32, y: i32, found: bool) {
        self.level().traps.push(Trap {
            pos: Pos::new(x, y),
            kind: id(kind),
            found,
        });
    }

    /// Moves the hero without a step or a turn.
    pub fn put(&mut self, pos: Pos) {
        self.remove_monsters(|monster| monster.body.pos == pos);
        placement::set_position(&mut self.game, ActorId::HERO, pos);
        self.look();
    }

    #[track_caller]
    pub fn act(&mut self, action: Action) {
        self.events = self.game.act(action).expect("the action is allowed");
        // As the app does.
        let mut told = 0;
        while self.view().must_wait()
            && std::mem::replace(&mut told, self.events.len()) < self.events.len()
        {
            self.events.extend(self.game.act(Action::Wait).unwrap());
        }
    }

    #[track_caller]
    pub fn step(&mut self, dir: Dir) {
        self.act(Action::Move(dir));
    }

    /// Keeps the events of all these turns.
    #[track_caller]
    pub fn wait(&mut self, turns: u32) {
        let mut events = Vec::new();
        for _ in 0..turns {
            self.act(Action::Wait);
            events.append(&mut self.events);
        }
        self.events = events;
    }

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

    /// Asserts that `action` is refused, and that this changes nothing.
    #[track_caller]
    pub fn refusal(&mut self, action: Action) -> Refusal {
        let before = self.state();
        let refusal = self.game.act(action).expect_err("the action is refused");
        assert!(
            self.state() == before && self.game.events.is_empty(),
            "{refusal:?} changed the game"
        );
        refusal
    }

    /// All that a save holds, the random state included.
    pub fn state(&self) -> Value {
        serde_json::from_slice(&state::encode(&self.game)).unwrap()
    }

    /// What the log says of the last action.
    pub fn log(&self) -> String {
        let sentences = self
            .events
            .iter()
            .filter_map(|event| text::sentence(event, self.view()));
        sentences
            .map(|sentence| sentence.text)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

fn cover(game: &mut Game, pos: Pos, name: &str) {
    let terrain = &game.rules.terrain;
    let map = &mut game.level.map;
    let kind = &terrain[&id(name)];
    map.gas_left[pos] = kind.lasts as u8;
    map.set(
        pos,
        map.cell(pos).with(kind.layer, terrain.index_of(id(name))),
        terrain,
    );
}

fn draw(game: &mut Game, pos: Pos, glyph: char) {
    let rules = &game.rules;
    let level = &mut game.level;
    let role = match glyph {
        '#' | '=' => Role::CaveWall,
        ',' => Role::Corridor,
        '+' => Role::Doorway,
        '<' => Role::StairsUp,
        '>' => Role::StairsDown,
        '&' => Role::Stall,
        _ => Role::Floor,
    };
    level.map.set(
        pos,
        Cell::bare(rules.terrain.for_role(role)),
        &rules.terrain,
    );
    match glyph {
        '@' => (game.hero.body.pos, level.entrance) = (pos, pos),
        '>' => level.exit = pos,
        '=' => level.secret_doors.push(pos),
        '*' => level.loot.push(Placed::new(pos, Loot::Stash)),
        '$' => level.loot.push(Placed::new(pos, Loot::Prize)),
        'm' => add_hunter(game, id("mole"), pos),
        'a'..='z' | 'A'..='Z' => {
            let (&kind, _) = rules
                .monsters
                .iter()
                .find(|(_, kind)| kind.glyph.char() == glyph)
                .expect("a known glyph");
            add_hunter(game, kind, pos);
        }
        _ => {}
    }
}

fn add_hunter(game: &mut Game, kind: Id, pos: Pos) {
    let mut monster = spawn::monster(&game.rules, kind, 1, pos, &mut game.rng);
    if monster.disguise.is_none() && !monster.is_ally() {
        monster.mood = Mood::Hunting;
        monster.trail = game.rules.ai.trail_turns;
    }
    game.level.monsters.add(monster);
}
