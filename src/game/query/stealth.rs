//! How easily the hero is noticed.

use super::stats;
use crate::game::state::{Game, HERO};
use crate::rules::{Condition, Stat};
use crate::world::Stance;

/// Returns the distance from which unaware monsters notice the hero, or `None` under rules
/// without stealth.
pub fn notice_range(game: &Game) -> Option<i32> {
    let stealth = &game.rules.stealth;
    let hero = &game.hero.body;
    if stealth.range == 0 {
        return None;
    }
    if hero.is(Condition::Invisible) {
        return Some(0);
    }

    let mut range = stealth.range + stats::total(game, HERO, Stat::Noise);
    let is_lit_up = game.level.map.tile(hero.pos).glow.level > 0 || hero.is(Condition::Burning);
    if is_lit_up {
        range += stealth.glare;
    } else if stats::is_dark(&game.level, hero.pos) {
        range -= stealth.dark;
    }
    if game.hero.stance == Stance::Still {
        range -= stealth.still;
    }
    Some(range.clamp(1, game.rules.ai.notice_radius))
}
