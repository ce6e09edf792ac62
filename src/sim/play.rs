//! Has a bot play one game from the first turn to its end.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::observer::{Observations, Observer};
use crate::bot::{Bot, BotStyle, Progress};
use crate::game::{Game, Outcome, Setup};
use crate::rng::Seed;
use crate::rules::Rules;

/// How a game went.
#[derive(Clone, Debug, PartialEq)]
pub struct GameResult {
    /// How the game ended, or `None` if the bot stopped making progress.
    pub outcome: Option<Outcome>,
    /// The floor on which the game ended.
    pub depth: u32,
    pub deepest: u32,
    pub has_prize: bool,
    pub turns: u64,
    pub gold_found: u64,
    pub score: u64,
    /// The gold that the hero had at the end.
    pub gold_kept: u64,
    pub observations: Observations,
}

/// Plays one game. Returns `None` if `stop` was set before it ended.
pub fn play(
    rules: &Arc<Rules>,
    seed: Seed,
    style: BotStyle,
    stop: &AtomicBool,
) -> Option<GameResult> {
    let (mut game, mut events) = Game::start(Arc::clone(rules), Setup::new("Bot", seed));
    let mut bot = Bot::new(style);
    let mut progress = Progress::default();
    let mut observer = Observer::new(&game);
    while game.view().outcome().is_none() && !progress.has_stalled(rules) {
        if stop.load(Ordering::Relaxed) {
            return None;
        }
        let action = bot.next(game.view(), &events);
        // A refused action has no events. If the bot keeps repeating it, the game counts as stalled.
        events = game.act(action).unwrap_or_default();
        observer.note_action(&game, &events);
        progress.update(game.view(), game.view().hero().has_prize);
    }
    let view = game.view();
    Some(GameResult {
        outcome: view.outcome(),
        depth: view.depth(),
        deepest: view.tally().deepest,
        has_prize: view.hero().has_prize,
        turns: view.turn(),
        gold_found: view.tally().gold_found,
        score: view.score(),
        gold_kept: view.hero().gold,
        observations: observer.finish(view.outcome()),
    })
}
