//! Turns the bytes that a terminal sends into keys, pastes and mouse events.
//!
//! A parser of terminal *output* cannot do this, since it splits them wrongly: `ESC O A`, the Linux
//! console's `ESC [ [ A`, rxvt's `ESC [ 7 $` and the old mouse report all break its grammar.

mod parse;
mod special_keys;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Duration;

use parse::{ESC, MAX_PASTE_BYTES, PASTE_END, parse};

use crate::input::{Input, Key, KeyCode};

/// xterm sends this reply if its Alt key was sending Esc before the game asked for that.
const ALT_SENDS_ESCAPE_REPLY: &[u8] = b"\x1b[?1036;1$y";
/// After Esc, each of these bytes may begin a sequence.
const SEQUENCE_OPENERS: &[u8] = b"[O]P_";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum TerminalKind {
    /// It sends for Shift-Tab what others send for Alt-Tab.
    LinuxConsole,
    #[default]
    Other,
}

/// Decodes a stream of bytes that may be split anywhere.
#[derive(Debug, Default)]
pub struct Decoder {
    /// The start of an input whose rest has not come yet.
    pending: Vec<u8>,
    /// This is true if the Esc that `pending` begins with has already been reported as a key. A slow
    /// connection may yet bring the rest of its sequence, which must not be taken for more keys.
    escape_was_reported: bool,
    terminal: TerminalKind,
    /// This is true once the terminal has said that Alt was sending Esc before the game began.
    pub alt_sent_escape: bool,
}

impl Decoder {
    pub fn new(terminal: TerminalKind) -> Self {
        Self {
            terminal,
            ..Self::default()
        }
    }

    /// Takes in more bytes, and adds each input that is now complete to `inputs`.
    pub fn feed(&mut self, bytes: &[u8], inputs: &mut VecDeque<Input>) {
        self.pending.extend(bytes);
        self.drop_reported_escape_unless_it_opens_a_sequence();

        let mut used = 0;
        while let Some(parsed) = parse(&self.pending[used..]) {
            let sequence = &self.pending[used..used + parsed.length];
            if sequence == ALT_SENDS_ESCAPE_REPLY {
                self.alt_sent_escape = true;
            }
            let input = match *sequence {
                [ESC, b'\t'] if self.terminal == TerminalKind::LinuxConsole => {
                    Key::plain(KeyCode::Tab).shifted().map(Input::Key)
                }
                // The Esc was a key of its own, so it does not also stand for Alt.
                [ESC, byte] if self.escape_was_reported => {
                    Some(Input::Key(Key::plain(KeyCode::Char(byte.into()))))
                }
                _ => parsed.input,
            };
            inputs.extend(input);
            used += parsed.length;
            self.escape_was_reported = false;
        }
        self.pending.drain(..used);

        // Of a very long paste, only the start is kept, and enough of the end to see its end mark.
        if self.pending.len() > 2 * MAX_PASTE_BYTES {
            self.pending
                .drain(MAX_PASTE_BYTES..self.pending.len() - PASTE_END.len());
        }
    }

    fn drop_reported_escape_unless_it_opens_a_sequence(&mut self) {
        if self.escape_was_reported
            && let Some(next) = self.pending.get(1)
            && !SEQUENCE_OPENERS.contains(next)
        {
            self.pending.remove(0);
            self.escape_was_reported = false;
        }
    }

    /// Returns how long to wait for the rest of an input that has begun. Only a pause tells the Esc key from the start of a sequence.
    pub fn timeout(&self) -> Option<Duration> {
        let milliseconds = match self.pending[..] {
            [] => return None,
            [ESC] if self.escape_was_reported => 500,
            [ESC] | [ESC, ESC] => 20,
            [ESC, _] => 1000,
            _ => 5000,
        };
        Some(Duration::from_millis(milliseconds))
    }

    /// Stops waiting for the rest of an input. The pending bytes become keys if they can be, and are dropped otherwise.
    pub fn time_out(&mut self, inputs: &mut VecDeque<Input>) {
        let escape_was_reported = std::mem::take(&mut self.escape_was_reported);
        let pending = std::mem::take(&mut self.pending);
        match pending[..] {
            [ESC] if escape_was_reported => {}
            [ESC] | [ESC, ESC] => {
                for _ in &pending {
                    inputs.push_back(Input::Key(Key::plain(KeyCode::Esc)));
                }
                self.pending = vec![ESC];
                self.escape_was_reported = true;
            }
            [ESC, byte] if byte.is_ascii() => {
                let key = Key {
                    alt: !escape_was_reported,
                    ..Key::plain(KeyCode::Char(byte.into()))
                };
                inputs.push_back(Input::Key(key));
            }
            _ => {}
        }
    }
}
