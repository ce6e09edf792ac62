//! Lets a bot play whole games, and finds the best moment in them for each picture.

use rayon::prelude::*;
use undercroft::internals::app::RunRequest;
use undercroft::internals::bot::{Bot, BotStyle};
use undercroft::internals::config::{Config, ConfigSources};
use undercroft::internals::game::{Action, Events, Outcome};
use undercroft::internals::session::Run;

use crate::rating::Turn;

/// A run that is not over after this many actions is cut short.
const MAX_ACTIONS: usize = 30_000;

/// A run up to one of its turns.
#[derive(Clone)]
pub struct Moment {
    pub request: RunRequest,
    pub actions: Vec<Action>,
}

/// Rates a turn, or returns `None` for one that will not do at all.
type RateTurn = dyn Fn(&Turn) -> Option<usize> + Sync;

/// What a picture looks for.
pub struct Search {
    pub rate: Box<RateTurn>,
    /// The number of turns in a row that the picture shows.
    pub turns: usize,
}

/// A moment, with the sum of its turns' ratings.
struct Find {
    rating: usize,
    moment: Moment,
}

pub fn default_config() -> Config {
    ConfigSources::default().load().config
}

/// Asks for the run on this seed. The classes take turns.
fn request(seed: u64, config: &Config) -> RunRequest {
    let mut classes = config.rules.classes.keys().copied().cycle();
    RunRequest {
        seed: Some(seed.into()),
        class: classes.nth(seed as usize),
        ..RunRequest::from_config("Ada", config)
    }
}

/// Plays a run to its end, and shows `watch` each turn. Returns its last moment, and the run.
fn play(
    request: RunRequest,
    style: BotStyle,
    config: &Config,
    mut watch: impl FnMut(&Turn),
) -> (Moment, Run) {
    let mut run = request.start(config);
    let mut bot = Bot::new(style);
    let mut events = Events::new();
    let mut actions = Vec::new();
    while !run.is_over() && actions.len() < MAX_ACTIONS {
        let action = bot.next(run.view(), &events);
        events = run.act(action.clone()).unwrap_or_default();
        // The dashboard waits out a helpless hero's turns as part of the action.
        while run.view().must_wait() {
            events.extend(run.act(Action::Wait).unwrap());
        }
        actions.push(action);
        watch(&Turn {
            run: &run,
            events: &events,
        });
    }
    (Moment { request, actions }, run)
}

/// Returns the last moment of the `routine` bot's run on this seed, if that is a death.
pub fn death(seed: u64, config: &Config) -> Option<Moment> {
    let (end, run) = play(request(seed, config), BotStyle::Routine, config, |_| {});
    matches!(run.view().outcome(), Some(Outcome::Died(_))).then_some(end)
}

/// Plays `seeds` runs, and returns the best moment for each search, if any will do.
pub fn best_moments(searches: &[&Search], seeds: u64) -> Vec<Option<Moment>> {
    let config = default_config();
    let finds_by_run: Vec<Vec<Option<Find>>> = (1..=seeds)
        .into_par_iter()
        .map(|seed| search_run(searches, seed, &config))
        .collect();

    let best_for = |index: usize| {
        let finds = finds_by_run.iter().filter_map(|run| run[index].as_ref());
        let best = finds.max_by_key(|find| find.rating)?;
        Some(best.moment.clone())
    };
    (0..searches.len()).map(best_for).collect()
}

fn search_run(searches: &[&Search], seed: u64, config: &Config) -> Vec<Option<Find>> {
    let mut ratings = vec![Vec::new(); searches.len()];
    let (end, _) = play(request(seed, config), BotStyle::Skilled, config, |turn| {
        for (search, ratings) in searches.iter().zip(&mut ratings) {
            ratings.push(turn.is_presentable().then(|| (search.rate)(turn)).flatten());
        }
    });
    let searches = searches.iter().zip(ratings);
    searches
        .map(|(search, ratings)| best_stretch(&ratings, search.turns, &end))
        .collect()
}

/// Finds the `turns` in a row that rate best together, and returns the moment of the last.
fn best_stretch(ratings: &[Option<usize>], turns: usize, end: &Moment) -> Option<Find> {
    let stretches = ratings.windows(turns).enumerate();
    let sums = stretches.filter_map(|(start, stretch)| {
        let sum: Option<usize> = stretch.iter().copied().sum();
        Some((sum?, start))
    });
    let (rating, start) = sums.max()?;
    let moment = Moment {
        request: end.request.clone(),
        actions: end.actions[..start + turns].to_vec(),
    };
    Some(Find { rating, moment })
}
