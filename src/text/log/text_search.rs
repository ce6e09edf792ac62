//! Finds text whatever its case and accents.
//!
//! Both the search term and the text are *folded* first: put in lower case, with accents removed.

use std::ops::Range;

use memchr::memmem::Finder;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// A word or phrase to search for.
#[derive(Clone, Debug)]
pub struct SearchTerm {
    /// It searches for the folded term, and is boxed because it is large.
    finder: Box<Finder<'static>>,
}

impl SearchTerm {
    /// Returns `None` if there is nothing to search for.
    pub fn new(text: &str) -> Option<Self> {
        let folded = fold(text);
        if folded.is_empty() {
            return None;
        }
        let finder = Box::new(Finder::new(&folded).into_owned());
        Some(Self { finder })
    }

    /// Whether the term occurs in `text`. This is much faster than finding out where.
    pub fn is_in(&self, text: &str) -> bool {
        self.is_in_folded(&fold(text))
    }

    pub(super) fn is_in_folded(&self, folded: &str) -> bool {
        self.finder.find(folded.as_bytes()).is_some()
    }

    /// Returns the byte range of the first match in `text`.
    pub fn find(&self, text: &str) -> Option<Range<usize>> {
        self.find_all(text).into_iter().next()
    }

    /// Returns the byte range of each match in `text`.
    pub fn find_all(&self, text: &str) -> Vec<Range<usize>> {
        // Folding changes lengths. So for each folded byte, `sources` holds the range of the
        // character in `text` that it came from.
        let mut folded = String::new();
        let mut sources = Vec::new();
        for (offset, character) in text.char_indices() {
            push_folded_char(&mut folded, character);
            sources.resize(folded.len(), offset..offset + character.len_utf8());
        }

        let mut matches = Vec::new();
        for first in self.finder.find_iter(folded.as_bytes()) {
            let last = first + self.finder.needle().len() - 1;
            matches.push(sources[first].start..sources[last].end);
        }
        matches
    }
}

fn fold(text: &str) -> String {
    let mut folded = String::new();
    push_folded(&mut folded, text);
    folded
}

/// Appends `text` to `folded`, in lower case and without accents.
pub(super) fn push_folded(folded: &mut String, text: &str) {
    if text.is_ascii() {
        let start = folded.len();
        folded.push_str(text);
        folded[start..].make_ascii_lowercase();
    } else {
        for character in text.chars() {
            push_folded_char(folded, character);
        }
    }
}

fn push_folded_char(folded: &mut String, character: char) {
    if character.is_ascii() {
        folded.push(character.to_ascii_lowercase());
        return;
    }
    // This splits "É" into "E" and a combining accent, which is dropped.
    decompose_compatible(character, |part| {
        for letter in part.to_lowercase() {
            if !is_combining_mark(letter) {
                push_as_typed(folded, letter);
            }
        }
    });
}

/// Appends a letter as someone would type it who has no key for it. Unicode does not split these.
fn push_as_typed(folded: &mut String, letter: char) {
    match letter {
        'ß' => folded.push_str("ss"),
        'æ' => folded.push_str("ae"),
        'œ' => folded.push_str("oe"),
        'ø' => folded.push('o'),
        'ł' => folded.push('l'),
        'đ' => folded.push('d'),
        'ı' => folded.push('i'),
        'ς' => folded.push('σ'),
        '’' => folded.push('\''),
        _ => folded.push(letter),
    }
}
