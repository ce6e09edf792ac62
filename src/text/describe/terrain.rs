use super::boon::{self, Bearer};
use super::effect::{Scale, clauses};
use crate::rules::{Flags, Id, Rules};
use crate::text::{capitalized, listed};

/// What it does at `depth`.
pub fn terrain(id: Id, depth: u32, rules: &Rules) -> Vec<String> {
    let kind = &rules.terrain[&id];
    let scale = Scale {
        level: None,
        percent: rules.tactics.harm_percent(depth),
    };
    let name = |id: Id| &rules.terrain[&id].name;
    let has = |flag: Flags, text: &str| kind.flags.contains(flag).then(|| text.to_owned());
    let blocked = [
        (Flags::SOLID, "walking"),
        (Flags::OPAQUE, "sight"),
        (Flags::STOPS_SHOTS, "shots"),
        (Flags::STOPS_GAS, "gas"),
        (Flags::STOPS_BEASTS, "beasts"),
    ];
    let blocked: Vec<&str> = blocked
        .into_iter()
        .filter(|&(flag, _)| kind.flags.contains(flag))
        .map(|(_, what)| what)
        .collect();
    let ways = [
        (!blocked.is_empty() && !kind.role.is_wall())
            .then(|| format!("blocks {}", listed(&blocked, "and"))),
        has(Flags::DEEP, "slows all but swimmers"),
        has(Flags::WET, "puts out flames, carries lightning"),
        has(Flags::HOT, "sets things alight"),
        has(Flags::GLOWS, "gives light"),
        has(Flags::LOCKED, "opens to a key"),
        kind.burns_to.map(|into| {
            format!(
                "{} to {}",
                if kind.flags.contains(Flags::FLARES) {
                    "flares all at once"
                } else {
                    "burns"
                },
                name(into)
            )
        }),
        kind.freezes_to
            .map(|into| format!("freezes to {}", name(into))),
        kind.trodden_to
            .map(|into| format!("is left as {} by a step", name(into))),
        kind.closes_to.map(|_| "can be shut".to_owned()),
        has(Flags::RESTLESS, "does not last"),
    ];
    let ways: Vec<String> = ways.into_iter().flatten().collect();
    let mut lines = Vec::from_iter(Some(kind.description.clone()).filter(|text| !text.is_empty()));
    for (when, rolls) in [
        ("On entering, it", &kind.on_enter),
        ("Each turn, it", &kind.each_turn),
    ] {
        lines.extend(
            (!rolls.is_empty()).then(|| format!("{when} {}.", clauses(rolls, scale, rules))),
        );
    }
    lines.extend((!ways.is_empty()).then(|| format!("It {}.", ways.join("; "))));
    lines.extend(boon::modifiers(&kind.stats).map(|stats| format!("In it: {stats}.")));
    lines.extend(
        kind.abilities
            .iter()
            .map(|it| boon::ability(it, it.key(id), Bearer::Other, scale, rules)),
    );
    lines.extend(kind.offers.iter().map(|it| {
        capitalized(&format!(
            "{}, {} gold. {}",
            it.name,
            it.price_at(depth),
            super::service(it, rules)
        ))
    }));
    lines
}
