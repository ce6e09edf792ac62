//! The command table: each name and description once, for the keymap, help, hints and docs.

use crate::grid::Dir;

/// A table of `[keys]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Context {
    Global,
    Game,
    Log,
    Menu,
    Target,
    Replay,
}

impl Context {
    pub const ALL: [Self; 6] = [Self::Global, Self::Game, Self::Log, Self::Menu, Self::Target, Self::Replay];

    pub fn name(self) -> &'static str {
        ["global", "game", "log", "menu", "target", "replay"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Everywhere", "Playing", "The log", "Lists and questions", "Looking and aiming", "Recordings"][self as usize]
    }

    pub fn commands(self) -> impl Iterator<Item = &'static Entry> {
        TABLE.iter().filter(move |entry| entry.context == self)
    }

    /// Whether one key cannot serve both.
    pub fn overlaps(self, other: Self) -> bool {
        self == other || self == Self::Global || other == Self::Global
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Command {
    Interrupt,
    Suspend,
    Redraw,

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
    Zap,
    Call,
    Discoveries,
    Log,
    LogUp,
    LogDown,
    Sidebar,
    Help,
    Commands,
    Menu,
    SaveAndExit,
    Quit,
    Wizard,

    // These mean much the same in each context that has them.
    Up,
    Down,
    PageUp,
    PageDown,
    First,
    Last,
    Confirm,
    Cancel,
    Next,
    Previous,
    Erase,
    Find,
    Filter,

    Pause,
    Faster,
    Slower,
    NextFloor,
    PreviousFloor,
    Jump,
}

#[derive(Debug, PartialEq)]
pub struct Entry {
    pub context: Context,
    pub command: Command,
    pub name: &'static str,
    pub description: &'static str,
}

const fn entry(context: Context, command: Command, name: &'static str, description: &'static str) -> Entry {
    Entry { context, command, name, description }
}

pub static TABLE: &[Entry] = {
    use Command as C;
    use Context::{Game, Global, Log, Menu, Replay, Target};
    &[
        entry(Game, C::Move(Dir::Left), "move_left", "Move or attack left"),
        entry(Game, C::Move(Dir::Down), "move_down", "Move or attack down"),
        entry(Game, C::Move(Dir::Up), "move_up", "Move or attack up"),
        entry(Game, C::Move(Dir::Right), "move_right", "Move or attack right"),
        entry(Game, C::Move(Dir::UpLeft), "move_up_left", "Move or attack up and left"),
        entry(Game, C::Move(Dir::UpRight), "move_up_right", "Move or attack up and right"),
        entry(Game, C::Move(Dir::DownLeft), "move_down_left", "Move or attack down and left"),
        entry(Game, C::Move(Dir::DownRight), "move_down_right", "Move or attack down and right"),
        entry(Game, C::Run(Dir::Left), "run_left", "Run left"),
        entry(Game, C::Run(Dir::Down), "run_down", "Run down"),
        entry(Game, C::Run(Dir::Up), "run_up", "Run up"),
        entry(Game, C::Run(Dir::Right), "run_right", "Run right"),
        entry(Game, C::Run(Dir::UpLeft), "run_up_left", "Run up and left"),
        entry(Game, C::Run(Dir::UpRight), "run_up_right", "Run up and right"),
        entry(Game, C::Run(Dir::DownLeft), "run_down_left", "Run down and left"),
        entry(Game, C::Run(Dir::DownRight), "run_down_right", "Run down and right"),
        entry(Game, C::Explore, "explore", "Explore and collect loot"),
        entry(Game, C::Fight, "fight", "Attack or approach an enemy"),
        entry(Game, C::Descend, "descend", "Take the stairs down"),
        entry(Game, C::Ascend, "ascend", "Take the stairs up"),
        entry(Game, C::Wait, "wait", "Wait one turn"),
        entry(Game, C::Rest, "rest", "Rest until healed"),
        entry(Game, C::Search, "search", "Search for traps and doors"),
        entry(Game, C::PickUp, "pick_up", "Pick up, or trade at a stall"),
        entry(Game, C::Look, "look", "Look at a monster or place"),
        entry(Game, C::Travel, "travel", "Travel to a chosen place"),
        entry(Game, C::Overview, "overview", "Show the whole floor"),
        entry(Game, C::Inventory, "inventory", "Open the pack"),
        entry(Game, C::Quaff, "quaff", "Drink a potion"),
        entry(Game, C::Read, "read", "Read a scroll"),
        entry(Game, C::Eat, "eat", "Eat"),
        entry(Game, C::Equip, "equip", "Wield or wear"),
        entry(Game, C::Unequip, "unequip", "Take off or put away"),
        entry(Game, C::Drop, "drop", "Drop an item"),
        entry(Game, C::Throw, "throw", "Throw an item"),
        entry(Game, C::Fire, "fire", "Fire the bow"),
        entry(Game, C::Zap, "zap", "Zap a wand"),
        entry(Game, C::Call, "call", "Nickname an unknown item"),
        entry(Game, C::Discoveries, "discoveries", "List the items you know"),
        entry(Game, C::Log, "log", "Read the whole log"),
        entry(Game, C::LogUp, "log_up", "Scroll the log pane back"),
        entry(Game, C::LogDown, "log_down", "Scroll the log pane on"),
        entry(Game, C::Sidebar, "sidebar", "Show or hide the sidebar"),
        entry(Game, C::Help, "help", "Show help"),
        entry(Game, C::Commands, "commands", "Search all commands"),
        entry(Game, C::Menu, "menu", "Open the menu"),
        entry(Game, C::SaveAndExit, "save_and_exit", "Save and exit"),
        entry(Game, C::Quit, "quit", "Quit: save or abandon"),
        entry(Game, C::Wizard, "wizard", "Cheat, in a --wizard run"),
        entry(Global, C::Interrupt, "interrupt", "Save and exit at once"),
        entry(Global, C::Suspend, "suspend", "Suspend to the shell"),
        entry(Global, C::Redraw, "redraw", "Redraw the screen"),
        entry(Log, C::Up, "up", "One line back"),
        entry(Log, C::Down, "down", "One line on"),
        entry(Log, C::PageUp, "page_up", "One page back"),
        entry(Log, C::PageDown, "page_down", "One page on"),
        entry(Log, C::First, "top", "To the first line"),
        entry(Log, C::Last, "bottom", "To the last line"),
        entry(Log, C::Find, "search", "Search as you type"),
        entry(Log, C::Next, "next_match", "To the match before"),
        entry(Log, C::Previous, "previous_match", "To the match after"),
        entry(Log, C::Filter, "filter", "Show one kind of message"),
        entry(Log, C::Confirm, "show_moment", "Show the map as it was then"),
        entry(Log, C::Cancel, "close", "Close"),
        entry(Menu, C::Up, "up", "One row up"),
        entry(Menu, C::Down, "down", "One row down"),
        entry(Menu, C::PageUp, "page_up", "One page up"),
        entry(Menu, C::PageDown, "page_down", "One page down"),
        entry(Menu, C::First, "first", "To the first row"),
        entry(Menu, C::Last, "last", "To the last row"),
        entry(Menu, C::Confirm, "confirm", "Choose"),
        entry(Menu, C::Cancel, "cancel", "Go back"),
        entry(Menu, C::Erase, "erase", "Erase a typed character"),
        entry(Target, C::Confirm, "confirm", "Choose this place"),
        entry(Target, C::Cancel, "cancel", "Go back"),
        entry(Target, C::Next, "next", "To the next thing of note"),
        entry(Target, C::Previous, "previous", "To the previous thing of note"),
        entry(Replay, C::Pause, "pause", "Pause or play"),
        entry(Replay, C::Faster, "faster", "Play faster"),
        entry(Replay, C::Slower, "slower", "Play slower"),
        entry(Replay, C::Next, "forward", "One step forward"),
        entry(Replay, C::Previous, "back", "One step back"),
        entry(Replay, C::NextFloor, "next_floor", "To the next floor"),
        entry(Replay, C::PreviousFloor, "previous_floor", "To the previous floor"),
        entry(Replay, C::First, "start", "To the start"),
        entry(Replay, C::Last, "end", "To the end"),
        entry(Replay, C::Jump, "jump", "To a turn by its number"),
        entry(Replay, C::Log, "log", "Read the whole log"),
        entry(Replay, C::Cancel, "close", "Close"),
    ]
};
