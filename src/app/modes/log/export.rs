//! Copies lines of the log to the clipboard, or writes them to a file as text or as a cast.

use std::fs;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::screen::{LogScreen, PromptResult};
use crate::app::mode::Next;
use crate::app::modes::prompt::{InvalidAnswer, Prompt};
use crate::app::state::State;
use crate::cast;
use crate::store::write_new_file;
use crate::text::{counted, sanitized};

/// Terminals silently drop a longer OSC 52 request. This much is 100,000 bytes in Base64.
const MAX_COPY_BYTES: usize = 74_994;

impl LogScreen {
    /// Returns the entries with these indices as text, one on each line.
    fn text_of(&self, indices: &[usize], state: &State) -> String {
        let entries = self.source.log(state).entries();
        indices
            .iter()
            .map(|&index| format!("{}\n", entries[index]))
            .collect()
    }

    /// Copies the selection, or the line under the cursor.
    pub(super) fn copy(&mut self, state: &mut State) {
        let selected = self.scrollback.selected();
        let lines = counted(selected.len(), "line");
        let text = self.text_of(selected, state);

        self.scrollback.notice = if state.is_spoken() {
            "Only the dashboard can copy. Write the lines to a file instead.".to_owned()
        } else if text.is_empty() {
            "There is no line to copy.".to_owned()
        } else if text.len() > MAX_COPY_BYTES {
            format!("{lines} are more than a terminal will copy. Write them to a file instead.")
        } else {
            state.requests.copy = Some(text);
            self.scrollback.clear_selection();
            format!("Copied {lines}, if the terminal allows it (OSC 52).")
        };
    }

    /// Asks for a file, and writes to it the selection, or else all that is listed.
    pub(super) fn ask_for_file(&self, state: &State) -> Next {
        let indices = if self.scrollback.is_selecting() {
            self.scrollback.selected()
        } else {
            self.scrollback.filter.listed()
        };
        let lines = counted(indices.len(), "line");
        let text = self.text_of(indices, state);
        let fill = move |out: &mut dyn Write, _: &State| out.write_all(text.as_bytes());
        self.prompt_for_file(lines, "txt", fill, state)
    }

    /// Asks for a file, and writes to it a cast of the selected turns, or else of the last fight.
    pub(super) fn ask_for_cast_file(&mut self, state: &State) -> Next {
        let (subject, steps) = match self.selected_steps(state) {
            Some(steps) => ("the selected turns", Some(steps)),
            None => ("the last fight", cast::last_fight(self.source.log(state))),
        };
        let Some(steps) = steps else {
            self.scrollback.notice = "There has been no fight. Select the turns to cast.".into();
            return Next::Stay;
        };
        let recording = self.source.opened_recording(state).recording;
        let fill = move |out: &mut dyn Write, state: &State| {
            cast::write(&recording, steps.clone(), state.settings(), out)
        };
        self.prompt_for_file(format!("a cast of {subject}"), "cast", fill, state)
    }

    /// Returns the steps from just before the first selected line to the last.
    fn selected_steps(&self, state: &State) -> Option<RangeInclusive<u64>> {
        if !self.scrollback.is_selecting() {
            return None;
        }
        let entries = self.source.log(state).entries();
        let selected = self.scrollback.selected();
        let first = &entries[*selected.first()?];
        let last = &entries[*selected.last()?];
        // A line such as "×3" has the step of its last repeat. Going back a step for each repeat
        // reaches to about before the first.
        Some(first.message.step.saturating_sub(first.count.into())..=last.message.step)
    }

    /// `subject` says what `fill` writes, as in "3 lines".
    fn prompt_for_file(
        &self,
        subject: String,
        extension: &str,
        fill: impl Fn(&mut dyn Write, &State) -> io::Result<()> + 'static,
        state: &State,
    ) -> Next {
        let logs_folder = state.data.path().join("logs");
        let suggested_name = unused_file_name(&logs_folder, extension);
        let result = Rc::clone(&self.prompt_result);

        let prompt = Prompt::new(format!("Write {subject} to"), move |typed, state| {
            let Some(path) = path_for(typed, &logs_folder) else {
                return Err(InvalidAnswer::because("it needs the name of a file"));
            };
            let shown_path = sanitized(&path.display().to_string());
            let write = || {
                if path.starts_with(&logs_folder) {
                    fs::create_dir_all(&logs_folder)?;
                }
                write_new_file(&path, |out| fill(out, state))
            };
            if let Err(error) = write() {
                let reason = format!("cannot write {shown_path}: {error}");
                return Err(InvalidAnswer::because(reason));
            }
            let notice = format!("Wrote {subject} to {shown_path}");
            result.set(Some(PromptResult::Written { notice }));
            Ok(Next::Close)
        });
        Next::open(prompt.with_text(&suggested_name))
    }
}

fn unused_file_name(folder: &Path, extension: &str) -> String {
    let mut names = (1..).map(|number| format!("log-{number}.{extension}"));
    let unused = names.find(|name| !folder.join(name).exists());
    unused.unwrap_or_default()
}

/// Puts a bare name in `logs_folder`. Anything else is a path, as a shell would take it.
fn path_for(typed: &str, logs_folder: &Path) -> Option<PathBuf> {
    let path = Path::new(typed);
    if let Ok(in_home) = path.strip_prefix("~") {
        Some(std::env::home_dir()?.join(in_home))
    } else if path.file_name()? == typed {
        Some(logs_folder.join(path))
    } else {
        std::path::absolute(path).ok()
    }
}
