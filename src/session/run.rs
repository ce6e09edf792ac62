//! A game together with its log, its recording and the scene on the screen.

use std::sync::Arc;

use crate::game::{Action, ENGINE_REVISION, Event, Events, Game, Refusal, Setup, View};
use crate::rules::Rules;
use crate::scene::Scene;
use crate::store::recording::{Header, Recorder, Recording};
use crate::store::{Deed, Identity, RulesId, Snapshot, Step};
use crate::text::{self, Log, Message};

#[derive(Debug)]
pub struct Run {
    pub identity: Identity,
    pub(super) rules_id: RulesId,
    game: Game,
    log: Log,
    recorder: Recorder,
}

impl Run {
    pub fn start(rules: Arc<Rules>, setup: Setup, identity: Identity) -> Self {
        let (game, events) = Game::start(rules, setup);
        let past = Recording::new(Header::of(&identity, game.view()));
        let rules_id = RulesId::of_json(&past.header.rules);
        let mut run = Self::assemble(identity, rules_id, game, 0, past, Log::default());
        run.narrate(&events);
        run
    }

    /// `past` is the recording up to the snapshot, as far as it has survived, and `log` its messages.
    pub(super) fn restore(snapshot: Snapshot, past: Option<Recording>, log: Log) -> Self {
        let Snapshot {
            identity,
            rules_id,
            step,
            messages,
            game,
            ..
        } = snapshot;
        let past = past.unwrap_or_else(|| Recording::new(Header::of(&identity, game.view())));
        let mut run = Self::assemble(identity, rules_id, game, step, past, log);
        messages.into_iter().for_each(|message| run.tell(message));
        run
    }

    pub(super) fn assemble(
        identity: Identity,
        rules_id: RulesId,
        game: Game,
        step: u64,
        past: Recording,
        log: Log,
    ) -> Self {
        Self {
            recorder: Recorder::new(past, game.view(), step),
            identity,
            rules_id,
            game,
            log,
        }
    }

    #[allow(clippy::result_large_err, reason = "as in `game`")]
    pub fn act(&mut self, action: Action) -> Result<Events, Refusal> {
        let json = serde_json::to_string(&action).expect("an action has only plain data");
        let events = self.game.act(action)?;
        self.add_step(&json, &events);
        Ok(events)
    }

    /// Writes a line in the log. It takes a step, so that it is saved like an action, but no time.
    pub fn note(&mut self, text: &str) {
        let json =
            serde_json::to_string(&Deed::Note(text.to_owned())).expect("a note is plain text");
        self.add_step(&json, &[]);
        self.tell(Message::note(text, self.view(), self.step()));
    }

    /// Takes a step again that is known to be possible.
    pub(super) fn redo(&mut self, deed: Deed) {
        match deed {
            Deed::Action(action) => _ = self.act(action),
            Deed::Note(text) => self.note(&text),
        }
    }

    fn add_step(&mut self, deed_json: &str, events: &[Event]) {
        self.recorder.add_step(
            &Step::line(deed_json, Some(self.game.digest())),
            self.game.view(),
            events,
        );
        self.narrate(events);
    }

    fn narrate(&mut self, events: &[Event]) {
        text::narrate(events, self.view(), self.step())
            .into_iter()
            .for_each(|message| self.tell(message));
    }

    pub(super) fn tell(&mut self, message: Message) {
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

    /// The number of actions taken and notes written so far.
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

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn recorder(&self) -> &Recorder {
        &self.recorder
    }

    /// Closes the recording's open chunk, so that the two results belong together.
    pub fn snapshot(&mut self, hero: &str) -> (Snapshot, Recording) {
        let recording = self.recorder.seal();
        let snapshot = Snapshot {
            hero: hero.to_owned(),
            identity: self.identity.clone(),
            rules_id: self.rules_id,
            engine_revision: ENGINE_REVISION,
            step: self.step(),
            messages: self.recorder.open_messages().to_vec(),
            game: self.game.clone(),
        };
        (snapshot, recording)
    }
}
