//! A ratatui backend that spends few bytes.
//!
//! Setting a colour takes several times the bytes of moving the cursor, so the cells that changed go
//! out grouped by style and not in reading order.

use std::io::{self, Write};

use crossterm::cursor::{Hide, MoveTo, MoveToColumn, Show};
use crossterm::{queue, terminal};
use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Size};
use ratatui::style::{Color, Modifier};

const ATTRIBUTES: [(Modifier, u8); 5] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
];

/// A colour in a form that sorts. The theme uses no named ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Pigment {
    #[default]
    Default,
    Indexed(u8),
    Rgb(u8, u8, u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Ink {
    background: Pigment,
    attributes: u16,
    foreground: Pigment,
}

impl Ink {
    fn of(cell: &Cell) -> Self {
        let pigment = |color: Color| match color {
            Color::Rgb(r, g, b) => Pigment::Rgb(r, g, b),
            Color::Indexed(index) => Pigment::Indexed(index),
            _ => Pigment::Default,
        };
        Self {
            background: pigment(cell.bg),
            attributes: cell.modifier.bits(),
            foreground: pigment(cell.fg),
        }
    }
}

#[derive(Debug, Default)]
pub struct Painter {
    pub size: Size,
    /// The terminal's style and cursor, as far as they are known.
    ink: Ink,
    row: Option<u16>,
    column: Option<u16>,
    cursor_shows: Option<bool>,
    bytes: Vec<u8>,
}

impl Painter {
    pub fn new(size: Size) -> Self {
        Self {
            size,
            ..Self::default()
        }
    }

    pub fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bytes)
    }

    fn move_to(&mut self, x: u16, y: u16) -> io::Result<()> {
        if self.row != Some(y) {
            queue!(self.bytes, MoveTo(x, y))?;
        } else if self.column != Some(x) {
            queue!(self.bytes, MoveToColumn(x))?;
        }
        self.column = Some(x);
        self.row = Some(y);
        Ok(())
    }

    /// In one sequence. crossterm sends one for each part, and under `NO_COLOR` wipes the attributes.
    fn set_ink(&mut self, wanted: Ink) -> io::Result<()> {
        let mut codes: Vec<u8> = Vec::new();
        let lost = self.ink.attributes & !wanted.attributes;
        if lost == Modifier::BOLD.bits() || lost == Modifier::DIM.bits() {
            codes.push(22);
            self.ink.attributes &= !(Modifier::BOLD | Modifier::DIM).bits();
        } else if lost != 0 {
            codes.push(0);
            self.ink = Ink::default();
        }
        let gained = Modifier::from_bits_retain(wanted.attributes & !self.ink.attributes);
        codes.extend(
            ATTRIBUTES
                .iter()
                .filter(|(modifier, _)| gained.contains(*modifier))
                .map(|(_, code)| code),
        );
        for (layer, old, new) in [
            (30, self.ink.foreground, wanted.foreground),
            (40, self.ink.background, wanted.background),
        ] {
            match new {
                _ if new == old => {}
                Pigment::Default => codes.push(layer + 9),
                Pigment::Indexed(index @ ..8) => codes.push(layer + index),
                Pigment::Indexed(index @ ..16) => codes.push(layer + 52 + index),
                Pigment::Indexed(index) => codes.extend([layer + 8, 5, index]),
                Pigment::Rgb(r, g, b) => codes.extend([layer + 8, 2, r, g, b]),
            }
        }
        self.ink = wanted;
        let Some((first, rest)) = codes.split_first() else {
            return Ok(());
        };
        write!(self.bytes, "\x1b[{first}")?;
        rest.iter()
            .try_for_each(|code| write!(self.bytes, ";{code}"))?;
        write!(self.bytes, "m")
    }

    fn set_cursor_shows(&mut self, shows: bool) -> io::Result<()> {
        let before = self.cursor_shows.replace(shows);
        match shows {
            _ if before == Some(shows) => Ok(()),
            true => queue!(self.bytes, Show),
            false => queue!(self.bytes, Hide),
        }
    }
}

impl Backend for Painter {
    type Error = io::Error;

    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, changes: I) -> io::Result<()> {
        let mut cells: Vec<_> = changes
            .map(|(x, y, cell)| (Ink::of(cell), y, x, cell.symbol()))
            .collect();
        cells.sort_unstable();
        // Going through the styles back and forth spares each frame its first change of colour.
        let mut groups: Vec<_> = cells.chunk_by(|a, b| a.0 == b.0).collect();
        if cells.last().is_some_and(|last| last.0 == self.ink) {
            groups.reverse();
        }
        for &(ink, y, x, symbol) in groups.into_iter().flatten() {
            self.move_to(x, y)?;
            self.set_ink(ink)?;
            self.bytes.extend(symbol.as_bytes());
            // Terminals disagree on the width of all but ASCII, and one wide cell must not shift its row.
            self.column = (symbol.len() == 1).then_some(x + 1);
        }
        Ok(())
    }

    fn hide_cursor(&mut self) -> io::Result<()> {
        self.set_cursor_shows(false)
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        self.set_cursor_shows(true)
    }

    fn get_cursor_position(&mut self) -> io::Result<Position> {
        Ok(Position::new(
            self.column.unwrap_or(0),
            self.row.unwrap_or(0),
        ))
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> io::Result<()> {
        let Position { x, y } = position.into();
        self.move_to(x, y)
    }

    fn clear(&mut self) -> io::Result<()> {
        self.ink = Ink::default();
        write!(self.bytes, "\x1b[0m")?;
        queue!(self.bytes, terminal::Clear(terminal::ClearType::All))
    }

    fn clear_region(&mut self, region: ClearType) -> io::Result<()> {
        if region == ClearType::All {
            self.clear()
        } else {
            Err(io::ErrorKind::Unsupported.into())
        }
    }

    fn size(&self) -> io::Result<Size> {
        Ok(self.size)
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        Ok(WindowSize {
            columns_rows: self.size,
            pixels: Size::ZERO,
        })
    }

    /// The bytes wait for [`Painter::take_bytes`], so that a frame is one write.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use ratatui::Terminal;
    use ratatui::buffer::Buffer;
    use ratatui::style::Style;

    use super::*;
    use crate::rng::Rng;

    const SIZE: Size = Size::new(20, 6);

    fn paint(terminal: &mut Terminal<Painter>, picture: &Buffer) -> Vec<u8> {
        terminal
            .draw(|frame| frame.buffer_mut().clone_from(picture))
            .unwrap();
        terminal.backend_mut().take_bytes()
    }

    fn emulator() -> vt100::Parser {
        vt100::Parser::new(
            SIZE.height.try_into().unwrap(),
            SIZE.width.try_into().unwrap(),
            0,
        )
    }

    #[test]
    fn a_terminal_ends_up_showing_the_frame_whatever_it_showed_before() {
        let mut rng = Rng::new(1);
        let mut terminal = Terminal::new(Painter::new(SIZE)).unwrap();
        let mut emulator = emulator();
        let colors = [
            Color::Reset,
            Color::Indexed(3),
            Color::Indexed(9),
            Color::Indexed(200),
            Color::Rgb(1, 2, 3),
        ];
        let mut picture = Buffer::empty(SIZE.into());
        for _ in 0..1000 {
            picture.reset();
            for y in 0..SIZE.height {
                let mut x = rng.below(4) as u16;
                while x < SIZE.width {
                    let style = Style::new()
                        .fg(rng.pick(&colors).unwrap())
                        .bg(rng.pick(&colors).unwrap());
                    let style = rng.pick(&[
                        style,
                        style.bold(),
                        style.dim(),
                        style.reversed(),
                        style.bold().reversed(),
                    ]);
                    let text = rng.pick(&["a", " ", "·─", "xy z", "勇", "    "]).unwrap();
                    x = picture
                        .set_stringn(x, y, text, usize::MAX, style.unwrap())
                        .0
                        + 1;
                }
            }
            let bytes = paint(&mut terminal, &picture);
            assert!(
                !bytes.contains(&b'\n'),
                "Windows takes a line feed for a return too"
            );
            emulator.process(&bytes);
            for place in picture.area.positions() {
                let wanted = &picture[place];
                let shown = emulator.screen().cell(place.y, place.x).unwrap();
                let color = |color: vt100::Color| match color {
                    vt100::Color::Default => Color::Reset,
                    vt100::Color::Idx(index) => Color::Indexed(index),
                    vt100::Color::Rgb(r, g, b) => Color::Rgb(r, g, b),
                };
                assert_eq!(wanted.symbol().trim(), shown.contents().trim());
                if wanted.symbol() != " " {
                    assert_eq!(
                        (wanted.fg, wanted.bg),
                        (color(shown.fgcolor()), color(shown.bgcolor()))
                    );
                    let has = |modifier: Modifier| wanted.modifier.contains(modifier);
                    assert_eq!(
                        (has(Modifier::BOLD), has(Modifier::REVERSED)),
                        (shown.bold(), shown.inverse())
                    );
                }
            }
        }
        assert_eq!(
            paint(&mut terminal, &picture),
            b"",
            "an unchanged frame writes nothing"
        );
    }

    #[test]
    fn a_cell_that_the_terminal_takes_for_wide_does_not_shift_its_row() {
        let mut picture = Buffer::empty(SIZE.into());
        let mut emulator = emulator();
        picture.set_string(0, 0, "a·b·@", Style::new());
        let bytes = paint(&mut Terminal::new(Painter::new(SIZE)).unwrap(), &picture);
        emulator.process(
            String::from_utf8(bytes)
                .unwrap()
                .replace('·', "勇")
                .as_bytes(),
        );
        assert_eq!(emulator.screen().cell(0, 4).unwrap().contents(), "@");
    }
}
