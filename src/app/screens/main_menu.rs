//! The menu, and the list of all commands.

use super::{key_editor, new_run, notice, records};
use crate::app::modes::{Menu, Next};
use crate::app::{State, play};
use crate::game::Action;
use crate::input::{Command, Context, Key};
use crate::text::counted;
use crate::ui::overlays::Row;

pub fn main_menu(state: &State) -> Next {
    let (view, is_over) = (state.run.view(), state.run.is_over());
    let mut menu = Menu::new("Undercroft");
    menu.intro([format!("{}, floor {}, seed {}", view.setup().name, view.depth(), view.setup().seed)]);
    if !is_over {
        menu.add(Row::new("Continue"), |_| Next::Home(None));
    }
    menu.add(Row::new("New run"), new_run::open);
    if state.rules_differ() {
        let row = Row::new("Apply the config's rules to this run").note("unranked");
        menu.add(row, |state| {
            play::perform(Action::ApplyRules(Box::new((*state.config.rules).clone())), state).at_home()
        });
    }

    menu.add(Row::new("Scores"), records::scores);
    menu.add(Row::new("Recordings"), records::recordings);
    menu.add(Row::new("Keys"), |state| key_editor::open(state, 0));
    if !state.problems.is_empty() {
        let row = Row::new("Config problems").note(counted(state.problems.len(), "problem"));
        menu.add(row, |state| notice("Config problems", state.problems.iter().map(ToString::to_string).collect()));
    }
    menu.add(Row::new("Help"), |_| super::help());
    if is_over {
        menu.add(Row::new("Look at the last map"), |_| Next::Home(None));
    }
    menu.add(Row::new(if is_over { "Exit" } else { "Save and exit" }), super::save_and_exit);
    Next::open(menu)
}

pub fn key_list(keys: &[Key]) -> String {
    keys.iter().map(Key::to_string).collect::<Vec<_>>().join(" ")
}

pub fn palette(state: &State) -> Next {
    let mut entries: Vec<_> = Context::Game.commands().filter(|entry| entry.command != Command::Commands).collect();
    entries.sort_by_key(|entry| matches!(entry.command, Command::Move(_) | Command::Run(_)));
    let mut menu = Menu::new("Commands").searchable();
    for entry in entries {
        let row = Row::new(entry.description).note(key_list(state.config.keymap.keys(entry.context, entry.command)));
        menu.add(Row { keywords: entry.name, ..row }, |state| {
            state.say("");
            play::command(entry.command, state).at_home()
        });
    }
    Next::open(menu)
}
