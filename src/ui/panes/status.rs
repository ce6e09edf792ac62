use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Span;
use ratatui::widgets::{Clear, Widget};

use crate::text::Kind;
use crate::ui::{Theme, elided};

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
        let alert = Span::styled(
            self.alert.map(|it| format!(" {it} ")).unwrap_or_default(),
            theme.danger.reversed(),
        );
        let [left, right] = Layout::horizontal([
            Constraint::Fill(1),
            Constraint::Length(alert.width() as u16),
        ])
        .areas(area);
        Clear.render(area, buffer);
        buffer.set_style(area, theme.base);
        Span::styled(
            elided(&format!(" {}", self.status.text), left.width.into()),
            style,
        )
        .render(left, buffer);
        alert.render(right, buffer);
    }
}
