//! What the hero's level brings: the perks on offer, and the strength of allies.

use crate::rng::{Rng, Seed, Stream};
use crate::rules::{Id, PerkKind, Rules};
use crate::world::Hero;

/// The choices for the hero's nth perk are drawn from the random stream with this number plus n.
const FIRST_PERK_STREAM: u64 = 1 << 32;

/// Lists the perks that the hero may choose from now. It is empty unless a perk is due.
///
/// The list depends only on the seed and on the perks taken so far, so that neither waiting nor
/// fighting can change it.
pub fn choices(hero: &Hero, rules: &Rules, seed: &Seed) -> Vec<Id> {
    if hero.perks_due == 0 {
        return Vec::new();
    }
    let perk_number = hero.perks.len() as u32 + 1;
    let level_of_this_perk = perk_number * rules.growth.perk_every.max(1);

    let mut candidates: Vec<(Id, u32)> = Vec::new();
    for (&id, perk) in rules.perks.iter() {
        let is_unlocked = perk.min_level as u32 <= level_of_this_perk;
        if is_unlocked && suits_class(perk, hero) && !hero.perks.contains(&id) {
            candidates.push((id, perk.weight));
        }
    }

    let stream = Stream::PerRun(FIRST_PERK_STREAM + u64::from(perk_number));
    let mut rng = Rng::stream(seed, stream);
    let mut choices = Vec::new();
    while choices.len() < rules.growth.perk_choices {
        let Some(drawn) = rng.weighted(candidates.iter().copied()) else {
            break;
        };
        candidates.retain(|&(id, _)| id != drawn);
        choices.push(drawn);
    }
    choices
}

fn suits_class(perk: &PerkKind, hero: &Hero) -> bool {
    perk.classes.is_empty()
        || hero
            .class
            .is_some_and(|class| perk.classes.contains(&class))
}

/// Returns the strength of the hero's companion and summons, in percent of their kind's.
pub fn ally_power_percent(hero: &Hero, rules: &Rules) -> u32 {
    let levels_gained = hero.peak_level as u32 - 1;
    100 + rules.growth.ally_percent_per_level * levels_gained
}
