//! A chunk of a recording: messages, changes of the scene and actions, deflated apart.

use serde::Deserialize;

use super::message::Message;
use super::tiles;
use crate::grid;
use crate::rules::{self, Glyph, Paint, Terrains};
use crate::scene;
use crate::store::Step;
use crate::store::recording::{self, ChartChange, DAMAGED, Draft, Frame, unpack};
use crate::text;
use crate::world::Tile;

#[derive(Deserialize)]
struct Chunk {
    first_step: u64,
    first_turn: u64,
    steps: u32,
    messages: Vec<u8>,
    /// Lists of changes: one from an empty scene, then one for each step.
    frames: Vec<u8>,
    /// A line of JSON for each step.
    actions: Vec<u8>,
}

#[derive(Deserialize)]
enum Change {
    Turns(u64),
    Depth(u32),
    /// By this many columns and rows.
    Moved(i32, i32),
    Stats(Stats),
    Monsters(Vec<Figure>),
    Things(Vec<Thing>),
    Gear(Vec<String>),
    Badges(Vec<Badge>),
    /// A cell is a tile's number, plus 128 while it is in sight.
    KnownMap {
        width: i32,
        height: i32,
        cells: Vec<u8>,
    },
    /// Cells that came into sight or left it, each as its distance from the one before.
    Light(Vec<u32>),
    /// Cells whose tile changed, likewise, each with its new byte.
    Tiles(Vec<(u32, u8)>),
}

#[derive(Deserialize)]
struct Pos {
    y: i32,
    x: i32,
}

#[derive(Deserialize)]
struct Stats {
    hp: i32,
    max_hp: i32,
    gold: u64,
    level: i32,
    strength: i32,
    armor: i32,
}

#[derive(Deserialize)]
struct Figure {
    name: String,
    glyph: Glyph,
    color: Paint,
    state: String,
    health_percent: u32,
    pos: Pos,
}

#[derive(Deserialize)]
struct Thing {
    name: String,
    symbol: Symbol,
    pos: Pos,
}

#[derive(Deserialize)]
enum Symbol {
    Gold,
    Item(Class),
    Prize { unicode: Glyph, ascii: Glyph },
    Trap,
}

#[derive(Deserialize)]
enum Class {
    Weapon,
    Armor,
    Ring,
    Wand,
    Potion,
    Scroll,
    Food,
}

#[derive(Deserialize)]
struct Badge {
    name: String,
    until: Option<u64>,
    harmful: bool,
}

pub fn chunk(bytes: &[u8]) -> Result<recording::Chunk, String> {
    let chunk: Chunk = postcard::from_bytes(bytes).map_err(|_| DAMAGED)?;
    let messages: Vec<Message> =
        postcard::from_bytes(&unpack(&chunk.messages)?).map_err(|_| DAMAGED)?;
    let frames = unpack(&chunk.frames)?;
    let actions = unpack(&chunk.actions)?;
    let mut actions = std::str::from_utf8(&actions).map_err(|_| DAMAGED)?.lines();
    let mut rest = frames.as_slice();
    let mut whereabouts = Whereabouts::default();
    let tile = tiles::of_bytes(&Terrains::plain());
    let mut next_frame = || {
        let (changes, after) = postcard::take_from_bytes(rest).ok()?;
        rest = after;
        whereabouts.frame(changes, &tile)
    };
    let first = next_frame().ok_or(DAMAGED)?;
    let mut draft = Draft::new(chunk.first_step, chunk.first_turn, &first);
    let mut hp = first.scene.stats.unwrap_or_default().hp;
    let mut hp_by_step = vec![hp];
    for _ in 0..chunk.steps {
        let (action, frame) = actions.next().zip(next_frame()).ok_or(DAMAGED)?;
        draft.add_step(&Step::line(action, None), &frame);
        hp = frame.scene.stats.map_or(hp, |stats| stats.hp);
        hp_by_step.push(hp);
    }
    let mut messages: Vec<text::Message> = converted(messages);
    for of_one_step in messages.chunk_by_mut(|a, b| a.step == b.step) {
        if let Some(&hp) =
            hp_by_step.get(of_one_step[0].step.wrapping_sub(chunk.first_step) as usize)
        {
            text::add_hp_left(of_one_step, hp);
        }
    }
    messages
        .into_iter()
        .for_each(|message| draft.add_message(message));
    Ok(draft.pack())
}

/// What format 1 stored as differences.
#[derive(Default)]
struct Whereabouts {
    turn: u64,
    hero: grid::Pos,
}

impl Whereabouts {
    fn frame(&mut self, changes: Vec<Change>, tile: impl Fn(u8) -> Tile) -> Option<Frame> {
        let mut frame = Frame::default();
        for change in changes {
            match change {
                Change::Turns(turns) => {
                    self.turn = self.turn.checked_add(turns)?;
                    frame.scene.turn = Some(self.turn);
                }
                Change::Moved(dx, dy) => {
                    self.hero =
                        grid::Pos::new(self.hero.x.checked_add(dx)?, self.hero.y.checked_add(dy)?);
                    frame.scene.hero = Some(self.hero);
                }
                Change::Depth(depth) => frame.scene.depth = Some(depth),
                Change::Stats(stats) => frame.scene.stats = Some(stats.into()),
                Change::Monsters(monsters) => frame.scene.monsters = Some(converted(monsters)),
                Change::Things(things) => frame.scene.things = Some(converted(things)),
                Change::Gear(gear) => frame.scene.gear = Some(gear),
                Change::Badges(badges) => frame.scene.badges = Some(converted(badges)),
                Change::KnownMap {
                    width,
                    height,
                    cells,
                } => {
                    let runs = cells
                        .chunk_by(u8::eq)
                        .map(|run| (tile(run[0]).into(), run.len() as u32))
                        .collect();
                    frame.chart.push(ChartChange::Whole {
                        width,
                        height,
                        runs,
                    });
                    frame.details.terrain = Some(scene::Ground::named(&Terrains::plain()));
                    frame.scene.palette = Some(scene::Look::palette(&Terrains::plain()));
                }
                Change::Light(gaps) => frame.chart.push(ChartChange::Lit(gaps)),
                Change::Tiles(tiles) => frame.chart.push(ChartChange::Tiles(
                    tiles
                        .into_iter()
                        .map(|(gap, byte)| (gap, tile(byte).into()))
                        .collect(),
                )),
            }
        }
        Some(frame)
    }
}

fn converted<Old: Into<New>, New>(list: Vec<Old>) -> Vec<New> {
    list.into_iter().map(Into::into).collect()
}

impl From<Pos> for grid::Pos {
    fn from(Pos { y, x }: Pos) -> Self {
        Self::new(x, y)
    }
}

impl From<Stats> for scene::Stats {
    fn from(
        Stats {
            hp,
            max_hp,
            gold,
            level,
            strength,
            armor,
        }: Stats,
    ) -> Self {
        Self {
            hp,
            max_hp,
            gold,
            level,
            strength,
            armor,
        }
    }
}

impl From<Figure> for scene::Figure {
    fn from(
        Figure {
            name,
            glyph,
            color,
            state,
            health_percent,
            pos,
        }: Figure,
    ) -> Self {
        let attitude = if state == "hunting" {
            scene::Attitude::Hunting
        } else {
            scene::Attitude::Unaware
        };
        Self {
            name,
            glyph,
            color,
            state,
            attitude,
            health_percent,
            pos: pos.into(),
        }
    }
}

impl From<Thing> for scene::Thing {
    fn from(Thing { name, symbol, pos }: Thing) -> Self {
        let symbol = match symbol {
            Symbol::Gold => scene::Symbol::Gold,
            Symbol::Item(class) => scene::Symbol::Item(class.into()),
            Symbol::Prize { unicode, ascii } => scene::Symbol::Prize { unicode, ascii },
            Symbol::Trap => scene::Symbol::Trap,
        };
        Self {
            name,
            symbol,
            pos: pos.into(),
        }
    }
}

impl From<Class> for rules::Class {
    fn from(class: Class) -> Self {
        match class {
            Class::Weapon => Self::Weapon,
            Class::Armor => Self::Armor,
            Class::Ring => Self::Ring,
            Class::Wand => Self::Wand,
            Class::Potion => Self::Potion,
            Class::Scroll => Self::Scroll,
            Class::Food => Self::Food,
        }
    }
}

impl From<Badge> for scene::Badge {
    fn from(
        Badge {
            name,
            until,
            harmful,
        }: Badge,
    ) -> Self {
        Self {
            name,
            until,
            harmful,
        }
    }
}
