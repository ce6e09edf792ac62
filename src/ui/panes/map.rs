use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};

use crate::grid::Pos;
use crate::text::Scene;
use crate::ui::camera::Camera;
use crate::ui::theme::{REMEMBERED, RINGS};
use crate::ui::{Frame, Theme};
use crate::world::Tile;

/// The outer edge of each ring of light but the last, as a squared distance in columns.
const RING_EDGES: [i32; RINGS - 1] = [40];

/// Something drawn over a cell for a moment: a cursor, a path or a flash.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub pos: Pos,
    /// Shows only where nobody stands.
    pub glyph: Option<char>,
    pub style: Style,
}

/// The tile and shade that each cell of the viewport shows, where it shows nothing else.
#[derive(Clone, Debug, Default)]
pub struct Ground(Vec<Option<(Tile, u8)>>);

impl Ground {
    pub fn forget(&mut self) {
        self.0.clear();
    }

    fn cover(&mut self, place: Position, viewport: Rect) {
        let index = usize::from(place.y - viewport.y) * usize::from(viewport.width) + usize::from(place.x - viewport.x);
        self.0.get_mut(index).map(Option::take);
    }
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

    fn draw_ground(&self, frame: &mut Frame, ground: &mut Ground) {
        let area = self.camera.viewport;
        ground.0.resize(area.area() as usize, None);
        for (row, y) in ground.0.chunks_mut(area.width.max(1).into()).zip(area.y..) {
            let Some(first) = self.camera.cell_at(Position::new(area.x, y)) else { continue };
            for (drawn, dx) in row.iter_mut().zip(0..) {
                let pos = first.offset(dx.into(), 0);
                let (tile, shade) = (self.scene.chart.tile(pos), self.shade(pos));
                if drawn.replace((tile, shade as u8)) != *drawn {
                    put(frame, Position::new(area.x + dx, y), self.theme.tile(tile, shade));
                }
            }
        }
    }

    pub fn draw(&self, frame: &mut Frame, ground: &mut Ground) {
        let Self { scene, camera, theme, marks } = *self;
        self.draw_ground(frame, ground);
        let things = scene.things.iter().map(|thing| (camera.place_of(thing.pos), theme.symbol(thing.symbol)));
        let monsters = scene.monsters.iter().rev().map(|monster| {
            let (glyph, style) = theme.figure(monster);
            match camera.place_of(monster.pos) {
                None if scene.chart.is_lit(monster.pos) => {
                    (Some(camera.nearest_to(monster.pos)), (glyph, style.reversed()))
                }
                place => (place, (glyph, style)),
            }
        });
        let figures = things.chain(monsters).chain([(camera.place_of(scene.hero), theme.hero())]);
        for (place, look) in figures.filter_map(|(place, look)| Some((place?, look))) {
            ground.cover(place, camera.viewport);
            put(frame, place, look);
        }
        for (place, mark) in marks.iter().filter_map(|mark| Some((camera.place_of(mark.pos)?, mark))) {
            let occupied = mark.pos == scene.hero || scene.monsters.iter().any(|monster| monster.pos == mark.pos);
            ground.cover(place, camera.viewport);
            frame.touch(Rect::new(place.x, place.y, 1, 1));
            match mark.glyph {
                Some(glyph) if !occupied => frame.buffer[place].set_char(glyph).set_style(mark.style),
                _ => frame.buffer[place].set_style(mark.style.reversed()),
            };
        }
    }
}

fn put(frame: &mut Frame, place: Position, (glyph, style): (char, Style)) {
    frame.touch(Rect::new(place.x, place.y, 1, 1));
    if let Some(cell) = frame.buffer.cell_mut(place) {
        cell.set_char(glyph).modifier = Modifier::empty();
        cell.set_style(style);
    }
}
