//! The way from a past moment into practice.

use super::menu::Menu;
use crate::app::mode::Next;
use crate::config::vet;
use crate::session::{Tape, play_on};
use crate::ui::overlays::MenuRow;

pub fn from(tape: &Tape, step: u64) -> Next {
    if !tape.allows_practice {
        return refusal(
            "This run is still being played. Once it is over, you can try any of its moments again.",
        );
    }
    match play_on(&tape.recording, step, vet) {
        Ok(run) => Next::Practise(Box::new(run)),
        Err(cause) => refusal(&format!(
            "This moment cannot be rebuilt: the recording {cause}."
        )),
    }
}

fn refusal(reason: &str) -> Next {
    let mut menu = Menu::new("Cannot play on from here");
    menu.intro([reason.to_owned()]);
    menu.add(MenuRow::new("Back"), |_| Next::Close);
    Next::open(menu)
}
