//! Describes a page of text. The front end wraps it to the width that it has.

use super::hint::Hint;
use crate::grid::Dir;
use crate::input::Key;
use crate::rules::{Glyph, KindColor};
use crate::scene::{ObjectSymbol, Scene, TerrainAppearance};
use crate::text::{ReviewSection, RunSummary};

/// A page to read, which may be longer than the display.
pub struct Page<'a> {
    pub title: &'a str,
    pub body: PageBody<'a>,
    /// The number of laid-out lines that the player has scrolled past.
    pub top: usize,
    /// The hint for the key that scrolls on. It is shown only if the page does not fit.
    pub scroll_hint: Option<Hint>,
}

/// What a page holds.
pub enum PageBody<'a> {
    Text {
        blocks: Vec<PageBlock>,
        /// Paragraphs are wrapped at this many columns, even if there is room for more.
        max_width: usize,
    },
    Ending(&'a Ending),
    /// The monsters and things in view, and the hero's gear and conditions.
    InView(&'a Scene),
}

/// One piece of a page. Each begins on a new line.
#[derive(Clone, Debug)]
pub enum PageBlock {
    /// An empty line.
    Gap,
    /// A short line, whose parts may differ in tone.
    Line(Vec<TextSpan>),
    Paragraph(String, Tone),
    /// A paragraph that hangs beside an icon.
    IconParagraph(Icon, String),
    /// The keys that move the hero, arranged by direction.
    Compasses(Vec<Compass>),
    /// Commands with their keys.
    Keys(Vec<KeyHelp>),
    /// What the glyphs of the map mean.
    Legend(Vec<LegendEntry>),
}

impl PageBlock {
    /// Makes a short line that is all in one tone.
    pub fn line(text: impl Into<String>, tone: Tone) -> Self {
        Self::Line(vec![TextSpan::text(text, tone)])
    }
}

/// A part of a line.
#[derive(Clone, Debug)]
pub enum TextSpan {
    Text(String, Tone),
    Icon(Icon),
}

impl TextSpan {
    pub fn text(text: impl Into<String>, tone: Tone) -> Self {
        Self::Text(text.into(), tone)
    }
}

/// The part that some text plays. The theme gives each tone its style.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Plain,
    /// A name, or something else that should catch the eye.
    Strong,
    /// An aside or an explanation.
    Muted,
    /// A heading or a key.
    Accent,
    Good,
    Danger,
}

/// Something from the map, shown in text by its glyph.
#[derive(Clone, Copy, Debug)]
pub enum Icon {
    Hero,
    /// It stands for all monsters.
    AnyMonster,
    Monster {
        glyph: Glyph,
        color: KindColor,
    },
    LostEnemy,
    ComingBlow,
    Thing(ObjectSymbol),
    Terrain(TerrainAppearance),
}

/// One set of keys for the eight directions.
#[derive(Clone, Debug)]
pub struct Compass {
    pub title: &'static str,
    /// Directions that have no key in this set are left out.
    pub keys: Vec<(Dir, Key)>,
}

/// A command on the help page.
#[derive(Clone, Debug)]
pub struct KeyHelp {
    pub keys: Vec<Key>,
    pub description: &'static str,
}

/// A glyph of the map, and its meaning.
#[derive(Clone, Debug)]
pub struct LegendEntry {
    pub icon: Icon,
    pub name: String,
}

/// How a finished run went.
pub struct Ending {
    pub summary: RunSummary,
    pub review: Vec<ReviewSection>,
    /// The run's place among the scores, in words. It may be empty.
    pub rank: String,
    /// Where the run was kept, or why it was not. It may be empty.
    pub note: String,
}
