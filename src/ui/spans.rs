//! Small pieces of styled text that many widgets share.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::theme::Theme;
use crate::scene::{Attitude, ConditionBadge, SceneMonster};
use crate::text::{fitted_to_width, truncated, wrap};

pub const HEALTH_BAR_WIDTH: usize = 4;

/// One character with its style: how something looks on the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StyledGlyph {
    pub glyph: char,
    pub style: Style,
}

impl StyledGlyph {
    pub fn new(glyph: char, style: Style) -> Self {
        Self { glyph, style }
    }

    pub fn reversed(self) -> Self {
        Self::new(self.glyph, self.style.reversed())
    }

    pub fn span(self) -> Span<'static> {
        Span::styled(self.glyph.to_string(), self.style)
    }

    /// Draws it at `place`. The background there stays, unless the style has its own.
    pub fn put(self, place: Position, buffer: &mut Buffer) {
        if let Some(cell) = buffer.cell_mut(place) {
            cell.set_char(self.glyph);
            cell.modifier = Modifier::empty();
            cell.set_style(self.style);
        }
    }
}

/// Pads or cuts `text` to exactly `width` columns, with an ellipsis where it is cut.
pub fn elided(text: &str, width: usize) -> String {
    if text.width() <= width {
        return fitted_to_width(text, width);
    }
    let kept = truncated(text, width.saturating_sub(1));
    fitted_to_width(&format!("{kept}…"), width)
}

/// Wraps text into lines. `Paragraph` could wrap it too, but a box must know its height first.
pub fn paragraph(text: &str, width: usize, style: Style) -> Vec<Line<'static>> {
    wrap(text, width)
        .into_iter()
        .map(|line| Line::styled(line.to_owned(), style))
        .collect()
}

/// Keeps the first `height` lines. An ellipsis at the end tells that there were more.
pub fn cut_short(mut lines: Vec<Line<'static>>, height: u16) -> Vec<Line<'static>> {
    let rest = lines.split_off(lines.len().min(height.into()));
    if rest.iter().any(|line| line.width() > 0)
        && let Some(last) = lines.last_mut()
    {
        let text = last.to_string();
        let kept = truncated(&text, text.width().saturating_sub(1));
        last.spans = vec![Span::raw(format!("{kept}…"))];
    }
    lines
}

/// Some bytes of a text that have a style of their own.
pub struct StyledRange {
    pub bytes: Range<usize>,
    pub style: Style,
}

/// Wraps spans into lines, and keeps the style of each.
pub fn wrap_spans(spans: &[Span], width: usize) -> Vec<Line<'static>> {
    let mut text = String::new();
    let mut ranges = Vec::new();
    for span in spans {
        let start = text.len();
        text.push_str(&span.content);
        ranges.push(StyledRange {
            bytes: start..text.len(),
            style: span.style,
        });
    }
    wrap(text.trim_end(), width)
        .into_iter()
        .map(|part| Line::from(styled_spans(&text, part, Style::new(), &ranges)))
        .collect()
}

/// Splits `part`, which is a slice of `text`, into spans. What no range covers gets `style`.
///
/// The ranges count the bytes of the whole text. They are in order, and may reach beyond `part`.
pub fn styled_spans(
    text: &str,
    part: &str,
    style: Style,
    ranges: &[StyledRange],
) -> Vec<Span<'static>> {
    let part_start = part.as_ptr().addr() - text.as_ptr().addr();
    let part_end = part_start + part.len();

    let mut spans = Vec::new();
    let mut done = part_start;
    for range in ranges {
        let start = range.bytes.start.clamp(done, part_end);
        let end = range.bytes.end.clamp(done, part_end);
        spans.push(Span::styled(text[done..start].to_owned(), style));
        spans.push(Span::styled(text[start..end].to_owned(), range.style));
        done = end;
    }
    spans.push(Span::styled(text[done..part_end].to_owned(), style));
    spans
}

/// Returns how many of a bar's `width` cells are filled.
///
/// A bar is empty only at 0 and full only at 100, so that the first wound and the last HP show.
pub fn filled_cells(percent: u32, width: usize) -> usize {
    if percent >= 100 {
        return width;
    }
    let rounded_up = (percent as usize * width).div_ceil(100);
    rounded_up.min(width.saturating_sub(1))
}

/// Returns the filled part and the empty part of a monster's health bar.
pub fn health_bar(percent: u32, theme: &Theme) -> [Span<'static>; 2] {
    let filled = filled_cells(percent, HEALTH_BAR_WIDTH);
    [
        Span::styled("■".repeat(filled), theme.health(percent)),
        Span::styled("□".repeat(HEALTH_BAR_WIDTH - filled), theme.muted),
    ]
}

/// Names a condition with its turns left, as in "hasted 7", if the hero can tell those.
pub fn badge_span(badge: &ConditionBadge, turn: u64, theme: &Theme) -> Span<'static> {
    let text = match badge.until {
        Some(until) => format!("{} {}", badge.name, until.saturating_sub(turn)),
        None => badge.name.clone(),
    };
    let style = if badge.harmful {
        theme.danger
    } else {
        theme.good
    };
    Span::styled(text, style)
}

/// Returns the style for the word that says what a monster is doing.
pub fn state_style(monster: &SceneMonster, theme: &Theme) -> Style {
    match monster.attitude {
        Attitude::Hunting => theme.danger,
        Attitude::Striking => theme.marked(theme.strong),
        Attitude::Unaware => theme.muted,
        Attitude::Ally => theme.good,
    }
}
