//! What the hero has learnt during a run, above all about unidentified items.

use std::collections::{BTreeMap, BTreeSet};

use crate::rng::Rng;
use crate::rules::{Id, ItemClass, Rules};

/// How each kind of magic item looks in this run, and which kinds the hero has identified.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Knowledge {
    /// The appearance of each kind of magic item, such as a potion's colour.
    pub appearances: BTreeMap<Id, Id>,
    /// The kinds of item that the hero has identified.
    pub identified: BTreeSet<Id>,
    /// The names that the player has given to kinds of item.
    pub nicknames: BTreeMap<Id, Id>,
    /// The kinds of terrain that the log has already explained.
    pub explained_terrain: BTreeSet<Id>,
}

impl Knowledge {
    /// Gives an appearance of its own to each kind of magic item that has none yet.
    pub fn assign_appearances(&mut self, rules: &Rules, rng: &mut Rng) {
        for class in ItemClass::ALL {
            if class.is_magic() {
                self.assign_appearances_in_class(class, rules, rng);
            }
        }
    }

    fn assign_appearances_in_class(&mut self, class: ItemClass, rules: &Rules, rng: &mut Rng) {
        let mut taken = BTreeSet::new();
        let mut unassigned_kinds = Vec::new();
        for (&id, kind) in rules.items.iter() {
            if kind.class != class {
                continue;
            }
            if let Some(&appearance) = self.appearances.get(&id) {
                taken.insert(appearance);
            } else {
                unassigned_kinds.push(id);
            }
        }

        let mut words = rules.appearances.of(class).to_vec();
        rng.shuffle(&mut words);
        // The last kinds get numbered words if the plain ones run out. Shuffling the kinds keeps
        // a number from giving away which kinds those are.
        rng.shuffle(&mut unassigned_kinds);

        // Once the words run out they are used again, as "red 2", then "red 3", and so on.
        let numbered_words =
            (2..).flat_map(|number| words.iter().map(move |&word| numbered(word, number)));
        let mut candidates = words.iter().copied().chain(numbered_words);
        for id in unassigned_kinds {
            if let Some(appearance) = candidates.find(|word| !taken.contains(word)) {
                taken.insert(appearance);
                self.appearances.insert(id, appearance);
            }
        }
    }

    /// Returns whether the hero recognises items of this kind.
    pub fn knows(&self, kind: Id, rules: &Rules) -> bool {
        let class = rules.items[&kind].class;
        !rules.loot.hides(class) || !class.is_magic() || self.identified.contains(&kind)
    }
}

/// Appends a number to `word`. A long word is cut short, so that the result is still a valid id.
fn numbered(word: Id, number: u32) -> Id {
    const MAX_STEM_BYTES: usize = 32;

    let text = word.as_str();
    let stem = &text[..text.floor_char_boundary(MAX_STEM_BYTES)];
    format!("{stem} {number}").parse().unwrap_or(word)
}
