//! Quiets what has been drawn behind a popup.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier};

use super::color;
use super::theme::Theme;

/// How far the colours behind a popup fade toward the background.
const DIM_PERCENT: u32 = 60;

const UPRIGHT_BORDERS: [&str; 12] = ["│", "╭", "╮", "╰", "╯", "├", "┤", "║", "╔", "╗", "╚", "╝"];
const LEVEL_BORDERS: [&str; 2] = ["─", "═"];

/// Dims all but the status line, which tells what a choice did.
pub fn dim(buffer: &mut Buffer, theme: &Theme) {
    let background = theme.rgb(theme.palette.background);
    let faded = |shade: Color| {
        let rgb = color::exact(shade)?;
        Some(theme.color(color::mix(rgb, background, DIM_PERCENT)))
    };

    let status_width = usize::from(buffer.area.width);
    for cell in buffer.content.iter_mut().skip(status_width) {
        cell.modifier.remove(Modifier::BOLD);
        match faded(cell.fg) {
            Some(foreground) => cell.fg = foreground,
            None => cell.modifier.insert(Modifier::DIM),
        }
        if Some(cell.bg) != theme.base.bg {
            cell.bg = faded(cell.bg).unwrap_or(cell.bg);
        }
    }
}

/// Erases the text to the left and the right of `popup`, as far as the next border or the `map`.
pub fn clear_scraps(buffer: &mut Buffer, popup: Rect, map: Rect, theme: &Theme) {
    let screen = buffer.area;
    for y in popup.intersection(screen).rows().map(|row| row.y) {
        let leftward = (screen.x..popup.x).rev().map(|x| Position::new(x, y));
        clear_stretch(buffer, leftward, map, theme);
        let rightward = (popup.right()..screen.right()).map(|x| Position::new(x, y));
        clear_stretch(buffer, rightward, map, theme);
    }
}

fn clear_stretch(
    buffer: &mut Buffer,
    outward: impl Iterator<Item = Position>,
    map: Rect,
    theme: &Theme,
) {
    let is_text = |place: &Position| {
        !map.contains(*place) && !UPRIGHT_BORDERS.contains(&buffer[*place].symbol())
    };
    let stretch: Vec<Position> = outward.take_while(is_text).collect();

    // A label on a border gives way to the border's own line.
    let mut cells_of_row = stretch.iter().map(|&place| &buffer[place]);
    let line = cells_of_row
        .find(|cell| LEVEL_BORDERS.contains(&cell.symbol()))
        .cloned();
    for place in stretch {
        let cell = &mut buffer[place];
        match &line {
            Some(line) => *cell = line.clone(),
            None => {
                cell.reset();
                cell.set_style(theme.base);
            }
        }
    }
}
