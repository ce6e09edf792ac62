//! Drawn rooms. A mistake in a drawing is reported at its own row and column.

use super::{Fault, out_of_order, unknown, unknown_in};
use crate::grid::{Dir, DistanceMap, Grid, Pos, Reach, Rect};
use crate::rules::{BUILT_IN_GLYPHS, Flags, Id, Rules, Stamp, Vault};

pub fn check(rules: &Rules) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (&id, vault) in rules.vaults.iter() {
        let name = id.as_str();
        faults.extend(out_of_order(
            &["vaults", name],
            ("min_depth", vault.min_depth.into()),
            ("max_depth", vault.max_depth.into()),
        ));
        faults.extend(unknown_in(
            &["vaults", name, "regions"],
            vault.regions.iter().copied(),
            "region",
            &rules.regions,
        ));
        let before = faults.len();
        for (glyph, stamp) in &vault.legend {
            faults.extend(in_stamp(
                &["vaults", name, "legend", &glyph.char().to_string()],
                stamp,
                vault,
                rules,
            ));
        }
        for (index, stamp) in vault.remedies.iter().enumerate() {
            faults.extend(in_stamp(
                &["vaults", name, "remedies", &index.to_string()],
                stamp,
                vault,
                rules,
            ));
        }
        if faults.len() == before {
            faults.extend(
                Drawing {
                    name,
                    vault,
                    rules,
                    glyphs: vault.drawing(),
                }
                .first_fault(),
            );
        }
        faults.extend(posts_a_unique_twice(id, vault, rules));
    }
    faults
}

fn in_stamp(path: &[&str], stamp: &Stamp, vault: &Vault, rules: &Rules) -> Vec<Fault> {
    let mut faults = Vec::from_iter(
        stamp
            .terrain
            .iter()
            .filter_map(|&id| unknown(path, id, "terrain", &rules.terrain)),
    );
    faults.extend(
        stamp
            .monster
            .and_then(|id| unknown(path, id, "monster", &rules.monsters)),
    );
    faults.extend(
        stamp
            .item
            .and_then(|id| unknown(path, id, "item", &rules.items)),
    );
    faults.extend(
        stamp
            .trap
            .and_then(|id| unknown(path, id, "trap", &rules.traps)),
    );
    let is_final = |glyph: char| match vault.stamp(glyph) {
        Some(other) => other.any_of.is_empty() && other.one_of.is_empty(),
        None => "#.+*".contains(glyph),
    };
    if let Some(glyph) = stamp
        .any_of
        .chars()
        .chain(stamp.one_of.chars())
        .find(|&glyph| !is_final(glyph))
    {
        let message = format!(
            "`{glyph}` cannot stand in for another glyph: it must be one of `#.+*`, or in the legend with no choice of its own"
        );
        faults.push(Fault::error(path, message));
    }
    faults
}

fn posts_a_unique_twice(id: Id, vault: &Vault, rules: &Rules) -> Option<Fault> {
    let is_unique = |monster: &Id| rules.monsters.get(monster).is_some_and(|kind| kind.unique);
    let unique = vault
        .legend
        .values()
        .filter(|_| vault.floor.is_some())
        .filter_map(|it| it.monster)
        .filter(is_unique);
    unique.into_iter().find_map(|monster| {
        let posts = |other: &Vault| {
            other.floor.is_some() && other.legend.values().any(|it| it.monster == Some(monster))
        };
        let twin = rules
            .vaults
            .iter()
            .find(|&(&other, it)| other < id && posts(it))
            .map(|(other, _)| format!("`vaults.{other}` places"));
        let twin = twin.or_else(|| {
            rules
                .is_guardian(monster)
                .then(|| "a region is closed by".to_owned())
        })?;
        Some(Fault::error(
            &["vaults", id.as_str(), "floor"],
            format!("{twin} `{monster}` already, and a unique comes only once"),
        ))
    })
}

struct Drawing<'a> {
    name: &'a str,
    vault: &'a Vault,
    rules: &'a Rules,
    glyphs: Grid<char>,
}

impl Drawing<'_> {
    fn first_fault(&self) -> Option<Fault> {
        let cells = || {
            self.glyphs
                .bounds()
                .cells()
                .filter(|&pos| self.glyphs[pos] != ' ')
        };
        let width = self.glyphs.width();
        let height = self.glyphs.height();
        if let Some(pos) = cells().find(|&pos| {
            !BUILT_IN_GLYPHS.contains(self.glyphs[pos])
                && self.vault.stamp(self.glyphs[pos]).is_none()
        }) {
            let glyph = self.glyphs[pos];
            let message = format!(
                "`{}` is not in its `legend`; the built-in glyphs are # . + * < > and space",
                glyph.escape_debug()
            );
            // Its entry may have been left out for a mistake of its own.
            return Some(self.fault(pos, &message).or(
                &["vaults", self.name, "legend", &glyph.to_string()],
                message,
            ));
        } else if !cells().any(|pos| !self.is_wall(pos)) {
            return Some(self.fault(Pos::default(), "it has no ground"));
        } else if self.vault.floor.is_some() && !self.vault.fits(width, height, &self.rules.dungeon)
        {
            let floor = &self.rules.dungeon;
            let margin = if self.vault.is_whole_floor() {
                ""
            } else {
                ", and needs 2 free cells on each side"
            };
            let message = format!(
                "it is {width} by {height}{margin}, which is too large for a floor of {} by {}",
                floor.width, floor.height
            );
            return Some(
                self.fault(Pos::default(), &message)
                    .or(&["dungeon", "width"], &message)
                    .or(&["dungeon", "height"], message),
            );
        }
        let second = |stairs: char| cells().filter(|&pos| self.glyphs[pos] == stairs).nth(1);
        self.ragged_row()
            .or_else(|| Some(self.fault(second('<').or(second('>'))?, "it has these stairs twice")))
            .or_else(|| self.sealed_part())
    }

    /// A row that ends early must end in a wall or a door, or the room would leak.
    fn ragged_row(&self) -> Option<Fault> {
        let rows = self.vault.rows();
        let lengths: Vec<i32> = rows
            .iter()
            .map(|(_, row)| row.chars().count() as i32)
            .collect();
        let is_a_box = rows.iter().all(|(_, row)| !row.starts_with(' '));
        let usual = lengths
            .iter()
            .copied()
            .max_by_key(|length| lengths.iter().filter(|&other| other == length).count())?;
        let is_alone = lengths.iter().filter(|&&length| length != usual).count() == 1;
        let (y, &length) = (0..)
            .zip(&lengths)
            .find(|&(_, &length)| length == 0 || (is_a_box && is_alone && length != usual))?;
        let message = format!("this row has {length} glyphs, and the others have {usual}");
        Some(self.fault(Pos::new(length.min(usual), y), &message))
    }

    fn sealed_part(&self) -> Option<Fault> {
        let bounds = self.glyphs.bounds().grown(1);
        let find = |glyph: char| {
            self.glyphs
                .bounds()
                .cells()
                .find(|&pos| self.glyphs[pos] == glyph)
        };
        let is_whole = self.vault.is_whole_floor();
        let start = if is_whole {
            find('<')?
        } else {
            Pos::new(-1, -1)
        };
        // Shifted, so that the flood has a rim to go round in.
        let flood = |is_open: &dyn Fn(Pos) -> bool| {
            let area = Rect::new(0, 0, bounds.width, bounds.height);
            let mut map = DistanceMap::straight();
            map.flood(area, start.offset(1, 1), i32::MAX, |pos| {
                let pos = pos.offset(-1, -1);
                Reach::open_if(if self.is_outside(pos) {
                    !is_whole
                } else {
                    is_open(pos)
                })
            });
            move |pos: Pos| map.get(pos.offset(1, 1)).is_some()
        };
        let drawn = || {
            self.glyphs
                .bounds()
                .cells()
                .filter(|&pos| !self.is_outside(pos) && !self.is_wall(pos))
        };
        if let Some(pos) = drawn()
            .find(|pos| is_whole && Dir::ALL.iter().any(|&dir| self.is_outside(pos.step(dir))))
        {
            return Some(self.fault(
                pos,
                "a vault with both stairs is a whole floor, and needs walls all round",
            ));
        }
        let can_be_reached = flood(&|pos| !self.is_wall(pos));
        if let Some(pos) = drawn().find(|&pos| !can_be_reached(pos)) {
            return Some(self.fault(
                pos,
                "this part is sealed off; give it a door `+` or a gap in the wall",
            ));
        }
        let is_safely_reached = flood(&|pos| self.is_always_firm(pos));
        let stairs = [find('<'), find('>')]
            .into_iter()
            .flatten()
            .find(|&pos| !is_safely_reached(pos))?;
        Some(self.fault(
            stairs,
            "these stairs must be reachable on safe ground, without a key or a bridge",
        ))
    }

    fn is_outside(&self, pos: Pos) -> bool {
        self.glyphs.get(pos).is_none_or(|glyph| glyph == ' ')
    }

    /// Whatever it becomes.
    fn is_wall(&self, pos: Pos) -> bool {
        self.vault
            .outcomes(self.glyphs[pos])
            .into_iter()
            .all(|glyph| match self.vault.stamp(glyph) {
                Some(stamp) => stamp
                    .terrain
                    .iter()
                    .any(|id| self.rules.terrain[id].role.is_wall()),
                None => glyph == '#',
            })
    }

    fn is_always_firm(&self, pos: Pos) -> bool {
        self.vault
            .outcomes(self.glyphs[pos])
            .into_iter()
            .all(|glyph| match self.vault.stamp(glyph) {
                Some(stamp) => !stamp
                    .terrain
                    .iter()
                    .any(|id| self.rules.terrain[id].flags.contains(Flags::OBSTACLE)),
                None => glyph != '#',
            })
    }

    fn fault(&self, pos: Pos, message: &str) -> Fault {
        let (row, margin) = self
            .vault
            .rows()
            .get(pos.y as usize)
            .map_or((0, 0), |&(start, _)| start);
        Fault::error(
            &["vaults", self.name, "map"],
            format!("in the map of `vaults.{}`, {message}", self.name),
        )
        .at_cell(row, margin + pos.x as usize)
    }
}
