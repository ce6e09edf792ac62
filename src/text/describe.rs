//! Descriptions of items and monsters. Every number comes from the rules, so tuning keeps them true.

use super::{capitalized, counted, listed, names};
use crate::game::{ItemView, LootView, Odds, SeenMonster, View};
use crate::grid::Pos;
use crate::rng::Dice;
use crate::rules::{
    Boost, Class, Condition, Delivery, Effect, Id, ItemKind, Magic, MonsterKind, Power, Rules, Save, Sought, Trait,
};
use crate::world::{Gear, Slot, Tile};

/// What the hero knows of one cell.
pub struct Place {
    pub title: String,
    pub lines: Vec<String>,
    /// There is more than bare ground or wall.
    pub is_notable: bool,
}

pub fn place(view: View, pos: Pos) -> Place {
    let (rules, tile) = (view.rules(), view.chart().tile(pos));
    let notable = |title: &str, lines: Vec<String>| Place { title: capitalized(title), lines, is_notable: true };
    let loot: Vec<LootView> = view.loot_where(move |at| at == pos).map(|seen| seen.loot).collect();
    if let Some(seen) = view.monsters().iter().find(|monster| monster.pos == pos) {
        let title =
            format!("{}, {}, {}% health", rules.monsters[&seen.kind].name, names::state(seen), seen.health_percent);
        notable(&title, monster(view, seen))
    } else if let Some((top, under)) = loot.split_last() {
        let under: Vec<String> = under.iter().map(|loot| names::loot(loot, rules)).collect();
        let more = (!under.is_empty()).then(|| format!("Under it: {}.", listed(&under, "and")));
        notable(&names::loot(top, rules), treasure(view, top).into_iter().chain(more).collect())
    } else if let Some(&(_, id)) = view.traps().iter().find(|(at, _)| *at == pos) {
        notable(&rules.traps[&id].name, trap(id, rules))
    } else {
        let line = match tile {
            Tile::StairsDown => Some(format!("They lead to floor {}.", view.depth() + 1)),
            Tile::StairsUp => Some(
                view.way_up()
                    .map_or_else(|barred| super::refusal(&barred, rules), |()| "The way up is open.".to_owned()),
            ),
            Tile::Stall => Some("Step up to the stall to buy, or to have an item identified.".to_owned()),
            _ => None,
        };
        let title = if pos == view.pos() {
            format!("{} (you), {}", view.setup().name, names::tile(tile))
        } else {
            capitalized(names::tile(tile))
        };
        Place { title, is_notable: line.is_some(), lines: line.into_iter().collect() }
    }
}

fn treasure(view: View, loot: &LootView) -> Vec<String> {
    match loot {
        LootView::Item(seen) => item(view, seen),
        LootView::Gold => vec!["Gold is your score, and merchants take it.".to_owned()],
        LootView::Prize => vec!["This is what you came for.".to_owned()],
        LootView::Illusion(_) => vec!["It will not hold still.".to_owned()],
    }
}

/// The odds of throwing the item in `slot` at the monster on `pos`, if there is one.
pub fn shot(view: View, slot: Slot, pos: Pos) -> Option<String> {
    let target = view.monsters().into_iter().find(|monster| monster.pos == pos)?;
    let is_potion = view.item(slot)?.class == Class::Potion;
    Some(if is_potion {
        "The potion would shatter on it.".to_owned()
    } else {
        format!("This shot hits {}.", odds(view.missile_odds(slot, &target)?))
    })
}

/// Sentences about a monster: the odds first, then its ways.
pub fn monster(view: View, monster: &SeenMonster) -> Vec<String> {
    let kind = &view.rules().monsters[&monster.kind];
    let (ours, theirs) = (view.odds_against(monster), view.odds_from(kind));
    let mut lines = vec![format!("You hit it {}.", odds(ours))];
    if theirs.max_damage > 0 {
        let (attacks, round) = match kind.damage.len() {
            1 => (String::new(), "hit"),
            count => (format!(" with each of {count} attacks"), "round"),
        };
        let fewest = (view.hero().hp.max(1) as u32).div_ceil(theirs.max_damage as u32);
        let total = if attacks.is_empty() { "" } else { " in all" };
        lines.push(format!("It hits you{attacks} {}{total}.", odds(theirs)));
        lines.push(format!("It could kill you in {}.", counted(fewest, round)));
    } else {
        lines.push(format!("It touches you {:.0}% of the time.", theirs.hit_chance * 100.0));
    }
    lines.extend(abilities(kind));
    lines.extend(Some(kind.description.clone()).filter(|text| !text.is_empty()));
    lines
}

fn odds(odds: Odds) -> String {
    format!("{:.0}% of the time, for about {:.0}", odds.hit_chance * 100.0, odds.typical_damage)
}

fn abilities(kind: &MonsterKind) -> Vec<String> {
    let mut ways: Vec<String> = kind.traits.iter().filter_map(|&it| habit(it)).map(str::to_owned).collect();
    if kind.speed != 100 {
        ways.push(format!("acts at {}% of your speed", kind.speed));
    }
    if kind.erratic > 0 {
        ways.push(format!("moves at random {}% of the time", kind.erratic));
    }
    ways.extend(kind.immune.iter().map(|&element| format!("is immune to {}", names::element(element))));
    let mut lines = Vec::from_iter((!ways.is_empty()).then(|| format!("It {}.", listed(&ways, "and"))));
    let breath = format!("Its breath, within {} cells,", kind.breath_range);
    for (subject, list) in [("Its hit", &kind.on_hit), ("Its gaze", &kind.gaze), (breath.as_str(), &kind.breath)] {
        lines.extend(effects(subject, list));
    }
    lines
}

fn habit(habit: Trait) -> Option<&'static str> {
    Some(match habit {
        Trait::Mean => "sleeps lightly",
        Trait::Flying => "flies two cells at a time",
        Trait::Greedy => "makes for gold",
        Trait::Invisible => "is invisible",
        Trait::Regenerates => "regenerates",
        Trait::Stationary => "cannot move",
        Trait::Timid => "flees when hurt",
        Trait::Disguised => "poses as an item",
        Trait::Resident => return None,
    })
}

pub fn item(view: View, item: &ItemView) -> Vec<String> {
    let rules = view.rules();
    let Some(kind) = item.kind.map(|id| &rules.items[&id]) else {
        let way = if item.class == Class::Ring { "Wear it for a while" } else { "Use it" };
        return vec![format!("You do not know what it does. {way}, or have it identified.")];
    };
    let mut lines = Vec::from_iter(numbers(item, kind, rules));
    lines.extend(comparison(view, item, kind));
    lines.extend(effects(&effect_subject(kind), &kind.effects));
    lines.extend(kind.powers.iter().map(|&it| power(it).to_owned()));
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
        lines.push(format!("It may be enchanted{}.", if item.cursed.is_none() { " or cursed" } else { "" }));
    }
    lines.extend(Some(kind.description.clone()).filter(|text| !text.is_empty()));
    lines
}

fn numbers(item: &ItemView, kind: &ItemKind, rules: &Rules) -> Option<String> {
    let detail = item.detail.unwrap_or_default();
    match (kind.class, kind.fires, kind.boosts) {
        (Class::Weapon, Some(missile), _) => {
            let missile = &rules.items[&missile];
            Some(format!("It fires each {} for {} damage.", missile.name, range(missile.thrown)))
        }
        (Class::Weapon, ..) => {
            Some(format!("Damage {} in the hand, {} in flight.", range(kind.damage), range(kind.thrown)))
        }
        (Class::Armor, ..) => Some(format!("Armor {}.", kind.armor + detail.bonus)),
        (_, _, Some(boost)) => {
            let stat = match boost {
                Boost::Armor => "armor and saves against magic",
                Boost::Strength => "strength",
                Boost::Hit => "rolls to hit",
                Boost::Damage => "damage",
            };
            let amount = item.detail.map_or("its enchantment".to_owned(), |detail| format!("{:+}", detail.bonus));
            Some(format!("It adds {amount} to your {stat}."))
        }
        _ => None,
    }
}

fn comparison(view: View, item: &ItemView, kind: &ItemKind) -> Option<String> {
    let rules = view.rules();
    let gear = Gear::for_kind(kind).filter(|gear| item.gear.is_none() && matches!(gear, Gear::Weapon | Gear::Armor))?;
    let (_, worn) = view.worn(gear)?;
    let rating = |item: &ItemView| {
        let (kind, detail) = (&rules.items[&item.kind?], item.detail.unwrap_or_default());
        Some(if gear == Gear::Armor {
            f64::from(kind.armor + detail.bonus)
        } else {
            kind.damage.mean() + f64::from(detail.damage_bonus)
        })
    };
    let (gap, worn) = (rating(item)? - rating(&worn)?, names::item(&worn, rules));
    let unit = if gear == Gear::Armor { "armor" } else { "damage a hit" };
    Some(match gap {
        0.0 => format!("The same {unit} as your {worn}."),
        _ => format!("{} {} {unit} than your {worn}.", gap.abs(), if gap > 0.0 { "more" } else { "less" }),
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

fn power(power: Power) -> &'static str {
    match power {
        Power::SustainStrength => "Your strength cannot be lowered.",
        Power::SeeInvisible => "You see invisible monsters.",
        Power::Stealth => "Sleeping monsters stay asleep.",
        Power::Rustproof => "Your armor does not rust.",
    }
}

pub fn trap(id: Id, rules: &Rules) -> Vec<String> {
    vec![effects("It", &rules.traps[&id].effects).unwrap_or_else(|| "It does no harm.".to_owned())]
}

fn range(dice: Dice) -> String {
    if dice.min() == dice.max() { dice.max().to_string() } else { format!("{} to {}", dice.min(), dice.max()) }
}

fn effects(subject: &str, effects: &[Magic]) -> Option<String> {
    let describe = |magic: &Magic| {
        let chance = magic.chance.map(|chance| format!(" ({chance}% of the time)")).unwrap_or_default();
        let save = match magic.save {
            Some(Save::Poison) => " unless the poison is resisted",
            Some(Save::Magic) => " unless the magic is resisted",
            None => "",
        };
        format!("{}{save}{chance}", effect(magic.effect))
    };
    let parts: Vec<String> = effects.iter().map(describe).collect();
    (!parts.is_empty()).then(|| capitalized(&format!("{subject} {}.", listed(&parts, "and"))))
}

fn effect(effect: Effect) -> String {
    let fixed = match effect {
        Effect::Damage { amount, element } => {
            return format!(
                "does {}{} damage",
                range(amount),
                element.map(|it| format!(" {}", names::element(it))).unwrap_or_default()
            );
        }
        Effect::Heal { amount, per_level, .. } if per_level.max() == 0 => {
            return format!("heals {} HP", range(amount));
        }
        Effect::Heal { amount, per_level, .. } => {
            return format!("heals {} HP plus {} a level", range(amount), range(per_level));
        }
        Effect::Inflict { condition, turns } => {
            return format!("causes {} for {} turns", ailment(condition), range(turns));
        }
        Effect::Cure { condition } => return format!("ends {}", ailment(condition)),
        Effect::GainStrength { amount } => return format!("raises strength by {}", range(amount)),
        Effect::LoseStrength { amount } => return format!("lowers strength by {}", range(amount)),
        Effect::GainXp { amount } => return format!("gives {} experience", range(amount)),
        Effect::DrainMaxHp { amount } => return format!("drains {} maximum HP", range(amount)),
        Effect::Nourish { amount } => return format!("feeds you for {} turns", range(amount)),
        Effect::Grab { amount } => {
            return format!("holds you, and squeezes {} harder each time", range(amount));
        }
        Effect::RestoreStrength => "restores lost strength",
        Effect::GainLevel => "raises your level",
        Effect::DrainLevel => "drains a level",
        Effect::Detect { what: Sought::Magic } => "shows the magic items on the floor",
        Effect::Detect { what: Sought::Food } => "shows the food on the floor",
        Effect::MapFloor => "maps the floor with its secrets",
        Effect::Search => "searches around you",
        Effect::Light => "lights the room",
        Effect::Identify => "identifies an item",
        Effect::EnchantWeapon => "improves and uncurses your weapon",
        Effect::EnchantArmor => "improves and uncurses your armor",
        Effect::ProtectArmor => "makes your armor rustproof",
        Effect::RemoveCurse => "uncurses all that you have equipped",
        Effect::Rust => "rusts your armor",
        Effect::Teleport => "teleports to a random place",
        Effect::Pull => "pulls its target close",
        Effect::Fall => "drops you one floor",
        Effect::CreateMonster => "creates a monster",
        Effect::Aggravate => "sets every monster hunting",
        Effect::Polymorph => "turns a monster into another",
        Effect::Cancel => "ends a monster's abilities",
        Effect::DrainLife => "takes half your HP and deals it to the monsters in sight",
        Effect::StealGold { .. } => "steals gold",
        Effect::StealItem => "steals a magic item",
    };
    fixed.to_owned()
}

fn ailment(condition: Condition) -> &'static str {
    match condition {
        Condition::Confused => "confusion",
        Condition::Blind => "blindness",
        Condition::Hallucinating => "hallucination",
        Condition::Hasted => "haste",
        Condition::Slowed => "slowness",
        Condition::Asleep => "sleep",
        Condition::Frozen => "freezing",
        Condition::Fainted => "fainting",
        Condition::Held => "immobility",
        Condition::Levitating => "levitation",
        Condition::Poisoned => "poisoning",
        Condition::Invisible => "invisibility",
        Condition::SeeInvisible => "sight of the invisible",
        Condition::SenseMonsters => "a sense of all monsters",
        Condition::ConfusingTouch => "a confusing touch",
    }
}
