use serde::Deserialize;

use crate::text::{self, Amount, MessageFacts};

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
    fn from(
        Message {
            step,
            turn,
            depth,
            kind,
            text,
        }: Message,
    ) -> Self {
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
        Self {
            step,
            turn,
            depth,
            kind,
            text: text.into(),
            gist,
        }
    }
}

/// Format 1 kept only the sentence, but its sentences are as frozen as the format.
fn gist(kind: Kind, text: &str) -> MessageFacts {
    let number_after = |words: &str| {
        text.rsplit_once(words)?
            .1
            .split([' ', '.'])
            .next()?
            .parse()
            .ok()
    };
    let amount = match kind {
        Kind::Wound => number_after(" hits you for ")
            .or_else(|| number_after("You take "))
            .map(Amount::Taken),
        Kind::Combat => number_after(" for ")
            .or_else(|| number_after(" takes "))
            .map(Amount::Dealt),
        Kind::Gold => {
            let lost = || {
                [" steals ", " merchant ", " for "]
                    .into_iter()
                    .find_map(number_after)
                    .map(Amount::Lost)
            };
            number_after("You find ").map(Amount::Found).or_else(lost)
        }
        Kind::Info => number_after("You regain ").map(Amount::Healed),
        Kind::Floor | Kind::Kill | Kind::Items | Kind::Danger => None,
    };
    let is_miss =
        matches!(kind, Kind::Combat) && (text.starts_with("You miss ") || text.contains(" misses"));
    let between = |before: &str, after: &str| Some(text.strip_prefix(before)?.split_once(after)?.0);
    let identified = text
        .strip_prefix("The ")
        .and_then(|rest| rest.strip_suffix('.')?.split_once(" proves to be "));
    let subject = match kind {
        Kind::Wound => between("The ", " hits you").map(str::to_owned),
        Kind::Kill => text
            .strip_suffix(" dies.")
            .map(|name| name.trim_start_matches("The ").to_owned()),
        Kind::Items => identified
            .map(|(was, _)| was)
            .or_else(|| item_in(text))
            .map(bare),
        Kind::Info | Kind::Floor | Kind::Combat | Kind::Gold | Kind::Danger => None,
    };
    let true_name = identified.map(|(_, is)| bare(is).into());
    MessageFacts {
        subject: subject.map(Into::into),
        true_name,
        amount,
        is_miss,
        hp_left: None,
    }
}

fn item_in(text: &str) -> Option<&str> {
    let verbs = [
        "pick up", "drop", "drink", "read", "zap", "put on", "take off", "leave",
    ];
    let sentence = text
        .trim_start_matches("Your pack is full. ")
        .strip_prefix("You ")?;
    let item = verbs
        .into_iter()
        .find_map(|verb| sentence.strip_prefix(verb)?.strip_prefix(' '))?;
    Some(item.trim_end_matches('.').trim_end_matches(" here"))
}

/// "2 murky potions called odd (f)" is a "murky potion".
fn bare(item: &str) -> String {
    let name = [" called ", " ("]
        .into_iter()
        .fold(item, |name, end| name.split(end).next().unwrap_or(name));
    let is_article = |word: &str| matches!(word, "a" | "an" | "the") || word.parse::<u32>().is_ok();
    let name = name
        .split_once(' ')
        .filter(|(first, _)| is_article(first))
        .map_or(name, |(_, rest)| rest);
    name.replacen("potions", "potion", 1)
        .replacen("scrolls", "scroll", 1)
}
