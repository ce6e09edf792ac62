//! Tests of the autopilot, and the helpers that stand in for the player's key presses.

mod generated_floors;
mod scenarios;

use super::{AutoTask, Autopilot, AutopilotMemory, StopReason};
use crate::game::tests::Stage;

/// No task of these tests takes this many steps unless it is caught in a loop.
const MAX_STEPS: u64 = 3000;

/// Runs `task` until it stops, as one press of its key does, and returns why it stopped.
fn press_with(memory: &mut AutopilotMemory, stage: &mut Stage, task: AutoTask) -> StopReason {
    memory.observe(stage.view(), &[]);
    let (mut pilot, mut action) = match Autopilot::begin(task, stage.view(), memory) {
        Ok(begun) => begun,
        Err(stop) => return stop,
    };
    loop {
        stage.act(action);
        memory.observe(stage.view(), &stage.events);
        assert!(stage.view().turn() < MAX_STEPS, "it loops");
        match pilot.next(stage.view(), &stage.events, memory) {
            Ok(next) => action = next,
            Err(stop) => return stop,
        }
    }
}

/// Runs `task` with no memory of earlier presses.
fn press(stage: &mut Stage, task: AutoTask) -> StopReason {
    press_with(&mut AutopilotMemory::default(), stage, task)
}

/// Whether exploring has nothing more to do, or has only the prize to fetch.
fn is_explored(stop: StopReason) -> bool {
    matches!(
        stop,
        StopReason::Explored
            | StopReason::LootLeft(..)
            | StopReason::OnlyPrizeLeft
            | StopReason::BesideLock
    )
}

/// Presses the key for exploring until the floor is explored or a trap bars the way.
fn explore_fully(stage: &mut Stage) -> StopReason {
    loop {
        let turn = stage.view().turn();
        let stop = press(stage, AutoTask::Explore);
        if is_explored(stop) || stop == StopReason::TrapInTheWay {
            return stop;
        }
        assert!(stage.view().turn() > turn, "a press did nothing: {stop:?}");
    }
}
