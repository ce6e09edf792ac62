//! What every screen is drawn with: the frame, the theme, and a record of what can be clicked.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::Span;
use ratatui::widgets::{Paragraph, Widget};
use unicode_width::UnicodeWidthStr;

use super::backdrop;
use super::camera::Camera;
use super::theme::Theme;
use super::window::{Window, WindowScrollbar};
use crate::screen::{MouseTarget, ScrollWindow, TextField};

/// What lies where on a drawn screen, for the mouse.
#[derive(Debug, Default)]
pub struct MouseTargets {
    /// Later areas lie over earlier ones.
    areas: Vec<(Rect, MouseTarget)>,
    /// The camera through which the map was drawn. The map lies under all the areas.
    pub map: Option<Camera>,
}

impl MouseTargets {
    pub fn add(&mut self, area: Rect, target: MouseTarget) {
        self.areas.push((area, target));
    }

    /// Returns where `target` begins, if it was drawn.
    pub fn place_of(&self, target: MouseTarget) -> Option<Position> {
        let (area, _) = self.areas.iter().find(|(_, drawn)| *drawn == target)?;
        Some(area.as_position())
    }

    pub fn at(&self, place: Position) -> MouseTarget {
        let topmost = self.areas.iter().rfind(|(area, _)| area.contains(place));
        if let Some(&(_, target)) = topmost {
            return target;
        }
        match self.map.and_then(|camera| camera.cell_at(place)) {
            Some(pos) => MouseTarget::Cell(pos),
            None => MouseTarget::Nothing,
        }
    }
}

/// What the renderer needs to know of a screen that has been drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct DrawnScreen {
    /// The box on whose bottom border the hints go. It is empty if there is no place for them.
    pub hint_box: Rect,
    /// The part that was shown, if the screen can scroll.
    pub window: Option<ScrollWindow>,
    /// The place that has the player's attention.
    pub focus: Option<Position>,
}

impl DrawnScreen {
    /// Describes a screen that does not scroll.
    pub fn fixed(hint_box: Rect) -> Self {
        Self {
            hint_box,
            ..Self::default()
        }
    }

    /// Describes a screen that shows one part of a list or page.
    pub fn scrolling(hint_box: Rect, window: ScrollWindow) -> Self {
        Self {
            window: Some(window),
            ..Self::fixed(hint_box)
        }
    }
}

/// A frame that is being drawn.
pub struct Canvas<'a, 'buffer> {
    pub frame: &'a mut Frame<'buffer>,
    pub theme: &'a Theme,
    pub targets: MouseTargets,
    /// It is `None` until a map has been drawn.
    pub map: Option<DrawnMap>,
    /// The columns that the top screen's hints need. A popup is at least this wide.
    pub hints_width: usize,
}

/// Where the map lies on a frame, so that a popup can take it into account.
#[derive(Clone, Copy, Debug)]
pub struct DrawnMap {
    pub area: Rect,
    pub hero: Position,
}

impl Canvas<'_, '_> {
    /// Returns the area of the whole terminal.
    pub fn area(&self) -> Rect {
        self.frame.area()
    }

    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        self.frame.render_widget(widget, area);
    }

    /// Draws an empty box with a title, over whatever is there.
    pub fn draw_window(&mut self, title: &str, area: Rect) {
        let theme = self.theme;
        self.render(Window { title, theme }, area);
    }

    /// Draws an empty box with a title, and dims the screen behind it.
    pub fn draw_popup(&mut self, title: &str, area: Rect) {
        backdrop::dim(self.frame.buffer_mut(), self.theme);
        self.draw_side_panel(title, area);
    }

    /// Draws an empty box with a title, and clears away the words that it cuts through.
    pub fn draw_side_panel(&mut self, title: &str, area: Rect) {
        let map = self.map.map_or(Rect::ZERO, |map| map.area);
        backdrop::clear_scraps(self.frame.buffer_mut(), area, map, self.theme);
        self.draw_window(title, area);
    }

    /// Returns the least width of a popup's text at which its title and its hints fit the border.
    pub fn min_text_width(&self, title: &str) -> usize {
        title.width().max(self.hints_width.saturating_sub(2))
    }

    /// Draws a scrollbar on the right border of the box `area`, unless all rows are in sight.
    pub fn draw_scrollbar(&mut self, window: ScrollWindow, area: Rect) {
        let theme = self.theme;
        self.render(WindowScrollbar { window, theme }, area);
    }

    /// Draws a text field after a label, and puts the terminal's cursor in it.
    pub fn draw_text_field(&mut self, label: &str, field: &TextField, row: Rect) {
        let label = Span::styled(label, self.theme.accent);
        let [label_area, text_area] = Layout::horizontal([
            Constraint::Length(label.width() as u16),
            Constraint::Fill(1),
        ])
        .areas(row);
        self.render(label, label_area);

        // The last column is kept free for the cursor.
        let scroll = field.scroll_for(text_area.width.saturating_sub(1).into());
        let text = Span::styled(field.text(), self.theme.strong);
        self.render(Paragraph::new(text).scroll((0, scroll as u16)), text_area);

        let cursor_column = field.cursor_column().saturating_sub(scroll) as u16;
        self.frame
            .set_cursor_position((text_area.x + cursor_column, text_area.y));
    }
}
