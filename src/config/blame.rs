//! Traces an error or warning about the merged rules back to the line that the user wrote.

use super::layer::ConfigLayer;
use super::problem::Place;
use super::schema;
use crate::rules::check::{RuleError, Suspect};

/// The setting that is held to be the cause of an error or warning.
pub struct Culprit {
    /// The index of the layer that sets it.
    pub layer: usize,
    pub suspect: Suspect,
}

impl Culprit {
    pub fn place(&self, layers: &[ConfigLayer]) -> Place {
        let layer = &layers[self.layer];
        match self.suspect.cell {
            Some(cell) => layer.place_in_text(&self.suspect.path, cell),
            None => layer.place(&self.suspect.path),
        }
    }
}

/// An error lists its *suspects*: the settings that could be its cause. This picks the one
/// that the user wrote last. If the user wrote none, it picks a kind that holds a suspect,
/// such as `monsters.orc`, since the cause must be another change to that kind.
pub fn blame(layers: &[ConfigLayer], error: &RuleError) -> Option<Culprit> {
    written_last(layers, &error.suspects).or_else(|| {
        let kinds: Vec<Suspect> = error.suspects.iter().filter_map(whole_kind).collect();
        written_last(layers, &kinds)
    })
}

fn written_last(layers: &[ConfigLayer], suspects: &[Suspect]) -> Option<Culprit> {
    layers.iter().enumerate().rev().find_map(|(index, layer)| {
        let last = suspects
            .iter()
            .filter(|suspect| layer.sets(&suspect.path))
            .max_by_key(|suspect| layer.location(&suspect.path))?;
        Some(Culprit {
            layer: index,
            suspect: last.clone(),
        })
    })
}

/// Widens a suspect such as `monsters.orc.hp` to `monsters.orc`, if it is inside a kind.
fn whole_kind(suspect: &Suspect) -> Option<Suspect> {
    match &suspect.path[..] {
        [catalog, id, ..] if schema::is_catalog(catalog) => Some(Suspect {
            path: vec![catalog.clone(), id.clone()],
            message: suspect.message.clone(),
            cell: None,
        }),
        _ => None,
    }
}
