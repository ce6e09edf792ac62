//! The settings' colours and glyphs, resolved for this terminal.

use ratatui::style::{Color, Modifier, Style};

use super::capabilities::Capabilities;
use super::color::{self, Rgb};
use crate::config::Settings;
use crate::config::settings::{Charset, ColorDepth, Glyphs, Palette, ThemeName};
use crate::rules::{Class, Hue, Paint};
use crate::scene::{Attitude, Figure, Symbol};
use crate::text::Kind;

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
    pub(super) palette: Palette,
    pub(super) depth: ColorDepth,
}

impl Theme {
    pub fn new(settings: &Settings, terminal: Capabilities) -> Self {
        let choice = &settings.theme;
        let themes = &settings.themes;
        let (palette, depth) = match (choice.name, choice.colors) {
            (ThemeName::Monochrome, _) => (&themes.dark, ColorDepth::None),
            (ThemeName::Dark, depth) => (&themes.dark, depth),
            (ThemeName::Light, depth) => (&themes.light, depth),
            (ThemeName::HighContrast, depth) => (&themes.high_contrast, depth),
        };
        let depth = if depth == ColorDepth::Auto {
            terminal.colors
        } else {
            depth
        };
        let ascii = choice.glyphs == Charset::Ascii
            || (choice.glyphs == Charset::Auto && !terminal.unicode);
        let color = |paint: Paint| color::nearest(rgb(palette, paint), depth);
        let ink = |paint: Paint| ink(palette, paint, depth);
        let reversed = Style::new().add_modifier(Modifier::REVERSED);
        let has_shades = matches!(depth, ColorDepth::Truecolor | ColorDepth::Indexed);
        Self {
            ascii,
            glyphs: if ascii {
                &settings.glyphs.ascii
            } else {
                &settings.glyphs.unicode
            }
            .clone(),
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
            highlight: ink(palette.yellow)
                .bg(color(palette.background))
                .patch(reversed),
            palette: palette.clone(),
            depth,
        }
    }

    pub(super) fn color(&self, rgb: Rgb) -> Color {
        color::nearest(rgb, self.depth)
    }

    pub(super) fn rgb(&self, paint: Paint) -> Rgb {
        rgb(&self.palette, paint)
    }

    pub fn paint(&self, paint: Paint) -> Style {
        ink(&self.palette, paint, self.depth)
    }

    pub fn hue(&self, hue: Hue) -> Style {
        self.paint(Paint::Hue(hue))
    }

    pub fn hero(&self) -> (char, Style) {
        (self.glyphs.hero.char(), self.strong)
    }

    pub fn figure(&self, figure: &Figure) -> (char, Style) {
        let initial = || {
            figure
                .name
                .chars()
                .find(char::is_ascii_alphabetic)
                .unwrap_or('?')
        };
        let glyph = Some(figure.glyph.char())
            .filter(|glyph| !self.ascii || glyph.is_ascii())
            .unwrap_or_else(initial);
        let style = self.paint(figure.color).bold();
        (
            glyph,
            if figure.attitude == Attitude::Ally {
                style.underlined()
            } else {
                style
            },
        )
    }

    pub fn symbol(&self, symbol: Symbol) -> (char, Style) {
        let (glyph, hue) = match symbol {
            Symbol::Gold => (self.glyphs.gold, Hue::Yellow),
            Symbol::Key => (self.glyphs.key, Hue::Yellow),
            Symbol::Trap => (self.glyphs.trap, Hue::Red),
            // Reversed, since a ruleset may give the prize the glyph of gold.
            Symbol::Prize { unicode, ascii } => {
                return (
                    if self.ascii { ascii } else { unicode }.char(),
                    self.hue(Hue::Magenta).bold().reversed(),
                );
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
            Kind::Note => Paint::Hue(Hue::Magenta),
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
        Color::Indexed(8) => Style::new()
            .fg(color::nearest(rgb(palette, palette.text), depth))
            .dim(),
        color => Style::new().fg(color),
    }
}

fn rgb(palette: &Palette, paint: Paint) -> Rgb {
    let hue = match paint {
        Paint::Rgb(rgb) => return rgb,
        Paint::Hue(hue) => hue,
    };
    let Palette {
        red,
        orange,
        yellow,
        green,
        cyan,
        blue,
        magenta,
        brown,
        gray,
        white,
        ..
    } = *palette;
    let hues = [
        red, orange, yellow, green, cyan, blue, magenta, brown, gray, white,
    ];
    // One hue may be set to another's name. A circle of such names has no colour, and gets gray.
    let mut names = std::iter::successors(Some(hues[hue as usize]), |&paint| match paint {
        Paint::Hue(hue) => Some(hues[hue as usize]),
        Paint::Rgb(_) => None,
    });
    names
        .by_ref()
        .take(hues.len())
        .find_map(|paint| {
            if let Paint::Rgb(rgb) = paint {
                Some(rgb)
            } else {
                None
            }
        })
        .unwrap_or([128; 3])
}
