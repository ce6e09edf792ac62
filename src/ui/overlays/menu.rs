//! Draws a menu: its introduction, its search field, its rows, and the chosen row's detail.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, HighlightSpacing, List, ListState, Paragraph};
use unicode_width::UnicodeWidthStr;

use super::menu_row::RowLayout;
use crate::screen::{MenuList, MenuRow, MouseTarget, ScrollWindow};
use crate::text::wrap;
use crate::ui::canvas::{Canvas, DrawnScreen};
use crate::ui::layout::OverlayArea;
use crate::ui::spans::{cut_short, paragraph};
use crate::ui::window::Window;

const MAX_WIDTH: usize = 92;
/// Paragraphs widen a menu only up to this, unless it would then be too high.
const MAX_WIDTH_FOR_PARAGRAPHS: usize = 58;
/// Paragraphs need this much to be read with ease.
const MIN_WIDTH_FOR_PARAGRAPHS: usize = 28;
/// A menu beside the hero is narrow, to leave more of the map.
const MAX_WIDTH_BESIDE_HERO: usize = 44;
/// This many rows stay in sight, however long the introduction and the detail are.
const MIN_VISIBLE_ROWS: usize = 2;

/// The parts of a menu, wrapped to one width.
struct MenuLayout {
    width: usize,
    intro: Vec<Line<'static>>,
    field_height: usize,
    rows_height: usize,
    /// It includes the rule above the detail.
    detail_height: usize,
    /// The same for the chosen row's detail, which may be shorter than the longest.
    chosen_detail_height: usize,
}

impl MenuLayout {
    fn new(menu: &MenuList, width: usize) -> Self {
        let rows = RowLayout::new(menu, width);
        let chosen = menu.chosen().map(|index| &menu.rows[index]);
        let chosen_detail_height = detail_height(chosen, width);
        // Wrapping every detail would be slow, and the chosen one seldom takes more lines than the longest.
        let longest = menu.rows.iter().max_by_key(|row| row.detail.len());
        Self {
            width,
            intro: intro_lines(menu, width),
            field_height: usize::from(menu.query.is_some()),
            rows_height: menu.rows.iter().map(|row| rows.height(row)).sum(),
            detail_height: detail_height(longest, width).max(chosen_detail_height),
            chosen_detail_height,
        }
    }

    fn box_width(&self) -> usize {
        self.width + Window::FRAME_WIDTH
    }

    fn box_height(&self) -> usize {
        self.intro.len()
            + self.field_height
            + self.rows_height
            + self.detail_height
            + Window::FRAME_HEIGHT
    }

    /// Divides the box. If it is too low the rows scroll, and only then is other text cut short.
    fn areas(&self, area: Rect) -> [Rect; 4] {
        let inside = Window::inner(area);
        let reserved = self.field_height + self.rows_height.min(MIN_VISIBLE_ROWS);
        let spare = usize::from(inside.height).saturating_sub(reserved);
        let intro_height = self.intro.len().min(spare);
        // The longest detail keeps its room, so that the rows stay still, unless that leaves too few of them.
        let is_cramped =
            self.box_height() > area.height.into() && 2 * self.detail_height > inside.height.into();
        let detail_height = if is_cramped {
            self.chosen_detail_height
        } else {
            self.detail_height
        };
        Layout::vertical([
            Constraint::Length(intro_height as u16),
            Constraint::Length(self.field_height as u16),
            Constraint::Fill(1),
            Constraint::Length(detail_height.min(spare - intro_height) as u16),
        ])
        .areas(inside)
    }
}

pub fn draw(canvas: &mut Canvas, menu: &MenuList, space: OverlayArea) -> DrawnScreen {
    let (layout, area) = match place_beside_hero(canvas, menu, space) {
        Some((layout, area)) => {
            canvas.draw_side_panel(&menu.title, area);
            (layout, area)
        }
        None => {
            let (layout, area) = place_in_middle(canvas, menu, space);
            canvas.draw_popup(&menu.title, area);
            (layout, area)
        }
    };
    let [intro_area, field_area, rows_area, detail_area] = layout.areas(area);

    canvas.targets.add(area, MouseTarget::MenuFrame);
    canvas.render(
        Paragraph::new(cut_short(layout.intro, intro_area.height)),
        intro_area,
    );
    if let Some(query) = &menu.query {
        canvas.draw_text_field("› ", query, field_area);
        if query.text().is_empty() {
            let invitation = Span::styled("type to search", canvas.theme.muted);
            canvas.render(invitation, field_area.inner(Margin::new(2, 0)));
        }
    }
    let window = draw_rows(canvas, menu, rows_area);
    canvas.draw_scrollbar(window, area);
    if let Some(index) = menu.chosen() {
        draw_detail(canvas, &menu.rows[index].detail, detail_area);
    }
    DrawnScreen {
        focus: canvas.targets.place_of(MouseTarget::Row(menu.cursor)),
        ..DrawnScreen::scrolling(area, window)
    }
}

/// Finds a place that leaves the hero's surroundings in sight, if the menu asks for one and fits it.
fn place_beside_hero(
    canvas: &Canvas,
    menu: &MenuList,
    space: OverlayArea,
) -> Option<(MenuLayout, Rect)> {
    if !menu.needs_map {
        return None;
    }
    let map = canvas.map?;
    let hero = map.hero;
    let side = space.beside(hero);
    let room = usize::from(side.width).saturating_sub(Window::FRAME_WIDTH);
    if room
        < canvas
            .min_text_width(&menu.title)
            .max(MIN_WIDTH_FOR_PARAGRAPHS)
    {
        return None;
    }

    let width = wanted_width(canvas, menu)
        .min(room)
        .min(MAX_WIDTH_BESIDE_HERO);
    let mut layout = MenuLayout::new(menu, width);
    let width = layout.box_width() as u16;
    let height_of = |layout: &MenuLayout| layout.box_height().min(space.whole.height.into()) as u16;
    let x = if side.x < hero.x {
        side.x
    } else {
        side.right() - width
    };
    // The map's top edge may hold a guardian's bar, so it stays in sight if it can.
    let y = map.area.y.min(space.whole.bottom() - height_of(&layout));
    // The box hangs from its top, so its rows stay still while its bottom follows the detail.
    layout.detail_height = layout.chosen_detail_height;
    let height = height_of(&layout);
    Some((layout, Rect::new(x, y, width, height)))
}

fn place_in_middle(canvas: &Canvas, menu: &MenuList, space: OverlayArea) -> (MenuLayout, Rect) {
    let room = usize::from(space.whole.width).saturating_sub(Window::FRAME_WIDTH);
    let mut layout = MenuLayout::new(menu, wanted_width(canvas, menu).min(room));
    let paragraphs_height = layout.intro.len() + layout.detail_height;
    if paragraphs_height > usize::from(space.whole.height) / 2 {
        layout = MenuLayout::new(menu, room.min(MAX_WIDTH));
    }
    let area = space.place(layout.box_width(), layout.box_height());
    (layout, area)
}

/// Returns the width of the text. All rows count, so that a search does not resize the box.
fn wanted_width(canvas: &Canvas, menu: &MenuList) -> usize {
    let paragraph_width = |text: &str| text.width().min(MAX_WIDTH_FOR_PARAGRAPHS);
    let rows = RowLayout::new(menu, MAX_WIDTH);
    let mut width = canvas.min_text_width(&menu.title);
    for text in &menu.intro {
        width = width.max(paragraph_width(text));
    }
    for row in &menu.rows {
        width = width.max(rows.unwrapped_width(row));
        width = width.max(paragraph_width(&row.detail));
    }
    width.min(MAX_WIDTH)
}

/// Wraps the introduction, with an empty line between it and the rows.
fn intro_lines(menu: &MenuList, width: usize) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = menu
        .intro
        .iter()
        .flat_map(|text| paragraph(text, width, Style::new()))
        .collect();

    if !lines.is_empty() && !menu.rows.is_empty() {
        lines.push(Line::default());
    }
    lines
}

/// Returns the lines for a row's detail, and for the rule above it.
fn detail_height(row: Option<&MenuRow>, width: usize) -> usize {
    match row {
        Some(row) if !row.detail.is_empty() => wrap(&row.detail, width).len() + 1,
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

    let layout = RowLayout::new(menu, area.width.into());
    let items = listed.iter().enumerate().map(|(position, &index)| {
        let text_style = if position == menu.cursor {
            theme.strong
        } else {
            Style::new()
        };
        let mut lines = layout.lines(&menu.rows[index], text_style, theme);
        // A list shows nothing of an item that is higher than itself.
        lines.truncate(area.height.into());
        lines
    });
    let list = List::new(items)
        .highlight_symbol(Span::styled("›", theme.accent))
        .highlight_spacing(HighlightSpacing::Always)
        .highlight_style(theme.selected);

    let mut list_state = ListState::default()
        .with_offset(window.top.min(last_top(menu, &listed, &layout, area)))
        .with_selected(Some(menu.cursor));
    // The cursor's marker and highlight reach into the box's padding.
    let list_area = area.outer(Margin::new(1, 0));
    canvas
        .frame
        .render_stateful_widget(list, list_area, &mut list_state);
    window.top = list_state.offset();

    let mut free = area;
    window.shown = 0;
    for (position, &index) in listed.iter().enumerate().skip(window.top) {
        let height = (layout.height(&menu.rows[index]) as u16).min(area.height);
        if height == 0 || height > free.height {
            break;
        }
        canvas
            .targets
            .add(Rect { height, ..free }, MouseTarget::Row(position));
        free.y += height;
        free.height -= height;
        window.shown += 1;
    }
    window
}

/// Returns the first position from which all the rest of the `listed` rows fit in `area`.
fn last_top(menu: &MenuList, listed: &[usize], layout: &RowLayout, area: Rect) -> usize {
    let mut height = 0;
    for (position, &index) in listed.iter().enumerate().rev() {
        height += layout.height(&menu.rows[index]);
        if height > usize::from(area.height) {
            return position + 1;
        }
    }
    0
}

fn draw_detail(canvas: &mut Canvas, detail: &str, area: Rect) {
    let lines = paragraph(detail, area.width.into(), canvas.theme.muted);
    let rule = Block::new()
        .borders(Borders::TOP)
        .border_style(canvas.theme.border);
    let lines = cut_short(lines, area.height.saturating_sub(1));
    canvas.render(Paragraph::new(lines).block(rule), area);
}
