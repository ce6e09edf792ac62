//! The parts of the dashboard, a file each.

mod log;
mod map;
mod map_border;
mod minimap;
mod sidebar;
mod stats;
mod status;

pub use log::{EntryLines, LogPane};
pub use map::{MapPane, Mark, WARNING, put};
pub use map_border::MapBorder;
pub use sidebar::{Sidebar, surroundings};
pub use stats::StatsBar;
pub use status::{Status, StatusLine, Tone};
