//! Works a review out on other threads, and shows how far it has come.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::reading::ReviewMode;
use crate::app::mode::{Mode, Next};
use crate::app::modes::menu::Menu;
use crate::app::state::State;
use crate::config::check_untrusted_rules;
use crate::input::{Key, MouseAction, ReplayCommand};
use crate::postmortem::{Postmortem, Progress};
use crate::screen::{Hint, MouseTarget, Page, PageBlock, PageBody, Screen, Tone};
use crate::session::{self, OpenedRecording, ReviewError};
use crate::text::{capitalized, postmortem as words};

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Opens the review of a recording's death, or says why there is none.
pub fn open_review(opened: OpenedRecording, state: &State) -> Next {
    let progress = Arc::new(Progress::default());
    let work = {
        let opened = opened.clone();
        let progress = Arc::clone(&progress);
        move || session::review_death(&opened, check_untrusted_rules, &progress)
    };
    match thread::Builder::new().spawn(work) {
        Ok(worker) => Next::open(Waiting {
            opened,
            progress,
            worker: Some(worker),
            next_poll: state.now + POLL_INTERVAL,
        }),
        Err(error) => refuse(&format!("no thread can be started: {error}")),
    }
}

fn refuse(reason: &str) -> Next {
    Next::open(Menu::message("No review", capitalized(reason) + "."))
}

struct Waiting {
    opened: OpenedRecording,
    progress: Arc<Progress>,
    worker: Option<JoinHandle<Result<Postmortem, ReviewError>>>,
    next_poll: Instant,
}

impl Drop for Waiting {
    fn drop(&mut self) {
        self.progress.stop();
    }
}

impl Mode for Waiting {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        match state.keymap().command(key) {
            Some(ReplayCommand::Close) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn mouse(&mut self, mouse: MouseAction, _: MouseTarget, _: &mut State) -> Next {
        match mouse {
            MouseAction::RightClick => Next::Close,
            _ => Next::Stay,
        }
    }

    fn wakes_at(&self) -> Option<Instant> {
        Some(self.next_poll)
    }

    fn tick(&mut self, state: &mut State) -> Next {
        self.next_poll = state.now + POLL_INTERVAL;
        let Some(worker) = self.worker.take_if(|worker| worker.is_finished()) else {
            return Next::Stay;
        };
        let result = worker.join();
        let next = match result.unwrap_or_else(|cause| std::panic::resume_unwind(cause)) {
            Ok(postmortem) if postmortem.moments.is_empty() => {
                refuse(&words::headline(&postmortem))
            }
            Ok(postmortem) => Next::open(ReviewMode::new(postmortem, self.opened.clone())),
            Err(error) => refuse(&error.to_string()),
        };
        next.after_closing()
    }

    fn describe<'a>(&'a self, state: &'a State) -> Screen<'a> {
        let mut text = "Playing the last fight again".to_owned();
        // Reading out the progress would take longer than the work.
        if !state.is_spoken() {
            text += &format!(": {:>2}%", self.progress.percent() / 10 * 10);
        }
        Screen::Page(Page {
            title: "Review",
            body: PageBody::Text {
                blocks: vec![PageBlock::line(text, Tone::Plain)],
                max_width: usize::MAX,
            },
            top: 0,
            scroll_hint: None,
        })
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        state.hints(&[(ReplayCommand::Close, "stop")])
    }
}
