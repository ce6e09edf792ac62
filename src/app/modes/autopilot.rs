//! The autopilot at work. Any key or click stops it.

use std::time::{Duration, Instant};

use unicode_width::UnicodeWidthStr;

use super::playing::Playing;
use crate::app::action_queue::ActionQueue;
use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::app::turn::TIME_SLICE;
use crate::autopilot::{AutoTask, Autopilot, StopReason};
use crate::game::{Action, Event, Events, View};
use crate::input::{GameCommand, Key, MouseAction};
use crate::screen::{Hint, MouseTarget, Screen};
use crate::text;

/// Resting shows nothing new, so this many turns of it share a frame.
const REST_TURNS_PER_FRAME: usize = 20;

/// The mode that takes the autopilot's steps, one for each tick.
pub struct AutopilotMode {
    pilot: Autopilot,
    task: AutoTask,
    /// It is chosen right after the previous step, and not at the next tick, so that a reason
    /// to stop ends the task at once.
    next_action: Action,
    due: Instant,
}

/// How a task stands after a step.
enum TaskProgress {
    Continuing,
    /// The task has ended, and this follows on the dashboard.
    Ended(Next),
}

impl AutopilotMode {
    /// Takes the first step of a task at once, and opens the mode if there are more.
    pub fn begin(task: AutoTask, state: &mut State) -> Next {
        let (view, memory) = state.view_and_memory();
        let (pilot, first_action) = match Autopilot::begin(task, view, memory) {
            Ok(begun) => begun,
            Err(stop) => {
                explain_refusal(stop, task, state);
                return Next::Stay;
            }
        };
        // Loot such as the prize needs a yes first, and it is the `pick_up` command that asks.
        if first_action == Action::PickUp && stands_on_loot_to_confirm(state.view()) {
            return Next::Command(GameCommand::PickUp);
        }

        let mut mode = Self {
            pilot,
            task,
            next_action: first_action,
            due: state.now,
        };
        match mode.step(state) {
            TaskProgress::Continuing => Next::open(mode),
            TaskProgress::Ended(next) => next,
        }
    }

    fn step(&mut self, state: &mut State) -> TaskProgress {
        let Some(events) = state.act(self.next_action.clone()) else {
            return TaskProgress::Ended(Next::Stay);
        };
        if state.run().is_over() || state.view().must_wait() || state.has_news_to_stop_for() {
            return TaskProgress::Ended(Next::Acted(events));
        }

        self.due = state.now;
        if !state.is_spoken() {
            self.due += Duration::from_millis(state.settings().ui.step_delay);
        }
        match self
            .pilot
            .next(state.view(), &events, &state.controls.memory)
        {
            Ok(action) => {
                self.next_action = action;
                TaskProgress::Continuing
            }
            Err(stop) => {
                let next = finish(stop, events, state);
                self.tell_listener_of_early_stop(stop, state);
                TaskProgress::Ended(next)
            }
        }
    }

    /// News that ends a journey does not say by itself that the goal is still ahead.
    fn tell_listener_of_early_stop(&self, stop: StopReason, state: &mut State) {
        if let AutoTask::Travel(goal) = self.task
            && stop == StopReason::NotableEvent
            && goal != state.view().pos()
            && state.is_spoken()
        {
            state.say("You are not there yet.");
        }
    }
}

fn stands_on_loot_to_confirm(view: View) -> bool {
    view.loot()
        .any(|seen| seen.needs_pick_up && seen.pos == view.pos())
}

/// Ends a macro that is playing, unless the autopilot has only finished its task.
fn end_queue_if_disturbed(stop: StopReason, state: &mut State) {
    if !ActionQueue::goes_on_after(stop) {
        state.controls.queue = None;
    }
}

/// Says why the autopilot does not start, and how to overrule it if that can be done.
fn explain_refusal(stop: StopReason, task: AutoTask, state: &mut State) {
    end_queue_if_disturbed(stop, state);
    let reason = state.stop_message(stop);
    if !stop.can_be_overruled() {
        state.say(reason);
        return;
    }

    let insist = match task {
        AutoTask::Explore => state.how_to_insist(GameCommand::Explore),
        AutoTask::Rest => state.how_to_insist(GameCommand::Rest),
        AutoTask::Run(dir) => state.how_to_insist(GameCommand::Run(dir)),
        AutoTask::Travel(_) | AutoTask::Stairs(_) | AutoTask::Visit { .. } => {
            "ask again".to_owned()
        }
    };
    let result = match stop {
        StopReason::Impaired(_) | StopReason::HarmInTheWay => "wait it out",
        _ => "go on",
    };
    state.say(format!(
        "{reason} {} to {result}.",
        text::capitalized(&insist)
    ));
}

/// Ends a task whose last step brought these `events`.
fn finish(stop: StopReason, events: Events, state: &mut State) -> Next {
    end_queue_if_disturbed(stop, state);
    let has_reached_shop = events.contains(&Event::AtStall) || events.contains(&Event::AtShrine);
    let is_undisturbed = matches!(stop, StopReason::Arrived | StopReason::NotableEvent);
    if has_reached_shop && is_undisturbed {
        return Next::Acted(events);
    }
    explain_stop(stop, &events, state);
    Next::Stay
}

/// Puts the reason for a stop on the status line, after the turn's messages if both fit.
fn explain_stop(stop: StopReason, events: &[Event], state: &mut State) {
    // A listener is told of whatever has come into view, with its place.
    if state.is_spoken() && is_for_new_sight(stop) {
        return;
    }
    let reason = state.stop_message(stop);
    let has_only_sightings = events
        .iter()
        .all(|event| matches!(event, Event::Spotted(_)));
    if has_only_sightings || state.headline().is_none() {
        state.say(reason);
        return;
    }
    // For these stops, the turn's own messages give the reason.
    let is_sighting_told = matches!(stop, StopReason::Bystander(_))
        && state.news().any(|message| {
            message.facts.is_sighting && state.display.status.text.contains(&*message.text)
        });
    if is_sighting_told
        || matches!(
            stop,
            StopReason::NotableEvent | StopReason::Hurt | StopReason::Hunger(_)
        )
    {
        return;
    }

    let both = format!("{} {reason}", state.display.status.text);
    if both.width() < state.display.limits.status_width {
        state.display.status.text = both;
    } else {
        // The log has the messages, but only the status line can have the reason.
        state.say(reason);
    }
}

fn is_for_new_sight(stop: StopReason) -> bool {
    matches!(
        stop,
        StopReason::Enemy(_)
            | StopReason::Bystander(_)
            | StopReason::SawStairs
            | StopReason::SawStall
            | StopReason::SawLoot
    )
}

fn interrupt(state: &mut State) -> Next {
    state.say("You stop, as asked.");
    Next::Close
}

impl Mode for AutopilotMode {
    fn key(&mut self, _: Key, state: &mut State) -> Next {
        interrupt(state)
    }

    fn mouse(&mut self, mouse: MouseAction, _: MouseTarget, state: &mut State) -> Next {
        match mouse {
            MouseAction::Click | MouseAction::RightClick => interrupt(state),
            _ => Next::Stay,
        }
    }

    fn wakes_at(&self) -> Option<Instant> {
        Some(self.due)
    }

    fn tick(&mut self, state: &mut State) -> Next {
        let steps = match self.task {
            AutoTask::Rest => REST_TURNS_PER_FRAME,
            _ => 1,
        };
        let began = Instant::now();
        for _ in 0..steps {
            if let TaskProgress::Ended(next) = self.step(state) {
                return next.after_closing();
            }
            if began.elapsed() >= TIME_SLICE {
                break;
            }
        }
        Next::Stay
    }

    fn describe<'a>(&'a self, state: &'a State) -> Screen<'a> {
        Playing.describe(state)
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        Playing.hints(state)
    }
}
