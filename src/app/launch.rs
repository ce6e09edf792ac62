//! Decides which run to play, asking before anything is replaced.

use super::mode::Next;
use super::modes::Menu;
use super::run_request::RunRequest;
use super::screens;
use super::state::State;
use crate::game::Action;
use crate::session::{Autosave, Run};
use crate::store::{Disk, FileError};
use crate::text::{Summary, counted};
use crate::ui::overlays::MenuRow;

pub fn first_screen(state: &State, request: RunRequest) -> Next {
    let has_errors = state.problems.iter().any(|problem| problem.is_error);
    if has_errors {
        ask_about_config(state, request)
    } else {
        Next::Launch(request)
    }
}

fn ask_about_config(state: &State, request: RunRequest) -> Next {
    let mut menu = Menu::new("The config has errors").on_cancel(|_| Next::Exit);
    menu.intro(
        state
            .sources
            .file
            .iter()
            .filter(|file| file.exists())
            .map(|file| file.display().to_string()),
    );
    menu.intro(
        state
            .problems
            .iter()
            .filter(|problem| problem.is_error)
            .map(|problem| problem.brief()),
    );
    menu.add(
        MenuRow::new("Play on with the valid settings").letter('p'),
        move |state| take_up(state, request.clone()),
    );
    menu.add(MenuRow::new("Exit").letter('x'), |_| Next::Exit);
    Next::open(menu)
}

/// Goes on with the hero's saved run, or begins the one asked for.
pub fn take_up(state: &mut State, request: RunRequest) -> Next {
    if state
        .save
        .as_ref()
        .is_none_or(|save| save.hero() != request.name)
        && let Err(reason) = switch_hero(state, &request.name)
    {
        return screens::notice("Cannot change hero", vec![reason]);
    }
    if state.save.as_ref().is_some_and(Autosave::is_saving) {
        return settle_conflict(state, request);
    }
    let mut found = crate::session::load(&state.data, &request.name);
    let Some(run) = found.run.take() else {
        return if found.faults.is_empty() {
            begin(state, &request)
        } else {
            ask_about_damage(&found.faults, request)
        };
    };
    let is_over = run.is_over();
    let reason = difference(state, &request, &run).filter(|_| !is_over);
    state.enter(run);
    state.say(format!("Welcome back, {}.", request.name));
    if let Some(notice) = state.config_notice() {
        state.say(notice);
    }
    state.watching_the_disk(|save, run| save.resume(&found, run));
    let go_on = move |state: &mut State| match &reason {
        None if is_over && !request.new => screens::ending(state).at_home(),
        None if is_over => replace_run(state, &request),
        None => Next::home(),
        Some(reason) => ask_to_replace(state, reason, request.clone()),
    };
    if found.faults.is_empty() {
        return go_on(state);
    }
    let mut menu = Menu::new("The save was damaged").on_cancel(go_on.clone());
    menu.intro(found.faults.iter().map(|fault| format!("{fault}.")));
    menu.intro(
        found
            .fell_back
            .then(|| "The previous snapshot was used instead.".to_owned()),
    );
    menu.intro([format!(
        "What was damaged is kept beside it. You are at turn {}.",
        state.view().turn()
    )]);
    menu.add(MenuRow::new("Go on"), go_on);
    Next::open(menu).at_home()
}

fn switch_hero(state: &mut State, name: &str) -> Result<(), String> {
    let save = Autosave::open(&state.data, name, Disk::default())
        .map_err(|in_use| format!("{in_use}."))?;
    state
        .checkpoint()
        .map_err(|error| format!("The present run cannot be saved: {error}."))?;
    state.save = Some(save);
    Ok(())
}

fn settle_conflict(state: &mut State, request: RunRequest) -> Next {
    if request.is_second_thought && state.run().step() == 0 {
        state.watching_the_disk(|save, _| save.discard());
        begin(state, &request)
    } else if state.run().is_over() {
        replace_run(state, &request)
    } else {
        ask_to_replace(state, "You asked for a new one", request)
    }
}

/// How the request differs from the saved run, if it does.
fn difference(state: &State, request: &RunRequest, run: &Run) -> Option<String> {
    let setup = run.view().setup();
    let ruleset = &run.identity.ruleset;
    let sources = &state.sources;
    let changed_rule = || {
        let [wanted, saved] =
            [&*state.config.rules, run.view().rules()].map(|rules| serde_json::json!(rules));
        sources.set_paths().into_iter().find(|path| {
            let [wanted, saved] = [&wanted, &saved]
                .map(|tree| path.iter().try_fold(tree, |node, name| node.get(name)));
            wanted != saved
        })
    };
    let names_ruleset =
        sources.rules.is_some() || sources.set_paths().contains(&vec!["rules".to_owned()]);
    if request.new {
        Some("You asked for a new one".to_owned())
    } else if request
        .seed
        .as_ref()
        .is_some_and(|seed| seed.number() != setup.seed.number())
    {
        Some(format!("Its seed is {}, not the one you gave", setup.seed))
    } else if names_ruleset && *ruleset != request.ruleset {
        Some(format!("Its ruleset is {ruleset}, not {}", request.ruleset))
    } else if !sources.mods.is_empty() && run.identity.mods != request.mods {
        Some("Its mods are not the ones you gave".to_owned())
    } else if sources.class.is_some() && run.view().class() != request.class {
        Some("Its class is not the one you gave".to_owned())
    } else if request.wizard && !setup.wizard {
        Some("It is not a wizard's run".to_owned())
    } else if request.depth.is_some_and(|depth| depth != setup.depth) {
        Some(format!(
            "It began on floor {}, not the one you gave",
            setup.depth
        ))
    } else {
        (!sources.sets.is_empty())
            .then(changed_rule)?
            .map(|path| format!("Its {} is not the one you gave", path.join(".")))
    }
}

fn ask_to_replace(state: &State, reason: &str, request: RunRequest) -> Next {
    let view = state.view();
    let mut menu = Menu::new("Start a new run?").on_cancel(|_| Next::home());
    let progress = format!(
        "floor {} after {}",
        view.depth(),
        counted(view.turn(), "turn")
    );
    menu.intro([format!(
        "{} has a saved run, on {progress}. {reason}.",
        request.name
    )]);
    menu.add(
        MenuRow::new("No, continue the saved run").letter('n'),
        |_| Next::home(),
    );
    menu.add(
        MenuRow::new("Yes, abandon it and start a new run").letter('y'),
        move |state| replace_run(state, &request),
    );
    menu.add(MenuRow::new("Exit").letter('x'), |_| Next::Exit);
    Next::open(menu).at_home()
}

fn ask_about_damage(faults: &[FileError], request: RunRequest) -> Next {
    let mut menu = Menu::new("The saved run cannot be opened").on_cancel(|_| Next::Exit);
    menu.intro(faults.iter().map(|fault| format!("{fault}.")));
    menu.add(
        MenuRow::new("Start a new run, and keep those files beside it").letter('y'),
        move |state| begin(state, &request),
    );
    menu.add(MenuRow::new("Exit").letter('x'), |_| Next::Exit);
    Next::open(menu).at_home()
}

/// The old run ends like any other, with a score and a recording.
fn replace_run(state: &mut State, request: &RunRequest) -> Next {
    if !state.run().is_over() {
        state.act(Action::Abandon);
    }
    let failure = Summary::of(state.view()).and_then(|summary| state.archive(&summary)?.err());
    let next = begin(state, request);
    // Beginning has put the old files aside, or else has worse trouble to report.
    if let Some(error) = failure.filter(|_| {
        state
            .save
            .as_ref()
            .is_some_and(|save| save.trouble().is_none())
    }) {
        state.warn(format!(
            "The old run has no score yet: {error}. It is tried again as you play."
        ));
    }
    next
}

fn begin(state: &mut State, request: &RunRequest) -> Next {
    if state.config.ruleset != request.ruleset || state.config.mod_names() != request.mods {
        state.adopt(
            state
                .sources
                .with_rules(&request.ruleset, &request.mods)
                .load(),
        );
    }
    if let Some(class) = request.class {
        // Only a convenience, and saving the run reports any trouble with the disk.
        _ = state.data.remember_class(class);
    }
    let class = request
        .class
        .or(state.config.class)
        .or_else(|| state.data.last_class());
    state.enter(
        RunRequest {
            class,
            ..request.clone()
        }
        .start(&state.config),
    );
    state.say(
        state
            .warnings_notice()
            .unwrap_or_else(|| format!("Welcome, {}.", request.name)),
    );
    state.watching_the_disk(Autosave::begin);
    Next::home()
}
