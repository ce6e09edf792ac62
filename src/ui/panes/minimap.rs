//! The small picture of the whole floor in the sidebar.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::widgets::Widget;

use crate::grid::Pos;
use crate::scene::{Scene, TerrainAppearance};
use crate::ui::scenery::{Scenery, Shade};
use crate::ui::spans::StyledGlyph;
use crate::ui::theme::Theme;

/// At most this many cells are looked at along each side of a dot, so that a huge floor costs no more.
const MAX_SAMPLES: i32 = 3;

/// The known ground, shrunk to dots. Each character holds two dots, one above the other.
pub struct Minimap<'a> {
    pub scene: &'a Scene,
    pub theme: &'a Theme,
}

/// How many cells of the floor one dot stands for.
#[derive(Clone, Copy)]
struct DotSize {
    width: i32,
    height: i32,
}

impl Minimap<'_> {
    /// Returns the rows that keep the floor's proportions at this width, up to `max_height`.
    pub fn height(&self, width: u16, max_height: u16) -> u16 {
        let dot_width = self.dot_size(width, max_height).width;
        let cells_per_row = (dot_width * 4 / 3).max(2) as u32;
        let floor_height = self.scene.known_map.bounds().height as u32;
        (floor_height.div_ceil(cells_per_row) as u16).min(max_height)
    }

    fn dot_size(&self, columns: u16, rows: u16) -> DotSize {
        let floor = self.scene.known_map.bounds();
        let cells_per_dot =
            |cells: i32, dots: u16| (cells as u32).div_ceil(dots.max(1).into()).max(1) as i32;
        DotSize {
            width: cells_per_dot(floor.width, columns),
            height: cells_per_dot(floor.height, 2 * rows),
        }
    }

    /// Whether the dot at `(x, y)` covers known ground that is safe to walk on.
    fn has_ground(&self, x: i32, y: i32, dot: DotSize) -> bool {
        let known_map = &self.scene.known_map;
        sampled_cells(y, dot.height).any(|cell_y| {
            sampled_cells(x, dot.width)
                .any(|cell_x| known_map.tile(Pos::new(cell_x, cell_y)).is_safe())
        })
    }
}

/// Returns a few evenly spread coordinates among those that a dot covers along one axis.
fn sampled_cells(dot: i32, cells_per_dot: i32) -> impl Iterator<Item = i32> {
    let first = dot * cells_per_dot;
    let samples = cells_per_dot.min(MAX_SAMPLES);
    (0..samples).map(move |sample| first + sample * cells_per_dot / samples)
}

impl Widget for Minimap<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { scene, theme } = self;
        let dot = self.dot_size(area.width, area.height);
        let ground_style = theme.terrain_style(&TerrainAppearance::default(), Shade::Remembered);

        for place in area.positions() {
            let column = i32::from(place.x - area.x);
            let row = i32::from(place.y - area.y);
            let upper = self.has_ground(column, 2 * row, dot);
            let lower = self.has_ground(column, 2 * row + 1, dot);
            let glyph = match (upper, lower) {
                (true, true) => '█',
                (true, false) => '▀',
                (false, true) => '▄',
                (false, false) => ' ',
            };
            StyledGlyph::new(glyph, ground_style).put(place, buffer);
        }

        let place_of = |pos: Pos| {
            let column = pos.x / dot.width;
            let row = pos.y / dot.height / 2;
            Position::new(area.x + column as u16, area.y + row as u16)
        };
        let scenery = Scenery { scene, theme };
        for &pos in scene.known_map.landmarks() {
            scenery.at(pos).put(place_of(pos), buffer);
        }
        theme.hero().put(place_of(scene.hero_pos), buffer);
    }
}
