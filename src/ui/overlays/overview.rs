//! The whole floor at once, shrunk if it must be.

use ratatui::layout::{Margin, Position, Rect};

use crate::grid::{self, Pos};
use crate::text::Scene;
use crate::ui::theme::{REMEMBERED, RINGS};
use crate::ui::{Frame, Hint, Theme};
use crate::world::Tile;

#[derive(Debug, Default)]
pub struct Overview {
    /// From the last draw.
    area: Rect,
}

impl Overview {
    /// The cell that a place of the screen stands for: the most notable of those it covers.
    pub fn cell_at(&self, place: Position, scene: &Scene) -> Option<Pos> {
        let Rect { x, y, width, height } = self.area;
        let covered =
            |floor: grid::Rect| floor.sector((place.x - x).into(), (place.y - y).into(), width.into(), height.into());
        let rank = |&pos: &Pos| match scene.chart.tile(pos) {
            Tile::StairsDown | Tile::StairsUp | Tile::Stall => 5,
            Tile::Door => 4,
            Tile::Corridor => 2,
            Tile::Floor => 1,
            Tile::Unknown | Tile::Rock => 0,
            _ => 3,
        };
        self.area.contains(place).then(|| covered(scene.chart.bounds()).cells().max_by_key(rank))?
    }

    pub fn draw(&mut self, frame: &mut Frame, scene: &Scene, hints: &[Hint], theme: &Theme) {
        let (screen, floor) = (frame.area(), scene.chart.bounds());
        frame.window(screen, &format!("Depth {}, all of it", scene.depth), hints, theme);
        let inside = screen.inner(Margin::new(1, 1));
        self.area = frame
            .centered(floor.width.min(inside.width.into()) as usize, floor.height.min(inside.height.into()) as usize);
        for place in self.area.positions() {
            if let Some(pos) = self.cell_at(place, scene) {
                let (glyph, style) =
                    theme.tile(scene.chart.tile(pos), if scene.chart.is_lit(pos) { RINGS - 1 } else { REMEMBERED });
                frame.buffer[place].set_char(glyph).set_style(style);
            }
        }
        let things = scene.things.iter().map(|thing| (thing.pos, theme.symbol(thing.symbol)));
        let monsters = scene.monsters.iter().map(|monster| (monster.pos, theme.figure(monster)));
        let shrunk = |at: i32, cells: i32, shown: u16| (((at + 1) * i32::from(shown) - 1) / cells.max(1)) as usize;
        for (pos, look) in things.chain(monsters).chain([(scene.hero, theme.hero())]) {
            let (column, row) =
                (shrunk(pos.x, floor.width, self.area.width), shrunk(pos.y, floor.height, self.area.height));
            frame.pen(self.area, row).skip(column).glyph(look);
        }
    }
}
