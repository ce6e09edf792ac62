//! The line at the top that tells what the last key did.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Span;
use ratatui::widgets::{Clear, Widget};

use crate::screen::{Status, StatusTone};
use crate::text::{MessageKind, wrap};
use crate::ui::spans::elided;
use crate::ui::theme::Theme;

/// The status at the left, and a lasting alert at the right. A second row is used only if needed.
pub struct StatusLine<'a> {
    pub status: &'a Status,
    pub alert: Option<&'a str>,
    pub theme: &'a Theme,
}

impl Widget for StatusLine<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let theme = self.theme;
        let alert = match self.alert {
            Some(text) => Span::styled(format!(" {text} "), theme.danger.reversed()),
            None => Span::default(),
        };
        let [text_area, alert_area] = Layout::horizontal([
            Constraint::Fill(1),
            Constraint::Length(alert.width() as u16),
        ])
        .areas(area);

        let style = match self.status.tone {
            StatusTone::Plain | StatusTone::Message(MessageKind::Info) => theme.base,
            StatusTone::Warning => theme.danger,
            StatusTone::Message(kind) => theme.message(kind),
        };
        let width = usize::from(text_area.width);
        let text = &self.status.text;
        let mut parts = vec![text.as_str()];
        // The log has its messages in full, but anything else can be read only here.
        if area.height > 1 && !matches!(self.status.tone, StatusTone::Message(_)) {
            parts = split_after_first_line(text, width.saturating_sub(1));
        }

        for (part, row) in parts.into_iter().zip(area.rows()) {
            // The line may lie over the map.
            Clear.render(row, buffer);
            buffer.set_style(row, theme.base);
            Span::styled(elided(&format!(" {part}"), width), style).render(row, buffer);
        }
        alert.render(alert_area, buffer);
    }
}

/// Returns the words that fit in `width`, and then the rest if there is any.
fn split_after_first_line(text: &str, width: usize) -> Vec<&str> {
    let first = wrap(text, width).first().copied().unwrap_or_default();
    match text.strip_prefix(first).map(str::trim_start) {
        Some(rest) if !rest.is_empty() => vec![first, rest],
        _ => vec![text],
    }
}
