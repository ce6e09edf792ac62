//! Answers small questions about the hero's health and conditions.

use crate::game::{HeroView, View};
use crate::rules::Condition;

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
