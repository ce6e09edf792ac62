//! The settings' colours and glyphs, resolved for this terminal.

use ratatui::style::{Color, Modifier, Style};

use super::abilities::Abilities;
use super::color::{self, Rgb, mix};
use crate::config::Settings;
use crate::config::settings::{Charset, ColorDepth, Glyphs, Palette, ThemeName};
use crate::rules::{Class, Hue, Paint};
use crate::text::{Figure, Kind, Symbol};
use crate::world::Tile;

/// The pool of light has this many rings; each costs a step about 60 bytes. One more shade is for
/// what is only remembered.
pub const RINGS: usize = 2;
pub const REMEMBERED: usize = RINGS;
/// Percent of the full light in each ring.
const RING_LIGHT: [u32; RINGS] = [100, 55];

#[derive(Clone, Debug)]
pub struct Theme {
    pub ascii: bool,
    pub glyphs: Glyphs,
    /// Plain text on the background. The other styles are laid over it.
    pub base: Style,
    pub strong: Style,
    pub muted: Style,
    pub border: Style,
    pub accent: Style,
    pub danger: Style,
    pub good: Style,
    pub selected: Style,
    pub highlight: Style,
    palette: Palette,
    depth: ColorDepth,
    /// The glyph and the whole style of each tile in each shade.
    tiles: Vec<[(char, Style); RINGS + 1]>,
}

impl Theme {
    pub fn new(settings: &Settings, terminal: Abilities) -> Self {
        let (choice, themes) = (&settings.theme, &settings.themes);
        let (palette, depth) = match (choice.name, choice.colors) {
            (ThemeName::Monochrome, _) => (&themes.dark, ColorDepth::None),
            (ThemeName::Dark, depth) => (&themes.dark, depth),
            (ThemeName::Light, depth) => (&themes.light, depth),
            (ThemeName::HighContrast, depth) => (&themes.high_contrast, depth),
        };
        let depth = if depth == ColorDepth::Auto { terminal.colors } else { depth };
        let ascii = choice.glyphs == Charset::Ascii || (choice.glyphs == Charset::Auto && !terminal.unicode);
        let color = |paint: Paint| color::nearest(rgb(palette, paint), depth);
        let ink = |paint: Paint| ink(palette, paint, depth);
        let reversed = Style::new().add_modifier(Modifier::REVERSED);
        let has_shades = matches!(depth, ColorDepth::Truecolor | ColorDepth::Indexed);
        let mut theme = Self {
            ascii,
            glyphs: if ascii { &settings.glyphs.ascii } else { &settings.glyphs.unicode }.clone(),
            base: ink(palette.text).bg(color(palette.background)),
            strong: ink(palette.white).bold(),
            muted: ink(palette.muted),
            border: ink(palette.border),
            accent: ink(palette.accent).bold().not_dim(),
            danger: ink(palette.red).bold(),
            good: ink(palette.green),
            selected: if has_shades {
                Style::new().bg(color(palette.selection))
            } else {
                ink(palette.text).patch(reversed)
            },
            highlight: ink(palette.yellow).bg(color(palette.background)).patch(reversed),
            palette: palette.clone(),
            depth,
            tiles: Vec::new(),
        };
        let shades = |number: u8| std::array::from_fn(|shade| theme.shade_tile(Tile::from_number(number), shade));
        theme.tiles = (0..=Tile::Stall as u8).map(shades).collect();
        theme
    }

    fn color(&self, rgb: Rgb) -> Color {
        color::nearest(rgb, self.depth)
    }

    pub fn paint(&self, paint: Paint) -> Style {
        ink(&self.palette, paint, self.depth)
    }

    pub fn hue(&self, hue: Hue) -> Style {
        self.paint(Paint::Hue(hue))
    }

    /// Towards the background, as for what is remembered and not seen.
    fn faded(&self, paint: Paint, percent: u32) -> Style {
        let (ink, background) = (rgb(&self.palette, paint), rgb(&self.palette, self.palette.background));
        match self.depth {
            _ if percent == 0 => self.paint(paint),
            ColorDepth::None | ColorDepth::Basic => self.paint(self.palette.text).dim(),
            _ => Style::new().fg(self.color(mix(ink, background, percent))),
        }
    }

    fn shade_tile(&self, tile: Tile, shade: usize) -> (char, Style) {
        let palette = &self.palette;
        let Some(glyph) = self.glyphs.tile(tile) else { return (' ', self.base) };
        let fade = if shade == REMEMBERED { palette.brightness } else { 0 };
        let ink = match tile {
            Tile::StairsUp | Tile::StairsDown => self.hue(Hue::Yellow).bold(),
            Tile::Stall => self.hue(Hue::Green).bold(),
            Tile::Door => self.faded(Paint::Hue(Hue::Brown), fade / 2),
            Tile::Floor => self.faded(palette.floor, fade),
            // Its glyph is faint already.
            Tile::Corridor => self.faded(palette.floor, fade / 3),
            _ => self.faded(palette.wall, fade),
        };
        // Not every terminal with few colours can dim.
        let ink = if matches!(self.depth, ColorDepth::None | ColorDepth::Basic) && shade != REMEMBERED {
            ink.bold().not_dim()
        } else {
            ink
        };
        let light = RING_LIGHT.get(shade).filter(|_| tile.is_open() && self.depth != ColorDepth::Basic).unwrap_or(&0);
        let ground = mix(rgb(palette, palette.background), rgb(palette, palette.light), *light);
        (glyph.char(), ink.bg(self.color(ground)))
    }

    pub fn tile(&self, tile: Tile, shade: usize) -> (char, Style) {
        self.tiles[tile as usize][shade]
    }

    pub fn hero(&self) -> (char, Style) {
        (self.glyphs.hero.char(), self.strong)
    }

    pub fn figure(&self, figure: &Figure) -> (char, Style) {
        let initial = || figure.name.chars().find(char::is_ascii_alphabetic).unwrap_or('?');
        let glyph = Some(figure.glyph.char()).filter(|glyph| !self.ascii || glyph.is_ascii()).unwrap_or_else(initial);
        (glyph, self.paint(figure.color).bold())
    }

    pub fn symbol(&self, symbol: Symbol) -> (char, Style) {
        let (glyph, hue) = match symbol {
            Symbol::Gold => (self.glyphs.gold, Hue::Yellow),
            Symbol::Trap => (self.glyphs.trap, Hue::Red),
            // Reversed, since a ruleset may give the prize the glyph of gold.
            Symbol::Prize { unicode, ascii } => {
                return (if self.ascii { ascii } else { unicode }.char(), self.hue(Hue::Magenta).bold().reversed());
            }
            Symbol::Item(class) => (
                self.glyphs.class(class),
                match class {
                    Class::Weapon | Class::Armor => Hue::Blue,
                    Class::Ring => Hue::Orange,
                    Class::Wand => Hue::Cyan,
                    Class::Potion => Hue::Magenta,
                    Class::Scroll => Hue::White,
                    Class::Food => Hue::Brown,
                },
            ),
        };
        (glyph.char(), self.hue(hue).bold())
    }

    pub fn message(&self, kind: Kind) -> Style {
        self.paint(match kind {
            Kind::Info => self.palette.muted,
            Kind::Combat => self.palette.text,
            Kind::Floor => self.palette.accent,
            Kind::Wound => Paint::Hue(Hue::Red),
            Kind::Danger => Paint::Hue(Hue::Orange),
            Kind::Kill => Paint::Hue(Hue::Green),
            Kind::Gold => Paint::Hue(Hue::Yellow),
            Kind::Items => Paint::Hue(Hue::Cyan),
        })
    }

    pub fn health(&self, percent: u32) -> Style {
        self.hue(match percent {
            0..=30 => Hue::Red,
            31..=60 => Hue::Yellow,
            _ => Hue::Green,
        })
    }
}

fn ink(palette: &Palette, paint: Paint, depth: ColorDepth) -> Style {
    match color::nearest(rgb(palette, paint), depth) {
        // Some palettes make this gray the colour of the background.
        Color::Indexed(8) => Style::new().fg(color::nearest(rgb(palette, palette.text), depth)).dim(),
        color => Style::new().fg(color),
    }
}

fn rgb(palette: &Palette, paint: Paint) -> Rgb {
    let hue = match paint {
        Paint::Rgb(rgb) => return rgb,
        Paint::Hue(hue) => hue,
    };
    let Palette { red, orange, yellow, green, cyan, blue, magenta, brown, gray, white, .. } = *palette;
    let hues = [red, orange, yellow, green, cyan, blue, magenta, brown, gray, white];
    // One hue may be set to another's name. A circle of such names has no colour, and gets gray.
    let mut names = std::iter::successors(Some(hues[hue as usize]), |&paint| match paint {
        Paint::Hue(hue) => Some(hues[hue as usize]),
        Paint::Rgb(_) => None,
    });
    names
        .by_ref()
        .take(hues.len())
        .find_map(|paint| if let Paint::Rgb(rgb) = paint { Some(rgb) } else { None })
        .unwrap_or([128; 3])
}
