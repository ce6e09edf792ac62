//! The parts of the dashboard, a file each.

mod log;
mod map;
mod minimap;
mod sidebar;
mod stats;
mod status;

pub use log::{EntryLines, LogPane};
pub use map::{MapPane, Mark, put};
pub use sidebar::{Sidebar, surroundings};
pub use stats::{StatsBar, badges};
pub use status::{Status, StatusLine, Tone};
