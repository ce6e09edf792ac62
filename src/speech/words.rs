//! Rewrites text that was made for the eye, so that a synthesizer says it and spells nothing out.

use crate::screen::Hint;
use crate::text::{capitalized, sanitized};

const ABBREVIATIONS: [(&str, &str); 2] = [("HP", "health"), ("XP", "experience")];
const SYMBOLS: [(&str, &str); 6] = [
    (" · ", ", "),
    (" → ", " to "),
    ("…", "..."),
    ("`", ""),
    ("[x] ", "on, "),
    ("[ ] ", "off, "),
];

/// Spells out abbreviations and symbols, and closes the gaps that lined up columns.
pub fn for_the_ear(line: &str) -> String {
    let mut line = line.to_owned();
    for (symbol, words) in SYMBOLS {
        line = line.replace(symbol, words);
    }
    let mut words: Vec<String> = Vec::new();
    let mut is_in_title = false;
    for word in line.split_whitespace() {
        // The capitals of a scroll's title would be read one by one.
        is_in_title &= !word.contains(char::is_lowercase);
        words.push(if is_in_title {
            word.to_lowercase()
        } else {
            unabbreviated(word)
        });
        is_in_title |= word == "titled";
    }
    sanitized(&words.join(" "))
}

fn unabbreviated(word: &str) -> String {
    let bare = word.trim_matches(|character: char| character.is_ascii_punctuation());
    match ABBREVIATIONS.iter().find(|(short, _)| *short == bare) {
        Some((short, long)) => word.replace(short, long),
        None => word.to_owned(),
    }
}

/// Ends `text` with a full stop, for the pause that it brings, unless it has one or is empty.
pub fn with_full_stop(text: &str) -> String {
    let text = text.trim_end();
    if text.is_empty() || text.ends_with(['.', '!', '?', ':']) {
        text.to_owned()
    } else {
        format!("{text}.")
    }
}

/// "Choose: Enter. Back: Escape."
pub fn keys(hints: &[Hint]) -> String {
    let sentences: Vec<String> = hints
        .iter()
        .map(|hint| format!("{}: {}.", capitalized(&hint.label), hint.key.spoken_name()))
        .collect();
    sentences.join(" ")
}
