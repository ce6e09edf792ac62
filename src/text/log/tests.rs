//! Tests the folding of repeats, and the query language.

use super::{Log, LogQuery, LogTotals, Message, MessageKind};
use crate::text::{Amount, MessageFacts};

fn message(turn: u64, depth: u32, kind: MessageKind, text: &str) -> Message {
    Message {
        step: turn,
        turn,
        depth,
        kind,
        text: text.into(),
        facts: MessageFacts::default(),
    }
}

/// Makes a log of seven lines. The turn of each line is its number.
fn sample_log() -> Log {
    let mut gold = message(1, 3, MessageKind::Gold, "You find 40 gold.");
    gold.facts.amount = Some(Amount::GoldFound(40));

    let mut potions = message(2, 3, MessageKind::Items, "You pick up 2 murky potions (f).");
    potions.facts.subject = Some("murky potion".into());

    let mut miss = message(3, 4, MessageKind::Combat, "You miss the Émeu.");
    miss.facts.is_miss = true;

    let mut wound = message(4, 4, MessageKind::Wound, "The troll hits you for 7.");
    wound.facts.amount = Some(Amount::DamageTaken(7));

    let ring = message(5, 4, MessageKind::Items, "You pick up a gold ring (g).");

    let mut identified = message(6, 5, MessageKind::Items, "It proves to be one.");
    identified.facts.subject = Some("murky potion".into());
    identified.facts.true_name = Some("potion of healing".into());

    let note = message(7, 6, MessageKind::Note, "ЖУК an der Straße, 12:30");

    let mut log = Log::default();
    for message in [gold, potions, miss, wound, ring, identified, note] {
        log.push(message);
    }
    log
}

#[test]
fn only_repeats_in_a_row_fold_and_totals_count_each() {
    let mut log = Log::default();
    for (turn, text) in (1..).zip(["hit", "hit", "hit", "miss", "hit"]) {
        let mut message = message(turn, 1, MessageKind::Combat, text);
        if text == "hit" {
            message.facts.amount = Some(Amount::DamageDealt(2));
        }
        log.push(message);
    }

    let folded: Vec<_> = log
        .entries()
        .iter()
        .map(|entry| (entry.message.turn, &*entry.message.text, entry.count))
        .collect();
    assert_eq!(folded, [(3, "hit", 3), (4, "miss", 1), (5, "hit", 1)]);
    // Four hits of 2 damage each.
    let totals = LogTotals::of(log.entries());
    assert_eq!(totals.to_string(), "3 lines, 8 damage dealt");
}

#[test]
fn queries_find_their_lines() {
    let log = sample_log();
    for (query, lines) in [
        ("", &[1, 2, 3, 4, 5, 6, 7][..]),
        ("GOLD you", &[1, 5]),
        ("\"gold ring\"", &[5]),
        ("“ring gold”", &[]),
        ("troll|ring", &[4, 5]),
        ("troll | \"gold ring\" floor:4", &[4, 5]),
        ("you -miss -pick|find", &[4]),
        ("floor:4", &[3, 4, 5]),
        ("Floor:3..4 -floor:4", &[1, 2]),
        ("floor:5.. turn:..6", &[6]),
        ("floor:3|6", &[1, 2, 7]),
        ("turn:2-3", &[2, 3]),
        ("kind:gold", &[1]),
        // An alternative that is no kind is searched for as a word.
        ("kind:gold|note|troll", &[1, 4, 7]),
        // Combat includes wounds and misses.
        ("kind:combat -kind:miss", &[4]),
        // An item's true name also finds the lines from before it was identified.
        ("kind:item healing", &[2, 6]),
        ("emeu", &[3]),
        ("E\u{301}MEU", &[3]),
        ("жук\u{a0}strasse 12:30", &[7]),
    ] {
        let indices = query.parse::<LogQuery>().unwrap().matching_indices(&log);
        let found: Vec<usize> = indices.iter().map(|index| index + 1).collect();
        assert_eq!(found, lines, "{query}");
    }
}

#[test]
fn a_query_that_cannot_be_read_says_where_and_why() {
    for (query, column, reason) in [
        ("é \"open", 3, "not closed"),
        ("\"\"", 1, "hold nothing"),
        ("gold|", 6, "missing"),
        ("|gold", 1, "missing"),
        ("a - b", 4, "missing"),
        ("a|-b", 3, "before all"),
        ("floor:", 7, "number"),
        ("floor:-1", 7, "number"),
        ("turn:99999999999999999999", 6, "number"),
        ("x floor:5..3", 9, "write 3..5"),
        ("kind:treasure", 6, "gold, items"),
        ("flor:4", 1, "not floor:"),
    ] {
        let error = query.parse::<LogQuery>().unwrap_err();
        assert_eq!(error.column, column, "{query}: {error}");
        assert!(error.to_string().contains(reason), "{query}: {error}");
    }
}

#[test]
fn highlights_are_the_bytes_as_written() {
    let text = "The Émeu of ЖУК-Straße";
    let query: LogQuery = "stras|emeu жук -the".parse().unwrap();
    let ranges = query.highlights(text);
    let highlighted: Vec<&str> = ranges.into_iter().map(|range| &text[range]).collect();
    assert_eq!(highlighted, ["Émeu", "ЖУК", "Straß"]);
}
