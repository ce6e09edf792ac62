//! A key press, the same on every platform, and the many ways to spell one.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use crate::rules::is_printable;
use crate::text::suggest::nearest;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Code {
    Char(char),
    Enter,
    Esc,
    Tab,
    Backspace,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    Insert,
    Delete,
    /// The number pad's 5, with NumLock off.
    Center,
    Function(u8),
    /// No keyboard has it: a macro presses it for the action of this name, on whichever screen is open.
    Action(&'static str),
}

/// The first spelling of each is the one shown.
const NAMES: [(Code, &[&str]); 16] = [
    (Code::Char(' '), &["space", "spacebar", "spc"]),
    (Code::Enter, &["enter", "return", "ret", "cr"]),
    (Code::Esc, &["esc", "escape"]),
    (Code::Tab, &["tab"]),
    (Code::Backspace, &["backspace", "bs"]),
    (Code::Up, &["up", "uparrow", "arrowup"]),
    (Code::Down, &["down", "downarrow", "arrowdown"]),
    (Code::Left, &["left", "leftarrow", "arrowleft"]),
    (Code::Right, &["right", "rightarrow", "arrowright"]),
    (Code::Home, &["home"]),
    (Code::End, &["end"]),
    (Code::PageUp, &["pgup", "pageup"]),
    (Code::PageDown, &["pgdn", "pagedown", "pgdown"]),
    (Code::Insert, &["insert", "ins"]),
    (Code::Delete, &["delete", "del"]),
    (Code::Center, &["center", "centre", "begin"]),
];
const PUNCTUATION: [(&str, char); 6] = [
    ("comma", ','),
    ("period", '.'),
    ("dot", '.'),
    ("minus", '-'),
    ("plus", '+'),
    ("slash", '/'),
];

/// A character carries its own Shift: `H`, never Shift with `h`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub code: Code,
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
}

impl Key {
    pub const fn plain(code: Code) -> Self {
        Self {
            code,
            ctrl: false,
            alt: false,
            shift: false,
        }
    }

    /// The character that this key types, if it does.
    pub fn text(self) -> Option<char> {
        match self.code {
            Code::Char(c) if !self.ctrl && !self.alt => Some(c),
            _ => None,
        }
    }

    /// This key with Shift, where every keyboard agrees on what that is.
    pub fn shifted(self) -> Option<Self> {
        match self.code {
            Code::Char(c) => {
                let upper = c.to_uppercase().to_string().parse::<char>().ok()?;
                (upper != c && !self.ctrl).then_some(Self {
                    code: Code::Char(upper),
                    ..self
                })
            }
            Code::Enter | Code::Esc | Code::Backspace => None,
            _ => (!self.shift).then_some(Self {
                shift: true,
                ..self
            }),
        }
    }

    /// The key that a terminal sends in place of this one.
    fn twin(self) -> Option<Self> {
        let without_ctrl = |code: Code| {
            Some(Self {
                code,
                ctrl: false,
                shift: false,
                ..self
            })
        };
        match self.code {
            Code::Char(_) if self.ctrl && self.shift => Some(Self {
                shift: false,
                ..self
            }),
            Code::Char('i') | Code::Tab if self.ctrl => without_ctrl(Code::Tab),
            Code::Char('m') if self.ctrl => without_ctrl(Code::Enter),
            Code::Char('[') if self.ctrl => without_ctrl(Code::Esc),
            Code::Char('?') if self.ctrl => without_ctrl(Code::Backspace),
            Code::Char('@') if self.ctrl => Some(Self {
                code: Code::Char(' '),
                ..self
            }),
            Code::Char('a'..='z' | ' ' | '\\' | ']' | '^' | '_') if !self.shift => None,
            Code::Char(_) | Code::Enter | Code::Esc | Code::Backspace
                if self.ctrl || self.shift =>
            {
                without_ctrl(self.code)
            }
            _ => None,
        }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text: String = if text == " " { text } else { text.trim() }.nfc().collect();
        let text = text
            .strip_prefix('<')
            .and_then(|it| it.strip_suffix('>'))
            .filter(|it| it.len() > 1)
            .unwrap_or(&text);
        let Some(mut key) = spelt(text) else {
            return Err(unknown(text));
        };
        match key.code {
            Code::Char(c) if key.ctrl => key.code = Code::Char(c.to_ascii_lowercase()),
            Code::Char(c) if key.shift && c != ' ' => {
                let plain = Self {
                    shift: false,
                    ..key
                };
                let shifted = if c.is_uppercase() {
                    Some(plain)
                } else {
                    plain.shifted()
                };
                key = shifted.ok_or_else(|| {
                    format!(
                        "keyboards differ on Shift with `{c}`; write the character that it types"
                    )
                })?;
            }
            _ => {}
        }
        // Advice must lead to a key that works, and a twin may have a twin of its own.
        std::iter::successors(key.twin(), |twin| twin.twin())
            .last()
            .map_or(Ok(key), |twin| {
                Err(format!(
                    "terminals cannot tell `{key}` from `{twin}`; bind `{twin}` or another key"
                ))
            })
    }
}

/// Modifiers are tried first: names ignore hyphens, so `C-r` would pass for `cr`.
fn spelt(text: &str) -> Option<Key> {
    if text.eq_ignore_ascii_case("backtab") {
        return Key::plain(Code::Tab).shifted();
    }
    modified(text).or_else(|| code_named(text).map(Key::plain))
}

fn modified(text: &str) -> Option<Key> {
    let (modifier, rest) = text
        .strip_prefix('^')
        .map(|rest| ("ctrl", rest))
        .or_else(|| text.split_once(['-', '+', '_']))?;
    let rest = rest.trim();
    // Three modifiers and the longest name fit in this, and it bounds the recursion.
    let key = if rest.len() <= 40 {
        spelt(rest)?
    } else {
        return None;
    };
    match modifier.trim().to_lowercase().as_str() {
        "ctrl" | "control" | "ctl" | "c" => Some(Key { ctrl: true, ..key }),
        "alt" | "meta" | "option" | "a" | "m" => Some(Key { alt: true, ..key }),
        "shift" | "s" => Some(Key { shift: true, ..key }),
        _ => None,
    }
}

fn code_named(text: &str) -> Option<Code> {
    if let Ok(c) = text.parse::<char>() {
        return is_printable(c).then_some(Code::Char(c));
    }
    let name = text.to_lowercase().replace(['_', '-', ' '], "");
    let function = name
        .strip_prefix('f')
        .and_then(|number| number.parse().ok())
        .filter(|number| (1..=24).contains(number));
    let pad = ["kp", "numpad", "num"].iter().find_map(|prefix| {
        name.strip_prefix(prefix)?
            .parse()
            .ok()
            .filter(char::is_ascii_digit)
    });
    let character = pad.or_else(|| {
        PUNCTUATION
            .iter()
            .find(|(word, _)| *word == name)
            .map(|&(_, c)| c)
    });
    let named = NAMES
        .iter()
        .find(|(_, names)| names.contains(&name.as_str()))
        .map(|&(code, _)| code);
    named
        .or(function.map(Code::Function))
        .or(character.map(Code::Char))
}

fn unknown(text: &str) -> String {
    let repair = |word: &str| {
        let known = NAMES
            .iter()
            .flat_map(|(_, names)| names.iter().copied())
            .chain(["ctrl", "alt", "shift"]);
        if word.chars().count() > 1 {
            nearest(word, known).unwrap_or(word).to_owned()
        } else {
            word.to_owned()
        }
    };
    let repaired: Vec<String> = text.split(['-', '+', ' ']).map(repair).collect();
    match spelt(&repaired.join("-")).and_then(|key| key.to_string().parse::<Key>().ok()) {
        Some(key) => format!("did you mean `{key}`?"),
        None => {
            "a key is one character, or a name such as `left`, `f2` or `ctrl-p`; several keys go in a list".to_owned()
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match (NAMES.iter().find(|(code, _)| *code == self.code), self.code) {
            (Some((_, names)), _) => names[0].to_owned(),
            (None, Code::Function(number)) => format!("f{number}"),
            (None, Code::Char(c)) => c.to_string(),
            (None, code) => format!("{code:?}"),
        };
        let prefix = |held: bool, prefix: &'static str| if held { prefix } else { "" };
        f.pad(&format!(
            "{}{}{}{name}",
            prefix(self.ctrl, "ctrl-"),
            prefix(self.alt, "alt-"),
            prefix(self.shift, "shift-")
        ))
    }
}

pub fn key_list(keys: &[Key]) -> String {
    keys.iter()
        .map(Key::to_string)
        .collect::<Vec<_>>()
        .join(" ")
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
                assert_eq!(
                    spelling
                        .parse::<Key>()
                        .map(|key| key.to_string())
                        .as_deref(),
                    Ok(shown),
                    "{spelling}"
                );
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
            let error = text.parse::<Key>().unwrap_err();
            assert!(error.contains(reason), "{text}: {error}");
        }
    }
}
