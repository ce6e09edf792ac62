//! Turns the settings' colours and glyphs into styles that this terminal can show.

use ratatui::style::{Color, Style};

use super::color::{self, Rgb};
use super::spans::StyledGlyph;
use crate::config::Settings;
use crate::config::settings::{Charset, ColorDepth, Glyphs, Palette, ThemeName};
use crate::rules::{Element, Hue, ItemClass, KindColor};
use crate::scene::{Attitude, ObjectSymbol, SceneMonster};
use crate::screen::{Capabilities, Icon, MarkKind, Tone};
use crate::text::MessageKind;

/// A hue may be set to the name of another. A longer chain than this must be a circle.
const MAX_HUE_ALIASES: usize = 10;
/// The colour of hues that name each other in a circle.
const FALLBACK_GRAY: Rgb = [128; 3];

/// A theme is light if its background is brighter than this.
const MAX_DARK_BRIGHTNESS: u32 = 127;

/// The least contrast of text, creatures and items, and that of terrain, as WCAG measures it.
pub(super) const TEXT_CONTRAST: f32 = 4.5;
const TERRAIN_CONTRAST: f32 = 3.0;

/// Bare floor shows this when a blow is about to fall on it. Other ground keeps its own glyph.
pub(super) const MARKED_FLOOR_GLYPH: char = '×';
const UNSEEN_ENEMY_GLYPH: char = '?';

/// The styles and glyphs that everything is drawn with.
#[derive(Clone, Debug)]
pub struct Theme {
    /// Whether only ASCII may be drawn.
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
    /// The row under a cursor.
    pub selected: Style,
    /// Text that a search has found.
    pub highlight: Style,
    pub(super) palette: Palette,
    pub(super) depth: ColorDepth,
    /// The least contrast of terrain in sight with its own background.
    pub(super) terrain_contrast: f32,
}

/// How a mark changes a cell of the map.
pub struct MarkLook {
    /// The glyph for a cell on which nobody stands. Without one, the cell keeps its own.
    pub glyph: Option<char>,
    pub style: Style,
}

impl Theme {
    pub fn new(settings: &Settings, terminal: Capabilities) -> Self {
        let chosen = &settings.theme;
        let palette = match chosen.name {
            ThemeName::Auto if terminal.is_light => &settings.themes.light,
            ThemeName::Auto | ThemeName::Dark | ThemeName::Monochrome => &settings.themes.dark,
            ThemeName::Light => &settings.themes.light,
            ThemeName::HighContrast => &settings.themes.high_contrast,
        };
        let depth = if chosen.name == ThemeName::Monochrome {
            ColorDepth::None
        } else if chosen.colors == ColorDepth::Auto {
            terminal.colors
        } else {
            chosen.colors
        };
        let ascii = chosen.glyphs == Charset::Ascii
            || (chosen.glyphs == Charset::Auto && !terminal.unicode);
        let glyphs = if ascii {
            &settings.glyphs.ascii
        } else {
            &settings.glyphs.unicode
        };

        let color_of = |paint: KindColor| color::nearest(resolve(palette, paint), depth);
        let text_in = |paint: KindColor| text_style(palette, paint, depth);
        let background = color_of(palette.background);
        let has_subtle_colors = matches!(depth, ColorDepth::Truecolor | ColorDepth::Indexed);
        let selected = if has_subtle_colors {
            Style::new().bg(color_of(palette.selection))
        } else {
            text_in(palette.text).reversed()
        };

        Self {
            ascii,
            glyphs: glyphs.clone(),
            base: text_in(palette.text).bg(background),
            strong: text_in(palette.white).bold(),
            muted: text_in(palette.muted),
            border: text_in(palette.border),
            accent: text_in(palette.accent).bold().not_dim(),
            danger: text_in(palette.red).bold(),
            good: text_in(palette.green),
            selected,
            highlight: text_in(palette.yellow).bg(background).reversed(),
            palette: palette.clone(),
            depth,
            terrain_contrast: if chosen.name == ThemeName::HighContrast {
                TEXT_CONTRAST
            } else {
                TERRAIN_CONTRAST
            },
        }
    }

    /// Returns the nearest colour that the terminal has.
    pub(super) fn color(&self, rgb: Rgb) -> Color {
        color::nearest(rgb, self.depth)
    }

    /// Gives a style the contrast of at least `ratio` with its own background.
    pub(super) fn readable(&self, style: Style, ratio: f32) -> Style {
        match (style.fg, style.bg) {
            (Some(foreground), Some(background)) => style.fg(color::with_contrast(
                foreground, background, ratio, self.depth,
            )),
            _ => style,
        }
    }

    /// Returns the style of whatever is on a cell where a blow is about to fall.
    pub(super) fn marked(&self, style: Style) -> Style {
        let style = style.bold().not_dim().not_reversed();
        match self.depth {
            ColorDepth::None => style.reversed().underlined(),
            // Among 16 colours, red is taken by walls and fire, and only white is readable on magenta.
            ColorDepth::Basic => style.fg(self.color([255; 3])).bg(self.color([170, 0, 170])),
            _ => {
                let background = self.color(self.rgb(self.palette.mark));
                self.readable(style.bg(background), TEXT_CONTRAST)
            }
        }
    }

    /// Does the same for the map. Without colour, the solid block there is left to the hero.
    pub(super) fn marked_on_map(&self, style: Style) -> Style {
        match self.depth {
            ColorDepth::None => self.marked(style).not_reversed(),
            _ => self.marked(style),
        }
    }

    /// Returns the style for a solid block of a hue, with its glyph cut out of it.
    pub(super) fn block(&self, hue: Hue) -> Style {
        let background = self.color(self.rgb(self.palette.background));
        self.hue(hue).bg(background).bold().reversed()
    }

    /// Returns the style of the warning that the hero stands in harm.
    pub(super) fn alarm(&self) -> Style {
        // A yellow that is dark enough for a light theme is a dull brown.
        let hue = if self.is_light() {
            Hue::Red
        } else {
            Hue::Yellow
        };
        self.block(hue)
    }

    pub(super) fn is_light(&self) -> bool {
        is_light(&self.palette)
    }

    /// Returns the exact colour of a paint in this theme.
    pub(super) fn rgb(&self, paint: KindColor) -> Rgb {
        resolve(&self.palette, paint)
    }

    /// Returns the style for text in this paint.
    pub fn paint(&self, paint: KindColor) -> Style {
        text_style(&self.palette, paint, self.depth)
    }

    pub fn hue(&self, hue: Hue) -> Style {
        self.paint(KindColor::Hue(hue))
    }

    pub fn tone(&self, tone: Tone) -> Style {
        match tone {
            Tone::Plain => Style::new(),
            Tone::Strong => self.strong,
            Tone::Muted => self.muted,
            Tone::Accent => self.accent,
            Tone::Good => self.good,
            Tone::Danger => self.danger,
        }
    }

    /// Returns the style for a message of the log.
    pub fn message(&self, kind: MessageKind) -> Style {
        match kind {
            MessageKind::Info => self.paint(self.palette.muted),
            MessageKind::Combat => self.paint(self.palette.text),
            MessageKind::Floor => self.paint(self.palette.accent),
            MessageKind::Wound => self.hue(Hue::Red),
            MessageKind::Danger => self.hue(Hue::Orange),
            MessageKind::Kill => self.hue(Hue::Green),
            MessageKind::Gold => self.hue(Hue::Yellow),
            MessageKind::Items => self.hue(Hue::Cyan),
            MessageKind::Note => self.hue(Hue::Magenta),
        }
    }

    /// Returns the style for this much health.
    pub fn health(&self, percent: u32) -> Style {
        match percent {
            0..=30 => self.hue(Hue::Red),
            31..=60 => self.hue(Hue::Yellow),
            _ => self.hue(Hue::Green),
        }
    }

    pub fn hero(&self) -> StyledGlyph {
        StyledGlyph::new(self.glyphs.hero.char(), self.block(Hue::White))
    }

    /// Returns the hero on a marked cell: still a solid block, and like none of the marks around it.
    pub(super) fn marked_hero(&self) -> StyledGlyph {
        let mut look = self.hero();
        look.style = if self.depth == ColorDepth::None {
            look.style.underlined()
        } else if self.is_light() {
            // The block is reversed, so this colours the glyph.
            look.style.bg(self.color(self.rgb(self.palette.mark)))
        } else {
            self.alarm()
        };
        look
    }

    /// Returns how a monster looks. In ASCII, its initial replaces a glyph that cannot be shown.
    pub fn monster(&self, monster: &SceneMonster) -> StyledGlyph {
        let mut glyph = monster.glyph.char();
        if self.ascii && !glyph.is_ascii() {
            let initial = monster.name.chars().find(char::is_ascii_alphabetic);
            glyph = initial.unwrap_or('?');
        }
        let mut style = self.paint(monster.color).bold();
        if monster.attitude == Attitude::Ally {
            style = style.underlined();
        }
        StyledGlyph::new(glyph, style)
    }

    /// Returns how an item, or another thing on the ground, looks.
    pub fn thing(&self, symbol: ObjectSymbol) -> StyledGlyph {
        let (glyph, style) = match symbol {
            ObjectSymbol::Gold => (self.glyphs.gold, self.hue(Hue::Yellow)),
            ObjectSymbol::Key => (self.glyphs.key, self.hue(Hue::Yellow)),
            ObjectSymbol::Trap => (self.glyphs.trap, self.hue(Hue::Red)),
            ObjectSymbol::Item(class) => {
                (self.glyphs.for_item_class(class), self.hue(item_hue(class)))
            }
            ObjectSymbol::Prize { unicode, ascii } => {
                let glyph = if self.ascii { ascii } else { unicode };
                // It is reversed, since a ruleset may give the prize the glyph of gold.
                (glyph, self.hue(Hue::Magenta).reversed())
            }
        };
        StyledGlyph::new(glyph.char(), style.bold())
    }

    pub fn icon(&self, icon: Icon) -> StyledGlyph {
        match icon {
            Icon::Hero => self.hero(),
            Icon::AnyMonster => StyledGlyph::new('A', self.danger),
            Icon::Monster { glyph, color } => {
                StyledGlyph::new(glyph.char(), self.paint(color).bold())
            }
            Icon::LostEnemy => StyledGlyph::new(UNSEEN_ENEMY_GLYPH, self.muted.reversed()),
            Icon::ComingBlow => {
                StyledGlyph::new(MARKED_FLOOR_GLYPH, self.marked_on_map(self.strong))
            }
            Icon::Thing(symbol) => self.thing(symbol),
            Icon::Terrain(look) => self.terrain_sample(&look),
        }
    }

    pub fn mark(&self, kind: MarkKind) -> MarkLook {
        let (glyph, style) = match kind {
            MarkKind::Cursor => (None, self.accent),
            MarkKind::AimedPath => (Some('•'), self.hue(Hue::Cyan)),
            MarkKind::LostEnemy => (Some(UNSEEN_ENEMY_GLYPH), self.muted.reversed()),
            MarkKind::UnseenEnemy => (Some(UNSEEN_ENEMY_GLYPH), self.danger.reversed()),
            MarkKind::HeroHurt => (None, self.hue(Hue::Red)),
            MarkKind::MonsterHit => (None, self.hue(Hue::White)),
            MarkKind::MonsterHurt => (None, self.hue(Hue::Orange)),
            MarkKind::Missile(None) => (Some('•'), self.hue(Hue::White)),
            MarkKind::Missile(Some(element)) => (Some('*'), self.hue(element_hue(element)).bold()),
            MarkKind::Blast(element) => {
                (Some('▒'), self.hue(element.map_or(Hue::White, element_hue)))
            }
            MarkKind::PushTrail => (Some('∙'), self.strong),
            MarkKind::Victim { glyph, color } => (Some(glyph.char()), self.paint(color).bold()),
            MarkKind::Death => (Some('%'), self.danger),
        };
        MarkLook { glyph, style }
    }
}

fn item_hue(class: ItemClass) -> Hue {
    match class {
        ItemClass::Weapon | ItemClass::Armor => Hue::Blue,
        ItemClass::Ring => Hue::Orange,
        ItemClass::Wand => Hue::Cyan,
        ItemClass::Potion => Hue::Magenta,
        ItemClass::Scroll => Hue::White,
        ItemClass::Food => Hue::Brown,
    }
}

fn element_hue(element: Element) -> Hue {
    match element {
        Element::Fire => Hue::Orange,
        Element::Cold => Hue::Cyan,
        Element::Lightning => Hue::Yellow,
        Element::Poison => Hue::Green,
    }
}

fn text_style(palette: &Palette, paint: KindColor, depth: ColorDepth) -> Style {
    let color = color::nearest(resolve(palette, paint), depth);
    let plain = || Style::new().fg(color::nearest(resolve(palette, palette.text), depth));
    match color {
        // Some terminals give dark gray the colour of the background, so dimmed text stands in for it.
        Color::Indexed(color::DARK_GRAY) => plain().dim(),
        // The yellow of most terminals cannot be read on white.
        Color::Indexed(color::YELLOW) if is_light(palette) => plain(),
        _ => Style::new().fg(color),
    }
}

fn is_light(palette: &Palette) -> bool {
    color::brightness(resolve(palette, palette.background)) > MAX_DARK_BRIGHTNESS
}

/// Follows the names of hues through the palette until it comes to a colour.
fn resolve(palette: &Palette, mut paint: KindColor) -> Rgb {
    for _ in 0..=MAX_HUE_ALIASES {
        match paint {
            KindColor::Rgb(rgb) => return rgb,
            KindColor::Hue(hue) => paint = paint_of_hue(palette, hue),
        }
    }
    FALLBACK_GRAY
}

fn paint_of_hue(palette: &Palette, hue: Hue) -> KindColor {
    match hue {
        Hue::Red => palette.red,
        Hue::Orange => palette.orange,
        Hue::Yellow => palette.yellow,
        Hue::Green => palette.green,
        Hue::Cyan => palette.cyan,
        Hue::Blue => palette.blue,
        Hue::Magenta => palette.magenta,
        Hue::Brown => palette.brown,
        Hue::Gray => palette.gray,
        Hue::White => palette.white,
    }
}
