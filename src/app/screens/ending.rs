//! The page that ends a run, and the ways to leave the game.

use crate::app::mode::Next;
use crate::app::modes::{Menu, PageMode};
use crate::app::run_request::RunRequest;
use crate::app::state::State;
use crate::game::{Action, Outcome};
use crate::input::GameCommand;
use crate::screen::{Ending, MenuRow};
use crate::text::{RunSummary, review, sanitized};

/// Archives the finished run, and shows how it went.
pub fn ending(state: &mut State) -> Next {
    let Some(summary) = RunSummary::of(state.view()) else {
        return Next::Stay;
    };
    let title = match summary.outcome {
        Outcome::Won => "Victory",
        Outcome::Died(_) => "You have died",
        Outcome::Abandoned => "Abandoned",
    };
    let page = PageMode::ending(title, archive_and_describe(summary, state));

    if state.is_practising() {
        return Next::open(page.with_shortcuts(&shortcuts("leave practice")));
    }
    if state.active.save.is_none() {
        // The bot has played this run, so the game's commands do not apply.
        return Next::open(page);
    }

    // The letters are capitals, so that a key that was meant for the fight does not skip the page.
    let again = like_this_run(state);
    let same_seed = RunRequest {
        seed: Some(state.view().setup().seed.clone()),
        ..again.clone()
    };
    let page = page
        .with_shortcuts(&shortcuts("exit"))
        .offering_run('R', "same seed", same_seed)
        .offering_run('N', "play again", again);
    Next::open(page)
}

fn shortcuts(quit_label: &'static str) -> [(GameCommand, &'static str); 3] {
    [
        (GameCommand::Menu, "menu"),
        (GameCommand::Log, "log"),
        (GameCommand::Quit, quit_label),
    ]
}

/// Asks for a run of the same hero, class and rules, on a random seed.
fn like_this_run(state: &State) -> RunRequest {
    let view = state.view();
    let setup = view.setup();
    RunRequest {
        class: view.class(),
        wants_new_run: true,
        wizard: setup.wizard,
        depth: Some(setup.depth),
        ..RunRequest::from_config(&setup.name, &state.config.current)
    }
}

fn archive_and_describe(summary: RunSummary, state: &mut State) -> Ending {
    let mut rank = String::new();
    let mut note = String::new();
    match state.archive(&summary) {
        Some(Ok(archived)) => {
            rank = match archived.rank {
                Some(rank) => format!("number {} of {} under these rules", rank.place, rank.out_of),
                None => "not ranked".to_owned(),
            };
            note = format!("Summary: {}", archived.summary_path.display());
        }
        Some(Err(error)) => {
            note = format!("The score and the recording could not be written: {error}.");
        }
        None if state.is_practising() => rank = "practice, so nothing is kept".to_owned(),
        None => {}
    }
    Ending {
        summary,
        review: review(state.view(), state.run().log()),
        rank,
        note: sanitized(&note),
    }
}

/// Saves the run and exits. If it cannot be saved, this says so and lets the player stay.
pub fn save_and_exit(state: &mut State) -> Next {
    if state.is_practising() {
        return Next::EndPractice;
    }
    let Err(error) = state.checkpoint() else {
        return Next::Exit;
    };

    let mut menu = Menu::new("The run cannot be saved");
    let folder = state.data.path().display();
    menu.add_intro(format!("Writing to {folder} failed: {error}."));
    menu.add(
        MenuRow::new("Play on; saving is tried again each turn").letter('p'),
        |_| Next::close_all(),
    );
    menu.add(
        MenuRow::new("Exit, and lose the turns that are not saved").letter('x'),
        |_| Next::Exit,
    );
    Next::open(menu)
}

/// Exits, but asks first if something has not been saved and still cannot be.
pub fn exit_or_ask(state: &mut State) -> Next {
    if state.has_unsaved_work() {
        save_and_exit(state)
    } else {
        Next::Exit
    }
}

/// Asks whether to save the run or to abandon it, if there is one to lose.
pub fn quit(state: &mut State) -> Next {
    if state.is_practising() {
        return Next::EndPractice;
    }
    if state.run().is_over() {
        return exit_or_ask(state);
    }

    let mut menu = Menu::new("Quit");
    menu.add(MenuRow::new("Save and exit").letter('s'), save_and_exit);
    menu.add(
        MenuRow::new("Abandon this run for good").letter('a'),
        |_| Next::Act(Action::Abandon).after_closing_all(),
    );
    menu.add(MenuRow::new("Cancel").letter('c'), |_| Next::Close);
    Next::open(menu)
}
