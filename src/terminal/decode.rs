//! The bytes that a terminal sends, as keys, pastes and mouse events.
//!
//! Parsers of terminal *output* frame these wrongly: `ESC O A`, the Linux console's `ESC [ [ A`, rxvt's
//! `ESC [ 7 $` and the old mouse report all break their grammar.

use std::collections::VecDeque;
use std::time::Duration;

use ratatui::layout::Position;

use crate::input::{Code, Input, Key, Mouse};

const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// The reply that says that xterm's Alt was sending Esc before the game asked for that.
const ALT_SENDS_ESCAPE: &[u8] = b"\x1b[?1036;1$y";
/// After Esc, each of these may begin a sequence.
const OPENERS: &[u8] = b"[O]P_";
/// No text field takes more.
const MAX_PASTE: usize = 1024;

#[derive(Debug, Default)]
pub struct Decoder {
    pending: Vec<u8>,
    /// The Esc that `pending` begins with has been given out as a key. A slow line may yet bring the
    /// rest of its sequence, which must not be taken for more keys.
    gave_escape: bool,
    /// It sends Shift-Tab as others send Alt-Tab.
    is_linux_console: bool,
    pub alt_sent_escape: bool,
}

/// How many bytes were used, and what they meant. `None` if more bytes must come first.
type Step = Option<(usize, Option<Input>)>;

impl Decoder {
    pub fn new(is_linux_console: bool) -> Self {
        Self {
            is_linux_console,
            ..Self::default()
        }
    }

    pub fn feed(&mut self, bytes: &[u8], inputs: &mut VecDeque<Input>) {
        self.pending.extend(bytes);
        if self.gave_escape
            && self
                .pending
                .get(1)
                .is_some_and(|next| !OPENERS.contains(next))
        {
            self.pending.remove(0);
            self.gave_escape = false;
        }
        let mut used = 0;
        while let Some((length, input)) = decode(&self.pending[used..]) {
            let taken = &self.pending[used..used + length];
            self.alt_sent_escape |= taken == ALT_SENDS_ESCAPE;
            inputs.extend(match *taken {
                [ESC, b'\t'] if self.is_linux_console => {
                    Key::plain(Code::Tab).shifted().map(Input::Key)
                }
                [ESC, opener] if self.gave_escape => {
                    Some(Input::Key(Key::plain(Code::Char(opener.into()))))
                }
                _ => input,
            });
            used += length;
            self.gave_escape = false;
        }
        self.pending.drain(..used);
        if self.pending.len() > 2 * MAX_PASTE {
            self.pending
                .drain(MAX_PASTE..self.pending.len() - PASTE_END.len());
        }
    }

    /// How long to wait for the rest of what has begun. Only a pause tells Esc from a sequence.
    pub fn patience(&self) -> Option<Duration> {
        Some(Duration::from_millis(match self.pending[..] {
            [] => return None,
            [ESC] if self.gave_escape => 500,
            [ESC] | [ESC, ESC] => 20,
            [ESC, _] => 1000,
            _ => 5000,
        }))
    }

    pub fn give_up(&mut self, inputs: &mut VecDeque<Input>) {
        let gave_escape = std::mem::take(&mut self.gave_escape);
        match std::mem::take(&mut self.pending)[..] {
            [ESC] if gave_escape => {}
            ref escapes @ ([ESC] | [ESC, ESC]) => {
                inputs.extend(escapes.iter().map(|_| Input::Key(Key::plain(Code::Esc))));
                self.pending = vec![ESC];
                self.gave_escape = true;
            }
            [ESC, opener @ ..0x80] => {
                inputs.push_back(Input::Key(Key {
                    alt: !gave_escape,
                    ..Key::plain(Code::Char(opener.into()))
                }));
            }
            _ => {}
        }
    }
}

fn decode(bytes: &[u8]) -> Step {
    let key = |length: usize, key: Option<Key>| Some((length, key.map(Input::Key)));
    match *bytes {
        [] | [ESC] | [ESC, ESC] | [ESC, b']' | b'P' | b'_'] | [ESC, b'[', b'['] => None,
        // rxvt spells Alt with a second Esc.
        [ESC, ESC, b'[' | b'O', ..] => match decode(&bytes[1..])? {
            (length, Some(Input::Key(plain))) => key(length + 1, Some(Key { alt: true, ..plain })),
            _ => key(1, Some(Key::plain(Code::Esc))),
        },
        [ESC, ESC, ..] => key(1, Some(Key::plain(Code::Esc))),
        // The Linux console's F1 to F5.
        [ESC, b'[', b'[', letter, ..] => key(
            4,
            (b'A'..=b'E')
                .contains(&letter)
                .then(|| Key::plain(Code::Function(letter - b'@'))),
        ),
        // The mouse report of terminals without the newer one.
        [ESC, b'[', b'M', ..] => {
            let number = |at: usize| Some(u16::from(bytes.get(at)?.saturating_sub(32)));
            Some((6, mouse(number(3)?, number(4)?, number(5)?)))
        }
        [ESC, b'[', ..] if bytes.starts_with(PASTE_START) => {
            let end = memchr::memmem::find(bytes, PASTE_END)?;
            let text = String::from_utf8_lossy(&bytes[PASTE_START.len()..end.min(MAX_PASTE)]);
            Some((end + PASTE_END.len(), Some(Input::Paste(text.into_owned()))))
        }
        [ESC, b'[' | b'O', ..] => sequence(bytes),
        [ESC, b']', b'0'..=b'9' | b'l' | b'L', ..]
        | [ESC, b'P', b'!'..=b'?', ..]
        | [ESC, b'_', b'G', ..] => reply(bytes),
        [ESC, ..] => single(&bytes[1..]).and_then(|(length, plain)| {
            key(length + 1, plain.map(|plain| Key { alt: true, ..plain }))
        }),
        _ => single(bytes).and_then(|(length, plain)| key(length, plain)),
    }
}

/// A terminal's answer to a program that ran before. Any control code ends it, so that Ctrl-C is never lost.
fn reply(bytes: &[u8]) -> Step {
    let end = 2 + bytes[2..].iter().position(|&byte| byte < b' ')?;
    match bytes[end..] {
        [ESC] => None,
        [ESC, b'\\', ..] => Some((end + 2, None)),
        [BELL, ..] => Some((end + 1, None)),
        _ => Some((end, None)),
    }
}

/// One character, or one control code.
fn single(bytes: &[u8]) -> Option<(usize, Option<Key>)> {
    let ctrl = |c: u8| Key {
        ctrl: true,
        ..Key::plain(Code::Char(c.into()))
    };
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
                Ok(text) => Some((
                    length,
                    text.chars()
                        .next()
                        .filter(|c| !c.is_control())
                        .map(|c| Key::plain(Code::Char(c))),
                )),
                Err(error) => error.error_len().map(|length| (length, None)),
            };
        }
    };
    Some((1, Some(key)))
}

/// `ESC [` or `ESC O`, some numbers, and a last byte. One that means nothing here is skipped whole.
fn sequence(bytes: &[u8]) -> Step {
    let end = match bytes[2..] {
        // rxvt ends a key with `$`, which elsewhere comes before the last byte.
        [b'0'..=b'9', b'$', ..] => 3,
        [b'0'..=b'9', b'0'..=b'9', b'$', ..] => 4,
        _ => {
            2 + bytes[2..]
                .iter()
                .position(|byte| !(b' '..=b'?').contains(byte))?
        }
    };
    let last = bytes[end];
    let parameters = String::from_utf8_lossy(&bytes[2..end]);
    if last < b' ' {
        return Some((end, None));
    }
    let numbers = |text: &str| {
        text.split_terminator(';')
            .map(str::parse)
            .collect::<Result<Vec<u16>, _>>()
            .ok()
    };
    let input = match parameters.strip_prefix('<').map(numbers) {
        Some(Some(report)) if last == b'M' && report.len() == 3 => {
            mouse(report[0], report[1], report[2])
        }
        _ => numbers(&parameters)
            .and_then(|numbers| special_key(bytes[1] == b'O', last, &numbers))
            .map(Input::Key),
    };
    Some((end + 1, input))
}

fn special_key(keypad: bool, last: u8, numbers: &[u16]) -> Option<Key> {
    const SHIFT: u16 = 1;
    const ALT: u16 = 2;
    const CTRL: u16 = 4;
    let (last, number, held) = match (last, numbers) {
        // rxvt spells the modifiers in the last byte.
        (b'a'..=b'd', []) => (
            last.to_ascii_uppercase(),
            1,
            if keypad { CTRL } else { SHIFT },
        ),
        (b'$', &[number]) => (b'~', number, SHIFT),
        (b'^', &[number]) => (b'~', number, CTRL),
        (b'@', &[number]) => (b'~', number, CTRL | SHIFT),
        // st's Delete, Insert, Shift-Home and Shift-End.
        (b'P', []) if !keypad => (b'~', 3, 0),
        (b'h', [4]) => (b'~', 2, 0),
        (b'J', [2]) => (b'H', 1, SHIFT),
        (b'K', []) => (b'F', 1, SHIFT),
        (_, []) => (last, 1, 0),
        (_, &[modifiers @ 1..=16]) if keypad => (last, 1, modifiers - 1),
        (_, &[number]) => (last, number, 0),
        (_, &[number, modifiers @ 1..=16]) => (last, number, modifiers - 1),
        _ => return None,
    };
    let code = match (last, number) {
        (b'A', 1) => Code::Up,
        (b'B', 1) => Code::Down,
        (b'C', 1) => Code::Right,
        (b'D', 1) => Code::Left,
        (b'E' | b'G', 1) => Code::Center,
        (b'H', 1) | (b'~', 1 | 7) => Code::Home,
        (b'F', 1) | (b'~', 4 | 8) => Code::End,
        (b'~', 2) => Code::Insert,
        (b'~', 3) => Code::Delete,
        (b'~', 5) => Code::PageUp,
        (b'~', 6) => Code::PageDown,
        (b'P'..=b'S', 1) => Code::Function(last - b'O'),
        (b'~', number) => Code::Function(
            [
                11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34,
            ]
            .iter()
            .position(|&it| it == number)? as u8
                + 1,
        ),
        (b'Z', 1) => return Key::plain(Code::Tab).shifted(),
        (b'M', 1) if keypad => return Some(Key::plain(Code::Enter)),
        (b'j'..=b'y', 1) if keypad => return Some(Key::plain(Code::Char((last - b'@').into()))),
        _ => return None,
    };
    Some(Key {
        code,
        shift: held & SHIFT != 0,
        alt: held & ALT != 0,
        ctrl: held & CTRL != 0,
    })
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
    Some(Input::Mouse(
        mouse,
        Position::new(x.checked_sub(1)?, y.checked_sub(1)?),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(inputs: &VecDeque<Input>) -> String {
        let show = |input: &Input| match input {
            Input::Key(key) => key.to_string(),
            Input::Paste(text) => format!("paste:{text:.8}"),
            Input::Mouse(mouse, place) => format!("{mouse:?}@{},{}", place.x, place.y),
        };
        inputs.iter().map(show).collect::<Vec<_>>().join(" ")
    }

    /// The chunks come `gap` apart, and then nothing more does.
    fn with_gaps<'a>(
        mut decoder: Decoder,
        chunks: impl IntoIterator<Item = &'a [u8]>,
        gap: Duration,
    ) -> String {
        let mut inputs = VecDeque::new();
        for chunk in chunks {
            decoder.feed(chunk, &mut inputs);
            if decoder.patience().is_some_and(|patience| patience <= gap) {
                decoder.give_up(&mut inputs);
            }
        }
        decoder.give_up(&mut inputs);
        shown(&inputs)
    }

    /// The same whether the bytes come together or one by one.
    fn decoded(bytes: &[u8]) -> String {
        let [together, apart] = [usize::MAX, 1]
            .map(|size| with_gaps(Decoder::default(), bytes.chunks(size), Duration::ZERO));
        assert_eq!(together, apart);
        together
    }

    const PIECES: [(&str, &str); 18] = [
        ("l", "l"),
        ("ж", "ж"),
        ("\r", "enter"),
        ("\x1b[D", "left"),
        ("\x1bOA", "up"),
        ("\x1b[6;2~", "shift-pgdn"),
        ("\x1b[<35;46;12M", "Hover@45,11"),
        ("\x1b[<0;5;3m", ""),
        ("\x1b[M %#", "Click@4,2"),
        ("\x1b[200~hhjj\x1b[201~", "paste:hhjj"),
        ("\x1b[?1;2c", ""),
        ("\x1b[>41;379;0c", ""),
        ("\x1b[?2026;2$y", ""),
        ("\x1b[12;40R", ""),
        ("\x1b]11;rgb:1111/2222/bbbb\x1b\\", ""),
        ("\x1b]10;rgb:1111/2222/bbbb\x07", ""),
        ("\x1bP>|XTerm(379)\x1b\\", ""),
        ("\x1b_Gi=1;OK\x1b\\", ""),
    ];

    #[test]
    fn a_stream_means_the_same_wherever_it_is_split() {
        let mut rng = crate::rng::Rng::new(1);
        for _ in 0..2000 {
            let pieces: Vec<(&str, &str)> = (0..8).filter_map(|_| rng.pick(&PIECES)).collect();
            let bytes: String = pieces.iter().map(|piece| piece.0).collect();
            let meant: Vec<&str> = pieces
                .iter()
                .flat_map(|piece| piece.1.split_whitespace())
                .collect();
            let chunks: Vec<&[u8]> = bytes.as_bytes().chunk_by(|_, _| !rng.percent(25)).collect();
            assert_eq!(
                with_gaps(Decoder::default(), chunks.clone(), Duration::ZERO),
                meant.join(" "),
                "{chunks:?}"
            );
            // A pause right after Esc cannot be told from that key, which plays no turn.
            let slowly = with_gaps(
                Decoder::default(),
                chunks.clone(),
                Duration::from_millis(300),
            );
            assert_eq!(
                slowly
                    .split_whitespace()
                    .filter(|&it| it != "esc")
                    .collect::<Vec<_>>(),
                meant,
                "{chunks:?}"
            );
        }
    }

    #[test]
    fn keys_typed_after_esc_are_themselves() {
        for (next, keys) in [
            ("l", "esc l"),
            ("[", "esc ["),
            ("_", "esc _"),
            ("\x1b[A", "esc up"),
            ("\x1b", "esc esc"),
        ] {
            assert_eq!(
                with_gaps(
                    Decoder::default(),
                    [b"\x1b", next.as_bytes()],
                    Duration::from_millis(50)
                ),
                keys
            );
        }
    }

    #[test]
    fn the_linux_console_has_its_own_shift_tab() {
        let tabs = [true, false]
            .map(|linux| with_gaps(Decoder::new(linux), [&b"\x1b\t"[..]], Duration::ZERO));
        assert_eq!(tabs, ["shift-tab", "alt-tab"]);
    }

    #[test]
    fn keys_of_many_terminals_are_understood() {
        for (bytes, keys) in [
            (
                "aЖ\r\t\x7f\x03\x10 ",
                "a Ж enter tab backspace ctrl-c ctrl-p space",
            ),
            ("\x1b", "esc"),
            (
                "\x1b\x1b[D\x1bx\x1b\x1bl\x1b\x1b",
                "alt-left alt-x esc alt-l esc esc",
            ),
            ("\x1b_x\x1b]j\x1bP", "alt-_ x alt-] j alt-P"),
            (
                "\x1b[P\x1b[4h\x1b[2J\x1bOu\x1bOd\x1b[5^",
                "delete insert shift-home 5 ctrl-left ctrl-pgup",
            ),
            (
                "\x1b[1;2C\x1b[1;5D\x1bOB\x1b[c\x1b[Z",
                "shift-right ctrl-left down shift-right shift-tab",
            ),
            (
                "\x1b[H\x1b[4~\x1b[5~\x1b[6;2~\x1b[7$",
                "home end pgup shift-pgdn shift-home",
            ),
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
        assert_eq!(
            decoded(b"\x1b[99;99Xa\x1b[Ib\xff\xc3c\x1b[12\x03"),
            "a b c ctrl-c"
        );
    }

    #[test]
    fn a_paste_of_any_length_is_one_input() {
        let paste = format!("a\x1b[200~{}\x1b[201~b", "hjkl\x1b[A".repeat(2000));
        assert_eq!(decoded(paste.as_bytes()), "a paste:hjkl\x1b[Ah b");
    }
}
