//! A run is a game together with its log, its recording and the scene on the screen.

use std::sync::{Arc, OnceLock};

use crate::game::{Action, ENGINE_REVISION, Event, Events, Game, Refusal, Setup, View};
use crate::rules::Rules;
use crate::scene::Scene;
use crate::store::recording::{Recorder, Recording, RecordingHeader};
use crate::store::{RecordedStep, RulesId, RunIdentity, Snapshot, SnapshotHeader, StepInput};
use crate::text::{self, Log, Message};

/// Plays a game, and logs and records each step. It touches no file; `Autosave` does that.
#[derive(Debug)]
pub struct Run {
    pub identity: RunIdentity,
    /// The rules that the game had when this value was built.
    first_rules: Arc<Rules>,
    /// Hashing the rules is slow, so a new run leaves this empty until its first save.
    rules_id: OnceLock<RulesId>,
    game: Game,
    log: Log,
    recorder: Recorder,
}

impl Run {
    pub fn start(rules: Arc<Rules>, setup: Setup, identity: RunIdentity) -> Self {
        let (game, events) = Game::start(rules, setup);
        let recording = Recording::new(RecordingHeader::new(&identity, game.view()));

        let mut run = Self::from_parts(identity, game, 0, recording, Log::default());
        run.narrate(&events);
        run
    }

    /// Brings back a saved run. `recording` and `log` hold what has survived of the time before the snapshot's open chunk.
    pub(super) fn restore(snapshot: Snapshot, recording: Option<Recording>, mut log: Log) -> Self {
        let Snapshot {
            header,
            game,
            open_chunk,
        } = snapshot;
        let mut recording = match recording {
            Some(recording) => recording,
            None => Recording::new(RecordingHeader::new(&header.identity, game.view())),
        };
        if let Some(chunk) = open_chunk {
            // The chunk was checked with its snapshot, so its messages can be read.
            for message in chunk.messages().unwrap_or_default() {
                log.push(message);
            }
            recording.push(chunk);
        }

        let mut run = Self::from_parts(header.identity, game, header.step, recording, log)
            .with_rules_id(header.rules_id);
        for message in header.messages {
            run.add_message(message);
        }
        run
    }

    /// Builds a run whose game is at `step`, and that adds to `recording` and `log`.
    pub(super) fn from_parts(
        identity: RunIdentity,
        game: Game,
        step: u64,
        recording: Recording,
        log: Log,
    ) -> Self {
        Self {
            recorder: Recorder::new(recording, game.view(), step),
            identity,
            first_rules: game.view().shared_rules(),
            rules_id: OnceLock::new(),
            game,
            log,
        }
    }

    /// Gives a run that is under way the id of the rules that it began with.
    pub(super) fn with_rules_id(mut self, rules_id: RulesId) -> Self {
        self.rules_id = OnceLock::from(rules_id);
        self
    }

    /// Returns the hashes of the rules that the run began with.
    pub(super) fn rules_id(&self) -> RulesId {
        *self.rules_id.get_or_init(|| RulesId::of(&self.first_rules))
    }

    /// Carries out an action. One that is refused changes nothing, and takes no step.
    #[allow(
        clippy::result_large_err,
        reason = "it passes on the result of `Game::act`"
    )]
    pub fn act(&mut self, action: Action) -> Result<Events, Refusal> {
        let json = serde_json::to_string(&action).expect("an action has only plain data");
        let events = self.game.act(action)?;
        self.record_step(&json, &events);
        Ok(events)
    }

    /// Writes a line in the log. It takes a step, so that it is saved like an action, but no game time.
    pub fn note(&mut self, text: &str) {
        let input = StepInput::Note(text.to_owned());
        let json = serde_json::to_string(&input).expect("a note is plain text");
        self.record_step(&json, &[]);
        self.add_message(Message::note(text, self.view(), self.step()));
    }

    /// Takes a stored step again.
    pub(super) fn redo(&mut self, input: StepInput) {
        match input {
            StepInput::Action(action) => {
                // A refusal needs no handling here, since callers check that the steps give the stored game.
                let _ = self.act(action);
            }
            StepInput::Note(text) => self.note(&text),
        }
    }

    fn record_step(&mut self, input_json: &str, events: &[Event]) {
        let step_line = RecordedStep::format_line(input_json, Some(self.game.digest()));
        self.recorder.add_step(&step_line, self.game.view(), events);
        self.narrate(events);
    }

    fn narrate(&mut self, events: &[Event]) {
        for message in text::narrate(events, self.view(), self.step()) {
            self.add_message(message);
        }
    }

    /// Adds a message to both the log and the recording.
    pub(super) fn add_message(&mut self, message: Message) {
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

    /// Returns the number of actions taken and notes written so far.
    pub fn step(&self) -> u64 {
        self.recorder.step()
    }

    pub fn is_over(&self) -> bool {
        self.view().outcome().is_some()
    }

    /// Returns the recording of the whole run up to now.
    pub fn recording(&self) -> Recording {
        self.recorder.up_to_now()
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn recorder(&self) -> &Recorder {
        &self.recorder
    }

    /// Returns a snapshot and the recording up to it. It closes the recording's open chunk, so that both end at the same step.
    pub fn snapshot(&mut self, hero: &str) -> (Snapshot, Recording) {
        let recording = self.recorder.close_chunk();
        let mut snapshot = self.bare_snapshot(hero);
        snapshot.header.messages = self.recorder.open_chunk_messages().to_vec();
        (snapshot, recording)
    }

    /// Does the same for a run that goes on. A chunk that has room stays open and goes into the
    /// snapshot, since each new chunk costs the recording a whole scene.
    pub(super) fn snapshot_in_play(&mut self, hero: &str) -> (Snapshot, Recording) {
        let Some((recording, open_chunk)) = self.recorder.closed_and_open_chunks() else {
            return self.snapshot(hero);
        };
        let mut snapshot = self.bare_snapshot(hero);
        snapshot.open_chunk = Some(open_chunk);
        (snapshot, recording)
    }

    /// Returns a snapshot that holds nothing of the log or the recording.
    fn bare_snapshot(&self, hero: &str) -> Snapshot {
        let header = SnapshotHeader {
            hero: hero.to_owned(),
            identity: self.identity.clone(),
            rules_id: self.rules_id(),
            engine_revision: ENGINE_REVISION,
            step: self.step(),
            messages: Vec::new(),
        };
        Snapshot {
            header,
            game: self.game.clone(),
            open_chunk: None,
        }
    }
}
