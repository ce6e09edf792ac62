//! Drawn rooms.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::{self, is_default};
use super::{Class, Dungeon, Glyph, Id, Kind};
use crate::grid::{Grid, Pos};

/// The glyphs that need no legend: wall, floor, door, gold, the two stairs, and anything.
pub const BUILT_IN_GLYPHS: &str = "#.+*<> ";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Vault {
    /// Its rows: `#` wall, `.` floor, `+` door, `*` gold, `<` and `>` stairs, a space for anything.
    #[schemars(extend("format" = "map"))]
    pub map: String,
    /// What each other glyph stands for.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("propertyNames" = { "type": "string", "format": "glyph" }))]
    pub legend: BTreeMap<Glyph, Stamp>,
    /// The floor that always has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 1000))]
    pub floor: Option<u32>,
    /// The first floor that it appears on at random.
    #[serde(default = "defaults::one::<u32>")]
    #[schemars(range(min = 1, max = 1000))]
    pub min_depth: u32,
    /// The last.
    #[serde(default = "defaults::deepest")]
    #[schemars(range(min = 1, max = 1000))]
    pub max_depth: u32,
    /// Relative chance among the vaults of a floor; 0 is never.
    #[serde(default = "defaults::ten")]
    #[schemars(range(max = 10_000))]
    pub weight: u32,
    /// Ids of the regions that it appears in. If empty, all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub regions: Vec<Id>,
    /// What gets the hero past its obstacle. Each is put outside it, on the same floor.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 9))]
    pub remedies: Vec<Stamp>,
    /// Whether it is dark.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dark: bool,
}

/// What stands on one cell. It has floor under it, unless it names other ground.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Stamp {
    /// Ids of terrain, one for each layer.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 3))]
    pub terrain: Vec<Id>,
    /// The id of a monster.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub monster: Option<Id>,
    /// A random monster from this many floors deeper.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 1000))]
    pub guard: Option<u32>,
    /// Whether the monster is a captive, who joins the hero when freed.
    #[serde(skip_serializing_if = "is_default")]
    pub captive: bool,
    /// The id of an item.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<Id>,
    /// A random item of one of these classes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub loot: Vec<Class>,
    /// Whether that item is a good one, and known for what it is.
    #[serde(skip_serializing_if = "is_default")]
    pub fine: bool,
    /// Whether taking it makes the vault's other such items vanish.
    #[serde(skip_serializing_if = "is_default")]
    pub lent: bool,
    /// The id of a trap.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trap: Option<Id>,
    /// Other glyphs. Each cell becomes one of them at random.
    #[serde(skip_serializing_if = "String::is_empty")]
    #[schemars(length(max = 40))]
    pub any_of: String,
    /// Other glyphs. All its cells become the same one of them.
    #[serde(skip_serializing_if = "String::is_empty")]
    #[schemars(length(max = 40))]
    pub one_of: String,
}

impl Kind for Vault {}

impl Vault {
    /// Without the empty lines before and after, and without the margin that all rows share.
    /// Each comes with the row and the column of the text at which it begins.
    pub fn rows(&self) -> Vec<((usize, usize), &str)> {
        let mut rows: Vec<(usize, &str)> =
            self.map.lines().map(str::trim_end).enumerate().collect();
        while rows.pop_if(|(_, row)| row.is_empty()).is_some() {}
        let indent = |row: &str| row.len() - row.trim_start_matches(' ').len();
        let margin = rows
            .iter()
            .filter(|(_, row)| !row.is_empty())
            .map(|(_, row)| indent(row))
            .min()
            .unwrap_or(0);
        let drawn = rows.into_iter().skip_while(|(_, row)| row.is_empty());
        drawn
            .map(|(number, row)| ((number, margin), row.get(margin..).unwrap_or_default()))
            .collect()
    }

    /// Editors drop spaces at the ends of lines, so short rows are filled with them.
    pub fn drawing(&self) -> Grid<char> {
        let rows = self.rows();
        let width = rows
            .iter()
            .map(|(_, row)| row.chars().count())
            .max()
            .unwrap_or(0);
        let mut drawing = Grid::new(width as i32, rows.len() as i32, ' ');
        for (y, (_, row)) in (0..).zip(rows) {
            for (x, glyph) in (0..).zip(row.chars()) {
                drawing[Pos::new(x, y)] = glyph;
            }
        }
        drawing
    }

    pub fn stamp(&self, glyph: char) -> Option<&Stamp> {
        self.legend.get(&Glyph::try_from(glyph).ok()?)
    }

    /// The glyphs that `glyph` may end up as.
    pub fn outcomes(&self, glyph: char) -> Vec<char> {
        let others = self
            .stamp(glyph)
            .into_iter()
            .flat_map(|stamp| stamp.any_of.chars().chain(stamp.one_of.chars()));
        let others: Vec<char> = others.collect();
        if others.is_empty() {
            vec![glyph]
        } else {
            others
        }
    }

    /// Whether a drawing of this size fits on a floor, with room to dig round it.
    pub fn fits(&self, width: i32, height: i32, dungeon: &Dungeon) -> bool {
        let margin = if self.is_whole_floor() { 0 } else { 4 };
        width + margin <= dungeon.width && height + margin <= dungeon.height
    }

    /// With both stairs, it is all of its floor.
    pub fn is_whole_floor(&self) -> bool {
        self.map.contains('<') && self.map.contains('>')
    }
}
