//! A whole floor as lines of text, for printing outside the game.

use crossterm::style::{Color as Ansi, ContentStyle};
use ratatui::style::{Color, Style};

use super::Theme;
use super::scenery::Scenery;
use crate::grid::Pos;
use crate::scene::Scene;

pub fn poster(scene: &Scene, theme: &Theme, in_color: bool) -> Vec<String> {
    let look = |pos: Pos| {
        let (glyph, ground) = Scenery { scene, theme }.at(pos);
        let thing = || {
            scene
                .things
                .iter()
                .rfind(|thing| thing.pos == pos)
                .map(|thing| theme.symbol(thing.symbol))
        };
        let figure = scene
            .monsters
            .iter()
            .find(|monster| monster.pos == pos)
            .map(|monster| theme.figure(monster));
        figure
            .or_else(thing)
            .map_or((glyph, ground), |(glyph, style)| {
                (
                    glyph,
                    Style {
                        bg: ground.bg,
                        ..style
                    },
                )
            })
    };
    let line = |y: i32| {
        let looks = (0..scene.chart.bounds().width).map(|x| look(Pos::new(x, y)));
        if in_color {
            looks
                .map(|(glyph, style)| ansi(style).apply(glyph).to_string())
                .collect()
        } else {
            looks
                .map(|(glyph, _)| glyph)
                .collect::<String>()
                .trim_end()
                .to_owned()
        }
    };
    (0..scene.chart.bounds().height).map(line).collect()
}

fn ansi(style: Style) -> ContentStyle {
    let color = |color: Color| match color {
        Color::Rgb(r, g, b) => Some(Ansi::Rgb { r, g, b }),
        Color::Indexed(index) => Some(Ansi::AnsiValue(index)),
        _ => None,
    };
    ContentStyle {
        foreground_color: style.fg.and_then(color),
        background_color: style.bg.and_then(color),
        ..ContentStyle::new()
    }
}
