//! Turns a frame into the fewest bytes that bring the screen up to date.
//!
//! Setting a colour takes several times the bytes of moving the cursor, so changed cells go out
//! grouped by style and not in reading order.

use std::cmp::Reverse;
use std::io::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use crate::ui::{Frame, to_ascii};

const ATTRIBUTES: [(Modifier, &str); 3] = [(Modifier::BOLD, "1;"), (Modifier::DIM, "2;"), (Modifier::REVERSED, "7;")];

/// A style in a form that sorts. A blank has no foreground, and takes any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Ink {
    background: u32,
    attributes: u16,
    foreground: Option<u32>,
}

const DEFAULT: u32 = 0;
const INDEXED: u32 = 1 << 24;
const RGB: u32 = 2 << 24;

impl Ink {
    fn of(cell: &Cell) -> Self {
        let number = |color: Color| match color {
            Color::Rgb(r, g, b) => RGB | u32::from_be_bytes([0, r, g, b]),
            Color::Indexed(index) => INDEXED | u32::from(index),
            _ => DEFAULT,
        };
        if cell.symbol() == " " && !cell.modifier.contains(Modifier::REVERSED) {
            return Self { background: number(cell.bg), attributes: 0, foreground: None };
        }
        Self { background: number(cell.bg), attributes: cell.modifier.bits(), foreground: Some(number(cell.fg)) }
    }
}

#[derive(Debug, Default)]
pub struct Painter {
    /// What the terminal shows.
    screen: Buffer,
    ascii: bool,
    /// The terminal's style and cursor, where they are known.
    ink: Option<Ink>,
    at: Option<Position>,
    cursor_shows: bool,
    changed: Vec<(Ink, u16, u16)>,
    bytes: Vec<u8>,
}

impl Painter {
    pub fn changes(&mut self, frame: &Frame, ascii: bool) -> &[u8] {
        let buffer = &frame.buffer;
        self.bytes.clear();
        let everything = self.screen.area != buffer.area || self.ascii != ascii;
        if everything {
            (self.screen, self.ascii) = (buffer.clone(), ascii);
            self.bytes.extend(b"\x1b[0m\x1b[?25l\x1b[2J");
            (self.ink, self.cursor_shows) = (None, false);
        }
        for y in 0..buffer.area.height {
            self.compare_row(frame, y, everything);
        }
        let mut changed = std::mem::take(&mut self.changed);
        changed.sort_unstable();
        // Going through the styles back and forth spares each frame its first change of colour.
        if changed.last().is_some_and(|&(ink, ..)| Some(ink) == self.ink) {
            changed.sort_unstable_by_key(|&(ink, y, x)| (Reverse(ink), y, x));
        }
        for group in changed.chunk_by_mut(|a, b| a.0 == b.0) {
            chain_neighbours(group);
            group.iter().for_each(|&(ink, y, x)| self.put(Position::new(x, y), ink, buffer[(x, y)].symbol()));
        }
        changed.clear();
        self.changed = changed;
        if let Some(cursor) = frame.cursor {
            self.move_to(cursor);
        }
        if std::mem::replace(&mut self.cursor_shows, frame.cursor.is_some()) != self.cursor_shows {
            self.bytes.extend(if self.cursor_shows { b"\x1b[?25h" } else { b"\x1b[?25l" });
        }
        &self.bytes
    }

    fn compare_row(&mut self, frame: &Frame, y: u16, everything: bool) {
        let buffer = &frame.buffer;
        let row = usize::from(y) * usize::from(buffer.area.width)..usize::from(y + 1) * usize::from(buffer.area.width);
        let (new, old) = (&buffer.content[row.clone()], &mut self.screen.content[row]);
        let is_wide = |cell: &Cell| cell.symbol().len() > 1 && cell.symbol().width() != 1;
        let (first, mut has_wide) = (self.changed.len(), false);
        for x in frame.touched(y).map(usize::from).filter(|_| !everything) {
            if new[x] != old[x] && (new[x].symbol() != old[x].symbol() || Ink::of(&new[x]) != Ink::of(&old[x])) {
                has_wide |= is_wide(&new[x]) || is_wide(&old[x]) || (x > 0 && is_wide(&new[x - 1]));
                old[x].clone_from(&new[x]);
                self.changed.push((Ink::of(&new[x]), y, x as u16));
            }
        }
        // A wide character spills into the next cell, so its row goes out whole and in order.
        if (has_wide && !self.ascii) || everything {
            self.changed.truncate(first);
            let mut x = 0;
            while let Some(cell) = new.get(x) {
                let spills = !self.ascii && is_wide(cell);
                let has_room = new.get(x + 1).is_some_and(|next| next.symbol() == " ");
                self.put(
                    Position::new(x as u16, y),
                    Ink::of(cell),
                    if spills && !has_room { " " } else { cell.symbol() },
                );
                x += 1 + usize::from(spills && has_room);
            }
        }
    }

    fn put(&mut self, place: Position, ink: Ink, symbol: &str) {
        self.move_to(place);
        self.set_ink(ink);
        if self.ascii {
            self.bytes.push(symbol.chars().next().map_or(' ', to_ascii) as u8);
        } else {
            self.bytes.extend(symbol.as_bytes());
        }
        // Terminals disagree on where the last column and a wide character leave the cursor.
        let is_certain = place.x + 1 < self.screen.area.width && (symbol.len() == 1 || symbol.width() == 1);
        self.at = is_certain.then_some(Position::new(place.x + 1, place.y));
    }

    fn move_to(&mut self, to: Position) {
        _ = match self.at.replace(to) {
            Some(from) if from == to => Ok(()),
            Some(from) if from.y == to.y && from.x + 1 == to.x => self.bytes.write_all(b"\x1b[C"),
            Some(from) if from.y == to.y && from.x < to.x => write!(self.bytes, "\x1b[{}C", to.x - from.x),
            Some(from) if from.y == to.y => write!(self.bytes, "\x1b[{}D", from.x - to.x),
            // In raw mode a line feed only goes down.
            Some(from) if from.y + 1 == to.y && (to.x..to.x + 5).contains(&from.x) => {
                self.bytes.write_all(&b"\n\x08\x08\x08\x08"[..usize::from(1 + from.x - to.x)])
            }
            Some(from) if from.y + 1 == to.y && from.x + 1 == to.x => self.bytes.write_all(b"\n\x1b[C"),
            Some(from) if from.y + 1 == to.y && from.x < to.x => write!(self.bytes, "\n\x1b[{}C", to.x - from.x),
            Some(from) if from.y + 1 == to.y => write!(self.bytes, "\n\x1b[{}D", from.x - to.x),
            _ => write!(self.bytes, "\x1b[{};{}H", to.y + 1, to.x + 1),
        };
    }

    fn set_ink(&mut self, wanted: Ink) {
        const PLAIN: Ink = Ink { background: DEFAULT, attributes: 0, foreground: Some(DEFAULT) };
        let start = self.bytes.len();
        self.bytes.extend(b"\x1b[");
        let mut now = self.ink.unwrap_or(PLAIN);
        let dropped = Modifier::from_bits_retain(now.attributes & !wanted.attributes);
        if dropped.intersects(Modifier::BOLD | Modifier::DIM) && wanted.foreground.is_some() {
            self.bytes.extend(b"22;");
            now.attributes &= Modifier::REVERSED.bits();
        }
        if dropped.contains(Modifier::REVERSED) {
            self.bytes.extend(b"27;");
            now.attributes &= !Modifier::REVERSED.bits();
        }
        for (_, code) in
            ATTRIBUTES.iter().filter(|(modifier, _)| modifier.bits() & wanted.attributes & !now.attributes != 0)
        {
            self.bytes.extend(code.as_bytes());
        }
        if let Some(foreground) = wanted.foreground.filter(|&color| Some(color) != now.foreground) {
            self.push_color(foreground, 30);
        }
        if wanted.background != now.background {
            self.push_color(wanted.background, 40);
        }
        self.ink = Some(Ink {
            attributes: now.attributes | wanted.attributes,
            foreground: wanted.foreground.or(now.foreground),
            ..wanted
        });
        if self.bytes.pop() == Some(b';') { self.bytes.push(b'm') } else { self.bytes.truncate(start) }
    }

    /// `layer` is 30 for the foreground and 40 for the background.
    fn push_color(&mut self, color: u32, layer: u8) {
        _ = match (color & (INDEXED | RGB), color.to_be_bytes()) {
            (RGB, [_, r, g, b]) => write!(self.bytes, "{};2;{r};{g};{b};", layer + 8),
            (INDEXED, [.., index @ ..8]) => write!(self.bytes, "{};", layer + index),
            (INDEXED, [.., index @ ..16]) => write!(self.bytes, "{};", layer + 52 + index),
            (INDEXED, [.., index]) => write!(self.bytes, "{};5;{index};", layer + 8),
            _ => write!(self.bytes, "{};", layer + 9),
        };
    }
}

/// Reorders cells that are in reading order, so that the cursor follows each edge of the light downwards.
fn chain_neighbours(cells: &mut [(Ink, u16, u16)]) {
    /// Among more cells than this, a search would cost more than it saves.
    const LOOK_AHEAD: usize = 32;
    for next in 1..cells.len() {
        let (_, from_y, from_x) = cells[next - 1];
        let is_near = |&(_, y, x): &(Ink, u16, u16)| {
            (y == from_y && x == from_x + 1) || (y == from_y + 1 && x.abs_diff(from_x) <= 3)
        };
        if let Some(found) = cells[next..].iter().take(LOOK_AHEAD).position(is_near) {
            cells[next..=next + found].rotate_right(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Rect;
    use ratatui::style::Style;

    use super::*;
    use crate::rng::Rng;

    #[test]
    fn a_terminal_ends_up_showing_the_frame_whatever_it_showed_before() {
        let (mut rng, mut painter, mut terminal) =
            (Rng::new(1), Painter::default(), vt100::Parser::new(6.try_into().unwrap(), 20.try_into().unwrap(), 0));
        let mut frame = Frame::default();
        frame.buffer.resize(Rect::new(0, 0, 20, 6));
        let colors = [Color::Reset, Color::Indexed(3), Color::Indexed(9), Color::Indexed(200), Color::Rgb(1, 2, 3)];
        for _ in 0..2000 {
            for _ in 0..rng.below(5) {
                let style = Style::reset().fg(rng.pick(&colors).unwrap()).bg(rng.pick(&colors).unwrap());
                let style =
                    rng.pick(&[style, style.bold(), style.dim(), style.reversed(), style.bold().reversed()]).unwrap();
                let text = rng.pick(&["a", " ", "·─", "xy z", "勇", "    "]).unwrap();
                frame.buffer.set_string(rng.below(20) as u16, rng.below(6) as u16, text, style);
            }
            terminal.process(painter.changes(&frame, false));
            for place in frame.area().positions() {
                let (wanted, shown) = (&frame.buffer[place], terminal.screen().cell(place.y, place.x).unwrap());
                if shown.is_wide_continuation() || (wanted.symbol() == "勇" && !shown.is_wide()) {
                    continue;
                }
                let color = |color: vt100::Color| match color {
                    vt100::Color::Default => Color::Reset,
                    vt100::Color::Idx(index) => Color::Indexed(index),
                    vt100::Color::Rgb(r, g, b) => Color::Rgb(r, g, b),
                };
                assert_eq!((wanted.symbol().trim(), wanted.bg), (shown.contents().trim(), color(shown.bgcolor())));
                assert_eq!(wanted.modifier.contains(Modifier::REVERSED), shown.inverse());
                if wanted.symbol() != " " {
                    assert_eq!(
                        (wanted.fg, wanted.modifier.contains(Modifier::BOLD)),
                        (color(shown.fgcolor()), shown.bold())
                    );
                }
            }
        }
        assert_eq!(painter.changes(&frame, false), b"", "an unchanged frame writes nothing");
    }
}
