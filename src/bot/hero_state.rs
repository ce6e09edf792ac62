//! Answers small questions about the hero's health and conditions.

use super::items::kind_of;
use crate::game::{HeroView, View};
use crate::rules::{Bonuses, Condition, Stat};

/// Whether the hero has less than `percent` of the maximum HP.
pub fn is_health_below(hero: &HeroView, percent: i64) -> bool {
    i64::from(hero.hp) * 100 < i64::from(hero.max_hp) * percent
}

pub fn can_walk(view: View) -> bool {
    !view.is(Condition::Held) && !view.is(Condition::Stuck)
}

/// Whether the hero could pick something up or take the stairs.
pub fn can_reach_the_floor(view: View) -> bool {
    !view.is(Condition::Levitating) && !view.is(Condition::Held)
}

/// Lists the bonuses of the hero's class and perks.
pub fn innate_bonuses(view: View<'_>) -> impl Iterator<Item = Bonuses<'_>> {
    let rules = view.rules();
    let class = view.class().map(|id| rules.classes[&id].bonuses(id));
    let perks = view.perks().iter().map(|&id| rules.perks[&id].bonuses(id));
    class.into_iter().chain(perks)
}

/// Returns the hero's speed before haste or slowness, where 1 is the usual.
pub fn base_speed(view: View) -> f64 {
    let innate = innate_bonuses(view).map(|bonuses| bonuses.stats);
    let kinds = view
        .equipped()
        .filter_map(|(_, item)| kind_of(&item, view.rules()));
    let sources = innate.chain(kinds.map(|kind| &kind.stats));
    let bonus: i32 = sources.map(|stats| stats.of(Stat::Speed)).sum();
    (1.0 + f64::from(bonus) / 100.0).max(0.25)
}
