//! Turns a finished frame into ASCII, for terminals that show nothing else.

use ratatui::buffer::{Buffer, CellWidth};
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

/// Replaces every other character that has been drawn, so it must be rendered last.
pub struct ToAscii;

impl Widget for ToAscii {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        for place in area.positions() {
            let cell = &mut buffer[place];
            if cell.symbol().is_ascii() {
                continue;
            }
            let base_char = cell.symbol().chars().next().unwrap_or(' ');
            let is_wide = cell.cell_width() > 1;
            let style = cell.style();

            cell.set_char(ascii_for(base_char));
            // A wide character hid the next cell, which now shows and needs the same style.
            if is_wide {
                buffer.set_style(Rect::new(place.x, place.y, 2, 1), style);
            }
        }
    }
}

fn ascii_for(c: char) -> char {
    if c.is_ascii() {
        return c;
    }
    match c {
        '─' | '·' | '░' | '□' | '−' => '-',
        '│' | '║' => '|',
        '╭' | '╮' | '╰' | '╯' | '├' | '┤' | '╔' | '╗' | '╚' | '╝' => '+',
        '█' | '■' | '▇' | '▆' | '┃' => '#',
        '━' | '═' => '=',
        '▒' => '%',
        '∙' => ',',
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
