//! Decides how the terrain looks: each cell's glyph, and its colours in the light that falls on it.

use ratatui::style::Style;

use super::color::{self, Rgb, mix};
use super::spans::StyledGlyph;
use super::theme::Theme;
use crate::config::settings::{ColorDepth, Glyphs};
use crate::grid::Pos;
use crate::rules::{Glyph, Hue, KindColor, TerrainId, TerrainRole};
use crate::scene::{Scene, TerrainAppearance};
use crate::world::{Footing, KnownMap, Tile};

/// The hero's light is at full strength up to this squared distance, in columns.
const NEAR_SQUARED_DISTANCE: i32 = 40;
/// Further out it has this strength. Each further ring would cost a step about 60 bytes of output.
const FAR_LIGHT_PERCENT: u32 = 55;
/// Each level of a glow mixes this much of its source's colour into a cell.
const GLOW_PERCENT_PER_LEVEL: u32 = 7;
/// A gas mixes this much of its colour into what lies under it.
const GAS_PERCENT: u32 = 65;

/// On a light theme, a terrain's glyph is at most this bright.
const MAX_GLYPH_BRIGHTNESS_ON_LIGHT: u32 = 95;
/// On a light theme, a terrain's background is brought to this brightness before it is mixed in.
const TINT_BRIGHTNESS_ON_LIGHT: u32 = 110;
/// The least and the most of it that is then mixed in. A brighter colour gets more.
const MIN_TINT_PERCENT: u32 = 15;
const MAX_TINT_PERCENT: u32 = 55;

/// How well the hero sees a cell.
#[derive(Clone, Copy, PartialEq)]
pub enum Shade {
    Near,
    Far,
    /// The cell is out of sight.
    Remembered,
}

/// The terrain of a scene, in a theme.
#[derive(Clone, Copy)]
pub struct Scenery<'a> {
    pub scene: &'a Scene,
    pub theme: &'a Theme,
}

impl Scenery<'_> {
    /// Returns how the terrain at `pos` looks, with its background.
    pub fn at(&self, pos: Pos) -> StyledGlyph {
        let theme = self.theme;
        let tile = self.scene.known_map.tile(pos);
        let Some(look) = self.visible_layer(tile) else {
            return StyledGlyph::new(' ', theme.base);
        };
        let glyph = if is_drawn_with_lines(look) {
            wall_glyph(&self.scene.known_map, pos, &theme.glyphs).char()
        } else {
            theme.terrain_glyph(look)
        };

        let shade = self.shade(pos, tile);
        let mut style = theme.terrain_style(look, shade);
        style = style.bg(theme.color(self.background(tile, shade)));
        if shade != Shade::Remembered {
            style = theme.readable(style, theme.terrain_contrast);
            // With no backgrounds to tint, a line sets danger apart.
            if tile.footing == Footing::Harmful && theme.has_few_colors() {
                style = style.underlined();
            }
        }
        StyledGlyph::new(glyph, style)
    }

    /// Returns what fills the second column of a wide cell whose first column shows `glyph`.
    pub fn filler(&self, pos: Pos, glyph: char) -> char {
        let tile = self.scene.known_map.tile(pos);
        let glyphs = &self.theme.glyphs;
        let is_drawn_with_lines = self.visible_layer(tile).is_some_and(is_drawn_with_lines);
        if is_drawn_with_lines {
            let goes_on_right = [
                glyphs.wall_horizontal,
                glyphs.corner_top_left,
                glyphs.corner_bottom_left,
            ];
            if goes_on_right.iter().any(|other| other.char() == glyph) {
                glyphs.wall_horizontal.char()
            } else {
                ' '
            }
        } else if tile.role.is_wall() || glyph == glyphs.corridor.char() {
            glyph
        } else {
            ' '
        }
    }

    fn shade(&self, pos: Pos, tile: Tile) -> Shade {
        if !tile.in_sight {
            return Shade::Remembered;
        }
        // A character is twice as high as it is wide, so doubling the rows makes the light round.
        let dx = pos.x - self.scene.hero_pos.x;
        let dy = 2 * (pos.y - self.scene.hero_pos.y);
        if dx * dx + dy * dy <= NEAR_SQUARED_DISTANCE {
            Shade::Near
        } else {
            Shade::Far
        }
    }

    /// Looks a layer up in the scene's palette. Ids count from 1, and 0 means an empty layer.
    fn look_of(&self, layer: TerrainId) -> Option<&TerrainAppearance> {
        let index = usize::from(layer.0).checked_sub(1)?;
        self.scene.palette.get(index)
    }

    /// Returns the layer whose glyph shows: the topmost, except that nothing hides a landmark.
    fn visible_layer(&self, tile: Tile) -> Option<&TerrainAppearance> {
        let top_down = tile.cell.layers().rev();
        let mut looks = top_down.filter_map(|layer| self.look_of(layer));
        if tile.role.is_landmark() {
            looks.find(|look| look.role == tile.role)
        } else {
            looks.next()
        }
    }

    /// Returns the background colour that a layer brings, if any.
    fn tint_of(&self, layer: TerrainId) -> Option<Rgb> {
        let paint = self.look_of(layer)?.background?;
        Some(self.theme.terrain_background(paint))
    }

    /// Mixes a cell's background from its terrain, the hero's light, any glow and any gas.
    fn background(&self, tile: Tile, shade: Shade) -> Rgb {
        let theme = self.theme;
        let unlit = theme.rgb(theme.palette.background);
        if theme.depth == ColorDepth::Basic {
            return unlit;
        }
        let own_tint = self
            .tint_of(tile.cell.surface)
            .or_else(|| self.tint_of(tile.cell.ground));
        if shade == Shade::Remembered {
            return own_tint.map_or(unlit, |tint| mix(tint, unlit, theme.palette.brightness));
        }

        let mut rgb = match own_tint {
            Some(tint) => tint,
            None if tile.role.is_wall() => unlit,
            None if shade == Shade::Near => self.light(),
            None => mix(unlit, self.light(), FAR_LIGHT_PERCENT),
        };
        if let Some(source) = self.look_of(tile.glow.source)
            && let Some(glow) = source.color
        {
            let percent = GLOW_PERCENT_PER_LEVEL * u32::from(tile.glow.level);
            rgb = mix(rgb, theme.rgb(glow), percent);
        }
        if let Some(gas) = self.tint_of(tile.cell.gas) {
            rgb = mix(rgb, gas, GAS_PERCENT);
        }
        rgb
    }

    /// Returns the colour of the hero's light. A region's own colour suits only a dark theme.
    fn light(&self) -> Rgb {
        let theme = self.theme;
        match self.scene.light {
            Some(region_light) if !theme.is_light() => theme.rgb(region_light),
            _ => theme.rgb(theme.palette.light),
        }
    }
}

fn is_drawn_with_lines(look: &TerrainAppearance) -> bool {
    look.role == TerrainRole::Wall && look.glyph.is_none()
}

/// Picks the line or the corner that joins a wall to its neighbours.
fn wall_glyph(known_map: &KnownMap, pos: Pos, glyphs: &Glyphs) -> Glyph {
    const LEFT_RIGHT_UP_DOWN: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

    let mut joins = LEFT_RIGHT_UP_DOWN.map(|(dx, dy)| runs_beside_room(known_map, pos, dx, dy));
    // A wall that has been seen only from outside its room follows the walls next to it.
    if !joins.contains(&true) {
        joins = LEFT_RIGHT_UP_DOWN.map(|(dx, dy)| {
            let neighbor = known_role(known_map, pos.offset(dx, dy));
            matches!(neighbor, Some(TerrainRole::Wall | TerrainRole::Doorway))
        });
    }

    let [left, right, up, down] = joins;
    let is_corner = left != right && up != down;
    if is_corner && down && right {
        glyphs.corner_top_left
    } else if is_corner && down {
        glyphs.corner_top_right
    } else if is_corner && right {
        glyphs.corner_bottom_left
    } else if is_corner {
        glyphs.corner_bottom_right
    } else if (left && right) || !(up || down) {
        glyphs.wall_horizontal
    } else {
        glyphs.wall_vertical
    }
}

/// Whether the wall at `pos` goes on toward `(dx, dy)`, with a known room along one side of it.
fn runs_beside_room(known_map: &KnownMap, pos: Pos, dx: i32, dy: i32) -> bool {
    let is_room = |cell: Pos| {
        known_role(known_map, cell).is_some_and(|role| {
            !role.is_wall() && !matches!(role, TerrainRole::Corridor | TerrainRole::Doorway)
        })
    };
    // Swapping the two offsets gives a step at right angles.
    let has_room_beside =
        |cell: Pos| is_room(cell.offset(dy, dx)) || is_room(cell.offset(-dy, -dx));

    let next = pos.offset(dx, dy);
    !is_room(next) && (has_room_beside(pos) || has_room_beside(next))
}

fn known_role(known_map: &KnownMap, pos: Pos) -> Option<TerrainRole> {
    let tile = known_map.tile(pos);
    tile.is_known().then_some(tile.role)
}

impl Theme {
    /// Returns how one kind of terrain looks by itself, as in the legend.
    pub(super) fn terrain_sample(&self, look: &TerrainAppearance) -> StyledGlyph {
        let mut style = self.terrain_style(look, Shade::Near);
        if let Some(paint) = look.background
            && self.depth != ColorDepth::Basic
        {
            style = style.bg(self.color(self.terrain_background(paint)));
        }
        StyledGlyph::new(
            self.terrain_glyph(look),
            self.readable(style, self.terrain_contrast),
        )
    }

    /// Returns the terrain's own glyph if it can be shown, or else the theme's for its role.
    fn terrain_glyph(&self, look: &TerrainAppearance) -> char {
        let own = if self.ascii {
            let usual_if_ascii = look.glyph.filter(|glyph| glyph.char().is_ascii());
            look.ascii_glyph.or(usual_if_ascii)
        } else {
            look.glyph
        };
        own.or_else(|| self.glyphs.for_terrain_role(look.role))
            .map_or(' ', Glyph::char)
    }

    /// Returns the style of a terrain's glyph, without a background.
    pub(super) fn terrain_style(&self, look: &TerrainAppearance, shade: Shade) -> Style {
        let rgb = match look.color {
            Some(own) => self.terrain_foreground(own),
            None => self.rgb(self.paint_of_role(look.role)),
        };
        let fade_percent = self.fade_percent(look.role);
        let is_faded = shade == Shade::Remembered && fade_percent > 0;

        if self.has_few_colors() {
            // Not every such terminal can dim, so what is in sight is also bold.
            return if !is_faded {
                self.paint(KindColor::Rgb(rgb)).bold().not_dim()
            } else if look.color.is_some() {
                self.paint(KindColor::Rgb(rgb)).dim()
            } else {
                self.paint(self.palette.text).dim()
            };
        }

        if is_faded {
            let faded = mix(rgb, self.rgb(self.palette.background), fade_percent);
            Style::new().fg(self.color(faded))
        } else if look.role.is_landmark() {
            Style::new().fg(self.color(rgb)).bold()
        } else {
            Style::new().fg(self.color(rgb))
        }
    }

    /// Returns the colour for terrain that has none of its own.
    fn paint_of_role(&self, role: TerrainRole) -> KindColor {
        match role {
            TerrainRole::StairsUp | TerrainRole::StairsDown => KindColor::Hue(Hue::Yellow),
            TerrainRole::Stall | TerrainRole::Landmark => KindColor::Hue(Hue::Green),
            TerrainRole::Doorway => KindColor::Hue(Hue::Brown),
            TerrainRole::Corridor | TerrainRole::Floor => self.palette.floor,
            TerrainRole::Rock | TerrainRole::CaveWall | TerrainRole::Wall => self.palette.wall,
        }
    }

    /// Returns how far terrain fades out of sight. What is faint, or must be found again, fades less.
    fn fade_percent(&self, role: TerrainRole) -> u32 {
        let usual = self.palette.brightness;
        match role {
            TerrainRole::StairsUp
            | TerrainRole::StairsDown
            | TerrainRole::Stall
            | TerrainRole::Landmark => 0,
            TerrainRole::Corridor => usual / 3,
            TerrainRole::Doorway => usual / 2,
            TerrainRole::Floor | TerrainRole::Rock | TerrainRole::CaveWall | TerrainRole::Wall => {
                usual
            }
        }
    }

    fn has_few_colors(&self) -> bool {
        matches!(self.depth, ColorDepth::None | ColorDepth::Basic)
    }

    /// Terrain gives its colours as for a dark theme. This darkens a glyph's for a light one.
    fn terrain_foreground(&self, paint: KindColor) -> Rgb {
        match paint {
            KindColor::Rgb(rgb) if self.is_light() => {
                let brightness = color::brightness(rgb).min(MAX_GLYPH_BRIGHTNESS_ON_LIGHT);
                color::with_brightness(rgb, brightness)
            }
            _ => self.rgb(paint),
        }
    }

    /// Terrain gives its colours as for a dark theme. This makes a background pale for a light one.
    fn terrain_background(&self, paint: KindColor) -> Rgb {
        let rgb = self.rgb(paint);
        if !self.is_light() {
            return rgb;
        }
        let tint = color::with_brightness(rgb, TINT_BRIGHTNESS_ON_LIGHT);
        let percent = (MIN_TINT_PERCENT + color::brightness(rgb) / 2).min(MAX_TINT_PERCENT);
        mix(self.rgb(self.palette.background), tint, percent)
    }
}
