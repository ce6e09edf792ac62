//! A ratatui backend that spends few bytes.
//!
//! Setting a colour takes several times the bytes of moving the cursor, so the cells that changed go
//! out grouped by style and not in reading order.

use std::io::{self, Write};

use crossterm::cursor::{Hide, MoveTo, MoveToColumn, Show};
use crossterm::{queue, terminal};
use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::{Cell, CellWidth};
use ratatui::layout::{Position, Size};
use ratatui::style::{Color, Modifier};

// These are parameters of the escape sequence that sets the style (SGR).
const RESET_ALL: u8 = 0;
const NEITHER_BOLD_NOR_DIM: u8 = 22;
const FOREGROUND_BASE: u8 = 30;
const BACKGROUND_BASE: u8 = 40;
const ATTRIBUTE_CODES: [(Modifier, u8); 5] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
];

/// A colour that can be sorted, which ratatui's cannot. The theme uses no named colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum CellColor {
    #[default]
    Default,
    Indexed(u8),
    Rgb(u8, u8, u8),
}

impl CellColor {
    fn of(color: Color) -> Self {
        match color {
            Color::Rgb(red, green, blue) => Self::Rgb(red, green, blue),
            Color::Indexed(index) => Self::Indexed(index),
            _ => Self::Default,
        }
    }

    /// Adds the parameters that select this colour. `base` is that of the foreground or the background.
    fn push_codes(self, base: u8, codes: &mut Vec<u8>) {
        // After the base, +9 is the default colour, and +8 opens a long form: 5 and an index, or 2
        // and red, green and blue. The bright colours begin at +60.
        match self {
            Self::Default => codes.push(base + 9),
            // The 8 basic and the 8 bright colours have short codes.
            Self::Indexed(index @ 0..8) => codes.push(base + index),
            Self::Indexed(index @ 8..16) => codes.push(base + 60 + (index - 8)),
            Self::Indexed(index) => codes.extend([base + 8, 5, index]),
            Self::Rgb(red, green, blue) => codes.extend([base + 8, 2, red, green, blue]),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct CellStyle {
    background: CellColor,
    /// The bits of a ratatui `Modifier`.
    attributes: u16,
    foreground: CellColor,
}

impl CellStyle {
    fn of(cell: &Cell) -> Self {
        Self {
            background: CellColor::of(cell.bg),
            attributes: cell.modifier.bits(),
            foreground: CellColor::of(cell.fg),
        }
    }

    /// Returns the parameters that take a terminal from this style to `wanted`.
    fn codes_to_reach(self, wanted: Self) -> Vec<u8> {
        let mut current = self;
        let mut codes = Vec::new();

        // One code turns off both bold and dim. Any other attribute is turned off by resetting everything.
        let lost = current.attributes & !wanted.attributes;
        if lost == Modifier::BOLD.bits() || lost == Modifier::DIM.bits() {
            codes.push(NEITHER_BOLD_NOR_DIM);
            current.attributes &= !(Modifier::BOLD | Modifier::DIM).bits();
        } else if lost != 0 {
            codes.push(RESET_ALL);
            current = Self::default();
        }

        let gained = Modifier::from_bits_retain(wanted.attributes & !current.attributes);
        for (modifier, code) in ATTRIBUTE_CODES {
            if gained.contains(modifier) {
                codes.push(code);
            }
        }

        if wanted.foreground != current.foreground {
            wanted.foreground.push_codes(FOREGROUND_BASE, &mut codes);
        }
        if wanted.background != current.background {
            wanted.background.push_codes(BACKGROUND_BASE, &mut codes);
        }
        codes
    }
}

/// A cell that must be drawn. These sort by style, and then in reading order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ChangedCell<'a> {
    style: CellStyle,
    y: u16,
    x: u16,
    symbol: &'a str,
}

/// Collects the bytes of a frame, and remembers the terminal's style and cursor so as not to set them again.
#[derive(Debug, Default)]
pub struct CompactBackend {
    pub size: Size,
    style: CellStyle,
    // Each of these three is `None` while the terminal's state is unknown.
    row: Option<u16>,
    column: Option<u16>,
    is_cursor_visible: Option<bool>,
    bytes: Vec<u8>,
}

impl CompactBackend {
    pub fn new(size: Size) -> Self {
        Self {
            size,
            ..Self::default()
        }
    }

    /// Returns the bytes that have been collected since the last call.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bytes)
    }

    fn put(&mut self, cell: &ChangedCell) -> io::Result<()> {
        self.move_to(cell.x, cell.y)?;
        self.set_style(cell.style)?;
        self.bytes.extend(cell.symbol.as_bytes());

        // Terminals disagree on the width of all but ASCII, and one wide cell must not shift its row.
        let is_ascii = cell.symbol.len() == 1;
        self.column = if is_ascii { Some(cell.x + 1) } else { None };
        Ok(())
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

    /// Sets the style in one sequence. crossterm sends one for each part, and under `NO_COLOR` wipes the attributes.
    fn set_style(&mut self, wanted: CellStyle) -> io::Result<()> {
        let codes = self.style.codes_to_reach(wanted);
        self.style = wanted;
        let Some((first, rest)) = codes.split_first() else {
            return Ok(());
        };
        write!(self.bytes, "\x1b[{first}")?;
        for code in rest {
            write!(self.bytes, ";{code}")?;
        }
        write!(self.bytes, "m")
    }
}

impl Backend for CompactBackend {
    type Error = io::Error;

    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, changes: I) -> io::Result<()> {
        let mut cells = Vec::new();
        let mut previous_end = Position::ORIGIN;
        for (x, y, cell) in changes {
            let changed = ChangedCell {
                style: CellStyle::of(cell),
                y,
                x,
                symbol: cell.symbol(),
            };
            // ratatui blanks the right half of an emoji, for terminals that draw it one cell wide.
            // That must come before the emoji, which it would erase in all other terminals.
            let is_right_half = y == previous_end.y && x < previous_end.x;
            if is_right_half {
                self.put(&changed)?;
            } else {
                previous_end = Position::new(x + cell.cell_width(), y);
                cells.push(changed);
            }
        }
        cells.sort_unstable();

        // If the terminal still has the last group's style, starting with that group saves a change of style.
        let mut groups: Vec<_> = cells
            .chunk_by(|cell, next| cell.style == next.style)
            .collect();
        if cells.last().is_some_and(|last| last.style == self.style) {
            groups.reverse();
        }

        for cell in groups.into_iter().flatten() {
            self.put(cell)?;
        }
        Ok(())
    }

    fn hide_cursor(&mut self) -> io::Result<()> {
        if self.is_cursor_visible != Some(false) {
            self.is_cursor_visible = Some(false);
            queue!(self.bytes, Hide)?;
        }
        Ok(())
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        if self.is_cursor_visible != Some(true) {
            self.is_cursor_visible = Some(true);
            queue!(self.bytes, Show)?;
        }
        Ok(())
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
        self.style = CellStyle::default();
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

    /// Does nothing. The bytes wait for [`CompactBackend::take_bytes`], so that a frame is one write.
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
    /// Its second character makes this emoji two cells wide, which the emulator does not know.
    const WIDE_HEART: &str = "\u{2764}\u{fe0f}";

    fn as_emulated(text: &str) -> String {
        text.replace(WIDE_HEART, "心")
    }

    fn paint(terminal: &mut Terminal<CompactBackend>, buffer: &Buffer) -> Vec<u8> {
        terminal
            .draw(|frame| frame.buffer_mut().clone_from(buffer))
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

    fn random_style(rng: &mut Rng) -> Style {
        let colors = [
            Color::Reset,
            Color::Indexed(3),
            Color::Indexed(9),
            Color::Indexed(200),
            Color::Rgb(1, 2, 3),
        ];
        let plain = Style::new()
            .fg(rng.pick(&colors).unwrap())
            .bg(rng.pick(&colors).unwrap());
        let styles = [
            plain,
            plain.bold(),
            plain.dim(),
            plain.reversed(),
            plain.bold().reversed(),
        ];
        rng.pick(&styles).unwrap()
    }

    fn random_frame(rng: &mut Rng) -> Buffer {
        let mut buffer = Buffer::empty(SIZE.into());
        for y in 0..SIZE.height {
            let mut x = rng.below(4) as u16;
            while x < SIZE.width {
                let style = random_style(rng);
                let text = rng
                    .pick(&["a", " ", "·─", "xy z", "勇", "🐉", WIDE_HEART, "    "])
                    .unwrap();
                let (text_end, _) = buffer.set_stringn(x, y, text, usize::MAX, style);
                x = text_end + 1;
            }
        }
        buffer
    }

    fn ratatui_color(color: vt100::Color) -> Color {
        match color {
            vt100::Color::Default => Color::Reset,
            vt100::Color::Idx(index) => Color::Indexed(index),
            vt100::Color::Rgb(red, green, blue) => Color::Rgb(red, green, blue),
        }
    }

    fn assert_shows(screen: &vt100::Screen, buffer: &Buffer) {
        for position in buffer.area.positions() {
            let wanted = &buffer[position];
            let shown = screen.cell(position.y, position.x).unwrap();
            assert_eq!(as_emulated(wanted.symbol().trim()), shown.contents().trim());
            if wanted.symbol() != " " {
                assert_eq!(wanted.fg, ratatui_color(shown.fgcolor()));
                assert_eq!(wanted.bg, ratatui_color(shown.bgcolor()));
                assert_eq!(wanted.modifier.contains(Modifier::BOLD), shown.bold());
                assert_eq!(
                    wanted.modifier.contains(Modifier::REVERSED),
                    shown.inverse()
                );
            }
        }
    }

    #[test]
    fn a_terminal_ends_up_showing_the_frame_whatever_it_showed_before() {
        let mut rng = Rng::new(1);
        let mut terminal = Terminal::new(CompactBackend::new(SIZE)).unwrap();
        let mut emulator = emulator();
        let mut buffer = Buffer::default();
        for _ in 0..1000 {
            buffer = random_frame(&mut rng);
            let bytes = paint(&mut terminal, &buffer);
            assert!(
                !bytes.contains(&b'\n'),
                "Windows takes a line feed for a return too"
            );
            emulator.process(as_emulated(str::from_utf8(&bytes).unwrap()).as_bytes());
            assert_shows(emulator.screen(), &buffer);
        }
        assert_eq!(
            paint(&mut terminal, &buffer),
            b"",
            "an unchanged frame writes nothing"
        );
    }

    #[test]
    fn a_cell_that_the_terminal_takes_for_wide_does_not_shift_its_row() {
        let mut buffer = Buffer::empty(SIZE.into());
        let mut emulator = emulator();
        buffer.set_string(0, 0, "a·b·@", Style::new());
        let bytes = paint(
            &mut Terminal::new(CompactBackend::new(SIZE)).unwrap(),
            &buffer,
        );
        emulator.process(
            String::from_utf8(bytes)
                .unwrap()
                .replace('·', "勇")
                .as_bytes(),
        );
        assert_eq!(emulator.screen().cell(0, 4).unwrap().contents(), "@");
    }
}
