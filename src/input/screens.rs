//! What a key can ask for. Each screen has an enum of its own, so that it can match on all of it.

use crate::grid::Dir;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GlobalCommand {
    Interrupt,
    Suspend,
    Redraw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameCommand {
    Move(Dir),
    Run(Dir),
    Wait,
    Rest,
    Search,
    PickUp,
    Descend,
    Ascend,
    Explore,
    Fight,
    Ambush,
    Close,
    Find,
    Look,
    Travel,
    Overview,
    Inventory,
    Quaff,
    Read,
    Eat,
    Equip,
    Unequip,
    Drop,
    Throw,
    Fire,
    Shoot,
    Power,
    Character,
    Repeat,
    Count,
    RunPrefix,
    Settings,
    Zap,
    Call,
    Discoveries,
    Log,
    LogUp,
    LogDown,
    Note,
    Sidebar,
    Help,
    Commands,
    Menu,
    SaveAndExit,
    Quit,
    Wizard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogCommand {
    Scroll(Scroll),
    HalfPageUp,
    HalfPageDown,
    PreviousFloor,
    NextFloor,
    Jump,
    Search,
    Narrow,
    NextMatch,
    PreviousMatch,
    Filter,
    HideMisses,
    ShowHidden,
    Select,
    Copy,
    Write,
    Note,
    ShowMoment,
    PlayOn,
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuCommand {
    Scroll(Scroll),
    Confirm,
    Cancel,
    Erase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TargetCommand {
    Confirm,
    Cancel,
    Next,
    Previous,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayCommand {
    Pause,
    Faster,
    Slower,
    Forward,
    Back,
    NextFloor,
    PreviousFloor,
    Start,
    End,
    Jump,
    Look,
    Inventory,
    PlayOn,
    Log,
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scroll {
    Up,
    Down,
    PageUp,
    PageDown,
    First,
    Last,
}

impl Scroll {
    /// Where it takes a position between 0 and `last`.
    pub fn apply(self, position: usize, page: usize, last: usize) -> usize {
        let wanted = match self {
            Self::Up => position.saturating_sub(1),
            Self::Down => position + 1,
            Self::PageUp => position.saturating_sub(page.max(1)),
            Self::PageDown => position + page.max(1),
            Self::First => 0,
            Self::Last => last,
        };
        wanted.min(last)
    }
}

/// A command of any screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Global(GlobalCommand),
    Game(GameCommand),
    Log(LogCommand),
    Menu(MenuCommand),
    Target(TargetCommand),
    Replay(ReplayCommand),
}

macro_rules! conversions {
    ($($variant:ident($screen:ty)),*) => {$(
        impl From<$screen> for Command {
            fn from(command: $screen) -> Self {
                Self::$variant(command)
            }
        }

        impl TryFrom<Command> for $screen {
            type Error = ();

            fn try_from(command: Command) -> Result<Self, ()> {
                if let Command::$variant(command) = command { Ok(command) } else { Err(()) }
            }
        }
    )*};
}

conversions!(
    Global(GlobalCommand),
    Game(GameCommand),
    Log(LogCommand),
    Menu(MenuCommand),
    Target(TargetCommand),
    Replay(ReplayCommand)
);
