//! `undercroft keys`: prints the bindings in force.

use std::io;

use unicode_width::UnicodeWidthStr;

use super::common::Common;
use super::output;
use crate::input::{KeyContext, Keymap, key_list};
use crate::text::fitted_to_width;

/// The widths of the columns for the name of an action, and for its keys.
const NAME_WIDTH: usize = 16;
const KEYS_WIDTH: usize = 22;

pub fn run(common: &Common) -> anyhow::Result<()> {
    let keymap = common.load_config()?.config.keymap;
    for (index, context) in KeyContext::ALL.into_iter().enumerate() {
        if index > 0 {
            output::line("")?;
        }
        print_bindings(&keymap, context)?;
    }
    if !keymap.macros.is_empty() {
        output::line("\n[keys.macros]")?;
        for (key, steps) in &keymap.macros {
            let key = padded(&key.to_string(), NAME_WIDTH);
            output::line(format_args!("  {key} {}", steps.join(", ")))?;
        }
    }
    Ok(())
}

fn print_bindings(keymap: &Keymap, context: KeyContext) -> io::Result<()> {
    let table = context.name();
    output::line(format_args!("[keys.{table}]  {}", context.title()))?;
    for entry in context.commands() {
        let keys = match keymap.keys(entry.command) {
            [] => "(none)".to_owned(),
            keys => key_list(keys),
        };
        let name = entry.name;
        let description = entry.description;
        let keys = padded(&keys, KEYS_WIDTH);
        output::line(format_args!("  {name:<NAME_WIDTH$} {keys} {description}"))?;
    }
    Ok(())
}

/// Adds spaces until the text fills `width` cells. `format!` would count characters.
fn padded(text: &str, width: usize) -> String {
    fitted_to_width(text, width.max(text.width()))
}
