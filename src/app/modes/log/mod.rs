//! The scrollback: reading, searching, copying, and going to a moment.

mod export;
mod screen;
mod search;

use std::rc::Rc;
use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::{Position, Rect};

pub use self::screen::LogScreen;
use self::screen::{Reply, log_of};
use super::play_on;
use super::playback::Playback;
use super::prompt::Prompt;
use crate::app::mode::{Mode, Next, Reads};
use crate::app::state::State;
use crate::input::{Key, LogCommand, Mouse};
use crate::session::Tape;
use crate::text::counted;
use crate::ui::Hint;
use crate::ui::overlays::Direction;

/// A whole recording, playing from its start, with a way into its log.
pub fn replay(tape: Tape, now: Instant) -> Playback {
    Playback::from_start(tape, now, |tape, step, state| {
        Next::open(LogScreen::of_tape(tape, step, state))
    })
}

/// Asks for a note, and writes it in the log of the live run.
pub fn ask_for_note(state: &mut State) -> Next {
    if state.run().is_over() {
        state.say("This run is over, and its log is closed.");
        return Next::Stay;
    }
    Prompt::open("Write in the log", |text, state| {
        if !text.is_empty() {
            state.note(text);
        }
        Ok(Next::Close)
    })
}

impl LogScreen {
    /// Takes in what has happened while a prompt was open.
    fn catch_up(&mut self, state: &State) {
        let log = log_of(&self.tape, state);
        match self.reply.take() {
            Some(Reply::Turn(turn)) => self.scrollback.jump_to_turn(turn, log),
            Some(Reply::Notice(notice)) => {
                self.scrollback.notice = notice;
                self.scrollback.select(false);
            }
            None => {}
        }
        if self.length != log.entries().len() {
            self.length = log.entries().len();
            self.refresh(state);
            self.scrollback.go_to(usize::MAX);
        }
    }

    /// The recording, and the step of the line under the cursor.
    fn chosen_moment(&self, state: &State) -> Option<(Tape, u64)> {
        let step = self
            .scrollback
            .chosen(log_of(&self.tape, state))?
            .message
            .step;
        Some((
            self.tape
                .as_ref()
                .map_or_else(|| state.tape(), |(tape, _)| tape.clone()),
            step,
        ))
    }

    fn show_moment(&self, state: &State) -> Next {
        self.chosen_moment(state)
            .map_or(Next::Stay, |(tape, step)| {
                Next::open(Playback::moment(tape, step))
            })
    }

    fn ask_for_turn(&self) -> Next {
        let reply = Rc::clone(&self.reply);
        Prompt::for_turn(move |turn| reply.set(Some(Reply::Turn(turn))))
    }

    fn toggle_misses(&mut self, state: &mut State) {
        state.hides_misses ^= true;
        self.scrollback.sieve.shows_hidden = false;
        self.refresh(state);
        self.scrollback.notice = format!(
            "Misses are {}.",
            if state.hides_misses {
                "hidden"
            } else {
                "shown"
            }
        );
    }

    fn toggle_hidden(&mut self, state: &State) {
        let hidden = self.scrollback.sieve.hidden();
        self.scrollback.sieve.shows_hidden ^= true;
        self.refresh(state);
        if self.scrollback.sieve.shows_hidden {
            self.scrollback.notice = format!("Showing {} too.", counted(hidden, "hidden line"));
        }
    }

    fn is_live(&self, state: &State) -> bool {
        self.tape.is_none() && !state.run().is_over()
    }
}

impl Mode for LogScreen {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        self.catch_up(state);
        self.scrollback.notice.clear();
        if self.typing.is_some() {
            self.edit_query(key, state);
            return Next::Stay;
        }
        let Some(command) = state.config.keymap.command(key) else {
            return Next::Stay;
        };
        let scrollback = &mut self.scrollback;
        let log = log_of(&self.tape, state);
        match command {
            LogCommand::Close if scrollback.is_selecting() => scrollback.select(false),
            LogCommand::Close => return Next::Close,
            LogCommand::Scroll(scroll) => scrollback.scroll(scroll),
            LogCommand::HalfPageUp => scrollback.half_page(Direction::Earlier),
            LogCommand::HalfPageDown => scrollback.half_page(Direction::Later),
            LogCommand::PreviousFloor => scrollback.jump_to_floor(Direction::Earlier, log),
            LogCommand::NextFloor => scrollback.jump_to_floor(Direction::Later, log),
            LogCommand::Jump => return self.ask_for_turn(),
            LogCommand::NextMatch => scrollback.jump_to_match(Direction::Earlier),
            LogCommand::PreviousMatch => scrollback.jump_to_match(Direction::Later),
            LogCommand::Search => self.start_typing(state),
            LogCommand::Narrow => self.toggle_narrowing(state),
            LogCommand::Filter => {
                scrollback.sieve.filter = scrollback.sieve.filter.next();
                self.refresh(state);
            }
            LogCommand::HideMisses => self.toggle_misses(state),
            LogCommand::ShowHidden => self.toggle_hidden(state),
            LogCommand::Select => scrollback.select(!scrollback.is_selecting()),
            LogCommand::Copy => self.copy(state),
            LogCommand::Write => return self.ask_for_file(state),
            LogCommand::Note if self.is_live(state) => return ask_for_note(state),
            LogCommand::Note => {
                self.scrollback.notice =
                    "Notes go only in the log of a run that is being played.".into()
            }
            LogCommand::ShowMoment => return self.show_moment(state),
            LogCommand::PlayOn => {
                return self
                    .chosen_moment(state)
                    .map_or(Next::Stay, |(tape, step)| play_on::from(&tape, step));
            }
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, place: Position, state: &mut State) -> Next {
        if let Some(scroll) = mouse.scroll() {
            for _ in 0..Mouse::WHEEL_LINES {
                self.scrollback.roll(scroll, 0);
            }
        }
        match mouse {
            Mouse::Click if self.scrollback.point_at(place) => self.show_moment(state),
            Mouse::RightClick => Next::Close,
            _ => Next::Stay,
        }
    }

    fn paste(&mut self, text: &str, state: &mut State) {
        if let Some(field) = &mut self.scrollback.field {
            field.insert(text);
            self.search(state);
        }
    }

    fn reads(&self) -> Reads {
        if self.typing.is_some() {
            Reads::Text
        } else {
            Reads::Commands
        }
    }

    fn draw(&mut self, frame: &mut Frame, state: &State) -> Rect {
        self.catch_up(state);
        let hero = self
            .tape
            .as_ref()
            .map(|(tape, _)| &tape.recording.header.setup.name);
        let title = hero.map_or("Log".to_owned(), |hero| format!("Log of {hero}"));
        self.scrollback.draw(
            frame,
            &title,
            log_of(&self.tape, state),
            state.log_rules(),
            &state.theme,
        );
        frame.area()
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        let sieve = &self.scrollback.sieve;
        if self.typing.is_some() {
            return self.typing_hints(state);
        } else if self.scrollback.is_selecting() {
            return state.hints(&[
                (LogCommand::Write, "write"),
                (LogCommand::Copy, "copy"),
                (LogCommand::Close, "cancel"),
            ]);
        }
        let has_query = !sieve.text().is_empty();
        let can_play_on = self
            .tape
            .as_ref()
            .map_or_else(|| state.allows_practice(), |(tape, _)| tape.allows_practice);
        let hints = [
            (true, LogCommand::Jump, "turn"),
            (true, LogCommand::PreviousFloor, "floor"),
            (true, LogCommand::Select, "select"),
            (self.is_live(state), LogCommand::Note, "note"),
            (!has_query, LogCommand::HideMisses, "misses"),
            (true, LogCommand::Filter, "filter"),
            (sieve.hidden() > 0, LogCommand::ShowHidden, "hidden"),
            (has_query, LogCommand::NextMatch, "next"),
            (
                has_query,
                LogCommand::Narrow,
                if sieve.is_narrowed {
                    "all lines"
                } else {
                    "only these"
                },
            ),
            (true, LogCommand::Search, "search"),
            (can_play_on, LogCommand::PlayOn, "play on"),
            (true, LogCommand::ShowMoment, "show moment"),
            (true, LogCommand::Close, "close"),
        ];
        state.hints(&Vec::from_iter(hints.into_iter().filter_map(
            |(applies, key, label)| applies.then_some((key, label)),
        )))
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
