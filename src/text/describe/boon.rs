//! What stats, knacks and abilities do, whoever has them.

use super::effect::{Scale, clauses};
use crate::rules::{
    Ability, Bonuses, Circumstance, Id, Modifiers, Rules, Shape, Stat, Talent, Trigger, Victims,
};
use crate::text::{capitalized, counted, listed, names};

/// Who has the ability, for the grammar.
#[derive(Clone, Copy, PartialEq)]
pub enum Bearer {
    Hero,
    Other,
}

pub fn boon(boon: Bonuses, bearer: Bearer, scale: Scale, rules: &Rules) -> Vec<String> {
    let stats = modifiers(boon.stats).map(|stats| match circumstance(boon.when, bearer) {
        Some(when) => capitalized(&format!("{when}: {stats}.")),
        None => capitalized(&format!("{stats}.")),
    });
    let knacks = boon.knacks.iter().map(|&it| knack(it, bearer).to_owned());
    let abilities = boon
        .abilities
        .iter()
        .map(|it| ability(it, it.key(boon.id), bearer, scale, rules));
    stats.into_iter().chain(knacks).chain(abilities).collect()
}

/// "+2 armor and -10% speed". `None` if it changes nothing.
pub fn modifiers(modifiers: &Modifiers) -> Option<String> {
    let describe = |stat: Stat| {
        let amount = Some(modifiers.of(stat)).filter(|&amount| amount != 0)?;
        Some(match stat {
            Stat::Hit => format!("{amount:+} to hit"),
            Stat::Damage => format!("{amount:+} melee damage"),
            Stat::MissileDamage => format!("{amount:+} missile damage"),
            Stat::Armor => format!("{amount:+} armor"),
            Stat::Protection => format!("{amount:+} against magic"),
            Stat::Soak => format!("{:+}% damage taken", -amount),
            Stat::Strength => format!("{amount:+} strength"),
            Stat::Speed => format!("{amount:+}% speed"),
            Stat::Noise => format!(
                "noticed from {} {}",
                counted(amount.abs(), "cell"),
                if amount > 0 { "farther" } else { "nearer" }
            ),
            Stat::Sneak => format!("{amount:+}% damage to the unaware"),
            Stat::Gold => format!("{amount:+}% gold found"),
            Stat::Might => format!("{amount:+}% damage dealt"),
        })
    };
    let parts: Vec<String> = Stat::ALL.into_iter().filter_map(describe).collect();
    (!parts.is_empty()).then(|| listed(&parts, "and"))
}

pub fn ability(ability: &Ability, name: Id, bearer: Bearer, scale: Scale, rules: &Rules) -> String {
    let lead =
        occasion(ability.trigger, bearer).map_or_else(|| names::ability(name), str::to_owned);
    let terms = Some(terms(ability, bearer))
        .filter(|it| !it.is_empty())
        .map(|it| format!(" ({it})"));
    capitalized(&format!(
        "{lead}{}: {}",
        terms.unwrap_or_default(),
        deeds(ability, bearer, scale, rules)
    ))
}

/// "adjacent; recharges in 7 points".
pub fn terms(ability: &Ability, bearer: Bearer) -> String {
    let points = ability.cooldown;
    let unit = if bearer == Bearer::Hero {
        "point"
    } else {
        "turn"
    };
    let terms = [
        circumstance(ability.when, bearer).map(str::to_owned),
        (ability.chance < 100).then(|| format!("{}% of the time", ability.chance)),
        reach(ability, bearer),
        (ability.windup > 0).then(|| "announced".to_owned()),
        ability.once.then(|| "once".to_owned()),
        (points > 0 && !ability.once).then(|| format!("recharges in {}", counted(points, unit))),
    ];
    Vec::from_iter(terms.into_iter().flatten()).join("; ")
}

/// "leaves thorns. For you, it gives a free action."
pub fn deeds(ability: &Ability, bearer: Bearer, scale: Scale, rules: &Rules) -> String {
    let [first, then] = [&ability.effects, &ability.then].map(|rolls| clauses(rolls, scale, rules));
    let user = if bearer == Bearer::Hero {
        "you"
    } else {
        "itself"
    };
    match (first.is_empty(), then.is_empty()) {
        (true, true) => "does nothing.".to_owned(),
        (false, true) => format!("{first}."),
        (true, false) => format!("for {user}, it {then}."),
        (false, false) => format!("{first}. For {user}, it {then}."),
    }
}

fn reach(ability: &Ability, bearer: Bearer) -> Option<String> {
    let range = ability.range;
    let radius = ability.radius;
    let whom = match ability.only {
        Victims::All => "all",
        Victims::Foes => "foes",
        Victims::Friends => "friends",
    };
    Some(match ability.shape {
        Shape::Target if ability.trigger != Trigger::Use => return None,
        Shape::Target if range == 1 => "adjacent".to_owned(),
        Shape::Target => format!("within {range}"),
        Shape::User if bearer == Bearer::Hero && ability.trigger != Trigger::Use => return None,
        Shape::User if bearer == Bearer::Hero => "on you".to_owned(),
        Shape::User => "on itself".to_owned(),
        Shape::Beam => format!("a beam of {range}"),
        Shape::Shot => format!("a shot of {range}"),
        Shape::Bolt => format!("a bouncing bolt of {range}"),
        Shape::Line => format!("{whom} in a line of {range}"),
        Shape::Cone => format!("{whom} in a cone of {range}"),
        Shape::Burst => format!("{whom} within {radius}"),
        Shape::Blast if ability.trigger != Trigger::Use => format!("{whom} within {radius} of it"),
        Shape::Blast if radius == 0 => format!("one cell within {range}"),
        Shape::Blast => format!("{whom} within {radius} of a cell up to {range} away"),
        Shape::Friend => format!("a friend within {range}"),
    })
}

/// `None` for what is chosen, which goes by its name.
fn occasion(trigger: Trigger, bearer: Bearer) -> Option<&'static str> {
    let (yours, its) = match trigger {
        Trigger::Use => return None,
        Trigger::Gaze => ("your gaze", "its gaze"),
        Trigger::Hit => ("when you hit", "its hit"),
        Trigger::Sneak => ("when you hit the unaware", "when it hits the unaware"),
        Trigger::Shot => ("when your missile hits", "when its missile hits"),
        Trigger::Kill => ("when you kill", "when it kills"),
        Trigger::Struck => ("when you are hit", "when it is hit"),
        Trigger::Dodge => ("when a blow misses you", "when a blow misses it"),
        Trigger::Collide => (
            "when you push one into another",
            "when it pushes one into another",
        ),
        Trigger::Wounded => (
            "when you fall below a third of your HP",
            "when badly wounded",
        ),
        Trigger::Death => ("when you die", "when it dies"),
        Trigger::Step => ("behind each step", "behind each step"),
        Trigger::Power => ("when you use a power", "when it uses a power"),
        Trigger::Consume => ("when you drink, read or eat", "when it eats"),
        Trigger::Arrive => ("on each new floor", "on each new floor"),
        Trigger::Turn => ("each turn", "each turn"),
        Trigger::Bump => ("when struck", "when struck or shot"),
        Trigger::Burn => ("when burnt", "when set alight"),
    };
    Some(if bearer == Bearer::Hero { yours } else { its })
}

pub fn circumstance(when: Circumstance, bearer: Bearer) -> Option<&'static str> {
    Some(match when {
        Circumstance::Always => return None,
        Circumstance::Hurt => "below half health",
        Circumstance::Wet => "in water",
        Circumstance::Burning => "while aflame",
        Circumstance::Dark => "in the dark",
        Circumstance::Surrounded => "beside two or more foes",
        Circumstance::Escorted => "with an ally near",
        Circumstance::Moved if bearer == Bearer::Hero => "right after a step",
        Circumstance::Moved => "if you have just stepped",
        Circumstance::Still if bearer == Bearer::Hero => "right after waiting",
        Circumstance::Still => "if you have just waited",
        Circumstance::TargetHelpless => "against the helpless or stuck",
        Circumstance::TargetHurt => "against one below half health",
        Circumstance::TargetBurning => "against the burning",
        Circumstance::TargetFar => "against one not adjacent",
    })
}

fn knack(knack: Talent, bearer: Bearer) -> &'static str {
    let (yours, its) = match knack {
        Talent::SustainStrength => ("Your strength cannot be lowered.", "It cannot be sapped."),
        Talent::SeeInvisible => ("You see invisible monsters.", "It has keen eyes."),
        Talent::Stealth => ("Sleeping monsters stay asleep.", "It treads softly."),
        Talent::Rustproof => ("Your armor does not rust.", "It does not rust."),
        Talent::Pierce => (
            "Your blow also strikes whoever stands behind.",
            "Its blow also strikes whoever stands behind.",
        ),
        Talent::Cleave => (
            "Your blow strikes every adjacent foe.",
            "Its blow strikes every adjacent foe.",
        ),
        Talent::Lunge => (
            "Step towards a foe two cells away to lunge: a sure blow, for double.",
            "It lunges.",
        ),
        Talent::Reach => (
            "Step towards a foe up to three cells away in a line to strike it from there.",
            "It has reach.",
        ),
        Talent::Swim => (
            "Deep water does not slow you.",
            "It swims, unseen in deep water.",
        ),
        Talent::Nimble => (
            "Webs, thorns and known traps do nothing to you.",
            "Webs and thorns do nothing to it.",
        ),
        Talent::Sturdy => ("You cannot be pushed.", "It cannot be pushed."),
        Talent::Deflect => (
            "Missiles always miss you.",
            "Missiles miss it, unless it is unaware.",
        ),
        Talent::Fireproof => ("Fire does you no harm.", "Fire does it no harm."),
        Talent::FireEater => ("Fire heals you.", "Fire heals it."),
        Talent::Coldproof => ("Cold does you no harm.", "Cold does it no harm."),
        Talent::Grounded => ("Lightning does you no harm.", "Lightning does it no harm."),
        Talent::Breathless => (
            "Gas and poison do you no harm.",
            "Gas and poison do it no harm.",
        ),
        Talent::Darkvision => ("You see in the dark.", "It sees in the dark."),
    };
    if bearer == Bearer::Hero { yours } else { its }
}
