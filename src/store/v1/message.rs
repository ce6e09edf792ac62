use serde::Deserialize;

use crate::text::{self, Amount, Gist};

#[derive(Deserialize)]
pub struct Message {
    step: u64,
    turn: u64,
    depth: u32,
    kind: Kind,
    text: String,
}

#[derive(Clone, Copy, Deserialize)]
enum Kind {
    Info,
    Floor,
    Combat,
    Wound,
    Kill,
    Gold,
    Items,
    Danger,
}

impl From<Message> for text::Message {
    fn from(Message { step, turn, depth, kind, text }: Message) -> Self {
        let gist = gist(kind, &text);
        let kind = match kind {
            Kind::Info => text::Kind::Info,
            Kind::Floor => text::Kind::Floor,
            Kind::Combat => text::Kind::Combat,
            Kind::Wound => text::Kind::Wound,
            Kind::Kill => text::Kind::Kill,
            Kind::Gold => text::Kind::Gold,
            Kind::Items => text::Kind::Items,
            Kind::Danger => text::Kind::Danger,
        };
        Self { step, turn, depth, kind, text: text.into(), gist }
    }
}

/// Format 1 kept only the sentence, but its sentences are as frozen as the format.
fn gist(kind: Kind, text: &str) -> Gist {
    let number_after = |words: &str| text.rsplit_once(words)?.1.split([' ', '.']).next()?.parse().ok();
    let amount = match kind {
        Kind::Wound => number_after(" hits you for ").or_else(|| number_after("You take ")).map(Amount::Taken),
        Kind::Combat => number_after(" for ").or_else(|| number_after(" takes ")).map(Amount::Dealt),
        Kind::Gold => {
            let lost = || [" steals ", " merchant ", " for "].into_iter().find_map(number_after).map(Amount::Lost);
            number_after("You find ").map(Amount::Found).or_else(lost)
        }
        Kind::Info => number_after("You regain ").map(Amount::Healed),
        Kind::Floor | Kind::Kill | Kind::Items | Kind::Danger => None,
    };
    let is_miss = matches!(kind, Kind::Combat) && (text.starts_with("You miss ") || text.contains(" misses"));
    let (subject, true_name) = text
        .strip_prefix("The ")
        .and_then(|rest| rest.strip_suffix('.')?.split_once(" proves to be "))
        .map(|(was, is)| (was.into(), is.into()))
        .unzip();
    Gist { subject, true_name, amount, is_miss, ..Gist::default() }
}
