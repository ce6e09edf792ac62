use std::collections::{BTreeMap, BTreeSet};

use crate::rng::Rng;
use crate::rules::{Class, Id, Rules};

/// How each magic kind looks in this run, and which of them the hero has worked out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Knowledge {
    pub looks: BTreeMap<Id, Id>,
    pub known: BTreeSet<Id>,
    pub nicknames: BTreeMap<Id, Id>,
    /// The terrain that the log has explained.
    pub terrain: BTreeSet<Id>,
}

impl Knowledge {
    /// Gives a look of its own to each magic kind that has none yet.
    pub fn assign_looks(&mut self, rules: &Rules, rng: &mut Rng) {
        for class in Class::ALL.into_iter().filter(|class| class.is_magic()) {
            let kinds = || {
                rules
                    .items
                    .iter()
                    .filter(move |(_, kind)| kind.class == class)
                    .map(|(&id, _)| id)
            };
            let mut taken: BTreeSet<Id> = kinds()
                .filter_map(|id| self.looks.get(&id).copied())
                .collect();
            let mut lacking: Vec<Id> = kinds().filter(|id| !self.looks.contains_key(id)).collect();
            let mut words = rules.appearances.of(class).to_vec();
            rng.shuffle(&mut words);
            // Shuffled too, or a numbered look would tell which kinds come late in the alphabet.
            rng.shuffle(&mut lacking);
            let numbered =
                (2..).flat_map(|round| words.iter().map(move |&word| numbered(word, round)));
            let unused = words
                .iter()
                .copied()
                .chain(numbered)
                .filter(|&look| taken.insert(look));
            self.looks.extend(lacking.into_iter().zip(unused));
        }
    }

    pub fn knows(&self, kind: Id, rules: &Rules) -> bool {
        !rules.loot.unknown || !rules.items[&kind].class.is_magic() || self.known.contains(&kind)
    }
}

fn numbered(word: Id, number: u32) -> Id {
    let stem = &word.as_str()[..word.as_str().floor_char_boundary(32)];
    format!("{stem} {number}").parse().unwrap_or(word)
}
