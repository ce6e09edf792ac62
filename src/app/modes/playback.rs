//! Shows a recording on the dashboard: a whole replay, or one moment from the log.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Instant;

use super::look_back::{LookBack, open_help_if_asked, past_dashboard, show_pack};
use super::play_on::practise_from;
use super::prompt::Prompt;
use super::step_clock::StepClock;
use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::input::{Key, MouseAction, ReplayCommand};
use crate::screen::{Hint, MouseTarget, Screen, Timeline};
use crate::session::OpenedRecording;
use crate::store::recording::Playhead;
use crate::text::{MessageKind, truncated};

/// The hero's name is cut to this width in the timeline.
const MAX_TITLE_WIDTH: usize = 12;

/// Opens the log of a recording at a step.
type OpenLog = fn(OpenedRecording, u64, &State) -> Next;

/// How the player came to a recording.
enum PlaybackOrigin {
    /// From a line of the log, which is therefore the mode just below.
    Log,
    /// From a list or the command line. The caller passes in how to open the log, because the
    /// log's module imports this one, and this one must not import it back.
    Replay { open_log: OpenLog },
    /// From the review of a death, to watch a line that the bot has played.
    Review,
}

/// The mode that moves through a recording. It changes nothing.
pub struct Playback {
    playhead: Playhead,
    allows_practice: bool,
    clock: StepClock,
    origin: PlaybackOrigin,
    /// The prompt for a turn leaves its answer here.
    wanted_turn: Rc<Cell<Option<u64>>>,
}

impl Playback {
    /// Shows one moment, paused.
    pub fn at_moment(opened: OpenedRecording, step: u64) -> Self {
        Self {
            playhead: Playhead::new(opened.recording, step),
            allows_practice: opened.allows_practice,
            clock: StepClock::paused(),
            origin: PlaybackOrigin::Log,
            wanted_turn: Rc::default(),
        }
    }

    /// Plays a recording from its start.
    pub fn from_start(opened: OpenedRecording, state: &State, open_log: OpenLog) -> Self {
        Self {
            origin: PlaybackOrigin::Replay { open_log },
            clock: StepClock::at_start(state),
            ..Self::at_moment(opened, 0)
        }
    }

    /// Plays a line of the bot's, slowly enough to follow. No speed is slow enough for speech, so a
    /// listener steps through it.
    pub fn of_better_line(opened: OpenedRecording, state: &State) -> Self {
        let clock = if state.is_spoken() {
            StepClock::at_start(state)
        } else {
            StepClock::slowest_from(state.now)
        };
        Self {
            origin: PlaybackOrigin::Review,
            clock,
            ..Self::at_moment(opened, 0)
        }
    }

    fn last_step(&self) -> u64 {
        self.playhead.recording().last_step()
    }

    fn opened_recording(&self) -> OpenedRecording {
        OpenedRecording {
            recording: self.playhead.recording().clone(),
            allows_practice: self.allows_practice,
        }
    }

    /// Returns the steps at which the hero arrived on a floor, in order.
    fn floor_arrivals(&self) -> Vec<u64> {
        let log = self.playhead.recording().log().unwrap_or_default();
        log.entries()
            .iter()
            .filter(|entry| entry.message.kind == MessageKind::Floor)
            .map(|entry| entry.message.step)
            .collect()
    }

    fn go_to_next_floor(&mut self) {
        let present = self.playhead.step();
        let next = self
            .floor_arrivals()
            .into_iter()
            .find(|&step| step > present);
        self.playhead.seek(next.unwrap_or(self.last_step()));
    }

    fn go_to_previous_floor(&mut self) {
        let present = self.playhead.step();
        let previous = self
            .floor_arrivals()
            .into_iter()
            .rfind(|&step| step < present);
        self.playhead.seek(previous.unwrap_or(0));
    }

    fn step_forward(&mut self) {
        self.clock.pause();
        self.playhead.seek(self.playhead.step().saturating_add(1));
    }

    fn step_back(&mut self) {
        self.clock.pause();
        self.playhead.seek(self.playhead.step().saturating_sub(1));
    }

    /// Pauses before another screen opens, so that this one is at the same moment afterward.
    fn pause_for(&mut self, next: Next) -> Next {
        self.clock.pause();
        next
    }

    fn ask_for_turn(&self) -> Next {
        let wanted_turn = Rc::clone(&self.wanted_turn);
        Next::open(Prompt::for_turn(move |turn| wanted_turn.set(Some(turn))))
    }

    fn show_log(&self, state: &State) -> Next {
        match self.origin {
            PlaybackOrigin::Log => Next::Close,
            PlaybackOrigin::Review => Next::Stay,
            PlaybackOrigin::Replay { open_log } => {
                open_log(self.opened_recording(), self.playhead.step(), state)
            }
        }
    }

    fn run_command(&mut self, command: ReplayCommand, state: &State) -> Next {
        match command {
            ReplayCommand::Close => return Next::Close,
            ReplayCommand::Log => return self.show_log(state),
            ReplayCommand::Look => return self.pause_for(Next::open(LookBack::at(&self.playhead))),
            ReplayCommand::Inventory => {
                return self.pause_for(show_pack(self.playhead.recorded_scene()));
            }
            // The bot's line was played with made-up hidden facts, so it cannot be played on. This
            // goes back to the review, where the same key tries the real game.
            ReplayCommand::PlayOn if matches!(self.origin, PlaybackOrigin::Review) => {
                return Next::Close;
            }
            ReplayCommand::PlayOn => {
                return self.pause_for(practise_from(
                    &self.opened_recording(),
                    self.playhead.step(),
                ));
            }
            ReplayCommand::Jump => return self.pause_for(self.ask_for_turn()),
            ReplayCommand::Forward => self.step_forward(),
            ReplayCommand::Back => self.step_back(),
            ReplayCommand::NextFloor => self.go_to_next_floor(),
            ReplayCommand::PreviousFloor => self.go_to_previous_floor(),
            ReplayCommand::Start => self.playhead.seek(0),
            ReplayCommand::End => self.playhead.seek(self.last_step()),
            ReplayCommand::Pause => self.clock.toggle_pause(state.now),
            ReplayCommand::Faster => self.clock.faster(),
            ReplayCommand::Slower => self.clock.slower(),
            ReplayCommand::NextMistake | ReplayCommand::BetterLine => {}
        }
        Next::Stay
    }

    fn timeline(&self, state: &State) -> Timeline {
        let hero = &self.playhead.recording().header.setup.name;
        let title = match self.origin {
            PlaybackOrigin::Log => "Looking back",
            PlaybackOrigin::Review => "One try by the bot",
            PlaybackOrigin::Replay { .. } => truncated(hero, MAX_TITLE_WIDTH),
        };
        Timeline {
            title: title.to_owned(),
            step: self.playhead.step(),
            last_step: self.last_step(),
            speed: self.clock.label(state.front_end),
        }
    }
}

impl Mode for Playback {
    fn refresh(&mut self, _: &State) {
        if let Some(turn) = self.wanted_turn.take() {
            self.playhead.seek_turn(turn);
        }
    }

    fn key(&mut self, key: Key, state: &mut State) -> Next {
        match state.keymap().command(key) {
            Some(command) => self.run_command(command, state),
            None => open_help_if_asked(key, state),
        }
    }

    fn mouse(&mut self, mouse: MouseAction, target: MouseTarget, _: &mut State) -> Next {
        match (mouse, target) {
            (MouseAction::Click, MouseTarget::Step(step)) => self.playhead.seek(step),
            (MouseAction::WheelUp, _) => self.step_back(),
            (MouseAction::WheelDown, _) => self.step_forward(),
            (MouseAction::RightClick, _) => return Next::Close,
            (MouseAction::Click | MouseAction::Hover, _) => {}
        }
        Next::Stay
    }

    fn wakes_at(&self) -> Option<Instant> {
        self.clock.due()
    }

    fn tick(&mut self, state: &mut State) -> Next {
        let steps = self.clock.advance(state.now);
        self.playhead.seek(self.playhead.step() + u64::from(steps));
        if self.playhead.step() == self.last_step() {
            self.clock.pause();
        }
        Next::Stay
    }

    fn describe<'a>(&'a self, state: &'a State) -> Screen<'a> {
        let playhead = &self.playhead;
        let mut dashboard = past_dashboard(
            playhead.scene(),
            playhead.recent_log(),
            playhead.step(),
            state,
        );
        dashboard.timeline = Some(self.timeline(state));
        dashboard.damage_taken = playhead.damage_taken();
        dashboard.into()
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        let mut hints = vec![
            (ReplayCommand::Faster, "faster"),
            (ReplayCommand::NextFloor, "floor"),
            (ReplayCommand::Jump, "turn"),
            self.clock.pause_hint(),
        ];
        if self.clock.is_paused() {
            hints.push((ReplayCommand::Look, "look"));
            hints.push((ReplayCommand::Inventory, "pack"));
            if self.allows_practice {
                hints.push((ReplayCommand::PlayOn, "play on"));
            }
        }
        hints.extend([
            (ReplayCommand::Back, "back"),
            (ReplayCommand::Forward, "on"),
            (ReplayCommand::Close, "close"),
        ]);
        state.hints(&hints)
    }
}
