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

    let mut command = command_for(&editor).with_context(|| cannot_run.clone())?;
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

    parse_command(editor)
}

#[cfg(unix)]
fn parse_command(editor: &str) -> anyhow::Result<Command> {
    // The trap keeps the shell waiting for an editor that lives on after Ctrl-C.
    let script = format!("trap : INT; {editor} \"$@\"");
    let mut command = Command::new("sh");
    // The word after the script becomes the shell's `$0`, so that the file is in `$@`.
    command.args(["-c", &script, editor]);
    Ok(command)
}

#[cfg(windows)]
fn parse_command(editor: &str) -> anyhow::Result<Command> {
    let words = windows_words(editor);
    let (program, arguments) = words.split_first().context("it names no program")?;
    // `Command` would look only for an `.exe`, and `code` is `code.cmd`.
    let mut command = Command::new(which::which(program)?);
    command.args(arguments);
    Ok(command)
}

/// Splits at spaces outside quotes. A backslash is part of a path, and escapes nothing.
#[cfg(any(windows, test))]
fn windows_words(command: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut word = String::new();
    let mut open_quote = None;
    for character in command.chars() {
        match (character, open_quote) {
            ('"', None) => open_quote = Some('"'),
            // Inside a word, this is an apostrophe.
            ('\'', None) if word.is_empty() => open_quote = Some('\''),
            (_, Some(quote)) if character == quote => open_quote = None,
            (' ', None) => words.push(std::mem::take(&mut word)),
            _ => word.push(character),
        }
    }
    words.push(word);
    words.retain(|word| !word.is_empty());
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_on_windows_keeps_its_backslashes() {
        for (command, words) in [
            ("code  --wait", ["code", "--wait"]),
            (
                r"C:\Users\O'Neil\vim.exe -f",
                [r"C:\Users\O'Neil\vim.exe", "-f"],
            ),
            (
                r#""C:\Program Files\ed.exe" -n"#,
                [r"C:\Program Files\ed.exe", "-n"],
            ),
            (r"'\\host\my tools\ed' -n", [r"\\host\my tools\ed", "-n"]),
        ] {
            assert_eq!(windows_words(command), words);
        }
    }
}
