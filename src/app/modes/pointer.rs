//! A place on the map that keys move about, and the box that tells of it.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Paragraph;

use crate::grid::{self, Dir, Pos};
use crate::ui::{Camera, Panes, Theme, Window, paragraph};

/// Cells that a run key moves it.
const LEAP: usize = 8;

pub struct Pointer {
    pub pos: Pos,
    /// What it cycles through.
    pub stops: Vec<Pos>,
    /// It follows the pointer.
    pub camera: Camera,
    bounds: grid::Rect,
}

impl Pointer {
    /// On the first stop, or else on the hero.
    pub fn new(stops: Vec<Pos>, hero: Pos, bounds: grid::Rect, camera: Camera) -> Self {
        Self {
            pos: stops.first().copied().unwrap_or(hero),
            stops,
            camera,
            bounds,
        }
    }

    pub fn move_to(&mut self, pos: Pos) {
        if self.bounds.contains(pos) {
            self.pos = pos;
        }
    }

    pub fn step(&mut self, dir: Dir) {
        self.move_to(self.pos.step(dir));
    }

    pub fn leap(&mut self, dir: Dir) {
        for _ in 0..LEAP {
            self.step(dir);
        }
    }

    pub fn cycle(&mut self, forward: bool) {
        let count = self.stops.len();
        let here = self.stops.iter().position(|&stop| stop == self.pos);
        let next = here.map_or(0, |here| {
            (here + if forward { 1 } else { count - 1 }) % count
        });
        self.pos = self.stops.get(next).copied().unwrap_or(self.pos);
    }

    /// Over the log, or at the top if it would hide the pointer there. Returns its window.
    pub fn draw_caption(
        &self,
        frame: &mut Frame,
        title: &str,
        text: &str,
        panes: Panes,
        theme: &Theme,
    ) -> Rect {
        let screen = frame.area();
        let lines = paragraph(text, Window::inner(screen).width.into(), Style::new());
        let height = (lines.len() as u16 + 2)
            .min(screen.height / 2)
            .max(panes.log.height);
        let low = Rect {
            y: screen.height - height,
            height,
            ..screen
        };
        let hides_pointer = self
            .camera
            .place_of(self.pos)
            .is_some_and(|place| low.contains(place));
        let area = if hides_pointer {
            Rect { y: 0, ..low }
        } else {
            low
        };
        frame.render_widget(Window { title, theme }, area);
        frame.render_widget(Paragraph::new(lines), Window::inner(area));
        area
    }
}
