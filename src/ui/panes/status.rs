//! The line at the top that tells what the last key did.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Span;
use ratatui::widgets::{Clear, Widget};

use crate::screen::{Status, StatusTone};
use crate::text::MessageKind;
use crate::ui::spans::elided;
use crate::ui::theme::Theme;

/// The status at the left, and a lasting alert at the right.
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
        let text = elided(&format!(" {}", self.status.text), text_area.width.into());

        // The line may lie over the map.
        Clear.render(area, buffer);
        buffer.set_style(area, theme.base);
        Span::styled(text, style).render(text_area, buffer);
        alert.render(alert_area, buffer);
    }
}
