//! The parts of the dashboard, with one widget in each file.

mod guardian_bar;
mod log;
mod map;
mod map_border;
mod minimap;
mod roster;
mod sidebar;
mod stats;
mod status;

pub use log::LogPane;
pub use map::MapPane;
pub use map_border::MapBorder;
pub use sidebar::{Sidebar, gear_lines, in_view_lines};
pub use stats::StatsBar;
pub use status::StatusLine;
