//! Draws the hints for keys along the bottom border of a box.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;
use crate::screen::{Hint, MouseTarget};

/// Returns the columns that all the hints take together.
pub fn width(hints: &[Hint]) -> usize {
    // A hint has three spaces, and a dot stands between two hints.
    let with_dots: usize = hints
        .iter()
        .map(|hint| hint.key.to_string().width() + hint.label.width() + 4)
        .sum();
    with_dots.saturating_sub(1)
}

/// Draws the hints from the right end, so that the last ones are kept if not all fit.
pub fn draw(canvas: &mut Canvas, hints: &[Hint], hint_box: Rect) {
    let bottom_border = hint_box.rows().next_back().unwrap_or_default();
    let mut free = bottom_border.inner(Margin::new(1, 0));

    for (drawn_count, hint) in hints.iter().rev().enumerate() {
        let line = Line::from(vec![
            Span::styled(format!(" {}", hint.key), canvas.theme.accent),
            Span::styled(format!(" {} ", hint.label), canvas.theme.muted),
        ]);
        let width = line.width() as u16;
        let Some(width_left) = free.width.checked_sub(width) else {
            break;
        };
        let area = Rect {
            x: free.x + width_left,
            width,
            ..free
        };

        canvas.render(line, area);
        canvas.targets.add(area, MouseTarget::Hint(hint.key));
        if drawn_count > 0 {
            canvas.frame.buffer_mut()[(area.right(), area.y)].set_char('·');
        }
        // One column stays free for the dot between this hint and the next.
        free.width = width_left.saturating_sub(1);
    }
}
