//! The settings that are not rules: they apply at once, and no run keeps them.
//!
//! The doc comments of the fields are shown to users, through the schema. So would be those of the
//! enums and their variants, which is why they have none.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::rules::{Class, Glyph, Paint, Role};
use crate::text::LogRule;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Settings {
    pub theme: ThemeChoice,
    pub layout: LayoutSettings,
    pub ui: Ui,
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
    /// The theme.
    pub name: ThemeName,
    /// The glyph set. `auto` follows the locale.
    pub glyphs: Charset,
    /// The colours that the terminal has. `auto` follows `COLORTERM`, `TERM` and `NO_COLOR`.
    pub colors: ColorDepth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ThemeName {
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
// RENAME: UiSettings
pub struct Ui {
    /// Whether the game takes the mouse.
    pub mouse: bool,
    /// Whether hits and missiles flash.
    pub effects: bool,
    /// Whether tips show until a first run has ended.
    pub hints: bool,
    /// Whether the terminal's cursor stays on the hero, for screen readers.
    pub cursor_on_hero: bool,
    /// A hit that leaves this percent of HP or less gives a warning and drops queued keys.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub low_hp_percent: u32,
    /// The classes of item that walking and exploring pick up.
    pub pick_up: Vec<Class>,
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
    pub background: Paint,
    /// Ordinary text.
    pub text: Paint,
    /// Labels and older messages.
    pub muted: Paint,
    /// The frames of panes.
    pub border: Paint,
    /// Titles and keys.
    pub accent: Paint,
    /// Behind the chosen row.
    pub selection: Paint,
    /// Walls in sight.
    pub wall: Paint,
    /// Ground in sight.
    pub floor: Paint,
    /// Behind the pool of light.
    pub light: Paint,
    /// Percent by which cells in sight outshine remembered ones.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub brightness: u32,
    /// Danger and wounds.
    pub red: Paint,
    /// Fire.
    pub orange: Paint,
    /// Gold and stairs.
    pub yellow: Paint,
    /// Health and kills.
    pub green: Paint,
    /// Item messages, wands and cold.
    pub cyan: Paint,
    /// Weapons and armour.
    pub blue: Paint,
    /// Potions and the prize.
    pub magenta: Paint,
    /// Doors and food.
    pub brown: Paint,
    /// Drab monsters.
    pub gray: Paint,
    /// The hero, and whatever stands out most.
    pub white: Paint,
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
    // RENAME: for_terrain_role
    pub fn role(&self, role: Role) -> Option<Glyph> {
        let glyph = match role {
            Role::Rock => return None,
            Role::CaveWall => self.cave_wall,
            Role::Wall => self.wall_horizontal,
            Role::Floor => self.floor,
            Role::Corridor => self.corridor,
            Role::Doorway => self.door,
            Role::StairsUp => self.stairs_up,
            Role::StairsDown => self.stairs_down,
            Role::Stall | Role::Landmark => self.merchant,
        };
        Some(glyph)
    }

    // RENAME: for_item_class
    pub fn class(&self, class: Class) -> Glyph {
        match class {
            Class::Weapon => self.weapon,
            Class::Armor => self.armor,
            Class::Ring => self.ring,
            Class::Wand => self.wand,
            Class::Potion => self.potion,
            Class::Scroll => self.scroll,
            Class::Food => self.food,
        }
    }
}
