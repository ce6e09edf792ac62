//! A recording on the dashboard, read-only: a whole replay, or one moment from the log.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Instant;

use ratatui::layout::{Position, Rect};

use super::pace::Pace;
use super::{LogScreen, Mode, Next, Prompt};
use crate::app::{Mouse, State, screens};
use crate::input::{Command, Context, Key};
use crate::store::recording::{Playhead, Recording};
use crate::text::Kind;
use crate::ui::panes::Status;
use crate::ui::{Dashboard, Frame, Show, fill};

pub struct Playback {
    playhead: Playhead,
    dashboard: Dashboard,
    pace: Pace,
    /// It was opened from the log, which is then just below.
    is_moment: bool,
    /// A turn that the prompt above has asked for.
    wanted_turn: Rc<Cell<Option<u64>>>,
    /// From the last draw.
    bar: Rect,
}

impl Playback {
    pub fn moment(recording: Recording, step: u64) -> Self {
        let (playhead, pace) = (Playhead::new(recording, step), Pace::new(None));
        Self {
            playhead,
            dashboard: Dashboard::default(),
            pace,
            is_moment: true,
            wanted_turn: Rc::default(),
            bar: Rect::ZERO,
        }
    }

    pub fn from_start(recording: Recording, state: &State) -> Self {
        Self { is_moment: false, pace: Pace::new(Some(state.now)), ..Self::moment(recording, 0) }
    }

    fn last_step(&self) -> u64 {
        self.playhead.recording().last_step()
    }

    fn jump_by_floor(&mut self, forward: bool) {
        let (log, step) = (self.playhead.recording().log().unwrap_or_default(), self.playhead.step());
        let mut arrivals =
            log.entries().iter().filter(|entry| entry.message.kind == Kind::Floor).map(|entry| entry.message.step);
        let goal = if forward {
            arrivals.find(|&at| at > step).unwrap_or(self.last_step())
        } else {
            arrivals.rfind(|&at| at < step).unwrap_or(0)
        };
        self.playhead.seek(goal);
    }

    fn step(&mut self, forward: bool) {
        self.pace.due = None;
        self.playhead.seek(self.playhead.step().saturating_add_signed(if forward { 1 } else { -1 }));
    }

    fn ask_for_turn(&mut self) -> Next {
        self.pace.due = None;
        let wanted = Rc::clone(&self.wanted_turn);
        Prompt::open("Go to turn", move |text, _| {
            wanted.set(Some(text.parse().map_err(|_| "a turn is a whole number".to_owned())?));
            Ok(Next::Close)
        })
    }

    fn draw_progress(&mut self, frame: &mut Frame, state: &State) {
        let (theme, row, turn) = (&state.theme, self.dashboard.panes.status, self.playhead.scene().turn);
        let title = if self.is_moment {
            "Looking back".to_owned()
        } else {
            self.playhead.recording().header.setup.name.clone()
        };
        fill(&mut frame.buffer, row, theme.base);
        let mut pen = frame.pen(row, 0);
        pen.text(" ", theme.accent.reversed())
            .clipped(&title, 12, theme.accent.reversed())
            .text(" ", theme.accent.reversed());
        pen.text(&format!(" turn {turn:<5} "), theme.strong);
        let width = pen.room().saturating_sub(10);
        let done = (u128::from(self.playhead.step()) * width as u128).checked_div(self.last_step().into()).unwrap_or(0)
            as usize;
        self.bar = Rect::new(pen.x, row.y, width as u16, 1);
        pen.repeat('━', done, theme.accent)
            .repeat('─', width - done, theme.border)
            .skip(1)
            .text(&self.pace.label(), theme.muted);
    }
}

impl Mode for Playback {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        self.wanted_turn.take().into_iter().for_each(|turn| self.playhead.seek_turn(turn));
        match state.config.keymap.command(Context::Replay, key) {
            Some(Command::Cancel) => return Next::Close,
            Some(Command::Log) if self.is_moment => return Next::Close,
            Some(Command::Log) => {
                return Next::open(LogScreen::of_recording(self.playhead.recording().clone(), self.playhead.step()));
            }
            Some(Command::Jump) => return self.ask_for_turn(),
            Some(command @ (Command::Next | Command::Previous)) => self.step(command == Command::Next),
            Some(command @ (Command::NextFloor | Command::PreviousFloor)) => {
                self.jump_by_floor(command == Command::NextFloor)
            }
            Some(Command::First) => self.playhead.seek(0),
            Some(Command::Last) => self.playhead.seek(self.last_step()),
            Some(command) => self.pace.adjust(command, state.now),
            None if state.config.keymap.command(Context::Game, key) == Some(Command::Help) => return screens::help(),
            None => {}
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, place: Position, _: &mut State) -> Next {
        match mouse {
            Mouse::Click if self.bar.contains(place) => {
                let along = u128::from(place.x - self.bar.x) * u128::from(self.last_step());
                self.playhead.seek((along / u128::from(self.bar.width.max(2) - 1)) as u64);
            }
            Mouse::WheelUp | Mouse::WheelDown => self.step(mouse == Mouse::WheelDown),
            Mouse::RightClick => return Next::Close,
            Mouse::Click | Mouse::Hover => {}
        }
        Next::Stay
    }

    fn wakes_at(&self) -> Option<Instant> {
        self.pace.due
    }

    fn tick(&mut self, state: &mut State) -> Next {
        let steps = self.pace.advance(state.now);
        self.playhead.seek(self.playhead.step() + u64::from(steps));
        self.pace.due.take_if(|_| self.playhead.step() == self.playhead.recording().last_step());
        Next::Stay
    }

    fn draw(&mut self, frame: &mut Frame, state: &mut State) {
        self.wanted_turn.take().into_iter().for_each(|turn| self.playhead.seek_turn(turn));
        let commands = [
            (Command::Faster, "faster"),
            (Command::NextFloor, "floor"),
            (Command::Jump, "turn"),
            self.pace.toggle_hint(),
            (Command::Previous, "back"),
            (Command::Next, "on"),
            (Command::Cancel, "close"),
        ];
        let (scene, log, step) = (self.playhead.scene(), self.playhead.recent_log(), self.playhead.step());
        let (status, hints) = (&Status::default(), &state.hints(Context::Replay, &commands));
        let show =
            Show { scene, log, step, log_anchor: None, status, alert: None, focus: scene.hero, marks: &[], hints };
        self.dashboard.sidebar_toggled = state.dashboard.sidebar_toggled;
        self.dashboard.forget();
        self.dashboard.draw(frame, show, &state.config.settings, &state.theme);
        self.draw_progress(frame, state);
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
