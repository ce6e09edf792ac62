//! What the `repeat` command does again.

use crate::game::{Action, ItemView, View};
use crate::input::GameCommand;
use crate::world::Slot;

/// Something that the player did, and may do again.
#[derive(Clone, Debug)]
pub enum RepeatableAction {
    Command(GameCommand),
    Item(ItemUse),
}

/// An action with an item from the pack.
#[derive(Clone, Debug)]
pub struct ItemUse {
    pub action: Action,
    pub slot: Slot,
    /// The item as it was before the action, since its slot may pass to another.
    pub item: Box<ItemView>,
}

impl RepeatableAction {
    /// Returns `None` for a command that only opens a screen, which is not worth repeating.
    pub fn from_command(command: GameCommand) -> Option<Self> {
        match command {
            GameCommand::Move(_)
            | GameCommand::Run(_)
            | GameCommand::Wait
            | GameCommand::Rest
            | GameCommand::Search
            | GameCommand::PickUp
            | GameCommand::Explore
            | GameCommand::Fight
            | GameCommand::Ambush
            | GameCommand::Shoot => Some(Self::Command(command)),
            _ => None,
        }
    }

    /// Returns `None` unless the action uses, throws or zaps an item.
    pub fn from_action(action: &Action, view: View) -> Option<Self> {
        let (Action::Use(slot) | Action::Throw(slot, _) | Action::Zap(slot, _)) = *action else {
            return None;
        };
        Some(Self::Item(ItemUse {
            action: action.clone(),
            slot,
            item: Box::new(view.item(slot)?),
        }))
    }
}

impl ItemUse {
    /// Whether the slot still holds the same kind of item.
    ///
    /// Using an unknown item may have identified it. It is then known by its former appearance.
    pub fn has_item_left(&self, view: View) -> bool {
        let Some(present) = view.item(self.slot) else {
            return false;
        };
        if self.item.kind.is_some() {
            return present.kind == self.item.kind;
        }
        let discoveries = view.discoveries();
        let discovery = discoveries
            .iter()
            .find(|(known, _)| known.kind == present.kind);
        let appearance = present
            .appearance
            .or(discovery.map(|&(_, appearance)| appearance));
        present.class == self.item.class && appearance == self.item.appearance
    }
}
