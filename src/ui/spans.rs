//! Small pieces of styled text that many widgets share.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::theme::Theme;
use crate::text::{cut, fitted, wrap};

pub const HEALTH_BAR: usize = 4;

pub fn glyph((glyph, style): (char, Style)) -> Span<'static> {
    Span::styled(glyph.to_string(), style)
}

/// Exactly `width` cells, with an ellipsis where it is cut.
pub fn elided(text: &str, width: usize) -> String {
    if text.width() > width {
        fitted(&format!("{}…", cut(text, width.saturating_sub(1))), width)
    } else {
        fitted(text, width)
    }
}

/// Wrapped here and not by `Paragraph`, since a box takes its height from the number of lines.
pub fn paragraph(text: &str, width: usize, style: Style) -> Vec<Line<'static>> {
    wrap(text, width)
        .into_iter()
        .map(|line| Line::styled(line.to_owned(), style))
        .collect()
}

/// A bar is empty only at 0 and full only at 100, so that a scratch and a last breath both show.
pub fn filled_cells(percent: u32, width: usize) -> usize {
    if percent >= 100 {
        width
    } else {
        (percent as usize * width)
            .div_ceil(100)
            .min(width.saturating_sub(1))
    }
}

pub fn health_bar(percent: u32, theme: &Theme) -> [Span<'static>; 2] {
    let filled = filled_cells(percent, HEALTH_BAR);
    [
        Span::styled("■".repeat(filled), theme.health(percent)),
        Span::styled("□".repeat(HEALTH_BAR - filled), theme.border),
    ]
}
