//! The way from a recorded moment into practice.

use super::menu::Menu;
use crate::app::mode::Next;
use crate::config::check_untrusted_rules;
use crate::session::{self, OpenedRecording};

/// Begins practice at a `step` of a recording, or says why that cannot be done.
pub fn practise_from(opened: &OpenedRecording, step: u64) -> Next {
    if !opened.allows_practice {
        return refuse(
            "This run is still being played. Once it is over, you can try any of its moments again.",
        );
    }
    match session::play_on(&opened.recording, step, check_untrusted_rules) {
        Ok(run) => Next::BeginPractice(Box::new(run)),
        Err(cause) => refuse(&format!(
            "This moment cannot be rebuilt: the recording {cause}."
        )),
    }
}

fn refuse(reason: &str) -> Next {
    Next::open(Menu::message("Cannot play on from here", reason))
}
