//! Rewrites text that was made for the eye, so that a synthesizer says it and spells nothing out.

use crate::input::{Command, Keymap};
use crate::screen::Hint;
use crate::text::{capitalized, sanitized};

const ABBREVIATIONS: [(&str, &str); 2] = [("HP", "health"), ("XP", "experience")];
const SYMBOLS: [(&str, &str); 7] = [
    ("!,", ","),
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
        if is_in_title {
            words.push(word.to_lowercase());
        } else if let Some(letter) = pack_letter(word)
            && let Some(item) = words.last_mut()
        {
            item.push(',');
            words.push(letter);
        } else if let Some(long) = unabbreviated(word) {
            let starts_sentence = words.last().is_none_or(|last| last.ends_with('.'));
            words.push(if starts_sentence {
                capitalized(&long)
            } else {
                long
            });
        } else {
            pause_after_key_a(&mut words, word);
            words.push(bonuses(word).unwrap_or_else(|| with_sign_in_words(word)));
        }
        is_in_title |= word == "titled";
    }
    sanitized(&words.join(" "))
}

fn unabbreviated(word: &str) -> Option<String> {
    let bare = word.trim_matches(|character: char| character.is_ascii_punctuation());
    let (short, long) = ABBREVIATIONS.iter().find(|(short, _)| *short == bare)?;
    Some(word.replace(short, long))
}

/// Turns the "(g)" after an item into "letter g,". Without the pause it runs into the next word.
fn pack_letter(word: &str) -> Option<String> {
    let (letter, rest) = word.strip_prefix('(')?.split_once(')')?;
    let is_letter = matches!(letter.as_bytes(), [b'a'..=b'z']);
    let pause = if rest.is_empty() { "," } else { rest };
    is_letter.then(|| format!("letter {letter}{pause}"))
}

/// In "press a to use it", a synthesizer takes the key for the article, unless a comma follows it.
fn pause_after_key_a(words: &mut [String], next: &str) {
    if let [.., before, key] = words
        && ["Press", "press", "capital", "Control"].contains(&before.as_str())
        && key.eq_ignore_ascii_case("a")
        && ["to", "again", "for"].contains(&next)
    {
        key.push(',');
    }
}

/// Tells a weapon's "+2,+3", which would be read as "plus two three".
fn bonuses(word: &str) -> Option<String> {
    let numbers = word.trim_end_matches(|character: char| character.is_ascii_punctuation());
    let (to_hit, damage) = numbers.split_once(',')?;
    let is_bonus = |text: &str| text.starts_with(['+', '-']) && text.parse::<i32>().is_ok();
    if !is_bonus(to_hit) || !is_bonus(damage) {
        return None;
    }
    let to_hit = with_sign_in_words(to_hit);
    let damage = with_sign_in_words(damage);
    Some(format!(
        "{to_hit} to hit, {damage} damage{}",
        &word[numbers.len()..]
    ))
}

/// Screen readers are often set to skip signs, and eSpeak skips the one in "(-40%".
fn with_sign_in_words(word: &str) -> String {
    for (sign, name) in [('+', "plus "), ('-', "minus ")] {
        if let Some(number) = word.trim_start_matches('(').strip_prefix(sign)
            && number.starts_with(|character: char| character.is_ascii_digit())
        {
            return word.replacen(sign, name, 1);
        }
    }
    word.to_owned()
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

/// Names the keys of those of the labelled `commands` that have one.
pub fn keys_of(commands: &[(impl Into<Command> + Copy, &str)], keymap: &Keymap) -> String {
    let mut hints = Vec::new();
    for &(command, label) in commands {
        let label = label.to_owned();
        hints.extend(keymap.key_to_speak(command).map(|key| Hint { key, label }));
    }
    keys(&hints)
}

#[cfg(test)]
mod tests {
    use super::for_the_ear;

    #[test]
    fn what_a_synthesizer_would_skip_or_misread_is_put_into_words() {
        for (written, spoken) in [
            ("an axe +2,-3.", "an axe plus 2 to hit, minus 3 damage."),
            ("mace +1, wielded", "mace plus 1, wielded"),
            ("weak (-40% damage)", "weak (minus 40% damage)"),
            ("You pick up a dart (g).", "You pick up a dart, letter g."),
            ("a ring (a) for 3 gold", "a ring, letter a, for 3 gold"),
            ("Press a to use it.", "Press a, to use it."),
            ("Press capital A again", "Press capital A, again"),
            (
                "Stealth 6. XP 5%, 3 HP.",
                "Stealth 6. Experience 5%, 3 health.",
            ),
            ("titled BRUM TAL (h).", "titled brum tal, letter h."),
        ] {
            assert_eq!(for_the_ear(written), spoken);
        }
        for plain in [
            "Press a letter.",
            "tinder-dry - turn 1,313",
            "wand (7 charges)",
        ] {
            assert_eq!(for_the_ear(plain), plain);
        }
    }
}
