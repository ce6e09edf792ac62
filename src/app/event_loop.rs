//! Waits for something to happen, hands it to the app, and paints the result.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};

use super::crash;
use super::reload::ConfigWatcher;
use super::stack::App;
use super::turn::TIME_SLICE;
use crate::terminal::{Console, Wakeup};

/// An editor may save in several steps. The config is read once they have paused this long.
const SETTLE: Duration = Duration::from_millis(40);

/// How the run stood when the program ended.
#[derive(Debug, PartialEq)]
pub enum Farewell {
    Saved { hero: String, turn: u64 },
    NothingToSave,
}

pub fn run(mut app: App) -> anyhow::Result<Farewell> {
    crash::guarded(&app.state.data.clone(), || play(&mut app)).unwrap_or_else(|details| {
        let saves = app.state.data.path().join("saves");
        Err(match app.state.save.as_ref().filter(|save| save.is_saving() && save.trouble().is_none()) {
            Some(_) => anyhow!(
                "the game has hit a bug. Your run is kept as last shown. A bug report needs {details} and your folder in {}",
                saves.display()
            ),
            None => anyhow!("the game has hit a bug. A bug report needs {details}"),
        })
    })
}

fn play(app: &mut App) -> anyhow::Result<Farewell> {
    let mut console =
        Console::open(app.state.config.settings.ui.mouse).context("cannot use the terminal")?;
    // An error here means that the terminal is gone, which is just one more way to leave.
    _ = EventLoop::default().run(app, &mut console);
    console.restore();
    let state = &mut app.state;
    state.end_practice();
    let Some(hero) = state
        .save
        .as_ref()
        .filter(|save| save.is_saving())
        .map(|save| save.hero().to_owned())
    else {
        return Ok(Farewell::NothingToSave);
    };
    state.checkpoint().with_context(|| {
        format!(
            "the latest turns could not be written to {}",
            state.data.path().display()
        )
    })?;
    // A run that has ended waits only for its score, and cannot be gone on with.
    Ok(if state.run().is_over() {
        Farewell::NothingToSave
    } else {
        Farewell::Saved {
            hero,
            turn: state.view().turn(),
        }
    })
}

#[derive(Default)]
struct EventLoop {
    watcher: Option<ConfigWatcher>,
    reload_at: Option<Instant>,
}

impl EventLoop {
    fn run(&mut self, app: &mut App, console: &mut Console) -> std::io::Result<()> {
        app.state.fit(console.area());
        app.offer_tip();
        app.state.requests.rewatch = true;
        let mut drawn_at = Instant::now();
        while !app.state.requests.exit {
            // Keys that are waiting share a frame, unless they take long.
            if !console.has_input() || drawn_at.elapsed() > TIME_SLICE {
                console.draw(|frame| app.draw(frame))?;
                drawn_at = Instant::now();
            }
            // Slow work comes after the frame, and draws again only if it has news.
            let status = app.state.status.clone();
            app.state.watching_the_disk(|save, run| save.maintain(run));
            if std::mem::take(&mut app.state.requests.rewatch) {
                self.watch_config(app, console);
                console.set_mouse(app.state.config.settings.ui.mouse)?;
            }
            if app.state.status != status {
                continue;
            }
            let deadline = app.wakes_at().into_iter().chain(self.reload_at).min();
            self.respond(console.wait(deadline)?, app, console)?;
        }
        Ok(())
    }

    fn respond(
        &mut self,
        wakeup: Wakeup,
        app: &mut App,
        console: &mut Console,
    ) -> std::io::Result<()> {
        let now = Instant::now();
        match wakeup {
            Wakeup::Input(input) => app.handle(input, now),
            Wakeup::Resized => app.state.requests.repaint = true,
            Wakeup::Continued => {
                console.take_back()?;
                app.state.requests.repaint = true;
            }
            Wakeup::Called => self.reload_at = Some(now + SETTLE),
            Wakeup::Suspend => app.state.requests.suspend = true,
            Wakeup::Terminate => app.state.requests.exit = true,
            Wakeup::Timeout => app.tick(now),
        }
        if self.reload_at.take_if(|at| *at <= now).is_some() {
            self.watch_config(app, console);
            app.state.reload();
        }
        if app.state.requests.drop_keys.take().is_some() {
            console.drop_input();
        }
        if let Some(text) = app.state.requests.copy.take() {
            console.copy(&text)?;
        }
        if std::mem::take(&mut app.state.requests.suspend) {
            if !console.suspend()? {
                app.state.say("There is no shell to suspend to.");
            }
            app.state.requests.repaint = true;
        }
        if std::mem::take(&mut app.state.requests.repaint) {
            console.repaint()?;
            app.state.fit(console.area());
        }
        Ok(())
    }

    fn watch_config(&mut self, app: &mut App, console: &Console) {
        let files: Vec<PathBuf> = app
            .state
            .sources
            .file
            .iter()
            .chain(&app.state.config.files)
            .cloned()
            .collect();
        let watcher = self
            .watcher
            .take()
            .map_or_else(|| ConfigWatcher::new(console.waker()), Ok);
        if let Err(error) = watcher.and_then(|watcher| self.watcher.insert(watcher).watch(&files)) {
            app.state.say(format!(
                "Changes to the config will need a restart: {error}"
            ));
        }
    }
}
