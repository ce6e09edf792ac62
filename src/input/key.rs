//! A key press, the same on every platform. `key_names.rs` reads and writes its name.

/// A key without its modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum KeyCode {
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
    /// No keyboard has this key. A macro presses it to give the command of this name to whichever
    /// screen is open.
    MacroStep(&'static str),
}

/// A key with its modifiers. A character carries its own Shift: `H`, never Shift with `h`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub code: KeyCode,
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
}

impl Key {
    /// Returns the key without any modifier.
    pub const fn plain(code: KeyCode) -> Self {
        Self {
            code,
            ctrl: false,
            alt: false,
            shift: false,
        }
    }

    /// Returns the character that this key types, if it types one.
    pub fn typed_char(self) -> Option<char> {
        match self.code {
            KeyCode::Char(character) if !self.ctrl && !self.alt => Some(character),
            _ => None,
        }
    }

    /// Returns this key with Shift, if that is another key and every keyboard agrees on which.
    pub fn shifted(self) -> Option<Self> {
        let mut shifted = self;
        match self.code {
            KeyCode::Enter | KeyCode::Esc | KeyCode::Backspace => return None,
            KeyCode::Char(_) if self.ctrl => return None,
            KeyCode::Char(character) => {
                // The capital of a few letters is two letters, which is no key.
                let capital = character.to_uppercase().to_string().parse().ok()?;
                shifted.code = KeyCode::Char(capital);
            }
            _ => shifted.shift = true,
        }
        (shifted != self).then_some(shifted)
    }

    /// Returns the key that a terminal sends when this one is pressed. Terminals have no codes for
    /// many combinations with Ctrl or Shift, and send another key in their place.
    pub fn as_sent_by_terminal(self) -> Self {
        let with_ctrl = |code: KeyCode| Self {
            code,
            shift: false,
            ..self
        };
        let without_ctrl = |code: KeyCode| Self {
            ctrl: false,
            ..with_ctrl(code)
        };

        if !self.ctrl {
            return match self.code {
                KeyCode::Char(_) | KeyCode::Enter | KeyCode::Esc | KeyCode::Backspace => {
                    without_ctrl(self.code)
                }
                _ => self,
            };
        }
        match self.code {
            KeyCode::Char('i') | KeyCode::Tab => without_ctrl(KeyCode::Tab),
            KeyCode::Char('m') => without_ctrl(KeyCode::Enter),
            KeyCode::Char('[') => without_ctrl(KeyCode::Esc),
            KeyCode::Char('?') => without_ctrl(KeyCode::Backspace),
            KeyCode::Char('@') => with_ctrl(KeyCode::Char(' ')),
            KeyCode::Char('a'..='z' | ' ' | '\\' | ']' | '^' | '_') => with_ctrl(self.code),
            KeyCode::Char(_) | KeyCode::Enter | KeyCode::Esc | KeyCode::Backspace => {
                without_ctrl(self.code)
            }
            _ => self,
        }
    }
}
