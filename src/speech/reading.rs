//! The form that every menu, page and list takes for a listener, and how its changes are told.

use super::words::with_full_stop;
use crate::screen::ScrollWindow;

/// All that a screen has to say at one moment.
#[derive(Default)]
pub struct Reading {
    /// A new title makes a new screen, which is read in full.
    pub title: String,
    /// These lines follow the body, but only when the screen opens.
    pub on_opening: Vec<String>,
    /// Each of these lines is read when it appears.
    pub body: Vec<String>,
    /// It follows whatever is read of the body, and says how to hear more.
    pub more: Option<String>,
    pub focus: Option<Focus>,
    /// The text in the screen's field. Screen readers echo typing by themselves.
    pub typed: Option<String>,
    /// How to use the screen, besides what its hints say.
    pub instructions: String,
    pub window: Option<ScrollWindow>,
}

/// The row that the cursor is on.
#[derive(Default, PartialEq)]
pub struct Focus {
    pub text: String,
    /// It is left out while the player types.
    pub detail: String,
    /// Whether the body has this row too, so that it need not be read with the body.
    pub is_in_body: bool,
}

impl Focus {
    pub fn in_full(&self) -> String {
        format!("{} {}", with_full_stop(&self.text), self.detail)
    }
}

impl Reading {
    pub fn titled(title: &str) -> Self {
        Self {
            title: title.to_owned(),
            ..Self::default()
        }
    }

    pub fn in_full(&self) -> Vec<String> {
        let mut lines = vec![with_full_stop(&self.title)];
        // A page that the player comes back to has been heard up to where it stands.
        if self.window.is_none_or(|window| window.top == 0) {
            lines.extend(self.body.iter().cloned());
        }
        lines.extend(self.on_opening.iter().cloned());
        let focus = self.focus.as_ref().filter(|focus| !focus.is_in_body);
        lines.extend(focus.map(Focus::in_full));
        lines.extend(self.more.clone());
        lines
    }

    pub fn changes_since(&self, before: &Self) -> Vec<String> {
        let new_lines = self.body.iter().filter(|line| !before.body.contains(line));
        let mut lines: Vec<String> = new_lines.cloned().collect();
        if !lines.is_empty() {
            lines.extend(self.more.clone());
        }

        if let (Some(typed), Some(typed_before)) = (&self.typed, &before.typed)
            && typed != typed_before
        {
            if typed.is_empty() {
                lines.push("Empty.".to_owned());
            } else if !typed.starts_with(typed_before) {
                lines.push(with_full_stop(typed));
            }
            let text_before = before.focus.as_ref().map(|focus| &focus.text);
            let focus = self
                .focus
                .as_ref()
                .filter(|focus| Some(&focus.text) != text_before);
            lines.extend(focus.map(|focus| with_full_stop(&focus.text)));
        } else if let Some(focus) = &self.focus
            && self.focus != before.focus
            && (lines.is_empty() || !focus.is_in_body)
        {
            lines.push(focus.in_full());
        }
        lines
    }
}
