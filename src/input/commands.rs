//! The command table. It has each command's name and description once, for the keymap, the help,
//! the hints and the docs.

use super::command::{
    Command, GameCommand, GlobalCommand, LogCommand, MenuCommand, ReplayCommand, Scroll,
    TargetCommand,
};
use crate::grid::Dir;

/// A group of screens that share their commands. Each is a table under `[keys]` in the config.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum KeyContext {
    Global,
    Game,
    Log,
    Menu,
    Target,
    Replay,
}

impl KeyContext {
    pub const ALL: [Self; 6] = [
        Self::Global,
        Self::Game,
        Self::Log,
        Self::Menu,
        Self::Target,
        Self::Replay,
    ];

    /// Returns the name of its table in the config.
    pub fn name(self) -> &'static str {
        match self {
            Self::Global => "global",
            Self::Game => "game",
            Self::Log => "log",
            Self::Menu => "menu",
            Self::Target => "target",
            Self::Replay => "replay",
        }
    }

    /// Returns its heading in the help.
    pub fn title(self) -> &'static str {
        match self {
            Self::Global => "Everywhere",
            Self::Game => "Playing",
            Self::Log => "The log",
            Self::Menu => "Lists and questions",
            Self::Target => "Looking and aiming",
            Self::Replay => "Recordings",
        }
    }

    pub fn commands(self) -> impl Iterator<Item = &'static CommandInfo> {
        COMMANDS.iter().filter(move |entry| entry.context == self)
    }

    /// Whether some screen has the commands of both, so that they cannot share a key.
    pub fn overlaps(self, other: Self) -> bool {
        self == other || self == Self::Global || other == Self::Global
    }
}

/// A row of the command table.
#[derive(Debug, PartialEq)]
pub struct CommandInfo {
    pub context: KeyContext,
    pub command: Command,
    /// Its name in the config. Commands of different contexts may share a name.
    pub name: &'static str,
    pub description: &'static str,
}

impl CommandInfo {
    const fn new(command: Command, name: &'static str, description: &'static str) -> Self {
        let context = match command {
            Command::Global(_) => KeyContext::Global,
            Command::Game(_) => KeyContext::Game,
            Command::Log(_) => KeyContext::Log,
            Command::Menu(_) => KeyContext::Menu,
            Command::Target(_) => KeyContext::Target,
            Command::Replay(_) => KeyContext::Replay,
        };
        Self {
            context,
            command,
            name,
            description,
        }
    }

    /// Returns the names that lead to its keys in the config, such as `keys.game.rest`.
    pub fn config_path(&self) -> [&'static str; 3] {
        ["keys", self.context.name(), self.name]
    }
}

/// Every command, in the order in which the help lists them. It is kept to one row a line.
#[rustfmt::skip]
pub static COMMANDS: &[CommandInfo] = &[
    game(GameCommand::Move(Dir::Left), "move_left", "Move or attack left"),
    game(GameCommand::Move(Dir::Down), "move_down", "Move or attack down"),
    game(GameCommand::Move(Dir::Up), "move_up", "Move or attack up"),
    game(GameCommand::Move(Dir::Right), "move_right", "Move or attack right"),
    game(GameCommand::Move(Dir::UpLeft), "move_up_left", "Move or attack up and left"),
    game(GameCommand::Move(Dir::UpRight), "move_up_right", "Move or attack up and right"),
    game(GameCommand::Move(Dir::DownLeft), "move_down_left", "Move or attack down and left"),
    game(GameCommand::Move(Dir::DownRight), "move_down_right", "Move or attack down and right"),
    game(GameCommand::Run(Dir::Left), "run_left", "Run left"),
    game(GameCommand::Run(Dir::Down), "run_down", "Run down"),
    game(GameCommand::Run(Dir::Up), "run_up", "Run up"),
    game(GameCommand::Run(Dir::Right), "run_right", "Run right"),
    game(GameCommand::Run(Dir::UpLeft), "run_up_left", "Run up and left"),
    game(GameCommand::Run(Dir::UpRight), "run_up_right", "Run up and right"),
    game(GameCommand::Run(Dir::DownLeft), "run_down_left", "Run down and left"),
    game(GameCommand::Run(Dir::DownRight), "run_down_right", "Run down and right"),
    game(GameCommand::Explore, "explore", "Explore and collect loot"),
    game(GameCommand::Fight, "fight", "Attack or approach an enemy"),
    game(GameCommand::Ambush, "ambush", "Wait for an enemy to come up"),
    game(GameCommand::Shoot, "shoot", "Shoot the nearest enemy"),
    game(GameCommand::Power, "power", "Use a power"),
    game(GameCommand::Repeat, "repeat", "Do the last thing again"),
    game(GameCommand::Count, "count", "A number, then a command"),
    game(GameCommand::RunPrefix, "run", "Run in the next direction"),
    game(GameCommand::Descend, "descend", "Take the stairs down"),
    game(GameCommand::Ascend, "ascend", "Take the stairs up"),
    game(GameCommand::Wait, "wait", "Wait one turn"),
    game(GameCommand::Rest, "rest", "Rest until healed"),
    game(GameCommand::Search, "search", "Search for traps and doors"),
    game(GameCommand::PickUp, "pick_up", "Pick up, or trade at a stall"),
    game(GameCommand::Close, "close", "Shut a door"),
    game(GameCommand::Look, "look", "Look at a monster or place"),
    game(GameCommand::DescribeEnemies, "describe_enemies", "List the enemies in view"),
    game(GameCommand::DescribeItems, "describe_items", "List the items on this floor"),
    game(GameCommand::DescribePlaces, "describe_places", "List stairs, doors and ways"),
    game(GameCommand::DescribeSafeSteps, "describe_safe_steps", "Say which steps are safe"),
    game(GameCommand::DescribeStatus, "describe_status", "Say how you are"),
    game(GameCommand::Travel, "travel", "Travel to a chosen place"),
    game(GameCommand::Find, "find", "Find what you have seen"),
    game(GameCommand::Overview, "overview", "Show the whole floor"),
    game(GameCommand::Inventory, "inventory", "Open the pack"),
    game(GameCommand::Character, "character", "Character sheet and perks"),
    game(GameCommand::Quaff, "quaff", "Drink a potion"),
    game(GameCommand::Read, "read", "Read a scroll"),
    game(GameCommand::Eat, "eat", "Eat"),
    game(GameCommand::Equip, "equip", "Wield or wear"),
    game(GameCommand::Unequip, "unequip", "Take off or put away"),
    game(GameCommand::Drop, "drop", "Drop an item"),
    game(GameCommand::Throw, "throw", "Throw an item"),
    game(GameCommand::Fire, "fire", "Fire the bow"),
    game(GameCommand::Zap, "zap", "Zap a wand"),
    game(GameCommand::Call, "call", "Nickname an unknown item"),
    game(GameCommand::Discoveries, "discoveries", "List the items you know"),
    game(GameCommand::Log, "log", "Read the whole log"),
    game(GameCommand::LogUp, "log_up", "Scroll the log pane back"),
    game(GameCommand::LogDown, "log_down", "Scroll the log pane on"),
    game(GameCommand::Note, "note", "Write a note in the log"),
    game(GameCommand::Sidebar, "sidebar", "Show or hide the sidebar"),
    game(GameCommand::Help, "help", "Show help"),
    game(GameCommand::Commands, "commands", "Search all commands"),
    game(GameCommand::Settings, "settings", "Change settings and rules"),
    game(GameCommand::Menu, "menu", "Open the menu"),
    game(GameCommand::SaveAndExit, "save_and_exit", "Save and exit"),
    game(GameCommand::Quit, "quit", "Quit: save or abandon"),
    game(GameCommand::Wizard, "wizard", "Cheat, in a --wizard run"),

    global(GlobalCommand::Interrupt, "interrupt", "Save and exit at once"),
    global(GlobalCommand::Suspend, "suspend", "Suspend to the shell"),
    global(GlobalCommand::Redraw, "redraw", "Redraw the screen"),

    log(LogCommand::Scroll(Scroll::Up), "up", "One line back"),
    log(LogCommand::Scroll(Scroll::Down), "down", "One line on"),
    log(LogCommand::Scroll(Scroll::PageUp), "page_up", "One page back"),
    log(LogCommand::Scroll(Scroll::PageDown), "page_down", "One page on"),
    log(LogCommand::Scroll(Scroll::First), "top", "To the first line"),
    log(LogCommand::Scroll(Scroll::Last), "bottom", "To the last line"),
    log(LogCommand::HalfPageUp, "half_page_up", "Half a page back"),
    log(LogCommand::HalfPageDown, "half_page_down", "Half a page on"),
    log(LogCommand::PreviousFloor, "previous_floor", "To the previous floor"),
    log(LogCommand::NextFloor, "next_floor", "To the next floor"),
    log(LogCommand::Jump, "jump", "To a turn by its number"),
    log(LogCommand::Search, "search", "Search as you type"),
    log(LogCommand::Narrow, "narrow", "List only the matches"),
    log(LogCommand::NextMatch, "next_match", "To the match before"),
    log(LogCommand::PreviousMatch, "previous_match", "To the match after"),
    log(LogCommand::Filter, "filter", "Show one kind of message"),
    log(LogCommand::HideMisses, "hide_misses", "Hide or show misses"),
    log(LogCommand::ShowHidden, "show_hidden", "Show hidden lines too"),
    log(LogCommand::Select, "select", "Select lines from here"),
    log(LogCommand::Copy, "copy", "Copy the selected lines"),
    log(LogCommand::Write, "write", "Write lines to a file"),
    log(LogCommand::Cast, "cast", "Write turns as an asciicast"),
    log(LogCommand::Note, "note", "Write a note"),
    log(LogCommand::ShowMoment, "show_moment", "Show the map as it was then"),
    log(LogCommand::PlayOn, "play_on", "Play on from here"),
    log(LogCommand::Review, "review", "Review the death"),
    log(LogCommand::Close, "close", "Close"),

    menu(MenuCommand::Scroll(Scroll::Up), "up", "One row up"),
    menu(MenuCommand::Scroll(Scroll::Down), "down", "One row down"),
    menu(MenuCommand::Scroll(Scroll::PageUp), "page_up", "One page up"),
    menu(MenuCommand::Scroll(Scroll::PageDown), "page_down", "One page down"),
    menu(MenuCommand::Scroll(Scroll::First), "first", "To the first row"),
    menu(MenuCommand::Scroll(Scroll::Last), "last", "To the last row"),
    menu(MenuCommand::Confirm, "confirm", "Choose"),
    menu(MenuCommand::Cancel, "cancel", "Go back"),
    menu(MenuCommand::Erase, "erase", "Erase a typed character"),

    target(TargetCommand::Confirm, "confirm", "Choose this place"),
    target(TargetCommand::Cancel, "cancel", "Go back"),
    target(TargetCommand::Next, "next", "To the next thing of note"),
    target(TargetCommand::Previous, "previous", "To the previous thing of note"),

    replay(ReplayCommand::Pause, "pause", "Pause or play"),
    replay(ReplayCommand::Faster, "faster", "Play faster"),
    replay(ReplayCommand::Slower, "slower", "Play slower"),
    replay(ReplayCommand::Forward, "forward", "One step forward"),
    replay(ReplayCommand::Back, "back", "One step back"),
    replay(ReplayCommand::NextFloor, "next_floor", "To the next floor"),
    replay(ReplayCommand::PreviousFloor, "previous_floor", "To the previous floor"),
    replay(ReplayCommand::Start, "start", "To the start"),
    replay(ReplayCommand::End, "end", "To the end"),
    replay(ReplayCommand::Jump, "jump", "To a turn by its number"),
    replay(ReplayCommand::Look, "look", "Look at the map as it was"),
    replay(ReplayCommand::Inventory, "inventory", "Show the pack as it was"),
    replay(ReplayCommand::PlayOn, "play_on", "Play on from here"),
    replay(ReplayCommand::NextMistake, "next_mistake", "To a review's next mistake"),
    replay(ReplayCommand::BetterLine, "better_line", "Watch a review's better line"),
    replay(ReplayCommand::Log, "log", "Read the whole log"),
    replay(ReplayCommand::Close, "close", "Close"),
];

const fn game(command: GameCommand, name: &'static str, description: &'static str) -> CommandInfo {
    CommandInfo::new(Command::Game(command), name, description)
}

const fn global(
    command: GlobalCommand,
    name: &'static str,
    description: &'static str,
) -> CommandInfo {
    CommandInfo::new(Command::Global(command), name, description)
}

const fn log(command: LogCommand, name: &'static str, description: &'static str) -> CommandInfo {
    CommandInfo::new(Command::Log(command), name, description)
}

const fn menu(command: MenuCommand, name: &'static str, description: &'static str) -> CommandInfo {
    CommandInfo::new(Command::Menu(command), name, description)
}

const fn target(
    command: TargetCommand,
    name: &'static str,
    description: &'static str,
) -> CommandInfo {
    CommandInfo::new(Command::Target(command), name, description)
}

const fn replay(
    command: ReplayCommand,
    name: &'static str,
    description: &'static str,
) -> CommandInfo {
    CommandInfo::new(Command::Replay(command), name, description)
}
