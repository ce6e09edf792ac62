//! Which part of the floor the viewport shows.

use ratatui::layout::{Position, Rect};

use super::layout::Panes;
use crate::config::settings::LayoutSettings;
use crate::grid::{self, Pos};
use crate::scene::Scene;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    pub viewport: Rect,
    /// The cell in the viewport's top left corner.
    corner: Pos,
    depth: u32,
}

impl Camera {
    pub fn following(
        mut self,
        focus: Pos,
        scene: &Scene,
        panes: &Panes,
        layout: &LayoutSettings,
    ) -> Self {
        self.follow(
            panes.inside(panes.map),
            scene.chart.bounds(),
            scene.depth,
            focus,
            layout.scroll_margin,
        );
        self
    }

    pub fn middle(&self) -> Pos {
        self.corner.offset(
            (self.viewport.width / 2).into(),
            (self.viewport.height / 2).into(),
        )
    }

    /// Stays still until `focus` comes within `margin` of an edge, and then centres on it.
    fn follow(&mut self, viewport: Rect, floor: grid::Rect, depth: u32, focus: Pos, margin: u16) {
        let fresh = (viewport, depth) != (self.viewport, self.depth);
        let axis = |corner: i32, focus: i32, shown: u16, length: i32| {
            let (shown, margin) = (i32::from(shown), i32::from(margin.min(shown * 3 / 10)));
            let is_comfortable =
                !fresh && (corner + margin..corner + shown - margin).contains(&focus);
            match length - shown {
                slack @ ..=0 => slack / 2,
                slack => if is_comfortable {
                    corner
                } else {
                    focus - shown / 2
                }
                .clamp(0, slack),
            }
        };
        let x = axis(self.corner.x, focus.x, viewport.width, floor.width);
        let y = axis(self.corner.y, focus.y, viewport.height, floor.height);
        *self = Self {
            viewport,
            corner: Pos::new(x, y),
            depth,
        };
    }

    pub fn cell_at(&self, screen: Position) -> Option<Pos> {
        let offset = || {
            (
                i32::from(screen.x - self.viewport.x),
                i32::from(screen.y - self.viewport.y),
            )
        };
        self.viewport
            .contains(screen)
            .then(|| self.corner.offset(offset().0, offset().1))
    }

    /// Where `pos` shows, or else the nearest place on the viewport's edge.
    pub fn nearest_to(&self, pos: Pos) -> Position {
        let clamp = |offset: i32, length: u16| offset.min(i32::from(length) - 1).max(0) as u16;
        let Rect {
            x,
            y,
            width,
            height,
        } = self.viewport;
        Position::new(
            x + clamp(pos.x - self.corner.x, width),
            y + clamp(pos.y - self.corner.y, height),
        )
    }

    pub fn place_of(&self, pos: Pos) -> Option<Position> {
        Some(self.nearest_to(pos)).filter(|&place| self.cell_at(place) == Some(pos))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walk_across_a_wide_floor_seldom_scrolls_and_never_loses_the_hero() {
        let mut camera = Camera::default();
        let mut scrolls = 0;
        for x in 0..200 {
            let before = camera.corner;
            camera.follow(
                Rect::new(1, 2, 60, 15),
                grid::Rect::new(0, 0, 200, 11),
                1,
                Pos::new(x, 5),
                8,
            );
            scrolls += usize::from(camera.corner != before);
            assert_eq!(
                camera.place_of(Pos::new(x, 5)).map(|place| place.y),
                Some(2 + 2 + 5),
                "a low floor is centred"
            );
        }
        assert!(scrolls <= 10, "{scrolls}");
    }
}
