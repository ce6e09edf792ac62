//! The menu, and the list of all commands.

use super::ending::save_and_exit;
use super::pages::{help, notice};
use super::{key_editor, new_run, records, settings};
use crate::app::mode::Next;
use crate::app::modes::Menu;
use crate::app::run_request::RunRequest;
use crate::app::state::State;
use crate::game::Action;
use crate::input::commands::Entry;
use crate::input::{Context, GameCommand, key_list};
use crate::text::{clean, counted};
use crate::ui::overlays::MenuRow;

pub fn main_menu(state: &State) -> Next {
    let view = state.view();
    let is_over = state.run().is_over();
    let mut menu = Menu::new("Undercroft");
    menu.intro([format!(
        "{}, floor {}, seed {}",
        view.setup().name,
        view.depth(),
        view.setup().seed
    )]);
    if !is_over {
        menu.add(MenuRow::new("Continue"), |_| Next::home());
    }
    if state.is_practising() {
        menu.add(MenuRow::new("Leave practice"), |_| Next::EndPractice);
        menu.add(MenuRow::new("Help"), |_| help());
        return Next::open(menu);
    }
    menu.add(MenuRow::new("New run"), new_run::open);
    let others: Vec<String> = state
        .data
        .saved_heroes()
        .into_iter()
        .filter(|name| *name != view.setup().name)
        .collect();
    if !others.is_empty() {
        let row = MenuRow::new("Saved heroes").note(others.len().to_string());
        menu.add(row, move |state| saved_heroes(&others, state));
    }
    let differences = state.rule_differences();
    if !differences.is_empty() {
        let named: Vec<String> = differences
            .iter()
            .take(20)
            .map(|it| format!("{}: {} → {}", it.key, it.old, it.new))
            .collect();
        let detail = format!(
            "{}. {}.",
            counted(differences.len(), "difference"),
            named.join("; ")
        );
        let row = MenuRow::new("Apply the config's rules to this run")
            .note("unranked")
            .detail(clean(&detail));
        menu.add(row, |state| {
            Next::Act(Action::ApplyRules(Box::new((*state.config.rules).clone()))).at_home()
        });
    }

    menu.add(MenuRow::new("Scores"), records::scores);
    menu.add(MenuRow::new("Recordings"), records::recordings);
    menu.add(MenuRow::new("Keys"), |state| key_editor::open(state));
    menu.add(MenuRow::new("Settings"), |state| settings::open(state));
    if !state.problems.is_empty() {
        let row = MenuRow::new("Config problems").note(counted(state.problems.len(), "problem"));
        menu.add(row, |state| {
            notice(
                "Config problems",
                state.problems.iter().map(ToString::to_string).collect(),
            )
        });
    }
    menu.add(MenuRow::new("Help"), |_| help());
    if is_over {
        menu.add(MenuRow::new("Look at the last map"), |_| Next::home());
    }
    menu.add(
        MenuRow::new(if is_over { "Exit" } else { "Save and exit" }),
        save_and_exit,
    );
    Next::open(menu)
}

fn saved_heroes(names: &[String], state: &State) -> Next {
    let mut menu = Menu::new("Go on as");
    for name in names {
        let request = RunRequest::plain(name, &state.config.ruleset);
        menu.add(MenuRow::new(name), move |_| Next::Launch(request.clone()));
    }
    Next::open(menu)
}

pub fn palette(state: &State) -> Next {
    let with_command =
        |entry: &'static Entry| Some((GameCommand::try_from(entry.command).ok()?, entry));
    let mut entries: Vec<_> = Context::Game.commands().filter_map(with_command).collect();
    entries.retain(|&(command, _)| command != GameCommand::Commands);
    entries
        .sort_by_key(|(command, _)| matches!(command, GameCommand::Move(_) | GameCommand::Run(_)));
    let mut menu = Menu::new("Commands").searchable();
    for (command, entry) in entries {
        let row = MenuRow::new(entry.description).note(key_list(state.config.keymap.keys(command)));
        menu.add(
            MenuRow {
                keywords: entry.name,
                ..row
            },
            move |state| {
                state.say("");
                Next::Command(command).at_home()
            },
        );
    }
    Next::open(menu)
}
