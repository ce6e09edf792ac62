//! The particular menus and pages, each built from a mode.

mod character;
mod ending;
mod find;
pub mod items;
mod key_editor;
mod main_menu;
mod new_run;
mod pages;
mod records;
pub mod settings;
mod shop;
mod wizard;

pub use character::character;
pub use ending::{ending, quit, save_and_exit};
pub use find::find;
pub use main_menu::{main_menu, palette};
pub use pages::{help, notice, surroundings};
pub use shop::shop;
pub use wizard::wizard;
