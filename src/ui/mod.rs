//! Draws the descriptions of `screen` on a terminal, with ratatui.
//!
//! [`Renderer`] is the way in. Nothing here takes input or knows of the app or of `Game`.

mod ascii;
mod backdrop;
mod camera;
mod canvas;
mod color;
mod dashboard;
mod death_review;
mod hints;
mod layout;
mod log_lines;
mod overlays;
pub mod panes;
mod poster;
mod renderer;
mod scenery;
mod spans;
#[cfg(test)]
pub mod tests;
mod theme;
mod window;

pub use poster::floor_as_text;
pub use renderer::Renderer;
pub use theme::Theme;

pub use crate::screen::Capabilities;
