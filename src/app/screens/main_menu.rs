//! The main menu, and the palette of all commands.

use super::ending::save_and_exit;
use super::pages::{help, notice};
use super::{key_editor, new_run, records, settings};
use crate::app::mode::Next;
use crate::app::modes::Menu;
use crate::app::run_request::RunRequest;
use crate::app::state::State;
use crate::config::check_stored_rules;
use crate::game::Action;
use crate::input::{GameCommand, KeyContext};
use crate::screen::MenuRow;
use crate::store::state::UnplayableRules;
use crate::text::{counted, sanitized};

/// The offer to apply the config's rules spells out at most this many differences.
const MAX_LISTED_DIFFERENCES: usize = 20;

pub fn main_menu(state: &State) -> Next {
    let view = state.view();
    let setup = view.setup();
    let is_over = state.run().is_over();
    let mut menu = Menu::new("Undercroft");
    menu.add_intro(format!(
        "{}, floor {}, seed {}",
        setup.name,
        view.depth(),
        setup.seed
    ));

    if !is_over {
        menu.add(MenuRow::new("Continue"), |_| Next::close_all());
    }
    if state.is_practising() {
        menu.add(MenuRow::new("Leave practice"), |_| Next::EndPractice);
        menu.add(MenuRow::new("All commands"), |state| command_palette(state));
        menu.add(MenuRow::new("Help"), |_| help());
        return Next::open(menu);
    }

    menu.add(MenuRow::new("New run"), |state| new_run::open(state));
    add_saved_heroes_row(&mut menu, state);
    add_apply_rules_row(&mut menu, state);
    menu.add(MenuRow::new("Scores"), |state| records::scores(state));
    menu.add(MenuRow::new("Recordings"), |state| {
        records::recordings(state)
    });
    menu.add(MenuRow::new("Keys"), |state| key_editor::open(state));
    menu.add(MenuRow::new("Settings"), |state| settings::open(state));
    add_config_problems_row(&mut menu, state);
    menu.add(MenuRow::new("All commands"), |state| command_palette(state));
    menu.add(MenuRow::new("Help"), |_| help());
    if is_over {
        menu.add(MenuRow::new("Look at the last map"), |_| Next::close_all());
        menu.add(MenuRow::new("Exit"), save_and_exit);
    } else {
        menu.add(MenuRow::new("Save and exit"), save_and_exit);
    }
    Next::open(menu)
}

/// Offers to switch to another hero, if any other has a saved run.
fn add_saved_heroes_row(menu: &mut Menu, state: &State) {
    let mut others = state.data.saved_heroes();
    others.retain(|name| *name != state.view().setup().name);
    if others.is_empty() {
        return;
    }
    let row = MenuRow::new("Saved heroes").note(others.len().to_string());
    menu.add(row, move |state| choose_saved_hero(&others, state));
}

fn choose_saved_hero(names: &[String], state: &State) -> Next {
    let mut menu = Menu::new("Go on as");
    for name in names {
        let request = RunRequest::with_ruleset(name, &state.config.current.ruleset);
        menu.add(MenuRow::new(name), move |_| Next::Launch(request.clone()));
    }
    Next::open(menu)
}

/// Offers to apply the config's rules to the run, if they differ from the run's.
fn add_apply_rules_row(menu: &mut Menu, state: &State) {
    let differences = state.rule_differences();
    if differences.is_empty() {
        return;
    }
    let changes: Vec<String> = differences
        .iter()
        .take(MAX_LISTED_DIFFERENCES)
        .map(|change| format!("{}: {} → {}", change.key, change.old, change.new))
        .collect();
    let count = counted(differences.len(), "difference");

    let row = MenuRow::new("Apply the config's rules to this run")
        .note("unranked")
        .detail(sanitized(&format!("{count}. {}.", changes.join("; "))));
    menu.add(row, |state| {
        let rules = (*state.config.current.rules).clone();
        // The run keeps the kinds that the new rules lack. If that mixture fails the check, its
        // save could not be opened again.
        let with_old_kinds = rules.clone().keeping_kinds_of(state.view().rules());
        if let Err(UnplayableRules(cause)) = check_stored_rules(&with_old_kinds) {
            return notice("These rules do not fit this run", vec![format!("{cause}.")]);
        }
        Next::Act(Action::ApplyRules(Box::new(rules))).after_closing_all()
    });
}

fn add_config_problems_row(menu: &mut Menu, state: &State) {
    let count = state.config.problems.len();
    if count == 0 {
        return;
    }
    let row = MenuRow::new("Config problems").note(counted(count, "problem"));
    menu.add(row, |state| {
        let problems = state.config.problems.iter();
        notice(
            "Config problems",
            problems.map(ToString::to_string).collect(),
        )
    });
}

/// Opens a searchable list of the dashboard's commands, with their keys.
pub fn command_palette(state: &State) -> Next {
    let mut commands = Vec::new();
    for entry in KeyContext::Game.commands() {
        if let Ok(command) = GameCommand::try_from(entry.command)
            && command != GameCommand::Commands
        {
            commands.push((command, entry));
        }
    }
    // The sixteen commands that only move the hero go last.
    commands
        .sort_by_key(|(command, _)| matches!(command, GameCommand::Move(_) | GameCommand::Run(_)));

    let mut menu = Menu::new("Commands").searchable();
    for (command, entry) in commands {
        let row = MenuRow::new(entry.description)
            .note(state.names_of_keys(state.keymap().keys(command)))
            .keywords(entry.name);
        menu.add(row, move |state| {
            state.clear_status();
            Next::Command(command).after_closing_all()
        });
    }
    add_screens_without_a_key(&mut menu, state);
    Next::open(menu)
}

/// Lets the palette reach the screens that only the main menu leads to.
fn add_screens_without_a_key(menu: &mut Menu, state: &State) {
    if state.is_practising() {
        return;
    }
    let mut add = |text: &str, keywords: &'static str, open: fn(&State) -> Next| {
        let row = MenuRow::new(text).keywords(keywords);
        menu.add(row, move |state| open(state).after_closing_all());
    };
    add("Keys: rebind, or choose a layout", "keys", key_editor::open);
    add("Scores", "scores", records::scores);
    add("Recordings", "replay", records::recordings);
    add("New run", "restart", new_run::open);
}
