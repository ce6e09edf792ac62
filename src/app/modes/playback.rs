//! A recording on the dashboard, read-only: a whole replay, or one moment from the log.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::symbols::line;
use ratatui::text::{Line, Span};
use ratatui::widgets::LineGauge;

use super::hindsight::{self, LookBack};
use super::pace::Pace;
use super::play_on;
use super::prompt::Prompt;
use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::input::{GameCommand, Key, Mouse, ReplayCommand};
use crate::session::Tape;
use crate::store::recording::Playhead;
use crate::text::{Kind, cut};
use crate::ui::panes::Status;
use crate::ui::{Camera, Hint};

/// Opens the log of a recording at a step.
type OpenLog = fn(Tape, u64, &State) -> Next;

pub struct Playback {
    playhead: Playhead,
    allows_practice: bool,
    camera: Camera,
    pace: Pace,
    /// `None` for a moment: that was opened from the log, which is then just below.
    open_log: Option<OpenLog>,
    /// A turn that the prompt above has asked for.
    wanted_turn: Rc<Cell<Option<u64>>>,
    /// From the last draw.
    bar: Rect,
}

impl Playback {
    pub fn moment(
        Tape {
            recording,
            allows_practice,
        }: Tape,
        step: u64,
    ) -> Self {
        let playhead = Playhead::new(recording, step);
        let pace = Pace::new(None);
        Self {
            playhead,
            allows_practice,
            camera: Camera::default(),
            pace,
            open_log: None,
            wanted_turn: Rc::default(),
            bar: Rect::ZERO,
        }
    }

    pub fn from_start(tape: Tape, now: Instant, open_log: OpenLog) -> Self {
        Self {
            open_log: Some(open_log),
            pace: Pace::new(Some(now)),
            ..Self::moment(tape, 0)
        }
    }

    fn last_step(&self) -> u64 {
        self.playhead.recording().last_step()
    }

    fn jump_by_floor(&mut self, forward: bool) {
        let log = self.playhead.recording().log().unwrap_or_default();
        let step = self.playhead.step();
        let mut arrivals = log
            .entries()
            .iter()
            .filter(|entry| entry.message.kind == Kind::Floor)
            .map(|entry| entry.message.step);
        let goal = if forward {
            arrivals.find(|&at| at > step).unwrap_or(self.last_step())
        } else {
            arrivals.rfind(|&at| at < step).unwrap_or(0)
        };
        self.playhead.seek(goal);
    }

    fn step(&mut self, forward: bool) {
        self.pace.due = None;
        self.playhead
            .seek(
                self.playhead
                    .step()
                    .saturating_add_signed(if forward { 1 } else { -1 }),
            );
    }

    fn ask_for_turn(&mut self) -> Next {
        self.pace.due = None;
        let wanted = Rc::clone(&self.wanted_turn);
        Prompt::for_turn(move |turn| wanted.set(Some(turn)))
    }

    fn tape(&self) -> Tape {
        Tape {
            recording: self.playhead.recording().clone(),
            allows_practice: self.allows_practice,
        }
    }

    /// Pauses, so that it is still at this moment when the next screen closes.
    fn pause_for(&mut self, next: Next) -> Next {
        self.pace.due = None;
        next
    }

    fn go_to_wanted_turn(&mut self) {
        if let Some(turn) = self.wanted_turn.take() {
            self.playhead.seek_turn(turn);
        }
    }

    fn draw_progress(&mut self, frame: &mut Frame, row: Rect, state: &State) {
        let theme = &state.theme;
        let name = &self.playhead.recording().header.setup.name;
        let title = if self.open_log.is_some() {
            cut(name, 12)
        } else {
            "Looking back"
        };
        let label = Line::from(vec![
            Span::styled(format!(" {title} "), theme.accent.reversed()),
            Span::styled(
                format!(" turn {:<5}", self.playhead.scene().turn),
                theme.strong,
            ),
        ]);
        let [left, bar, right] = Layout::horizontal([
            Constraint::Length(label.width() as u16),
            Constraint::Fill(1),
            Constraint::Length(10),
        ])
        .areas(row);
        let gauge = LineGauge::default()
            .ratio((self.playhead.step() as f64 / self.last_step().max(1) as f64).min(1.0))
            .label("")
            .filled_symbol(line::THICK_HORIZONTAL)
            .filled_style(theme.accent)
            .unfilled_style(theme.border);
        frame.render_widget(label, left);
        frame.render_widget(gauge, bar);
        frame.render_widget(
            Span::styled(format!(" {}", self.pace.label()), theme.muted),
            right,
        );
        self.bar = bar;
    }
}

impl Mode for Playback {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        self.go_to_wanted_turn();
        match state.config.keymap.command(key) {
            Some(ReplayCommand::Close) => return Next::Close,
            Some(ReplayCommand::Log) => {
                return self.open_log.map_or(Next::Close, |open| {
                    open(self.tape(), self.playhead.step(), state)
                });
            }
            Some(ReplayCommand::Look) => {
                return self.pause_for(Next::open(LookBack::at(&self.playhead, self.camera)));
            }
            Some(ReplayCommand::Inventory) => {
                return self.pause_for(hindsight::pack(self.playhead.moment()));
            }
            Some(ReplayCommand::PlayOn) => {
                return self.pause_for(play_on::from(&self.tape(), self.playhead.step()));
            }
            Some(ReplayCommand::Jump) => return self.ask_for_turn(),
            Some(ReplayCommand::Forward) => self.step(true),
            Some(ReplayCommand::Back) => self.step(false),
            Some(ReplayCommand::NextFloor) => self.jump_by_floor(true),
            Some(ReplayCommand::PreviousFloor) => self.jump_by_floor(false),
            Some(ReplayCommand::Start) => self.playhead.seek(0),
            Some(ReplayCommand::End) => self.playhead.seek(self.last_step()),
            Some(ReplayCommand::Pause) => self.pace.toggle(state.now),
            Some(ReplayCommand::Faster) => self.pace.faster(),
            Some(ReplayCommand::Slower) => self.pace.slower(),
            None if state.config.keymap.command(key) == Some(GameCommand::Help) => {
                return Next::Command(GameCommand::Help);
            }
            None => {}
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, place: Position, _: &mut State) -> Next {
        match mouse {
            Mouse::Click if self.bar.contains(place) => {
                let along = u128::from(place.x - self.bar.x) * u128::from(self.last_step());
                self.playhead
                    .seek((along / u128::from(self.bar.width.max(2) - 1)) as u64);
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
        self.pace
            .due
            .take_if(|_| self.playhead.step() == self.playhead.recording().last_step());
        Next::Stay
    }

    fn draw(&mut self, frame: &mut Frame, state: &State) -> Rect {
        self.go_to_wanted_turn();
        let scene = self.playhead.scene();
        let layout = &state.config.settings.layout;
        let panes = state.panes_for(Some(scene));
        self.camera = self.camera.following(scene.hero, scene, &panes, layout);
        let playhead = &self.playhead;
        let status = Status::default();
        let moment = playhead.moment();
        let log = playhead.recent_log();
        frame.render_widget(
            hindsight::dashboard(moment, log, playhead.step(), &self.camera, &status, state),
            state.screen,
        );
        self.draw_progress(frame, panes.status, state);
        panes.hint_window()
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        let mut hints = vec![
            (ReplayCommand::Faster, "faster"),
            (ReplayCommand::NextFloor, "floor"),
            (ReplayCommand::Jump, "turn"),
        ];
        let closer_look = [
            (ReplayCommand::Look, "look"),
            (ReplayCommand::Inventory, "pack"),
            (ReplayCommand::PlayOn, "play on"),
        ];
        hints.push(self.pace.toggle_hint());
        if self.pace.due.is_none() {
            hints.extend(&closer_look[..2 + usize::from(self.allows_practice)]);
        }
        hints.extend([
            (ReplayCommand::Back, "back"),
            (ReplayCommand::Forward, "on"),
            (ReplayCommand::Close, "close"),
        ]);
        state.hints(&hints)
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
