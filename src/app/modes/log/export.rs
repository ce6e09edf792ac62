//! Lines of the log for the clipboard, or for a file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::screen::{LogScreen, Reply, log_of};
use crate::app::mode::Next;
use crate::app::modes::prompt::Prompt;
use crate::app::state::State;
use crate::text::{clean, counted};

/// Terminals drop a longer OSC 52 without a word. This much is 100,000 bytes in Base64.
const MAX_COPY_BYTES: usize = 74_994;

impl LogScreen {
    fn text_of(&self, indices: &[usize], state: &State) -> String {
        let entries = log_of(&self.tape, state).entries();
        indices
            .iter()
            .map(|&index| format!("{}\n", entries[index]))
            .collect()
    }

    pub(super) fn copy(&mut self, state: &mut State) {
        let selected = self.scrollback.selected();
        let lines = counted(selected.len(), "line");
        let text = self.text_of(selected, state);
        self.scrollback.notice = if text.is_empty() {
            "There is no line to copy.".to_owned()
        } else if text.len() > MAX_COPY_BYTES {
            format!("{lines} are more than a terminal will copy. Write them to a file instead.")
        } else {
            state.requests.copy = Some(text);
            self.scrollback.select(false);
            format!("Copied {lines}, if the terminal allows it (OSC 52).")
        };
    }

    /// For the selection, or else for all that is listed.
    pub(super) fn ask_for_file(&self, state: &State) -> Next {
        let scrollback = &self.scrollback;
        let indices = if scrollback.is_selecting() {
            scrollback.selected()
        } else {
            scrollback.sieve.listed()
        };
        let lines = counted(indices.len(), "line");
        let text = self.text_of(indices, state);
        let reply = Rc::clone(&self.reply);
        let folder = state.data.path().join("logs");
        let mut names = (1..).map(|number| format!("log-{number}.txt"));
        let name = names
            .find(|name| !folder.join(name).exists())
            .unwrap_or_default();
        Prompt::editing(format!("Write {lines} to"), &name, move |typed, _| {
            let path = resolved(typed, &folder).ok_or("it needs the name of a file")?;
            let shown = clean(&path.display().to_string());
            write_new(&path, &folder, &text)
                .map_err(|error| format!("cannot write {shown}: {error}"))?;
            reply.set(Some(Reply::Notice(format!("Wrote {lines} to {shown}"))));
            Ok(Next::Close)
        })
    }
}

/// A bare name goes in `folder`. Anything else is a path, as a shell would take it.
fn resolved(typed: &str, folder: &Path) -> Option<PathBuf> {
    let path = Path::new(typed);
    match path.strip_prefix("~") {
        Ok(in_home) => Some(std::env::home_dir()?.join(in_home)),
        Err(_) if path.file_name()? == typed => Some(folder.join(path)),
        Err(_) => std::path::absolute(path).ok(),
    }
}

/// It never replaces a file, and leaves no half of one.
fn write_new(path: &Path, folder: &Path, text: &str) -> io::Result<()> {
    if path.starts_with(folder) {
        fs::create_dir_all(folder)?;
    }
    File::create_new(path)?
        .write_all(text.as_bytes())
        .inspect_err(|_| _ = fs::remove_file(path))
}
