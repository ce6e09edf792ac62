//! Plays stored steps again, and checks that the rules decide the same. The English may differ.

use std::sync::Arc;

use serde_json::Value;

use crate::game::{Action, ENGINE_REVISION, Game, View};
use crate::grid::Pos;
use crate::rules::Rules;
use crate::scene::{Scene, Stats};
use crate::store::recording::{Chunk, Moment, Recording};
use crate::store::{Deed, Step};

/// Checks rules from a file before they are trusted to run.
pub type Vet = fn(&Value) -> Result<Rules, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Same {
        turns: u64,
    },
    Differs {
        turn: u64,
    },
    /// It differs, but under another revision of the rules' code that proves nothing.
    EngineChanged {
        recorded: u32,
    },
}

/// Takes the step, and says whether it left the game as it did the first time.
pub(super) fn agrees(game: &mut Game, step: &Step) -> bool {
    let is_taken = match &step.deed {
        Deed::Action(action) => game.act(action.clone()).is_ok(),
        Deed::Note(_) => true,
    };
    is_taken && step.digest.is_none_or(|digest| digest == game.digest())
}

pub fn verify(recording: &Recording, vet: Vet) -> Result<Verdict, String> {
    let recorded = recording.header.engine_revision;
    match compare(recording, vet) {
        Ok(Verdict::Differs { .. }) | Err(_) if recorded != ENGINE_REVISION => {
            Ok(Verdict::EngineChanged { recorded })
        }
        verdict => verdict,
    }
}

fn compare(recording: &Recording, vet: Vet) -> Result<Verdict, String> {
    let mut rerun = Rerun::start(recording, vet)?;
    for chunk in recording.chunks() {
        let mut moment = Moment::default();
        // The first frame is of the moment at which the last chunk ended.
        let steps = std::iter::once(None).chain(rerun.steps_of(chunk)?.into_iter().map(Some));
        for (frame, step) in chunk.frames()?.into_iter().zip(steps) {
            frame.apply(&mut moment);
            if !(step.is_none_or(|step| rerun.take(&step))
                && shows(rerun.game.view(), &moment.scene))
            {
                return Ok(Verdict::Differs {
                    turn: moment.scene.turn,
                });
            }
        }
    }
    Ok(Verdict::Same {
        turns: rerun.game.view().turn(),
    })
}

/// The game of a recording, from its start.
pub(super) struct Rerun {
    pub game: Game,
    pub step: u64,
    vet: Vet,
}

impl Rerun {
    pub fn start(recording: &Recording, vet: Vet) -> Result<Self, String> {
        let rules = vetted(
            &serde_json::from_str(&recording.header.rules).unwrap_or_default(),
            vet,
        )?;
        Ok(Self {
            game: Game::start(Arc::new(rules), recording.header.setup.clone()).0,
            step: 0,
            vet,
        })
    }

    /// The steps of the chunk that comes next, once they are known to be safe.
    pub fn steps_of(&self, chunk: &Chunk) -> Result<Vec<Step>, String> {
        if chunk.first_step != self.step {
            return Err(format!(
                "has a gap after turn {}, left by a damaged save",
                self.game.view().turn()
            ));
        }
        let steps = chunk.steps()?;
        for step in &steps {
            if let Deed::Action(Action::ApplyRules(rules)) = &step.deed {
                vetted(&serde_json::json!(rules), self.vet)?;
            }
        }
        Ok(steps)
    }

    pub fn take(&mut self, step: &Step) -> bool {
        self.step += 1;
        agrees(&mut self.game, step)
    }
}

fn vetted(rules: &Value, vet: Vet) -> Result<Rules, String> {
    vet(rules).map_err(|cause| format!("has rules that cannot be played: {cause}"))
}

/// Whether the numbers and places in a scene are the game's. Format 1 has no digests, only these.
pub(super) fn shows(view: View, recorded: &Scene) -> bool {
    fn facts(scene: &Scene) -> impl PartialEq + use<> {
        let Stats {
            hp,
            max_hp,
            gold,
            level,
            strength,
            armor,
            ..
        } = scene.stats;
        let mut monsters: Vec<(Pos, u32)> = scene
            .monsters
            .iter()
            .map(|it| (it.pos, it.health_percent))
            .collect();
        let mut things: Vec<Pos> = scene.things.iter().map(|thing| thing.pos).collect();
        monsters.sort_unstable();
        things.sort_unstable();
        (
            scene.turn,
            scene.depth,
            scene.hero,
            [hp, max_hp, level, strength, armor],
            gold,
            monsters,
            things,
        )
    }
    facts(&Scene::without_chart(view)) == facts(recorded)
}
