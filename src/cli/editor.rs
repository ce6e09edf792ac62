//! Runs the user's editor, as git does.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};

/// What a shell exits with when it cannot run a command.
const CANNOT_RUN: [i32; 2] = [126, 127];

pub fn open(file: &Path) -> anyhow::Result<()> {
    let chosen = ["VISUAL", "EDITOR"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|it| !it.trim().is_empty()));
    let editor = chosen.unwrap_or_else(|| if cfg!(windows) { "notepad" } else { "vi" }.to_owned());
    // Ctrl-C reaches this process too, but it is meant for the editor.
    signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::default())?;
    let cannot_run = || format!("cannot run `{editor}`; set $EDITOR to your editor");
    let status = command(&editor)?
        .arg(std::path::absolute(file)?)
        .status()
        .with_context(cannot_run)?;
    ensure!(
        status.code().is_none_or(|code| !CANNOT_RUN.contains(&code)),
        cannot_run()
    );
    ensure!(status.success(), "`{editor}` failed ({status})");
    Ok(())
}

fn command(editor: &str) -> anyhow::Result<Command> {
    // A path may hold spaces or backslashes that are not meant for a shell.
    let words = if Path::new(editor).is_file() && Path::new(editor).is_absolute() {
        vec![editor.to_owned()]
    } else if cfg!(windows) {
        shell_words::split(editor)?
    } else {
        // The trap keeps the shell waiting for an editor that lives on after Ctrl-C.
        ["sh", "-c", &format!("trap : INT; {editor} \"$@\""), editor]
            .map(str::to_owned)
            .to_vec()
    };
    let Some((program, arguments)) = words.split_first() else {
        bail!("$EDITOR names no program")
    };
    let mut command = Command::new(program);
    command.args(arguments);
    Ok(command)
}
