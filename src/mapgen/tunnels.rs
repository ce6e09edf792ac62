//! Digs tunnels: between rooms, and to whatever ground a vault has cut off.

use super::builder::{CellUse, LevelBuilder};
use crate::grid::{ANY_DISTANCE, Dir, DistanceMap, Grid, Pos, Reach, Rect};
use crate::rng::Rng;
use crate::rules::TerrainRole;

/// A cut-off pocket with fewer cells than this is filled in, and gets no tunnel.
const MIN_POCKET_CELLS: usize = 4;

/// The cost of digging one cell, where a step over open ground costs 1.
const ROCK_COST: u16 = 2;
/// This makes a tunnel cross a wall instead of running along it.
const EXTRA_WALL_COST: u16 = 3;
const EXTRA_HARD_ROCK_COST: u16 = 4;

/// Finds routes for tunnels. A route has no diagonal steps, and prefers ground that is already open.
pub struct TunnelPlanner {
    distances: DistanceMap,
    /// Rock that costs more to dig. Avoiding it is what makes tunnels wind.
    is_hard: Grid<bool>,
}

impl TunnelPlanner {
    /// Makes `winding_percent` of the map's cells hard to dig.
    pub fn new(bounds: Rect, winding_percent: u32, rng: &mut Rng) -> Self {
        let mut is_hard = Grid::new(bounds.width, bounds.height, false);
        for pos in bounds.cells() {
            is_hard[pos] = rng.percent(winding_percent);
        }
        Self {
            distances: DistanceMap::without_diagonals(),
            is_hard,
        }
    }

    /// Returns the cells of the cheapest route from `from` to a goal, or nothing if there is none.
    /// The route never touches the edge of the map.
    pub fn route(
        &mut self,
        from: Pos,
        is_goal: impl Fn(Pos) -> bool,
        is_open: impl Fn(Pos) -> bool,
        is_forbidden: impl Fn(Pos) -> bool,
    ) -> Vec<Pos> {
        let bounds = self.is_hard.bounds();
        let reach = |pos: Pos| {
            if !bounds.inner().contains(pos) || is_forbidden(pos) {
                return Reach::Blocked;
            }
            if is_goal(pos) {
                return Reach::Goal;
            }
            if is_open(pos) {
                return Reach::Open;
            }
            let mut cost = ROCK_COST;
            if Dir::STRAIGHT.into_iter().any(|dir| is_open(pos.step(dir))) {
                cost += EXTRA_WALL_COST;
            }
            if self.is_hard[pos] {
                cost += EXTRA_HARD_ROCK_COST;
            }
            Reach::Costly(cost)
        };
        match self.distances.flood(bounds, from, ANY_DISTANCE, reach) {
            Some(goal) => self.distances.path_back(goal),
            None => Vec::new(),
        }
    }
}

/// Connects all ground outside the vaults, so that no path has to lead through a vault. Each pocket
/// of ground is joined by a tunnel to those before it, or else filled in.
pub fn join_all(builder: &mut LevelBuilder, rng: &mut Rng) {
    if builder.is_single_vault {
        return;
    }
    let bounds = builder.level.bounds();
    let winding = builder.region_rules().map_or(0, |region| region.winding);
    let mut planner = TunnelPlanner::new(bounds, winding, rng);
    let mut is_joined = Grid::new(bounds.width, bounds.height, false);
    let mut has_joined_any = false;
    let mut flood = DistanceMap::without_diagonals();

    for start in bounds.inner().cells() {
        let is_open =
            |pos: Pos| builder.level.is_walkable(pos) && builder.uses[pos] != CellUse::Vault;
        if is_joined[start] || !is_open(start) {
            continue;
        }
        flood.flood(bounds, start, ANY_DISTANCE, |pos| {
            Reach::open_if(is_open(pos) && !is_joined[pos])
        });
        let pocket = flood.reached();

        let is_beside_joined = |pos: &Pos| {
            Dir::STRAIGHT
                .into_iter()
                .any(|dir| is_joined[pos.step(dir)])
        };
        let mut tunnel = Vec::new();
        let is_kept = if pocket.iter().any(is_beside_joined) {
            true
        } else if !is_worth_a_tunnel(builder, pocket) {
            false
        } else if has_joined_any {
            let is_in_vault = |pos: Pos| builder.uses[pos] == CellUse::Vault;
            tunnel = planner.route(start, |pos| is_joined[pos], is_open, is_in_vault);
            !tunnel.is_empty()
        } else {
            // The first pocket is the one that the others are joined to.
            true
        };

        if !is_kept {
            for &pos in pocket {
                builder.set_ground(pos, TerrainRole::Rock);
            }
            continue;
        }
        has_joined_any = true;
        for &pos in pocket.iter().chain(&tunnel) {
            is_joined[pos] = true;
            if !builder.level.is_walkable(pos) {
                builder.set_ground(pos, TerrainRole::Corridor);
            }
        }
    }
}

/// Returns whether a pocket is large, or is the way into a vault.
fn is_worth_a_tunnel(builder: &LevelBuilder, pocket: &[Pos]) -> bool {
    pocket.len() >= MIN_POCKET_CELLS
        || pocket
            .iter()
            .any(|&pos| builder.uses[pos] == CellUse::KeptClear)
}
