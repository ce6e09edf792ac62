//! Converts a chunk of a recording of format 1 to a chunk of the current format.

use serde::Deserialize;

use super::convert_all;
use super::message::V1Message;
use super::tiles::TileDecoder;
use crate::grid::Pos;
use crate::rules::{self, Glyph, KindColor, TerrainCatalog};
use crate::scene;
use crate::store::format::{self, MIB};
use crate::store::recording::{
    Chunk, ChunkBuilder, FrameDelta, MAX_PART_BYTES, MapChange, WorkBudget, check_count,
    check_steps, inflate_json, take_list,
};
use crate::store::{ReadError, RecordedStep};
use crate::text::{self, Message};

/// A step changes each of the things in [`V1Change`] at most once.
const MAX_CHANGES_IN_STEP: usize = 11;
/// A value in postcard can take a single byte, so a part has to be smaller than one in JSON.
const MAX_OLD_PART_BYTES: u64 = 4 * MIB;
/// Converting a byte takes about as long as reading this many.
const CONVERSION_COST: usize = 4;

/// A chunk. Each of its three parts is deflated separately.
#[derive(Deserialize)]
struct V1Chunk {
    first_step: u64,
    first_turn: u64,
    step_count: u32,
    /// A list of messages, in postcard.
    messages: Vec<u8>,
    /// Lists of changes in postcard: one from an empty scene, then one for each step.
    frames: Vec<u8>,
    /// A line of JSON for each step.
    actions: Vec<u8>,
}

/// One change to the scene.
#[derive(Deserialize)]
enum V1Change {
    /// This many turns have passed.
    Turns(u64),
    Depth(u32),
    /// The hero has moved by this many columns and rows.
    Moved(i32, i32),
    Stats(V1Stats),
    Monsters(Vec<V1Figure>),
    Things(Vec<V1Thing>),
    Gear(Vec<String>),
    Badges(Vec<V1Badge>),
    /// A new map replaces the old one. A cell is a tile's number, plus 128 while it is in sight.
    WholeMap {
        width: i32,
        height: i32,
        cells: Vec<u8>,
    },
    /// Cells that came into sight or left it, each as its distance from the one before.
    ToggleSight(Vec<u32>),
    /// Cells whose tile changed, likewise, each with its new byte.
    SetTiles(Vec<(u32, u8)>),
}

#[derive(Deserialize)]
struct V1Pos {
    y: i32,
    x: i32,
}

#[derive(Deserialize)]
struct V1Stats {
    hp: i32,
    max_hp: i32,
    gold: u64,
    level: i32,
    strength: i32,
    armor: i32,
}

#[derive(Deserialize)]
struct V1Figure {
    name: String,
    glyph: Glyph,
    color: KindColor,
    state: String,
    health_percent: u32,
    pos: V1Pos,
}

#[derive(Deserialize)]
struct V1Thing {
    name: String,
    symbol: V1Symbol,
    pos: V1Pos,
}

#[derive(Deserialize)]
enum V1Symbol {
    Gold,
    Item(V1Class),
    Prize { unicode: Glyph, ascii: Glyph },
    Trap,
}

#[derive(Deserialize)]
enum V1Class {
    Weapon,
    Armor,
    Ring,
    Wand,
    Potion,
    Scroll,
    Food,
}

#[derive(Deserialize)]
struct V1Badge {
    name: String,
    until: Option<u64>,
    harmful: bool,
}

pub fn read_chunk(block: &[u8], budget: &mut WorkBudget) -> Result<Chunk, ReadError> {
    let old: V1Chunk = postcard::from_bytes(block).map_err(|_| ReadError::InvalidChunk)?;
    check_steps(old.first_step, old.step_count)?;
    let message_bytes = format::inflate(&old.messages, MAX_OLD_PART_BYTES)?;
    let frame_bytes = format::inflate(&old.frames, MAX_OLD_PART_BYTES)?;
    budget.spend_bytes((message_bytes.len() + frame_bytes.len()) * CONVERSION_COST)?;
    let old_messages: Vec<V1Message> =
        postcard::from_bytes(&message_bytes).map_err(|_| ReadError::InvalidChunk)?;
    let action_text = inflate_json(&old.actions, budget)?;

    let mut frames = FrameReader::new(&frame_bytes);
    let first_frame = frames.next_frame().ok_or(ReadError::InvalidChunk)?;
    let mut builder = ChunkBuilder::new(old.first_step, old.first_turn, &first_frame);

    let mut actions = action_text.lines();
    let mut hp_by_step = vec![frames.hp];
    for _ in 0..old.step_count {
        let action = actions.next().ok_or(ReadError::InvalidChunk)?;
        let frame = frames.next_frame().ok_or(ReadError::InvalidChunk)?;
        builder.add_step(&RecordedStep::format_line(action, None), &frame);
        hp_by_step.push(frames.hp);
        let size = (builder.size_in_bytes() as u64).div_ceil(MIB);
        check_count("MiB in one chunk", size, MAX_PART_BYTES / MIB)?;
    }

    let mut messages = convert_all(old_messages);
    add_hp_left(&mut messages, old.first_step, &hp_by_step);
    for message in messages {
        builder.add_message(message);
    }
    budget.spend_bytes(builder.size_in_bytes() * CONVERSION_COST)?;
    Ok(builder.build())
}

/// Fills in the hero's remaining hit points, which the messages of format 1 lack. `hp_by_step` begins at `first_step`.
fn add_hp_left(messages: &mut [Message], first_step: u64, hp_by_step: &[i32]) {
    for step_messages in messages.chunk_by_mut(|message, next| message.step == next.step) {
        if let Some(index) = step_messages[0].step.checked_sub(first_step)
            && let Some(&hp) = hp_by_step.get(index as usize)
        {
            text::add_hp_left(step_messages, hp);
        }
    }
}

/// Reads the frames of a chunk in order. It keeps the totals of what format 1 stored as differences.
struct FrameReader<'a> {
    unread: &'a [u8],
    tiles: TileDecoder,
    turn: u64,
    hero: Pos,
    /// The hero's hit points after the frame that was read last.
    hp: i32,
}

impl<'a> FrameReader<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        Self {
            unread: bytes,
            tiles: TileDecoder::new(&TerrainCatalog::plain()),
            turn: 0,
            hero: Pos::default(),
            hp: 0,
        }
    }

    /// Returns `None` if the frame is missing or damaged.
    fn next_frame(&mut self) -> Option<FrameDelta> {
        let changes: Vec<V1Change> =
            take_list(&mut self.unread, "changes in one step", MAX_CHANGES_IN_STEP).ok()?;

        let mut frame = FrameDelta::default();
        for change in changes {
            self.add_change(change, &mut frame)?;
        }
        Some(frame)
    }

    /// Returns `None` if a number overflows.
    fn add_change(&mut self, change: V1Change, frame: &mut FrameDelta) -> Option<()> {
        match change {
            V1Change::Turns(turns) => {
                self.turn = self.turn.checked_add(turns)?;
                frame.scene.turn = Some(self.turn);
            }
            V1Change::Moved(dx, dy) => {
                self.hero = Pos::new(self.hero.x.checked_add(dx)?, self.hero.y.checked_add(dy)?);
                frame.scene.hero_pos = Some(self.hero);
            }
            V1Change::Stats(stats) => {
                self.hp = stats.hp;
                frame.scene.stats = Some(stats.into());
            }
            V1Change::Depth(depth) => frame.scene.depth = Some(depth),
            V1Change::Monsters(monsters) => frame.scene.monsters = Some(convert_all(monsters)),
            V1Change::Things(things) => frame.scene.things = Some(convert_all(things)),
            V1Change::Gear(gear) => frame.scene.gear = Some(gear),
            V1Change::Badges(badges) => frame.scene.badges = Some(convert_all(badges)),
            V1Change::WholeMap {
                width,
                height,
                cells,
            } => {
                let runs = cells
                    .chunk_by(u8::eq)
                    .map(|run| (self.tiles.decode(run[0]).into(), run.len() as u32))
                    .collect();
                frame.known_map.push(MapChange::Whole {
                    width,
                    height,
                    runs,
                });
                frame.details.terrain = Some(scene::TerrainDescription::names_only(
                    &TerrainCatalog::plain(),
                ));
                frame.scene.palette =
                    Some(scene::TerrainAppearance::palette(&TerrainCatalog::plain()));
            }
            V1Change::ToggleSight(gaps) => frame.known_map.push(MapChange::ToggleSight(gaps)),
            V1Change::SetTiles(bytes) => {
                let tiles = bytes
                    .into_iter()
                    .map(|(gap, byte)| (gap, self.tiles.decode(byte).into()))
                    .collect();
                frame.known_map.push(MapChange::SetTiles(tiles));
            }
        }
        Some(())
    }
}

impl From<V1Pos> for Pos {
    fn from(old: V1Pos) -> Self {
        Self::new(old.x, old.y)
    }
}

impl From<V1Stats> for scene::HeroStats {
    fn from(old: V1Stats) -> Self {
        Self {
            hp: old.hp,
            max_hp: old.max_hp,
            gold: old.gold,
            level: old.level,
            strength: old.strength,
            armor: old.armor,
        }
    }
}

impl From<V1Figure> for scene::SceneMonster {
    fn from(old: V1Figure) -> Self {
        let attitude = if old.state == "hunting" {
            scene::Attitude::Hunting
        } else {
            scene::Attitude::Unaware
        };
        Self {
            name: old.name,
            glyph: old.glyph,
            color: old.color,
            state: old.state,
            attitude,
            health_percent: old.health_percent,
            pos: old.pos.into(),
            is_guardian: false,
            phase: None,
        }
    }
}

impl From<V1Thing> for scene::MapObject {
    fn from(old: V1Thing) -> Self {
        let symbol = match old.symbol {
            V1Symbol::Gold => scene::ObjectSymbol::Gold,
            V1Symbol::Item(class) => scene::ObjectSymbol::Item(class.into()),
            V1Symbol::Prize { unicode, ascii } => scene::ObjectSymbol::Prize { unicode, ascii },
            V1Symbol::Trap => scene::ObjectSymbol::Trap,
        };
        Self {
            name: old.name,
            symbol,
            pos: old.pos.into(),
        }
    }
}

impl From<V1Class> for rules::ItemClass {
    fn from(class: V1Class) -> Self {
        match class {
            V1Class::Weapon => Self::Weapon,
            V1Class::Armor => Self::Armor,
            V1Class::Ring => Self::Ring,
            V1Class::Wand => Self::Wand,
            V1Class::Potion => Self::Potion,
            V1Class::Scroll => Self::Scroll,
            V1Class::Food => Self::Food,
        }
    }
}

impl From<V1Badge> for scene::ConditionBadge {
    fn from(old: V1Badge) -> Self {
        Self {
            name: old.name,
            until: old.until,
            harmful: old.harmful,
        }
    }
}
