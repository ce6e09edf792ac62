//! Draws a menu: its introduction, its search field, its rows, and the chosen row's detail.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, HighlightSpacing, List, ListState, Paragraph};
use unicode_width::UnicodeWidthStr;

use crate::screen::{MenuList, MenuRow, MouseTarget, ScrollWindow};
use crate::text::wrap;
use crate::ui::canvas::{Canvas, DrawnScreen};
use crate::ui::layout::OverlayArea;
use crate::ui::spans::{elided, paragraph};
use crate::ui::theme::Theme;
use crate::ui::window::Window;

const MIN_WIDTH: usize = 40;
const MAX_WIDTH: usize = 92;
/// Paragraphs widen a menu only up to this, since they can wrap.
const MAX_WIDTH_FOR_PARAGRAPHS: usize = 58;
/// The columns that a row needs for its letter, its symbol and the gap before its note.
const ROW_PADDING: usize = 8;
/// This many rows stay in sight, however long the introduction and the details are.
const MIN_VISIBLE_ROWS: usize = 4;
const MAX_DETAIL_ROWS: usize = 8;

pub fn draw(canvas: &mut Canvas, menu: &MenuList, space: OverlayArea) -> DrawnScreen {
    let max_width = usize::from(space.whole.width).saturating_sub(Window::FRAME_WIDTH);
    let width = wanted_width(menu).min(max_width);

    // The introduction, and then the detail, get the height that the rest leaves.
    let field_height = if menu.query.is_some() { 1 } else { 0 };
    let reserved = Window::FRAME_HEIGHT + field_height + menu.rows.len().min(MIN_VISIBLE_ROWS);
    let spare = usize::from(space.whole.height).saturating_sub(reserved);
    let intro = intro_lines(menu, width, spare);
    let detail_height = wanted_detail_height(menu, width).min(spare.saturating_sub(intro.len()));

    let height = intro.len() + field_height + menu.rows.len() + detail_height;
    let area = space.place(width + Window::FRAME_WIDTH, height + Window::FRAME_HEIGHT);
    let [intro_area, field_area, rows_area, detail_area] = Layout::vertical([
        Constraint::Length(intro.len() as u16),
        Constraint::Length(field_height as u16),
        Constraint::Fill(1),
        Constraint::Length(detail_height as u16),
    ])
    .areas(Window::inner(area));

    canvas.draw_window(&menu.title, area);
    canvas.targets.add(area, MouseTarget::MenuFrame);
    canvas.render(Paragraph::new(intro), intro_area);
    if let Some(query) = &menu.query {
        canvas.draw_text_field("› ", query, field_area);
    }
    let window = draw_rows(canvas, menu, rows_area);
    canvas.draw_scrollbar(window, area);
    if let Some(index) = menu.chosen() {
        draw_detail(canvas, &menu.rows[index].detail, detail_area);
    }
    DrawnScreen::scrolling(area, window)
}

/// Returns the width of the text. All rows count, so that a search does not resize the box.
fn wanted_width(menu: &MenuList) -> usize {
    let paragraph_width = |text: &str| text.width().min(MAX_WIDTH_FOR_PARAGRAPHS);
    let mut width = MIN_WIDTH;
    for text in &menu.intro {
        width = width.max(paragraph_width(text));
    }
    for row in &menu.rows {
        width = width.max(row.text.width() + row.note.width() + ROW_PADDING);
        width = width.max(paragraph_width(&row.detail));
    }
    width.min(MAX_WIDTH)
}

/// Wraps the introduction, with an empty line between it and the rows, into `max_height` lines.
fn intro_lines(menu: &MenuList, width: usize, max_height: usize) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = menu
        .intro
        .iter()
        .flat_map(|text| paragraph(text, width, Style::new()))
        .collect();
    lines.truncate(max_height.saturating_sub(1));
    if !lines.is_empty() && !menu.rows.is_empty() {
        lines.push(Line::default());
    }
    lines
}

/// Returns the rows for the longest detail, and for the rule above it.
fn wanted_detail_height(menu: &MenuList, width: usize) -> usize {
    let details = menu.rows.iter().map(|row| &row.detail);
    match details.max_by_key(|detail| detail.len()) {
        Some(longest) if !longest.is_empty() => wrap(longest, width).len().min(MAX_DETAIL_ROWS) + 1,
        _ => 0,
    }
}

/// Draws the listed rows, scrolled so that the cursor is in sight.
fn draw_rows(canvas: &mut Canvas, menu: &MenuList, area: Rect) -> ScrollWindow {
    let theme = canvas.theme;
    let listed = menu.listed();
    let mut window = ScrollWindow {
        top: menu.window.top,
        shown: area.height.into(),
        total: listed.len(),
    };
    if listed.is_empty() && menu.query.is_some() {
        canvas.render(Span::styled("Nothing matches.", theme.muted), area);
        return window;
    }

    let layout = RowLayout {
        has_letter_column: menu.has_letters(),
        width: area.width.into(),
        theme,
    };
    let lines = listed.iter().enumerate().map(|(position, &index)| {
        let text_style = if position == menu.cursor {
            theme.strong
        } else {
            Style::new()
        };
        layout.line(&menu.rows[index], text_style)
    });
    let list = List::new(lines)
        .highlight_symbol(Span::styled("›", theme.accent))
        .highlight_spacing(HighlightSpacing::Always)
        .highlight_style(theme.selected);

    let mut list_state = ListState::default()
        .with_offset(window.top.min(window.last_top()))
        .with_selected(Some(menu.cursor));
    // The cursor's marker and highlight reach into the box's padding.
    let list_area = area.outer(Margin::new(1, 0));
    canvas
        .frame
        .render_stateful_widget(list, list_area, &mut list_state);
    window.top = list_state.offset();

    for (position, row_area) in (window.top..listed.len()).zip(area.rows()) {
        canvas.targets.add(row_area, MouseTarget::Row(position));
    }
    window
}

fn draw_detail(canvas: &mut Canvas, detail: &str, area: Rect) {
    let lines = paragraph(detail, area.width.into(), canvas.theme.muted);
    let rule = Block::new()
        .borders(Borders::TOP)
        .border_style(canvas.theme.border);
    canvas.render(Paragraph::new(lines).block(rule), area);
}

/// What all rows of a menu share.
struct RowLayout<'a> {
    has_letter_column: bool,
    width: usize,
    theme: &'a Theme,
}

impl RowLayout<'_> {
    /// Returns a row's letter, symbol and text, with its note at the right edge.
    fn line(&self, row: &MenuRow, text_style: Style) -> Line<'static> {
        let mut line = Line::default();
        if self.has_letter_column {
            let letter = row.letter.unwrap_or(' ');
            line.push_span(Span::styled(letter.to_string(), self.theme.accent));
            line.push_span(" ");
        }
        if let Some(symbol) = row.symbol {
            line.push_span(self.theme.thing(symbol).span());
            line.push_span(" ");
        }

        let room = self.width.saturating_sub(line.width());
        let note = format!(" {}", row.note);
        let note_width = if row.note.is_empty() {
            0
        } else {
            note.width().min(room / 2)
        };
        line.push_span(Span::styled(
            elided(&row.text, room - note_width),
            text_style,
        ));
        line.push_span(Span::styled(elided(&note, note_width), self.theme.muted));
        line
    }
}
