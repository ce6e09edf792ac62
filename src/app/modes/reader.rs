//! A page to read: help, scores, discoveries, the end of a run.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;

use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::input::{GameCommand, Key, LogCommand, Mouse, Scroll};
use crate::ui::Hint;
use crate::ui::overlays::Page;

/// Made anew for each frame, from the width and height there is, so that the page reflows.
type Lines = Box<dyn Fn(&State, (usize, usize)) -> Vec<Line<'static>>>;

pub struct Reader {
    title: String,
    lines: Lines,
    page: Page,
    /// Commands of the game that work here too, with their labels.
    shortcuts: &'static [(GameCommand, &'static str)],
}

impl Reader {
    pub fn new(
        title: impl Into<String>,
        lines: impl Fn(&State, (usize, usize)) -> Vec<Line<'static>> + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            lines: Box::new(lines),
            page: Page::default(),
            shortcuts: &[],
        }
    }

    pub fn with_shortcuts(self, shortcuts: &'static [(GameCommand, &'static str)]) -> Self {
        Self { shortcuts, ..self }
    }
}

impl Mode for Reader {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        let keymap = &state.config.keymap;
        let in_game = keymap.command(key);
        if let Some(&(command, _)) = self
            .shortcuts
            .iter()
            .find(|(command, _)| Some(*command) == in_game)
        {
            return Next::Command(command);
        }
        match keymap.command(key) {
            Some(LogCommand::ShowMoment) if !self.shortcuts.is_empty() => {
                return Next::Command(GameCommand::Menu);
            }
            Some(LogCommand::Close | LogCommand::ShowMoment) => return Next::Close,
            Some(LogCommand::Scroll(scroll)) => self.page.scroll(scroll),
            None if matches!(
                in_game,
                Some(
                    GameCommand::Help
                        | GameCommand::Sidebar
                        | GameCommand::Character
                        | GameCommand::Discoveries
                )
            ) =>
            {
                return Next::Close;
            }
            _ => {}
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, _: Position, _: &mut State) -> Next {
        if let Some(scroll) = mouse.scroll() {
            for _ in 0..Mouse::WHEEL_LINES {
                self.page.scroll(scroll);
            }
        }
        // A page with shortcuts comes unasked, and a click that was meant for the map must not close it.
        if mouse == Mouse::RightClick || (mouse == Mouse::Click && self.shortcuts.is_empty()) {
            Next::Close
        } else {
            Next::Stay
        }
    }

    fn draw(&mut self, frame: &mut Frame, state: &State) -> Rect {
        let room = state.room();
        let lines = (self.lines)(state, (Page::text_width(room), room.whole.height.into()));
        self.page
            .draw(frame, room, &self.title, &lines, &state.theme)
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        let scroll = self
            .page
            .overflows()
            .then_some((LogCommand::Scroll(Scroll::PageDown), "more"));
        let close = self
            .shortcuts
            .is_empty()
            .then_some((LogCommand::Close, "close"));
        [
            state.hints(scroll.as_slice()),
            state.hints(close.as_slice()),
            state.hints(self.shortcuts),
        ]
        .concat()
    }
}
