//! The difference between one scene and the next.

use serde::{Deserialize, Serialize};

use crate::grid::Pos;
use crate::rules::MAX_MAP_SIDE;
use crate::text::{Badge, Figure, Scene, Stats, Thing, clean};
use crate::world::Chart;

/// Stored by number, so add new kinds at the end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Change {
    Turns(u64),
    Depth(u32),
    /// By this many columns and rows.
    Moved(i32, i32),
    Stats(Stats),
    Monsters(Vec<Figure>),
    Things(Vec<Thing>),
    Gear(Vec<String>),
    Badges(Vec<Badge>),
    Chart {
        width: i32,
        height: i32,
        cells: Vec<u8>,
    },
    /// Cells that came into sight or left it, each as its distance from the one before.
    Light(Vec<u32>),
    /// Cells whose tile changed, likewise, each with its new byte.
    Tiles(Vec<(u32, u8)>),
}

/// What turns `old` into `new`, whose chart is given apart so that it need not be copied.
pub fn between(old: &Scene, new: Scene, chart: &Chart) -> Vec<Change> {
    let mut changes = if old.depth == new.depth && old.chart.bounds() == chart.bounds() {
        chart_changes(&old.chart, chart)
    } else {
        vec![Change::Chart {
            width: chart.bounds().width,
            height: chart.bounds().height,
            cells: chart.bytes().to_vec(),
        }]
    };
    let others = [
        (old.turn != new.turn).then(|| Change::Turns(new.turn - old.turn)),
        (old.depth != new.depth).then_some(Change::Depth(new.depth)),
        (old.hero != new.hero).then_some(Change::Moved(new.hero.x - old.hero.x, new.hero.y - old.hero.y)),
        (old.stats != new.stats).then_some(Change::Stats(new.stats)),
        (old.monsters != new.monsters).then_some(Change::Monsters(new.monsters)),
        (old.things != new.things).then_some(Change::Things(new.things)),
        (old.gear != new.gear).then_some(Change::Gear(new.gear)),
        (old.badges != new.badges).then_some(Change::Badges(new.badges)),
    ];
    changes.extend(others.into_iter().flatten());
    changes
}

fn chart_changes(old: &Chart, new: &Chart) -> Vec<Change> {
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
    let changes =
        [(!light.is_empty()).then_some(Change::Light(light)), (!tiles.is_empty()).then_some(Change::Tiles(tiles))];
    changes.into_iter().flatten().collect()
}

/// `None` if the changes make no sense, which happens only in a damaged file.
pub fn apply(changes: Vec<Change>, scene: &mut Scene) -> Option<()> {
    for change in changes {
        match change {
            Change::Turns(turns) => scene.turn = scene.turn.checked_add(turns)?,
            Change::Depth(depth) => scene.depth = depth,
            Change::Moved(dx, dy) => {
                scene.hero = Pos::new(scene.hero.x.checked_add(dx)?, scene.hero.y.checked_add(dy)?)
            }
            Change::Stats(stats) => scene.stats = stats,
            Change::Monsters(monsters) => scene.monsters = monsters,
            Change::Things(things) => scene.things = things,
            Change::Gear(gear) => scene.gear = gear,
            Change::Badges(badges) => scene.badges = badges,
            Change::Chart { width, height, cells } => {
                let fits = [width, height].iter().all(|side| (1..=MAX_MAP_SIDE).contains(side));
                (fits && cells.len() == (width * height) as usize).then_some(())?;
                scene.chart = Chart::blank(width, height);
                scene.chart.bytes_mut().copy_from_slice(&cells);
            }
            Change::Light(gaps) => {
                alter(&mut scene.chart, gaps.into_iter().map(|gap| (gap, ())), |cell, ()| cell ^ Chart::LIT)?
            }
            Change::Tiles(tiles) => alter(&mut scene.chart, tiles.into_iter(), |_, byte| byte)?,
        }
    }
    let figures = scene.monsters.iter().map(|monster| monster.pos).chain(scene.things.iter().map(|thing| thing.pos));
    figures.chain([scene.hero]).all(|pos| scene.chart.bounds().contains(pos)).then_some(())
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

/// Makes a change from a file safe to show.
pub fn disarm(change: &mut Change) {
    if let Change::Monsters(monsters) = change {
        monsters.iter_mut().for_each(|monster| monster.health_percent = monster.health_percent.min(100));
    }
    let texts: Vec<&mut String> = match change {
        Change::Monsters(monsters) => monsters.iter_mut().flat_map(|it| [&mut it.name, &mut it.state]).collect(),
        Change::Things(things) => things.iter_mut().map(|thing| &mut thing.name).collect(),
        Change::Gear(gear) => gear.iter_mut().collect(),
        Change::Badges(badges) => badges.iter_mut().map(|badge| &mut badge.name).collect(),
        _ => return,
    };
    texts.into_iter().for_each(|text| *text = clean(&text[..text.floor_char_boundary(super::chunk::MAX_TEXT_BYTES)]));
}
