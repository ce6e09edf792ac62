//! Describes classes, perks and powers, and the services that the hero can pay for.

use super::ability::{self, Owner};
use super::bonuses::bonus_sentences;
use super::effect::{DamageScale, effects_phrase};
use super::push_flavor_text;
use crate::game::{ItemView, PowerView, View};
use crate::rules::{Ability, Bonuses, Circumstance, Id, Rules, Service, Trigger};
use crate::text::grammar::Noun;
use crate::text::{capitalized, listed, names};

/// Describes a class of hero: what it starts with, and what it can do.
pub fn hero_class(id: Id, rules: &Rules) -> Vec<String> {
    let class = &rules.classes[&id];
    let mut lines = Vec::new();
    push_flavor_text(&mut lines, &class.description);
    let possessions = starting_possessions(id, rules);
    if !possessions.is_empty() {
        lines.push(format!("Starts with {}.", listed(&possessions, "and")));
    }
    lines.extend(bonus_sentences(class.bonuses(id), Owner::Hero, rules));
    lines
}

/// Names the items of a class's kit, and its companion.
fn starting_possessions(class: Id, rules: &Rules) -> Vec<String> {
    let class = &rules.classes[&class];
    let kit = if class.kit.is_empty() {
        &rules.player.kit
    } else {
        &class.kit
    };

    let mut possessions = Vec::new();
    for entry in kit {
        // The count only decides between singular and plural.
        let mut item = ItemView::of_kind(entry.item, rules);
        item.count = entry.count.map_or(1, |count| count.max() as u32);
        possessions.push(names::item_kind(&item, rules));
    }
    if let Some(companion) = class.companion {
        possessions.push(Noun::monster(&rules.monsters[&companion]).indefinite());
    }
    possessions
}

/// Says what a perk does, without its own description.
pub fn perk_effects(id: Id, rules: &Rules) -> Vec<String> {
    bonus_sentences(rules.perks[&id].bonuses(id), Owner::Hero, rules)
}

/// Describes a power without naming it. Its damage is given as it is at the hero's level.
pub fn power(view: View, power: PowerView) -> String {
    let scale = DamageScale {
        level: Some(view.hero().level),
        percent: view
            .rules()
            .enchanting
            .damage_percent_with(power.enchantments),
    };
    let enchanted = Ability {
        cooldown: power.cooldown,
        ..power.ability.clone()
    };
    capitalized(&ability::what_it_does(
        &enchanted,
        Owner::Hero,
        scale,
        view.rules(),
    ))
}

/// Describes what a class or perk does by itself, which is everything but its powers.
pub fn passives(bonuses: Bonuses, rules: &Rules) -> Vec<String> {
    let passive_abilities: Vec<Ability> = bonuses
        .abilities
        .iter()
        .filter(|ability| ability.trigger != Trigger::Use)
        .cloned()
        .collect();
    let passive_bonuses = Bonuses {
        abilities: &passive_abilities,
        ..bonuses
    };
    bonus_sentences(passive_bonuses, Owner::Hero, rules)
}

/// Explains how the hero earns the points that recharge powers.
pub fn recharging(rules: &Rules) -> String {
    let growth = &rules.growth;
    let mut ways = Vec::new();
    if growth.recharge_per_hit > 0 {
        ways.push(format!("{} for a hit", growth.recharge_per_hit));
    }
    if growth.recharge_per_kill > 0 {
        ways.push(format!("{} for a kill", growth.recharge_per_kill));
    }
    if growth.cells_per_recharge > 0 {
        let cells = growth.cells_per_recharge;
        ways.push(format!("1 for every {cells} newly seen cells"));
    }

    if ways.is_empty() {
        "Powers do not recharge.".to_owned()
    } else {
        format!("Powers recharge with points: {}.", listed(&ways, "and"))
    }
}

/// Says when a circumstance holds for the hero: "in water", "against a burning enemy".
pub fn circumstance(when: Circumstance) -> &'static str {
    ability::circumstance_phrase(when, Owner::Hero).unwrap_or("at any time")
}

/// Says what a service of a stall or shrine does.
pub fn service(service: &Service, rules: &Rules) -> String {
    let phrase = |rolls| effects_phrase(rolls, DamageScale::UNSCALED, rules);
    if service.gamble {
        let outcomes: Vec<String> = service.effects.chunks(1).map(phrase).collect();
        format!("By chance, it {}.", listed(&outcomes, "or"))
    } else {
        format!("It {}.", phrase(&service.effects))
    }
}
