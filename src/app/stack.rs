//! The stack of modes: it hands input to the top one, and does what that asks for.

use std::time::{Duration, Instant};

use ratatui::Frame;
use ratatui::widgets::Block;

use super::mode::{Mode, Next, Reads};
use super::modes::{Journey, Playing, Spectator, replay};
use super::run_request::RunRequest;
use super::state::{Alarm, State, Surroundings};
use super::tips::Tips;
use super::turn::TIME_SLICE;
use super::{launch, play};
use crate::bot::Style;
use crate::config::Loaded;
use crate::input::{Code, GlobalCommand, Input, Key, Keymap, Mouse};
use crate::session::{Autosave, InUse, Tape};
use crate::store::Disk;
use crate::ui::{HintBar, ToAscii, TooSmall};

/// A key that comes again sooner than this is being held down.
const KEY_REPEAT: Duration = Duration::from_millis(150);
/// Time enough to see an enemy, and let go of a key.
const REACTION: Duration = Duration::from_millis(500);

/// All of the program but the terminal, so that tests can drive it with keys and read its frame.
pub struct App {
    pub(super) state: State,
    /// The last is on top and gets the input. The program ends when none is left.
    modes: Vec<Box<dyn Mode>>,
    /// During practice, the modes to go back to.
    parked_modes: Vec<Box<dyn Mode>>,
    /// From the last draw.
    hints: HintBar,
    held: Option<HeldKey>,
}

/// The key that led to an alarm. It does nothing while it is held down.
struct HeldKey {
    key: Key,
    alarm: Alarm,
    since: Instant,
    came: Instant,
}

impl HeldKey {
    fn ignores(&self, key: Key, now: Instant) -> bool {
        let is_held = key == self.key && now < self.came + KEY_REPEAT;
        is_held && (self.alarm == Alarm::BadlyHurt || now < self.since + REACTION)
    }
}

impl App {
    fn new(state: State, base: impl Mode + 'static) -> Self {
        Self {
            state,
            modes: vec![Box::new(base)],
            parked_modes: Vec::new(),
            hints: HintBar::default(),
            held: None,
        }
    }

    pub fn play(
        surroundings: Surroundings,
        loaded: Loaded,
        request: RunRequest,
    ) -> Result<Self, InUse> {
        // A limit on file size is then a failed write, like a full disk, and not the end of the game.
        #[cfg(unix)]
        let _ =
            signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
        let mut state = State::new(surroundings, loaded);
        state.save = Some(Autosave::open(&state.data, &request.name, Disk::default())?);
        if !state.data.scores().exists() {
            state.tips = Tips::all();
        }
        let first = launch::first_screen(&state, request);
        let mut app = Self::new(state, Playing);
        app.follow(first);
        Ok(app)
    }

    pub fn replay(surroundings: Surroundings, loaded: Loaded, tape: Tape) -> Self {
        let state = State::new(surroundings, loaded);
        let playback = replay(tape, state.now);
        Self::new(state, playback)
    }

    pub fn watch(
        surroundings: Surroundings,
        loaded: Loaded,
        request: &RunRequest,
        style: Style,
    ) -> Self {
        let mut state = State::new(surroundings, loaded);
        state.enter(request.start(&state.config));
        let spectator = Spectator::new(style, state.now);
        Self::new(state, spectator)
    }

    pub fn handle(&mut self, input: Input, now: Instant) {
        let (Some(mode), state) = (self.modes.last_mut(), &mut self.state) else {
            return;
        };
        state.now = now;
        state
            .script
            .take_if(|_| !matches!(input, Input::Mouse(Mouse::Hover, _)));
        let input = match input {
            Input::Key(key) => Input::Key(as_meant(key, mode.reads(), &state.config.keymap)),
            other => other,
        };
        match input {
            // tmux and screen hold Esc back, and then send it together with the next key.
            Input::Key(key)
                if key.alt && !state.config.keymap.binds(key) && mode.reads() != Reads::AnyKey =>
            {
                self.press(Key::plain(Code::Esc));
                self.press(Key { alt: false, ..key });
            }
            Input::Key(key) => self.press(key),
            Input::Paste(text) => mode.paste(&text, state),
            Input::Mouse(..)
                if !state.config.settings.ui.mouse || TooSmall::applies(state.screen) => {}
            Input::Mouse(mouse, place) => {
                match self.hints.key_at(place).filter(|_| mouse == Mouse::Click) {
                    Some(key) => self.press(key),
                    None => {
                        let next = mode.mouse(mouse, place, state);
                        self.follow(next);
                    }
                }
            }
        }
    }

    fn press(&mut self, key: Key) {
        let (Some(mode), state) = (self.modes.last_mut(), &mut self.state) else {
            return;
        };
        self.held.take_if(|held| !held.ignores(key, state.now));
        if let Some(held) = &mut self.held {
            held.came = state.now;
            if held.alarm == Alarm::BadlyHurt && !state.run().is_over() {
                state.warn(format!("You are badly hurt. Let go of {key} to go on."));
            }
            return;
        }
        let is_typed = key.text().is_some() && mode.reads() == Reads::Text;
        match state.config.keymap.command(key).filter(|_| !is_typed) {
            Some(GlobalCommand::Interrupt) => state.requests.exit = true,
            Some(GlobalCommand::Suspend) => state.requests.suspend = true,
            Some(GlobalCommand::Redraw) => state.requests.repaint = true,
            // Nobody should have to play blind.
            None if TooSmall::applies(state.screen) => {}
            None => {
                state.flash = None;
                let next = mode.key(key, state);
                self.follow(next);
                self.play_script();
                let now = self.state.now;
                self.held = self.state.requests.drop_keys.map(|alarm| HeldKey {
                    key,
                    alarm,
                    since: now,
                    came: now,
                });
                self.offer_tip();
            }
        }
    }

    pub(super) fn has_screen_open(&self) -> bool {
        self.modes.len() > 1
    }

    /// A script waits for a mode that is at work, such as the autopilot.
    fn is_script_due(&self) -> bool {
        self.state.script.is_some()
            && self
                .modes
                .last()
                .is_some_and(|mode| mode.wakes_at().is_none())
    }

    fn play_script(&mut self) {
        let began = Instant::now();
        self.state
            .script
            .take_if(|_| self.state.requests.drop_keys.is_some());
        while self.is_script_due() && began.elapsed() < TIME_SLICE {
            let in_screen = self.has_screen_open();
            let state = &mut self.state;
            let is_called_off = state.requests.exit || state.requests.drop_keys.is_some();
            let key = state
                .script
                .as_mut()
                .zip(state.run.as_ref())
                .and_then(|(script, run)| script.next(run, in_screen));
            match key.filter(|_| !is_called_off).zip(self.modes.last_mut()) {
                Some((key, mode)) => {
                    let next = mode.key(key, state);
                    self.follow(next);
                }
                None => state.script = None,
            }
        }
    }

    pub(super) fn offer_tip(&mut self) {
        if self.modes.len() == 1 {
            self.state.add_tip();
        }
    }

    /// When [`App::tick`] has something to do. `None` while idle.
    pub fn wakes_at(&self) -> Option<Instant> {
        let flash_ends = self.state.flash.as_ref().map(|flash| flash.until);
        self.modes
            .last()
            .and_then(|mode| mode.wakes_at())
            .into_iter()
            .chain(flash_ends)
            .chain(self.is_script_due().then_some(self.state.now))
            .min()
    }

    pub fn tick(&mut self, now: Instant) {
        self.state.now = now;
        self.state.flash.take_if(|flash| flash.until <= now);
        if let Some(mode) = self
            .modes
            .last_mut()
            .filter(|mode| mode.wakes_at().is_some_and(|at| at <= now))
        {
            let next = mode.tick(&mut self.state);
            self.follow(next);
            self.offer_tip();
        }
        self.play_script();
    }

    pub(super) fn follow(&mut self, mut next: Next) {
        let Self {
            state,
            modes,
            parked_modes,
            ..
        } = self;
        loop {
            next = match next {
                Next::Stay => break,
                Next::Close => Next::Stay.in_place(),
                Next::Exit => {
                    state.requests.exit = true;
                    break;
                }
                Next::Open(mode) => {
                    modes.push(mode);
                    break;
                }
                Next::InPlace(then) => {
                    modes.pop();
                    *then
                }
                Next::AtHome(then) => {
                    modes.truncate(1);
                    *then
                }
                Next::Command(command) => play::command(command, state),
                Next::Act(action) => state.act(action).map_or(Next::Stay, Next::Acted),
                Next::Acted(events) => play::aftermath(&events, state),
                Next::AutoTask(errand) => Journey::begin(errand, state),
                Next::GoTo(goal) => play::go_to(goal, state),
                Next::Practise(run) => {
                    if !state.is_practising() {
                        *parked_modes = std::mem::take(modes);
                    }
                    *modes = vec![Box::new(Playing)];
                    state.begin_practice(*run);
                    break;
                }
                Next::EndPractice => {
                    *modes = std::mem::take(parked_modes);
                    state.end_practice();
                    break;
                }
                Next::Launch(request) => launch::take_up(state, request),
            };
        }
        state.requests.exit |= modes.is_empty();
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let screen = frame.area();
        self.state.fit(screen);
        let state = &self.state;
        frame.render_widget(Block::new().style(state.theme.base), screen);
        if TooSmall::applies(screen) {
            return frame.render_widget(TooSmall(&state.theme), screen);
        }
        let Some((top, below)) = self.modes.split_last_mut() else {
            return;
        };
        if !top.fills_screen()
            && let Some(backdrop) = below.iter_mut().rfind(|mode| mode.fills_screen())
        {
            backdrop.draw(frame, state);
        }
        let window = top.draw(frame, state);
        if let Some(place) = top
            .focus(state)
            .filter(|_| state.config.settings.ui.cursor_on_hero)
        {
            frame.set_cursor_position(place);
        }
        self.hints = HintBar::new(window, top.hints(state));
        self.hints.render(frame.buffer_mut(), &state.theme);
        if state.theme.ascii {
            frame.render_widget(ToAscii, screen);
        }
    }
}

/// An unbound Cyrillic or Greek letter is the Latin key in its place, unless it is being typed.
fn as_meant(key: Key, reads: Reads, keymap: &Keymap) -> Key {
    let is_command = reads == Reads::Commands || (reads == Reads::Text && key.text().is_none());
    key.in_latin()
        .filter(|_| is_command && !keymap.binds(key))
        .unwrap_or(key)
}
