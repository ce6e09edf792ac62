//! A key press, the same on every platform. `key_names.rs` reads and writes its name.

/// A key without its modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
// RENAME: KeyCode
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
    /// No keyboard has this key. A macro presses it to give the command of this name to whichever
    /// screen is open.
    // RENAME: MacroStep
    Action(&'static str),
}

/// A key with its modifiers. A character carries its own Shift: `H`, never Shift with `h`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub code: Code,
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
}

impl Key {
    /// Returns the key without any modifier.
    pub const fn plain(code: Code) -> Self {
        Self {
            code,
            ctrl: false,
            alt: false,
            shift: false,
        }
    }

    /// Returns the character that this key types, if it types one.
    // RENAME: typed_char
    pub fn text(self) -> Option<char> {
        match self.code {
            Code::Char(character) if !self.ctrl && !self.alt => Some(character),
            _ => None,
        }
    }

    /// Returns this key with Shift, if that is another key and every keyboard agrees on which.
    pub fn shifted(self) -> Option<Self> {
        let mut shifted = self;
        match self.code {
            Code::Enter | Code::Esc | Code::Backspace => return None,
            Code::Char(_) if self.ctrl => return None,
            Code::Char(character) => {
                // The capital of a few letters is two letters, which is no key.
                let capital = character.to_uppercase().to_string().parse().ok()?;
                shifted.code = Code::Char(capital);
            }
            _ => shifted.shift = true,
        }
        (shifted != self).then_some(shifted)
    }

    /// Returns the key that a terminal sends when this one is pressed. Terminals have no codes for
    /// many combinations with Ctrl or Shift, and send another key in their place.
    pub(super) fn as_sent_by_terminal(self) -> Self {
        let with_ctrl = |code: Code| Self {
            code,
            shift: false,
            ..self
        };
        let without_ctrl = |code: Code| Self {
            ctrl: false,
            ..with_ctrl(code)
        };

        if !self.ctrl {
            return match self.code {
                Code::Char(_) | Code::Enter | Code::Esc | Code::Backspace => {
                    without_ctrl(self.code)
                }
                _ => self,
            };
        }
        match self.code {
            Code::Char('i') | Code::Tab => without_ctrl(Code::Tab),
            Code::Char('m') => without_ctrl(Code::Enter),
            Code::Char('[') => without_ctrl(Code::Esc),
            Code::Char('?') => without_ctrl(Code::Backspace),
            Code::Char('@') => with_ctrl(Code::Char(' ')),
            Code::Char('a'..='z' | ' ' | '\\' | ']' | '^' | '_') => with_ctrl(self.code),
            Code::Char(_) | Code::Enter | Code::Esc | Code::Backspace => without_ctrl(self.code),
            _ => self,
        }
    }
}
