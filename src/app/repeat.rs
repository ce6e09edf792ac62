//! What the `repeat` command does again.

use crate::game::{Action, ItemView, View};
use crate::input::GameCommand;
use crate::world::Slot;

#[derive(Clone, Debug)]
pub enum Deed {
    Command(GameCommand),
    /// With the item as it was, since its letter may pass to another.
    Item(Action, Slot, Box<ItemView>),
}

impl Deed {
    /// A command that only opens a screen is not worth repeating.
    pub fn of_command(command: GameCommand) -> Option<Self> {
        use GameCommand::{Ambush, Explore, Fight, Move, PickUp, Rest, Run, Search, Shoot, Wait};
        matches!(
            command,
            Move(_) | Run(_) | Wait | Rest | Search | PickUp | Explore | Fight | Ambush | Shoot
        )
        .then_some(Self::Command(command))
    }

    pub fn of_action(action: &Action, view: View) -> Option<Self> {
        let (Action::Use(slot) | Action::Throw(slot, _) | Action::Zap(slot, _)) = *action else {
            return None;
        };
        Some(Self::Item(action.clone(), slot, Box::new(view.item(slot)?)))
    }

    /// Using it may have identified it. A new item cannot have taken its letter without a deed between.
    pub fn is_same_item(was: &ItemView, is: &ItemView) -> bool {
        was.class == is.class && (was.kind.is_none() || was.kind == is.kind)
    }
}
