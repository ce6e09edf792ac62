//! Turns the bytes that a terminal sends into keys, pastes and mouse events.
//!
//! A parser of terminal *output* cannot do this, since it splits them wrongly: `ESC O A`, the Linux
//! console's `ESC [ [ A`, rxvt's `ESC [ 7 $` and the old mouse report all break its grammar.
//!
//! The same bytes can be typed or sent as a sequence, and only their timing tells which. A person
//! types one key at a time. A terminal sends a sequence at once, though a slow connection may put a
//! pause anywhere in it.

mod extended_keys;
mod parse;
mod special_keys;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use parse::{BELL, MAX_PASTE_BYTES, PASTE_END, PASTE_START, Parsed};
pub use parse::{ESC, parse};

use super::kind::TerminalKind;
use super::modes::AltSetting;
use crate::input::{Input, Key, KeyCode};

// xterm sends one of these when it is asked whether Alt sends Esc.
const ALT_IS_ON_REPLY: &[u8] = b"\x1b[?1036;1$y";
const ALT_IS_OFF_REPLY: &[u8] = b"\x1b[?1036;2$y";

/// After Esc, each of these bytes may begin a sequence.
const SEQUENCE_OPENERS: &[u8] = b"[O]P_";

/// An Esc that nothing follows for this long is the Esc key.
const ESCAPE_DELAY: Duration = Duration::from_millis(20);
/// For this long after the Esc key is reported, the rest of a sequence may still follow it.
const ESCAPE_MEMORY: Duration = Duration::from_millis(500);
/// A character that comes after the Esc key, and stays alone for this long, was typed.
const TYPING_PAUSE: Duration = Duration::from_millis(40);
/// Other bytes that may have been typed are held for this long, in case they become a sequence.
const DOUBT_TIMEOUT: Duration = Duration::from_secs(1);
/// A sequence or a paste that stops halfway for this long is dropped.
const SEQUENCE_TIMEOUT: Duration = Duration::from_secs(5);

/// A pause that came when the pending bytes were a whole key, and also the start of a sequence.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Pause {
    /// The Esc has been reported as a key already, so that menus close at once.
    AfterEscape,
    /// Esc and an opener are also how Alt with that character is sent. It is not yet reported.
    AfterOpener,
}

/// Decodes a stream of bytes that may be split anywhere. The caller tells it the time.
#[derive(Debug, Default)]
pub struct Decoder {
    /// The start of an input whose rest has not come yet.
    pending: Vec<u8>,
    pause: Option<Pause>,
    deadline: Option<Instant>,
    terminal: TerminalKind,
    /// What the terminal first said of its Alt key. Later answers may tell of the game's own setting.
    pub first_alt_setting: Option<AltSetting>,
}

impl Decoder {
    pub fn new(terminal: TerminalKind) -> Self {
        Self {
            terminal,
            ..Self::default()
        }
    }

    /// Takes in more bytes, and adds each input that is now complete to `inputs`.
    pub fn feed(&mut self, bytes: &[u8], now: Instant, inputs: &mut VecDeque<Input>) {
        // An expired deadline is normally ignored here, since a busy game may just be reading late.
        // But an Esc that has been reported already must expire, or it would combine with a key
        // that is typed much later.
        if self.pause == Some(Pause::AfterEscape) && self.pending == [ESC] {
            self.notice_silence(now, inputs);
        }
        self.pending.extend(bytes);
        self.decode_pending(inputs);
        self.set_deadline(now);
    }

    /// Returns when to call [`Self::notice_silence`], if no bytes come until then.
    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    /// Takes in that no more bytes have come up to `now`, which may settle what the last ones were.
    pub fn notice_silence(&mut self, now: Instant, inputs: &mut VecDeque<Input>) {
        if self.deadline.is_none_or(|deadline| now < deadline) {
            return;
        }
        match (&self.pending[..], self.pause) {
            // It was the Esc key. One Esc is kept, in case the rest of a slow sequence follows.
            ([ESC] | [ESC, ESC], None) => {
                for _ in &self.pending {
                    inputs.push_back(Input::Key(Key::plain(KeyCode::Esc)));
                }
                self.pending.truncate(1);
                self.pause = Some(Pause::AfterEscape);
            }
            // It is Alt with that character, or a slow sequence. A longer wait will tell.
            ([ESC, byte], None) if SEQUENCE_OPENERS.contains(byte) => {
                self.pause = Some(Pause::AfterOpener);
            }
            // The longer wait is over too, so the bytes were typed.
            (pending, Some(_)) if may_have_been_typed(pending) => {
                self.take_start_as_key(inputs);
                self.decode_pending(inputs);
            }
            // A sequence or a paste has broken off.
            _ => {
                self.pending.clear();
                self.pause = None;
            }
        }
        self.set_deadline(now);
    }

    fn set_deadline(&mut self, now: Instant) {
        let wait = match (&self.pending[..], self.pause) {
            ([], _) => None,
            ([ESC] | [ESC, ESC], None) => Some(ESCAPE_DELAY),
            ([ESC, byte], None) if SEQUENCE_OPENERS.contains(byte) => Some(ESCAPE_DELAY),
            ([ESC], Some(Pause::AfterEscape)) => Some(ESCAPE_MEMORY),
            ([ESC, _], Some(Pause::AfterEscape)) => Some(TYPING_PAUSE),
            (pending, Some(_)) if may_have_been_typed(pending) => Some(DOUBT_TIMEOUT),
            _ => Some(SEQUENCE_TIMEOUT),
        };
        self.deadline = wait.map(|wait| now + wait);
    }

    fn decode_pending(&mut self, inputs: &mut VecDeque<Input>) {
        if self.pause.is_some() && is_typing(&self.pending) {
            self.take_start_as_key(inputs);
        }

        let mut used = 0;
        while let Some(parsed) = parse(&self.pending[used..]) {
            let sequence = &self.pending[used..used + parsed.length];
            self.first_alt_setting = self.first_alt_setting.or(match sequence {
                ALT_IS_ON_REPLY => Some(AltSetting::On),
                ALT_IS_OFF_REPLY => Some(AltSetting::Off),
                _ => None,
            });
            // The Linux console sends Shift+Tab as Esc Tab, which is Alt+Tab elsewhere.
            if sequence == [ESC, b'\t'] && self.terminal == TerminalKind::LinuxConsole {
                inputs.extend(Key::plain(KeyCode::Tab).shifted().map(Input::Key));
            } else {
                inputs.extend(parsed.input);
            }
            used += parsed.length;
            self.pause = None;
        }
        self.pending.drain(..used);

        // Of a very long paste, only the start is kept, and enough of the end to see its end mark.
        // Cutting at twice the limit, and not at the limit, avoids a cut after every read.
        if self.pending.len() > 2 * MAX_PASTE_BYTES {
            self.pending
                .drain(MAX_PASTE_BYTES..self.pending.len() - PASTE_END.len());
        }
    }

    /// Settles that the bytes before the pause were a key, and not the start of a sequence.
    fn take_start_as_key(&mut self, inputs: &mut VecDeque<Input>) {
        match self.pause.take() {
            Some(Pause::AfterEscape) => {
                self.pending.remove(0);
            }
            Some(Pause::AfterOpener) => {
                inputs.push_back(Input::Key(Key {
                    alt: true,
                    ..Key::plain(KeyCode::Char(self.pending[1].into()))
                }));
                self.pending.drain(..2);
            }
            None => {}
        }
    }
}

/// Nobody types the six bytes that begin a paste.
fn may_have_been_typed(bytes: &[u8]) -> bool {
    !bytes.starts_with(PASTE_START)
}

/// Says whether bytes that begin with Esc have turned out to be nothing that a terminal sends.
fn is_typing(bytes: &[u8]) -> bool {
    if let Some(second) = bytes.get(1)
        && !SEQUENCE_OPENERS.contains(second)
    {
        return true;
    }
    let Some(Parsed { length, input }) = parse(bytes) else {
        return false;
    };
    match bytes[..length] {
        // The parser has read only Alt and a character, such as `Esc ]`, so no sequence followed.
        [ESC, _] => true,
        // Terminals have short sequences that the game does not know, but these end in a capital.
        [ESC, b'[' | b'O', last] | [ESC, b'[', b'[', last] => {
            input.is_none() && !last.is_ascii_uppercase()
        }
        // A terminal's reply begins with `Esc ]`, `Esc P` or `Esc _`, and ends with a bell or `Esc \`.
        [.., BELL] | [.., ESC, b'\\'] => false,
        // This began like a reply, but broke off without such an ending.
        [ESC, b']' | b'P' | b'_', ..] => true,
        _ => false,
    }
}
