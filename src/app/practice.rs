//! Practice: playing on from a moment of a finished run. Nothing of it is saved or scored.

use super::state::State;
use crate::config::is_built_in_ruleset;
use crate::input::GameCommand;
use crate::session::{OpenedRecording, Run};
use crate::store::recording::Playhead;

impl State {
    pub fn is_practising(&self) -> bool {
        self.parked.is_some()
    }

    /// Whether the player may play on from an earlier moment of the active run.
    ///
    /// A real run allows that only once it is over, since practice would show what is to come.
    pub fn allows_practice(&self) -> bool {
        self.is_practising() || self.run().is_over()
    }

    /// Returns the recording of the active run up to now.
    pub fn opened_recording(&self) -> OpenedRecording {
        OpenedRecording {
            recording: self.run().recording(),
            allows_practice: self.allows_practice(),
        }
    }

    /// Parks the player's own run, and puts `run` on the dashboard.
    pub(super) fn begin_practice(&mut self, mut run: Run) {
        if !self.is_practising() {
            self.parked = Some(std::mem::take(&mut self.active));
        }

        // The recording may be someone else's, so the paths that it names are never opened.
        let config = &self.config.current;
        run.identity.mods = config.mod_names();
        if !is_built_in_ruleset(&run.identity.ruleset) {
            run.identity.ruleset.clone_from(&config.ruleset);
        }
        let last_damage = Playhead::new(run.recording(), run.step()).damage_taken();
        self.enter_run(run);
        self.display.damage_taken = last_damage;

        let turn = self.view().turn();
        let mut notice = format!("Playing on from turn {turn}. Nothing is saved.");
        if let Some(key) = self.key_name(GameCommand::Quit) {
            notice += &format!(" {key} goes back.");
        }
        self.say(notice);
    }

    /// Puts the player's own run back on the dashboard. Outside practice it does nothing.
    pub(super) fn end_practice(&mut self) {
        let Some(parked) = self.parked.take() else {
            return;
        };
        self.active = parked;
        if let Some(run) = self.active.run.take() {
            self.enter_run(run);
        }
        self.clear_status();
    }
}
