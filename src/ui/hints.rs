//! The keys named along the bottom border of a box.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::theme::Theme;
use crate::input::{Command, Key, Keymap};

/// A key as it is bound now, and what it does. Clicking it presses the key.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub key: Key,
    pub label: &'static str,
}

impl Hint {
    /// Commands without a key are left out.
    pub fn list<C: Copy + Into<Command>>(
        keymap: &Keymap,
        commands: &[(C, &'static str)],
    ) -> Vec<Self> {
        commands
            .iter()
            .filter_map(|&(command, label)| {
                Some(Self {
                    key: *keymap.keys(command).first()?,
                    label,
                })
            })
            .collect()
    }
}

/// Hints, each with its place on the screen.
#[derive(Debug, Default)]
pub struct HintBar(Vec<(Rect, Hint)>);

impl HintBar {
    /// From the right end of the window's bottom border. The last hints matter most, and are kept if not all fit.
    pub fn new(window: Rect, hints: Vec<Hint>) -> Self {
        let mut free = window
            .rows()
            .next_back()
            .unwrap_or_default()
            .inner(Margin::new(1, 0));
        let place = |hint: Hint| {
            let width = (hint.key.to_string().width() + hint.label.width() + 3) as u16;
            let left = free.width.checked_sub(width)?;
            free.width = left.saturating_sub(1);
            Some((
                Rect {
                    x: free.x + left,
                    width,
                    ..free
                },
                hint,
            ))
        };
        Self(hints.into_iter().rev().map_while(place).collect())
    }

    pub fn key_at(&self, position: Position) -> Option<Key> {
        self.0
            .iter()
            .find(|(area, _)| area.contains(position))
            .map(|(_, hint)| hint.key)
    }

    pub fn render(&self, buffer: &mut Buffer, theme: &Theme) {
        for (index, (area, hint)) in self.0.iter().enumerate() {
            let key = Span::styled(format!(" {}", hint.key), theme.accent);
            Line::from(vec![
                key,
                Span::styled(format!(" {} ", hint.label), theme.muted),
            ])
            .render(*area, buffer);
            if index > 0 {
                buffer[(area.right(), area.y)].set_char('·');
            }
        }
    }
}
