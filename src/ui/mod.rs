//! Draws into a ratatui buffer. It knows scenes and logs, and nothing of terminals or of `Game`.

mod abilities;
mod camera;
mod color;
mod dashboard;
mod frame;
mod layout;
pub mod overlays;
pub mod panes;
mod pen;
#[cfg(test)]
pub mod tests;
mod theme;

pub use abilities::{Abilities, to_ascii};
pub use dashboard::{Dashboard, Show};
pub use frame::{Frame, Hint};
pub use layout::{MIN_SIZE, Panes};
pub use pen::{Pen, fill};
pub use theme::Theme;
