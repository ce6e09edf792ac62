//! The log screen: reading, searching, copying, and going to a moment.

mod export;
mod screen;
mod search;

use std::rc::Rc;

pub use self::screen::LogScreen;
use self::screen::PromptResult;
use super::death_review::open_review;
use super::play_on::practise_from;
use super::playback::Playback;
use super::prompt::Prompt;
use crate::app::mode::{KeyMeaning, Mode, Next};
use crate::app::state::State;
use crate::input::{Key, LogCommand, MouseAction};
use crate::screen::{Hint, LogDirection, LogView, MouseTarget, Screen, ScrollWindow};
use crate::session::OpenedRecording;
use crate::text::counted;

/// Makes the mode that plays a whole recording from its start, with a way into its log.
pub fn replay(opened: OpenedRecording, state: &State) -> Playback {
    Playback::from_start(opened, state, |opened, step, state| {
        Next::open(LogScreen::of_recording(opened, step, state))
    })
}

/// Asks for a note, and writes it in the log of the active run.
pub fn ask_for_note(state: &mut State) -> Next {
    if state.run().is_over() {
        state.say("This run is over, and its log is closed.");
        return Next::Stay;
    }
    Next::open(Prompt::new("Write in the log", |text, state| {
        if !text.is_empty() {
            state.write_note(text);
        }
        Ok(Next::Close)
    }))
}

impl LogScreen {
    fn run_command(&mut self, command: LogCommand, state: &mut State) -> Next {
        let scrollback = &mut self.scrollback;
        let log = self.source.log(state);
        match command {
            LogCommand::Close | LogCommand::Select if scrollback.is_selecting() => {
                scrollback.clear_selection();
            }
            LogCommand::Close => return Next::Close,
            LogCommand::Select => scrollback.start_selection(),
            LogCommand::Scroll(scroll) => scrollback.scroll(scroll),
            LogCommand::HalfPageUp => scrollback.slide_half_page(LogDirection::Earlier),
            LogCommand::HalfPageDown => scrollback.slide_half_page(LogDirection::Later),
            LogCommand::PreviousFloor => scrollback.jump_to_floor(LogDirection::Earlier, log),
            LogCommand::NextFloor => scrollback.jump_to_floor(LogDirection::Later, log),
            LogCommand::Jump => return self.ask_for_turn(),
            // A search runs back in time, so its next match is an earlier line.
            LogCommand::NextMatch => scrollback.jump_to_match(LogDirection::Earlier),
            LogCommand::PreviousMatch => scrollback.jump_to_match(LogDirection::Later),
            LogCommand::Search => self.open_search(state),
            LogCommand::Narrow => self.toggle_only_matches(state),
            LogCommand::Filter => {
                scrollback.filter.category = scrollback.filter.category.next();
                self.refilter(state);
            }
            LogCommand::HideMisses => self.toggle_misses(state),
            LogCommand::ShowHidden => self.toggle_hidden(state),
            LogCommand::Copy => self.copy(state),
            LogCommand::Write => return self.ask_for_file(state),
            LogCommand::Note if self.source.takes_notes(state) => return ask_for_note(state),
            LogCommand::Note => {
                scrollback.notice =
                    "Notes go only in the log of a run that is being played.".into();
            }
            LogCommand::ShowMoment => return self.show_moment(state),
            LogCommand::PlayOn => return self.play_on(state),
            LogCommand::Review => return open_review(self.source.opened_recording(state), state),
            LogCommand::Cast => return self.ask_for_cast_file(state),
        }
        Next::Stay
    }

    /// Returns the step at which the line under the cursor was written.
    fn chosen_step(&self, state: &State) -> Option<u64> {
        let entry = self.scrollback.chosen_entry(self.source.log(state))?;
        Some(entry.message.step)
    }

    fn show_moment(&self, state: &State) -> Next {
        match self.chosen_step(state) {
            Some(step) => Next::open(Playback::at_moment(
                self.source.opened_recording(state),
                step,
            )),
            None => Next::Stay,
        }
    }

    fn play_on(&self, state: &State) -> Next {
        match self.chosen_step(state) {
            Some(step) => practise_from(&self.source.opened_recording(state), step),
            None => Next::Stay,
        }
    }

    fn ask_for_turn(&self) -> Next {
        let result = Rc::clone(&self.prompt_result);
        Next::open(Prompt::for_turn(move |turn| {
            result.set(Some(PromptResult::GoToTurn(turn)));
        }))
    }

    fn toggle_misses(&mut self, state: &mut State) {
        state.display.hides_misses = !state.display.hides_misses;
        self.scrollback.filter.shows_hidden = false;
        self.refilter(state);
        self.scrollback.notice = if state.display.hides_misses {
            "Misses are hidden.".to_owned()
        } else {
            "Misses are shown.".to_owned()
        };
    }

    fn toggle_hidden(&mut self, state: &State) {
        let filter = &mut self.scrollback.filter;
        filter.shows_hidden = !filter.shows_hidden;
        if filter.shows_hidden {
            let lines = counted(filter.hidden_count(), "hidden line");
            self.scrollback.notice = format!("Showing {lines} too.");
        }
        self.refilter(state);
    }

    fn reading_hints(&self, state: &State) -> Vec<Hint> {
        let filter = &self.scrollback.filter;
        let has_query = !filter.query_text().is_empty();

        let mut hints = vec![
            (LogCommand::Cast, "cast"),
            (LogCommand::Jump, "turn"),
            (LogCommand::PreviousFloor, "floor"),
            (LogCommand::Select, "select"),
        ];
        if self.source.takes_notes(state) {
            hints.push((LogCommand::Note, "note"));
        }
        if !has_query {
            hints.push((LogCommand::HideMisses, "misses"));
        }
        hints.push((LogCommand::Filter, "filter"));
        if filter.hidden_count() > 0 {
            hints.push((LogCommand::ShowHidden, "hidden"));
        }
        if has_query {
            let narrow_label = if filter.only_matches {
                "all lines"
            } else {
                "only these"
            };
            hints.push((LogCommand::NextMatch, "next"));
            hints.push((LogCommand::Narrow, narrow_label));
        }
        hints.push((LogCommand::Search, "search"));
        if self.source.allows_practice(state) {
            hints.push((LogCommand::PlayOn, "play on"));
        }
        hints.push((LogCommand::ShowMoment, "show moment"));
        hints.push((LogCommand::Close, "close"));
        state.hints(&hints)
    }
}

impl Mode for LogScreen {
    /// Takes in the result of a prompt, and a note that has been added to the log.
    fn refresh(&mut self, state: &State) {
        let log = self.source.log(state);
        match self.prompt_result.take() {
            Some(PromptResult::GoToTurn(turn)) => self.scrollback.jump_to_turn(turn, log),
            Some(PromptResult::Written { notice }) => {
                self.scrollback.notice = notice;
                self.scrollback.clear_selection();
            }
            None => {}
        }

        if self.known_length != log.entries().len() {
            self.known_length = log.entries().len();
            self.refilter(state);
            self.scrollback.go_to_end();
        }
    }

    fn key(&mut self, key: Key, state: &mut State) -> Next {
        self.scrollback.notice.clear();
        if self.search.is_some() {
            self.search_key(key, state);
            return Next::Stay;
        }
        match state.keymap().command(key) {
            Some(command) => self.run_command(command, state),
            None => Next::Stay,
        }
    }

    fn mouse(&mut self, mouse: MouseAction, target: MouseTarget, state: &mut State) -> Next {
        let scrollback = &mut self.scrollback;
        match (mouse, target) {
            (MouseAction::WheelUp, _) => {
                scrollback.slide(LogDirection::Earlier, MouseAction::WHEEL_LINES)
            }
            (MouseAction::WheelDown, _) => {
                scrollback.slide(LogDirection::Later, MouseAction::WHEEL_LINES)
            }
            // The first click on a line chooses it, and the second shows its moment.
            (MouseAction::Click, MouseTarget::Row(position)) if position == scrollback.cursor() => {
                return self.show_moment(state);
            }
            (MouseAction::Click, MouseTarget::Row(position)) => scrollback.go_to_position(position),
            (MouseAction::RightClick, _) => return Next::Close,
            (MouseAction::Click | MouseAction::Hover, _) => {}
        }
        Next::Stay
    }

    fn paste(&mut self, text: &str, state: &mut State) {
        if let Some(field) = &mut self.scrollback.field {
            field.insert(text);
            self.apply_search(state);
        }
    }

    fn key_meaning(&self) -> KeyMeaning {
        match self.search {
            Some(_) => KeyMeaning::Text,
            None => KeyMeaning::Command,
        }
    }

    fn describe<'a>(&'a self, state: &'a State) -> Screen<'a> {
        Screen::Log(LogView {
            title: self.source.title(),
            log: self.source.log(state),
            rules: state.log_rules(),
            scrollback: &self.scrollback,
        })
    }

    fn set_window(&mut self, window: ScrollWindow) {
        self.scrollback.window = window;
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        if self.search.is_some() {
            self.search_hints(state)
        } else if self.scrollback.is_selecting() {
            state.hints(&[
                (LogCommand::Cast, "cast"),
                (LogCommand::Write, "write"),
                (LogCommand::Copy, "copy"),
                (LogCommand::Close, "cancel"),
            ])
        } else {
            self.reading_hints(state)
        }
    }
}
