//! Runs the user's editor, as git does.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};

const DEFAULT_EDITOR: &str = if cfg!(windows) { "notepad" } else { "vi" };

/// A shell exits with one of these codes when it cannot run a command.
const CANNOT_RUN: [i32; 2] = [126, 127];

/// Opens `file` in the editor, and waits until that exits.
pub fn open(file: &Path) -> anyhow::Result<()> {
    let editor = chosen_editor();
    let cannot_run = format!("cannot run `{editor}`; set $EDITOR to your editor");

    // Ctrl-C reaches this process too, but it is meant for the editor.
    signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::default())?;

    let mut command = command_for(&editor)?;
    command.arg(std::path::absolute(file)?);
    let status = command.status().with_context(|| cannot_run.clone())?;
    if status.code().is_some_and(|code| CANNOT_RUN.contains(&code)) {
        bail!(cannot_run);
    }
    ensure!(status.success(), "`{editor}` failed ({status})");
    Ok(())
}

fn chosen_editor() -> String {
    for variable in ["VISUAL", "EDITOR"] {
        if let Ok(editor) = std::env::var(variable)
            && !editor.trim().is_empty()
        {
            return editor;
        }
    }
    DEFAULT_EDITOR.to_owned()
}

fn command_for(editor: &str) -> anyhow::Result<Command> {
    // A path may hold spaces or backslashes that are not meant for a shell.
    let path = Path::new(editor);
    if path.is_absolute() && path.is_file() {
        return Ok(Command::new(path));
    }

    if cfg!(windows) {
        let words = shell_words::split(editor)?;
        let (program, arguments) = words.split_first().context("$EDITOR names no program")?;
        let mut command = Command::new(program);
        command.args(arguments);
        return Ok(command);
    }

    // The trap keeps the shell waiting for an editor that lives on after Ctrl-C.
    let script = format!("trap : INT; {editor} \"$@\"");
    let mut command = Command::new("sh");
    command.args(["-c", &script, editor]);
    Ok(command)
}
