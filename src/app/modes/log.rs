//! The scrollback: reading, searching, filtering, and going to a moment.

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::{Position, Rect};

use super::playback::Playback;
use crate::app::mode::{Mode, Next, Reads};
use crate::app::state::State;
use crate::input::{Key, LogCommand, MenuCommand, Mouse, Scroll};
use crate::store::recording::Recording;
use crate::text::Log;
use crate::ui::overlays::{Direction, Scrollback};
use crate::ui::{Hint, TextField};

/// A whole recording, playing from its start, with a way into its log.
pub fn replay(recording: Recording, now: Instant) -> Playback {
    Playback::from_start(recording, now, |recording, step| Next::open(LogScreen::of_recording(recording, step)))
}

pub struct LogScreen {
    /// `None` is the live run.
    tape: Option<(Recording, Log)>,
    scrollback: Scrollback,
}

impl LogScreen {
    pub fn of_run(state: &State) -> Self {
        Self { tape: None, scrollback: Scrollback::at(state.log_anchor.unwrap_or(usize::MAX), state.run().log()) }
    }

    fn of_recording(recording: Recording, step: u64) -> Self {
        let log = recording.log().unwrap_or_default();
        let told = log.entries().partition_point(|entry| entry.message.step <= step);
        Self { scrollback: Scrollback::at(told.saturating_sub(1), &log), tape: Some((recording, log)) }
    }

    fn parts<'a>(&'a mut self, state: &'a State) -> (&'a mut Scrollback, &'a Log) {
        (&mut self.scrollback, self.tape.as_ref().map_or_else(|| state.run().log(), |(_, log)| log))
    }

    fn show_moment(&mut self, state: &State) -> Next {
        let (scrollback, log) = self.parts(state);
        let Some(step) = scrollback.chosen(log).map(|entry| entry.message.step) else { return Next::Stay };
        let recording = self.tape.as_ref().map_or_else(|| state.run().recording(), |(recording, _)| recording.clone());
        Next::open(Playback::moment(recording, step))
    }

    fn edit_query(&mut self, key: Key, state: &State) {
        let (scrollback, log) = self.parts(state);
        let keymap = &state.config.keymap;
        match keymap.command(key).filter(|_| key.text().is_none()) {
            Some(MenuCommand::Confirm) => scrollback.stop_typing(),
            Some(MenuCommand::Cancel) => {
                scrollback.query = TextField::default();
                scrollback.search(log);
                scrollback.stop_typing();
            }
            Some(MenuCommand::Scroll(Scroll::Up)) => scrollback.jump_to_match(Direction::Earlier),
            Some(MenuCommand::Scroll(Scroll::Down)) => scrollback.jump_to_match(Direction::Later),
            Some(MenuCommand::Scroll(_) | MenuCommand::Erase) | None => {
                if scrollback.query.edit(key, keymap) {
                    scrollback.search(log);
                }
            }
        }
    }
}

impl Mode for LogScreen {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        if self.scrollback.is_typing() {
            self.edit_query(key, state);
            return Next::Stay;
        }
        let (scrollback, log) = self.parts(state);
        match state.config.keymap.command(key) {
            Some(LogCommand::Close) => return Next::Close,
            Some(LogCommand::ShowMoment) => return self.show_moment(state),
            Some(LogCommand::Search) => scrollback.start_typing(),
            Some(LogCommand::Filter) => scrollback.next_filter(log),
            Some(LogCommand::NextMatch) => scrollback.jump_to_match(Direction::Earlier),
            Some(LogCommand::PreviousMatch) => scrollback.jump_to_match(Direction::Later),
            Some(LogCommand::Scroll(scroll)) => scrollback.scroll(scroll, log),
            None => {}
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, place: Position, state: &mut State) -> Next {
        let (scrollback, log) = self.parts(state);
        if let Some(scroll) = mouse.scroll() {
            for _ in 0..Mouse::WHEEL_LINES {
                scrollback.roll(scroll, log);
            }
        }
        match mouse {
            Mouse::Click if scrollback.point_at(place) => self.show_moment(state),
            Mouse::RightClick => Next::Close,
            _ => Next::Stay,
        }
    }

    fn paste(&mut self, text: &str, state: &mut State) {
        let (scrollback, log) = self.parts(state);
        if scrollback.is_typing() {
            scrollback.query.insert(text);
            scrollback.search(log);
        }
    }

    fn reads(&self) -> Reads {
        if self.scrollback.is_typing() { Reads::Text } else { Reads::Commands }
    }

    fn draw(&mut self, frame: &mut Frame, state: &State) -> Rect {
        let (scrollback, log) = self.parts(state);
        let newest = log.entries().last().map_or(0, |entry| entry.message.step);
        scrollback.draw(frame, log, newest, &state.theme);
        frame.area()
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        if self.scrollback.is_typing() {
            return state.hints(&[(MenuCommand::Confirm, "accept"), (MenuCommand::Cancel, "cancel")]);
        }
        let all = [
            (LogCommand::NextMatch, "next"),
            (LogCommand::Filter, "filter"),
            (LogCommand::Search, "search"),
            (LogCommand::ShowMoment, "show moment"),
            (LogCommand::Close, "close"),
        ];
        state.hints(&all[usize::from(self.scrollback.query.text().is_empty())..])
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
