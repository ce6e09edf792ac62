//! Describes changes to stats.

use crate::rules::{Modifiers, Stat};
use crate::text::listed;

/// Lists the changes, as in "+2 armor and -10% speed", or returns `None` if there are none.
pub fn modifiers_phrase(modifiers: &Modifiers) -> Option<String> {
    let phrases: Vec<String> = Stat::ALL
        .into_iter()
        .filter(|&stat| modifiers.of(stat) != 0)
        .map(|stat| stat_phrase(stat, modifiers.of(stat)))
        .collect();
    if phrases.is_empty() {
        return None;
    }
    Some(listed(&phrases, "and"))
}

fn stat_phrase(stat: Stat, amount: i32) -> String {
    match stat {
        Stat::Hit => format!("{amount:+} to hit"),
        Stat::Damage => format!("{amount:+} melee damage"),
        Stat::MissileDamage => format!("{amount:+} missile damage"),
        Stat::Armor => format!("{amount:+} armor"),
        Stat::Protection => format!("{amount:+} against magic"),
        Stat::Soak => format!("{:+}% damage taken", -amount),
        Stat::Strength => format!("{amount:+} strength"),
        Stat::Speed => format!("{amount:+}% speed"),
        Stat::Noise => {
            let change = if amount > 0 { "worse" } else { "better" };
            format!("stealth {change} by {}", amount.abs())
        }
        Stat::Sneak => format!("{amount:+}% damage to unaware enemies"),
        Stat::Gold => format!("{amount:+}% gold found"),
        Stat::Might => format!("{amount:+}% damage dealt"),
    }
}
