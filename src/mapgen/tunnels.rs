//! Digging: between rooms, and to whatever a vault has cut off.

use super::site::{Claim, Site};
use crate::grid::{Dir, DistanceMap, Pos, Reach, Rect};
use crate::rng::Rng;
use crate::rules::Role;

/// A cut-off pocket with fewer cells than this is filled in instead.
const WORTH_A_TUNNEL: usize = 4;

/// The cheapest straight-sided way from `from` to a goal. `cost` is `None` where it may not dig.
pub fn plan(
    map: &mut DistanceMap,
    bounds: Rect,
    from: Pos,
    is_goal: impl Fn(Pos) -> bool,
    cost: impl Fn(Pos) -> Option<u16>,
) -> Vec<Pos> {
    let goal = map.flood(bounds, from, i32::MAX, |pos| {
        match bounds.inner().contains(pos).then(|| cost(pos)) {
            None | Some(None) => Reach::Blocked,
            _ if is_goal(pos) => Reach::Goal,
            Some(Some(1)) => Reach::Open,
            Some(Some(cost)) => Reach::Costly(cost),
        }
    });
    goal.map(|goal| map.path_back(goal)).unwrap_or_default()
}

/// Tunnels use what is open, and go through a wall rather than along it.
pub fn cost(pos: Pos, is_hard: bool, is_open: impl Fn(Pos) -> bool) -> u16 {
    if is_open(pos) {
        return 1;
    }
    let is_wall = Dir::STRAIGHT.into_iter().any(|dir| is_open(pos.step(dir)));
    2 + 3 * u16::from(is_wall) + 4 * u16::from(is_hard)
}

/// Leaves all ground outside the vaults joined without passing through one.
pub fn join_all(site: &mut Site, rng: &mut Rng) {
    if site.is_drawn {
        return;
    }
    let bounds = site.level.bounds();
    let is_outside =
        |site: &Site, pos: Pos| site.level.is_firm(pos) && site.claims[pos] != Claim::Vault;
    let mut joined = site.claims.map(|_| false);
    let mut part = DistanceMap::straight();
    let mut digger = DistanceMap::straight();
    let hard =
        joined.map(|_| rng.percent(site.stretch.map_or(0, |stretch| stretch.region.winding)));
    let mut is_first = true;
    for start in bounds.inner().cells() {
        if joined[start] || !is_outside(site, start) {
            continue;
        }
        part.flood(bounds, start, i32::MAX, |pos| {
            Reach::open_if(is_outside(site, pos) && !joined[pos])
        });
        let is_wanted = part.reached().len() >= WORTH_A_TUNNEL
            || part
                .reached()
                .iter()
                .any(|&pos| site.claims[pos] == Claim::Porch);
        let touches = part
            .reached()
            .iter()
            .any(|pos| Dir::STRAIGHT.into_iter().any(|dir| joined[pos.step(dir)]));
        let price = |pos: Pos| {
            (site.claims[pos] != Claim::Vault)
                .then(|| cost(pos, hard[pos], |it| is_outside(site, it)))
        };
        let path = if is_wanted && !is_first && !touches {
            plan(&mut digger, bounds, start, |pos| joined[pos], price)
        } else {
            Vec::new()
        };
        if !touches && (!is_wanted || (path.is_empty() && !is_first)) {
            for &pos in part.reached() {
                site.build(pos, Role::Rock);
            }
            continue;
        }
        is_first = false;
        for &pos in part.reached().iter().chain(&path) {
            joined[pos] = true;
            if !site.level.is_firm(pos) {
                site.build(pos, Role::Corridor);
            }
        }
    }
}
