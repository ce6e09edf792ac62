//! Draws the tables of scores.

use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::page;
use crate::screen::{MouseTarget, ScoreList, ScoreRowKind, ScrollWindow};
use crate::text::fitted_to_width;
use crate::ui::canvas::{Canvas, DrawnScreen};
use crate::ui::layout::OverlayArea;
use crate::ui::spans::paragraph;
use crate::ui::window::Window;

const MIN_WIDTH: usize = 40;
/// This many lines stay in sight above the cursor, so that a table's title and heading show.
const LINES_ABOVE_CURSOR: usize = 2;

pub fn draw(canvas: &mut Canvas, scores: &ScoreList, space: OverlayArea) -> DrawnScreen {
    let theme = canvas.theme;
    let remarks: Vec<Line> = scores
        .remarks
        .iter()
        .flat_map(|remark| paragraph(remark, page::text_width(space), theme.muted))
        .collect();
    let widest_remark = remarks.iter().map(Line::width).max().unwrap_or(0);
    let width = scores.width.max(widest_remark).max(MIN_WIDTH);
    let total = remarks.len() + scores.rows.len();

    let area = space.place(width + Window::FRAME_WIDTH, total + Window::FRAME_HEIGHT);
    let inside = Window::inner(area);
    let shown = usize::from(inside.height);
    let top = top_line(scores, remarks.len(), shown);

    let mut lines = Vec::new();
    for (line_index, line_area) in (top..total).zip(inside.rows()) {
        if let Some(remark) = remarks.get(line_index) {
            lines.push(remark.clone());
            continue;
        }
        let row = &scores.rows[line_index - remarks.len()];
        let style = match row.kind {
            ScoreRowKind::Title => theme.accent,
            ScoreRowKind::Gap | ScoreRowKind::Heading => theme.muted,
            ScoreRowKind::Run(run) if run == scores.cursor => theme.strong.patch(theme.selected),
            ScoreRowKind::Run(_) => theme.base,
        };
        lines.push(Line::styled(fitted_to_width(&row.text, width), style));
        if let ScoreRowKind::Run(run) = row.kind {
            canvas.targets.add(line_area, MouseTarget::Row(run));
        }
    }

    let window = ScrollWindow { top, shown, total };
    canvas.draw_popup("Scores", area);
    canvas.render(Paragraph::new(lines), inside);
    canvas.draw_scrollbar(window, area);
    DrawnScreen {
        focus: canvas.targets.place_of(MouseTarget::Row(scores.cursor)),
        ..DrawnScreen::scrolling(area, window)
    }
}

/// Returns the first line to show. It moves only as far as it must to keep the cursor in sight.
fn top_line(scores: &ScoreList, remark_lines: usize, height: usize) -> usize {
    let Some(row) = scores.chosen_row() else {
        return 0;
    };
    let cursor_line = remark_lines + row;
    let min_top = (cursor_line + 1).saturating_sub(height);
    // On the first run, the remarks show too.
    let max_top = if scores.cursor == 0 {
        0
    } else {
        cursor_line.saturating_sub(LINES_ABOVE_CURSOR)
    };
    scores.window.top.min(max_top).max(min_top)
}
