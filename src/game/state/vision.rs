//! The hero's field of view, kept between actions because it is costly to work out.

use crate::grid::{Grid, Pos, field_of_view};
use crate::rules::TerrainFlags;
use crate::world::Map;

/// The cells that have a clear line to the hero, lit or not. Sight is symmetric, so this also tells
/// which monsters could see the hero.
#[derive(Clone, Debug, Default)]
pub struct Vision {
    has_line: Grid<bool>,
    /// The cells that are true in `has_line`.
    cells: Vec<Pos>,
    computed_for: Option<VisionKey>,
    /// How many cells the hero has seen for the first time during this action.
    pub newly_seen: u32,
}

/// What a field of view depends on. It stays valid while these are unchanged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VisionKey {
    pub hero: Pos,
    pub is_blind: bool,
    pub map_revision: u32,
}

impl Vision {
    pub fn has_line_to(&self, pos: Pos) -> bool {
        self.has_line.get(pos) == Some(true)
    }

    pub fn cells(&self) -> &[Pos] {
        &self.cells
    }

    pub fn is_valid_for(&self, key: VisionKey) -> bool {
        self.computed_for == Some(key)
    }

    /// Makes the next update work everything out again.
    pub fn invalidate(&mut self) {
        self.computed_for = None;
    }

    pub fn clear(&mut self) {
        for pos in self.cells.drain(..) {
            self.has_line[pos] = false;
        }
        self.invalidate();
    }

    /// Fills a cleared field of view with the cells within `radius` of the hero.
    pub fn compute(&mut self, map: &Map, key: VisionKey, radius: i32) {
        if self.has_line.bounds() != map.bounds() {
            self.has_line = map.tiles().map(|_| false);
        }
        let is_opaque = |pos: Pos| map.has_any(pos, TerrainFlags::OPAQUE);
        field_of_view(key.hero, radius, is_opaque, |pos| {
            if self.has_line.get(pos) == Some(false) {
                self.has_line[pos] = true;
                self.cells.push(pos);
            }
        });
        self.computed_for = Some(key);
    }
}
