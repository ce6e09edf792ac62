//! The kinds of thing that can be on the mode stack.
//!
//! Most new screens need no new mode: build a [`Menu`], a [`Prompt`] or a [`Reader`] in `screens`.
//! Otherwise implement `Mode` in a file here, and return `Next::open(it)` from where it begins.

mod aim;
mod capture;
mod cursor;
mod helpless;
mod hindsight;
mod journey;
mod live_menu;
mod log;
mod menu;
mod overview;
mod pace;
mod play_on;
mod playback;
mod playing;
mod pointer;
mod prefix;
mod prompt;
mod reader;
mod scores;
mod spectator;

pub use aim::Purpose;
pub use capture::Capture;
pub use cursor::Cursor;
pub use helpless::Helpless;
pub use journey::Journey;
pub use live_menu::LiveMenu;
pub use log::{LogScreen, ask_for_note, replay};
pub use menu::Menu;
pub use overview::OverviewScreen;
pub use playing::Playing;
pub use prefix::Prefix;
pub use prompt::Prompt;
pub use reader::Reader;
pub use scores::ScoreScreen;
pub use spectator::Spectator;
