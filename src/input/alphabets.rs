//! Lets a Cyrillic or Greek keyboard play without switching to Latin.

use super::key::{Key, KeyCode};

/// Each pair is some letters, and the characters that a US keyboard has on the same keys.
const SAME_KEYS: [(&str, &str); 4] = [
    (
        "йцукенгшщзхъфывапролджэячсмитьбюё",
        "qwertyuiop[]asdfghjkl;'zxcvbnm,.`",
    ),
    ("ХЪЖЭБЮЁЇЄ", "{}:\"<>~}\""),
    // Ukrainian and Belarusian.
    ("іїєґў", "s]'\\o"),
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
];

impl Key {
    /// Returns what a US keyboard has in this key's place, with the same modifiers.
    /// It returns `None` for a key that is not a Cyrillic or Greek letter.
    pub fn to_latin(self) -> Option<Self> {
        let KeyCode::Char(letter) = self.code else {
            return None;
        };
        let mut latin = latin_on_key_of(letter).or_else(|| latin_capital_on_key_of(letter))?;
        if self.ctrl {
            latin = latin.to_ascii_lowercase();
        }
        Some(Self {
            code: KeyCode::Char(latin),
            ..self
        })
    }
}

fn latin_on_key_of(letter: char) -> Option<char> {
    SAME_KEYS.iter().find_map(|(letters, latin)| {
        let position = letters.chars().position(|other| other == letter)?;
        latin.chars().nth(position)
    })
}

/// Looks a capital up by its small letter. The table lists only the capitals for which that
/// fails, since their US keys have punctuation.
fn latin_capital_on_key_of(capital: char) -> Option<char> {
    let small = capital.to_lowercase().next()?;
    Some(latin_on_key_of(small)?.to_ascii_uppercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(name: &str) -> Key {
        name.parse().unwrap()
    }

    #[test]
    fn every_letter_has_a_latin_character() {
        for (letters, latin) in SAME_KEYS {
            assert_eq!(letters.chars().count(), latin.len(), "{letters}");
        }
    }

    #[test]
    fn a_letter_stands_for_the_latin_key_in_its_place() {
        for (typed, latin) in [
            ("р", "h"),
            ("Д", "L"),
            ("Ю", ">"),
            ("alt-і", "alt-s"),
            ("ξ", "j"),
            ("Σ", "S"),
        ] {
            assert_eq!(key(typed).to_latin(), Some(key(latin)), "{typed}");
        }
        let with_ctrl = Key {
            ctrl: true,
            ..key("с")
        };
        assert_eq!(with_ctrl.to_latin(), Some(key("ctrl-c")));
    }

    #[test]
    fn other_keys_stand_for_nothing() {
        for name in ["é", "h", "f1"] {
            assert_eq!(key(name).to_latin(), None, "{name}");
        }
    }
}
