//! One line of text that can be edited.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Span;
use ratatui::widgets::Paragraph;
use tui_input::{Input, InputRequest};

use super::theme::Theme;
use crate::input::{Code, Key, Keymap, MenuCommand};
use crate::rules::is_printable;

const MAX_CHARS: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct TextField(Input);

impl TextField {
    pub fn new(text: &str) -> Self {
        Self(text.into())
    }

    pub fn text(&self) -> &str {
        self.0.value()
    }

    /// Adds what is printable of `typed`.
    pub fn insert(&mut self, typed: &str) {
        let room = MAX_CHARS.saturating_sub(self.text().chars().count());
        for c in typed.chars().filter(|&c| is_printable(c)).take(room) {
            self.0.handle(InputRequest::InsertChar(c));
        }
    }

    /// Types or edits, with the keys of a shell. Returns whether the text has changed.
    pub fn edit(&mut self, key: Key, keymap: &Keymap) -> bool {
        let length = self.text().len();
        if let Some(typed) = key.text() {
            self.insert(&typed.to_string());
        } else if keymap.command(key) == Some(MenuCommand::Erase) {
            self.0.handle(InputRequest::DeletePrevChar);
        } else if let Some(request) = request_for(key) {
            self.0.handle(request);
        }
        self.text().len() != length
    }

    /// Behind a label, scrolled so that the cursor shows. It takes the terminal's cursor.
    pub fn draw(&self, frame: &mut Frame, row: Rect, label: &str, theme: &Theme) {
        let label = Span::styled(label, theme.accent);
        let [before, field] = Layout::horizontal([
            Constraint::Length(label.width() as u16),
            Constraint::Fill(1),
        ])
        .areas(row);
        let scroll = self.0.visual_scroll(field.width.saturating_sub(1).into());
        frame.render_widget(label, before);
        frame.render_widget(
            Paragraph::new(Span::styled(self.text(), theme.strong)).scroll((0, scroll as u16)),
            field,
        );
        frame.set_cursor_position((
            field.x + self.0.visual_cursor().saturating_sub(scroll) as u16,
            field.y,
        ));
    }
}

fn request_for(key: Key) -> Option<InputRequest> {
    Some(match (key.code, key.ctrl) {
        (Code::Left, false) | (Code::Char('b'), true) => InputRequest::GoToPrevChar,
        (Code::Right, false) | (Code::Char('f'), true) => InputRequest::GoToNextChar,
        (Code::Left, true) => InputRequest::GoToPrevWord,
        (Code::Right, true) => InputRequest::GoToNextWord,
        (Code::Home, _) | (Code::Char('a'), true) => InputRequest::GoToStart,
        (Code::End, _) | (Code::Char('e'), true) => InputRequest::GoToEnd,
        (Code::Delete, _) | (Code::Char('d'), true) => InputRequest::DeleteNextChar,
        (Code::Char('w'), true) => InputRequest::DeletePrevWord,
        (Code::Char('k'), true) => InputRequest::DeleteTillEnd,
        (Code::Char('u'), true) => InputRequest::DeleteLine,
        _ => return None,
    })
}
