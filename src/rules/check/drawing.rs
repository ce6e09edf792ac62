//! Checks the map of a vault. A mistake is reported at its own row and column.

use super::RuleError;
use crate::grid::{ANY_DISTANCE, DistanceMap, Grid, Pos, Reach, Rect};
use crate::rules::{BUILT_IN_GLYPHS, Id, Rules, TerrainFlags, TerrainKind, Vault};

/// Returns the first mistake in the vault's map. All terrain that its legend names must exist.
pub fn first_error(id: Id, vault: &Vault, rules: &Rules) -> Option<RuleError> {
    let drawing = Drawing {
        id: id.as_str(),
        vault,
        rules,
        glyphs: vault.drawing(),
    };
    drawing.check().err()
}

struct Drawing<'a> {
    id: &'a str,
    vault: &'a Vault,
    rules: &'a Rules,
    glyphs: Grid<char>,
}

impl Drawing<'_> {
    fn check(&self) -> Result<(), RuleError> {
        self.check_glyphs_are_known()?;
        if self.open_cells().next().is_none() {
            return Err(self.error_at(Pos::default(), "it has no ground"));
        }
        self.check_fits_its_floor()?;
        self.check_row_lengths()?;
        self.check_stairs_come_once()?;
        self.check_whole_floor_is_enclosed()?;
        self.check_everything_is_reachable()
    }

    fn check_glyphs_are_known(&self) -> Result<(), RuleError> {
        for pos in self.glyphs.bounds().cells() {
            let glyph = self.glyphs[pos];
            if BUILT_IN_GLYPHS.contains(glyph) || self.vault.legend_entry(glyph).is_some() {
                continue;
            }
            let message = format!(
                "`{}` is not in its `legend`; the built-in glyphs are # . + * < > and space",
                glyph.escape_debug()
            );
            // The loader may have dropped the legend's entry for a mistake of its own.
            let entry = ["vaults", self.id, "legend", &glyph.to_string()];
            return Err(self.error_at(pos, &message).or_blame(&entry, message));
        }
        Ok(())
    }

    /// A vault with a `floor` must fit. A random one that is too large is only left out.
    fn check_fits_its_floor(&self) -> Result<(), RuleError> {
        let dungeon = &self.rules.dungeon;
        let width = self.glyphs.width();
        let height = self.glyphs.height();
        if self.vault.floor.is_none() || self.vault.fits(width, height, dungeon) {
            return Ok(());
        }

        let margin = if self.vault.is_whole_floor() {
            ""
        } else {
            ", and needs 2 free cells on each side"
        };
        let message = format!(
            "it is {width} by {height}{margin}, which is too large for a floor of {} by {}",
            dungeon.width, dungeon.height
        );
        Err(self
            .error_at(Pos::default(), &message)
            .or_blame(&["dungeon", "width"], &message)
            .or_blame(&["dungeon", "height"], message))
    }

    /// Catches an empty row, and a slip of the hand in a rectangular vault: one row whose length
    /// differs from all the others.
    fn check_row_lengths(&self) -> Result<(), RuleError> {
        let rows = self.vault.rows();
        let lengths: Vec<usize> = rows.iter().map(|row| row.glyphs.chars().count()).collect();
        let rows_of_length =
            |length: usize| lengths.iter().filter(|&&other| other == length).count();
        let Some(&usual) = lengths.iter().max_by_key(|&&length| rows_of_length(length)) else {
            return Ok(());
        };
        let has_straight_left_side = rows.iter().all(|row| !row.glyphs.starts_with(' '));
        let has_one_odd_row = has_straight_left_side && rows_of_length(usual) + 1 == rows.len();

        for (y, &length) in lengths.iter().enumerate() {
            if length == 0 || (has_one_odd_row && length != usual) {
                let pos = Pos::new(length.min(usual) as i32, y as i32);
                let message = format!("this row has {length} glyphs, and the others have {usual}");
                return Err(self.error_at(pos, &message));
            }
        }
        Ok(())
    }

    fn check_stairs_come_once(&self) -> Result<(), RuleError> {
        for stairs in ['<', '>'] {
            if let Some(second) = self.cells_with(stairs).nth(1) {
                return Err(self.error_at(second, "it has these stairs twice"));
            }
        }
        Ok(())
    }

    fn check_whole_floor_is_enclosed(&self) -> Result<(), RuleError> {
        if !self.vault.is_whole_floor() {
            return Ok(());
        }
        for pos in self.open_cells() {
            if pos
                .neighbors()
                .into_iter()
                .any(|beside| self.is_outside(beside))
            {
                let message =
                    "a vault with both stairs is a whole floor, and needs walls all round";
                return Err(self.error_at(pos, message));
            }
        }
        Ok(())
    }

    fn check_everything_is_reachable(&self) -> Result<(), RuleError> {
        let is_reachable = self.reachable(|pos| !self.is_always_wall(pos));
        if let Some(pos) = self.open_cells().find(|&pos| !is_reachable[pos]) {
            let message = "this part is sealed off; give it a door `+` or a gap in the wall";
            return Err(self.error_at(pos, message));
        }

        let is_safely_reachable = self.reachable(|pos| self.is_always_walkable(pos));
        let mut stairs = self.cells_with('<').chain(self.cells_with('>'));
        if let Some(pos) = stairs.find(|&pos| !is_safely_reachable[pos]) {
            let message =
                "these stairs must be reachable on safe ground, without a key or a bridge";
            return Err(self.error_at(pos, message));
        }
        Ok(())
    }

    /// Marks the cells that the hero can reach over `passable` ones, without diagonal steps. The
    /// hero starts on the up-stairs of a whole floor, and outside any other vault.
    fn reachable(&self, passable: impl Fn(Pos) -> bool) -> Grid<bool> {
        let is_whole_floor = self.vault.is_whole_floor();
        let start = match self.cells_with('<').next() {
            Some(stairs) if is_whole_floor => stairs,
            _ => Pos::new(-1, -1),
        };

        // The flood runs on a grid with one more cell on each side, so that it can go round the vault.
        let bounds = self.glyphs.bounds();
        let to_padded = |pos: Pos| pos.offset(1, 1);
        let padded = Rect::new(0, 0, bounds.width + 2, bounds.height + 2);
        let mut distances = DistanceMap::without_diagonals();
        distances.flood(padded, to_padded(start), ANY_DISTANCE, |padded_pos| {
            let pos = padded_pos.offset(-1, -1);
            if self.is_outside(pos) {
                Reach::open_if(!is_whole_floor)
            } else {
                Reach::open_if(passable(pos))
            }
        });

        let mut is_reached = self.glyphs.map(|_| false);
        for pos in bounds.cells() {
            is_reached[pos] = distances.get(to_padded(pos)).is_some();
        }
        is_reached
    }

    fn cells_with(&self, glyph: char) -> impl Iterator<Item = Pos> {
        self.glyphs
            .bounds()
            .cells()
            .filter(move |&pos| self.glyphs[pos] == glyph)
    }

    /// Returns the cells of the vault that may turn out as something other than wall.
    fn open_cells(&self) -> impl Iterator<Item = Pos> {
        let cells = self.glyphs.bounds().cells();
        cells.filter(|&pos| !self.is_outside(pos) && !self.is_always_wall(pos))
    }

    fn is_outside(&self, pos: Pos) -> bool {
        self.glyphs.get(pos).is_none_or(|glyph| glyph == ' ')
    }

    /// Returns whether the cell is wall, whichever of its random choices it gets.
    fn is_always_wall(&self, pos: Pos) -> bool {
        let outcomes = self.vault.outcomes(self.glyphs[pos]);
        outcomes
            .iter()
            .all(|&glyph| self.is_wall_or_has(glyph, |kind| kind.role.is_wall()))
    }

    /// Returns whether the cell is free of obstacles, whichever of its random choices it gets.
    fn is_always_walkable(&self, pos: Pos) -> bool {
        let is_obstacle = |kind: &TerrainKind| kind.flags.contains(TerrainFlags::OBSTACLE);
        let outcomes = self.vault.outcomes(self.glyphs[pos]);
        !outcomes
            .iter()
            .any(|&glyph| self.is_wall_or_has(glyph, is_obstacle))
    }

    /// Returns whether `glyph` is the built-in wall, or stands for some terrain that `matches`.
    fn is_wall_or_has(&self, glyph: char, matches: impl Fn(&TerrainKind) -> bool) -> bool {
        match self.vault.legend_entry(glyph) {
            Some(entry) => entry
                .terrain
                .iter()
                .any(|id| matches(&self.rules.terrain[id])),
            None => glyph == '#',
        }
    }

    /// Returns an error that points at `pos` in the text of the vault's `map`.
    fn error_at(&self, pos: Pos, message: &str) -> RuleError {
        let message = format!("in the map of `vaults.{}`, {message}", self.id);
        let error = RuleError::error(&["vaults", self.id, "map"], message);
        match self.vault.rows().get(pos.y as usize) {
            Some(row) => error.at_cell(row.line, row.column + pos.x as usize),
            None => error.at_cell(0, 0),
        }
    }
}
