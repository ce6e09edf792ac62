//! Tests of the autopilot, and the helpers that stand in for the player's key presses.

mod generated_floors;
mod scenarios;

use super::{AutoTask, Autopilot, Memory, Stop};
use crate::game::tests::Stage;

/// No task of these tests takes this many steps unless it is caught in a loop.
const MAX_STEPS: u64 = 3000;

/// Runs `task` until it stops, as one press of its key does, and returns why it stopped.
fn press_with(memory: &mut Memory, stage: &mut Stage, task: AutoTask) -> Stop {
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
fn press(stage: &mut Stage, task: AutoTask) -> Stop {
    press_with(&mut Memory::default(), stage, task)
}

/// Whether exploring has nothing more to do, or has only the prize to fetch.
fn is_explored(stop: Stop) -> bool {
    matches!(
        stop,
        Stop::Explored | Stop::LootLeft(..) | Stop::OnlyPrizeLeft
    )
}

/// Presses the key for exploring until the floor is explored or a trap bars the way.
fn explore_fully(stage: &mut Stage) -> Stop {
    loop {
        let turn = stage.view().turn();
        let stop = press(stage, AutoTask::Explore);
        if is_explored(stop) || stop == Stop::TrapInTheWay {
            return stop;
        }
        assert!(stage.view().turn() > turn, "a press did nothing: {stop:?}");
    }
}
