//! The bytes that a terminal sends, as keys, pastes and mouse events.

use std::collections::VecDeque;
use std::time::Duration;

use ratatui::layout::Position;

use crate::app::{Input, Mouse};
use crate::input::{Code, Key};

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// No text field takes more.
const MAX_PASTE: usize = 1024;
const MAX_SEQUENCE: usize = 48;

#[derive(Debug, Default)]
pub struct Decoder {
    pending: Vec<u8>,
}

/// How many bytes were used, and what they meant. `None` if more bytes must come first.
type Step = Option<(usize, Option<Input>)>;

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8], inputs: &mut VecDeque<Input>) {
        self.pending.extend(bytes);
        let mut used = 0;
        while let Some((length, input)) = decode(&self.pending[used..]) {
            used += length;
            inputs.extend(input);
        }
        self.pending.drain(..used);
        if self.pending.len() > 2 * MAX_PASTE {
            self.pending.drain(MAX_PASTE..self.pending.len() - PASTE_END.len());
        }
    }

    /// How long to wait for the rest of what has begun. Only a pause tells Esc from a sequence.
    pub fn patience(&self) -> Option<Duration> {
        match self.pending.len() {
            0 => None,
            1 | 2 if self.pending[0] == ESC => Some(Duration::from_millis(20)),
            _ => Some(Duration::from_millis(if self.pending.starts_with(PASTE_START) { 2000 } else { 200 })),
        }
    }

    pub fn give_up(&mut self, inputs: &mut VecDeque<Input>) {
        inputs.extend(match std::mem::take(&mut self.pending)[..] {
            [ESC] => Some(Input::Key(Key::plain(Code::Esc))),
            [ESC, byte @ ..0x80] => Some(Input::Key(Key { alt: true, ..Key::plain(Code::Char(byte.into())) })),
            _ => None,
        });
    }
}

fn decode(bytes: &[u8]) -> Step {
    let key = |length: usize, key: Option<Key>| Some((length, key.map(Input::Key)));
    match *bytes {
        [] | [ESC] | [ESC, b'O'] | [ESC, b'[', b'['] => None,
        [ESC, ESC, ..] => key(1, Some(Key::plain(Code::Esc))),
        // The Linux console's F1 to F5.
        [ESC, b'[', b'[', letter, ..] => {
            key(4, (b'A'..=b'E').contains(&letter).then(|| Key::plain(Code::Function(letter - b'@'))))
        }
        // The mouse report of terminals without the newer one.
        [ESC, b'[', b'M', ..] => {
            let [button, x, y] = bytes
                .get(3..6)?
                .try_into()
                .map(|it: [u8; 3]| it.map(|byte| u16::from(byte.saturating_sub(32))))
                .ok()?;
            Some((6, mouse(button, x, y)))
        }
        [ESC, b'[' | b'O', ..] if bytes.starts_with(PASTE_START) => {
            let end = memchr::memmem::find(bytes, PASTE_END)?;
            let text = String::from_utf8_lossy(&bytes[PASTE_START.len()..end.min(MAX_PASTE)]);
            Some((end + PASTE_END.len(), Some(Input::Paste(text.into_owned()))))
        }
        [ESC, b'[' | b'O', ..] => sequence(bytes),
        [ESC, ..] => single(&bytes[1..])
            .and_then(|(length, plain)| key(length + 1, plain.map(|plain| Key { alt: true, ..plain }))),
        _ => single(bytes).and_then(|(length, plain)| key(length, plain)),
    }
}

/// One character, or one control code.
fn single(bytes: &[u8]) -> Option<(usize, Option<Key>)> {
    let ctrl = |c: u8| Key { ctrl: true, ..Key::plain(Code::Char(c.into())) };
    let key = match bytes[0] {
        b'\r' => Key::plain(Code::Enter),
        b'\t' => Key::plain(Code::Tab),
        0x7f => Key::plain(Code::Backspace),
        0 => ctrl(b' '),
        code @ 1..=26 => ctrl(code - 1 + b'a'),
        code @ 27..=31 => ctrl(code + b'@'),
        first => {
            let length = (first.leading_ones() as usize).clamp(1, 4);
            return match std::str::from_utf8(&bytes[..length.min(bytes.len())]) {
                Ok(text) => {
                    Some((length, text.chars().next().filter(|c| !c.is_control()).map(|c| Key::plain(Code::Char(c)))))
                }
                Err(error) => error.error_len().map(|length| (length, None)),
            };
        }
    };
    Some((1, Some(key)))
}

/// `ESC [` or `ESC O`, some numbers, and a last byte. One that means nothing here is skipped whole.
fn sequence(bytes: &[u8]) -> Step {
    let is_parameter = |byte: &u8| (b' '..=b'?').contains(byte) && *byte != b'$';
    let end = 2 + bytes[2..].iter().take(MAX_SEQUENCE).take_while(|byte| is_parameter(byte)).count();
    let (last, parameters) = (*bytes.get(end)?, String::from_utf8_lossy(&bytes[2..end]));
    if last < b' ' {
        return Some((end, None));
    }
    let numbers: Vec<u16> =
        parameters.trim_start_matches('<').split(';').map(|number| number.parse().unwrap_or(0)).collect();
    let input = match (parameters.starts_with('<'), last, &numbers[..]) {
        (true, b'M', &[button, x, y]) => mouse(button, x, y),
        (true, ..) => None,
        _ => special_key(bytes[1] == b'O', last, &numbers).map(Input::Key),
    };
    Some((end + 1, input))
}

fn special_key(keypad: bool, last: u8, numbers: &[u16]) -> Option<Key> {
    // rxvt spells Shift with a small letter, or with `$`.
    let rxvt_shift = !keypad && matches!(last, b'a'..=b'd' | b'$');
    let code = match (if rxvt_shift { last.to_ascii_uppercase() } else { last }, numbers[0]) {
        (b'A', _) => Code::Up,
        (b'B', _) => Code::Down,
        (b'C', _) => Code::Right,
        (b'D', _) => Code::Left,
        (b'E' | b'G', _) => Code::Center,
        (b'H', _) | (b'~' | b'$', 1 | 7) => Code::Home,
        (b'F', _) | (b'~' | b'$', 4 | 8) => Code::End,
        (b'~' | b'$', 2) => Code::Insert,
        (b'~' | b'$', 3) => Code::Delete,
        (b'~' | b'$', 5) => Code::PageUp,
        (b'~' | b'$', 6) => Code::PageDown,
        (b'P'..=b'S', 0..=2) => Code::Function(last - b'O'),
        (b'~', number) => Code::Function(
            [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34]
                .iter()
                .position(|&it| it == number)? as u8
                + 1,
        ),
        (b'Z', _) => return Key::plain(Code::Tab).shifted(),
        (b'M', _) if keypad => return Some(Key::plain(Code::Enter)),
        (b'j'..=b'y', _) if keypad => return Some(Key::plain(Code::Char((last - b'@').into()))),
        _ => return None,
    };
    let held = numbers.get(1).map_or(0, |modifiers| modifiers.saturating_sub(1));
    Some(Key { code, shift: held & 1 != 0 || rxvt_shift, alt: held & 2 != 0, ctrl: held & 4 != 0 })
}

fn mouse(button: u16, x: u16, y: u16) -> Option<Input> {
    const MODIFIERS: u16 = 4 | 8 | 16;
    let mouse = match button & !MODIFIERS {
        0 => Mouse::Click,
        2 => Mouse::RightClick,
        35 => Mouse::Hover,
        64 => Mouse::WheelUp,
        65 => Mouse::WheelDown,
        _ => return None,
    };
    Some(Input::Mouse(mouse, Position::new(x.checked_sub(1)?, y.checked_sub(1)?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The same whether the bytes come together or one by one.
    fn decoded(bytes: &[u8]) -> String {
        let [together, apart] = [usize::MAX, 1].map(|size| {
            let (mut decoder, mut inputs) = (Decoder::default(), VecDeque::new());
            bytes.chunks(size).for_each(|chunk| decoder.feed(chunk, &mut inputs));
            decoder.give_up(&mut inputs);
            let show = |input: &Input| match input {
                Input::Key(key) => key.to_string(),
                Input::Paste(text) => format!("paste:{text:.8}"),
                Input::Mouse(mouse, place) => format!("{mouse:?}@{},{}", place.x, place.y),
            };
            inputs.iter().map(show).collect::<Vec<_>>().join(" ")
        });
        assert_eq!(together, apart);
        together
    }

    #[test]
    fn keys_of_many_terminals_are_understood() {
        for (bytes, keys) in [
            ("aЖ\r\t\x7f\x03\x10 ", "a Ж enter tab backspace ctrl-c ctrl-p space"),
            ("\x1b", "esc"),
            ("\x1b\x1b[A\x1bx", "esc up alt-x"),
            ("\x1b[1;2C\x1b[1;5D\x1bOB\x1b[c\x1b[Z", "shift-right ctrl-left down shift-right shift-tab"),
            ("\x1b[H\x1b[4~\x1b[5~\x1b[6;2~\x1b[7$", "home end pgup shift-pgdn shift-home"),
            ("\x1b[E\x1b[G\x1bOEl", "center center center l"),
            ("\x1bOq\x1bOy\x1bOM\x1bOk\x1bOn", "1 9 enter + ."),
            ("\x1bOP\x1b[[B\x1b[15~\x1b[24~", "f1 f2 f5 f12"),
            (
                "\x1b[<0;5;3M\x1b[<0;5;3m\x1b[<35;1;1M\x1b[<64;9;9M\x1b[M %#",
                "Click@4,2 Hover@0,0 WheelUp@8,8 Click@4,2",
            ),
        ] {
            assert_eq!(decoded(bytes.as_bytes()), keys, "{bytes:?}");
        }
    }

    #[test]
    fn what_is_unknown_or_broken_holds_up_no_later_key() {
        assert_eq!(decoded(b"\x1b[99;99Xa\x1b[Ib\xff\xc3c\x1b[12\x03"), "a b c ctrl-c");
    }

    #[test]
    fn a_paste_of_any_length_is_one_input() {
        let paste = format!("a\x1b[200~{}\x1b[201~b", "hjkl\x1b[A".repeat(2000));
        assert_eq!(decoded(paste.as_bytes()), "a paste:hjkl\x1b[Ah b");
    }
}
