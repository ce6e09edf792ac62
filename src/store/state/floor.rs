//! The stored form of a floor, its map and its monsters.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::RestoreError;
use super::convert::{RestoreContext, StoredForm, record};
use super::records::{
    StoredExit, StoredItem, StoredMonster, StoredPlacedLoot, StoredRoom, StoredTrap,
};
use crate::grid::{Grid, Pos, Rect};
use crate::rules::{Generator, Id, MAX_MAP_SIDE, Rules, TerrainCatalog, TerrainId};
use crate::world::{ActorId, Cell, KnownMap, Level, Map, Monster, MonsterList, Tile};

const MAX_CELLS: usize = (MAX_MAP_SIDE * MAX_MAP_SIDE) as usize;

record!(StoredFloor for Level {
    depth: u32,
    generator: Generator,
    #[serde(flatten)]
    map: StoredMap,
    #[serde(rename = "chart")]
    known_map: StoredCells,
    secret_doors: Vec<Pos>,
    rooms: Vec<StoredRoom>,
    vaults: Vec<(Id, StoredRoom)>,
    entrance: Pos,
    exit: Pos,
    #[serde(default)]
    exits: Vec<StoredExit>,
    #[serde(default)]
    floor_type: Option<Id>,
    #[serde(flatten)]
    monsters: StoredMonsterList,
    loot: Vec<StoredPlacedLoot>,
    traps: Vec<StoredTrap>,
    stock: Vec<StoredItem>,
    #[serde(default)]
    services_sold: Vec<u32>,
    #[serde(rename = "is_roused")]
    is_ambush_placed: bool,
    #[serde(rename = "remembered")]
    remembered_loot: Vec<StoredPlacedLoot>,
});

impl StoredFloor {
    pub fn ids_given_out(&self) -> u64 {
        self.monsters.last_id.get().into()
    }

    /// Returns the context in which this floor, and all that is on it, is restored.
    pub fn context<'a>(&self, rules: &'a Rules) -> Result<RestoreContext<'a>, RestoreError> {
        let depth = self.depth;
        let cells = self
            .map
            .cells
            .to_grid(self.map.width, &rules.terrain)
            .ok_or(RestoreError::InvalidFloor { depth })?;
        Ok(RestoreContext {
            rules,
            depth,
            bounds: cells.bounds(),
        })
    }
}

/// The floors that the hero is away from are stored as a list, since each holds its own depth.
impl StoredForm<BTreeMap<u32, Arc<Level>>> for Vec<StoredFloor> {
    fn store(levels: &BTreeMap<u32, Arc<Level>>, rules: &Rules) -> Self {
        levels
            .values()
            .map(|level| StoredFloor::store(level, rules))
            .collect()
    }

    fn restore(self, context: &RestoreContext) -> Result<BTreeMap<u32, Arc<Level>>, RestoreError> {
        let mut levels = BTreeMap::new();
        for floor in self {
            let floor_context = floor.context(context.rules)?;
            let level = floor.restore(&floor_context)?;
            levels.insert(level.depth, Arc::new(level));
        }
        Ok(levels)
    }
}

#[derive(Serialize, Deserialize)]
struct StoredMap {
    width: usize,
    cells: StoredCells,
    /// How much gas is left in each cell that has gas, in reading order.
    gas_left: Vec<u8>,
}

impl StoredForm<Map> for StoredMap {
    fn store(map: &Map, rules: &Rules) -> Self {
        let bounds = map.tiles().bounds();
        let cells_with_gas = bounds
            .cells()
            .filter(|&pos| map.cell(pos).gas != TerrainId::NONE);
        Self {
            width: bounds.width as usize,
            cells: StoredCells::from_tiles(map.tiles(), &rules.terrain),
            gas_left: cells_with_gas.map(|pos| map.gas_left[pos]).collect(),
        }
    }

    fn restore(self, context: &RestoreContext) -> Result<Map, RestoreError> {
        let cells = self.cells.to_floor_grid(context)?;
        let mut map = Map::from_cells(&cells, &context.rules.terrain);

        let cells_with_gas = context
            .bounds
            .cells()
            .filter(|&pos| cells[pos].gas != TerrainId::NONE);
        for (pos, gas_left) in cells_with_gas.zip(self.gas_left) {
            map.gas_left[pos] = gas_left;
        }
        Ok(map)
    }
}

/// The cells of a map, run-length encoded. Terrain is stored by its id and not by its index in the rules.
#[derive(Serialize, Deserialize)]
struct StoredCells {
    /// The ground, surface and gas of each different cell.
    legend: Vec<[Option<Id>; 3]>,
    /// Each run is an index into the legend and a number of cells. They are in reading order.
    runs: Vec<(usize, usize)>,
}

impl StoredCells {
    fn from_tiles(tiles: &Grid<Tile>, terrain: &TerrainCatalog) -> Self {
        let mut distinct_cells = Vec::new();
        let mut runs = Vec::new();
        for run in tiles.cells().chunk_by(|tile, next| tile.cell == next.cell) {
            let cell = run[0].cell;
            let index = match distinct_cells.iter().position(|&known| known == cell) {
                Some(index) => index,
                None => {
                    distinct_cells.push(cell);
                    distinct_cells.len() - 1
                }
            };
            runs.push((index, run.len()));
        }

        let legend = distinct_cells
            .into_iter()
            .map(|cell| {
                [cell.ground, cell.surface, cell.gas].map(|layer| store_layer(layer, terrain))
            })
            .collect();
        Self { legend, runs }
    }

    /// Returns `None` if the cells name unknown terrain, are too many, or do not fill whole rows.
    fn to_grid(&self, width: usize, terrain: &TerrainCatalog) -> Option<Grid<Cell>> {
        let mut legend = Vec::new();
        for &[ground, surface, gas] in &self.legend {
            legend.push(Cell {
                ground: restore_layer(ground, terrain)?,
                surface: restore_layer(surface, terrain)?,
                gas: restore_layer(gas, terrain)?,
            });
        }

        let mut cells = Vec::new();
        for &(index, count) in &self.runs {
            let total = cells.len().checked_add(count)?;
            if total > MAX_CELLS {
                return None;
            }
            cells.resize(total, *legend.get(index)?);
        }
        if width > cells.len() {
            return None;
        }
        Grid::from_cells(width, cells)
    }

    /// Returns the cells as a grid, which must have the size of the floor that is being restored.
    fn to_floor_grid(&self, context: &RestoreContext) -> Result<Grid<Cell>, RestoreError> {
        match self.to_grid(context.bounds.width as usize, &context.rules.terrain) {
            Some(grid) if grid.bounds() == context.bounds => Ok(grid),
            _ => Err(RestoreError::InvalidFloor {
                depth: context.depth,
            }),
        }
    }
}

fn store_layer(layer: TerrainId, terrain: &TerrainCatalog) -> Option<Id> {
    if layer == TerrainId::NONE {
        None
    } else {
        Some(terrain.id_of(layer))
    }
}

/// Returns `None` if the rules have no terrain with the id.
fn restore_layer(id: Option<Id>, terrain: &TerrainCatalog) -> Option<TerrainId> {
    match id {
        None => Some(TerrainId::NONE),
        Some(id) if terrain.get(&id).is_some() => Some(terrain.index_of(id)),
        Some(_) => None,
    }
}

impl StoredForm<KnownMap> for StoredCells {
    fn store(known_map: &KnownMap, rules: &Rules) -> Self {
        Self::from_tiles(known_map.tiles(), &rules.terrain)
    }

    fn restore(self, context: &RestoreContext) -> Result<KnownMap, RestoreError> {
        let cells = self.to_floor_grid(context)?;
        Ok(KnownMap::from_cells(&cells, &context.rules.terrain))
    }
}

#[derive(Serialize, Deserialize)]
struct StoredMonsterList {
    monsters: Vec<StoredMonster>,
    /// The id that was given out last on this floor.
    last_id: NonZeroU32,
}

impl StoredForm<MonsterList> for StoredMonsterList {
    fn store(list: &MonsterList, rules: &Rules) -> Self {
        Self {
            monsters: list
                .iter()
                .map(|monster| StoredMonster::store(monster, rules))
                .collect(),
            last_id: list.last_id().0,
        }
    }

    fn restore(self, context: &RestoreContext) -> Result<MonsterList, RestoreError> {
        let monsters = self.monsters.restore(context)?;
        checked_monster_list(monsters, ActorId(self.last_id), context.bounds)
    }
}

/// Builds a floor's list of monsters, once it is sure that each is on the map and that their ids are in order.
pub fn checked_monster_list(
    monsters: Vec<Monster>,
    last_id: ActorId,
    bounds: Rect,
) -> Result<MonsterList, RestoreError> {
    let are_on_map = monsters
        .iter()
        .all(|monster| bounds.contains(monster.body.pos));
    let ids_were_given_out = monsters
        .iter()
        .all(|monster| monster.id > ActorId::HERO && monster.id <= last_id);
    let are_in_order = monsters.is_sorted_by(|monster, next| monster.id < next.id);

    if are_on_map && ids_were_given_out && are_in_order {
        Ok(MonsterList::from_monsters(
            bounds.width,
            bounds.height,
            monsters,
            last_id,
        ))
    } else {
        Err(RestoreError::InvalidMonster)
    }
}
