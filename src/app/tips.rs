//! A few tips for a first run. Each is given once, when it is of use.

use super::State;
use crate::game::View;
use crate::input::Command;
use crate::ui::panes::Tone;
use crate::world::{Stomach, Tile};

type Tip = (fn(View) -> bool, &'static [(Command, &'static str)]);

const TIPS: [Tip; 6] = [
    (|view| !view.enemies().is_empty(), &[(Command::Fight, "attacks"), (Command::Look, "shows the odds")]),
    (|view| view.turn() == 0, &[(Command::Explore, "explores"), (Command::Help, "shows all keys")]),
    (|view| view.hero().stomach != Stomach::Fed, &[(Command::Eat, "eats")]),
    (
        |view| view.hero().hp <= view.hero().max_hp / 2 && view.enemies().is_empty(),
        &[(Command::Rest, "rests until healed")],
    ),
    (|view| view.chart().find(Tile::StairsDown).is_some(), &[(Command::Descend, "leads to the stairs and down")]),
    (|view| view.pack().any(|(_, item)| item.kind.is_none()), &[(Command::Inventory, "opens your pack")]),
];

/// Those not given yet.
#[derive(Debug, Default)]
pub struct Tips(Vec<Tip>);

impl Tips {
    pub fn all() -> Self {
        Self(TIPS.to_vec())
    }
}

impl State {
    /// Adds a tip to the status line, if one applies and fits.
    pub fn add_tip(&mut self) {
        let view = self.run.view();
        let Some(index) = self.tips.0.iter().position(|(applies, _)| self.config.settings.ui.hints && applies(view))
        else {
            return;
        };
        let parts = self.tips.0[index]
            .1
            .iter()
            .filter_map(|&(command, what)| Some(format!("{} {what}", self.key_name(command)?)));
        let tip = parts.collect::<Vec<_>>().join(", ");
        let text = format!("{} Tip: {tip}.", self.status.text);
        if text.len() < self.width.into() && !tip.is_empty() && self.status.tone != Tone::Warning {
            self.tips.0.remove(index);
            if self.status.text.is_empty() {
                self.status.tone = Tone::Tip;
            }
            self.status.text = text.trim_start().to_owned();
        }
    }
}
