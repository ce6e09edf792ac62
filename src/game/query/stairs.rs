//! Whether the hero may take the stairs, and where they lead.

use super::actors;
use crate::game::action::Refusal;
use crate::game::state::Game;
use crate::rules::{Ascend, Condition, Rules, TerrainRole, WinCondition};

/// Returns the floor that the up-stairs of `depth` lead to. Floor 0 is the way out.
pub fn floor_above(rules: &Rules, depth: u32, has_prize: bool) -> u32 {
    let skips_floors = has_prize && rules.climb.short;
    if !skips_floors {
        return depth.saturating_sub(1);
    }
    // The short climb stops only at the guardians' floors and at floor 1.
    (1..depth)
        .rfind(|&above| above == 1 || has_guardian(rules, above))
        .unwrap_or(0)
}

fn has_guardian(rules: &Rules, depth: u32) -> bool {
    rules
        .region_at(depth)
        .is_some_and(|here| here.is_last_floor && here.region.guardian.is_some())
}

/// Checks that the rules let the hero go up from this floor.
pub fn check_way_up(game: &Game) -> Result<(), Refusal> {
    let ascend = game.rules.dungeon.ascend;
    if ascend == Ascend::Never {
        return Err(Refusal::WayUpSealed);
    }
    if game.hero.has_prize || (ascend == Ascend::Always && game.level.depth > 1) {
        return Ok(());
    }
    // Where picking up the prize ends the run, fetching it would open no way up.
    if game.rules.prize.win == WinCondition::PickUp {
        Err(Refusal::WayUpSealed)
    } else {
        Err(Refusal::NeedsPrize)
    }
}

pub fn check_descend(game: &Game) -> Result<(), Refusal> {
    if game.level.map.role(game.hero.body.pos) != TerrainRole::StairsDown {
        return Err(Refusal::NoStairsDown);
    }
    check_can_walk(game)
}

pub fn check_ascend(game: &Game) -> Result<(), Refusal> {
    if game.level.map.role(game.hero.body.pos) != TerrainRole::StairsUp {
        return Err(Refusal::NoStairsUp);
    }
    check_can_walk(game)?;
    check_way_up(game)
}

fn check_can_walk(game: &Game) -> Result<(), Refusal> {
    if game.hero.body.is(Condition::Levitating) {
        Err(Refusal::Floating)
    } else if actors::is_hero_held(game) {
        Err(Refusal::Held)
    } else {
        Ok(())
    }
}
