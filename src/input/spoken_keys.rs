//! Names keys so that a speech synthesizer says them, and picks those that suit a screen reader.

use super::command::Command;
use super::key::{Key, KeyCode};
use super::keymap::Keymap;

/// Synthesizers skip most punctuation, and spell out the short names of keys.
const SPOKEN_NAMES: [(KeyCode, &str); 43] = [
    (KeyCode::Enter, "Enter"),
    (KeyCode::Esc, "Escape"),
    (KeyCode::Tab, "Tab"),
    (KeyCode::Up, "up arrow"),
    (KeyCode::Down, "down arrow"),
    (KeyCode::Left, "left arrow"),
    (KeyCode::Right, "right arrow"),
    (KeyCode::PageUp, "Page Up"),
    (KeyCode::PageDown, "Page Down"),
    (KeyCode::Center, "number pad 5"),
    (KeyCode::Char(' '), "Space"),
    (KeyCode::Char('!'), "exclamation mark"),
    (KeyCode::Char('"'), "quote"),
    (KeyCode::Char('#'), "hash"),
    (KeyCode::Char('$'), "dollar"),
    (KeyCode::Char('%'), "percent"),
    (KeyCode::Char('&'), "ampersand"),
    (KeyCode::Char('\''), "apostrophe"),
    (KeyCode::Char('('), "left parenthesis"),
    (KeyCode::Char(')'), "right parenthesis"),
    (KeyCode::Char('*'), "star"),
    (KeyCode::Char('+'), "plus"),
    (KeyCode::Char(','), "comma"),
    (KeyCode::Char('-'), "minus"),
    (KeyCode::Char('.'), "period"),
    (KeyCode::Char('/'), "slash"),
    (KeyCode::Char(':'), "colon"),
    (KeyCode::Char(';'), "semicolon"),
    (KeyCode::Char('<'), "less than"),
    (KeyCode::Char('='), "equals"),
    (KeyCode::Char('>'), "greater than"),
    (KeyCode::Char('?'), "question mark"),
    (KeyCode::Char('@'), "at sign"),
    (KeyCode::Char('['), "left bracket"),
    (KeyCode::Char('\\'), "backslash"),
    (KeyCode::Char(']'), "right bracket"),
    (KeyCode::Char('^'), "caret"),
    (KeyCode::Char('_'), "underscore"),
    (KeyCode::Char('`'), "backtick"),
    (KeyCode::Char('{'), "left brace"),
    (KeyCode::Char('|'), "bar"),
    (KeyCode::Char('}'), "right brace"),
    (KeyCode::Char('~'), "tilde"),
];

impl Key {
    /// "Control p", "capital E", "greater than".
    pub fn spoken_name(self) -> String {
        let mut words = String::new();
        for (is_held, modifier) in [
            (self.ctrl, "Control "),
            (self.alt, "Alt "),
            (self.shift, "Shift "),
        ] {
            if is_held {
                words += modifier;
            }
        }
        if self.typed_char().is_some_and(char::is_uppercase) {
            words += "capital ";
        }
        match SPOKEN_NAMES.iter().find(|(code, _)| *code == self.code) {
            Some((_, name)) => words + name,
            None => words + &Key::plain(self.code).to_string(),
        }
    }

    /// Whether every screen reader lets the key through, and goes on speaking after it.
    pub fn suits_screen_reader(self) -> bool {
        let is_letter_or_digit = self.typed_char().is_some_and(char::is_alphanumeric);
        is_letter_or_digit
            || [KeyCode::Enter, KeyCode::Esc]
                .map(Key::plain)
                .contains(&self)
    }
}

impl Keymap {
    /// Returns the key of `command` that is best to tell a listener of.
    pub fn key_to_speak(&self, command: impl Into<Command>) -> Option<Key> {
        let keys = self.keys(command);
        let suitable = keys.iter().find(|key| key.suits_screen_reader());
        suitable.or(keys.first()).copied()
    }
}
