use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::widgets::Widget;

use super::map::put;
use crate::grid::Pos;
use crate::scene::{Look, Scene};
use crate::ui::Theme;
use crate::ui::scenery::{Scenery, Shade};

/// The most cells looked at along each side of a dot, so that a huge floor costs no more.
const SAMPLES: i32 = 3;

/// The known ground, two dots to a character.
pub struct Minimap<'a> {
    pub scene: &'a Scene,
    pub theme: &'a Theme,
}

impl Minimap<'_> {
    /// Cells to a dot, across and down.
    fn scale(&self, width: u16, height: u16) -> (i32, i32) {
        let floor = self.scene.chart.bounds();
        let per_dot =
            |cells: i32, dots: u16| (cells as u32).div_ceil(dots.max(1).into()).max(1) as i32;
        (
            per_dot(floor.width, width),
            per_dot(floor.height, 2 * height),
        )
    }

    /// The rows that it needs at this width, up to `limit`.
    pub fn height(&self, width: u16, limit: u16) -> u16 {
        let per_row = (self.scale(width, limit).0 * 4 / 3).max(2);
        ((self.scene.chart.bounds().height as u32).div_ceil(per_row as u32) as u16).min(limit)
    }
}

impl Widget for Minimap<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let chart = &self.scene.chart;
        let theme = self.theme;
        let (across, down) = self.scale(area.width, area.height);
        let samples = |dot: i32, cells: i32| {
            (0..cells.min(SAMPLES)).map(move |step| dot * cells + step * cells / cells.min(SAMPLES))
        };
        let is_open = |x: i32, y: i32| {
            samples(y, down)
                .any(|y| samples(x, across).any(|x| chart.tile(Pos::new(x, y)).is_safe()))
        };
        let ground = theme.terrain_ink(&Look::default(), Shade::Remembered, false);
        for place in area.positions() {
            let x = i32::from(place.x - area.x);
            let row = i32::from(place.y - area.y);
            let dots = usize::from(is_open(x, 2 * row)) + 2 * usize::from(is_open(x, 2 * row + 1));
            put(buffer, place, ([' ', '▀', '▄', '█'][dots], ground));
        }
        let landmarks = chart.landmarks().iter().map(|&pos| {
            (
                pos,
                Scenery {
                    scene: self.scene,
                    theme,
                }
                .at(pos),
            )
        });
        for (pos, look) in landmarks.chain([(self.scene.hero, theme.hero())]) {
            put(
                buffer,
                Position::new(
                    area.x + (pos.x / across) as u16,
                    area.y + (pos.y / down / 2) as u16,
                ),
                look,
            );
        }
    }
}
