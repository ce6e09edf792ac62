//! What all modes share.

use std::path::Path;
use std::time::Instant;

use super::launch::Surroundings;
use super::tips::Tips;
use super::turn::Flash;
use crate::config::{Config, Loaded, Problem, Sources, is_built_in};
use crate::grid::Pos;
use crate::input::{Command, Context};
use crate::session::{Autosave, Run};
use crate::store::DataDir;
use crate::text::{capitalized, clean};
use crate::ui::panes::{Mark, Status, Tone};
use crate::ui::{Abilities, Dashboard, Frame, Hint, Show, Theme};

pub struct State {
    pub sources: Sources,
    pub data: DataDir,
    abilities: Abilities,
    /// The last good config, for the ruleset of the run.
    pub config: Config,
    /// Those of the config's files as they are now.
    pub problems: Vec<Problem>,
    pub theme: Theme,

    pub run: Run,
    /// The run is the new one wished for at launch, and has not been taken up.
    pub run_is_spare: bool,
    /// `None` where the run is not the player's: beside a recording, or while the bot plays.
    pub save: Option<Autosave>,

    pub dashboard: Dashboard,
    pub status: Status,
    /// The entry at the bottom of the log pane, if the reader has scrolled back.
    pub log_anchor: Option<usize>,
    /// The first step of the last action. Its messages, and later ones, are the news.
    pub news_from: u64,
    pub flash: Option<Flash>,
    pub tips: Tips,
    /// The stairs command that a second press turns into a walk.
    pub offered: Option<Command>,
    pub width: u16,
    pub now: Instant,
    pub requests: Requests,
}

/// What only the event loop can do.
#[derive(Debug, Default)]
pub struct Requests {
    pub exit: bool,
    pub suspend: bool,
    pub repaint: bool,
    pub drop_keys: bool,
    /// The config's files may be other ones now.
    pub rewatch: bool,
}

impl State {
    pub fn new(surroundings: Surroundings, loaded: Loaded, run: Run) -> Self {
        let Surroundings { sources, data, abilities } = surroundings;
        Self {
            sources,
            data,
            abilities,
            theme: Theme::new(&loaded.config.settings, abilities),
            config: loaded.config,
            problems: loaded.problems,
            run,
            run_is_spare: false,
            save: None,
            dashboard: Dashboard::default(),
            status: Status::default(),
            log_anchor: None,
            news_from: 0,
            flash: None,
            tips: Tips::default(),
            offered: None,
            width: 0,
            now: Instant::now(),
            requests: Requests::default(),
        }
    }

    pub fn say(&mut self, text: impl AsRef<str>) {
        self.status = Status { text: clean(text.as_ref()), tone: Tone::Plain };
    }

    pub fn warn(&mut self, text: impl AsRef<str>) {
        self.status = Status { text: clean(text.as_ref()), tone: Tone::Warning };
    }

    /// The first key of a game command, as it is bound now.
    pub fn key_name(&self, command: Command) -> Option<String> {
        self.config.keymap.keys(Context::Game, command).first().map(ToString::to_string)
    }

    pub fn hints(&self, context: Context, commands: &[(Command, &'static str)]) -> Vec<Hint> {
        Hint::list(&self.config.keymap, context, commands)
    }

    /// The layers for the run's own ruleset, if that still exists.
    pub fn sources_for_run(&self) -> Sources {
        let ruleset = &self.run.identity.ruleset;
        let exists = is_built_in(ruleset) || Path::new(ruleset).is_file();
        if exists { self.sources.with_ruleset(ruleset) } else { self.sources.clone() }
    }

    pub fn adopt(&mut self, loaded: Loaded) {
        self.theme = Theme::new(&loaded.config.settings, self.abilities);
        (self.config, self.problems) = (loaded.config, loaded.problems);
        self.dashboard.forget();
        self.requests.rewatch = true;
    }

    /// Takes up a changed config, unless it is broken.
    pub fn reload(&mut self) {
        let loaded = self.sources_for_run().load();
        let first_error = loaded.errors().next().map(Problem::brief);
        if let Some(error) = first_error {
            self.warn(format!("Config {error}"));
            self.problems = loaded.problems;
            return;
        }
        self.adopt(loaded);
        let warning = match &self.problems[..] {
            [] => None,
            [only] => Some(format!("Config reloaded, but {}", only.message)),
            all => Some(format!(
                "Config reloaded, with {} warnings. {} lists them.",
                all.len(),
                capitalized(&self.menu_name())
            )),
        };
        self.say(self.rules_notice().or(warning).unwrap_or_else(|| "Config reloaded.".to_owned()));
    }

    pub fn rules_differ(&self) -> bool {
        let (ours, theirs) = (self.run.view().rules(), &*self.config.rules);
        !self.run.is_over() && ours != theirs && *ours != theirs.clone().keeping_kinds_of(ours)
    }

    fn menu_name(&self) -> String {
        self.key_name(Command::Menu).map_or("the menu".to_owned(), |key| format!("the menu ({key})"))
    }

    pub fn rules_notice(&self) -> Option<String> {
        let menu = self.menu_name();
        let other = self
            .config
            .named_ruleset
            .as_ref()
            .filter(|named| **named != self.run.identity.ruleset && self.sources.rules.is_none());
        match other {
            _ if self.save.is_none() => None,
            _ if self.rules_differ() => Some(format!("The config's rules differ from this run's. See {menu}.")),
            Some(named) => Some(format!("The config's rules ({named}) differ from this run's. See {menu}.")),
            None => None,
        }
    }

    fn alert(&self) -> Option<&'static str> {
        let alerts = [
            (self.is_saving_in_trouble(), "NOT SAVED"),
            (self.is_hp_low() && !self.run.is_over(), "LOW HP"),
            (self.problems.iter().any(|problem| problem.is_error), "CONFIG ERROR"),
        ];
        alerts.into_iter().find_map(|(applies, text)| applies.then_some(text))
    }

    pub fn is_hp_low(&self) -> bool {
        let stats = self.run.scene().stats;
        i64::from(stats.hp) * 100 <= i64::from(stats.max_hp) * i64::from(self.config.settings.ui.low_hp_percent)
    }

    /// The live run, with `marks` over its map, or else the last turn's flashes.
    pub fn draw_dashboard(&mut self, frame: &mut Frame, focus: Option<Pos>, marks: &[Mark], hints: &[Hint]) {
        let scene = self.run.scene();
        let show = Show {
            scene,
            log: self.run.log(),
            step: self.news_from,
            log_anchor: self.log_anchor,
            status: &self.status,
            alert: self.alert(),
            focus: focus.unwrap_or(scene.hero),
            marks: self.flash.as_ref().filter(|_| marks.is_empty()).map_or(marks, |flash| &flash.marks),
            hints,
        };
        self.dashboard.draw(frame, show, &self.config.settings, &self.theme);
    }
}
