//! What a key can ask for. Each kind of screen has an enum of its own, so that the compiler checks
//! that it handles them all. The table in `commands.rs` says what each command does.

use crate::grid::Dir;

/// A command that works on every screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GlobalCommand {
    Interrupt,
    Suspend,
    Redraw,
}

/// A command of the dashboard, where the game is played.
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
    DescribeEnemies,
    DescribeItems,
    DescribePlaces,
    DescribeSafeSteps,
    DescribeStatus,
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

/// A command of the full-screen log, the help and other pages of text.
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
    Review,
    Cast,
    Close,
}

/// A command of lists, questions and text fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuCommand {
    Scroll(Scroll),
    Confirm,
    Cancel,
    Erase,
}

/// A command of the cursor for looking, travelling and aiming.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TargetCommand {
    Confirm,
    Cancel,
    Next,
    Previous,
}

/// A command of the screens that play a recording or show a bot.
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
    NextMistake,
    BetterLine,
    Log,
    Close,
}

/// A movement through a list or a page.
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
    /// Returns the new position, between 0 and `last`. `page` is the number of rows on a page.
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

/// Converts between `Command` and the enum of each kind of screen.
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
                match command {
                    Command::$variant(command) => Ok(command),
                    _ => Err(()),
                }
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
