//! The particular menus, prompts and pages of the game, each built from one of the modes.

mod character;
pub mod describe;
mod discoveries;
mod enchant;
mod ending;
mod find;
mod identify;
mod item_menu;
pub mod items;
mod key_editor;
mod main_menu;
mod new_run;
mod pages;
mod powers;
pub mod questions;
mod records;
pub mod settings;
mod shop;
mod stairs;
mod wizard;

pub use character::character;
pub use discoveries::discoveries;
pub use enchant::enchant;
pub use ending::{ending, exit_or_ask, quit, save_and_exit};
pub use find::find;
pub use identify::identify;
pub use main_menu::{command_palette, main_menu};
pub use pages::{help, in_view, notice};
pub use powers::powers;
pub use questions::ask_to_take;
pub use shop::shop;
pub use stairs::choose_stairs;
pub use wizard::wizard;
