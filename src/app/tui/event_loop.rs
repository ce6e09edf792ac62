//! Waits for something to happen, hands it to the app, and draws the result.

use std::io;
use std::mem::take;
use std::time::Instant;

use super::config_watcher::{ConfigWatcher, RELOAD_DELAY};
use super::input::deliver;
use crate::app::stack::App;
use crate::app::turn::TIME_SLICE;
use crate::input::{Input, MouseAction};
use crate::terminal::{Console, Wakeup};
use crate::ui::Renderer;

/// The main loop. Dropping it restores the terminal.
pub struct EventLoop<'a> {
    app: &'a mut App,
    console: Console,
    renderer: Renderer,
    watcher: ConfigWatcher,
    /// When to read the config again, if its files have changed.
    reload_at: Option<Instant>,
    /// When the save next needs a sync or a snapshot.
    save_at: Option<Instant>,
    /// When the last frame was drawn. It is `None` if the terminal has been cleared since.
    drawn_at: Option<Instant>,
    /// Whether what can be clicked may have changed since the last frame.
    is_frame_outdated: bool,
}

impl<'a> EventLoop<'a> {
    pub fn new(app: &'a mut App, console: Console) -> Self {
        Self {
            renderer: Renderer::new(app.capabilities),
            watcher: ConfigWatcher::new(console.waker()),
            app,
            console,
            reload_at: None,
            save_at: None,
            drawn_at: None,
            is_frame_outdated: true,
        }
    }

    /// Runs until the app asks to exit, or the terminal fails.
    pub fn run(mut self) -> io::Result<()> {
        self.app.state.requests.rewatch_config = true;

        while !self.app.state.requests.exit {
            if self.is_frame_due() {
                self.draw()?;
            }

            // Slow work comes after the frame, and causes another only if it has news.
            let old_status = self.app.state.display.status.clone();
            self.do_slow_work()?;
            if self.app.state.display.status != old_status {
                continue;
            }

            let deadline = [self.app.wakes_at(), self.reload_at, self.save_at]
                .into_iter()
                .flatten()
                .min();
            let wakeup = self.console.wait(deadline)?;
            self.respond(wakeup)?;
            self.serve_requests()?;
        }
        Ok(())
    }

    /// Whether to draw now. Keys that are already waiting share a frame, unless they take long.
    fn is_frame_due(&self) -> bool {
        let is_frame_recent = self.drawn_at.is_some_and(|at| at.elapsed() <= TIME_SLICE);
        !(is_frame_recent && self.console.has_input())
    }

    fn draw(&mut self) -> io::Result<()> {
        self.console.draw(|frame| {
            let report = self.renderer.draw(frame, &self.app.describe());
            self.app.take_report(report);
        })?;
        self.drawn_at = Some(Instant::now());
        self.is_frame_outdated = false;
        Ok(())
    }

    fn do_slow_work(&mut self) -> io::Result<()> {
        self.save_at = self.app.state.maintain_save(Instant::now());
        if take(&mut self.app.state.requests.rewatch_config) {
            self.watcher.watch_config(&mut self.app.state);
            self.console
                .set_mouse_enabled(self.app.state.settings().ui.mouse)?;
        }
        Ok(())
    }

    fn respond(&mut self, wakeup: Wakeup) -> io::Result<()> {
        let now = Instant::now();
        match wakeup {
            Wakeup::Input(input) => self.handle_input(input, now)?,
            Wakeup::Resized => self.app.state.requests.repaint = true,
            Wakeup::Continued => {
                self.console.take_back()?;
                self.app.state.requests.repaint = true;
            }
            Wakeup::WakerCalled => self.reload_at = Some(now + RELOAD_DELAY),
            Wakeup::Suspend => self.app.state.requests.suspend = true,
            Wakeup::Terminate => self.app.state.requests.exit = true,
            Wakeup::Timeout => {
                self.app.tick(now);
                self.is_frame_outdated = true;
            }
        }

        if self.reload_at.is_some_and(|at| at <= now) {
            self.reload_at = None;
            self.watcher.watch_config(&mut self.app.state);
            self.app.state.reload_config();
            self.is_frame_outdated = true;
        }
        Ok(())
    }

    fn handle_input(&mut self, input: Input, now: Instant) -> io::Result<()> {
        let is_hover = matches!(input, Input::Mouse(MouseAction::Hover, _));
        let is_click = matches!(input, Input::Mouse(MouseAction::Click, _));
        // The mouse points at the last frame, which must show the screen that will get the event.
        if (is_hover || is_click) && self.is_frame_outdated {
            self.draw()?;
        }
        deliver(input, now, self.app, &self.renderer);
        if !is_hover {
            self.is_frame_outdated = true;
        }
        Ok(())
    }

    /// Does what the app has asked of the terminal.
    fn serve_requests(&mut self) -> io::Result<()> {
        let state = &mut self.app.state;
        if state.requests.drop_keys.take().is_some() {
            self.console.drop_input();
        }
        if let Some(text) = state.requests.copy.take() {
            self.console.copy(&text)?;
        }
        if take(&mut state.requests.suspend) {
            // No timer runs while the game is stopped. A failure is met and reported again with the next turn.
            let _ = state.checkpoint();
            let was_suspended = self.console.try_suspend()?;
            if !was_suspended {
                state.say("There is no shell to suspend to.");
            }
            state.requests.repaint = true;
        }
        if take(&mut state.requests.repaint) {
            self.console.repaint()?;
            self.drawn_at = None;
        }
        Ok(())
    }
}
