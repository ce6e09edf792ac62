//! The stack of modes. It hands input to the top mode, and does what that asks for.

use std::time::{Duration, Instant};

use super::mode::{KeyMeaning, Mode, Next};
use super::modes::{AutopilotMode, Playing, Spectator, replay};
use super::run_request::RunRequest;
use super::state::{Alarm, State};
use super::turn::TIME_SLICE;
use super::{guard, launch, play, screens};
use crate::bot::BotStyle;
use crate::config::{ConfigSources, LoadedConfig};
use crate::input::{GlobalCommand, Key, KeyCode, MouseAction};
use crate::screen::{
    Capabilities, Description, DrawReport, FrontEnd, MapMark, MarkKind, MouseTarget, Screen,
};
use crate::session::{Autosave, HeroInUse, OpenedRecording, Run};
use crate::store::{DataDir, Disk};

/// A key that comes again sooner than this is being held down.
const KEY_REPEAT_GAP: Duration = Duration::from_millis(150);
/// The time that a player needs to see an enemy and let go of a key.
const REACTION_TIME: Duration = Duration::from_millis(500);

/// Where the app finds its config and its files, and what it runs on.
pub struct Environment {
    pub sources: ConfigSources,
    pub data: DataDir,
    pub capabilities: Capabilities,
    pub front_end: FrontEnd,
}

/// All of the program but its front end. It takes input, and describes what to show.
pub struct App {
    pub(super) state: State,
    /// What the terminal can show. The app only keeps this for the front end.
    pub(super) capabilities: Capabilities,
    /// The last mode is on top and gets the input. The program ends when none is left.
    modes: Vec<Box<dyn Mode>>,
    /// The modes to go back to when practice ends.
    parked_modes: Vec<Box<dyn Mode>>,
    held_key: Option<HeldKey>,
    /// Whether the last key was the interrupt, and only brought a question.
    has_asked_about_exit: bool,
}

/// The key that led to an alarm. It does nothing while the player still holds it down.
struct HeldKey {
    key: Key,
    alarm: Alarm,
    alarmed_at: Instant,
    last_seen_at: Instant,
}

impl HeldKey {
    /// Whether to ignore `key`. A startled player gets a moment, and a badly hurt one must let go.
    fn blocks(&self, key: Key, now: Instant) -> bool {
        let is_still_held = key == self.key && now < self.last_seen_at + KEY_REPEAT_GAP;
        match self.alarm {
            Alarm::Startled => is_still_held && now < self.alarmed_at + REACTION_TIME,
            Alarm::BadlyHurt => is_still_held,
        }
    }
}

impl App {
    /// Makes an app that has no mode yet.
    fn new(environment: Environment, loaded: LoadedConfig) -> Self {
        Self {
            state: State::new(
                environment.sources,
                environment.data,
                environment.front_end,
                loaded,
            ),
            capabilities: environment.capabilities,
            modes: Vec::new(),
            parked_modes: Vec::new(),
            held_key: None,
            has_asked_about_exit: false,
        }
    }

    /// Starts the app on the hero's saved run, or on a new one. It fails if that hero is in play.
    pub fn play(
        environment: Environment,
        loaded: LoadedConfig,
        request: RunRequest,
    ) -> Result<Self, HeroInUse> {
        #[cfg(unix)]
        survive_file_size_limit();
        let mut app = Self::new(environment, loaded);
        let state = &mut app.state;
        state.active.save = Some(Autosave::open(&state.data, &request.name, Disk::default())?);

        state.display.followed_tips = state.data.followed_tips();
        let first_screen = launch::first_screen(state, request);
        app.modes.push(Box::new(Playing));
        app.follow(first_screen);
        Ok(app)
    }

    /// Starts the app on a recording.
    pub fn replay(environment: Environment, loaded: LoadedConfig, tape: OpenedRecording) -> Self {
        let mut app = Self::new(environment, loaded);
        app.modes.push(Box::new(replay(tape, &app.state)));
        app
    }

    /// Starts the app on a run that the bot plays.
    pub fn watch(
        environment: Environment,
        loaded: LoadedConfig,
        request: &RunRequest,
        style: BotStyle,
    ) -> Self {
        let mut app = Self::new(environment, loaded);
        let run = request.start(&app.state.config.current);
        app.state.enter_run(run);
        app.modes.push(Box::new(Spectator::new(style, &app.state)));
        app
    }

    /// Describes what is to be shown now.
    pub fn describe(&mut self) -> Description<'_> {
        if let Some(top) = self.modes.last_mut() {
            top.refresh(&self.state);
        }
        let state = &self.state;
        let mut top_down = self.modes.iter().rev().map(|mode| mode.describe(state));
        let screen = top_down.next().unwrap_or(Screen::Title);
        let mut backdrop = if screen.is_overlay() {
            top_down.find(|below| !below.is_overlay())
        } else {
            None
        };
        if let Screen::Menu(menu) = &screen
            && let Some(pos) = menu.chosen_place()
            && let Some(Screen::Dashboard(dashboard)) = &mut backdrop
        {
            let kind = MarkKind::Cursor;
            dashboard.marks.push(MapMark { pos, kind });
        }
        let hints = self.modes.last().map(|top| top.hints(state));

        Description {
            screen,
            backdrop,
            hints: hints.unwrap_or_default(),
            sidebar_toggled: state.display.sidebar_toggled,
            settings: state.settings(),
        }
    }

    /// Learns how much of the last description fitted. A front end need never call this.
    pub fn take_report(&mut self, report: DrawReport) {
        self.state.display.limits = report.limits;
        if let Some(window) = report.window
            && let Some(top) = self.modes.last_mut()
        {
            top.set_window(window);
        }
    }

    /// Handles a key. Like all input but a moving mouse, it ends a macro that is playing.
    pub fn key(&mut self, key: Key, now: Instant) {
        self.state.now = now;
        self.state.controls.queue = None;
        let key = self.with_latin_fallback(key);

        // tmux and screen hold Esc back, and then send it together with the next key.
        let is_esc_and_key =
            key.alt && !self.state.keymap().is_bound(key) && self.key_meaning() != KeyMeaning::Raw;
        if is_esc_and_key {
            self.press(Key::plain(KeyCode::Esc));
            self.press(Key { alt: false, ..key });
        } else {
            self.press(key);
        }
    }

    /// Takes a bot's action as if the player had chosen it, for the screenshots.
    #[cfg(feature = "internals")]
    pub fn act(&mut self, action: crate::game::Action, now: Instant) {
        self.state.now = now;
        self.state.clear_status();
        let events = self.state.act(action).unwrap_or_default();
        // A bot needs no menus, but the end of its run has a page.
        if self.state.run().is_over() {
            self.follow(Next::Acted(events));
        }
    }

    pub fn paste(&mut self, text: &str, now: Instant) {
        self.state.now = now;
        self.state.controls.queue = None;
        self.run_top_mode(|mode, state| {
            mode.paste(text, state);
            Next::Stay
        });
    }

    pub fn mouse(&mut self, mouse: MouseAction, target: MouseTarget, now: Instant) {
        self.state.now = now;
        if mouse != MouseAction::Hover {
            self.state.controls.queue = None;
        }
        if !self.state.settings().ui.mouse || self.state.display.limits.is_too_small {
            return;
        }
        match target {
            MouseTarget::Hint(key) if mouse == MouseAction::Click => self.press(key),
            _ => self.run_top_mode(|mode, state| mode.mouse(mouse, target, state)),
        }
    }

    /// Returns when [`App::tick`] has something to do, or `None` while the app is idle.
    pub fn wakes_at(&self) -> Option<Instant> {
        let flash = self.state.display.flash.as_ref();
        let flash_changes_at = flash.and_then(|flash| flash.next_change(self.state.now));
        let queue_due_at = self.is_queue_due().then_some(self.state.now);
        [self.top_mode_wakes_at(), flash_changes_at, queue_due_at]
            .into_iter()
            .flatten()
            .min()
    }

    /// Does whatever has become due by `now`.
    pub fn tick(&mut self, now: Instant) {
        self.state.now = now;
        if self.top_mode_wakes_at().is_some_and(|at| at <= now) {
            self.run_top_mode(|mode, state| mode.tick(state));
        }
        self.play_queue();
    }

    /// Whether any mode lies over the bottom one.
    pub(super) fn has_screen_open(&self) -> bool {
        self.modes.len() > 1
    }

    fn top_mode_wakes_at(&self) -> Option<Instant> {
        self.modes.last()?.wakes_at()
    }

    fn key_meaning(&self) -> KeyMeaning {
        let top = self.modes.last();
        top.map_or(KeyMeaning::Command, |mode| mode.key_meaning())
    }

    /// Whether the top mode takes `key` as a character of text.
    fn is_text(&self, key: Key) -> bool {
        self.key_meaning() == KeyMeaning::Text && key.typed_char().is_some()
    }

    /// Turns an unbound Cyrillic or Greek letter into the Latin key in its place, if it is a command.
    fn with_latin_fallback(&self, key: Key) -> Key {
        let is_command = self.key_meaning() != KeyMeaning::Raw && !self.is_text(key);
        if is_command && !self.state.keymap().is_bound(key) {
            key.to_latin().unwrap_or(key)
        } else {
            key
        }
    }

    fn press(&mut self, key: Key) {
        if self.swallow_held_key(key) {
            return;
        }
        let global_command = if self.is_text(key) {
            None
        } else {
            self.state.keymap().command(key)
        };
        let has_asked = std::mem::take(&mut self.has_asked_about_exit);
        match global_command {
            Some(GlobalCommand::Interrupt) if has_asked => self.state.requests.exit = true,
            Some(GlobalCommand::Interrupt) => self.interrupt(),
            Some(GlobalCommand::Suspend) => self.state.requests.suspend = true,
            Some(GlobalCommand::Redraw) => self.state.requests.repaint = true,
            // Nobody should play a turn that they cannot see.
            None if self.state.display.limits.is_too_small => {}
            None => self.press_in_top_mode(key),
        }
    }

    /// Exits, unless that would lose turns. Then it asks, and a second interrupt is the answer.
    fn interrupt(&mut self) {
        if self.state.has_unsaved_work() && self.state.is_practising() {
            self.follow(Next::EndPractice);
        }
        let next = screens::exit_or_ask(&mut self.state);
        self.follow(next);
        self.has_asked_about_exit = true;
    }

    /// Returns whether `key` is still held down after an alarm, and so must do nothing.
    fn swallow_held_key(&mut self, key: Key) -> bool {
        let now = self.state.now;
        self.held_key.take_if(|held| !held.blocks(key, now));
        let Some(held) = &mut self.held_key else {
            return false;
        };
        held.last_seen_at = now;
        if held.alarm == Alarm::BadlyHurt && !self.state.run().is_over() {
            let key = self.state.name_of_key(key);
            let warning = format!("You are badly hurt. Let go of {key} to go on.");
            self.state.warn(warning);
        }
        true
    }

    fn press_in_top_mode(&mut self, key: Key) {
        self.state.display.flash = None;
        self.run_top_mode(|mode, state| mode.key(key, state));
        self.play_queue();

        if let Some(alarm) = self.state.requests.drop_keys {
            self.held_key = Some(HeldKey {
                key,
                alarm,
                alarmed_at: self.state.now,
                last_seen_at: self.state.now,
            });
        }
    }

    /// Lets the top mode handle something, and then does what it asks for.
    fn run_top_mode(&mut self, handle: impl FnOnce(&mut dyn Mode, &mut State) -> Next) {
        let Some(top) = self.modes.last_mut() else {
            return;
        };
        top.refresh(&self.state);
        let next = handle(top.as_mut(), &mut self.state);
        self.follow(next);
    }

    /// Whether a queued action can be played. The queue waits for a busy mode, like the autopilot.
    fn is_queue_due(&self) -> bool {
        self.state.controls.queue.is_some() && self.top_mode_wakes_at().is_none()
    }

    /// Plays queued actions for up to one slice of time.
    fn play_queue(&mut self) {
        if self.state.requests.drop_keys.is_some() {
            self.state.controls.queue = None;
        }
        let began = Instant::now();
        while self.is_queue_due() && began.elapsed() < TIME_SLICE {
            match self.next_queued_key() {
                Some(key) => self.run_top_mode(|mode, state| mode.key(key, state)),
                None => self.state.controls.queue = None,
            }
        }
    }

    fn next_queued_key(&mut self) -> Option<Key> {
        if self.state.requests.exit || self.state.requests.drop_keys.is_some() {
            return None;
        }
        let is_screen_open = self.has_screen_open();
        let run = self.state.active.run.as_ref()?;
        let queue = self.state.controls.queue.as_mut()?;
        queue.next_key(run, is_screen_open)
    }

    /// Carries out `next`, and whatever that leads to.
    pub(super) fn follow(&mut self, mut next: Next) {
        while !matches!(next, Next::Stay) {
            next = self.carry_out(next);
        }
        if self.modes.is_empty() {
            self.state.requests.exit = true;
        }
    }

    /// Does one step, and returns the step that follows from it.
    fn carry_out(&mut self, next: Next) -> Next {
        let state = &mut self.state;
        match next {
            Next::Stay => Next::Stay,
            Next::Close => Next::Stay.after_closing(),
            Next::Exit => {
                state.requests.exit = true;
                Next::Stay
            }
            Next::Open(mode) => {
                self.modes.push(mode);
                Next::Stay
            }
            Next::AfterClosing(then) => {
                self.modes.pop();
                *then
            }
            Next::AfterClosingAll(then) => {
                self.modes.truncate(1);
                *then
            }
            Next::Command(command) => play::run_command(command, state),
            Next::Act(action) => {
                guard::objection(&action, state).unwrap_or(Next::ActAnyway(action))
            }
            Next::ActAnyway(action) => state.act(action).map_or(Next::Stay, Next::Acted),
            Next::Acted(events) => play::screen_after_action(&events, state),
            Next::AutoTask(task) => AutopilotMode::begin(task, state),
            Next::GoTo(goal) => play::go_to(goal, state),
            Next::Launch(request) => launch::resume_or_begin(state, request),
            Next::BeginPractice(run) => self.begin_practice(*run),
            Next::EndPractice => {
                self.modes = std::mem::take(&mut self.parked_modes);
                state.end_practice();
                Next::Stay
            }
        }
    }

    fn begin_practice(&mut self, run: Run) -> Next {
        let old_modes = std::mem::take(&mut self.modes);
        // Practice from within practice still goes back to where the first began.
        if !self.state.is_practising() {
            self.parked_modes = old_modes;
        }
        self.state.begin_practice(run);
        Next::open(Playing)
    }
}

/// Makes a limit on file size fail the write, like a full disk, instead of ending the program.
#[cfg(unix)]
fn survive_file_size_limit() {
    let unused_flag = std::sync::Arc::default();
    // If the handler cannot be set, the game works as before until it meets such a limit.
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, unused_flag);
}
