//! The ways that a run, or a sitting, ends.

use crate::app::mode::Next;
use crate::app::modes::{Menu, Reader};
use crate::app::state::State;
use crate::game::{Action, Outcome};
use crate::input::GameCommand;
use crate::session::Archived;
use crate::text::{Summary, clean, review};
use crate::ui::overlays::{self, MenuRow};

/// Archives the finished run, and shows how it went.
pub fn ending(state: &mut State) -> Next {
    let Some(summary) = Summary::of(state.view()) else {
        return Next::Stay;
    };
    let (rank, note) = match state.archive(&summary) {
        None if state.is_practising() => ("practice, so nothing is kept".to_owned(), String::new()),
        None => (String::new(), String::new()),
        Some(Ok(Archived { summary, rank })) => {
            let rank = rank.map_or("not ranked".to_owned(), |rank| {
                format!("number {} of {} under these rules", rank.place, rank.out_of)
            });
            (rank, clean(&format!("Summary: {}", summary.display())))
        }
        Some(Err(error)) => (
            String::new(),
            clean(&format!(
                "The score and the recording could not be written: {error}."
            )),
        ),
    };
    let title = match summary.outcome {
        Outcome::Won => "Victory",
        Outcome::Died(_) => "You have died",
        Outcome::Abandoned => "Abandoned",
    };
    let review = review(state.view(), state.run().log());
    let page = Reader::new(title, move |state, size| {
        overlays::ending(&summary, &review, &rank, &note, size, &state.theme)
    });
    let shortcuts = if state.is_practising() {
        &[
            (GameCommand::Quit, "leave practice"),
            (GameCommand::Log, "log"),
            (GameCommand::Menu, "menu"),
        ]
    } else {
        &[
            (GameCommand::Quit, "exit"),
            (GameCommand::Log, "log"),
            (GameCommand::Menu, "menu"),
        ]
    };
    Next::open(if state.save.is_some() || state.is_practising() {
        page.with_shortcuts(shortcuts)
    } else {
        page
    })
}

/// If the run cannot be saved, it says so and lets the player stay.
pub fn save_and_exit(state: &mut State) -> Next {
    if state.is_practising() {
        return Next::EndPractice;
    }
    let Err(error) = state.checkpoint() else {
        return Next::Exit;
    };
    let mut menu = Menu::new("The run cannot be saved");
    menu.intro([format!(
        "Writing to {} failed: {error}.",
        state.data.path().display()
    )]);
    menu.add(
        MenuRow::new("Play on; saving is tried again each turn").letter('p'),
        |_| Next::home(),
    );
    menu.add(
        MenuRow::new("Exit, and lose the turns that are not saved").letter('x'),
        |_| Next::Exit,
    );
    Next::open(menu)
}

pub fn quit(state: &mut State) -> Next {
    if state.is_practising() {
        return Next::EndPractice;
    } else if state.run().is_over() {
        return Next::Exit;
    }
    let mut menu = Menu::new("Quit");
    menu.add(MenuRow::new("Save and exit").letter('s'), save_and_exit);
    menu.add(
        MenuRow::new("Abandon this run for good").letter('a'),
        |_| Next::Act(Action::Abandon).at_home(),
    );
    menu.add(MenuRow::new("Cancel").letter('c'), |_| Next::Close);
    Next::open(menu)
}
