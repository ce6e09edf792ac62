//! Draws the whole log on the whole screen. A frame costs the same however long the log is.

use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Tabs};

use crate::screen::{LogView, MouseTarget, ScrollWindow};
use crate::text::{LogCategory, LogEntry};
use crate::ui::canvas::{Canvas, DrawnScreen};
use crate::ui::log_lines::EntryLayout;
use crate::ui::spans::paragraph;
use crate::ui::window::Window;

const MAX_REMARK_ROWS: usize = 3;
/// The columns between the query and the count of its matches.
const GAP_AFTER_QUERY: u16 = 2;

pub fn draw(canvas: &mut Canvas, view: &LogView) -> DrawnScreen {
    let screen = canvas.area();
    let remark_width = Window::inner(screen).width.into();
    let mut remark = match view.remark() {
        Some((text, tone)) => paragraph(&text, remark_width, canvas.theme.tone(tone)),
        None => Vec::new(),
    };
    remark.truncate(MAX_REMARK_ROWS);
    let [entries_area, remark_area, search_area] = Layout::vertical([
        Constraint::Fill(1),
        Constraint::Length(remark.len() as u16),
        Constraint::Length(1),
    ])
    .areas(screen.inner(Margin::new(1, 1)));

    canvas.draw_window(&view.title, screen);
    let window = draw_entries(canvas, view, entries_area);
    canvas.draw_scrollbar(window, screen);
    draw_category_tabs(canvas, view.scrollback.filter.category);
    canvas.render(Paragraph::new(remark), remark_area.inner(Margin::new(1, 0)));
    draw_search_line(canvas, view, search_area);
    DrawnScreen::scrolling(screen, window)
}

/// Returns the entry at a position among those that are listed.
fn entry_at<'a>(view: &LogView<'a>, position: usize) -> &'a LogEntry {
    let index = view.scrollback.filter.listed()[position];
    &view.log.entries()[index]
}

/// Draws the listed entries, scrolled so that the cursor is in sight.
fn draw_entries(canvas: &mut Canvas, view: &LogView, area: Rect) -> ScrollWindow {
    let theme = canvas.theme;
    let scrollback = view.scrollback;
    let last_entry = view.log.entries().last();
    let layout = EntryLayout {
        log: view.log,
        rules: view.rules,
        width: area.width.saturating_sub(1).into(),
        news_from: last_entry.map_or(0, |entry| entry.message.step),
        query: Some(scrollback.filter.query()),
        theme,
    };
    let height = usize::from(area.height);
    let total = scrollback.filter.listed().len();

    // The cursor stays in sight, and no rows are left empty below the last entry.
    let min_top = top_ending_with(scrollback.cursor(), view, &layout, height);
    let last_top = top_ending_with(scrollback.last_position(), view, &layout, height);
    let max_top = scrollback.cursor().min(last_top);
    let top = scrollback.window.top.max(min_top).min(max_top);

    let positioned_lines = (top..total).flat_map(|position| {
        let turn_style = if begins_turn(view, position) {
            theme.base
        } else {
            theme.muted
        };
        let lines = layout.lines(entry_at(view, position), turn_style);
        lines.into_iter().map(move |line| (position, line))
    });

    let selection = scrollback.selected_positions();
    let mut bottom = top;
    for (row, (position, line)) in area.rows().zip(positioned_lines) {
        canvas.render(line, row);
        if selection.contains(&position) {
            canvas.frame.buffer_mut().set_style(row, theme.selected);
        }
        canvas.targets.add(row, MouseTarget::Row(position));
        bottom = position;
    }
    ScrollWindow {
        top,
        shown: bottom - top + 1,
        total,
    }
}

/// Returns the earliest position from which all entries up to `bottom` fit in `height` rows.
fn top_ending_with(bottom: usize, view: &LogView, layout: &EntryLayout, height: usize) -> usize {
    if view.scrollback.filter.listed().is_empty() {
        return 0;
    }
    let mut top = bottom;
    let mut rows = 0;
    for position in (0..=bottom).rev() {
        rows += layout.height(entry_at(view, position));
        if rows > height {
            break;
        }
        top = position;
    }
    top
}

/// Whether the entry at `position` is the first listed one of its turn.
fn begins_turn(view: &LogView, position: usize) -> bool {
    let turn_at = |position: usize| entry_at(view, position).message.turn;
    position == 0 || turn_at(position - 1) != turn_at(position)
}

/// Draws the categories at the right of the top border, with the chosen one highlighted.
fn draw_category_tabs(canvas: &mut Canvas, chosen: LogCategory) {
    let theme = canvas.theme;
    let names = LogCategory::ALL_WITH_LABELS
        .map(|(_, name)| Span::styled(format!(" {name} "), theme.muted));
    let width: usize = names.iter().map(Span::width).sum();

    let top_border = Rect {
        height: 1,
        ..canvas.area()
    };
    let [area] = Layout::horizontal([width as u16])
        .flex(Flex::End)
        .areas(top_border.inner(Margin::new(1, 0)));
    let tabs = Tabs::new(names)
        .select(chosen as usize)
        .highlight_style(theme.accent.reversed())
        .divider("")
        .padding("", "");
    canvas.render(tabs, area);
}

/// Draws the query, the count of its matches, and the cursor's place if there is room for it.
fn draw_search_line(canvas: &mut Canvas, view: &LogView, row: Rect) {
    let theme = canvas.theme;
    let filter = &view.scrollback.filter;
    let field = &view.scrollback.field;
    let label = if filter.only_matches {
        " Only: "
    } else {
        " Search: "
    };
    let query = Line::from(vec![
        Span::styled(label, theme.accent),
        Span::styled(filter.query_text(), theme.strong),
    ]);
    let query_width = if field.is_some() || !filter.query_text().is_empty() {
        query.width() as u16 + GAP_AFTER_QUERY
    } else {
        0
    };
    let matches = Line::styled(view.match_summary(), theme.muted);
    let place = Line::styled(view.cursor_summary() + " ", theme.muted);

    let [query_area, matches_area, place_area] = Layout::horizontal([
        Constraint::Max(query_width),
        Constraint::Length(matches.width() as u16),
        Constraint::Fill(1),
    ])
    .areas(row);
    match field {
        Some(field) => canvas.draw_text_field(label, field, query_area),
        None => canvas.render(query, query_area),
    }
    canvas.render(matches, matches_area);
    if place.width() < place_area.width.into() {
        canvas.render(place.right_aligned(), place_area);
    }
}
