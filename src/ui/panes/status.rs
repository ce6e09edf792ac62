use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use crate::text::Kind;
use crate::ui::{Pen, Theme, fill};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    pub text: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tone {
    #[default]
    Plain,
    Tip,
    Warning,
    Message(Kind),
}

pub struct StatusLine<'a> {
    pub status: &'a Status,
    pub alert: Option<&'a str>,
    pub theme: &'a Theme,
}

impl Widget for StatusLine<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let theme = self.theme;
        let style = match self.status.tone {
            Tone::Plain | Tone::Message(Kind::Info) => theme.base,
            Tone::Tip => theme.good,
            Tone::Warning => theme.danger,
            Tone::Message(kind) => theme.message(kind),
        };
        fill(buffer, area, theme.base);
        let mut pen = Pen::new(buffer, area, 0);
        let reserved = self.alert.map_or(0, |alert| alert.width() + 2);
        let room = pen.skip(1).room().saturating_sub(reserved);
        pen.clipped(&self.status.text, room, style);
        if let Some(alert) = self.alert {
            pen.leave(reserved).text(&format!(" {alert} "), theme.danger.reversed());
        }
    }
}
