//! Plays the steps of a recording again, and checks that the rules decide the same. The wording of messages may differ.

use std::sync::Arc;

use serde_json::Value;

use crate::game::{Action, ENGINE_REVISION, Game, View};
use crate::grid::Pos;
use crate::rules::Rules;
use crate::scene::Scene;
use crate::store::recording::{Chunk, RecordedScene, Recording};
use crate::store::{ReadError, RecordedStep, StepInput};

/// Checks rules from a file before they are trusted to run, and says in words what is wrong with them.
/// The caller passes it in because the checks belong to `config`, which this module may not import.
pub type RulesCheck = fn(&Value) -> Result<Rules, String>;

/// Why a recording cannot be played again. Each message completes "The recording …".
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum RerunError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("has rules that cannot be played: {cause}")]
    InvalidRules { cause: String },
    #[error("has a gap after turn {turn}, left by a damaged save")]
    Gap { turn: u64 },
    #[error("no longer gives the same game by turn {turn}")]
    Diverged { turn: u64 },
    #[error("is empty")]
    Empty,
}

/// Whether the actions of a recording still give the game that it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verification {
    Same {
        turns: u64,
    },
    Differs {
        turn: u64,
    },
    /// The game differs, but that proves nothing, since it was recorded with another revision of the engine.
    EngineChanged {
        recorded: u32,
    },
}

/// Plays a recording again from its start, and compares every step with what was recorded.
pub fn verify(recording: &Recording, check_rules: RulesCheck) -> Result<Verification, RerunError> {
    let result = compare_each_step(recording, check_rules);
    let is_same = matches!(result, Ok(Verification::Same { .. }));
    let recorded = recording.header.engine_revision;
    if !is_same && recorded != ENGINE_REVISION {
        return Ok(Verification::EngineChanged { recorded });
    }
    result
}

fn compare_each_step(
    recording: &Recording,
    check_rules: RulesCheck,
) -> Result<Verification, RerunError> {
    let mut rerun = Rerun::start(recording, check_rules)?;
    for chunk in recording.chunks() {
        let steps = rerun.checked_steps(chunk)?;
        let mut moment = RecordedScene::default();
        for (index, frame) in chunk.frames()?.into_iter().enumerate() {
            // An invalid scene is not an error here, since it fails the comparison below.
            let _ = frame.apply(&mut moment);

            // The first frame has no step, since it shows the end of the chunk before.
            let step_agrees = index == 0 || rerun.replay(&steps[index - 1]) == StepCheck::Same;
            if !step_agrees || !matches_scene(rerun.game.view(), &moment.scene) {
                return Ok(Verification::Differs {
                    turn: moment.scene.turn,
                });
            }
        }
    }
    Ok(Verification::Same {
        turns: rerun.game.view().turn(),
    })
}

/// Whether a step that was taken again left the game as it did the first time.
#[derive(PartialEq)]
pub(super) enum StepCheck {
    Same,
    Diverged,
}

/// Takes a recorded step again, and compares the digests.
pub(super) fn replay_step(game: &mut Game, step: &RecordedStep) -> StepCheck {
    let is_accepted = match &step.input {
        StepInput::Action(action) => game.act(action.clone()).is_ok(),
        StepInput::Note(_) => true,
    };
    if is_accepted && step.digest.is_none_or(|digest| digest == game.digest()) {
        StepCheck::Same
    } else {
        StepCheck::Diverged
    }
}

/// The game of a recording, as it is played again from its start.
pub(super) struct Rerun {
    pub game: Game,
    /// The number of steps taken so far.
    pub step: u64,
    check_rules: RulesCheck,
}

impl Rerun {
    pub fn start(recording: &Recording, check_rules: RulesCheck) -> Result<Self, RerunError> {
        // Text that is not JSON becomes `null`, which the check refuses.
        let json = serde_json::from_str(&recording.header.rules.json()).unwrap_or_default();
        let rules = checked_rules(&json, check_rules)?;
        let (game, _) = Game::start(Arc::new(rules), recording.header.setup.clone());
        Ok(Self {
            game,
            step: 0,
            check_rules,
        })
    }

    /// Returns a chunk's steps, once it is sure that they come next and that any new rules in them are safe to run.
    pub fn checked_steps(&self, chunk: &Chunk) -> Result<Vec<RecordedStep>, RerunError> {
        if chunk.first_step != self.step {
            return Err(RerunError::Gap {
                turn: self.game.view().turn(),
            });
        }
        let steps = chunk.steps()?;
        for step in &steps {
            if let StepInput::Action(Action::ApplyRules(rules)) = &step.input {
                checked_rules(&serde_json::json!(rules), self.check_rules)?;
            }
        }
        Ok(steps)
    }

    pub fn replay(&mut self, step: &RecordedStep) -> StepCheck {
        self.step += 1;
        replay_step(&mut self.game, step)
    }
}

fn checked_rules(json: &Value, check_rules: RulesCheck) -> Result<Rules, RerunError> {
    check_rules(json).map_err(|cause| RerunError::InvalidRules { cause })
}

/// Says whether the numbers and positions in a recorded scene are those of the game. Format 1 has no digests, so it can be checked only in this way.
pub(super) fn matches_scene(view: View, recorded: &Scene) -> bool {
    let actual = Scene::without_map(view);
    actual.turn == recorded.turn
        && actual.depth == recorded.depth
        && actual.hero_pos == recorded.hero_pos
        && actual.stats.hp == recorded.stats.hp
        && actual.stats.max_hp == recorded.stats.max_hp
        && actual.stats.gold == recorded.stats.gold
        && actual.stats.level == recorded.stats.level
        && actual.stats.strength == recorded.stats.strength
        && actual.stats.armor == recorded.stats.armor
        && monster_positions_and_health(&actual) == monster_positions_and_health(recorded)
        && thing_positions(&actual) == thing_positions(recorded)
}

fn monster_positions_and_health(scene: &Scene) -> Vec<(Pos, u32)> {
    let mut monsters: Vec<_> = scene
        .monsters
        .iter()
        .map(|monster| (monster.pos, monster.health_percent))
        .collect();
    monsters.sort_unstable();
    monsters
}

fn thing_positions(scene: &Scene) -> Vec<Pos> {
    let mut positions: Vec<_> = scene.things.iter().map(|thing| thing.pos).collect();
    positions.sort_unstable();
    positions
}
