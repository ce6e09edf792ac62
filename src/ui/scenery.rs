//! How the ground looks: each cell's glyph, and its colours under the light that falls on it.

use ratatui::style::Style;

use super::Theme;
use super::color::{self, Rgb, mix};
use crate::config::settings::ColorDepth;
use crate::grid::Pos;
use crate::rules::{Glyph, Hue, Paint, Role, TerrainId};
use crate::scene::{Look, Scene};
use crate::world::{Footing, KnownMap, Tile};

/// The hero's pool of light is this percent as bright beyond a squared distance of `INNER_POOL` columns.
/// Each further ring would cost a step about 60 bytes.
const OUTER_POOL: u32 = 55;
const INNER_POOL: i32 = 40;
/// Percent of a source's colour that each level of its light adds.
const GLOW_STEP: u32 = 7;
/// Percent of a gas's colour in what lies under it.
const HAZE: u32 = 65;

#[derive(Clone, Copy, PartialEq)]
pub enum Shade {
    Near,
    Far,
    Remembered,
}

pub struct Scenery<'a> {
    pub scene: &'a Scene,
    pub theme: &'a Theme,
}

impl Scenery<'_> {
    pub fn at(&self, pos: Pos) -> (char, Style) {
        let scene = self.scene;
        let tile = self.scene.chart.tile(pos);
        // A cell is twice as high as it is wide, so this makes the pool look round.
        let shade = match (pos.x - scene.hero.x).pow(2) + (2 * (pos.y - scene.hero.y)).pow(2) {
            _ if !tile.lit => Shade::Remembered,
            ..=INNER_POOL => Shade::Near,
            _ => Shade::Far,
        };
        let Some(top) = self.top(tile) else {
            return (' ', self.theme.base);
        };
        let glyph = match top.role {
            Role::Wall if top.glyph.is_none() => wall_shape(&scene.chart, pos, self.theme).char(),
            _ => self.theme.terrain_glyph(top),
        };
        let ink = self
            .theme
            .terrain_ink(top, shade, tile.footing == Footing::Harm);
        (glyph, ink.bg(self.theme.color(self.backdrop(tile, shade))))
    }

    fn look(&self, layer: TerrainId) -> Option<&Look> {
        self.scene.palette.get(usize::from(layer.0).checked_sub(1)?)
    }

    /// The layer whose glyph shows. No gas hides stairs.
    fn top(&self, tile: Tile) -> Option<&Look> {
        let mut looks = tile
            .cell
            .layers()
            .rev()
            .filter_map(|layer| self.look(layer));
        looks.find(|look| look.role == tile.role || !tile.role.is_landmark())
    }

    fn backdrop(&self, tile: Tile, shade: Shade) -> Rgb {
        let theme = self.theme;
        let paper = theme.rgb(theme.palette.background);
        if theme.depth == ColorDepth::Basic {
            return paper;
        }
        let tint = |layer: TerrainId| Some(theme.backdrop(self.look(layer)?.background?));
        let own = tint(tile.cell.surface).or_else(|| tint(tile.cell.ground));
        if shade == Shade::Remembered {
            return own.map_or(paper, |own| mix(own, paper, theme.palette.brightness));
        }
        let light = self
            .scene
            .light
            .filter(|_| !theme.is_light())
            .unwrap_or(theme.palette.light);
        let pool = mix(
            paper,
            theme.rgb(light),
            if shade == Shade::Near {
                100
            } else {
                OUTER_POOL
            },
        );
        let mut rgb = own.unwrap_or(if tile.role.is_wall() { paper } else { pool });
        if let Some(source) = self.look(tile.glow.source).and_then(|source| source.color) {
            rgb = mix(
                rgb,
                theme.rgb(source),
                GLOW_STEP * u32::from(tile.glow.level),
            );
        }
        tint(tile.cell.gas).map_or(rgb, |gas| mix(rgb, gas, HAZE))
    }
}

/// A wall's line runs along each of its sides that has known room beside it.
fn wall_shape(chart: &KnownMap, pos: Pos, theme: &Theme) -> Glyph {
    let role = |dx: i32, dy: i32| {
        Some(chart.tile(pos.offset(dx, dy)))
            .filter(|tile| tile.is_known())
            .map(|tile| tile.role)
    };
    let is_room = |dx: i32, dy: i32| {
        role(dx, dy)
            .is_some_and(|it| !it.is_wall() && !matches!(it, Role::Corridor | Role::Doorway))
    };
    let runs = |(dx, dy): (i32, i32)| {
        !is_room(dx, dy)
            && [-1, 1].into_iter().any(|side| {
                is_room(dy * side, dx * side) || is_room(dx + dy * side, dy + dx * side)
            })
    };
    let sides = [(-1, 0), (1, 0), (0, -1), (0, 1)];
    let mut lines = sides.map(runs);
    // Seen only from outside, it follows the walls beside it.
    if lines == [false; 4] {
        lines = sides.map(|(dx, dy)| matches!(role(dx, dy), Some(Role::Wall | Role::Doorway)));
    }
    let glyphs = &theme.glyphs;
    match lines {
        [false, true, false, true] => glyphs.corner_top_left,
        [true, false, false, true] => glyphs.corner_top_right,
        [false, true, true, false] => glyphs.corner_bottom_left,
        [true, false, true, false] => glyphs.corner_bottom_right,
        [true, true, ..] | [_, _, false, false] => glyphs.wall_horizontal,
        _ => glyphs.wall_vertical,
    }
}

impl Theme {
    /// One kind of terrain by itself, as in the legend.
    pub fn terrain(&self, look: &Look) -> (char, Style) {
        let behind = look
            .background
            .filter(|_| self.depth != ColorDepth::Basic)
            .map(|paint| self.color(self.backdrop(paint)));
        (
            self.terrain_glyph(look),
            Style {
                bg: behind,
                ..self.terrain_ink(look, Shade::Near, false)
            },
        )
    }

    fn terrain_glyph(&self, look: &Look) -> char {
        let own = look
            .glyph
            .filter(|glyph| !self.ascii || glyph.char().is_ascii());
        let own = if self.ascii {
            look.ascii_glyph.or(own)
        } else {
            own
        };
        own.or_else(|| self.glyphs.role(look.role))
            .map_or(' ', Glyph::char)
    }

    pub(super) fn terrain_ink(&self, look: &Look, shade: Shade, is_harmful: bool) -> Style {
        let palette = &self.palette;
        // Those whose glyph is faint, or that must be found again, fade less.
        let (paint, fade) = match look.role {
            Role::StairsUp | Role::StairsDown => (Paint::Hue(Hue::Yellow), 0),
            Role::Stall | Role::Landmark => (Paint::Hue(Hue::Green), 0),
            Role::Doorway => (Paint::Hue(Hue::Brown), palette.brightness / 2),
            Role::Corridor => (palette.floor, palette.brightness / 3),
            Role::Floor => (palette.floor, palette.brightness),
            Role::Rock | Role::CaveWall | Role::Wall => (palette.wall, palette.brightness),
        };
        let rgb = look.color.map_or(self.rgb(paint), |own| self.legible(own));
        let is_faded = shade == Shade::Remembered && fade > 0;
        match self.depth {
            // With no backgrounds, only reverse sets danger apart. Not every such terminal can dim.
            ColorDepth::None | ColorDepth::Basic => {
                let plain = if is_faded && look.color.is_none() {
                    self.paint(palette.text)
                } else {
                    self.paint(Paint::Rgb(rgb))
                };
                let ink = if is_faded {
                    plain.dim()
                } else {
                    plain.bold().not_dim()
                };
                if is_harmful && shade != Shade::Remembered {
                    ink.reversed()
                } else {
                    ink
                }
            }
            _ if is_faded => {
                Style::new().fg(self.color(mix(rgb, self.rgb(palette.background), fade)))
            }
            _ if look.role.is_landmark() => Style::new().fg(self.color(rgb)).bold(),
            _ => Style::new().fg(self.color(rgb)),
        }
    }

    fn is_light(&self) -> bool {
        color::brightness(self.rgb(self.palette.background)) > 127
    }

    /// Terrain gives its colours as for a dark screen. On paper, ink must be dark and a backdrop pale.
    fn legible(&self, paint: Paint) -> Rgb {
        match paint {
            Paint::Rgb(rgb) if self.is_light() => {
                color::with_brightness(rgb, color::brightness(rgb).min(95))
            }
            _ => self.rgb(paint),
        }
    }

    fn backdrop(&self, paint: Paint) -> Rgb {
        let rgb = self.rgb(paint);
        let strength = (15 + color::brightness(rgb) / 2).min(55);
        if self.is_light() {
            mix(
                self.rgb(self.palette.background),
                color::with_brightness(rgb, 110),
                strength,
            )
        } else {
            rgb
        }
    }
}
