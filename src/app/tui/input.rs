//! Hands the terminal's input to the app.

use std::time::Instant;

use crate::app::stack::App;
use crate::input::Input;
use crate::ui::Renderer;

/// Passes input on. The place of the mouse becomes what the `renderer` last drew there.
pub fn deliver(input: Input, now: Instant, app: &mut App, renderer: &Renderer) {
    match input {
        Input::Key(key) => app.key(key, now),
        Input::Paste(text) => app.paste(&text, now),
        Input::Mouse(mouse, place) => app.mouse(mouse, renderer.target_at(place), now),
    }
}
