//! Renders a whole floor as lines of text, for printing outside the game.

use crossterm::style::{Color as AnsiColor, ContentStyle};
use ratatui::style::{Color, Style};

use super::scenery::Scenery;
use super::spans::StyledGlyph;
use super::theme::Theme;
use crate::grid::Pos;
use crate::scene::Scene;

/// Returns a line for each row of the floor. With `in_color`, the lines hold ANSI escape codes.
pub fn floor_as_text(scene: &Scene, theme: &Theme, in_color: bool) -> Vec<String> {
    let floor = scene.known_map.bounds();
    let mut lines = Vec::new();
    for y in 0..floor.height {
        let mut line = String::new();
        for x in 0..floor.width {
            let cell = cell_at(Pos::new(x, y), scene, theme);
            if in_color {
                line += &ansi_style(cell.style).apply(cell.glyph).to_string();
            } else {
                line.push(cell.glyph);
            }
        }
        if !in_color {
            line.truncate(line.trim_end().len());
        }
        lines.push(line);
    }
    lines
}

/// Returns the monster at `pos`, or else the topmost thing, or else the terrain.
fn cell_at(pos: Pos, scene: &Scene, theme: &Theme) -> StyledGlyph {
    let terrain = Scenery { scene, theme }.at(pos);
    let monster = scene.monsters.iter().find(|monster| monster.pos == pos);
    let thing = scene.things.iter().rfind(|thing| thing.pos == pos);

    let mut cell = if let Some(monster) = monster {
        theme.monster(monster)
    } else if let Some(thing) = thing {
        theme.thing(thing.symbol)
    } else {
        terrain
    };
    cell.style.bg = terrain.style.bg;
    cell
}

fn ansi_style(style: Style) -> ContentStyle {
    ContentStyle {
        foreground_color: style.fg.and_then(ansi_color),
        background_color: style.bg.and_then(ansi_color),
        ..ContentStyle::new()
    }
}

fn ansi_color(color: Color) -> Option<AnsiColor> {
    match color {
        Color::Rgb(r, g, b) => Some(AnsiColor::Rgb { r, g, b }),
        Color::Indexed(index) => Some(AnsiColor::AnsiValue(index)),
        _ => None,
    }
}
