//! Reads the many ways to spell a key, such as `ctrl-p`, `Ctrl+P` and `^P`, and writes the usual one.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use super::key::{Key, KeyCode};
use crate::rules::is_printable;
use crate::text::suggest::nearest;

/// The names of the keys that type no visible character. The first name of each is the one shown.
const NAMES: [(KeyCode, &[&str]); 16] = [
    (KeyCode::Char(' '), &["space", "spacebar", "spc"]),
    (KeyCode::Enter, &["enter", "return", "ret", "cr"]),
    (KeyCode::Esc, &["esc", "escape"]),
    (KeyCode::Tab, &["tab"]),
    (KeyCode::Backspace, &["backspace", "bs"]),
    (KeyCode::Up, &["up", "uparrow", "arrowup"]),
    (KeyCode::Down, &["down", "downarrow", "arrowdown"]),
    (KeyCode::Left, &["left", "leftarrow", "arrowleft"]),
    (KeyCode::Right, &["right", "rightarrow", "arrowright"]),
    (KeyCode::Home, &["home"]),
    (KeyCode::End, &["end"]),
    (KeyCode::PageUp, &["pgup", "pageup"]),
    (KeyCode::PageDown, &["pgdn", "pagedown", "pgdown"]),
    (KeyCode::Insert, &["insert", "ins"]),
    (KeyCode::Delete, &["delete", "del"]),
    (KeyCode::Center, &["center", "centre", "begin"]),
];

/// Words that may be written for a character.
const PUNCTUATION: [(&str, char); 6] = [
    ("comma", ','),
    ("period", '.'),
    ("dot", '.'),
    ("minus", '-'),
    ("plus", '+'),
    ("slash", '/'),
];

/// Three modifiers and the longest name fit in this many bytes. It bounds the parser's recursion.
const MAX_SPELLING_BYTES: usize = 40;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ParseKeyError {
    #[error(
        "a key is one character, or a name such as `left`, `f2` or `ctrl-p`; \
         several keys go in a list"
    )]
    Unknown,
    #[error("did you mean `{0}`?")]
    Misspelt(Key),
    #[error("keyboards differ on Shift with `{0}`; write the character that it types")]
    ShiftedSymbol(char),
    #[error("terminals cannot tell `{written}` from `{sent}`; bind `{sent}` or another key")]
    Indistinguishable { written: Key, sent: Key },
}

impl FromStr for Key {
    type Err = ParseKeyError;

    fn from_str(text: &str) -> Result<Self, ParseKeyError> {
        // A lone space is the space bar, and not padding.
        let trimmed = if text == " " { text } else { text.trim() };
        let composed: String = trimmed.nfc().collect();
        let spelling = without_angle_brackets(&composed);
        let Some(key) = parse_spelling(spelling) else {
            return Err(match guess_at_typo(spelling) {
                Some(guess) => ParseKeyError::Misspelt(guess),
                None => ParseKeyError::Unknown,
            });
        };

        let written = with_canonical_case(key)?;
        let sent = written.as_sent_by_terminal();
        if sent == written {
            Ok(written)
        } else {
            Err(ParseKeyError::Indistinguishable { written, sent })
        }
    }
}

/// Vim writes keys as `<C-p>`.
fn without_angle_brackets(text: &str) -> &str {
    if let Some(rest) = text.strip_prefix('<')
        && let Some(inner) = rest.strip_suffix('>')
        && inner.len() > 1
    {
        inner
    } else {
        text
    }
}

/// Turns `ctrl-P` into `ctrl-p`, and `shift-h` into `H`.
fn with_canonical_case(mut key: Key) -> Result<Key, ParseKeyError> {
    let KeyCode::Char(character) = key.code else {
        return Ok(key);
    };
    if key.ctrl {
        key.code = KeyCode::Char(character.to_ascii_lowercase());
    } else if key.shift && character != ' ' {
        key.shift = false;
        if !character.is_uppercase() {
            return key.shifted().ok_or(ParseKeyError::ShiftedSymbol(character));
        }
    }
    Ok(key)
}

fn parse_spelling(text: &str) -> Option<Key> {
    if text.eq_ignore_ascii_case("backtab") {
        return Key::plain(KeyCode::Tab).shifted();
    }
    // Modifiers are tried first: names ignore hyphens, so `C-r` would pass for `cr`.
    parse_with_modifier(text).or_else(|| parse_code(text).map(Key::plain))
}

/// Reads one modifier, and then the rest of the spelling.
fn parse_with_modifier(text: &str) -> Option<Key> {
    let (modifier, rest) = match text.strip_prefix('^') {
        Some(rest) => ("ctrl", rest),
        None => text.split_once(['-', '+', '_'])?,
    };
    let rest = rest.trim();
    if rest.len() > MAX_SPELLING_BYTES {
        return None;
    }

    let mut key = parse_spelling(rest)?;
    match modifier.trim().to_lowercase().as_str() {
        "ctrl" | "control" | "ctl" | "c" => key.ctrl = true,
        "alt" | "meta" | "option" | "a" | "m" => key.alt = true,
        "shift" | "s" => key.shift = true,
        _ => return None,
    }
    Some(key)
}

fn parse_code(text: &str) -> Option<KeyCode> {
    if let Ok(character) = text.parse::<char>() {
        return is_printable(character).then_some(KeyCode::Char(character));
    }

    let name = text.to_lowercase().replace(['_', '-', ' '], "");
    if let Some((code, _)) = NAMES.iter().find(|(_, names)| names.contains(&&*name)) {
        return Some(*code);
    }
    if let Some((_, character)) = PUNCTUATION.iter().find(|(word, _)| *word == name) {
        return Some(KeyCode::Char(*character));
    }
    parse_function_key(&name).or_else(|| parse_number_pad_digit(&name))
}

fn parse_function_key(name: &str) -> Option<KeyCode> {
    let number = name.strip_prefix('f')?.parse().ok()?;
    (1..=24)
        .contains(&number)
        .then_some(KeyCode::Function(number))
}

/// A digit of the number pad, such as `kp5`, is the same key as the plain digit.
fn parse_number_pad_digit(name: &str) -> Option<KeyCode> {
    let mut prefixes = ["kp", "numpad", "num"].into_iter();
    let rest = prefixes.find_map(|prefix| name.strip_prefix(prefix))?;
    let digit: char = rest.parse().ok()?;
    digit.is_ascii_digit().then_some(KeyCode::Char(digit))
}

/// Replaces each word of `text` with the nearest known one, and returns the key if it can be bound.
fn guess_at_typo(text: &str) -> Option<Key> {
    let words: Vec<&str> = text
        .split(['-', '+', ' '])
        .map(nearest_known_word)
        .collect();
    let key = parse_spelling(&words.join("-"))?;
    // Parsing its name again refuses a key that terminals cannot send.
    key.to_string().parse().ok()
}

fn nearest_known_word(word: &str) -> &str {
    if word.chars().count() <= 1 {
        return word;
    }
    let key_names = NAMES.iter().flat_map(|(_, names)| names.iter().copied());
    let known_words = key_names.chain(["ctrl", "alt", "shift"]);
    nearest(word, known_words).unwrap_or(word)
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ctrl = if self.ctrl { "ctrl-" } else { "" };
        let alt = if self.alt { "alt-" } else { "" };
        let shift = if self.shift { "shift-" } else { "" };
        f.pad(&format!("{ctrl}{alt}{shift}{}", name_of(self.code)))
    }
}

fn name_of(code: KeyCode) -> String {
    if let Some((_, names)) = NAMES.iter().find(|(named, _)| *named == code) {
        return names[0].to_owned();
    }
    match code {
        KeyCode::Function(number) => format!("f{number}"),
        KeyCode::Char(character) => character.to_string(),
        _ => format!("{code:?}"),
    }
}

/// Joins the names of `keys` with spaces.
pub fn key_list(keys: &[Key]) -> String {
    let names: Vec<String> = keys.iter().map(Key::to_string).collect();
    names.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_key_agree() {
        for (shown, spellings) in [
            (
                "ctrl-p",
                &["Ctrl+P", "C-p", "^P", "control_p", "<C-p>", "Ctrl + p"][..],
            ),
            ("ctrl-r", &["C-r", "c_r"]),
            ("pgup", &["PageUp", "page_up", "Page Up", "page-up"]),
            ("H", &["shift-h", "Shift+H"]),
            ("Ж", &["shift-ж"]),
            ("й", &["и\u{306}"]),
            ("space", &[" ", "Space"]),
            ("shift-tab", &["BackTab"]),
            ("alt--", &["M--"]),
            ("-", &["minus"]),
            ("^", &[]),
            ("<", &[]),
            ("ctrl-alt-shift-left", &["shift+alt+ctrl+Left"]),
            ("f12", &["F12"]),
        ] {
            for spelling in spellings.iter().chain([&shown]) {
                let key: Key = spelling.parse().expect(spelling);
                assert_eq!(key.to_string(), shown, "{spelling}");
            }
        }
    }

    #[test]
    fn keys_that_cannot_work_say_why() {
        for (text, reason) in [
            ("ctrl-i", "`tab`"),
            ("C-m", "`enter`"),
            ("ctrl-[", "`esc`"),
            ("ctrl-shift-a", "from `ctrl-a`"),
            ("ctrl-shift-m", "bind `enter`"),
            ("ctlr-i", "one character"),
            ("shift-enter", "from `enter`"),
            ("ctrl-1", "from `1`"),
            ("shift-1", "keyboards differ"),
            ("ctlr-q", "`ctrl-q`"),
            ("escpae", "`esc`"),
            ("hjkl", "one character"),
            ("", "one character"),
            ("\x1b", "one character"),
        ] {
            let error = text.parse::<Key>().unwrap_err().to_string();
            assert!(error.contains(reason), "{text}: {error}");
        }
    }
}
