//! Draws the whole floor at once, shrunk if it must be.

use ratatui::layout::{Constraint, Margin, Position, Rect};

use crate::grid::Pos;
use crate::rules::TerrainRole;
use crate::scene::Scene;
use crate::screen::MouseTarget;
use crate::ui::canvas::{Canvas, DrawnScreen};
use crate::ui::scenery::Scenery;

pub fn draw(canvas: &mut Canvas, scene: &Scene) -> DrawnScreen {
    let theme = canvas.theme;
    let screen = canvas.area();
    let floor = scene.known_map.bounds();
    let area = screen.inner(Margin::new(1, 1)).centered(
        Constraint::Max(floor.width as u16),
        Constraint::Max(floor.height as u16),
    );
    canvas.draw_window(&format!("Depth {}, all of it", scene.depth), screen);

    let buffer = canvas.frame.buffer_mut();
    for place in area.positions() {
        if let Some(pos) = most_notable_cell(scene, area, place) {
            Scenery { scene, theme }.at(pos).put(place, buffer);
            let character = Rect::new(place.x, place.y, 1, 1);
            canvas.targets.add(character, MouseTarget::Cell(pos));
        }
    }

    let place_of = |pos: Pos| {
        let column = shrunk(pos.x, floor.width, area.width);
        let row = shrunk(pos.y, floor.height, area.height);
        Position::new(area.x + column, area.y + row)
    };
    for thing in &scene.things {
        theme.thing(thing.symbol).put(place_of(thing.pos), buffer);
    }
    for monster in &scene.monsters {
        theme.monster(monster).put(place_of(monster.pos), buffer);
    }
    theme.hero().put(place_of(scene.hero_pos), buffer);
    DrawnScreen::fixed(screen)
}

/// Returns the character, out of `shown` along one axis, that covers a cell's `coordinate`.
fn shrunk(coordinate: i32, floor_length: i32, shown: u16) -> u16 {
    (((coordinate + 1) * i32::from(shown) - 1) / floor_length.max(1)) as u16
}

/// Returns the cell to show at a `place` in `area`, out of all that the place covers.
fn most_notable_cell(scene: &Scene, area: Rect, place: Position) -> Option<Pos> {
    let covered = scene.known_map.bounds().sector(
        (place.x - area.x).into(),
        (place.y - area.y).into(),
        area.width.into(),
        area.height.into(),
    );
    covered
        .cells()
        .max_by_key(|&pos| notability(scene.known_map.tile(pos).role))
}

fn notability(role: TerrainRole) -> u8 {
    match role {
        TerrainRole::StairsDown
        | TerrainRole::StairsUp
        | TerrainRole::Stall
        | TerrainRole::Landmark => 5,
        TerrainRole::Doorway => 4,
        TerrainRole::Wall | TerrainRole::CaveWall => 3,
        TerrainRole::Corridor => 2,
        TerrainRole::Floor => 1,
        TerrainRole::Rock => 0,
    }
}
