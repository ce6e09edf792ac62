//! What all modes share.

use std::io;
use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::caution::Cautions;
use super::flash::Flash;
use super::repeat::Deed;
use super::script::Script;
use super::tips::Tips;
use crate::autopilot::Memory;
use crate::config::{Config, Loaded, Problem, Revision, Sources};
use crate::game::View;
use crate::grid::Pos;
use crate::input::{Command, GameCommand};
use crate::rules::Class;
use crate::scene::Scene;
use crate::session::{Archived, Autosave, Run};
use crate::store::DataDir;
use crate::text::{LogRules, Summary, clean};
use crate::ui::panes::{Mark, Status, Tone};
use crate::ui::{Camera, Capabilities, Dashboard, Hint, Panes, Room, Theme};

pub struct Surroundings {
    pub sources: Sources,
    pub data: DataDir,
    pub abilities: Capabilities,
}

pub struct State {
    pub sources: Sources,
    pub data: DataDir,
    abilities: Capabilities,
    /// The last good config, for the ruleset of the run.
    pub config: Config,
    /// Those of the config's files as they are now.
    pub problems: Vec<Problem>,
    pub theme: Theme,

    /// `None` beside a recording, and until the questions at launch are answered.
    pub run: Option<Run>,
    /// `None` where the run is not the player's: beside a recording, or while the bot plays.
    pub save: Option<Autosave>,
    /// During practice, the two above as they were before.
    pub parked: Option<Parked>,

    pub screen: Rect,
    pub sidebar_toggled: bool,
    /// It follows the hero.
    pub camera: Camera,
    pub status: Status,
    /// The entry at the bottom of the log pane, if the reader has scrolled back.
    pub log_anchor: Option<usize>,
    pub hides_misses: bool,
    /// Queries of the log, oldest first.
    pub search_history: Vec<String>,
    /// The first step of the last action. Its messages, and later ones, are the news.
    pub news_from: u64,
    pub flash: Option<Flash>,
    pub tips: Tips,
    pub memory: Memory,
    pub cautions: Cautions,
    pub last_deed: Option<Deed>,
    pub script: Option<Script>,
    /// The game's changes to the config file, each with what it did.
    pub revisions: Vec<(String, Revision)>,
    /// The turn of the hero's last wound.
    pub wounded_at: Option<u64>,
    pub now: Instant,
    pub requests: Requests,
}

/// Why keys that were typed ahead are no longer meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alarm {
    /// The first sight of an enemy, or its first blow.
    Startled,
    BadlyHurt,
}

/// The player's own run during practice. It waits with its lock held.
pub struct Parked {
    pub run: Option<Run>,
    pub save: Option<Autosave>,
}

/// What only the event loop can do.
#[derive(Debug, Default)]
pub struct Requests {
    pub exit: bool,
    pub suspend: bool,
    pub repaint: bool,
    /// Text for the clipboard.
    pub copy: Option<String>,
    pub drop_keys: Option<Alarm>,
    /// The config's files may be other ones now.
    pub rewatch: bool,
}

impl State {
    pub fn new(surroundings: Surroundings, loaded: Loaded) -> Self {
        let Surroundings {
            sources,
            data,
            abilities,
        } = surroundings;
        Self {
            sources,
            data,
            abilities,
            theme: Theme::new(&loaded.config.settings, abilities),
            config: loaded.config,
            problems: loaded.problems,
            run: None,
            save: None,
            parked: None,
            screen: Rect::ZERO,
            sidebar_toggled: false,
            camera: Camera::default(),
            status: Status::default(),
            log_anchor: None,
            hides_misses: false,
            search_history: Vec::new(),
            news_from: 0,
            flash: None,
            tips: Tips::default(),
            memory: Memory::default(),
            cautions: Cautions::default(),
            last_deed: None,
            script: None,
            revisions: Vec::new(),
            wounded_at: None,
            now: Instant::now(),
            requests: Requests::default(),
        }
    }

    /// For the screens of a run, which nothing opens without one.
    pub fn run(&self) -> &Run {
        self.run.as_ref().expect("only a run opens this screen")
    }

    pub fn view(&self) -> View<'_> {
        self.run().view()
    }

    /// Puts a run on the dashboard, with the config for its ruleset.
    pub fn enter(&mut self, run: Run) {
        self.news_from = run.step();
        self.log_anchor = None;
        self.flash = None;
        self.last_deed = None;
        self.wounded_at = None;
        self.memory = Memory::default();
        self.memory.observe(run.view(), &[]);
        let is_other_ruleset = self.config.ruleset != run.identity.ruleset
            || self.config.mod_names() != run.identity.mods;
        self.run = Some(run);
        if is_other_ruleset {
            self.adopt(self.sources_for_run().load());
        }
    }

    /// `Ok` means that all there is to save is on the disk.
    pub fn checkpoint(&mut self) -> io::Result<()> {
        self.save
            .as_mut()
            .zip(self.run.as_mut())
            .map_or(Ok(()), |(save, run)| save.checkpoint(run))
    }

    /// Files a finished run under the scores. `None` if it is not the player's.
    pub fn archive(&mut self, summary: &Summary) -> Option<io::Result<Archived>> {
        Some(self.save.as_mut()?.archive(self.run.as_ref()?, summary))
    }

    pub fn is_saving_in_trouble(&self) -> bool {
        self.save
            .as_ref()
            .is_some_and(|save| save.trouble().is_some())
    }

    pub fn say(&mut self, text: impl AsRef<str>) {
        self.status = Status {
            text: clean(text.as_ref()),
            tone: Tone::Plain,
        };
    }

    pub fn warn(&mut self, text: impl AsRef<str>) {
        self.status = Status {
            text: clean(text.as_ref()),
            tone: Tone::Warning,
        };
    }

    /// The first key of a game command, as it is bound now.
    pub fn key_name(&self, command: GameCommand) -> Option<String> {
        self.config
            .keymap
            .keys(command)
            .first()
            .map(ToString::to_string)
    }

    /// The autopilot's memory, with what the config says to leave lying.
    pub fn pilot(&mut self) -> (View<'_>, &mut Memory) {
        let picked_up = &self.config.settings.ui.pick_up;
        self.memory.leaves = Class::ALL
            .into_iter()
            .filter(|class| !picked_up.contains(class))
            .collect();
        (
            self.run.as_ref().expect("only a run has errands").view(),
            &mut self.memory,
        )
    }

    /// How to insist on a command that has been refused.
    pub fn again(&self, command: GameCommand) -> String {
        self.key_name(command)
            .map_or("ask again".to_owned(), |key| format!("press {key} again"))
    }

    pub fn hints<C: Copy + Into<Command>>(&self, commands: &[(C, &'static str)]) -> Vec<Hint> {
        Hint::list(&self.config.keymap, commands)
    }

    /// Plays these actions, that many times over.
    pub fn line_up(&mut self, actions: Vec<&'static str>, rounds: usize) {
        self.script = self
            .run
            .as_ref()
            .map(|run| Script::new(actions, rounds, run));
    }

    pub fn adopt(&mut self, loaded: Loaded) {
        self.theme = Theme::new(&loaded.config.settings, self.abilities);
        self.config = loaded.config;
        self.problems = loaded.problems;
        self.requests.rewatch = true;
    }

    fn alert(&self) -> Option<&'static str> {
        let alerts = [
            (self.is_saving_in_trouble(), "NOT SAVED"),
            (self.is_practising(), "PRACTICE"),
            (self.is_hp_low() && !self.run().is_over(), "LOW HP"),
            (
                self.problems.iter().any(|problem| problem.is_error),
                "CONFIG ERROR",
            ),
        ];
        alerts
            .into_iter()
            .find_map(|(applies, text)| applies.then_some(text))
    }

    pub fn log_rules(&self) -> LogRules<'_> {
        LogRules {
            rules: &self.config.settings.log.rules,
            hides_misses: self.hides_misses,
        }
    }

    pub fn is_hp_low(&self) -> bool {
        let stats = self.run().scene().stats;
        i64::from(stats.hp) * 100
            <= i64::from(stats.max_hp) * i64::from(self.config.settings.ui.low_hp_percent)
    }

    /// Gives the tip that applies, if it fits on the status line.
    pub fn add_tip(&mut self) {
        if let Some(run) = self.run.as_ref().filter(|_| self.config.settings.ui.hints) {
            self.tips.add_to(
                &mut self.status,
                self.screen.width.into(),
                run.view(),
                &self.config.keymap,
            );
        }
    }

    /// Takes note of the screen's size, and keeps the hero in view. It comes before each frame.
    pub fn fit(&mut self, screen: Rect) {
        self.screen = screen;
        if let Some(scene) = self.run.as_ref().map(Run::scene) {
            self.camera = self.camera.following(
                scene.hero,
                scene,
                &self.panes(),
                &self.config.settings.layout,
            );
        }
    }

    pub fn panes_for(&self, scene: Option<&Scene>) -> Panes {
        let floor_height = scene.map_or(0, |scene| scene.chart.bounds().height as u16);
        Panes::new(
            self.screen,
            &self.config.settings.layout,
            self.sidebar_toggled,
            floor_height,
        )
    }

    pub fn panes(&self) -> Panes {
        self.panes_for(self.run.as_ref().map(Run::scene))
    }

    pub fn room(&self) -> Room {
        Room::new(self.screen, &self.panes())
    }

    /// Of the live run, with the last turn's flashes over its map.
    pub fn dashboard(&self) -> Dashboard<'_> {
        Dashboard {
            scene: self.run().scene(),
            log: self.run().log(),
            log_rules: self.log_rules(),
            step: self.news_from,
            log_anchor: self.log_anchor,
            status: &self.status,
            alert: self.alert(),
            marks: self.flash.as_ref().map_or(&[], |flash| &flash.marks),
            sidebar_key: self
                .config
                .keymap
                .keys(GameCommand::Sidebar)
                .first()
                .copied(),
            panes: self.panes(),
            camera: &self.camera,
            layout: &self.config.settings.layout,
            theme: &self.theme,
        }
    }

    /// Returns the window for the hints.
    pub fn draw_dashboard(&self, frame: &mut Frame) -> Rect {
        let dashboard = self.dashboard();
        let mark = |pos: Option<Pos>, glyph: char, style: Style| {
            Some(Mark {
                pos: pos?,
                glyph: Some(glyph),
                style,
            })
        };
        let suspects = [
            mark(self.memory.last_seen(), '?', self.theme.muted.reversed()),
            mark(
                self.memory.unseen_enemy(),
                '?',
                self.theme.danger.reversed(),
            ),
        ];
        let marks: Vec<Mark> = suspects
            .into_iter()
            .flatten()
            .chain(dashboard.marks.iter().copied())
            .collect();
        frame.render_widget(
            Dashboard {
                marks: &marks,
                ..dashboard
            },
            self.screen,
        );
        dashboard.panes.hint_window()
    }
}
