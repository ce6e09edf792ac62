//! Lets a Cyrillic or Greek keyboard play without switching to Latin.

use super::key::{Code, Key};

/// Rows of letters, each above what a US keyboard has in their places.
const PLACES: [(&str, &str); 4] = [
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
    /// The key with the Latin character that is in this one's place, and the same modifiers.
    pub fn in_latin(self) -> Option<Self> {
        let Code::Char(letter) = self.code else {
            return None;
        };
        let place_of = |letter: char| {
            let mut pairs = PLACES
                .iter()
                .flat_map(|(letters, latin)| letters.chars().zip(latin.chars()));
            pairs
                .find(|&(other, _)| other == letter)
                .map(|(_, latin)| latin)
        };
        let capital = || Some(place_of(letter.to_lowercase().next()?)?.to_ascii_uppercase());
        let latin = place_of(letter).or_else(capital)?;
        Some(Self {
            code: Code::Char(if self.ctrl {
                latin.to_ascii_lowercase()
            } else {
                latin
            }),
            ..self
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_stands_for_the_latin_key_in_its_place() {
        assert!(
            PLACES
                .iter()
                .all(|(letters, latin)| letters.chars().count() == latin.len())
        );
        for (typed, latin) in [
            ("р", "h"),
            ("Д", "L"),
            ("Ю", ">"),
            ("alt-і", "alt-s"),
            ("ξ", "j"),
            ("Σ", "S"),
        ] {
            assert_eq!(
                typed.parse::<Key>().unwrap().in_latin(),
                latin.parse().ok(),
                "{typed}"
            );
        }
        assert_eq!(
            Key {
                ctrl: true,
                ..Key::plain(Code::Char('с'))
            }
            .in_latin(),
            "ctrl-c".parse().ok()
        );
        assert_eq!(
            ["é", "h", "f1"].map(|key| key.parse::<Key>().unwrap().in_latin()),
            [None; 3]
        );
    }
}
