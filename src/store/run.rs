//! A game together with its log, its recording and the scene on the screen.

use std::hash::BuildHasher;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::recording::{Header, Recorder, Recording};
use super::snapshot::Snapshot;
use crate::game::{Action, Event, Events, Game, Refusal, Setup, View};
use crate::rules::Rules;
use crate::text::{self, Log, Message, Scene};

/// What tells one run from another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub id: u64,
    /// A built-in ruleset's name, or a file's path.
    pub ruleset: String,
    /// The day on which it began.
    pub date: String,
}

impl Identity {
    pub fn fresh(ruleset: &str) -> Self {
        Self { id: entropy(), ruleset: ruleset.to_owned(), date: today() }
    }
}

/// A number that no other call or process gets.
pub fn entropy() -> u64 {
    std::hash::RandomState::new().hash_one(std::time::SystemTime::now())
}

/// YYYY-MM-DD in UTC, so that it is the same for everyone.
pub fn today() -> String {
    jiff::Timestamp::now().strftime("%Y-%m-%d").to_string()
}

#[derive(Debug)]
pub struct Run {
    pub identity: Identity,
    game: Game,
    log: Log,
    recorder: Recorder,
}

impl Run {
    pub fn start(rules: Arc<Rules>, setup: Setup, identity: Identity) -> Self {
        let (game, events) = Game::start(rules, setup);
        let recorder = Recorder::new(Recording::new(Header::of(&identity, game.view())), game.view(), 0);
        let mut run = Self { identity, game, log: Log::default(), recorder };
        run.narrate(&events);
        run
    }

    /// `past` is the recording up to the snapshot, as far as it has survived, and `log` its messages.
    pub(super) fn restore(snapshot: Snapshot, past: Option<Recording>, log: Log) -> Self {
        let Snapshot { identity, step, messages, game } = snapshot;
        let game = game.resumed();
        let past = past.unwrap_or_else(|| Recording::new(Header::of(&identity, game.view())));
        let mut run = Self { recorder: Recorder::new(past, game.view(), step), identity, game, log };
        messages.into_iter().for_each(|message| run.tell(message));
        run
    }

    #[allow(clippy::result_large_err, reason = "as in `game`")]
    pub fn act(&mut self, action: Action) -> Result<Events, Refusal> {
        let json = serde_json::to_string(&action).expect("an action has only plain data");
        let events = self.game.act(action)?;
        self.recorder.add_step(&json, self.game.view());
        self.narrate(&events);
        Ok(events)
    }

    fn narrate(&mut self, events: &[Event]) {
        for event in events {
            let view = self.game.view();
            if let Some((kind, text)) = text::sentence(event, view) {
                self.tell(Message {
                    step: self.step(),
                    turn: view.turn(),
                    depth: view.depth(),
                    kind,
                    text: text.into(),
                });
            }
        }
    }

    fn tell(&mut self, message: Message) {
        self.recorder.add_message(message.clone());
        self.log.push(message);
    }

    pub fn view(&self) -> View<'_> {
        self.game.view()
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    pub fn scene(&self) -> &Scene {
        self.recorder.scene()
    }

    /// The number of actions taken so far.
    pub fn step(&self) -> u64 {
        self.recorder.step()
    }

    pub fn is_over(&self) -> bool {
        self.view().outcome().is_some()
    }

    /// All of the run up to now.
    pub fn recording(&self) -> Recording {
        self.recorder.up_to_now()
    }

    #[cfg(test)]
    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn recorder(&self) -> &Recorder {
        &self.recorder
    }

    /// Closes the recording's open chunk, so that the two results belong together.
    pub(super) fn snapshot(&mut self) -> (Snapshot, Recording) {
        let recording = self.recorder.seal();
        let messages = self.recorder.open_messages().to_vec();
        (Snapshot { identity: self.identity.clone(), step: self.step(), messages, game: self.game.clone() }, recording)
    }
}
