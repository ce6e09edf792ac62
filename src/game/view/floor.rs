//! What the hero knows of the floor: its terrain, traps and stairs.

use super::View;
use crate::game::action::Refusal;
use crate::game::perceived::LootView;
use crate::game::query::{perception, stairs};

use crate::grid::{Dir, Pos};
use crate::rules::{Element, FloorRegion, Id, Talent, TerrainFlags, TerrainKind, TerrainLayer};
use crate::world::{Exit, KnownMap, Level};

/// What the hero remembers of one floor.
pub struct KnownFloor<'a> {
    pub depth: u32,
    pub known_map: &'a KnownMap,
    /// The loot, where the hero last saw it.
    pub loot: Vec<(Pos, LootView)>,
}

impl<'a> View<'a> {
    pub fn known_map(self) -> &'a KnownMap {
        &self.game.level.known_map
    }

    /// The region that this floor belongs to, or `None` under rules without regions.
    pub fn region(self) -> Option<FloorRegion<'a>> {
        self.rules().region_at(self.depth())
    }

    /// The type of this floor, if it has one.
    pub fn floor_type(self) -> Option<Id> {
        self.game.level.floor_type
    }

    /// Lists the stairs down that the hero knows of, and that lead to a type of floor.
    pub fn known_exits(self) -> Vec<Exit> {
        let mut exits = self.game.level.exits.clone();
        exits.retain(|exit| self.known_map().tile(exit.pos).is_known());
        // The order in which they were generated is hidden, so the list must not show it.
        exits.sort_by_key(|exit| exit.pos);
        exits
    }

    /// Lists this floor and every other that is kept, from the top down.
    pub fn floors(self) -> Vec<KnownFloor<'a>> {
        let mut floors = vec![self.known_floor(&self.game.level)];
        for level in self.game.away.values() {
            floors.push(self.known_floor(level));
        }
        floors.sort_by_key(|floor| floor.depth);
        floors
    }

    fn known_floor(self, level: &'a Level) -> KnownFloor<'a> {
        let mut loot = Vec::new();
        for placed in &level.remembered_loot {
            let seen = perception::loot_view(self.game, &placed.loot, placed.pos);
            loot.push((placed.pos, seen));
        }
        KnownFloor {
            depth: level.depth,
            known_map: &level.known_map,
            loot,
        }
    }

    /// The floor that the up-stairs lead to. Floor 0 is the way out.
    pub fn floor_above(self) -> u32 {
        stairs::floor_above(self.rules(), self.depth(), self.game.hero.has_prize)
    }

    /// Checks that the rules let the hero go up from this floor.
    pub fn check_way_up(self) -> Result<(), Refusal> {
        stairs::check_way_up(self.game)
    }

    /// The flags of the terrain at `pos`, as the hero knows it. An unexplored cell has none.
    pub fn terrain_flags(self, pos: Pos) -> TerrainFlags {
        if self.known_map().bounds().contains(pos) {
            self.known_map().tile(pos).cell.flags(&self.rules().terrain)
        } else {
            TerrainFlags::WALL
        }
    }

    /// Returns the known terrain at `pos` that would harm the hero, given the protection that the
    /// hero knows of. This is for finding paths; the forecast judges a whole action.
    pub fn harm_at(self, pos: Pos) -> Option<Id> {
        let tile = self.known_map().tile(pos);
        if tile.is_safe() {
            return None;
        }
        let catalog = &self.rules().terrain;
        let mut layers = tile.cell.exposed(catalog);
        let (layer, _) = layers.find(|(_, kind)| self.is_harmed_by(kind))?;
        Some(catalog.id_of(layer))
    }

    fn is_harmed_by(self, terrain: &TerrainKind) -> bool {
        let floats_above = terrain.layer != TerrainLayer::Gas && self.is_airborne();
        terrain.flags.intersects(TerrainFlags::HARM)
            && !floats_above
            && terrain.flags.intersects(self.harms_felt())
    }

    /// Returns the kinds of harmful terrain that the hero has no known talent against.
    pub fn harms_felt(self) -> TerrainFlags {
        let mut harms = TerrainFlags::HARM;
        if self.is_proof_against(Element::Fire) {
            harms.remove(TerrainFlags::HOT);
        }
        if self.is_proof_against(Element::Poison) {
            harms.remove(TerrainFlags::FUMES);
        }
        if self.has_talent(Talent::Nimble) {
            harms.remove(TerrainFlags::SNARE);
        }
        harms
    }

    /// Whether the hero would spring a trap that has been found.
    pub fn springs_known_traps(self) -> bool {
        !self.is_airborne() && !self.has_talent(Talent::Nimble)
    }

    /// Whether `pos` is known to be open, with no known trap or harmful terrain.
    pub fn is_safe_ground(self, pos: Pos) -> bool {
        self.known_map().tile(pos).is_safe() && !self.knows_trap_at(pos)
    }

    /// Whether a step onto `pos` would spring a trap that has been found.
    pub fn would_spring_trap_at(self, pos: Pos) -> bool {
        self.knows_trap_at(pos) && self.springs_known_traps()
    }

    /// Lists the locked doors that the hero knows of on this floor.
    pub fn known_locks(self) -> Vec<Pos> {
        let cells = self.known_map().bounds().cells();
        cells
            .filter(|&pos| self.terrain_flags(pos).contains(TerrainFlags::LOCKED))
            .collect()
    }

    pub fn knows_trap_at(self, pos: Pos) -> bool {
        let traps = &self.game.level.traps;
        traps.iter().any(|trap| trap.found && trap.pos == pos)
    }

    /// Lists the traps that have been found, in reading order.
    pub fn traps(self) -> Vec<(Pos, Id)> {
        let found = self.game.level.traps.iter().filter(|trap| trap.found);
        let mut traps: Vec<(Pos, Id)> = found.map(|trap| (trap.pos, trap.kind)).collect();
        traps.sort_unstable();
        traps
    }

    /// Lists the directions in which there is a door to shut.
    pub fn closable_doors(self) -> Vec<Dir> {
        let has_open_door = |dir: Dir| {
            let cell = self.known_map().tile(self.pos().step(dir)).cell;
            cell.exposed(&self.rules().terrain)
                .any(|(_, kind)| kind.closes_to.is_some())
        };
        Dir::ALL
            .into_iter()
            .filter(|&dir| has_open_door(dir))
            .collect()
    }
}
