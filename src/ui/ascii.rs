//! For terminals that show only ASCII.

use ratatui::buffer::{Buffer, CellWidth};
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

/// Replaces what has been drawn, so it comes last.
pub struct ToAscii;

impl Widget for ToAscii {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        for place in area.positions() {
            let cell = &mut buffer[place];
            let Some(c) = cell
                .symbol()
                .chars()
                .next()
                .filter(|_| !cell.symbol().is_ascii())
            else {
                continue;
            };
            let is_wide = cell.cell_width() > 1;
            let style = cell.style();
            cell.set_char(stand_in(c));
            if is_wide {
                buffer.set_style(Rect::new(place.x, place.y, 2, 1), style);
            }
        }
    }
}

fn stand_in(c: char) -> char {
    match c {
        _ if c.is_ascii() => c,
        '─' | '·' | '░' | '□' | '−' => '-',
        '│' => '|',
        '╭' | '╮' | '╰' | '╯' | '├' | '┤' => '+',
        '█' | '■' | '▇' | '▆' | '┃' => '#',
        '━' => '=',
        '▀' => '"',
        '▅' | '▄' => 'o',
        '▃' | '▂' | '▁' => '_',
        '×' => 'x',
        '›' | '▶' => '>',
        '↑' => '^',
        '↓' => 'v',
        '…' => '~',
        '•' => '*',
        _ => '?',
    }
}
