//! Playing on from a moment of a finished run. Nothing of it is saved or scored.

use super::state::{Parked, State};
use crate::config::is_built_in;
use crate::input::GameCommand;
use crate::session::{Run, Tape};

impl State {
    pub fn is_practising(&self) -> bool {
        self.parked.is_some()
    }

    /// Practice can be rewound at any time. A real run cannot, or it would show what is to come.
    pub fn allows_practice(&self) -> bool {
        self.is_practising() || self.run().is_over()
    }

    /// Of the live run, up to now.
    pub fn tape(&self) -> Tape {
        Tape {
            recording: self.run().recording(),
            allows_practice: self.allows_practice(),
        }
    }

    pub(super) fn begin_practice(&mut self, mut run: Run) {
        if !self.is_practising() {
            self.parked = Some(Parked {
                run: self.run.take(),
                save: self.save.take(),
            });
        }
        // A path from someone else's recording is never opened.
        run.identity.mods = self.config.mod_names();
        if !is_built_in(&run.identity.ruleset) {
            run.identity.ruleset.clone_from(&self.config.ruleset);
        }
        self.enter(run);
        let leave = self
            .key_name(GameCommand::Quit)
            .map(|key| format!(" {key} goes back."))
            .unwrap_or_default();
        self.say(format!(
            "Playing on from turn {}. Nothing is saved.{leave}",
            self.view().turn()
        ));
    }

    pub(super) fn end_practice(&mut self) {
        let Some(Parked { run, save }) = self.parked.take() else {
            return;
        };
        self.run = None;
        self.save = save;
        if let Some(run) = run {
            self.enter(run);
        }
        self.say("");
    }
}
