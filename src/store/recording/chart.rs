//! The difference between one chart and the next.

use serde::{Deserialize, Serialize};

use crate::grid::Pos;
use crate::rules::{MAX_MAP_SIDE, Role, TerrainId};
use crate::world::{Cell, Footing, Glow, KnownMap, Tile};

/// Stored by number, so add new kinds at the end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ChartChange {
    Whole {
        width: i32,
        height: i32,
        /// In reading order, each with how many such follow one another.
        runs: Vec<(Packed, u32)>,
    },
    /// Cells that came into sight or left it, each as its distance from the one before.
    Lit(Vec<u32>),
    /// Cells that changed in any other way, likewise.
    Tiles(Vec<(u32, Packed)>),
}

/// Ground, surface, gas and the source of the light, as places in the scene's palette. Then the
/// light's level, 1 if in sight, and places in [`ROLES`] and [`FOOTINGS`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Packed([u8; 8]);

const ROLES: [Role; 10] = {
    use Role::*;
    [
        Rock, CaveWall, Wall, Floor, Corridor, Doorway, StairsUp, StairsDown, Stall, Landmark,
    ]
};
const FOOTINGS: [Footing; 5] = [
    Footing::Unknown,
    Footing::Blocked,
    Footing::Safe,
    Footing::Slow,
    Footing::Harm,
];

impl From<Tile> for Packed {
    fn from(
        Tile {
            cell,
            role,
            footing,
            glow,
            lit,
        }: Tile,
    ) -> Self {
        let role = ROLES.iter().position(|&it| it == role).unwrap_or_default() as u8;
        let footing = FOOTINGS
            .iter()
            .position(|&it| it == footing)
            .unwrap_or_default() as u8;
        Self([
            cell.ground.0,
            cell.surface.0,
            cell.gas.0,
            glow.source.0,
            glow.level,
            lit.into(),
            role,
            footing,
        ])
    }
}

impl Packed {
    fn tile(self) -> Option<Tile> {
        let [ground, surface, gas, source, level, lit, role, footing] = self.0;
        Some(Tile {
            cell: Cell {
                ground: TerrainId(ground),
                surface: TerrainId(surface),
                gas: TerrainId(gas),
            },
            role: *ROLES.get(usize::from(role))?,
            footing: *FOOTINGS.get(usize::from(footing))?,
            glow: Glow {
                source: TerrainId(source),
                level: level.min(Glow::BRIGHTEST),
            },
            lit: lit != 0,
        })
    }
}

pub fn whole(chart: &KnownMap) -> Vec<ChartChange> {
    let runs = chart
        .tiles()
        .cells()
        .chunk_by(Tile::eq)
        .map(|run| (run[0].into(), run.len() as u32))
        .collect();
    vec![ChartChange::Whole {
        width: chart.bounds().width,
        height: chart.bounds().height,
        runs,
    }]
}

/// Of two charts of one size.
pub fn between(old: &KnownMap, new: &KnownMap) -> Vec<ChartChange> {
    let mut lit = Vec::new();
    let mut tiles = Vec::new();
    let mut last_lit = 0;
    let mut last_tile = 0;
    for (index, (old, &new)) in (0..).zip(old.tiles().cells().iter().zip(new.tiles().cells())) {
        if *old == new {
            continue;
        } else if (Tile {
            lit: new.lit,
            ..*old
        }) == new
        {
            lit.push(index - last_lit);
            last_lit = index;
        } else {
            tiles.push((index - last_tile, new.into()));
            last_tile = index;
        }
    }
    let changes = [
        (!lit.is_empty()).then_some(ChartChange::Lit(lit)),
        (!tiles.is_empty()).then_some(ChartChange::Tiles(tiles)),
    ];
    changes.into_iter().flatten().collect()
}

/// `None` if the change makes no sense.
pub fn apply(change: ChartChange, chart: &mut KnownMap) -> Option<()> {
    match change {
        ChartChange::Whole {
            width,
            height,
            runs,
        } => {
            let fits = [width, height]
                .iter()
                .all(|side| (1..=MAX_MAP_SIDE).contains(side));
            (fits
                && runs.iter().map(|&(_, count)| u64::from(count)).sum::<u64>()
                    == (width * height) as u64)
                .then_some(())?;
            *chart = KnownMap::blank(width, height);
            let tiles = runs
                .into_iter()
                .flat_map(|(packed, count)| std::iter::repeat_n(packed.tile(), count as usize));
            for (pos, tile) in chart.bounds().cells().zip(tiles) {
                chart.set(pos, tile?);
            }
            Some(())
        }
        ChartChange::Lit(gaps) => {
            alter(chart, gaps.into_iter().map(|gap| (gap, ())), |tile, ()| {
                Some(Tile {
                    lit: !tile.lit,
                    ..tile
                })
            })
        }
        ChartChange::Tiles(tiles) => alter(chart, tiles.into_iter(), |_, packed| packed.tile()),
    }
}

fn alter<T>(
    chart: &mut KnownMap,
    cells: impl Iterator<Item = (u32, T)>,
    change: fn(Tile, T) -> Option<Tile>,
) -> Option<()> {
    let mut index = 0_i32;
    let width = chart.bounds().width;
    for (gap, value) in cells {
        index = index.checked_add_unsigned(gap)?;
        let pos = Pos::new(index.checked_rem(width)?, index / width);
        chart.set(pos, change(chart.tiles().get(pos)?, value)?);
    }
    Some(())
}
