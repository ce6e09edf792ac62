//! Draws the screens that open over the dashboard, or in its place.

mod ending;
mod help;
pub mod menu;
mod menu_row;
pub mod overview;
pub mod page;
pub mod prompt;
pub mod scores;
pub mod scrollback;
