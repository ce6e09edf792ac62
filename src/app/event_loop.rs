//! Waits for something to happen, hands it to the app, and paints the result.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};

use super::reload::ConfigWatcher;
use super::terminal::{Happening, Terminal};
use super::{App, crash};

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
    let mut terminal = Terminal::open(app.state.config.settings.ui.mouse).context("cannot use the terminal")?;
    // An error here means that the terminal is gone, which is just one more way to leave.
    _ = Session::default().run(app, &mut terminal);
    terminal.restore();
    let state = &mut app.state;
    let Some(save) = state.save.as_mut().filter(|save| save.is_saving()) else {
        return Ok(Farewell::NothingToSave);
    };
    save.checkpoint(&mut state.run)
        .with_context(|| format!("the latest turns could not be written to {}", state.data.path().display()))?;
    let saved = Farewell::Saved { hero: save.hero().to_owned(), turn: state.run.view().turn() };
    // A run that has ended waits only for its score, and cannot be gone on with.
    Ok(if state.run.is_over() { Farewell::NothingToSave } else { saved })
}

#[derive(Default)]
struct Session {
    watcher: Option<ConfigWatcher>,
    reload_at: Option<Instant>,
}

impl Session {
    fn run(&mut self, app: &mut App, terminal: &mut Terminal) -> std::io::Result<()> {
        app.resize(terminal.size());
        app.state.add_tip();
        app.state.requests.rewatch = true;
        while !app.state.requests.exit {
            if !terminal.has_input() {
                let ascii = app.state.theme.ascii;
                terminal.paint(app.draw(), ascii)?;
            }
            // Slow work comes after the frame, and draws again only if it has news.
            let status = app.state.status.clone();
            app.state.watching_the_disk(|save, run| save.maintain(run));
            if std::mem::take(&mut app.state.requests.rewatch) {
                self.watch_config(app, terminal);
                terminal.set_mouse(app.state.config.settings.ui.mouse)?;
            }
            if app.state.status != status {
                continue;
            }
            let deadline = app.wakes_at().into_iter().chain(self.reload_at).min();
            self.respond(terminal.wait(deadline)?, app, terminal)?;
        }
        Ok(())
    }

    fn respond(&mut self, happening: Happening, app: &mut App, terminal: &mut Terminal) -> std::io::Result<()> {
        let now = Instant::now();
        match happening {
            Happening::Input(input) => app.handle(input, now),
            Happening::Resized => app.state.requests.repaint = true,
            Happening::Woken => self.reload_at = Some(now + SETTLE),
            Happening::Suspend => app.state.requests.suspend = true,
            Happening::Terminate => app.state.requests.exit = true,
            Happening::Timeout => app.tick(now),
        }
        if self.reload_at.take_if(|at| *at <= now).is_some() {
            self.watch_config(app, terminal);
            app.state.reload();
        }
        if std::mem::take(&mut app.state.requests.drop_keys) {
            terminal.drop_input();
        }
        if std::mem::take(&mut app.state.requests.suspend) {
            if !terminal.suspend()? {
                app.state.say("There is no shell to suspend to.");
            }
            app.state.requests.repaint = true;
        }
        if std::mem::take(&mut app.state.requests.repaint) {
            terminal.forget_screen();
            app.resize(terminal.size());
        }
        Ok(())
    }

    fn watch_config(&mut self, app: &mut App, terminal: &Terminal) {
        let ruleset = Some(PathBuf::from(&app.state.config.ruleset)).filter(|path| path.is_absolute());
        let files: Vec<PathBuf> = app.state.sources.file.iter().cloned().chain(ruleset).collect();
        let watcher = self.watcher.take().map_or_else(|| ConfigWatcher::new(terminal.waker()), Ok);
        if let Err(error) = watcher.and_then(|watcher| self.watcher.insert(watcher).watch(&files)) {
            app.state.say(format!("Changes to the config will need a restart: {error}"));
        }
    }
}
