//! One line of text that can be edited, and the prompt that asks for one.

use tui_input::{Input, InputRequest};

use super::page::Tone;
use crate::input::{Key, KeyCode, Keymap, MenuCommand};
use crate::rules::is_printable;

const MAX_CHARS: usize = 200;

/// A question that is answered with a line of text.
pub struct PromptView<'a> {
    pub title: &'a str,
    pub field: &'a TextField,
    /// Help, or what was wrong with the last answer. It may be empty.
    pub note: &'a str,
    pub note_tone: Tone,
}

/// A line of text with a cursor in it.
#[derive(Clone, Debug, Default)]
pub struct TextField(Input);

/// What a key did to the text of a field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditResult {
    Changed,
    /// At most the cursor has moved.
    Unchanged,
}

impl TextField {
    /// Makes a field that holds `text`, with the cursor at its end.
    pub fn new(text: &str) -> Self {
        Self(text.into())
    }

    pub fn text(&self) -> &str {
        self.0.value()
    }

    /// Returns the width of the text before the cursor.
    pub fn cursor_column(&self) -> usize {
        self.0.visual_cursor()
    }

    /// Returns how many columns must be hidden at the left for the cursor to show within `width`.
    pub fn scroll_for(&self, width: usize) -> usize {
        self.0.visual_scroll(width)
    }

    /// Inserts the printable characters of `typed` at the cursor, as far as there is room.
    pub fn insert(&mut self, typed: &str) {
        let room = MAX_CHARS.saturating_sub(self.text().chars().count());
        for c in typed.chars().filter(|&c| is_printable(c)).take(room) {
            self.0.handle(InputRequest::InsertChar(c));
        }
    }

    /// Types a character, or edits with the readline keys, such as Ctrl-A and Ctrl-W.
    pub fn edit(&mut self, key: Key, keymap: &Keymap) -> EditResult {
        let old_length = self.text().len();
        if let Some(typed) = key.typed_char() {
            self.insert(&typed.to_string());
        } else if keymap.command(key) == Some(MenuCommand::Erase) {
            self.0.handle(InputRequest::DeletePrevChar);
        } else if let Some(request) = editing_request(key) {
            self.0.handle(request);
        }

        // No edit replaces text, so comparing the lengths shows whether it has changed.
        if self.text().len() == old_length {
            EditResult::Unchanged
        } else {
            EditResult::Changed
        }
    }
}

/// Returns what `key` does in a shell's line editor.
fn editing_request(key: Key) -> Option<InputRequest> {
    let request = match key.code {
        KeyCode::Left if key.ctrl => InputRequest::GoToPrevWord,
        KeyCode::Right if key.ctrl => InputRequest::GoToNextWord,
        KeyCode::Left => InputRequest::GoToPrevChar,
        KeyCode::Right => InputRequest::GoToNextChar,
        KeyCode::Home => InputRequest::GoToStart,
        KeyCode::End => InputRequest::GoToEnd,
        KeyCode::Delete => InputRequest::DeleteNextChar,
        KeyCode::Char(letter) if key.ctrl => match letter {
            'b' => InputRequest::GoToPrevChar,
            'f' => InputRequest::GoToNextChar,
            'a' => InputRequest::GoToStart,
            'e' => InputRequest::GoToEnd,
            'd' => InputRequest::DeleteNextChar,
            'w' => InputRequest::DeletePrevWord,
            'k' => InputRequest::DeleteTillEnd,
            'u' => InputRequest::DeleteLine,
            _ => return None,
        },
        _ => return None,
    };
    Some(request)
}
