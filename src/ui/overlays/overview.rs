//! The whole floor at once, shrunk if it must be.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Margin, Position, Rect};
use ratatui::widgets::Widget;

use crate::grid::{self, Pos};
use crate::rules::Role;
use crate::scene::Scene;
use crate::ui::panes::put;
use crate::ui::scenery::Scenery;
use crate::ui::{Theme, Window};

pub struct Overview<'a> {
    pub scene: &'a Scene,
    pub theme: &'a Theme,
}

impl Overview<'_> {
    /// Where in its window the floor shows.
    pub fn floor_area(&self, window: Rect) -> Rect {
        let floor = self.scene.chart.bounds();
        window.inner(Margin::new(1, 1)).centered(
            Constraint::Max(floor.width as u16),
            Constraint::Max(floor.height as u16),
        )
    }

    /// The cell that a place in `area` stands for: the most notable of those it covers.
    pub fn cell_at(&self, area: Rect, place: Position) -> Option<Pos> {
        let Rect {
            x,
            y,
            width,
            height,
        } = area;
        let scene = self.scene;
        let covered = |floor: grid::Rect| {
            floor.sector(
                (place.x - x).into(),
                (place.y - y).into(),
                width.into(),
                height.into(),
            )
        };
        let rank = |&pos: &Pos| match scene.chart.tile(pos).role {
            Role::StairsDown | Role::StairsUp | Role::Stall | Role::Landmark => 5,
            Role::Doorway => 4,
            Role::Wall | Role::CaveWall => 3,
            Role::Corridor => 2,
            Role::Floor => 1,
            Role::Rock => 0,
        };
        area.contains(place)
            .then(|| covered(scene.chart.bounds()).cells().max_by_key(rank))?
    }
}

impl Widget for Overview<'_> {
    fn render(self, window: Rect, buffer: &mut Buffer) {
        let Self { scene, theme } = &self;
        let area = self.floor_area(window);
        let floor = self.scene.chart.bounds();
        Window {
            title: &format!("Depth {}, all of it", scene.depth),
            theme,
        }
        .render(window, buffer);
        for place in area.positions() {
            if let Some(pos) = self.cell_at(area, place) {
                put(buffer, place, Scenery { scene, theme }.at(pos));
            }
        }
        let things = scene
            .things
            .iter()
            .map(|thing| (thing.pos, theme.symbol(thing.symbol)));
        let monsters = scene
            .monsters
            .iter()
            .map(|monster| (monster.pos, theme.figure(monster)));
        let shrunk = |at: i32, cells: i32, shown: u16| {
            (((at + 1) * i32::from(shown) - 1) / cells.max(1)) as u16
        };
        for (pos, look) in things.chain(monsters).chain([(scene.hero, theme.hero())]) {
            let column = shrunk(pos.x, floor.width, area.width);
            let row = shrunk(pos.y, floor.height, area.height);
            put(buffer, Position::new(area.x + column, area.y + row), look);
        }
    }
}
