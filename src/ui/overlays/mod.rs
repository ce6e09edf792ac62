//! What opens over the dashboard, or in its place.

mod ending;
mod help;
mod overview;
mod page;
mod picker;
mod score_list;
mod scrollback;

pub use ending::ending;
pub use help::help;
pub use overview::Overview;
pub use page::Page;
pub use picker::{MenuRow, Picker};
pub use score_list::ScoreList;
pub use scrollback::{Direction, Scrollback};
