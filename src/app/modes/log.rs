//! The scrollback: reading, searching, filtering, and going to a moment.

use ratatui::layout::Position;

use super::{Mode, Next, Playback, WHEEL_LINES, type_into, wheel};
use crate::app::{Mouse, State};
use crate::input::{Command, Context, Key};
use crate::store::recording::Recording;
use crate::text::Log;
use crate::ui::Frame;
use crate::ui::overlays::Scrollback;

pub struct LogScreen {
    /// `None` is the live run.
    tape: Option<(Recording, Log)>,
    scrollback: Scrollback,
}

impl LogScreen {
    pub fn of_run(state: &State) -> Self {
        Self { tape: None, scrollback: Scrollback::at(state.log_anchor.unwrap_or(usize::MAX), state.run.log()) }
    }

    pub fn of_recording(recording: Recording, step: u64) -> Self {
        let log = recording.log().unwrap_or_default();
        let told = log.entries().partition_point(|entry| entry.message.step <= step);
        Self { scrollback: Scrollback::at(told.saturating_sub(1), &log), tape: Some((recording, log)) }
    }

    fn parts<'a>(&'a mut self, state: &'a State) -> (&'a mut Scrollback, &'a Log) {
        (&mut self.scrollback, self.tape.as_ref().map_or(state.run.log(), |(_, log)| log))
    }

    fn show_moment(&mut self, state: &State) -> Next {
        let (scrollback, log) = self.parts(state);
        let Some(step) = scrollback.chosen(log).map(|entry| entry.message.step) else { return Next::Stay };
        let recording = self.tape.as_ref().map_or_else(|| state.run.recording(), |(recording, _)| recording.clone());
        Next::open(Playback::moment(recording, step))
    }

    fn edit_query(&mut self, key: Key, state: &State) {
        let (scrollback, log) = self.parts(state);
        match (key.text(), state.config.keymap.command(Context::Menu, key)) {
            (Some(typed), _) => type_into(&mut scrollback.query, &typed.to_string()),
            (_, Some(Command::Erase)) => _ = scrollback.query.pop(),
            (_, Some(Command::Confirm)) => return scrollback.stop_typing(),
            (_, Some(Command::Cancel)) => {
                scrollback.query.clear();
                scrollback.search(log);
                return scrollback.stop_typing();
            }
            (_, Some(Command::Up)) => return scrollback.jump_to_match(Command::Next),
            (_, Some(Command::Down)) => return scrollback.jump_to_match(Command::Previous),
            _ => return,
        }
        scrollback.search(log);
    }
}

impl Mode for LogScreen {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        if self.scrollback.is_typing() {
            self.edit_query(key, state);
            return Next::Stay;
        }
        let (scrollback, log) = self.parts(state);
        match state.config.keymap.command(Context::Log, key) {
            Some(Command::Cancel) => return Next::Close,
            Some(Command::Confirm) => return self.show_moment(state),
            Some(Command::Find) => scrollback.start_typing(),
            Some(Command::Filter) => scrollback.next_filter(log),
            Some(command @ (Command::Next | Command::Previous)) => scrollback.jump_to_match(command),
            Some(command) => scrollback.scroll(command, log),
            None => {}
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, place: Position, state: &mut State) -> Next {
        let (scrollback, log) = self.parts(state);
        wheel(mouse).into_iter().for_each(|command| (0..WHEEL_LINES).for_each(|_| scrollback.roll(command, log)));
        match mouse {
            Mouse::Click if scrollback.point_at(place) => self.show_moment(state),
            Mouse::RightClick => Next::Close,
            _ => Next::Stay,
        }
    }

    fn paste(&mut self, text: &str, state: &mut State) {
        let (scrollback, log) = self.parts(state);
        if scrollback.is_typing() {
            type_into(&mut scrollback.query, text);
            scrollback.search(log);
        }
    }

    fn takes_text(&self) -> bool {
        self.scrollback.is_typing()
    }

    fn draw(&mut self, frame: &mut Frame, state: &mut State) {
        let hints = if self.scrollback.is_typing() {
            state.hints(Context::Menu, &[(Command::Confirm, "accept"), (Command::Cancel, "cancel")])
        } else {
            let all = [
                (Command::Next, "next"),
                (Command::Filter, "filter"),
                (Command::Find, "search"),
                (Command::Confirm, "show moment"),
                (Command::Cancel, "close"),
            ];
            state.hints(Context::Log, &all[usize::from(self.scrollback.query.is_empty())..])
        };
        let (scrollback, log) = self.parts(state);
        let newest = log.entries().last().map_or(0, |entry| entry.message.step);
        scrollback.draw(frame, log, newest, &hints, &state.theme);
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
