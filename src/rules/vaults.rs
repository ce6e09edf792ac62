//! Vaults, which are rooms drawn by hand as text.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::{self, is_default};
use super::{CatalogEntry, Dungeon, Glyph, Id, ItemClass};
use crate::grid::{Grid, Pos};

/// The glyphs that need no legend: wall, floor, door, gold, the two stairs, and anything.
pub const BUILT_IN_GLYPHS: &str = "#.+*<> ";

/// A room that is drawn as text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Vault {
    /// This text draws the vault: `#` is wall, `.` floor, `+` a door, `*` gold, and `<` and `>` are
    /// stairs. A space is not part of it.
    #[schemars(extend("format" = "map"))]
    pub map: String,
    /// This says what each other glyph of the map stands for.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("propertyNames" = { "type": "string", "format": "glyph" }))]
    pub legend: BTreeMap<Glyph, LegendEntry>,
    /// It always appears on this floor, and nowhere at random.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 1000))]
    pub floor: Option<u32>,
    /// It appears at random from this floor on.
    #[serde(default = "defaults::one::<u32>")]
    #[schemars(range(min = 1, max = 1000))]
    pub min_depth: u32,
    /// It appears at random down to this floor.
    #[serde(default = "defaults::max_depth")]
    #[schemars(range(min = 1, max = 1000))]
    pub max_depth: u32,
    /// The higher its weight, the more often it is chosen among a floor's vaults. With 0, it never
    /// is.
    #[serde(default = "defaults::ten")]
    #[schemars(range(max = 10_000))]
    pub weight: u32,
    /// It appears only in the regions with these ids. If the list is empty, it appears in all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub regions: Vec<Id>,
    /// These things get the hero past its obstacle, as a lever or a potion may. Each is put outside
    /// it, on the same floor.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 9))]
    pub remedies: Vec<LegendEntry>,
    /// If true, it is dark.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dark: bool,
}

/// What stands on one cell of a vault. The cell is floor, unless other ground is named.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LegendEntry {
    /// The cell has the terrain with these ids, at most one for each layer.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 3))]
    pub terrain: Vec<Id>,
    /// The monster with this id stands here. A vault that comes by chance leaves out a unique, or a
    /// monster of weight 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub monster: Option<Id>,
    /// A random monster from this many floors deeper stands here.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 1000))]
    pub guard: Option<u32>,
    /// If true, the monster is a captive, who joins the hero when freed.
    #[serde(skip_serializing_if = "is_default")]
    pub captive: bool,
    /// The item with this id lies here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<Id>,
    /// A random item of one of these classes lies here.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub loot: Vec<ItemClass>,
    /// If true, the item is a fine one: identified, and of high quality.
    #[serde(skip_serializing_if = "is_default")]
    pub fine: bool,
    /// If true, taking the item makes the other `lent` items of the vault vanish.
    #[serde(skip_serializing_if = "is_default")]
    pub lent: bool,
    /// The trap with this id is hidden here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trap: Option<Id>,
    /// Each cell with this glyph becomes one of these other glyphs, at random.
    #[serde(skip_serializing_if = "String::is_empty")]
    #[schemars(length(max = 40))]
    pub any_of: String,
    /// All cells with this glyph become the same one of these other glyphs, at random.
    #[serde(skip_serializing_if = "String::is_empty")]
    #[schemars(length(max = 40))]
    pub one_of: String,
}

impl LegendEntry {
    /// Returns the glyphs of `any_of` and `one_of`.
    pub fn choices(&self) -> impl Iterator<Item = char> {
        self.any_of.chars().chain(self.one_of.chars())
    }

    pub fn has_choices(&self) -> bool {
        !self.any_of.is_empty() || !self.one_of.is_empty()
    }
}

impl CatalogEntry for Vault {}

/// One row of a vault's drawing, and where it is in the text of `map`.
pub struct VaultRow<'a> {
    pub glyphs: &'a str,
    /// The line of the text, counted from 0.
    pub line: usize,
    /// The column of that line at which the row begins, counted from 0.
    pub column: usize,
}

impl Vault {
    /// Returns the rows of the drawing, without the empty lines before and after it, and without
    /// the indentation that all its rows share.
    pub fn rows(&self) -> Vec<VaultRow<'_>> {
        let lines: Vec<&str> = self.map.trim_end().lines().map(str::trim_end).collect();
        let shared_indent = lines
            .iter()
            .filter(|text| !text.is_empty())
            .map(|text| text.len() - text.trim_start_matches(' ').len())
            .min()
            .unwrap_or(0);

        lines
            .into_iter()
            .enumerate()
            .skip_while(|(_, text)| text.is_empty())
            .map(|(line, text)| VaultRow {
                glyphs: text.get(shared_indent..).unwrap_or_default(),
                line,
                column: shared_indent,
            })
            .collect()
    }

    /// Returns the drawing as a grid. Short rows are filled with spaces, since editors drop those
    /// at the ends of lines.
    pub fn drawing(&self) -> Grid<char> {
        let rows = self.rows();
        let width = rows
            .iter()
            .map(|row| row.glyphs.chars().count())
            .max()
            .unwrap_or(0);
        let mut drawing = Grid::new(width as i32, rows.len() as i32, ' ');
        for (y, row) in rows.iter().enumerate() {
            for (x, glyph) in row.glyphs.chars().enumerate() {
                drawing[Pos::new(x as i32, y as i32)] = glyph;
            }
        }
        drawing
    }

    /// Returns the legend's entry for `glyph`, if it has one.
    pub fn legend_entry(&self, glyph: char) -> Option<&LegendEntry> {
        self.legend.get(&Glyph::try_from(glyph).ok()?)
    }

    /// Returns the glyphs that `glyph` may end up as: its random choices, or else itself.
    pub fn outcomes(&self, glyph: char) -> Vec<char> {
        match self.legend_entry(glyph) {
            Some(entry) if entry.has_choices() => entry.choices().collect(),
            _ => vec![glyph],
        }
    }

    /// Returns whether the legend names this kind of monster.
    pub fn has_monster(&self, id: Id) -> bool {
        self.legend.values().any(|entry| entry.monster == Some(id))
    }

    /// Returns whether a drawing of this size fits on a floor. Unless it is the whole floor, it
    /// needs two cells on each side for tunnels to pass.
    pub fn fits(&self, width: i32, height: i32, dungeon: &Dungeon) -> bool {
        let margin = if self.is_whole_floor() { 0 } else { 4 };
        width + margin <= dungeon.width && height + margin <= dungeon.height
    }

    /// Returns whether it has both stairs, which makes it the whole of its floor.
    pub fn is_whole_floor(&self) -> bool {
        self.map.contains('<') && self.map.contains('>')
    }
}
