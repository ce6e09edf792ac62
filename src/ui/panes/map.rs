use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::widgets::Widget;

use crate::grid::Pos;
use crate::scene::Scene;
use crate::ui::Theme;
use crate::ui::camera::Camera;
use crate::ui::scenery::Scenery;

/// Marks an empty cell on which a blow is about to fall.
pub const WARNING: char = '!';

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

impl Widget for MapPane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self {
            scene,
            camera,
            theme,
            marks,
        } = self;
        for place in area.positions() {
            if let Some(pos) = camera
                .cell_at(place)
                .filter(|&pos| scene.chart.tile(pos).is_known())
            {
                put(buffer, place, Scenery { scene, theme }.at(pos));
            }
        }
        let things = scene.things.iter().map(|thing| {
            let (mut glyph, mut style) = theme.symbol(thing.symbol);
            // Stairs keep their glyph, and take the colour of what lies on them.
            if scene.chart.tile(thing.pos).role.is_landmark() {
                glyph = Scenery { scene, theme }.at(thing.pos).0;
                style = style.reversed();
            }
            (camera.place_of(thing.pos), (glyph, style))
        });
        let monsters = scene.monsters.iter().rev().map(|monster| {
            let (glyph, style) = theme.figure(monster);
            match camera.place_of(monster.pos) {
                None if scene.chart.is_lit(monster.pos) => (
                    Some(camera.nearest_to(monster.pos)),
                    (glyph, style.reversed()),
                ),
                place => (place, (glyph, style)),
            }
        });
        let figures = things
            .chain(monsters)
            .chain([(camera.place_of(scene.hero), theme.hero())]);
        for (place, look) in figures.filter_map(|(place, look)| Some((place?, look))) {
            put(buffer, place, look);
        }
        let warnings: Vec<Mark> = scene
            .warnings
            .iter()
            .map(|&pos| Mark {
                pos,
                glyph: Some(WARNING),
                style: theme.danger.reversed(),
            })
            .collect();
        for (place, mark) in warnings
            .iter()
            .chain(marks)
            .filter_map(|mark| Some((camera.place_of(mark.pos)?, mark)))
        {
            let occupied = mark.pos == scene.hero
                || scene.monsters.iter().any(|monster| monster.pos == mark.pos);
            match mark.glyph {
                Some(glyph) if !occupied => put(buffer, place, (glyph, mark.style)),
                _ => _ = buffer[place].set_style(mark.style.reversed()),
            }
        }
    }
}

/// Keeps the background of what it covers, unless the style has its own.
pub fn put(buffer: &mut Buffer, place: Position, (glyph, style): (char, Style)) {
    if let Some(cell) = buffer.cell_mut(place) {
        cell.set_char(glyph).modifier = Modifier::empty();
        cell.set_style(style);
    }
}
