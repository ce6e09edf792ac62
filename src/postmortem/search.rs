//! Looks for a better action at the moments where most was lost.

use std::cmp::Reverse;
use std::ops::Range;

use super::chart::{self, ChartPoint};
use super::fight::Moment;
use super::options;
use super::tries::{self, DiceSet, Opening, Progress, Stopped, Survival};
use crate::game::{Action, Game};

/// A mistake costs at least this much of the chance to live.
const MIN_COST: f64 = 0.15;
/// If the bot's own action gives this chance, no other can be much better.
const NEARLY_SURE: f64 = 0.95;
/// At most this many moments are searched.
const MAX_SUSPECTS: usize = 8;
/// No further moment is searched once this much work is done.
const WORK_LIMIT: u64 = 70_000;
/// The options race in rounds. Each gives this many more tries, and then keeps this many options.
const ROUNDS: [(u32, usize); 3] = [(6, 8), (12, 3), (30, 1)];
/// The winner and the action played are then measured with this many tries each...
pub(super) const MEASURING_TRIES: u32 = 160;
/// ...or only with this many, if those took more than `COSTLY_WORK`.
const FEWER_MEASURING_TRIES: u32 = 80;
const COSTLY_WORK: u64 = 10_000;
/// The try to show is chosen among this many.
const EXAMPLE_TRIES: u32 = 12;
const PERCENTS: Range<u32> = 40..100;

/// A choice for which there was a clearly better one.
#[derive(Debug)]
pub struct Mistake {
    /// The index of its moment.
    pub moment: usize,
    pub better: Action,
    pub survival_played: f64,
    pub survival_better: f64,
    /// How far the difference between the two may be off, 19 times in 20.
    pub noise: f64,
    /// One try in which the better action saved the hero.
    pub better_line: Option<Line>,
    /// The indices of later moments at which the same action was still clearly better.
    pub repeats: Vec<usize>,
}

impl Mistake {
    pub fn cost(&self) -> f64 {
        self.survival_better - self.survival_played
    }
}

/// A game as it was dealt for one try, and what was played in it.
#[derive(Debug)]
pub struct Line {
    pub game: Game,
    pub actions: Vec<Action>,
}

/// Returns the mistakes that were found, in the order in which they were made.
pub fn find_mistakes(
    moments: &[Moment],
    chart: &[ChartPoint],
    progress: &Progress,
) -> Result<Vec<Mistake>, Stopped> {
    let suspects = suspects(chart);
    let mut search = Search { progress, work: 0 };
    let mut mistakes = Vec::new();
    for (done, &index) in suspects.iter().enumerate() {
        if search.work > WORK_LIMIT {
            break;
        }
        progress.advance(PERCENTS, done, suspects.len());
        mistakes.extend(search.mistake_at(&moments[index], index, chart[index])?);
    }
    mistakes.sort_by_key(|mistake| mistake.moment);
    Ok(mistakes)
}

/// Lists the moments to search, the most promising first.
fn suspects(chart: &[ChartPoint]) -> Vec<usize> {
    let whole_drop = |point: ChartPoint| point.lost_by_choice() + point.lost_by_luck().max(0.0);
    let mut by_drop: Vec<usize> = (0..chart.len()).collect();
    by_drop.sort_by(|&a, &b| whole_drop(chart[b]).total_cmp(&whole_drop(chart[a])));

    let has_room_to_improve = |point: &ChartPoint| point.chance_as_played <= 1.0 - MIN_COST;
    let first_costly_choice = chart
        .iter()
        .position(|point| point.lost_by_choice() >= MIN_COST.max(point.noise));
    // The bot may miss a way out too, so that the chart shows no drop. It is likeliest to be there early.
    let first_in_doubt = chart.iter().position(has_room_to_improve);
    let leading = [
        chart::worst(chart, whole_drop),
        first_costly_choice,
        chart::worst(chart, ChartPoint::lost_by_choice),
        chart::worst(chart, ChartPoint::lost_by_luck),
        first_in_doubt,
    ];

    let mut suspects = Vec::new();
    for index in leading.into_iter().flatten().chain(by_drop) {
        if has_room_to_improve(&chart[index]) && !suspects.contains(&index) {
            suspects.push(index);
        }
    }
    suspects.truncate(MAX_SUSPECTS);
    suspects
}

struct Search<'a> {
    progress: &'a Progress,
    /// The work of all its tries so far.
    work: u64,
}

impl Search<'_> {
    fn measure(
        &mut self,
        moment: &Moment,
        action: &Action,
        dice: DiceSet,
        numbers: Range<u32>,
    ) -> Result<Survival, Stopped> {
        let opening = Opening::Forced(action);
        let survival = tries::measure(moment, opening, dice, numbers, self.progress)?;
        self.work += survival.work;
        Ok(survival)
    }

    fn mistake_at(
        &mut self,
        moment: &Moment,
        index: usize,
        point: ChartPoint,
    ) -> Result<Option<Mistake>, Stopped> {
        let Some(better) = self.best_option(moment, point)? else {
            return Ok(None);
        };
        let mut as_played = Survival::default();
        let mut as_advised = Survival::default();
        for numbers in [
            0..FEWER_MEASURING_TRIES,
            FEWER_MEASURING_TRIES..MEASURING_TRIES,
        ] {
            if as_played.work + as_advised.work > COSTLY_WORK {
                break;
            }
            as_played +=
                self.measure(moment, &moment.played, DiceSet::Measuring, numbers.clone())?;
            as_advised += self.measure(moment, &better, DiceSet::Measuring, numbers)?;
        }
        let cost = as_advised.chance() - as_played.chance();
        let noise = tries::noise(as_played, as_advised);
        if cost < MIN_COST || cost <= noise {
            return Ok(None);
        }
        Ok(Some(Mistake {
            moment: index,
            better_line: typical_line(moment, &better),
            better,
            survival_played: as_played.chance(),
            survival_better: as_advised.chance(),
            noise,
            repeats: Vec::new(),
        }))
    }

    /// Picks the action to measure against the one played, unless none looks better.
    fn best_option(
        &mut self,
        moment: &Moment,
        point: ChartPoint,
    ) -> Result<Option<Action>, Stopped> {
        if point.chance >= NEARLY_SURE && point.lost_by_choice() > MIN_COST.max(point.noise) {
            return Ok(Some(tries::bots_choice(moment)));
        }
        // The race flatters its winner, so one that is hardly ahead is not worth measuring.
        let least_chance = point.chance_as_played + MIN_COST / 2.0;
        match self.race(moment)? {
            Some((action, survival)) if survival.chance() >= least_chance => Ok(Some(action)),
            _ => Ok(None),
        }
    }

    /// Races the options, so that the tries go to those that may be best. Ties go to the earlier.
    fn race(&mut self, moment: &Moment) -> Result<Option<(Action, Survival)>, Stopped> {
        let options = options::list(moment).into_iter();
        let mut racing: Vec<(Action, Survival)> = options
            .map(|action| (action, Survival::default()))
            .collect();

        let mut tries_so_far = 0;
        for (tries, kept) in ROUNDS {
            let numbers = tries_so_far..tries_so_far + tries;
            for (action, survival) in &mut racing {
                *survival += self.measure(moment, action, DiceSet::Picking, numbers.clone())?;
            }
            tries_so_far += tries;
            racing.sort_by_key(|(_, survival)| Reverse(survival.lived));
            racing.truncate(kept);
        }
        Ok(racing.pop())
    }
}

/// Returns a try that the hero survives. It is of middling length among those, and so no fluke.
fn typical_line(moment: &Moment, first: &Action) -> Option<Line> {
    let mut survived = Vec::new();
    for number in 0..MEASURING_TRIES {
        if number >= EXAMPLE_TRIES && !survived.is_empty() {
            break;
        }
        let game = tries::deal(moment, DiceSet::Measuring, number);
        let played = tries::play(game, Opening::Forced(first));
        if played.has_lived {
            survived.push((number, played.actions));
        }
    }
    survived.sort_by_key(|(_, actions)| actions.len());

    let middle = survived.len() / 2;
    let (number, actions) = survived.into_iter().nth(middle)?;
    let game = tries::deal(moment, DiceSet::Measuring, number);
    Some(Line { game, actions })
}
