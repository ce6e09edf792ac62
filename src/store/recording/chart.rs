//! The difference between one chart and the next.

use serde::{Deserialize, Serialize};

use crate::rules::MAX_MAP_SIDE;
use crate::world::Chart;

/// Stored by number, so add new kinds at the end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ChartChange {
    Whole {
        width: i32,
        height: i32,
        cells: Vec<u8>,
    },
    /// Cells that came into sight or left it, each as its distance from the one before.
    Lit(Vec<u32>),
    /// Cells whose tile changed, likewise, each with its new byte.
    Tiles(Vec<(u32, u8)>),
}

pub fn whole(chart: &Chart) -> Vec<ChartChange> {
    vec![ChartChange::Whole {
        width: chart.bounds().width,
        height: chart.bounds().height,
        cells: chart.bytes().to_vec(),
    }]
}

/// Of two charts of one size.
pub fn between(old: &Chart, new: &Chart) -> Vec<ChartChange> {
    const STRETCH: usize = 256;
    let (mut light, mut tiles) = (Vec::new(), Vec::new());
    let (mut last_light, mut last_tile) = (0, 0);
    // Comparing whole stretches first keeps a step on a huge map cheap.
    let stretches = old.bytes().chunks(STRETCH).zip(new.bytes().chunks(STRETCH)).enumerate();
    for (stretch, (old, new)) in stretches.filter(|(_, (old, new))| old != new) {
        for (index, (old, &new)) in ((stretch * STRETCH) as u32..).zip(old.iter().zip(new)) {
            match old ^ new {
                0 => {}
                Chart::LIT => light.push(index - std::mem::replace(&mut last_light, index)),
                _ => tiles.push((index - std::mem::replace(&mut last_tile, index), new)),
            }
        }
    }
    let changes = [
        (!light.is_empty()).then_some(ChartChange::Lit(light)),
        (!tiles.is_empty()).then_some(ChartChange::Tiles(tiles)),
    ];
    changes.into_iter().flatten().collect()
}

/// `None` if the change makes no sense.
pub fn apply(change: ChartChange, chart: &mut Chart) -> Option<()> {
    match change {
        ChartChange::Whole { width, height, cells } => {
            let fits = [width, height].iter().all(|side| (1..=MAX_MAP_SIDE).contains(side));
            (fits && cells.len() == (width * height) as usize).then_some(())?;
            *chart = Chart::blank(width, height);
            chart.bytes_mut().copy_from_slice(&cells);
            Some(())
        }
        ChartChange::Lit(gaps) => alter(chart, gaps.into_iter().map(|gap| (gap, ())), |cell, ()| cell ^ Chart::LIT),
        ChartChange::Tiles(tiles) => alter(chart, tiles.into_iter(), |_, byte| byte),
    }
}

fn alter<T>(chart: &mut Chart, cells: impl Iterator<Item = (u32, T)>, change: fn(u8, T) -> u8) -> Option<()> {
    let mut index: usize = 0;
    for (gap, value) in cells {
        index = index.checked_add(gap as usize)?;
        let cell = chart.bytes_mut().get_mut(index)?;
        *cell = change(*cell, value);
    }
    Some(())
}
