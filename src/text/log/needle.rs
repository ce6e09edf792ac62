//! Finding text in any case, with or without its accents.

use std::ops::Range;

use memchr::memmem::Finder;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

#[derive(Clone, Debug)]
pub struct Needle(Box<Finder<'static>>);

impl Needle {
    /// `None` for empty text.
    pub fn new(text: &str) -> Option<Self> {
        let mut folded = String::new();
        fold_into(&mut folded, text);
        (!folded.is_empty()).then(|| Self(Box::new(Finder::new(&folded).into_owned())))
    }

    pub(super) fn is_in_folded(&self, folded: &str) -> bool {
        self.0.find(folded.as_bytes()).is_some()
    }

    /// Much faster than finding where.
    pub fn is_in(&self, text: &str) -> bool {
        let mut folded = String::new();
        fold_into(&mut folded, text);
        self.is_in_folded(&folded)
    }

    /// The bytes of the first match.
    pub fn find(&self, text: &str) -> Option<Range<usize>> {
        self.find_all(text).into_iter().next()
    }

    pub fn find_all(&self, text: &str) -> Vec<Range<usize>> {
        // For each byte of the folded text, the character that it came from.
        let mut folded = String::new();
        let mut origins = Vec::new();
        for (at, c) in text.char_indices() {
            fold_char(&mut folded, c);
            origins.resize(folded.len(), at..at + c.len_utf8());
        }
        let length = self.0.needle().len();
        self.0
            .find_iter(folded.as_bytes())
            .map(|at| origins[at].start..origins[at + length - 1].end)
            .collect()
    }
}

/// Adds `text` in lower case and without accents.
pub(super) fn fold_into(folded: &mut String, text: &str) {
    if text.is_ascii() {
        let start = folded.len();
        folded.push_str(text);
        folded[start..].make_ascii_lowercase();
    } else {
        text.chars().for_each(|c| fold_char(folded, c));
    }
}

fn fold_char(folded: &mut String, c: char) {
    if c.is_ascii() {
        return folded.push(c.to_ascii_lowercase());
    }
    decompose_compatible(c, |part| {
        for lower in part
            .to_lowercase()
            .filter(|&lower| !is_combining_mark(lower))
        {
            // Unicode does not take these apart, but someone without the key would.
            match lower {
                'ß' => folded.push_str("ss"),
                'æ' => folded.push_str("ae"),
                'œ' => folded.push_str("oe"),
                'ø' => folded.push('o'),
                'ł' => folded.push('l'),
                'đ' => folded.push('d'),
                'ı' => folded.push('i'),
                'ς' => folded.push('σ'),
                '’' => folded.push('\''),
                _ => folded.push(lower),
            }
        }
    });
}
