//! Finds settings by plain words, such as "money" or "monster health".

use std::cmp::Reverse;

use super::schema;
use super::settings_index::SettingEntry;
use crate::rules::suggest;

/// Everyday words, and what the config calls the same things. All are written as
/// [`spaced_words`] leaves them, without a final "s": "enemie" is for "enemies".
const SYNONYMS: &[(&[&str], &[&str])] = &[
    (
        &["money", "coin", "cash", "wealth", "rich", "treasure"],
        &["gold"],
    ),
    (
        &["health", "hp", "life", "hitpoint", "tough", "toughness"],
        &["hp", "hit point"],
    ),
    (
        &["monster", "enemy", "enemie", "foe", "creature", "mob"],
        &["monster", "spawn"],
    ),
    (
        &["shop", "store", "vendor", "trader", "stall", "shopkeeper"],
        &["merchant"],
    ),
    (&["cost", "cheap", "cheaper", "expensive"], &["price"]),
    (
        &[
            "easy",
            "easier",
            "hard",
            "harder",
            "difficulty",
            "weaker",
            "stronger",
        ],
        &["hp percent", "damage percent", "count percent"],
    ),
    (&["hero", "character", "me", "my"], &["player"]),
    (&["food", "starve", "starvation", "starving"], &["hunger"]),
    (
        &["number", "many", "more", "fewer", "amount"],
        &["count", "this many"],
    ),
    (&["attack", "hurt"], &["damage"]),
    (&["fast", "faster", "slow", "slower"], &["speed", "delay"]),
    (
        &["level", "length", "short", "shorter", "longer"],
        &["floor"],
    ),
    (&["floor"], &["depth"]),
    (&["boss", "bosse"], &["guardian"]),
    (&["off", "disable", "enable"], &["enabled"]),
    (&["area", "zone", "biome", "branch"], &["region"]),
    (&["inventory", "bag", "backpack"], &["pack slot"]),
    (&["experience"], &["xp"]),
    (&["item", "drop"], &["loot"]),
    (&["vision", "view", "fov"], &["sight"]),
    (&["regeneration", "regen", "heal"], &["healing"]),
    (
        &["rare", "rarity", "common", "frequency"],
        &["weight", "chance"],
    ),
    (&["colour", "color"], &["color", "theme"]),
    (&["armour", "defence", "defense"], &["armor"]),
    (&["keyboard", "binding", "control", "wasd"], &["key"]),
    (&["animation"], &["effect", "step delay"]),
];

/// These words of a question say nothing about the setting.
const FILLER_WORDS: &[&str] = &[
    "a", "an", "the", "of", "in", "on", "for", "to", "is", "are", "how", "much", "make", "only",
];

/// What a word of the search counts for, by where it is found.
const SCORE_AS_NAME: u32 = 9;
const SCORE_IN_KEY: u32 = 8;
const SCORE_IN_MEANING: u32 = 3;
/// The beginning of a word counts for this much less than a whole one, as does a synonym.
const INEXACT_PENALTY: u32 = 1;

/// A list of settings, prepared for searching.
pub struct SettingsSearch {
    documents: Vec<Document>,
}

/// The words of one setting. Each text is in the form that [`spaced_words`] gives.
struct Document {
    key: String,
    /// The last part of the key.
    name: String,
    /// Its description and its value.
    meaning: String,
    /// The id of the monster, item or other kind that it belongs to.
    kind: Option<String>,
}

/// One word of a search.
struct Term {
    /// The word after a space, so that it finds the beginning of a word.
    prefix: String,
    /// The word between spaces.
    whole: String,
    /// Its synonyms, each between spaces.
    synonyms: Vec<String>,
}

impl SettingsSearch {
    pub fn new(entries: &[SettingEntry]) -> Self {
        Self {
            documents: entries.iter().map(Document::new).collect(),
        }
    }

    /// Returns the positions of the settings that have the most words of `query`, best first. A word
    /// that no setting has is taken for a typo.
    pub fn find(&self, query: &str) -> Vec<usize> {
        let query = spaced_words(query);
        let mut words: Vec<&str> = query.split_whitespace().collect();
        if !words.iter().all(|word| FILLER_WORDS.contains(word)) {
            words.retain(|word| !FILLER_WORDS.contains(word));
        }
        let terms: Vec<Term> = words.iter().map(|word| self.term_for(word)).collect();

        let mut found = Vec::new();
        let mut most_words_matched = 1;
        for (position, document) in self.documents.iter().enumerate() {
            let scores: Vec<u32> = terms
                .iter()
                .filter_map(|term| term.score(document))
                .collect();
            if scores.len() < most_words_matched {
                continue;
            }
            if scores.len() > most_words_matched {
                most_words_matched = scores.len();
                found.clear();
            }
            let score: u32 = scores.iter().sum();
            // A hundred monsters have an `hp`, so the general settings go before them, unless the
            // search names one.
            let is_of_unnamed_kind = document
                .kind
                .as_ref()
                .is_some_and(|kind| !terms.iter().any(|term| term.names_kind(kind)));
            let words_in_key = document.key.split_whitespace().count();
            let is_exact_key = document.key == query;
            // A description that opens with the very words of the search is a sure match.
            let opens_description = terms.len() > 1 && document.meaning.starts_with(&query);
            // The lowest rank is listed first, and `false` sorts before `true`.
            let rank = (
                !is_exact_key,
                !opens_description,
                is_of_unnamed_kind,
                Reverse(score),
                words_in_key,
            );
            found.push((rank, position));
        }
        found.sort_unstable();
        found.into_iter().map(|(_, position)| position).collect()
    }

    fn term_for(&self, word: &str) -> Term {
        let term = Term::new(word);
        let mut documents = self.documents.iter();
        if documents.any(|document| term.score(document).is_some()) {
            return term;
        }
        let everyday_words = SYNONYMS.iter().flat_map(|(words, _)| words.iter().copied());
        let keys = self.documents.iter().map(|document| &document.key);
        let known_words = everyday_words.chain(keys.flat_map(|key| key.split_whitespace()));
        suggest::nearest(word, known_words).map_or(term, Term::new)
    }
}

impl Document {
    fn new(entry: &SettingEntry) -> Self {
        let value = entry.field.as_ref().map_or("", |field| &field.value);
        let kind = match &entry.path[..] {
            [catalog, id, ..] if schema::is_catalog(catalog) => Some(spaced_words(id)),
            _ => None,
        };
        Self {
            key: spaced_words(&entry.path.join(" ")),
            name: spaced_words(entry.path.last().map_or("", String::as_str)),
            meaning: spaced_words(&format!("{} {value}", entry.description)),
            kind,
        }
    }
}

impl Term {
    fn new(word: &str) -> Self {
        let groups = SYNONYMS.iter().filter(|(words, _)| words.contains(&word));
        let synonyms = groups.flat_map(|(_, names)| names.iter());
        Self {
            prefix: format!(" {word}"),
            whole: format!(" {word} "),
            synonyms: synonyms.map(|name| format!(" {name} ")).collect(),
        }
    }

    /// An everyday word names no kind, so that "monster" is not taken for `ice_monster`.
    fn names_kind(&self, id: &str) -> bool {
        self.synonyms.is_empty() && id.contains(&self.prefix)
    }

    /// Returns `None` if the setting has neither this word nor a synonym.
    fn score(&self, document: &Document) -> Option<u32> {
        if document.name == self.whole {
            return Some(SCORE_AS_NAME);
        }
        self.score_in(&document.key, SCORE_IN_KEY)
            .or_else(|| self.score_in(&document.meaning, SCORE_IN_MEANING))
    }

    fn score_in(&self, text: &str, full_score: u32) -> Option<u32> {
        let has_synonym = || self.synonyms.iter().any(|synonym| text.contains(synonym));
        if text.contains(&self.whole) {
            Some(full_score)
        } else if text.contains(&self.prefix) || has_synonym() {
            Some(full_score - INEXACT_PENALTY)
        } else {
            None
        }
    }
}

/// Returns the words of `text` in lower case and without a plural's "s", with a space on both sides
/// of each.
fn spaced_words(text: &str) -> String {
    let text = text.to_lowercase();
    let words = text.split(|character: char| !character.is_alphanumeric());
    let mut spaced = " ".to_owned();
    for word in words.filter(|word| !word.is_empty()) {
        // A short word such as "gas" is no plural, and nor is "boss".
        let is_plural = word.len() > 3 && word.ends_with('s') && !word.ends_with("ss");
        spaced += if is_plural {
            &word[..word.len() - 1]
        } else {
            word
        };
        spaced.push(' ');
    }
    spaced
}
