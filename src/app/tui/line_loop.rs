//! The main loops for a screen reader and for a script. Both only ever add lines to the output.

use std::io::{self, Write};
use std::mem::take;
use std::time::{Duration, Instant};

use super::config_watcher::{ConfigWatcher, RELOAD_DELAY};
use crate::app::stack::App;
use crate::input::Input;
use crate::speech::{Occasion, Speaker};
use crate::terminal::{Keyboard, PipedKeys, Wakeup};

/// The app takes a script's keys to be this far apart, so that none counts as held down or hasty.
const TIME_BETWEEN_PIPED_KEYS: Duration = Duration::from_secs(1);

/// The app, and the voice that tells of it.
pub struct LineLoop<'a> {
    app: &'a mut App,
    speaker: Speaker,
    /// What has happened since the last speech.
    occasion: Occasion,
}

impl<'a> LineLoop<'a> {
    pub fn new(app: &'a mut App) -> Self {
        Self {
            app,
            speaker: Speaker::default(),
            occasion: Occasion::Other,
        }
    }

    /// Plays the keys of a pipe or a file to its end. Each waits until the one before has had its effect.
    pub fn run_piped(mut self, mut keys: PipedKeys) -> io::Result<()> {
        let mut now = Instant::now();
        while !self.app.state.requests.exit {
            let save_at = self.app.state.maintain_save(Instant::now());
            if !self.app.is_busy(now) {
                self.speak()?;
            }
            if let Some(due) = self.app.wakes_at() {
                now = now.max(due);
                self.app.tick(now);
                continue;
            }

            self.app.state.requests.drop_keys = None;
            match keys.wait(save_at) {
                Wakeup::Input(input) => {
                    now += TIME_BETWEEN_PIPED_KEYS;
                    self.deliver(input, now);
                }
                Wakeup::Terminate => break,
                _ => {}
            }
        }
        Ok(())
    }

    /// Runs until the app asks to exit, or the terminal fails.
    pub fn run_on_keyboard(mut self, mut keyboard: Keyboard) -> io::Result<()> {
        let mut watcher = ConfigWatcher::new(keyboard.waker());
        let mut reload_at = None;
        self.app.state.requests.rewatch_config = true;

        while !self.app.state.requests.exit {
            if take(&mut self.app.state.requests.rewatch_config) {
                watcher.watch_config(&mut self.app.state);
            }
            let save_at = self.app.state.maintain_save(Instant::now());
            if !self.app.is_busy(Instant::now()) {
                self.speak()?;
            }

            let deadlines = [self.app.wakes_at(), reload_at, save_at];
            let wakeup = keyboard.wait(deadlines.into_iter().flatten().min())?;
            let now = Instant::now();
            match wakeup {
                Wakeup::Input(input) => self.deliver(input, now),
                Wakeup::Timeout => self.app.tick(now),
                Wakeup::WakerCalled => reload_at = Some(now + RELOAD_DELAY),
                Wakeup::Continued => keyboard.take_back()?,
                Wakeup::Suspend => self.app.state.requests.suspend = true,
                Wakeup::Terminate => self.app.state.requests.exit = true,
                Wakeup::Resized => {}
            }
            if reload_at.take_if(|at| *at <= now).is_some() {
                watcher.watch_config(&mut self.app.state);
                self.app.state.reload_config();
            }
            self.serve_requests(&mut keyboard)?;
        }
        Ok(())
    }

    fn serve_requests(&mut self, keyboard: &mut Keyboard) -> io::Result<()> {
        let state = &mut self.app.state;
        if state.requests.drop_keys.take().is_some() {
            keyboard.drop_input();
        }
        if take(&mut state.requests.suspend) {
            // No timer runs while the game is stopped. A failure is met and reported again with the next turn.
            let _ = state.checkpoint();
            if !keyboard.try_suspend()? {
                state.say("There is no shell to suspend to.");
            }
        }
        Ok(())
    }

    fn deliver(&mut self, input: Input, now: Instant) {
        match input {
            Input::Key(key) => {
                self.app.key(key, now);
                self.occasion = Occasion::of_key(key);
            }
            Input::Paste(text) => {
                self.app.paste(&text, now);
                self.occasion = Occasion::Key;
            }
            Input::Mouse(..) => {}
        }
    }

    fn speak(&mut self) -> io::Result<()> {
        // To redraw is to tell everything afresh.
        if take(&mut self.app.state.requests.repaint) {
            self.speaker = Speaker::default();
        }
        let occasion = std::mem::replace(&mut self.occasion, Occasion::Other);
        let lines = self.app.speak(&mut self.speaker, occasion);
        if lines.is_empty() {
            return Ok(());
        }
        // One write keeps a screen reader from breaking off between the lines.
        let mut output = io::stdout().lock();
        output.write_all((lines.join("\n") + "\n").as_bytes())?;
        output.flush()
    }
}
