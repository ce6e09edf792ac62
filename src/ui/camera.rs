//! Decides which part of the floor the map pane shows.

use ratatui::layout::{Position, Rect};

use crate::grid::{self, Pos};
use crate::screen::{Dashboard, Tense};

/// The scroll margin takes at most this share of the viewport, so that some room is left inside.
const MAX_MARGIN_PERCENT: i32 = 30;

/// The cameras that last between frames. Looking around or back leaves the live one as it was.
#[derive(Debug, Default)]
pub struct Cameras {
    /// It follows the hero of the live run.
    present: Camera,
    /// It follows the hero of a recording.
    past: Camera,
    /// It follows the map cursor, while there is one.
    cursor: Option<Camera>,
}

impl Cameras {
    /// Moves the cameras for a new frame, and returns the one to draw it with.
    pub fn aim(
        &mut self,
        dashboard: &Dashboard,
        viewport: Rect,
        cell_width: CellWidth,
        margin: u16,
    ) -> Camera {
        let scene = dashboard.scene;
        let framing = Framing {
            viewport,
            cell_width,
            floor: scene.known_map.bounds(),
            depth: scene.depth,
            margin,
        };
        let hero_camera = match dashboard.tense {
            Tense::Present => {
                self.forget_past();
                &mut self.present
            }
            Tense::Past => &mut self.past,
        };
        hero_camera.follow(scene.hero_pos, framing);

        let Some(cursor) = &dashboard.cursor else {
            self.cursor = None;
            return *hero_camera;
        };
        let camera = self.cursor.get_or_insert(*hero_camera);
        let focus = if cursor.is_under_mouse {
            camera.middle()
        } else {
            cursor.pos
        };
        camera.follow(focus, framing);
        *camera
    }

    /// Makes the next recorded moment start with its hero in the middle.
    pub fn forget_past(&mut self) {
        self.past = Camera::default();
    }

    #[cfg(test)]
    pub fn present(&self) -> Camera {
        self.present
    }
}

/// The floor that a camera shows, and the room that it has.
#[derive(Clone, Copy)]
struct Framing {
    viewport: Rect,
    cell_width: CellWidth,
    floor: grid::Rect,
    depth: u32,
    /// The map scrolls once the focus is this near to an edge of the viewport.
    margin: u16,
}

/// How many columns of the terminal a cell of the map takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum CellWidth {
    #[default]
    Single,
    /// A cell is then about as wide as it is high.
    Double,
}

impl CellWidth {
    pub fn columns(self) -> u16 {
        match self {
            Self::Single => 1,
            Self::Double => 2,
        }
    }
}

/// Maps the cells of a floor to places on the terminal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    pub viewport: Rect,
    pub cell_width: CellWidth,
    /// The cell in the viewport's top left corner.
    corner: Pos,
    depth: u32,
}

impl Camera {
    /// Stays still until `focus` comes within the margin of an edge, and then centres on it.
    fn follow(&mut self, focus: Pos, framing: Framing) {
        let mut viewport = framing.viewport;
        let columns = framing.cell_width.columns();
        viewport.width -= viewport.width % columns;
        let horizontal = Axis {
            shown: (viewport.width / columns).into(),
            length: framing.floor.width,
            margin: framing.margin.into(),
        };
        let vertical = Axis {
            shown: viewport.height.into(),
            length: framing.floor.height,
            margin: framing.margin.into(),
        };

        let is_same_view = viewport == self.viewport
            && framing.cell_width == self.cell_width
            && framing.depth == self.depth;
        self.corner = if is_same_view {
            Pos::new(
                horizontal.start_following(focus.x, self.corner.x),
                vertical.start_following(focus.y, self.corner.y),
            )
        } else {
            Pos::new(
                horizontal.start_centred_on(focus.x),
                vertical.start_centred_on(focus.y),
            )
        };
        self.viewport = viewport;
        self.cell_width = framing.cell_width;
        self.depth = framing.depth;
    }

    fn cells_across(&self) -> u16 {
        self.viewport.width / self.cell_width.columns()
    }

    fn middle(&self) -> Pos {
        let half_width = self.cells_across() / 2;
        let half_height = self.viewport.height / 2;
        self.corner.offset(half_width.into(), half_height.into())
    }

    /// Returns the cell that is shown at a place of the terminal.
    pub fn cell_at(&self, place: Position) -> Option<Pos> {
        if !self.viewport.contains(place) {
            return None;
        }
        let column = (place.x - self.viewport.x) / self.cell_width.columns();
        let row = place.y - self.viewport.y;
        Some(self.corner.offset(column.into(), row.into()))
    }

    /// Returns where `pos` is shown, or else the nearest place on the viewport's edge.
    pub fn nearest_place(&self, pos: Pos) -> Position {
        let clamp = |offset: i32, length: u16| offset.min(i32::from(length) - 1).max(0) as u16;
        let column = clamp(pos.x - self.corner.x, self.cells_across()) * self.cell_width.columns();
        let row = clamp(pos.y - self.corner.y, self.viewport.height);
        Position::new(self.viewport.x + column, self.viewport.y + row)
    }

    /// Returns where `pos` is shown, or `None` if it is outside the viewport.
    pub fn place_of(&self, pos: Pos) -> Option<Position> {
        let place = self.nearest_place(pos);
        (self.cell_at(place) == Some(pos)).then_some(place)
    }
}

/// One direction of a viewport, in cells. Its *start* is the first cell that it shows.
#[derive(Clone, Copy)]
struct Axis {
    shown: i32,
    /// The size of the floor.
    length: i32,
    margin: i32,
}

impl Axis {
    fn start_centred_on(self, focus: i32) -> i32 {
        self.within_floor(focus - self.shown / 2)
    }

    /// Keeps the old `start` while `focus` is clear of the margins.
    fn start_following(self, focus: i32, start: i32) -> i32 {
        let margin = self.margin.min(self.shown * MAX_MARGIN_PERCENT / 100);
        let clear_of_margins = start + margin..start + self.shown - margin;
        if clear_of_margins.contains(&focus) {
            self.within_floor(start)
        } else {
            self.start_centred_on(focus)
        }
    }

    /// Stops at the floor's edges. A floor that is smaller than the viewport is centred in it.
    fn within_floor(self, start: i32) -> i32 {
        let hidden = self.length - self.shown;
        if hidden <= 0 {
            hidden / 2
        } else {
            start.clamp(0, hidden)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walk_across_a_wide_floor_seldom_scrolls_and_never_loses_the_hero() {
        let framing = Framing {
            viewport: Rect::new(1, 2, 60, 15),
            cell_width: CellWidth::Single,
            floor: grid::Rect::new(0, 0, 200, 11),
            depth: 1,
            margin: 8,
        };
        let mut camera = Camera::default();
        let mut scrolls = 0;
        for x in 0..200 {
            let hero = Pos::new(x, 5);
            let old_corner = camera.corner;
            camera.follow(hero, framing);
            if camera.corner != old_corner {
                scrolls += 1;
            }

            // The viewport begins on row 2, and 2 more rows are free above the centred floor.
            assert_eq!(camera.place_of(hero).map(|place| place.y), Some(2 + 2 + 5));
        }
        assert!(scrolls <= 10, "{scrolls}");
    }
}
