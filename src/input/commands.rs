//! The command table: each name and description once, for the keymap, help, hints and docs.

use super::screens::{
    Command, GameCommand, GlobalCommand, LogCommand, MenuCommand, ReplayCommand, Scroll,
    TargetCommand,
};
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
    pub const ALL: [Self; 6] = [
        Self::Global,
        Self::Game,
        Self::Log,
        Self::Menu,
        Self::Target,
        Self::Replay,
    ];

    pub fn name(self) -> &'static str {
        ["global", "game", "log", "menu", "target", "replay"][self as usize]
    }

    pub fn title(self) -> &'static str {
        [
            "Everywhere",
            "Playing",
            "The log",
            "Lists and questions",
            "Looking and aiming",
            "Recordings",
        ][self as usize]
    }

    pub fn commands(self) -> impl Iterator<Item = &'static Entry> {
        TABLE.iter().filter(move |entry| entry.context == self)
    }

    /// Whether one key cannot serve both.
    pub fn overlaps(self, other: Self) -> bool {
        self == other || self == Self::Global || other == Self::Global
    }
}

#[derive(Debug, PartialEq)]
pub struct Entry {
    pub context: Context,
    pub command: Command,
    pub name: &'static str,
    pub description: &'static str,
}

const fn entry(command: Command, name: &'static str, description: &'static str) -> Entry {
    let context = match command {
        Command::Global(_) => Context::Global,
        Command::Game(_) => Context::Game,
        Command::Log(_) => Context::Log,
        Command::Menu(_) => Context::Menu,
        Command::Target(_) => Context::Target,
        Command::Replay(_) => Context::Replay,
    };
    Entry {
        context,
        command,
        name,
        description,
    }
}

pub static TABLE: &[Entry] = {
    use Command::{Game, Global, Log, Menu, Replay, Target};
    &[
        entry(
            Game(GameCommand::Move(Dir::Left)),
            "move_left",
            "Move or attack left",
        ),
        entry(
            Game(GameCommand::Move(Dir::Down)),
            "move_down",
            "Move or attack down",
        ),
        entry(
            Game(GameCommand::Move(Dir::Up)),
            "move_up",
            "Move or attack up",
        ),
        entry(
            Game(GameCommand::Move(Dir::Right)),
            "move_right",
            "Move or attack right",
        ),
        entry(
            Game(GameCommand::Move(Dir::UpLeft)),
            "move_up_left",
            "Move or attack up and left",
        ),
        entry(
            Game(GameCommand::Move(Dir::UpRight)),
            "move_up_right",
            "Move or attack up and right",
        ),
        entry(
            Game(GameCommand::Move(Dir::DownLeft)),
            "move_down_left",
            "Move or attack down and left",
        ),
        entry(
            Game(GameCommand::Move(Dir::DownRight)),
            "move_down_right",
            "Move or attack down and right",
        ),
        entry(Game(GameCommand::Run(Dir::Left)), "run_left", "Run left"),
        entry(Game(GameCommand::Run(Dir::Down)), "run_down", "Run down"),
        entry(Game(GameCommand::Run(Dir::Up)), "run_up", "Run up"),
        entry(Game(GameCommand::Run(Dir::Right)), "run_right", "Run right"),
        entry(
            Game(GameCommand::Run(Dir::UpLeft)),
            "run_up_left",
            "Run up and left",
        ),
        entry(
            Game(GameCommand::Run(Dir::UpRight)),
            "run_up_right",
            "Run up and right",
        ),
        entry(
            Game(GameCommand::Run(Dir::DownLeft)),
            "run_down_left",
            "Run down and left",
        ),
        entry(
            Game(GameCommand::Run(Dir::DownRight)),
            "run_down_right",
            "Run down and right",
        ),
        entry(
            Game(GameCommand::Explore),
            "explore",
            "Explore and collect loot",
        ),
        entry(
            Game(GameCommand::Fight),
            "fight",
            "Attack or approach an enemy",
        ),
        entry(
            Game(GameCommand::Ambush),
            "ambush",
            "Wait for an enemy to come up",
        ),
        entry(Game(GameCommand::Shoot), "shoot", "Shoot the nearest enemy"),
        entry(Game(GameCommand::Power), "power", "Use a power"),
        entry(
            Game(GameCommand::Repeat),
            "repeat",
            "Do the last thing again",
        ),
        entry(
            Game(GameCommand::Count),
            "count",
            "A number, then a command",
        ),
        entry(
            Game(GameCommand::RunPrefix),
            "run",
            "Run in the next direction",
        ),
        entry(
            Game(GameCommand::Descend),
            "descend",
            "Take the stairs down",
        ),
        entry(Game(GameCommand::Ascend), "ascend", "Take the stairs up"),
        entry(Game(GameCommand::Wait), "wait", "Wait one turn"),
        entry(Game(GameCommand::Rest), "rest", "Rest until healed"),
        entry(
            Game(GameCommand::Search),
            "search",
            "Search for traps and doors",
        ),
        entry(
            Game(GameCommand::PickUp),
            "pick_up",
            "Pick up, or trade at a stall",
        ),
        entry(Game(GameCommand::Close), "close", "Shut a door"),
        entry(
            Game(GameCommand::Look),
            "look",
            "Look at a monster or place",
        ),
        entry(
            Game(GameCommand::Travel),
            "travel",
            "Travel to a chosen place",
        ),
        entry(Game(GameCommand::Find), "find", "Find what you have seen"),
        entry(
            Game(GameCommand::Overview),
            "overview",
            "Show the whole floor",
        ),
        entry(Game(GameCommand::Inventory), "inventory", "Open the pack"),
        entry(
            Game(GameCommand::Character),
            "character",
            "Character sheet and perks",
        ),
        entry(Game(GameCommand::Quaff), "quaff", "Drink a potion"),
        entry(Game(GameCommand::Read), "read", "Read a scroll"),
        entry(Game(GameCommand::Eat), "eat", "Eat"),
        entry(Game(GameCommand::Equip), "equip", "Wield or wear"),
        entry(
            Game(GameCommand::Unequip),
            "unequip",
            "Take off or put away",
        ),
        entry(Game(GameCommand::Drop), "drop", "Drop an item"),
        entry(Game(GameCommand::Throw), "throw", "Throw an item"),
        entry(Game(GameCommand::Fire), "fire", "Fire the bow"),
        entry(Game(GameCommand::Zap), "zap", "Zap a wand"),
        entry(Game(GameCommand::Call), "call", "Nickname an unknown item"),
        entry(
            Game(GameCommand::Discoveries),
            "discoveries",
            "List the items you know",
        ),
        entry(Game(GameCommand::Log), "log", "Read the whole log"),
        entry(
            Game(GameCommand::LogUp),
            "log_up",
            "Scroll the log pane back",
        ),
        entry(
            Game(GameCommand::LogDown),
            "log_down",
            "Scroll the log pane on",
        ),
        entry(Game(GameCommand::Note), "note", "Write a note in the log"),
        entry(
            Game(GameCommand::Sidebar),
            "sidebar",
            "Show or hide the sidebar",
        ),
        entry(Game(GameCommand::Help), "help", "Show help"),
        entry(
            Game(GameCommand::Commands),
            "commands",
            "Search all commands",
        ),
        entry(
            Game(GameCommand::Settings),
            "settings",
            "Change settings and rules",
        ),
        entry(Game(GameCommand::Menu), "menu", "Open the menu"),
        entry(
            Game(GameCommand::SaveAndExit),
            "save_and_exit",
            "Save and exit",
        ),
        entry(Game(GameCommand::Quit), "quit", "Quit: save or abandon"),
        entry(
            Game(GameCommand::Wizard),
            "wizard",
            "Cheat, in a --wizard run",
        ),
        entry(
            Global(GlobalCommand::Interrupt),
            "interrupt",
            "Save and exit at once",
        ),
        entry(
            Global(GlobalCommand::Suspend),
            "suspend",
            "Suspend to the shell",
        ),
        entry(Global(GlobalCommand::Redraw), "redraw", "Redraw the screen"),
        entry(Log(LogCommand::Scroll(Scroll::Up)), "up", "One line back"),
        entry(Log(LogCommand::Scroll(Scroll::Down)), "down", "One line on"),
        entry(
            Log(LogCommand::Scroll(Scroll::PageUp)),
            "page_up",
            "One page back",
        ),
        entry(
            Log(LogCommand::Scroll(Scroll::PageDown)),
            "page_down",
            "One page on",
        ),
        entry(
            Log(LogCommand::Scroll(Scroll::First)),
            "top",
            "To the first line",
        ),
        entry(
            Log(LogCommand::Scroll(Scroll::Last)),
            "bottom",
            "To the last line",
        ),
        entry(
            Log(LogCommand::HalfPageUp),
            "half_page_up",
            "Half a page back",
        ),
        entry(
            Log(LogCommand::HalfPageDown),
            "half_page_down",
            "Half a page on",
        ),
        entry(
            Log(LogCommand::PreviousFloor),
            "previous_floor",
            "To the previous floor",
        ),
        entry(
            Log(LogCommand::NextFloor),
            "next_floor",
            "To the next floor",
        ),
        entry(Log(LogCommand::Jump), "jump", "To a turn by its number"),
        entry(Log(LogCommand::Search), "search", "Search as you type"),
        entry(Log(LogCommand::Narrow), "narrow", "List only the matches"),
        entry(
            Log(LogCommand::NextMatch),
            "next_match",
            "To the match before",
        ),
        entry(
            Log(LogCommand::PreviousMatch),
            "previous_match",
            "To the match after",
        ),
        entry(
            Log(LogCommand::Filter),
            "filter",
            "Show one kind of message",
        ),
        entry(
            Log(LogCommand::HideMisses),
            "hide_misses",
            "Hide or show misses",
        ),
        entry(
            Log(LogCommand::ShowHidden),
            "show_hidden",
            "Show hidden lines too",
        ),
        entry(Log(LogCommand::Select), "select", "Select lines from here"),
        entry(Log(LogCommand::Copy), "copy", "Copy the selected lines"),
        entry(Log(LogCommand::Write), "write", "Write lines to a file"),
        entry(Log(LogCommand::Note), "note", "Write a note"),
        entry(
            Log(LogCommand::ShowMoment),
            "show_moment",
            "Show the map as it was then",
        ),
        entry(Log(LogCommand::PlayOn), "play_on", "Play on from here"),
        entry(Log(LogCommand::Close), "close", "Close"),
        entry(Menu(MenuCommand::Scroll(Scroll::Up)), "up", "One row up"),
        entry(
            Menu(MenuCommand::Scroll(Scroll::Down)),
            "down",
            "One row down",
        ),
        entry(
            Menu(MenuCommand::Scroll(Scroll::PageUp)),
            "page_up",
            "One page up",
        ),
        entry(
            Menu(MenuCommand::Scroll(Scroll::PageDown)),
            "page_down",
            "One page down",
        ),
        entry(
            Menu(MenuCommand::Scroll(Scroll::First)),
            "first",
            "To the first row",
        ),
        entry(
            Menu(MenuCommand::Scroll(Scroll::Last)),
            "last",
            "To the last row",
        ),
        entry(Menu(MenuCommand::Confirm), "confirm", "Choose"),
        entry(Menu(MenuCommand::Cancel), "cancel", "Go back"),
        entry(Menu(MenuCommand::Erase), "erase", "Erase a typed character"),
        entry(
            Target(TargetCommand::Confirm),
            "confirm",
            "Choose this place",
        ),
        entry(Target(TargetCommand::Cancel), "cancel", "Go back"),
        entry(
            Target(TargetCommand::Next),
            "next",
            "To the next thing of note",
        ),
        entry(
            Target(TargetCommand::Previous),
            "previous",
            "To the previous thing of note",
        ),
        entry(Replay(ReplayCommand::Pause), "pause", "Pause or play"),
        entry(Replay(ReplayCommand::Faster), "faster", "Play faster"),
        entry(Replay(ReplayCommand::Slower), "slower", "Play slower"),
        entry(
            Replay(ReplayCommand::Forward),
            "forward",
            "One step forward",
        ),
        entry(Replay(ReplayCommand::Back), "back", "One step back"),
        entry(
            Replay(ReplayCommand::NextFloor),
            "next_floor",
            "To the next floor",
        ),
        entry(
            Replay(ReplayCommand::PreviousFloor),
            "previous_floor",
            "To the previous floor",
        ),
        entry(Replay(ReplayCommand::Start), "start", "To the start"),
        entry(Replay(ReplayCommand::End), "end", "To the end"),
        entry(
            Replay(ReplayCommand::Jump),
            "jump",
            "To a turn by its number",
        ),
        entry(
            Replay(ReplayCommand::Look),
            "look",
            "Look at the map as it was",
        ),
        entry(
            Replay(ReplayCommand::Inventory),
            "inventory",
            "Show the pack as it was",
        ),
        entry(
            Replay(ReplayCommand::PlayOn),
            "play_on",
            "Play on from here",
        ),
        entry(Replay(ReplayCommand::Log), "log", "Read the whole log"),
        entry(Replay(ReplayCommand::Close), "close", "Close"),
    ]
};
