//! How the hero grows: experience, levels, perks, the recharging of powers, and the companion.

use super::report::{self, Noticed};
use crate::game::query::{actors, perks, powers};
use crate::game::{Event, Game, Refusal};
use crate::mapgen::spawn;
use crate::rules::{Faction, Id};
use crate::world::{Monster, Mood};

/// The companion appears at most this many steps from the hero.
const COMPANION_RANGE: i32 = 5;

/// Adds experience points, and every level that they are enough for.
pub fn gain_xp(game: &mut Game, xp: u32) {
    game.hero.xp = game.hero.xp.saturating_add(xp);
    while !game.is_over() && has_xp_for_next_level(game) {
        level_up(game);
    }
}

fn has_xp_for_next_level(game: &Game) -> bool {
    let needed = game.rules.player.xp_for_level(game.hero.level + 1);
    needed.is_some_and(|needed| game.hero.xp >= needed)
}

fn level_up(game: &mut Game) {
    game.hero.level += 1;
    let level = game.hero.level;
    let hp_gained = game.rules.player.hp_per_level.roll(&mut game.rng);
    game.hero.body.gain_max_hp(hp_gained);
    game.report(Event::LevelChanged { level, up: true });

    // Winning back a level that was drained gives its rewards no second time.
    if level <= game.hero.peak_level {
        return;
    }
    game.hero.peak_level = level;
    if (level as u32).is_multiple_of(game.rules.growth.perk_every) {
        grant_perk(game);
    }
    strengthen_companion(game);
}

/// The `gain_level` effect: gives exactly the experience that the next level needs.
pub fn gain_level(game: &mut Game) -> Noticed {
    let Some(needed) = game.rules.player.xp_for_level(game.hero.level + 1) else {
        return Noticed::No;
    };
    gain_xp(game, needed.saturating_sub(game.hero.xp));
    Noticed::Yes
}

/// Lets the hero choose one more perk.
pub fn grant_perk(game: &mut Game) -> Noticed {
    game.hero.perks_due += 1;
    if perks::choices(&game.hero, &game.rules, &game.setup.seed).is_empty() {
        return Noticed::No;
    }
    report::always(game, Event::PerkDue)
}

pub fn take_perk(game: &mut Game, perk: Id) -> Result<(), Refusal> {
    if !perks::choices(&game.hero, &game.rules, &game.setup.seed).contains(&perk) {
        return Err(Refusal::NotOffered);
    }
    game.hero.perks.push(perk);
    game.hero.perks_due -= 1;
    // A perk can change what the hero sees.
    game.vision.invalidate();
    game.report(Event::PerkTaken(perk));
    Ok(())
}

/// Brings the hero's abilities nearer to ready, and reports each power that becomes ready.
pub fn recharge(game: &mut Game, points: u32) {
    for name in game.hero.body.recharge(points) {
        let powers = powers::all(game, &game.rules);
        if powers.iter().any(|power| power.name == name) {
            game.report(Event::PowerReady(name));
        }
    }
}

/// Powers recharge as the hero sees new cells, so that waiting for them is never the best play.
pub fn recharge_by_exploring(game: &mut Game, newly_seen: u32) {
    let cells_per_point = game.rules.growth.cells_per_recharge;
    if cells_per_point == 0 || newly_seen == 0 {
        return;
    }
    // Cells that are left over count towards the next point.
    let cells = game.hero.cells_seen + newly_seen;
    game.hero.cells_seen = cells % cells_per_point;
    recharge(game, cells / cells_per_point);
}

fn companion_kind(game: &Game) -> Option<Id> {
    let class = game.hero.class?;
    game.rules.classes[&class].companion
}

fn strengthen_companion(game: &mut Game) {
    let companion = companion_kind(game);
    let power_percent = perks::ally_power_percent(&game.hero, &game.rules);
    for monster in game.level.monsters.iter_mut() {
        if Some(monster.kind) == companion && monster.body.is_alive() {
            monster.set_strength_percent(power_percent);
        }
    }
}

/// Brings the companion of the hero's class to the hero's side, unless it is on this floor already.
pub fn call_companion(game: &mut Game) {
    let Some(kind) = companion_kind(game) else {
        return;
    };
    let is_companion = |monster: &Monster| monster.kind == kind && monster.is_ally();
    if game.level.monsters.iter().any(is_companion) || actors::is_floor_full(game) {
        return;
    }
    let Some(pos) = actors::free_cell_near(game, game.hero.body.pos, COMPANION_RANGE) else {
        return;
    };

    // It is made as on floor 1, because it grows with the hero's level and not with depth.
    let mut companion = spawn::monster(&game.rules, kind, 1, pos, &mut game.rng);
    companion.set_strength_percent(perks::ally_power_percent(&game.hero, &game.rules));
    companion.faction = Faction::Hero;
    companion.mood = Mood::Wandering;
    companion.disguise = None;
    game.level.monsters.add(companion);
}
