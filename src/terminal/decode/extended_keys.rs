//! Keys as kitty's protocol and xterm's `modifyOtherKeys` send them.
//!
//! The game asks for neither, but a program that crashed may have left one on.

use super::special_keys::{ALT, CAPS_LOCK, CTRL, SHIFT, modifier_bits};
use crate::input::{Key, KeyCode};

const XTERM_PREFIX: &str = "27;";

/// kitty numbers the keypad from here on: first its characters, and then its other keys.
const KITTY_KEYPAD_START: u32 = 57399;
const KITTY_KEYPAD_CHARACTERS: &[u8] = b"0123456789./*-+\r=,";
const KITTY_KEYPAD_KEYS: [KeyCode; 11] = [
    KeyCode::Left,
    KeyCode::Right,
    KeyCode::Up,
    KeyCode::Down,
    KeyCode::PageUp,
    KeyCode::PageDown,
    KeyCode::Home,
    KeyCode::End,
    KeyCode::Insert,
    KeyCode::Delete,
    KeyCode::Center,
];

/// xterm sends `ESC [ 27 ; MODIFIERS ; CODE ~`, and kitty `ESC [ CODE : SHIFTED ; MODIFIERS u`.
pub fn is_extended_key(parameters: &str, final_byte: u8) -> bool {
    final_byte == b'u' || (final_byte == b'~' && parameters.starts_with(XTERM_PREFIX))
}

/// Returns the key that a terminal without these protocols would have sent, which bindings name.
pub fn extended_key(parameters: &str, final_byte: u8) -> Option<Key> {
    let fields: Vec<&str> = parameters.split(';').collect();
    let (codes, modifiers) = match (final_byte, &fields[..]) {
        (b'~', &[_, modifiers, code]) => (code, modifiers),
        (b'u', &[codes] | &[codes, "", ..]) => (codes, "1"),
        (b'u', &[codes, modifiers, ..]) => (codes, modifiers),
        _ => return None,
    };
    let modifiers = modifier_bits(without_event_type(modifiers)?.parse().ok()?)?;

    let mut codes = codes.split(':');
    let plain_code = codes.next()?.parse().ok()?;
    let shifted_code = codes.next().and_then(|code| code.parse().ok());
    let mut key = Key {
        alt: modifiers & ALT != 0,
        ctrl: modifiers & CTRL != 0,
        ..Key::plain(key_code(shifted_code.unwrap_or(plain_code))?)
    };

    if key.ctrl
        && let KeyCode::Char(character) = &mut key.code
    {
        character.make_ascii_lowercase();
    }

    let is_character = matches!(key.code, KeyCode::Char(_));
    if modifiers & SHIFT != 0 || (is_character && modifiers & CAPS_LOCK != 0) {
        key = key.shifted().unwrap_or(key);
    }
    Some(key.as_sent_by_terminal())
}

/// Removes kitty's mark of a press or a repeat. It returns `None` for the release of a key.
pub fn without_event_type(parameters: &str) -> Option<&str> {
    match parameters.split_once(':') {
        Some((numbers, "1" | "2")) => Some(numbers),
        Some(_) => None,
        None => Some(parameters),
    }
}

fn key_code(code: u32) -> Option<KeyCode> {
    match char::from_u32(code)? {
        '\r' => Some(KeyCode::Enter),
        '\t' => Some(KeyCode::Tab),
        '\x1b' => Some(KeyCode::Esc),
        '\x08' | '\x7f' => Some(KeyCode::Backspace),
        // kitty gives the keys that type nothing numbers from Unicode's private use area.
        '\u{e000}'..='\u{f8ff}' => keypad_code(code.checked_sub(KITTY_KEYPAD_START)? as usize),
        character if character.is_control() => None,
        character => Some(KeyCode::Char(character)),
    }
}

fn keypad_code(index: usize) -> Option<KeyCode> {
    match KITTY_KEYPAD_CHARACTERS.get(index) {
        Some(&character) => key_code(character.into()),
        None => KITTY_KEYPAD_KEYS
            .get(index - KITTY_KEYPAD_CHARACTERS.len())
            .copied(),
    }
}
