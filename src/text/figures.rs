//! Words the figures of monsters and regions, for whoever tunes the rules.

use std::ops::RangeInclusive;

use serde::Serialize;
use serde_json::json;

use super::names;
use crate::rules::{Ability, Effect, Id, MonsterTrait, Rules};
use crate::sim::{BestiaryEntry, RegionFigures};

/// Writes an average with one decimal place, or with none if that is 0 or the number is 20
/// or more.
pub fn average(number: f64) -> String {
    let tenths = format!("{number:.1}");
    if number >= 20.0 || tenths.ends_with(".0") {
        format!("{number:.0}")
    } else {
        tenths
    }
}

/// Writes "5" or "5-9".
pub fn floor_span(floors: &RangeInclusive<u32>) -> String {
    if floors.start() == floors.end() {
        floors.start().to_string()
    } else {
        format!("{}-{}", floors.start(), floors.end())
    }
}

/// Gives a word for each of a monster's abilities and traits. An ability that wounds is followed by
/// its mean damage.
pub fn abilities_in_words(entry: &BestiaryEntry, rules: &Rules) -> Vec<String> {
    let kind = &rules.monsters[&entry.id];
    let mut words = Vec::new();
    for (ability, &damage) in kind.abilities_in_any_phase().zip(&entry.ability_damage) {
        let mut word = ability_word(ability);
        if damage > 0.0 {
            word += &format!(" {}", average(damage));
        }
        if !words.contains(&word) {
            words.push(word);
        }
    }
    for monster_trait in &kind.traits {
        // These two say where and how a monster is met, and not how it fights.
        if !matches!(monster_trait, MonsterTrait::Mean | MonsterTrait::Resident) {
            words.push(config_word(monster_trait));
        }
    }
    words
}

/// An ability without a name of its own is called after its first effect.
fn ability_word(ability: &Ability) -> String {
    // `on_hit` effects become an ability called "hit", which says nothing of what it does.
    if let Some(name) = ability.name
        && name.as_str() != "hit"
    {
        return names::ability(name);
    }
    match ability.effects.first().map(|roll| roll.effect) {
        Some(Effect::Inflict { condition, .. }) => config_word(&condition),
        Some(Effect::Lay { terrain, .. }) => names::ability(terrain),
        Some(Effect::Damage {
            element: Some(element),
            ..
        }) => config_word(&element),
        Some(effect) => config_word(&json!(effect)["type"]),
        None => config_word(&ability.trigger),
    }
}

/// Returns the word by which the config names `value`.
fn config_word(value: &impl Serialize) -> String {
    json!(value).as_str().unwrap_or_default().replace('_', " ")
}

/// The figures that follow from the settings of a monster or a region.
#[derive(Clone, Debug, PartialEq)]
pub struct KindFigures {
    /// The two or three that fit beside its name.
    pub brief: String,
    pub sentence: String,
}

impl KindFigures {
    /// Works out the figures of the kind `id` in `catalog`. Each that differs from what it is under
    /// the rules `before` is written as "old → new". Returns `None` for a catalog without figures.
    pub fn of(catalog: &str, id: Id, rules: &Rules, before: &Rules) -> Option<Self> {
        match catalog {
            "monsters" => Some(Self::of_monster(id, rules, before)),
            "regions" => Some(Self::of_region(id, rules, before)),
            _ => None,
        }
    }

    fn of_monster(id: Id, rules: &Rules, before: &Rules) -> Self {
        let entry_under = |rules: &Rules| {
            rules.monsters.get(&id)?;
            BestiaryEntry::on_first_floor(rules, id)
        };
        let Some(new) = entry_under(rules) else {
            return Self::never_met("No floor has it.");
        };
        let old = entry_under(before).unwrap_or(new.clone());

        let hp = old_to_new(average(old.hp), average(new.hp));
        let damage = old_to_new(average(old.damage), average(new.damage));
        let speed = old_to_new(old.speed.to_string(), new.speed.to_string());
        let floors = old_to_new(floor_span(&old.floors), floor_span(&new.floors));
        Self {
            brief: format!("{hp} HP, {damage} damage"),
            sentence: format!(
                "Floors {floors}. On the first it has {hp} HP, does {damage} damage a round, \
                 and has speed {speed}."
            ),
        }
    }

    fn of_region(id: Id, rules: &Rules, before: &Rules) -> Self {
        let Some(new) = RegionFigures::of(rules, id) else {
            return Self::never_met("The dungeon is too short to have it.");
        };
        let old = RegionFigures::of(before, id).unwrap_or(new.clone());

        let averages = |figure: fn(&RegionFigures) -> f64| {
            old_to_new(average(figure(&old)), average(figure(&new)))
        };
        let count = averages(|figures| figures.monsters_per_floor);
        let hp = averages(|figures| figures.hp);
        let damage = averages(|figures| figures.damage);
        let gold = averages(|figures| figures.gold_per_stash);
        let floors = old_to_new(floor_span(&old.floors), floor_span(&new.floors));
        Self {
            brief: format!("{hp} HP, {damage} damage"),
            sentence: format!(
                "Floors {floors} average {count} monsters, with {hp} HP and {damage} damage a \
                 round, and {gold} gold in a stash."
            ),
        }
    }

    fn never_met(sentence: &str) -> Self {
        Self {
            brief: "on no floor".to_owned(),
            sentence: sentence.to_owned(),
        }
    }
}

fn old_to_new(old: String, new: String) -> String {
    if old == new {
        new
    } else {
        format!("{old} → {new}")
    }
}
