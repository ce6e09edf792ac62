//! One floor.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use super::records::{Item, Monster, Placed, Room, Trap};
use super::wire::Wire;
use crate::grid::{Grid, Pos, Rect};
use crate::rules::{Generator, Id, MAX_MAP_SIDE, Rules, TerrainId, Terrains};
use crate::world::{self, ActorId, Cell, KnownMap, Level, Map, MonsterList, Tile};

#[derive(Serialize, Deserialize)]
pub struct Floor {
    depth: u32,
    generator: Generator,
    width: usize,
    cells: Cells,
    /// For each cell that has gas, in reading order.
    gas_left: Vec<u8>,
    chart: Cells,
    secret_doors: Vec<Pos>,
    rooms: Vec<Room>,
    vaults: Vec<(Id, Room)>,
    entrance: Pos,
    exit: Pos,
    monsters: Vec<Monster>,
    last_id: NonZeroU32,
    loot: Vec<Placed>,
    traps: Vec<Trap>,
    stock: Vec<Item>,
    is_roused: bool,
    remembered: Vec<Placed>,
}

#[derive(Serialize, Deserialize)]
struct Cells {
    /// Each different cell: its ground, surface and gas.
    legend: Vec<[Option<Id>; 3]>,
    /// In reading order: a place in the legend, and how many such cells follow one another.
    runs: Vec<(usize, usize)>,
}

impl Cells {
    fn of(tiles: &Grid<Tile>, terrain: &Terrains) -> Self {
        let mut legend = Vec::<Cell>::new();
        let mut runs = Vec::new();
        for run in tiles.cells().chunk_by(|one, next| one.cell == next.cell) {
            let place = legend
                .iter()
                .position(|&cell| cell == run[0].cell)
                .unwrap_or(legend.len());
            legend.extend((place == legend.len()).then_some(run[0].cell));
            runs.push((place, run.len()));
        }
        let name = |layer: TerrainId| (layer != TerrainId::NONE).then(|| terrain.id_of(layer));
        Self {
            legend: legend
                .into_iter()
                .map(|cell| [cell.ground, cell.surface, cell.gas].map(name))
                .collect(),
            runs,
        }
    }

    fn live(&self, width: usize, terrain: &Terrains) -> Option<Grid<Cell>> {
        let row = |name: Option<Id>| {
            name.map_or(Some(TerrainId::NONE), |id| {
                terrain.get(&id).map(|_| terrain.index_of(id))
            })
        };
        let cell = |&[ground, surface, gas]: &[Option<Id>; 3]| {
            Some(Cell {
                ground: row(ground)?,
                surface: row(surface)?,
                gas: row(gas)?,
            })
        };
        let legend = self
            .legend
            .iter()
            .map(cell)
            .collect::<Option<Vec<Cell>>>()?;
        let mut cells = Vec::new();
        for &(place, count) in &self.runs {
            let total = count
                .checked_add(cells.len())
                .filter(|&total| total <= MAX_MAP_SIDE.pow(2) as usize)?;
            cells.resize(total, *legend.get(place)?);
        }
        Grid::from_cells(width, cells)
    }
}

impl Floor {
    pub fn of(level: &Level, terrain: &Terrains) -> Self {
        let gassy = level
            .bounds()
            .cells()
            .filter(|&pos| level.map.cell(pos).gas != TerrainId::NONE);
        Self {
            depth: level.depth,
            generator: level.generator,
            width: level.bounds().width as usize,
            cells: Cells::of(level.map.tiles(), terrain),
            gas_left: gassy.map(|pos| level.map.gas_left[pos]).collect(),
            chart: Cells::of(level.chart.tiles(), terrain),
            secret_doors: level.secret_doors.clone(),
            rooms: Wire::of(&level.rooms),
            vaults: Wire::of(&level.vaults),
            entrance: level.entrance,
            exit: level.exit,
            monsters: level.monsters.iter().map(Wire::of).collect(),
            last_id: level.monsters.last_id().0,
            loot: Wire::of(&level.loot),
            traps: Wire::of(&level.traps),
            stock: Wire::of(&level.stock),
            is_roused: level.is_roused,
            remembered: Wire::of(&level.remembered),
        }
    }

    pub fn live(self, rules: &Rules) -> Result<Level, String> {
        let grids = self
            .cells
            .live(self.width, &rules.terrain)
            .zip(self.chart.live(self.width, &rules.terrain));
        let (cells, chart) = grids
            .filter(|(cells, chart)| cells.bounds() == chart.bounds())
            .ok_or_else(|| format!("floor {} is not a rectangle of known terrain", self.depth))?;
        let mut map = Map::of(&cells, &rules.terrain);
        for (pos, left) in cells
            .bounds()
            .cells()
            .filter(|&pos| cells[pos].gas != TerrainId::NONE)
            .zip(self.gas_left)
        {
            map.gas_left[pos] = left;
        }
        Ok(Level {
            depth: self.depth,
            generator: self.generator,
            map,
            secret_doors: self.secret_doors,
            rooms: self.rooms.live(),
            vaults: self.vaults.live(),
            entrance: self.entrance,
            exit: self.exit,
            monsters: crowd(
                self.monsters.live(),
                ActorId(self.last_id),
                cells.bounds(),
                rules,
            )?,
            loot: self.loot.live(),
            traps: self.traps.live(),
            stock: self.stock.live(),
            is_roused: self.is_roused,
            chart: KnownMap::of(&chart, &rules.terrain),
            remembered: self.remembered.live(),
        })
    }
}

pub fn crowd(
    monsters: Vec<world::Monster>,
    last_id: ActorId,
    bounds: Rect,
    rules: &Rules,
) -> Result<MonsterList, String> {
    let fits = |monster: &world::Monster| {
        bounds.contains(monster.body.pos) && rules.monsters.contains_key(&monster.kind)
    };
    if !monsters.iter().all(fits) || !monsters.is_sorted_by(|one, next| one.id < next.id) {
        return Err("a monster does not fit its rules or its floor".to_owned());
    }
    Ok(MonsterList::of(
        bounds.width,
        bounds.height,
        monsters,
        last_id,
    ))
}
