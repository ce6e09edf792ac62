use super::*;
use crate::text::Amount;

fn message(turn: u64, depth: u32, kind: Kind, text: &str) -> Message {
    Message {
        step: turn,
        turn,
        depth,
        kind,
        text: text.into(),
        gist: MessageFacts::default(),
    }
}

/// Each line's turn is its number.
fn sample() -> Log {
    let gist = |amount| MessageFacts {
        amount: Some(amount),
        ..MessageFacts::default()
    };
    let potion = MessageFacts {
        subject: Some("murky potion".into()),
        ..MessageFacts::default()
    };
    let lines = [
        (3, Kind::Gold, "You find 40 gold.", gist(Amount::Found(40))),
        (
            3,
            Kind::Items,
            "You pick up 2 murky potions (f).",
            potion.clone(),
        ),
        (
            4,
            Kind::Combat,
            "You miss the Émeu.",
            MessageFacts {
                is_miss: true,
                ..MessageFacts::default()
            },
        ),
        (
            4,
            Kind::Wound,
            "The troll hits you for 7.",
            gist(Amount::Taken(7)),
        ),
        (
            4,
            Kind::Items,
            "You pick up a gold ring (g).",
            MessageFacts::default(),
        ),
        (
            5,
            Kind::Items,
            "It proves to be one.",
            MessageFacts {
                true_name: Some("potion of healing".into()),
                ..potion
            },
        ),
        (
            6,
            Kind::Note,
            "ЖУК an der Straße, 12:30",
            MessageFacts::default(),
        ),
    ];
    let mut log = Log::default();
    for (turn, (depth, kind, text, gist)) in (1..).zip(lines) {
        log.push(Message {
            gist,
            ..message(turn, depth, kind, text)
        });
    }
    log
}

#[test]
fn only_repeats_in_a_row_fold_and_totals_count_each() {
    let mut log = Log::default();
    for (turn, text) in (1..).zip(["hit", "hit", "hit", "miss", "hit"]) {
        let gist = MessageFacts {
            amount: (text == "hit").then_some(Amount::Dealt(2)),
            ..MessageFacts::default()
        };
        log.push(Message {
            gist,
            ..message(turn, 1, Kind::Combat, text)
        });
    }
    let folded: Vec<_> = log
        .entries()
        .iter()
        .map(|it| (it.message.turn, &*it.message.text, it.count))
        .collect();
    assert_eq!(folded, [(3, "hit", 3), (4, "miss", 1), (5, "hit", 1)]);
    assert_eq!(
        Totals::of(log.entries()).to_string(),
        "3 lines, 8 damage dealt"
    );
}

#[test]
fn queries_find_their_lines() {
    let log = sample();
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
        ("kind:gold|note|troll", &[1, 4, 7]),
        ("kind:combat -kind:miss", &[4]),
        ("kind:item healing", &[2, 6]),
        ("emeu", &[3]),
        ("E\u{301}MEU", &[3]),
        ("жук\u{a0}strasse 12:30", &[7]),
    ] {
        let found: Vec<usize> = query
            .parse::<Query>()
            .unwrap()
            .select(&log)
            .iter()
            .map(|index| index + 1)
            .collect();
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
        let error = query.parse::<Query>().unwrap_err();
        assert!(
            error.column == column && error.reason.contains(reason),
            "{query}: {error}"
        );
    }
}

#[test]
fn highlights_are_the_bytes_as_written() {
    let text = "The Émeu of ЖУК-Straße";
    let query: Query = "stras|emeu жук -the".parse().unwrap();
    assert_eq!(
        query
            .highlights(text)
            .into_iter()
            .map(|range| &text[range])
            .collect::<Vec<_>>(),
        ["Émeu", "ЖУК", "Straß"]
    );
}
