//! Finds the first key, paste or mouse event in a terminal's bytes.
//!
//! Each function that returns an `Option<Parsed>` returns `None` if more bytes must come first.

use ratatui::layout::Position;

use super::extended_keys::{extended_key, is_extended_key, without_event_type};
use super::special_keys::{Introducer, special_key};
use crate::input::{Input, Key, KeyCode, MouseAction};

pub const ESC: u8 = 0x1b;
pub const BELL: u8 = 0x07;
const DELETE: u8 = 0x7f;
pub const PASTE_START: &[u8] = b"\x1b[200~";
pub const PASTE_END: &[u8] = b"\x1b[201~";
/// A paste is cut to this length, since no text field takes more.
pub const MAX_PASTE_BYTES: usize = 1024;

/// The meaning of the first `length` bytes.
pub struct Parsed {
    pub length: usize,
    /// This is `None` if the bytes mean nothing to the game.
    pub input: Option<Input>,
}

impl Parsed {
    fn key(length: usize, key: Key) -> Self {
        Self {
            length,
            input: Some(Input::Key(key)),
        }
    }

    fn ignored(length: usize) -> Self {
        Self {
            length,
            input: None,
        }
    }

    /// Accounts for an Esc before these bytes, which is how terminals send Alt.
    fn with_alt_prefix(mut self) -> Self {
        self.length += 1;
        if let Some(Input::Key(key)) = &mut self.input {
            key.alt = true;
        }
        self
    }
}

pub fn parse(bytes: &[u8]) -> Option<Parsed> {
    match *bytes {
        [] | [ESC] | [ESC, ESC] | [ESC, b']' | b'P' | b'_'] | [ESC, b'[', b'['] => None,
        [ESC, ESC, b'[' | b'O', ..] => parse_rxvt_alt_key(bytes),
        [ESC, ESC, ..] => Some(Parsed::key(1, Key::plain(KeyCode::Esc))),
        [ESC, b'[', b'[', letter, ..] => Some(linux_console_function_key(letter)),
        [ESC, b'[', b'M', ..] => parse_old_mouse_report(bytes),
        [ESC, b'[', ..] if bytes.starts_with(PASTE_START) => parse_paste(bytes),
        [ESC, b'[', ..] => parse_sequence(bytes, Introducer::Csi),
        [ESC, b'O', ..] => parse_sequence(bytes, Introducer::Ss3),
        [ESC, b']', b'0'..=b'9' | b'l' | b'L', ..]
        | [ESC, b'P', b'!'..=b'?', ..]
        | [ESC, b'_', b'G', ..] => skip_reply(bytes),
        [ESC, ..] => parse_character(&bytes[1..]).map(Parsed::with_alt_prefix),
        _ => parse_character(bytes),
    }
}

/// rxvt sends Alt with a special key as a second Esc before the key's sequence.
fn parse_rxvt_alt_key(bytes: &[u8]) -> Option<Parsed> {
    let after_escape = parse(&bytes[1..])?;
    if matches!(after_escape.input, Some(Input::Key(_))) {
        Some(after_escape.with_alt_prefix())
    } else {
        Some(Parsed::key(1, Key::plain(KeyCode::Esc)))
    }
}

/// The Linux console sends F1 to F5 as `ESC [ [ A` to `ESC [ [ E`.
fn linux_console_function_key(letter: u8) -> Parsed {
    const LENGTH: usize = 4;
    match letter {
        b'A'..=b'E' => Parsed::key(LENGTH, Key::plain(KeyCode::Function(letter - b'A' + 1))),
        _ => Parsed::ignored(LENGTH),
    }
}

/// Parses `ESC [ M` and three bytes, which is the mouse report of terminals that lack the newer one.
fn parse_old_mouse_report(bytes: &[u8]) -> Option<Parsed> {
    let report: [u8; 6] = *bytes.first_chunk()?;
    // Each number has 32 added, so that it is not a control code.
    let [.., button, x, y] = report.map(|byte| u16::from(byte.saturating_sub(32)));
    Some(Parsed {
        length: report.len(),
        input: mouse_input(button, x, y),
    })
}

fn parse_paste(bytes: &[u8]) -> Option<Parsed> {
    let end = memchr::memmem::find(bytes, PASTE_END)?;
    let text = String::from_utf8_lossy(&bytes[PASTE_START.len()..end.min(MAX_PASTE_BYTES)]);
    Some(Parsed {
        length: end + PASTE_END.len(),
        input: Some(Input::Paste(text.into_owned())),
    })
}

/// Skips a terminal's answer to a program that ran before. Any control code ends the answer, so that Ctrl-C is never lost.
fn skip_reply(bytes: &[u8]) -> Option<Parsed> {
    let end = 2 + bytes[2..].iter().position(|&byte| byte < b' ')?;
    let terminator_length = match bytes[end..] {
        [ESC] => return None,
        [ESC, b'\\', ..] => 2,
        [BELL, ..] => 1,
        _ => 0,
    };
    Some(Parsed::ignored(end + terminator_length))
}

/// Parses one character, or one control code.
fn parse_character(bytes: &[u8]) -> Option<Parsed> {
    let key = match bytes[0] {
        b'\r' => Key::plain(KeyCode::Enter),
        b'\t' => Key::plain(KeyCode::Tab),
        DELETE => Key::plain(KeyCode::Backspace),
        // Codes 1 to 26 are Ctrl with a letter, and 27 to 31 Ctrl with `[`, `\`, `]`, `^` and `_`.
        0 => ctrl_with(b' '),
        code @ 1..=26 => ctrl_with(b'a' + (code - 1)),
        code @ 27..=31 => ctrl_with(b'[' + (code - 27)),
        _ => return parse_utf8(bytes),
    };
    Some(Parsed::key(1, key))
}

fn ctrl_with(character: u8) -> Key {
    Key {
        ctrl: true,
        ..Key::plain(KeyCode::Char(character.into()))
    }
}

fn parse_utf8(bytes: &[u8]) -> Option<Parsed> {
    // The leading ones of the first byte give a character's length, and ASCII has none.
    let length = (bytes[0].leading_ones() as usize).clamp(1, 4);
    let text = match std::str::from_utf8(&bytes[..length.min(bytes.len())]) {
        Ok(text) => text,
        // The error has no length if the character is only incomplete.
        Err(error) => return error.error_len().map(Parsed::ignored),
    };
    match text.chars().next() {
        Some(character) if !character.is_control() => {
            Some(Parsed::key(length, Key::plain(KeyCode::Char(character))))
        }
        _ => Some(Parsed::ignored(length)),
    }
}

/// Parses a two-byte introducer, some numbers, and a final byte. A sequence that means nothing here is skipped whole.
fn parse_sequence(bytes: &[u8], introducer: Introducer) -> Option<Parsed> {
    let body = &bytes[2..];
    let parameters_length = match *body {
        // rxvt ends a key with `$`, which elsewhere comes before the final byte.
        [b'0'..=b'9', b'$', ..] => 1,
        [b'0'..=b'9', b'0'..=b'9', b'$', ..] => 2,
        _ => body.iter().position(|byte| !(b' '..=b'?').contains(byte))?,
    };
    let parameters = String::from_utf8_lossy(&body[..parameters_length]);
    let final_byte = body[parameters_length];
    let length_before_final_byte = 2 + parameters_length;

    // A control code or a character outside ASCII breaks the sequence off, and is an input of its own.
    if final_byte.is_ascii_control() || !final_byte.is_ascii() {
        return Some(Parsed::ignored(length_before_final_byte));
    }
    Some(Parsed {
        length: length_before_final_byte + 1,
        input: sequence_input(introducer, &parameters, final_byte),
    })
}

fn sequence_input(introducer: Introducer, parameters: &str, final_byte: u8) -> Option<Input> {
    // The newer mouse report is `ESC [ < BUTTON ; X ; Y M`. It ends in `m` when a button is released.
    if let Some(report) = parameters.strip_prefix('<') {
        return match parse_numbers(report)?[..] {
            [button, x, y] if final_byte == b'M' => mouse_input(button, x, y),
            _ => None,
        };
    }
    if introducer == Introducer::Csi && is_extended_key(parameters, final_byte) {
        return extended_key(parameters, final_byte).map(Input::Key);
    }
    let numbers = parse_numbers(without_event_type(parameters)?)?;
    special_key(introducer, &numbers, final_byte).map(Input::Key)
}

fn parse_numbers(text: &str) -> Option<Vec<u16>> {
    text.split_terminator(';')
        .map(|number| number.parse::<u16>().ok())
        .collect()
}

/// Converts the numbers of either kind of mouse report. Terminals count `x` and `y` from 1.
fn mouse_input(button: u16, x: u16, y: u16) -> Option<Input> {
    const SHIFT_ALT_CTRL_BITS: u16 = 4 | 8 | 16;
    // The left button is 0 and the right 2. Motion adds 32 to "no button", which is 3. The
    // wheel begins at 64.
    let mouse = match button & !SHIFT_ALT_CTRL_BITS {
        0 => MouseAction::Click,
        2 => MouseAction::RightClick,
        35 => MouseAction::Hover,
        64 => MouseAction::WheelUp,
        65 => MouseAction::WheelDown,
        _ => return None,
    };
    let position = Position::new(x.checked_sub(1)?, y.checked_sub(1)?);
    Some(Input::Mouse(mouse, position))
}
