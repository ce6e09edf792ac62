//! The log messages of format 1.
//!
//! Format 1 kept only a message's sentence, so its amounts and names are parsed from the English.
//! That is safe because the sentences of version 1.0 are as frozen as its format.

use serde::Deserialize;

use crate::text::{self, Amount, MessageFacts};

#[derive(Deserialize)]
pub struct V1Message {
    step: u64,
    turn: u64,
    depth: u32,
    kind: V1Kind,
    text: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
enum V1Kind {
    Info,
    Floor,
    Combat,
    Wound,
    Kill,
    Gold,
    Items,
    Danger,
}

impl From<V1Message> for text::Message {
    fn from(old: V1Message) -> Self {
        let kind = match old.kind {
            V1Kind::Info => text::MessageKind::Info,
            V1Kind::Floor => text::MessageKind::Floor,
            V1Kind::Combat => text::MessageKind::Combat,
            V1Kind::Wound => text::MessageKind::Wound,
            V1Kind::Kill => text::MessageKind::Kill,
            V1Kind::Gold => text::MessageKind::Gold,
            V1Kind::Items => text::MessageKind::Items,
            V1Kind::Danger => text::MessageKind::Danger,
        };
        let facts = parse_facts(old.kind, &old.text);
        Self {
            step: old.step,
            turn: old.turn,
            depth: old.depth,
            kind,
            text: old.text.into(),
            facts,
        }
    }
}

fn parse_facts(kind: V1Kind, text: &str) -> MessageFacts {
    let tells_of_a_miss = text.starts_with("You miss ") || text.contains(" misses");
    let true_name = parse_identification(text).map(|found| base_name(found.true_name));
    MessageFacts {
        subject: parse_subject(kind, text).map(Into::into),
        true_name: true_name.map(Into::into),
        amount: parse_amount(kind, text),
        is_miss: kind == V1Kind::Combat && tells_of_a_miss,
        ..MessageFacts::default()
    }
}

fn parse_amount(kind: V1Kind, text: &str) -> Option<Amount> {
    match kind {
        V1Kind::Wound => {
            number_after(text, &[" hits you for ", "You take "]).map(Amount::DamageTaken)
        }
        V1Kind::Combat => number_after(text, &[" for ", " takes "]).map(Amount::DamageDealt),
        V1Kind::Gold => match number_after(text, &["You find "]) {
            Some(gold) => Some(Amount::GoldFound(gold)),
            None => number_after(text, &[" steals ", " merchant ", " for "]).map(Amount::GoldLost),
        },
        V1Kind::Info => number_after(text, &["You regain "]).map(Amount::Healed),
        V1Kind::Floor | V1Kind::Kill | V1Kind::Items | V1Kind::Danger => None,
    }
}

/// Returns the number that follows one of the phrases. The phrases are tried in order.
fn number_after<Number: std::str::FromStr>(text: &str, phrases: &[&str]) -> Option<Number> {
    phrases.iter().find_map(|phrase| {
        let (_, rest) = text.rsplit_once(phrase)?;
        let word = rest.split([' ', '.']).next()?;
        word.parse().ok()
    })
}

/// Returns the name of the monster or the item that a message is about.
fn parse_subject(kind: V1Kind, text: &str) -> Option<String> {
    match kind {
        V1Kind::Wound => {
            let (attacker, _) = text.strip_prefix("The ")?.split_once(" hits you")?;
            Some(attacker.to_owned())
        }
        V1Kind::Kill => {
            let victim = text.strip_suffix(" dies.")?;
            Some(victim.trim_start_matches("The ").to_owned())
        }
        V1Kind::Items => match parse_identification(text) {
            Some(identification) => Some(base_name(identification.old_name)),
            None => parse_handled_item(text).map(base_name),
        },
        V1Kind::Info | V1Kind::Floor | V1Kind::Combat | V1Kind::Gold | V1Kind::Danger => None,
    }
}

/// The two names in "The murky potion proves to be a potion of healing."
struct Identification<'a> {
    old_name: &'a str,
    true_name: &'a str,
}

fn parse_identification(text: &str) -> Option<Identification<'_>> {
    let names = text.strip_prefix("The ")?.strip_suffix('.')?;
    let (old_name, true_name) = names.split_once(" proves to be ")?;
    Some(Identification {
        old_name,
        true_name,
    })
}

/// Returns the item in a sentence such as "You pick up a dagger (c)."
fn parse_handled_item(text: &str) -> Option<&str> {
    const VERBS: [&str; 8] = [
        "pick up ",
        "drop ",
        "drink ",
        "read ",
        "zap ",
        "put on ",
        "take off ",
        "leave ",
    ];
    let sentence = text
        .trim_start_matches("Your pack is full. ")
        .strip_prefix("You ")?;
    let item = VERBS.iter().find_map(|verb| sentence.strip_prefix(verb))?;
    Some(item.trim_end_matches('.').trim_end_matches(" here"))
}

/// Reduces an item's description to its name: "2 murky potions called odd (f)" becomes "murky potion".
fn base_name(description: &str) -> String {
    let mut name = description;
    for suffix_start in [" called ", " ("] {
        if let Some((before, _)) = name.split_once(suffix_start) {
            name = before;
        }
    }

    if let Some((first_word, rest)) = name.split_once(' ') {
        let is_article = matches!(first_word, "a" | "an" | "the");
        if is_article || first_word.parse::<u32>().is_ok() {
            name = rest;
        }
    }

    name.replacen("potions", "potion", 1)
        .replacen("scrolls", "scroll", 1)
}
