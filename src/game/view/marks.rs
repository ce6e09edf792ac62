//! The cells on which announced blows will fall.

use super::View;
use crate::game::query::terrain;
use crate::grid::Pos;
use crate::rules::{Ability, Element, TerrainFlags};
use crate::world::Monster;

impl<'a> View<'a> {
    /// Lists the cells on which an announced blow will fall, in reading order. The hero knows of
    /// those in sight, and even when blind of those within one step.
    pub fn marked_cells(self) -> Vec<Pos> {
        let mut cells = Vec::new();
        for monster in self.game.level.monsters.iter() {
            cells.extend(self.cells_marked_by(monster));
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Whether an announced blow will fall on the hero's cell.
    pub fn is_hero_marked(self) -> bool {
        self.marked_cells().contains(&self.pos())
    }

    /// Lists the cells that the hero can tell the monster's announced blow will reach. Lightning
    /// also reaches the water around the cells that it is aimed at.
    pub(in crate::game) fn cells_marked_by(self, monster: &Monster) -> Vec<Pos> {
        let Some(windup) = &monster.windup else {
            return Vec::new();
        };
        let mut aimed_at = windup.cells.clone();
        aimed_at.retain(|&pos| self.notices_mark_at(pos));

        let element = self.announced_ability(monster).and_then(Ability::element);
        if element != Some(Element::Lightning) || self.is_airborne() {
            return aimed_at;
        }
        let is_wet = |pos: Pos| self.terrain_flags(pos).contains(TerrainFlags::WET);
        let map = &self.game.level.map;
        let mut cells = aimed_at.clone();
        for start in aimed_at.into_iter().filter(|&pos| is_wet(pos)) {
            cells.extend(terrain::conducting_cells(map, start, is_wet));
        }
        cells.retain(|&pos| self.notices_mark_at(pos));
        cells
    }

    pub(super) fn announced_ability(self, monster: &Monster) -> Option<&'a Ability> {
        let windup = monster.windup.as_ref()?;
        let kind = &self.rules().monsters[&monster.kind];
        let mut abilities = kind.abilities_in_phase(monster.phases_begun);
        abilities.find(|ability| ability.key(monster.kind) == windup.ability)
    }

    fn notices_mark_at(self, pos: Pos) -> bool {
        self.known_map().is_in_sight(pos) || pos.distance(self.pos()) <= 1
    }
}
