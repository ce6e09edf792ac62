//! Decides which run to play, and asks before a saved one is replaced.

use std::io;

use super::mode::Next;
use super::modes::Menu;
use super::run_request::RunRequest;
use super::screens;
use super::state::State;
use crate::config::check_stored_rules;
use crate::game::Action;
use crate::screen::MenuRow;
use crate::session::{self, Autosave, HeroInUse, Run};
use crate::store::{Disk, FileError};
use crate::text::{RunSummary, counted};

const ASKED_FOR_NEW_RUN: &str = "You asked for a new one";

/// Why the player cannot go on as another hero.
#[derive(Debug, thiserror::Error)]
enum SwitchHeroError {
    #[error("{0}")]
    InUse(HeroInUse),
    #[error("The present run cannot be saved: {0}")]
    CannotSave(io::Error),
}

/// Launches the request, unless the config has errors to ask about first.
pub fn first_screen(state: &State, request: RunRequest) -> Next {
    if !state.config.has_errors() {
        return Next::Launch(request);
    }

    let mut menu = Menu::new("The config has errors").on_cancel(|_| Next::Exit);
    if let Some(file) = &state.config.sources.file
        && file.exists()
    {
        menu.add_intro(file.display().to_string());
    }
    for error in state.config.errors() {
        menu.add_intro(error.brief());
    }
    menu.add(
        MenuRow::new("Play on with the valid settings").letter('p'),
        move |state| resume_or_begin(state, request.clone()),
    );
    add_exit_row(&mut menu);
    Next::open(menu)
}

/// Continues the saved run of the hero that the request names, or begins the run that it asks for.
pub fn resume_or_begin(state: &mut State, request: RunRequest) -> Next {
    if let Err(error) = switch_hero(state, &request.name) {
        return screens::notice("Cannot change hero", vec![format!("{error}.")]);
    }
    if state.active.save.as_ref().is_some_and(Autosave::is_saving) {
        return request_during_run(state, request);
    }

    let mut found = session::load(&state.data, &request.name, check_stored_rules);
    let Some(run) = found.run.take() else {
        if !found.errors.is_empty() {
            return ask_about_unreadable_save(&found.errors, request);
        }
        enter_new_run(state, &request);
        state.with_save(Autosave::begin_later);
        return Next::close_all();
    };

    // This is worked out first, since entering the run loads the config for the run's own rules.
    let conflict = conflict_with_saved_run(state, &request, &run);
    state.enter_run(run);
    let welcome = format!("Welcome back, {}.", request.name);
    state.say(state.config_notice().unwrap_or(welcome));
    state.with_save(|save, run| save.resume(&found, run));

    let go_on = move |state: &mut State| after_loading(state, &request, conflict.as_deref());
    if found.errors.is_empty() {
        return go_on(state);
    }

    let mut menu = Menu::new("The save was damaged").on_cancel(go_on.clone());
    add_faults(&mut menu, &found.errors);
    if found.used_previous_snapshot {
        menu.add_intro("The previous snapshot was used instead.");
    }
    menu.add_intro(format!(
        "What was damaged is kept beside it. You are at turn {}.",
        state.view().turn()
    ));
    menu.add(MenuRow::new("Go on"), go_on);
    Next::open(menu).after_closing_all()
}

/// Takes the lock on the save of the hero `name`, and saves the present hero's run.
fn switch_hero(state: &mut State, name: &str) -> Result<(), SwitchHeroError> {
    let present_save = state.active.save.as_ref();
    if present_save.is_some_and(|save| save.hero() == name) {
        return Ok(());
    }
    let save =
        Autosave::open(&state.data, name, Disk::default()).map_err(SwitchHeroError::InUse)?;
    state.checkpoint().map_err(SwitchHeroError::CannotSave)?;
    state.active.save = Some(save);
    Ok(())
}

/// Handles a request for a new run from the hero who is being played.
fn request_during_run(state: &mut State, request: RunRequest) -> Next {
    if request.replaces_unplayed_run && state.run().step() == 0 {
        state.with_save(|save, _| save.discard());
        begin_run(state, &request)
    } else if state.run().is_over() {
        replace_run(state, &request)
    } else {
        ask_to_replace(state, ASKED_FOR_NEW_RUN, request)
    }
}

/// Decides what follows once a saved run is on the dashboard.
fn after_loading(state: &mut State, request: &RunRequest, conflict: Option<&str>) -> Next {
    let is_over = state.run().is_over();
    if is_over && request.wants_new_run {
        replace_run(state, request)
    } else if is_over {
        screens::ending(state).after_closing_all()
    } else if let Some(reason) = conflict {
        ask_to_replace(state, reason, request.clone())
    } else {
        Next::close_all()
    }
}

/// Says how the request differs from the saved run. Only what the player gave is compared.
fn conflict_with_saved_run(state: &State, request: &RunRequest, run: &Run) -> Option<String> {
    let setup = run.view().setup();
    let ruleset = &run.identity.ruleset;
    let sources = &state.config.sources;
    let gave_ruleset = sources.rules.is_some()
        || sources
            .paths_of_set_options()
            .contains(&vec!["rules".to_owned()]);

    let reason = if request.wants_new_run {
        ASKED_FOR_NEW_RUN.to_owned()
    } else if let Some(seed) = &request.seed
        && seed.number() != setup.seed.number()
    {
        format!("Its seed is {}, not the one you gave", setup.seed)
    } else if gave_ruleset && *ruleset != request.ruleset {
        format!("Its ruleset is {ruleset}, not {}", request.ruleset)
    } else if !sources.mods.is_empty() && run.identity.mods != request.mods {
        "Its mods are not the ones you gave".to_owned()
    } else if sources.class.is_some() && run.view().class() != request.class {
        "Its class is not the one you gave".to_owned()
    } else if request.wizard && !setup.wizard {
        "It is not a wizard's run".to_owned()
    } else if request.depth.is_some_and(|depth| depth != setup.depth) {
        format!("It began on floor {}, not the one you gave", setup.depth)
    } else {
        let key = rule_set_differently(state, run)?;
        format!("Its {key} is not the one you gave")
    };
    Some(reason)
}

/// Returns the key of the first rule that a `--set` gives another value than the run has.
fn rule_set_differently(state: &State, run: &Run) -> Option<String> {
    let sources = &state.config.sources;
    if sources.sets.is_empty() {
        return None;
    }
    let wanted = serde_json::json!(&*state.config.current.rules);
    let saved = serde_json::json!(run.view().rules());
    let path = sources
        .paths_of_set_options()
        .into_iter()
        .find(|path| value_at(&wanted, path) != value_at(&saved, path))?;
    Some(path.join("."))
}

fn value_at<'a>(tree: &'a serde_json::Value, path: &[String]) -> Option<&'a serde_json::Value> {
    path.iter().try_fold(tree, |node, name| node.get(name))
}

fn ask_to_replace(state: &State, reason: &str, request: RunRequest) -> Next {
    let view = state.view();
    let mut menu = Menu::new("Start a new run?").on_cancel(|_| Next::close_all());
    menu.add_intro(format!(
        "{} has a saved run, on floor {} after {}. {reason}.",
        request.name,
        view.depth(),
        counted(view.turn(), "turn")
    ));
    menu.add(
        MenuRow::new("No, continue the saved run").letter('n'),
        |_| Next::close_all(),
    );
    menu.add(
        MenuRow::new("Yes, abandon it and start a new run").letter('y'),
        move |state| replace_run(state, &request),
    );
    add_exit_row(&mut menu);
    Next::open(menu).after_closing_all()
}

fn ask_about_unreadable_save(faults: &[FileError], request: RunRequest) -> Next {
    let mut menu = Menu::new("The saved run cannot be opened").on_cancel(|_| Next::Exit);
    add_faults(&mut menu, faults);
    menu.add(
        MenuRow::new("Start a new run, and keep those files beside it").letter('y'),
        move |state| begin_run(state, &request),
    );
    add_exit_row(&mut menu);
    Next::open(menu).after_closing_all()
}

fn add_faults(menu: &mut Menu, faults: &[FileError]) {
    for fault in faults {
        menu.add_intro(format!("{fault}."));
    }
}

fn add_exit_row(menu: &mut Menu) {
    menu.add(MenuRow::new("Exit").letter('x'), screens::exit_or_ask);
}

/// Ends the old run like any other, with a score and a recording, and begins the new one.
fn replace_run(state: &mut State, request: &RunRequest) -> Next {
    if !state.run().is_over() {
        state.act(Action::Abandon);
    }
    let archived = RunSummary::of(state.view()).and_then(|summary| state.archive(&summary));
    let next = begin_run(state, request);

    // Beginning has put the old files aside. If saving is broken, that warning matters more.
    if let Some(Err(error)) = archived
        && !state.is_saving_broken()
    {
        state.warn(format!(
            "The old run has no score yet: {error}. It is tried again as you play."
        ));
    }
    next
}

fn begin_run(state: &mut State, request: &RunRequest) -> Next {
    enter_new_run(state, request);
    state.with_save(Autosave::begin);
    Next::close_all()
}

fn enter_new_run(state: &mut State, request: &RunRequest) {
    let config = &state.config.current;
    if config.ruleset != request.ruleset || config.mod_names() != request.mods {
        state.use_config(request.load_config(&state.config.sources));
    }
    if let Some(class) = request.class {
        // This is only a convenience, and saving the run reports any trouble with the disk.
        let _ = state.data.remember_class(class);
    }

    let mut request = request.clone();
    request.class = request
        .class
        .or(state.config.current.class)
        .or_else(|| state.data.last_class());
    state.enter_run(request.start(&state.config.current));

    let welcome = format!("Welcome, {}.", request.name);
    state.say(state.warnings_notice().unwrap_or(welcome));
}
