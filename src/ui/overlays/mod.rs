//! What opens over the dashboard, or in its place.

mod ending;
mod help;
mod list;
mod overview;
mod page;
mod scrollback;

pub use ending::ending;
pub use help::help;
pub use list::{List, Row};
pub use overview::Overview;
pub use page::{Page, paragraph};
pub use scrollback::Scrollback;

use crate::input::Command;

/// Where a scrolling command takes a position between 0 and `last`.
fn moved(position: usize, command: Command, page: usize, last: usize) -> usize {
    let wanted = match command {
        Command::Up => position.saturating_sub(1),
        Command::Down => position + 1,
        Command::PageUp => position.saturating_sub(page.max(1)),
        Command::PageDown => position + page.max(1),
        Command::First => 0,
        Command::Last => last,
        _ => position,
    };
    wanted.min(last)
}
