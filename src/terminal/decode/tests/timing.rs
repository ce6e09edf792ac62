//! Keys and sequences that arrive over time.

use super::*;
use crate::rng::Rng;

/// Each piece is some bytes from a terminal, and the input that they stand for.
const PIECES: [(&str, &str); 24] = [
    ("l", "l"),
    ("ж", "ж"),
    ("\r", "enter"),
    ("\x1b[D", "left"),
    ("\x1bOA", "up"),
    ("\x1b[[B", "f2"),
    ("\x1b[7$", "shift-home"),
    ("\x1b[6;2~", "shift-pgdn"),
    ("\x1b[99;5u", "ctrl-c"),
    ("\x1b[<35;46;12M", "Hover@45,11"),
    ("\x1b[<0;5;3m", ""),
    ("\x1b[M %#", "Click@4,2"),
    ("\x1b[200~hhjj\x1b[201~", "paste:hhjj"),
    ("\x1b[I", ""),
    ("\x1b[0n", ""),
    ("\x1b[?1;2c", ""),
    ("\x1b[>41;379;0c", ""),
    ("\x1b[?2026;2$y", ""),
    ("\x1b[12;40R", ""),
    ("\x1b]11;rgb:1111/2222/bbbb\x1b\\", ""),
    ("\x1b]10;rgb:1111/2222/bbbb\x07", ""),
    ("\x1b]ltitle\x1b\\", ""),
    ("\x1bP>|XTerm(379)\x1b\\", ""),
    ("\x1b_Gi=1;OK\x1b\\", ""),
];

/// These run from fast typing to a long look at the map, and lie on both sides of every timeout.
const HUMAN_PAUSES_MS: [u64; 10] = [45, 80, 150, 300, 510, 530, 900, 1100, 5100, 60_000];

/// Returns the bytes of every key to be tried. Alt with an opener has a test of its own.
fn keyboard() -> Vec<String> {
    let mut keys: Vec<String> = (0..=0x7f).map(|code| char::from(code).into()).collect();
    let others = [
        "ж",
        "€",
        "\x1bx",
        "\x1b[A",
        "\x1bOu",
        "\x1b[5~",
        "\x1b\x1b[D",
    ];
    keys.extend(others.map(String::from));
    keys
}

/// Types each key after its pause, and checks that each arrives as it does when pressed alone.
#[track_caller]
fn assert_arrive(typed: &[(u64, &str)]) {
    let mut connection = Connection::new();
    let mut expected = Vec::new();
    for &(pause, key) in typed {
        connection.wait(pause).send(key);
        expected.push(Connection::new().send(key).finish());
    }
    // 45 ms is just past `TYPING_PAUSE`, the longest that any of these keys may be held back.
    assert_eq!(
        connection.wait(45).inputs(),
        expected.join(" "),
        "{typed:?}"
    );
    assert_eq!(connection.finish(), expected.join(" "), "{typed:?}");
}

#[test]
fn every_key_after_esc_is_itself_after_any_pause() {
    for key in keyboard() {
        for pause in HUMAN_PAUSES_MS {
            assert_arrive(&[(0, "\x1b"), (pause, &key), (pause, "l"), (pause, "A")]);
        }
    }
}

#[test]
fn any_keys_with_any_human_pauses_arrive_as_those_keys() {
    let keyboard = keyboard();
    let any_keys: Vec<&str> = keyboard.iter().map(String::as_str).collect();
    let sequence_parts = ["[", "O", "]", "P", "_", "A", "M", "G", "l", "2", "<", "~"];
    let mut rng = Rng::new(1);
    for _ in 0..3000 {
        let mut typed = Vec::new();
        for _ in 0..10 {
            let choices: &[&str] = match rng.below(4) {
                0 => &["\x1b"],
                1 => &any_keys,
                _ => &sequence_parts,
            };
            let pause = rng.pick(&HUMAN_PAUSES_MS).unwrap();
            typed.push((pause, rng.pick(choices).unwrap()));
        }
        assert_arrive(&typed);
    }
}

#[test]
fn keys_that_come_together_after_esc_are_not_lost() {
    for (keys, expected) in [
        ("]lhlh", "esc ] l h l h"),
        ("]l\r", "esc ] l enter"),
        ("[lh", "esc [ l h"),
        ("[[[[", "esc [ [ [ ["),
        ("[ж", "esc [ ж"),
        ("_Gh", "esc _ G h"),
        ("P..", "esc P . ."),
        ("Oh.", "esc O h ."),
    ] {
        for pause in HUMAN_PAUSES_MS {
            let inputs = Connection::new()
                .send("\x1b")
                .wait(pause)
                .send(keys)
                .finish();
            assert_eq!(inputs, expected, "after {pause} ms");
        }
    }
}

#[test]
fn an_old_esc_is_forgotten_even_if_the_game_was_too_busy_to_notice() {
    let mut connection = Connection::new();
    connection.send("\x1b").wait(30);
    connection.now += Duration::from_secs(5);
    assert_eq!(connection.send("OA").inputs(), "esc O A");
}

#[test]
fn alt_with_an_opener_arrives_and_so_does_the_next_key() {
    for opener in ["[", "O", "]", "P", "_"] {
        for (key, name) in [("h", "h"), (".", "."), ("ж", "ж"), ("\x1b[A", "up")] {
            for pause in HUMAN_PAUSES_MS {
                let mut connection = Connection::new();
                connection
                    .send(format!("\x1b{opener}"))
                    .wait(pause)
                    .send(key);
                assert_eq!(connection.finish(), format!("alt-{opener} {name}"));
            }
        }
    }
}

/// A pause right after a sequence's Esc cannot be told from that key, which plays no turn.
fn without_esc(inputs: &str) -> String {
    let others: Vec<&str> = inputs.split(' ').filter(|&input| input != "esc").collect();
    others.join(" ")
}

#[test]
fn a_sequence_never_plays_as_keys_wherever_it_is_split() {
    for (piece, meaning) in PIECES {
        for split in 1..piece.len() {
            // These are all below `ESCAPE_MEMORY`, after which an Esc is forgotten.
            for pause in [0, 10, 30, 100, 450] {
                let (start, rest) = piece.as_bytes().split_at(split);
                let inputs = Connection::new()
                    .send(start)
                    .wait(pause)
                    .send(rest)
                    .finish();
                assert_eq!(without_esc(&inputs), meaning, "{piece:?} at {split}");
            }
        }
    }
}

#[test]
fn a_stream_means_the_same_however_often_it_is_split() {
    let mut rng = Rng::new(1);
    for _ in 0..2000 {
        let pieces: Vec<(&str, &str)> = (0..8).filter_map(|_| rng.pick(&PIECES)).collect();
        let bytes: String = pieces.iter().map(|&(bytes, _)| bytes).collect();
        let expected: Vec<&str> = pieces
            .iter()
            .flat_map(|(_, meaning)| meaning.split_whitespace())
            .collect();

        let chunks: Vec<&[u8]> = bytes.as_bytes().chunk_by(|_, _| !rng.percent(25)).collect();
        let mut connection = Connection::new();
        for chunk in &chunks {
            // An opener with a human pause on both sides is typing, so it gets a shorter one.
            let is_lone_opener = matches!(chunk, [byte] if SEQUENCE_OPENERS.contains(byte));
            let longest_pause = if is_lone_opener { 35 } else { 450 };
            let pause = rng.pick(&[0, 10, 35, longest_pause]).unwrap();
            connection.send(chunk).wait(pause);
        }
        let inputs = without_esc(&connection.finish());
        assert_eq!(inputs, expected.join(" "), "{chunks:?}");
    }
}

/// Returns some pieces, with a few bytes changed, added or removed.
fn damaged_stream(rng: &mut Rng) -> Vec<u8> {
    const SPECIAL_BYTES: &[u8] = b"\x1b\x1b\x1b[O]P_;:<~$u\\\x07\x00\xff\xe2099999";
    let mut bytes = Vec::new();
    for _ in 0..=rng.below(6) {
        bytes.extend(rng.pick(&PIECES).unwrap().0.bytes());
    }
    for _ in 0..rng.below(8) {
        let place = rng.below(bytes.len());
        // Rarely, a byte is repeated past the limit of a paste. Otherwise one is changed, removed
        // or added.
        match rng.below(200) {
            0 => drop(bytes.splice(place..place, vec![bytes[place]; 3 * MAX_PASTE_BYTES])),
            1..50 => bytes[place] = rng.below(256) as u8,
            50..100 if bytes.len() > 1 => drop(bytes.remove(place)),
            _ => bytes.insert(place, rng.pick(SPECIAL_BYTES).unwrap()),
        }
    }
    bytes
}

/// The variable `UNDERCROFT_FUZZ_INPUTS` sets how many streams are tried.
#[test]
fn no_stream_crashes_the_decoder_or_leaves_the_keyboard_dead() {
    let count: u64 =
        std::env::var("UNDERCROFT_FUZZ_INPUTS").map_or(3000, |count| count.parse().unwrap());
    for seed in 0..count {
        let mut rng = Rng::new(seed);
        let bytes = damaged_stream(&mut rng);
        let mut connection = Connection::new();
        let chunks: Vec<&[u8]> = bytes.chunk_by(|_, _| !rng.percent(20)).collect();
        for chunk in chunks {
            let pause = rng.pick(&[0, 0, 0, 25, 45, 600, 1100]).unwrap();
            connection.send(chunk).wait(pause);
            assert!(connection.decoder.pending.len() <= 2 * MAX_PASTE_BYTES);
        }

        connection.wait(10_000);
        assert_eq!(connection.decoder.deadline(), None, "seed {seed}");
        connection.decoded.clear();
        assert_eq!(connection.send("]lOA").inputs(), "] l O A", "seed {seed}");
    }
}
