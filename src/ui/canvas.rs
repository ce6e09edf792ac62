//! What every screen is drawn with: the frame, the theme, and a record of what can be clicked.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::Span;
use ratatui::widgets::{Paragraph, Widget};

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
