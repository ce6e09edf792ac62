//! Joins the app to the speaker: the front end for screen readers, apart from its input and output.

use std::time::Instant;

use super::stack::App;
use crate::screen::{DisplayLimits, DrawReport};
use crate::speech::{Occasion, Speaker};

/// A listener hears the log's messages in any case, so the status line need have no room for them.
const SPOKEN_LIMITS: DisplayLimits = DisplayLimits {
    is_too_small: false,
    status_width: 0,
    log_pane_rows: 1,
    sidebar_is_enough: false,
};

impl App {
    /// Returns the lines that tell what has changed since `speaker` last spoke.
    pub(super) fn speak(&mut self, speaker: &mut Speaker, occasion: Occasion) -> Vec<String> {
        let keymap = self.state.keymap().clone();
        let speech = speaker.speak(&self.describe(), &keymap, occasion);
        self.take_report(DrawReport {
            limits: SPOKEN_LIMITS,
            window: speech.window,
        });
        // The same refusal must be heard again if it comes again.
        self.state.clear_status();
        speech.lines
    }

    /// Whether the app is in the middle of something, such as exploring, and has nothing to tell yet.
    pub(super) fn is_busy(&self, now: Instant) -> bool {
        self.wakes_at().is_some_and(|due| due <= now)
    }
}
