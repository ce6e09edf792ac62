use super::boon::{Bearer, boon};
use super::effect::{Scale, effects, range};
use crate::game::{ItemView, View};
use crate::rules::{Boost, Class, Delivery, ItemKind, Rules};
use crate::text::names;
use crate::world::Gear;

pub fn item(view: View, item: &ItemView) -> Vec<String> {
    let rules = view.rules();
    let Some((id, kind)) = item.kind.map(|id| (id, &rules.items[&id])) else {
        let way = if item.class == Class::Ring {
            "Wear it for a while"
        } else {
            "Use it"
        };
        return vec![format!(
            "You do not know what it does. {way}, or have it identified."
        )];
    };
    let mut lines = Vec::from_iter(numbers(item, kind, rules));
    lines.extend(comparison(view, item, kind));
    lines.extend(effects(&effect_subject(kind), &kind.effects, rules));
    lines.extend(effects("Thrown, it", &kind.splash, rules));
    let boons = [
        Some(kind.boon(id)),
        item.rune.map(|rune| rules.runes[&rune].boon(rune)),
    ];
    lines.extend(
        boons
            .into_iter()
            .flatten()
            .flat_map(|it| boon(it, Bearer::Hero, Scale::PLAIN, rules)),
    );
    if kind.scares {
        lines
            .push("Drop it, and no monster will enter or attack that cell. It crumbles if picked up again.".to_owned());
    }
    if kind.hunger != 0 && rules.hunger.enabled {
        lines.push(format!(
            "It makes you use {}% {} food.",
            kind.hunger.abs(),
            if kind.hunger > 0 { "more" } else { "less" }
        ));
    }
    if item.detail.is_some_and(|detail| detail.rustproof) {
        lines.push("It is rustproof.".to_owned());
    }
    if item.class.is_gear() && item.detail.is_none() {
        lines.push(format!(
            "It may be enchanted{}.",
            if item.cursed.is_none() {
                " or cursed"
            } else {
                ""
            }
        ));
    }
    lines.extend(Some(kind.description.clone()).filter(|text| !text.is_empty()));
    lines
}

fn numbers(item: &ItemView, kind: &ItemKind, rules: &Rules) -> Option<String> {
    let detail = item.detail.unwrap_or_default();
    match (kind.class, kind.fires, kind.boosts) {
        (Class::Weapon, Some(missile), _) => {
            let missile = &rules.items[&missile];
            Some(format!(
                "It fires each {} for {} damage.",
                missile.name,
                range(missile.thrown)
            ))
        }
        (Class::Weapon, ..) => Some(format!(
            "Damage {} in the hand, {} in flight.",
            range(kind.damage),
            range(kind.thrown)
        )),
        (Class::Armor, ..) => Some(format!("Armor {}.", kind.armor + detail.bonus)),
        (_, _, Some(boost)) => {
            let stat = match boost {
                Boost::Armor => "armor and saves against magic",
                Boost::Strength => "strength",
                Boost::Hit => "rolls to hit",
                Boost::Damage => "damage",
            };
            let amount = item.detail.map_or("its enchantment".to_owned(), |detail| {
                format!("{:+}", detail.bonus)
            });
            Some(format!("It adds {amount} to your {stat}."))
        }
        _ => None,
    }
}

fn comparison(view: View, item: &ItemView, kind: &ItemKind) -> Option<String> {
    let rules = view.rules();
    let gear = Gear::for_kind(kind)
        .filter(|gear| item.gear.is_none() && matches!(gear, Gear::Weapon | Gear::Armor))?;
    let (_, worn) = view.worn(gear)?;
    let rating = |item: &ItemView| {
        let kind = &rules.items[&item.kind?];
        let detail = item.detail.unwrap_or_default();
        Some(if gear == Gear::Armor {
            f64::from(kind.armor + detail.bonus)
        } else {
            kind.damage.mean() + f64::from(detail.damage_bonus)
        })
    };
    let gap = rating(item)? - rating(&worn)?;
    let worn = names::item(&worn, rules);
    let unit = if gear == Gear::Armor {
        "armor"
    } else {
        "damage a hit"
    };
    Some(match gap {
        0.0 => format!("The same {unit} as your {worn}."),
        _ => format!(
            "{} {} {unit} than your {worn}.",
            gap.abs(),
            if gap > 0.0 { "more" } else { "less" }
        ),
    })
}

fn effect_subject(kind: &ItemKind) -> String {
    match (kind.class, kind.delivery) {
        (Class::Weapon, _) => "Its hit".to_owned(),
        (Class::Ring | Class::Armor, _) => "Each turn it".to_owned(),
        (_, Delivery::User) => "It".to_owned(),
        (_, Delivery::Nearby) => format!("For each monster within {} cells, it", kind.range),
        (_, Delivery::Beam) => format!("Its beam, up to {} cells,", kind.range),
        (_, Delivery::Bolt) => format!("Its bolt, which bounces for {} cells,", kind.range),
    }
}
