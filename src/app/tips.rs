//! A few tips for a first run. Each is given once, when it is of use.

use crate::game::View;
use crate::input::{GameCommand, Keymap};
use crate::rules::Role;
use crate::ui::panes::{Status, Tone};
use crate::world::Stomach;

type Tip = (fn(View) -> bool, &'static [(GameCommand, &'static str)]);

const TIPS: [Tip; 6] = [
    (|view| !view.enemies().is_empty(), &[(GameCommand::Fight, "attacks"), (GameCommand::Look, "shows the odds")]),
    (|view| view.turn() == 0, &[(GameCommand::Explore, "explores"), (GameCommand::Help, "shows all keys")]),
    (|view| view.hero().stomach != Stomach::Fed, &[(GameCommand::Eat, "eats")]),
    (
        |view| view.hero().hp <= view.hero().max_hp / 2 && view.enemies().is_empty(),
        &[(GameCommand::Rest, "rests until healed")],
    ),
    (|view| view.chart().find(Role::StairsDown).is_some(), &[(GameCommand::Descend, "leads to the stairs and down")]),
    (|view| view.pack().any(|(_, item)| item.kind.is_none()), &[(GameCommand::Inventory, "opens your pack")]),
];

/// Those not given yet.
#[derive(Debug, Default)]
pub struct Tips(Vec<Tip>);

impl Tips {
    pub fn all() -> Self {
        Self(TIPS.to_vec())
    }

    /// Adds a tip to the status line, if one applies and fits in `width`.
    pub fn add_to(&mut self, status: &mut Status, width: usize, view: View, keymap: &Keymap) {
        let Some(index) = self.0.iter().position(|(applies, _)| applies(view)) else { return };
        let part = |&(command, what): &(GameCommand, &str)| Some(format!("{} {what}", keymap.keys(command).first()?));
        let tip = self.0[index].1.iter().filter_map(part).collect::<Vec<_>>().join(", ");
        let text = format!("{} Tip: {tip}.", status.text);
        if text.len() < width && !tip.is_empty() && status.tone != Tone::Warning {
            self.0.remove(index);
            if status.text.is_empty() {
                status.tone = Tone::Tip;
            }
            status.text = text.trim_start().to_owned();
        }
    }
}
