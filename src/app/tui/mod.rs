//! The front ends. They join the app to the terminal, and to the renderer or the speaker.

mod config_watcher;
mod crash;
mod event_loop;
pub(super) mod input;
mod line_loop;

use std::io::{IsTerminal, stdin};

use anyhow::{Context, anyhow};

use self::crash::{Crash, catch_crash};
use self::event_loop::EventLoop;
use self::line_loop::LineLoop;
use super::stack::App;
use super::state::State;
use crate::terminal::{Console, Keyboard, PipedKeys};

/// How the run stood when the program ended.
#[derive(Debug, PartialEq)]
pub enum RunAtExit {
    Saved { hero: String, turn: u64 },
    NothingToSave,
}

/// Runs the app on the terminal until the player leaves, and then saves the run.
pub fn run(mut app: App) -> anyhow::Result<RunAtExit> {
    let data = app.state.data.clone();
    let result = catch_crash(&data, || {
        play(&mut app)?;
        save_at_exit(&mut app.state)
    });
    result.unwrap_or_else(|crash| Err(explain_crash(&crash, &app.state)))
}

/// An error of a loop means that the terminal or the pipe is gone, which is just one more way to leave.
fn play(app: &mut App) -> anyhow::Result<()> {
    if !app.state.is_spoken() {
        let uses_mouse = app.state.settings().ui.mouse;
        let console = Console::open(uses_mouse).context("cannot use the terminal")?;
        let _ = EventLoop::new(app, console).run();
    } else if stdin().is_terminal() {
        let keyboard = Keyboard::open().context("cannot use the terminal")?;
        let _ = LineLoop::new(app).run_on_keyboard(keyboard);
    } else {
        let keys = PipedKeys::new(stdin()).context("cannot read the input")?;
        let _ = LineLoop::new(app).run_piped(keys);
    }
    Ok(())
}

fn save_at_exit(state: &mut State) -> anyhow::Result<RunAtExit> {
    state.end_practice();
    let hero = match &state.active.save {
        Some(save) if save.is_saving() => save.hero().to_owned(),
        _ => return Ok(RunAtExit::NothingToSave),
    };
    state.checkpoint().with_context(|| {
        let folder = state.data.path().display();
        format!("the latest turns could not be written to {folder}")
    })?;

    // A run that has ended waits only for its score, and cannot be continued.
    if state.run().is_over() {
        return Ok(RunAtExit::NothingToSave);
    }
    let turn = state.view().turn();
    Ok(RunAtExit::Saved { hero, turn })
}

fn explain_crash(crash: &Crash, state: &State) -> anyhow::Error {
    let save = state.active.save.as_ref();
    let is_run_saved = save.is_some_and(|save| save.is_saving() && save.error().is_none());
    if !is_run_saved {
        return anyhow!("the game has hit a bug. A bug report needs {crash}");
    }
    anyhow!(
        "the game has hit a bug. Your run is kept as last shown. \
         A bug report needs {crash} and your folder in {}",
        state.data.path().join("saves").display()
    )
}
