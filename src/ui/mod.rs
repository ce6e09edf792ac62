//! The widgets. They know scenes and logs, and nothing of terminals or of `Game`.

mod ascii;
mod camera;
mod capabilities;
mod color;
mod dashboard;
mod hints;
mod layout;
pub mod overlays;
pub mod panes;
mod poster;
mod scenery;
mod spans;
#[cfg(test)]
pub mod tests;
mod text_field;
mod theme;
mod window;

pub use ascii::ToAscii;
pub use camera::Camera;
pub use capabilities::Capabilities;
pub use dashboard::{Dashboard, TooSmall};
pub use hints::{Hint, HintBar};
pub use layout::{Panes, Room};
pub use poster::poster;
pub use spans::{elided, glyph, paragraph};
pub use text_field::TextField;
pub use theme::Theme;
pub use window::{Scrolled, Window};
