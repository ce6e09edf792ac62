//! The ways that a run, or a sitting, ends.

use crate::app::modes::{Menu, Next, Reader};
use crate::app::{State, play};
use crate::game::{Action, Outcome};
use crate::input::Command;
use crate::session::Archived;
use crate::text::{Summary, clean};
use crate::ui::overlays::{self, Row};

/// Archives the finished run, and shows how it went.
pub fn ending(state: &mut State) -> Next {
    let Some(summary) = Summary::of(state.run.view()) else { return Next::Stay };
    let (rank, note) = match state.save.as_mut().map(|save| save.archive(&state.run, &summary)) {
        None => (String::new(), String::new()),
        Some(Ok(Archived { summary, rank })) => {
            let rank =
                rank.map_or("not ranked".to_owned(), |(place, of)| format!("number {place} of {of} under these rules"));
            (rank, clean(&format!("Summary: {}", summary.display())))
        }
        Some(Err(error)) => {
            (String::new(), clean(&format!("The score and the recording could not be written: {error}.")))
        }
    };
    let title = match summary.outcome {
        Outcome::Won => "Victory",
        Outcome::Died(_) => "You have died",
        Outcome::Abandoned => "Abandoned",
    };
    let page = Reader::new(title, move |state, size| overlays::ending(&summary, &rank, &note, size, &state.theme));
    let shortcuts = &[(Command::Quit, "exit"), (Command::Log, "log"), (Command::Menu, "menu")];
    Next::open(if state.save.is_some() { page.with_shortcuts(shortcuts) } else { page })
}

pub fn exit(state: &mut State) -> Next {
    state.requests.exit = true;
    Next::Stay
}

/// If the run cannot be saved, it says so and lets the player stay.
pub fn save_and_exit(state: &mut State) -> Next {
    let Some(Err(error)) = state.save.as_mut().map(|save| save.checkpoint(&mut state.run)) else { return exit(state) };
    let mut menu = Menu::new("The run cannot be saved");
    menu.intro([format!("Writing to {} failed: {error}.", state.data.path().display())]);
    menu.add(Row::new("Play on; saving is tried again each turn").letter('p'), |_| Next::Home(None));
    menu.add(Row::new("Exit, and lose the turns that are not saved").letter('x'), exit);
    Next::open(menu)
}

pub fn quit(state: &mut State) -> Next {
    if state.run.is_over() {
        return exit(state);
    }
    let mut menu = Menu::new("Quit");
    menu.add(Row::new("Save and exit").letter('s'), save_and_exit);
    menu.add(Row::new("Abandon this run for good").letter('a'), |state| {
        play::perform(Action::Abandon, state).at_home()
    });
    menu.add(Row::new("Cancel").letter('c'), |_| Next::Close);
    Next::open(menu)
}
