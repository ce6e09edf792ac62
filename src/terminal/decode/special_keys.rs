//! The escape sequences of arrows, function keys and the keypad, in the spellings of several terminals.

use crate::input::{Key, KeyCode};

// A sequence gives its modifiers as the sum of these bits, plus 1.
pub const SHIFT: u16 = 1;
pub const ALT: u16 = 2;
pub const CTRL: u16 = 4;
// Only kitty's protocol reports the locks.
pub const CAPS_LOCK: u16 = 64;
const NUM_LOCK: u16 = 128;

/// F1 to F20 are `ESC [ NUMBER ~`, with these numbers.
const FUNCTION_KEY_NUMBERS: [u16; 20] = [
    11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34,
];

const KITTY_KEYPAD_CENTER: u16 = 57427;

/// The two bytes that begin a sequence.
#[derive(Clone, Copy, PartialEq)]
pub enum Introducer {
    /// `ESC [`
    Csi,
    /// `ESC O`, which the keypad and the arrows send in application mode.
    Ss3,
}

/// A key's sequence as xterm spells it: `ESC [ NUMBER ; MODIFIERS FINAL_BYTE`.
struct XtermSequence {
    final_byte: u8,
    number: u16,
    modifiers: u16,
}

/// Returns the key that a sequence stands for, if it stands for one.
pub fn special_key(introducer: Introducer, numbers: &[u16], final_byte: u8) -> Option<Key> {
    let sequence = respell_as_xterm(introducer, numbers, final_byte)?;
    let is_ss3 = introducer == Introducer::Ss3;
    let code = match (sequence.final_byte, sequence.number) {
        (b'A', 1) => KeyCode::Up,
        (b'B', 1) => KeyCode::Down,
        (b'C', 1) => KeyCode::Right,
        (b'D', 1) => KeyCode::Left,
        (b'E' | b'G', 1) | (b'~', KITTY_KEYPAD_CENTER) => KeyCode::Center,
        (b'H', 1) | (b'~', 1 | 7) => KeyCode::Home,
        (b'F', 1) | (b'~', 4 | 8) => KeyCode::End,
        (b'~', 2) => KeyCode::Insert,
        (b'~', 3) => KeyCode::Delete,
        (b'~', 5) => KeyCode::PageUp,
        (b'~', 6) => KeyCode::PageDown,
        (letter @ b'P'..=b'S', 1) => KeyCode::Function(letter - b'P' + 1),
        (b'~', number) => {
            let index = FUNCTION_KEY_NUMBERS
                .iter()
                .position(|&known| known == number)?;
            KeyCode::Function(index as u8 + 1)
        }
        (b'Z', 1) => return Key::plain(KeyCode::Tab).shifted(),
        (b'M', 1) if is_ss3 => return Some(Key::plain(KeyCode::Enter)),
        // The keypad sends `j` to `y` for the characters `*` to `9`, in the order of ASCII.
        (letter @ b'j'..=b'y', 1) if is_ss3 => {
            let character = char::from(b'*' + (letter - b'j'));
            return Some(Key::plain(KeyCode::Char(character)));
        }
        _ => return None,
    };
    Some(Key {
        code,
        shift: sequence.modifiers & SHIFT != 0,
        alt: sequence.modifiers & ALT != 0,
        ctrl: sequence.modifiers & CTRL != 0,
    })
}

fn respell_as_xterm(
    introducer: Introducer,
    numbers: &[u16],
    final_byte: u8,
) -> Option<XtermSequence> {
    let is_ss3 = introducer == Introducer::Ss3;
    let xterm = |final_byte, number, modifiers| {
        Some(XtermSequence {
            final_byte,
            number,
            modifiers,
        })
    };
    match (final_byte, numbers) {
        // rxvt spells the modifiers in the final byte.
        (b'a'..=b'd', []) if is_ss3 => xterm(final_byte.to_ascii_uppercase(), 1, CTRL),
        (b'a'..=b'd', []) => xterm(final_byte.to_ascii_uppercase(), 1, SHIFT),
        (b'$', &[number]) => xterm(b'~', number, SHIFT),
        (b'^', &[number]) => xterm(b'~', number, CTRL),
        (b'@', &[number]) => xterm(b'~', number, CTRL | SHIFT),

        // These are st's Delete, Insert, Shift-Home and Shift-End.
        (b'P', []) if !is_ss3 => xterm(b'~', 3, 0),
        (b'h', [4]) => xterm(b'~', 2, 0),
        (b'J', [2]) => xterm(b'H', 1, SHIFT),
        (b'K', []) => xterm(b'F', 1, SHIFT),

        // The rest are xterm's own, where the number and the modifiers may be left out.
        (_, []) => xterm(final_byte, 1, 0),
        (_, &[modifiers @ 1..=16]) if is_ss3 => xterm(final_byte, 1, modifiers - 1),
        (_, &[number]) => xterm(final_byte, number, 0),
        (_, &[number, modifiers]) => xterm(final_byte, number, modifier_bits(modifiers)?),
        _ => None,
    }
}

/// Returns the bits that a sequence's parameter stands for, or `None` if it has unknown modifiers.
pub fn modifier_bits(parameter: u16) -> Option<u16> {
    const META: u16 = 8;
    let bits = parameter.checked_sub(1)?;
    let unknown = bits & !(SHIFT | ALT | CTRL | META | CAPS_LOCK | NUM_LOCK);
    (unknown == 0).then_some(bits)
}
