//! The settings that are not rules: they apply at once, and no run keeps them.
//!
//! The doc comments of the fields are shown to users, through the schema. So would be those of the
//! enums and their variants, which is why they have none.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::rules::{Glyph, ItemClass, KindColor, TerrainRole};
use crate::text::LogRule;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Settings {
    pub theme: ThemeChoice,
    pub layout: LayoutSettings,
    pub ui: UiSettings,
    pub log: LogSettings,
    pub themes: Themes,
    pub glyphs: GlyphSets,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct LogSettings {
    /// What to do with the lines that a query finds: hide them, colour them, or stop for them.
    #[schemars(length(max = 100))]
    pub rules: Vec<LogRule>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct ThemeChoice {
    /// The theme. `auto` is `light` if `COLORFGBG` tells of a light terminal, and otherwise `dark`.
    pub name: ThemeName,
    /// The glyph set. `auto` follows the locale.
    pub glyphs: Charset,
    /// The colours that the terminal has. `auto` follows `COLORTERM`, `TERM` and `NO_COLOR`.
    pub colors: ColorDepth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ThemeName {
    Auto,
    Dark,
    Light,
    HighContrast,
    Monochrome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Charset {
    Auto,
    Unicode,
    Ascii,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ColorDepth {
    Auto,
    Truecolor,
    #[serde(rename = "256")]
    Indexed,
    #[serde(rename = "16")]
    Basic,
    None,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct LayoutSettings {
    /// When the sidebar shows. `auto` is from 100 columns.
    pub sidebar: Visibility,
    /// Width of the sidebar in columns.
    #[schemars(range(min = 16, max = 60))]
    pub sidebar_width: u16,
    /// Whether the sidebar has a minimap where there is room.
    pub minimap: bool,
    /// When a cell of the map is two columns wide. `auto` is when the whole floor then fits across.
    pub wide_cells: Visibility,
    /// Lines of the log pane; 0 follows the terminal's height.
    #[schemars(range(max = 50))]
    pub log_lines: u16,
    /// Whether the log pane shows.
    pub show_log: bool,
    /// Whether the stats bar shows.
    pub show_stats: bool,
    /// Whether the status line has a row of its own. If not, it is written over the map's border.
    pub show_status: bool,
    /// The map scrolls when the hero is this many cells from its edge.
    #[schemars(range(max = 125))]
    pub scroll_margin: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    Auto,
    Always,
    Never,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct UiSettings {
    /// Whether the game takes the mouse.
    pub mouse: bool,
    /// Whether missiles, blasts, hits and deaths are shown in motion.
    pub effects: bool,
    /// Whether a tip shows when it is needed, until you have followed it three times.
    pub hints: bool,
    /// Whether the game writes plain lines for a screen reader, in place of the dashboard. It applies from the next launch.
    pub screen_reader: bool,
    /// Whether the terminal's cursor stays on the hero, or on a menu's chosen row, for magnifiers and braille displays.
    pub cursor_on_hero: bool,
    /// A hit that leaves this percent of HP or less gives a warning and drops queued keys.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub low_hp_percent: u32,
    /// The classes of item that walking and exploring pick up.
    pub pick_up: Vec<ItemClass>,
    /// Milliseconds that each automatic step stays on screen.
    #[schemars(range(max = 1000))]
    pub step_delay: u64,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Themes {
    /// The default. It paints its own background, so it reads well on any terminal.
    pub dark: Palette,
    /// Ink on paper.
    pub light: Palette,
    /// Pure colours on black.
    pub high_contrast: Palette,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Palette {
    /// Behind everything.
    pub background: KindColor,
    /// Ordinary text.
    pub text: KindColor,
    /// Labels and older messages.
    pub muted: KindColor,
    /// The frames of panes.
    pub border: KindColor,
    /// Titles and keys.
    pub accent: KindColor,
    /// Behind the chosen row.
    pub selection: KindColor,
    /// Walls in sight.
    pub wall: KindColor,
    /// Ground in sight.
    pub floor: KindColor,
    /// Behind the pool of light.
    pub light: KindColor,
    /// Behind the cells on which a blow is about to fall.
    pub mark: KindColor,
    /// Percent by which cells in sight outshine remembered ones.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub brightness: u32,
    /// Danger and wounds.
    pub red: KindColor,
    /// Fire.
    pub orange: KindColor,
    /// Gold and stairs.
    pub yellow: KindColor,
    /// Health and kills.
    pub green: KindColor,
    /// Item messages, wands and cold.
    pub cyan: KindColor,
    /// Weapons and armour.
    pub blue: KindColor,
    /// Potions and the prize.
    pub magenta: KindColor,
    /// Doors and food.
    pub brown: KindColor,
    /// Drab monsters.
    pub gray: KindColor,
    /// The hero, and whatever stands out most.
    pub white: KindColor,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct GlyphSets {
    /// For terminals that show Unicode.
    pub unicode: Glyphs,
    /// For those that do not.
    pub ascii: Glyphs,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Glyphs {
    pub hero: Glyph,
    pub floor: Glyph,
    pub corridor: Glyph,
    pub door: Glyph,
    pub cave_wall: Glyph,
    pub wall_horizontal: Glyph,
    pub wall_vertical: Glyph,
    pub corner_top_left: Glyph,
    pub corner_top_right: Glyph,
    pub corner_bottom_left: Glyph,
    pub corner_bottom_right: Glyph,
    pub stairs_up: Glyph,
    pub stairs_down: Glyph,
    pub merchant: Glyph,
    pub trap: Glyph,
    pub gold: Glyph,
    pub key: Glyph,
    pub weapon: Glyph,
    pub armor: Glyph,
    pub ring: Glyph,
    pub wand: Glyph,
    pub potion: Glyph,
    pub scroll: Glyph,
    pub food: Glyph,
}

impl Glyphs {
    /// Returns the glyph of terrain with this role, or `None` if it is drawn blank.
    pub fn for_terrain_role(&self, role: TerrainRole) -> Option<Glyph> {
        let glyph = match role {
            TerrainRole::Rock => return None,
            TerrainRole::CaveWall => self.cave_wall,
            TerrainRole::Wall => self.wall_horizontal,
            TerrainRole::Floor => self.floor,
            TerrainRole::Corridor => self.corridor,
            TerrainRole::Doorway => self.door,
            TerrainRole::StairsUp => self.stairs_up,
            TerrainRole::StairsDown => self.stairs_down,
            TerrainRole::Stall | TerrainRole::Landmark => self.merchant,
        };
        Some(glyph)
    }

    pub fn for_item_class(&self, class: ItemClass) -> Glyph {
        match class {
            ItemClass::Weapon => self.weapon,
            ItemClass::Armor => self.armor,
            ItemClass::Ring => self.ring,
            ItemClass::Wand => self.wand,
            ItemClass::Potion => self.potion,
            ItemClass::Scroll => self.scroll,
            ItemClass::Food => self.food,
        }
    }
}
