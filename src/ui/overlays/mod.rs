//! What opens over the dashboard, or in its place.

mod ending;
mod help;
mod overview;
mod page;
mod picker;
mod scrollback;

pub use ending::ending;
pub use help::help;
pub use overview::Overview;
pub use page::Page;
pub use picker::{MenuRow, Picker};
pub use scrollback::{Direction, Scrollback};
