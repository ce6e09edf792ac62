//! `undercroft keys`: prints the bindings in force.

use std::io;

use super::common::Common;
use super::output;
use crate::input::{KeyContext, Keymap, key_list};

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
            output::line(format_args!("  {key:<16} {}", steps.join(", ")))?;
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
        output::line(format_args!("  {name:<16} {keys:<22} {description}"))?;
    }
    Ok(())
}
