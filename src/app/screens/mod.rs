//! The particular menus and pages, each built from a mode.

mod character;
mod discoveries;
mod ending;
mod find;
pub mod items;
mod key_editor;
mod main_menu;
mod new_run;
mod pages;
mod powers;
mod questions;
mod records;
pub mod settings;
mod shop;
mod wizard;

pub use character::character;
pub use discoveries::discoveries;
pub use ending::{ending, quit, save_and_exit};
pub use find::find;
pub use main_menu::{main_menu, palette};
pub use pages::{help, notice, surroundings};
pub use powers::powers;
pub use questions::{ask_to_enter, ask_to_take};
pub use shop::shop;
pub use wizard::wizard;
