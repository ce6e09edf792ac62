//! The autopilot at work. Any key or click stops it.

use std::time::{Duration, Instant};

use ratatui::Frame;
use ratatui::layout::{Position, Rect};

use super::playing::Playing;
use crate::app::mode::{Mode, Next};
use crate::app::script::Script;
use crate::app::state::State;
use crate::app::turn::TIME_SLICE;
use crate::autopilot::{AutoTask, Autopilot, Stop};
use crate::game::{Action, Event};
use crate::input::{GameCommand, Key, Mouse};
use crate::text;
use crate::ui::Hint;

/// Resting shows nothing new, so this many turns share a frame.
const RESTS_AT_ONCE: usize = 20;

pub struct Journey {
    pilot: Autopilot,
    errand: AutoTask,
    /// Decided right after the step before, so that the journey ends on the turn that it has reason to.
    coming: Action,
    due: Instant,
}

impl Journey {
    /// Takes the first step at once.
    pub fn begin(errand: AutoTask, state: &mut State) -> Next {
        let (view, memory) = state.pilot();
        let (pilot, coming) = match Autopilot::begin(errand, view, memory) {
            Ok(begun) => begun,
            Err(stop) => {
                state.script.take_if(|_| !Script::goes_on_after(stop));
                let way = if stop.can_be_overruled() {
                    how_to_insist(stop, errand, state)
                } else {
                    String::new()
                };
                state.say(text::stop(stop, state.view().rules()) + &way);
                return Next::Stay;
            }
        };
        if coming == Action::PickUp
            && state
                .view()
                .loot()
                .any(|it| it.is_weighty && it.pos == state.view().pos())
        {
            return Next::Command(GameCommand::PickUp);
        }
        let mut journey = Self {
            pilot,
            errand,
            coming,
            due: state.now,
        };
        journey.step(state).unwrap_or_else(|| Next::open(journey))
    }

    /// Once the journey has ended: what follows, as from the dashboard.
    fn step(&mut self, state: &mut State) -> Option<Next> {
        let Some(events) = state.act(self.coming.clone()) else {
            return Some(Next::Stay);
        };
        if state.run().is_over() || state.view().must_wait() || state.has_news_to_stop_for() {
            return Some(Next::Acted(events));
        }
        self.due = state.now + Duration::from_millis(state.config.settings.ui.step_delay);
        let stop = match self.pilot.next(state.view(), &events, &state.memory) {
            Ok(action) => {
                self.coming = action;
                return None;
            }
            Err(stop) => stop,
        };
        state.script.take_if(|_| !Script::goes_on_after(stop));
        if stop == Stop::Arrived
            && events
                .iter()
                .any(|event| matches!(event, Event::AtStall | Event::AtShrine))
        {
            return Some(Next::Acted(events));
        }
        let reason = text::stop(stop, state.view().rules());
        let only_sightings = events
            .iter()
            .all(|event| matches!(event, Event::Spotted(_)));
        match stop {
            _ if only_sightings || state.headline().is_none() => state.say(reason),
            // The turn's own messages give the reason.
            Stop::News | Stop::Hurt | Stop::Hunger(_) => {}
            // The log has the messages, but only the status line can have the reason.
            _ if state.status.text.len() + reason.len() + 2 > state.screen.width.into() => {
                state.say(reason)
            }
            _ => state.status.text += &format!(" {reason}"),
        }
        Some(Next::Stay)
    }

    fn interrupt(state: &mut State) -> Next {
        state.say("You stop, as asked.");
        Next::Close
    }
}

fn how_to_insist(stop: Stop, errand: AutoTask, state: &State) -> String {
    let again = match errand {
        AutoTask::Explore => state.again(GameCommand::Explore),
        AutoTask::Rest => state.again(GameCommand::Rest),
        AutoTask::Run(dir) => state.again(GameCommand::Run(dir)),
        AutoTask::Travel(_) | AutoTask::Stairs(_) | AutoTask::Visit { .. } => {
            "ask again".to_owned()
        }
    };
    let waits = matches!(stop, Stop::Impaired(_) | Stop::HarmInTheWay);
    format!(
        " {} to {}.",
        text::capitalized(&again),
        if waits { "wait it out" } else { "go on" }
    )
}

impl Mode for Journey {
    fn key(&mut self, _: Key, state: &mut State) -> Next {
        Self::interrupt(state)
    }

    fn mouse(&mut self, mouse: Mouse, _: Position, state: &mut State) -> Next {
        if matches!(mouse, Mouse::Click | Mouse::RightClick) {
            Self::interrupt(state)
        } else {
            Next::Stay
        }
    }

    fn wakes_at(&self) -> Option<Instant> {
        Some(self.due)
    }

    fn tick(&mut self, state: &mut State) -> Next {
        let steps = if self.errand == AutoTask::Rest {
            RESTS_AT_ONCE
        } else {
            1
        };
        let began = Instant::now();
        (0..steps)
            .take_while(|&step| step == 0 || began.elapsed() < TIME_SLICE)
            .find_map(|_| self.step(state))
            .map_or(Next::Stay, Next::in_place)
    }

    fn draw(&mut self, frame: &mut Frame, state: &State) -> Rect {
        state.draw_dashboard(frame)
    }

    fn focus(&self, state: &State) -> Option<Position> {
        Playing.focus(state)
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        Playing.hints(state)
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
