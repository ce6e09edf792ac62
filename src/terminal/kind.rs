//! The terminals that need other bytes than the rest.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum TerminalKind {
    /// Its keypad and its Shift-Tab are unlike those of other terminals.
    LinuxConsole,
    /// It passes a request for the clipboard on only if that is wrapped.
    GnuScreen,
    #[default]
    Other,
}

impl TerminalKind {
    /// Tells the kind from the environment.
    pub fn detect() -> Self {
        let name = std::env::var("TERM").unwrap_or_default();
        // tmux can call itself "screen" too, but only GNU screen adds a dot and a second name.
        let is_in_screen = std::env::var_os("STY").is_some() && std::env::var_os("TMUX").is_none();
        if name == "linux" {
            Self::LinuxConsole
        } else if name.starts_with("screen.") || (name.starts_with("screen") && is_in_screen) {
            Self::GnuScreen
        } else {
            Self::Other
        }
    }
}

/// How much of the terminal the game takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TerminalUse {
    /// The keys and the whole screen, with modes that escape codes set and undo.
    Screen,
    /// Only the keys. Output is plain lines.
    Keys,
}
