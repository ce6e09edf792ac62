//! The state that all modes share.

use std::io;
use std::path::PathBuf;
use std::time::Instant;

use super::action_queue::ActionQueue;
use super::caution::Cautions;
use super::flash::Flash;
use super::repeat::RepeatableAction;
use crate::autopilot::AutopilotMemory;
use crate::config::{Config, ConfigProblem, ConfigSources, FileRevision, LoadedConfig, Settings};
use crate::game::View;
use crate::input::{Command, GameCommand, Key, Keymap, key_list};
use crate::rules::ItemClass;
use crate::screen::{DisplayLimits, FrontEnd, Hint, MapCursor, Status, StatusTone};
use crate::session::{Archived, Autosave, Run};
use crate::store::{DataDir, TipCounts};
use crate::text::{LogRules, RunSummary, listed, sanitized};

/// Everything that outlasts a single mode.
pub struct State {
    /// The folder of saves, scores and recordings.
    pub data: DataDir,
    pub config: LiveConfig,
    pub front_end: FrontEnd,
    /// The run on the dashboard.
    pub active: RunSlot,
    /// The player's own run, which waits during practice with its lock held.
    pub parked: Option<RunSlot>,
    pub display: DisplayState,
    pub controls: Controls,
    pub requests: Requests,
    /// The time of the input or tick that is being handled.
    pub now: Instant,
}

/// The config, which can change while the game runs.
pub struct LiveConfig {
    pub sources: ConfigSources,
    /// The last config that could be used, loaded for the ruleset of the run.
    pub current: Config,
    /// The problems in the config's files as they are now.
    pub problems: Vec<ConfigProblem>,
    /// The changes that the game has made to the config file, oldest first.
    pub changes: Vec<ConfigChange>,
}

/// A change to the config file that can be undone.
pub struct ConfigChange {
    /// What was done, as a sentence without its full stop.
    pub summary: String,
    pub revision: FileRevision,
}

impl LiveConfig {
    pub fn errors(&self) -> impl Iterator<Item = &ConfigProblem> {
        self.problems.iter().filter(|problem| problem.is_error)
    }

    pub fn has_errors(&self) -> bool {
        self.errors().next().is_some()
    }

    /// Returns the user's file, whether or not it exists, and every other file that was read.
    pub fn files(&self) -> Vec<PathBuf> {
        let user_file = self.sources.file.iter();
        user_file.chain(&self.current.files).cloned().collect()
    }
}

/// A run, and the files that it is saved in.
#[derive(Default)]
pub struct RunSlot {
    /// It is `None` while a recording is replayed, and until the questions at launch are answered.
    pub run: Option<Run>,
    /// It is `None` if the run is not the player's own, as in practice or while the bot plays.
    pub save: Option<Autosave>,
}

/// What is shown besides the run itself, and the player's passing choices about that.
#[derive(Default)]
pub struct DisplayState {
    pub status: Status,
    /// The answer to a question about the hero's own cell, shown until the next command.
    pub answer: Option<MapCursor>,
    /// The first step of the last action. Messages from this step on are the news.
    pub news_from: u64,
    pub flash: Option<Flash>,
    /// All the damage that the hero took from the last action.
    pub damage_taken: u64,
    pub followed_tips: TipCounts,
    /// Whether the player has asked for the opposite of the sidebar's setting.
    pub sidebar_toggled: bool,
    /// The entry at the bottom of the log pane, if the player has scrolled back.
    pub log_anchor: Option<usize>,
    pub hides_misses: bool,
    /// The queries that the log has been searched with, oldest first.
    pub search_history: Vec<String>,
    /// How much the front end has room for.
    pub limits: DisplayLimits,
}

/// What the commands remember from one key to the next.
#[derive(Default)]
pub struct Controls {
    /// What the autopilot remembers of the run.
    pub memory: AutopilotMemory,
    pub cautions: Cautions,
    pub last_action: Option<RepeatableAction>,
    /// The rest of a macro, or of a command with a count.
    pub queue: Option<ActionQueue>,
    /// The turn of the hero's last wound.
    pub wounded_at: Option<u64>,
}

/// What the app has asked the front end to do. The front end clears each request that it serves.
#[derive(Debug, Default)]
pub struct Requests {
    pub exit: bool,
    pub suspend: bool,
    pub repaint: bool,
    /// Text for the clipboard.
    pub copy: Option<String>,
    /// The reason to discard the keys that were typed ahead.
    pub drop_keys: Option<Alarm>,
    /// Whether the config may consist of other files now.
    pub rewatch_config: bool,
}

/// Why keys that were typed ahead are no longer meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alarm {
    /// An enemy has come into view or struck its first blow, or a rule of the log says to stop.
    Startled,
    BadlyHurt,
}

impl State {
    pub fn new(
        sources: ConfigSources,
        data: DataDir,
        front_end: FrontEnd,
        loaded: LoadedConfig,
    ) -> Self {
        Self {
            data,
            front_end,
            config: LiveConfig {
                sources,
                current: loaded.config,
                problems: loaded.problems,
                changes: Vec::new(),
            },
            active: RunSlot::default(),
            parked: None,
            display: DisplayState::default(),
            controls: Controls::default(),
            requests: Requests::default(),
            now: Instant::now(),
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.config.current.settings
    }

    pub fn keymap(&self) -> &Keymap {
        &self.config.current.keymap
    }

    /// Returns the active run. Only screens that cannot open without a run may call this.
    pub fn run(&self) -> &Run {
        let run = self.active.run.as_ref();
        run.expect("only a run opens this screen")
    }

    /// Returns what the hero of the active run knows.
    pub fn view(&self) -> View<'_> {
        self.run().view()
    }

    /// Returns the view together with the autopilot's memory, which is told what to leave lying.
    pub fn view_and_memory(&mut self) -> (View<'_>, &mut AutopilotMemory) {
        let picked_up = &self.config.current.settings.ui.pick_up;
        let memory = &mut self.controls.memory;
        memory.ignored_classes = ItemClass::ALL
            .into_iter()
            .filter(|class| !picked_up.contains(class))
            .collect();

        let run = self.active.run.as_ref();
        (run.expect("only a run has an autopilot").view(), memory)
    }

    /// Puts a run on the dashboard, and loads the config for its ruleset and mods.
    pub fn enter_run(&mut self, run: Run) {
        self.display.news_from = run.step();
        self.display.log_anchor = None;
        self.display.flash = None;
        self.display.damage_taken = 0;
        self.controls.last_action = None;
        self.controls.wounded_at = None;
        self.controls.memory = AutopilotMemory::default();
        self.controls.memory.observe(run.view(), &[]);

        let config = &self.config.current;
        let has_other_rules =
            config.ruleset != run.identity.ruleset || config.mod_names() != run.identity.mods;
        self.active.run = Some(run);
        if has_other_rules {
            self.use_config(self.sources_for_run().load());
        }
    }

    /// Writes the run to disk. `Ok` means that all there is to save has been saved.
    pub fn checkpoint(&mut self) -> io::Result<()> {
        match (&mut self.active.save, &mut self.active.run) {
            (Some(save), Some(run)) => save.checkpoint(run),
            _ => Ok(()),
        }
    }

    /// Files a finished run under the scores. Returns `None` if the run is not the player's own.
    pub fn archive(&mut self, summary: &RunSummary) -> Option<io::Result<Archived>> {
        let save = self.active.save.as_mut()?;
        let run = self.active.run.as_ref()?;
        Some(save.archive(run, summary))
    }

    /// Whether exiting might lose something of the player's own run, which may be parked.
    pub fn has_unsaved_work(&self) -> bool {
        let own = self.parked.as_ref().unwrap_or(&self.active);
        own.save.as_ref().is_some_and(Autosave::has_unsaved_work)
    }

    pub fn is_saving_broken(&self) -> bool {
        let save = self.active.save.as_ref();
        save.is_some_and(|save| save.error().is_some())
    }

    pub fn is_hp_low(&self) -> bool {
        let stats = self.run().scene().stats;
        let low_percent = i64::from(self.settings().ui.low_hp_percent);
        i64::from(stats.hp) * 100 <= i64::from(stats.max_hp) * low_percent
    }

    /// Puts a message on the status line.
    pub fn say(&mut self, text: impl AsRef<str>) {
        self.set_status(text.as_ref(), StatusTone::Plain);
    }

    /// Puts a warning on the status line.
    pub fn warn(&mut self, text: impl AsRef<str>) {
        self.set_status(text.as_ref(), StatusTone::Warning);
    }

    /// Answers a question. The dashboard's status line is too short for that, so it gets a box.
    pub fn answer(&mut self, title: &str, text: String) {
        if self.is_spoken() {
            self.say(text);
            return;
        }
        self.display.answer = Some(MapCursor {
            pos: self.view().pos(),
            is_under_mouse: false,
            title: title.to_owned(),
            text,
        });
    }

    pub fn clear_status(&mut self) {
        self.display.status = Status::default();
        self.display.answer = None;
    }

    fn set_status(&mut self, text: &str, tone: StatusTone) {
        let text = sanitized(text);
        self.display.status = Status { text, tone };
    }

    pub fn is_spoken(&self) -> bool {
        self.front_end == FrontEnd::Spoken
    }

    /// Returns the key that the player is told of for a command, as it is bound now.
    fn key_for(&self, command: impl Into<Command>) -> Option<Key> {
        match self.front_end {
            FrontEnd::Drawn => self.keymap().keys(command).first().copied(),
            FrontEnd::Spoken => self.keymap().key_to_speak(command),
        }
    }

    /// Names a key for a sentence.
    pub fn name_of_key(&self, key: Key) -> String {
        match self.front_end {
            FrontEnd::Drawn => key.to_string(),
            FrontEnd::Spoken => key.spoken_name(),
        }
    }

    pub fn names_of_keys(&self, keys: &[Key]) -> String {
        match self.front_end {
            FrontEnd::Drawn => key_list(keys),
            FrontEnd::Spoken => {
                let names: Vec<String> = keys.iter().map(|key| key.spoken_name()).collect();
                listed(&names, "or")
            }
        }
    }

    pub fn key_name(&self, command: GameCommand) -> Option<String> {
        self.key_for(command).map(|key| self.name_of_key(key))
    }

    /// Says how to insist on a command that has been refused, as in "press o again".
    pub fn how_to_insist(&self, command: GameCommand) -> String {
        match self.key_name(command) {
            Some(key) => format!("press {key} again"),
            None => "ask again".to_owned(),
        }
    }

    /// Makes a hint for each labelled command that has a key.
    pub fn hints<C: Copy + Into<Command>>(&self, commands: &[(C, &str)]) -> Vec<Hint> {
        let hint = |&(command, label): &(C, &str)| {
            let key = self.key_for(command)?;
            let label = label.to_owned();
            Some(Hint { key, label })
        };
        commands.iter().filter_map(hint).collect()
    }

    /// Queues the actions with these names, to be played `rounds` times over.
    pub fn queue_actions(&mut self, actions: Vec<&'static str>, rounds: usize) {
        if let Some(run) = &self.active.run {
            self.controls.queue = Some(ActionQueue::new(actions, rounds, run));
        }
    }

    /// Returns the rules that hide and colour the log's lines.
    pub fn log_rules(&self) -> LogRules<'_> {
        LogRules {
            rules: &self.settings().log.rules,
            hides_misses: self.display.hides_misses,
        }
    }
}
