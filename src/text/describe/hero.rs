//! Classes, perks, powers, and what gold can do for the hero.

use super::boon::{self, Bearer};
use super::effect::{Scale, clauses};
use crate::game::{ItemView, PowerView, View};
use crate::rules::{Ability, Bonuses, Id, Rules, Service, Trigger};
use crate::text::names::{self, Noun};
use crate::text::{capitalized, listed};

pub fn class(id: Id, rules: &Rules) -> Vec<String> {
    let class = &rules.classes[&id];
    let kit = if class.kit.is_empty() {
        &rules.player.kit
    } else {
        &class.kit
    };
    let item = |item: Id, count: i32| {
        names::item_kind(
            &ItemView {
                count: count as u32,
                ..ItemView::of_kind(item, rules)
            },
            rules,
        )
    };
    let mut things: Vec<String> = kit
        .iter()
        .map(|entry| item(entry.item, entry.count.map_or(1, |count| count.max())))
        .collect();
    things.extend(
        class
            .companion
            .map(|companion| Noun::monster(&rules.monsters[&companion]).a()),
    );
    let mut lines = Vec::from_iter(Some(class.description.clone()).filter(|text| !text.is_empty()));
    lines.extend((!things.is_empty()).then(|| format!("Starts with {}.", listed(&things, "and"))));
    lines.extend(boon::boon(
        class.boon(id),
        Bearer::Hero,
        Scale::PLAIN,
        rules,
    ));
    lines
}

pub fn perk(id: Id, rules: &Rules) -> Vec<String> {
    let perk = &rules.perks[&id];
    let flavor = Some(perk.description.clone()).filter(|text| !text.is_empty());
    flavor
        .into_iter()
        .chain(boon::boon(perk.boon(id), Bearer::Hero, Scale::PLAIN, rules))
        .collect()
}

/// Without its name, and with the damage that it does at the hero's level.
pub fn power(view: View, power: PowerView) -> String {
    let scale = Scale {
        level: Some(view.hero().level),
        percent: 100,
    };
    let deeds = boon::deeds(power.ability, Bearer::Hero, scale, view.rules());
    format!(
        "{} {}.",
        capitalized(&deeds),
        capitalized(&boon::terms(power.ability, Bearer::Hero))
    )
}

/// What a class or perk does by itself, which is all but its powers.
pub fn passives(boon: Bonuses, rules: &Rules) -> Vec<String> {
    let passive: Vec<Ability> = boon
        .abilities
        .iter()
        .filter(|it| it.trigger != Trigger::Use)
        .cloned()
        .collect();
    boon::boon(
        Bonuses {
            abilities: &passive,
            ..boon
        },
        Bearer::Hero,
        Scale::PLAIN,
        rules,
    )
}

/// What the points in a power's description are.
pub fn recharging(rules: &Rules) -> String {
    let growth = &rules.growth;
    let ways = [
        (growth.recharge_per_hit, "a hit".to_owned()),
        (growth.recharge_per_kill, "a kill".to_owned()),
        (
            growth.cells_per_recharge.min(1),
            format!("every {} newly seen cells", growth.cells_per_recharge),
        ),
    ];
    let gains: Vec<String> = ways
        .iter()
        .filter(|(points, _)| *points > 0)
        .map(|(points, deed)| format!("{points} for {deed}"))
        .collect();
    if gains.is_empty() {
        "Powers do not recharge.".to_owned()
    } else {
        format!("Points: {}.", listed(&gains, "and"))
    }
}

pub fn service(service: &Service, rules: &Rules) -> String {
    if !service.gamble {
        return format!("It {}.", clauses(&service.effects, Scale::PLAIN, rules));
    }
    let outcomes: Vec<String> = service
        .effects
        .chunks(1)
        .map(|roll| clauses(roll, Scale::PLAIN, rules))
        .collect();
    format!("At even odds, it {}.", listed(&outcomes, "or"))
}
