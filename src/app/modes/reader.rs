//! A page to read: help, scores, discoveries, the end of a run.

use ratatui::layout::Position;
use ratatui::text::Line;

use super::{Mode, Next, WHEEL_LINES, wheel};
use crate::app::{Mouse, State, play};
use crate::input::{Command, Context, Key};
use crate::ui::Frame;
use crate::ui::overlays::Page;

/// Made anew for each frame, from the width and height there is, so that the page reflows.
type Lines = Box<dyn Fn(&State, (usize, usize)) -> Vec<Line<'static>>>;

pub struct Reader {
    title: String,
    lines: Lines,
    page: Page,
    /// Commands of the game that work here too, with their labels.
    shortcuts: &'static [(Command, &'static str)],
}

impl Reader {
    pub fn new(
        title: impl Into<String>,
        lines: impl Fn(&State, (usize, usize)) -> Vec<Line<'static>> + 'static,
    ) -> Self {
        Self { title: title.into(), lines: Box::new(lines), page: Page::default(), shortcuts: &[] }
    }

    pub fn with_shortcuts(self, shortcuts: &'static [(Command, &'static str)]) -> Self {
        Self { shortcuts, ..self }
    }
}

impl Mode for Reader {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        let keymap = &state.config.keymap;
        let in_game = keymap.command(Context::Game, key);
        if let Some(&(command, _)) = self.shortcuts.iter().find(|(command, _)| Some(*command) == in_game) {
            return play::command(command, state);
        }
        match keymap.command(Context::Log, key) {
            Some(Command::Confirm) if !self.shortcuts.is_empty() => return play::command(Command::Menu, state),
            Some(Command::Cancel | Command::Confirm) => return Next::Close,
            Some(command) => self.page.scroll(command),
            None if matches!(in_game, Some(Command::Help | Command::Sidebar | Command::Discoveries)) => {
                return Next::Close;
            }
            None => {}
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, _: Position, _: &mut State) -> Next {
        wheel(mouse).into_iter().for_each(|command| (0..WHEEL_LINES).for_each(|_| self.page.scroll(command)));
        // A page with shortcuts comes unasked, and a click that was meant for the map must not close it.
        if mouse == Mouse::RightClick || (mouse == Mouse::Click && self.shortcuts.is_empty()) {
            Next::Close
        } else {
            Next::Stay
        }
    }

    fn draw(&mut self, frame: &mut Frame, state: &mut State) {
        let size = (Page::text_width(frame), usize::from(frame.area().height));
        let lines = (self.lines)(state, size);
        let scroll = (lines.len() + 2 > size.1).then_some((Command::PageDown, "more"));
        let close = self.shortcuts.is_empty().then_some((Command::Cancel, "close"));
        let mut hints = state.hints(Context::Log, &scroll.into_iter().chain(close).collect::<Vec<_>>());
        hints.extend(state.hints(Context::Game, self.shortcuts));
        self.page.draw(frame, &self.title, &lines, &hints, &state.theme);
    }
}
