use super::common::Common;
use super::output;
use crate::input::{Context, Key};

pub fn run(common: &Common) -> anyhow::Result<()> {
    let keymap = common.load()?.config.keymap;
    for context in Context::ALL {
        let gap = if context == Context::ALL[0] { "" } else { "\n" };
        output::line(format_args!(
            "{gap}[keys.{}]  {}",
            context.name(),
            context.title()
        ))?;
        for entry in context.commands() {
            let keys: Vec<String> = keymap
                .keys(entry.command)
                .iter()
                .map(Key::to_string)
                .collect();
            let keys = if keys.is_empty() {
                "(none)".to_owned()
            } else {
                keys.join(" ")
            };
            output::line(format_args!(
                "  {:<16} {keys:<22} {}",
                entry.name, entry.description
            ))?;
        }
    }
    if !keymap.macros.is_empty() {
        output::line("\n[keys.macros]")?;
    }
    for (key, actions) in &keymap.macros {
        output::line(format_args!("  {key:<16} {}", actions.join(", ")))?;
    }
    Ok(())
}
