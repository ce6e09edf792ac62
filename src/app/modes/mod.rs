//! The kinds of mode that can be on the stack.
//!
//! Most new screens need no new mode: build a [`Menu`], a [`Prompt`] or a [`PageMode`] in
//! `screens`. Otherwise implement `Mode` in a file here, and open it with `Next::open`.

mod aim;
mod autopilot;
mod cursor;
mod death_review;
mod helpless;
mod key_capture;
mod live_menu;
mod log;
mod look_back;
mod menu;
mod nearby;
mod overview;
mod page;
mod play_on;
mod playback;
mod playing;
mod pointer;
mod prefix;
mod prompt;
mod scores;
mod spectator;
mod step_clock;

pub use aim::CursorPurpose;
pub use autopilot::AutopilotMode;
pub use cursor::Cursor;
pub use helpless::Helpless;
pub use key_capture::KeyCapture;
pub use live_menu::{LiveMenu, SearchState};
pub use log::{LogScreen, ask_for_note, replay};
pub use menu::Menu;
pub use nearby::Nearby;
pub use overview::OverviewScreen;
pub use page::PageMode;
pub use playing::Playing;
pub use prefix::Prefix;
pub use prompt::{InvalidAnswer, Prompt};
pub use scores::ScoreScreen;
pub use spectator::Spectator;
