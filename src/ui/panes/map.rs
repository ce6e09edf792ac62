use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::widgets::Widget;

use crate::grid::Pos;
use crate::text::Scene;
use crate::ui::Theme;
use crate::ui::camera::Camera;
use crate::ui::theme::{REMEMBERED, RINGS};

/// The outer edge of each ring of light but the last, as a squared distance in columns.
const RING_EDGES: [i32; RINGS - 1] = [26, 68];

/// Something drawn over a cell for a moment: a cursor, a path or a flash.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub pos: Pos,
    /// Shows only where nobody stands.
    pub glyph: Option<char>,
    pub style: Style,
}

pub struct MapPane<'a> {
    pub scene: &'a Scene,
    pub camera: &'a Camera,
    pub marks: &'a [Mark],
    pub theme: &'a Theme,
}

impl MapPane<'_> {
    fn shade(&self, pos: Pos) -> usize {
        if !self.scene.chart.is_lit(pos) {
            return REMEMBERED;
        }
        // A cell is twice as high as it is wide, so this makes the rings look round.
        let distance = (pos.x - self.scene.hero.x).pow(2) + (2 * (pos.y - self.scene.hero.y)).pow(2);
        RING_EDGES.iter().filter(|&&edge| distance > edge).count()
    }

    fn draw_ground(&self, area: Rect, buffer: &mut Buffer) {
        for y in area.top()..area.bottom() {
            let Some(first) = self.camera.cell_at(Position::new(area.x, y)) else { continue };
            let start = buffer.index_of(area.x, y);
            for (cell, dx) in buffer.content[start..start + usize::from(area.width)].iter_mut().zip(0..) {
                let pos = first.offset(dx, 0);
                let (glyph, style) = self.theme.tile(self.scene.chart.tile(pos), self.shade(pos));
                cell.set_char(glyph).modifier = Modifier::empty();
                cell.set_style(style);
            }
        }
    }
}

impl Widget for MapPane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { scene, camera, theme, marks } = self;
        self.draw_ground(area.intersection(buffer.area), buffer);
        let mut put = |place: Option<Position>, (glyph, style): (char, Style)| {
            if let Some(cell) = place.and_then(|place| buffer.cell_mut(place)) {
                cell.set_char(glyph).modifier = Modifier::empty();
                cell.set_style(style);
            }
        };
        for thing in &scene.things {
            put(camera.place_of(thing.pos), theme.symbol(thing.symbol));
        }
        for monster in scene.monsters.iter().rev() {
            let (glyph, style) = theme.figure(monster);
            match camera.place_of(monster.pos) {
                None if scene.chart.is_lit(monster.pos) => {
                    put(Some(camera.nearest_to(monster.pos)), (glyph, style.reversed()))
                }
                place => put(place, (glyph, style)),
            }
        }
        put(camera.place_of(scene.hero), theme.hero());
        for mark in marks {
            let Some(cell) = camera.place_of(mark.pos).and_then(|place| buffer.cell_mut(place)) else { continue };
            let occupied = mark.pos == scene.hero || scene.monsters.iter().any(|monster| monster.pos == mark.pos);
            match mark.glyph {
                Some(glyph) if !occupied => cell.set_char(glyph).set_style(mark.style),
                _ => cell.set_style(mark.style.reversed()),
            };
        }
    }
}
