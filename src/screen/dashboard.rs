//! Describes the dashboard: the map, the hero's numbers, the latest messages and the status line.

use super::hint::Hint;
use crate::game::View;
use crate::grid::Pos;
use crate::input::Key;
use crate::rules::{Element, Glyph, KindColor};
use crate::scene::Scene;
use crate::text::surroundings::WayOut;
use crate::text::{Log, LogRules, MessageKind};

/// One moment of a live run or of a recording.
pub struct Dashboard<'a> {
    pub scene: &'a Scene,
    /// What the hero knows, if the run is live.
    pub view: Option<View<'a>>,
    pub tense: Tense,
    pub log: LogTail<'a>,
    pub status: Status,
    /// A lasting warning, such as "LOW HP".
    pub alert: Option<&'static str>,
    pub marks: Vec<MapMark>,
    /// All the damage that the hero took from the last action.
    pub damage_taken: u64,
    /// How to get away, if the hero of a live run stands in harm.
    pub way_out: Option<WayOut>,
    /// The most that the blows which are marked on the hero's cell can do, or 0 if that is unknown.
    pub damage_coming: i32,
    /// Advice for this moment, as a sentence.
    pub tip: Option<String>,
    /// The key that lists what the sidebar has no room for.
    pub sidebar_key: Option<Key>,
    /// The cell that has the player's attention. `ui.cursor_on_hero` puts the terminal's cursor there.
    pub focus: Option<Pos>,
    pub cursor: Option<MapCursor>,
    pub class_card: Option<ClassCard>,
    /// A recording has this in place of the status line.
    pub timeline: Option<Timeline>,
}

impl<'a> Dashboard<'a> {
    /// Describes a scene and its log, with an empty status line and nothing over the map.
    pub fn new(scene: &'a Scene, tense: Tense, log: LogTail<'a>) -> Self {
        Self {
            scene,
            view: None,
            tense,
            log,
            status: Status::default(),
            alert: None,
            marks: Vec::new(),
            damage_taken: 0,
            way_out: None,
            damage_coming: 0,
            tip: None,
            sidebar_key: None,
            focus: None,
            cursor: None,
            class_card: None,
            timeline: None,
        }
    }

    /// Puts a cursor on the map, and moves the focus to it.
    pub fn set_cursor(&mut self, cursor: MapCursor) {
        self.marks.push(MapMark {
            pos: cursor.pos,
            kind: MarkKind::Cursor,
        });
        self.focus = Some(cursor.pos);
        self.cursor = Some(cursor);
    }
}

/// Whether a dashboard shows the run as it is now, or a recorded moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tense {
    Present,
    Past,
}

/// The end of the log, which the dashboard shows in a pane.
#[derive(Clone, Copy)]
pub struct LogTail<'a> {
    pub log: &'a Log,
    pub rules: LogRules<'a>,
    /// Messages from this step on are new, and stand out.
    pub news_from: u64,
    /// The index of the last entry to show, if the player has scrolled back.
    pub anchor: Option<usize>,
}

/// The line that tells what the last key did.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    pub text: String,
    pub tone: StatusTone,
}

/// What sort of thing the status line says.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum StatusTone {
    #[default]
    Plain,
    Warning,
    /// It repeats messages of the log, of which the most important is of this kind.
    Message(MessageKind),
}

/// Something that is shown on a cell of the map for a while, and is no part of the scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapMark {
    pub pos: Pos,
    pub kind: MarkKind,
}

/// What a mark on the map means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MarkKind {
    Cursor,
    /// What is being aimed would cross this cell.
    AimedPath,
    /// An enemy was last seen here.
    LostEnemy,
    /// An enemy that the hero cannot see has struck from here.
    UnseenEnemy,
    /// The hero has just taken damage.
    HeroHurt,
    /// A blow or a missile has just hit the monster here.
    MonsterHit,
    /// Something else, such as fire, has just hurt the monster here.
    MonsterHurt,
    /// A missile, or a bolt of an element, has just crossed this cell.
    Missile(Option<Element>),
    /// A blast or a breath has just reached this cell.
    Blast(Option<Element>),
    /// Somebody has just been pushed across this cell.
    PushTrail,
    /// A monster that is dead already, shown until the missile that killed it arrives.
    Victim {
        glyph: Glyph,
        color: KindColor,
    },
    /// A monster has just died here.
    Death,
}

/// A cursor on the map, with a description of the cell that it is on.
#[derive(Clone)]
pub struct MapCursor {
    pub pos: Pos,
    /// Whether the mouse put it there. The map must then not scroll away under the mouse.
    pub is_under_mouse: bool,
    pub title: String,
    pub text: String,
}

/// Introduces the hero's class before the first action.
pub struct ClassCard {
    pub name: String,
    pub description: String,
    pub hints: Vec<Hint>,
}

/// Where a recording stands, and how fast it plays.
pub struct Timeline {
    pub title: String,
    pub step: u64,
    pub last_step: u64,
    /// The speed in words, or "paused".
    pub speed: String,
}
