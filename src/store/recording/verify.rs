//! Plays a recording's actions again, and compares what the hero sees with what was recorded.

use std::sync::Arc;

use serde_json::Value;

use super::{Recording, change};
use crate::game::{Action, ENGINE_REVISION, Event, Game};
use crate::rules::Rules;
use crate::text::{self, Scene};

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

/// `vet` checks rules from the file before they are trusted to run.
pub fn verify(recording: &Recording, vet: impl Fn(&Value) -> Result<Rules, String>) -> Result<Verdict, String> {
    let recorded = recording.header.engine_revision;
    match rerun(recording, &vet) {
        Ok(Verdict::Differs { .. }) | Err(_) if recorded != ENGINE_REVISION => Ok(Verdict::EngineChanged { recorded }),
        verdict => verdict,
    }
}

fn rerun(recording: &Recording, vet: &impl Fn(&Value) -> Result<Rules, String>) -> Result<Verdict, String> {
    let vetted = |rules: &Value| vet(rules).map_err(|cause| format!("has rules that cannot be played: {cause}"));
    let rules = vetted(&serde_json::from_str(&recording.header.rules).unwrap_or_default())?;
    let (mut game, events) = Game::start(Arc::new(rules), recording.header.setup.clone());
    let (mut step, mut opening) = (0, Some(events));
    for chunk in &recording.chunks {
        if chunk.first_step != step {
            return Err(format!("has a gap after turn {}, left by a damaged save", game.view().turn()));
        }
        let (mut scene, mut actions) = (Scene::default(), chunk.actions()?.into_iter());
        let mut messages = chunk.messages()?.into_iter().peekable();
        for (index, frame) in chunk.frames()?.into_iter().enumerate() {
            change::apply(frame, &mut scene);
            let events = if index == 0 {
                Some(opening.take().unwrap_or_default())
            } else {
                step += 1;
                let action = actions.next();
                if let Some(Action::ApplyRules(rules)) = &action {
                    vetted(&serde_json::json!(rules))?;
                }
                action.and_then(|action| game.act(action).ok())
            };
            let recorded = std::iter::from_fn(|| messages.next_if(|message| message.step <= step))
                .map(|message| message.text.into());
            let tell = |event: &Event| text::sentence(event, game.view()).map(|(_, text)| text);
            if !events.is_some_and(|events| events.iter().filter_map(tell).eq(recorded.collect::<Vec<String>>()))
                || Scene::of(game.view()) != scene
            {
                return Ok(Verdict::Differs { turn: scene.turn });
            }
        }
    }
    Ok(Verdict::Same { turns: game.view().turn() })
}
