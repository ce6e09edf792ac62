//! Decides what to tell the player: which mistakes, or what went wrong instead.

use super::chart::{self, ChartPoint};
use super::fight::Moment;
use super::search::{MEASURING_TRIES, Mistake};
use super::tries::{self, DiceSet, Opening, Progress, Stopped};
use crate::game::{Action, MonsterIdentity, View};
use crate::grid::Pos;

const MAX_MISTAKES: usize = 3;
/// A fight was lost before it began if it started below this chance...
const HOPELESS_START: f64 = 0.25;
/// ...and never rose to this one.
const EVEN_ODDS: f64 = 0.5;
/// The dice did it if a single action's luck took this share of the best chance that there was.
const SHARE_LOST_TO_LUCK: f64 = 0.4;

/// Why the hero died.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// There was a clearly better action.
    Mistake,
    /// No single action or roll decided it.
    SlowDecline,
    /// A sound action turned out badly.
    BadLuck {
        /// The index of its moment.
        moment: usize,
        /// The chance that the action gave.
        expected: f64,
        /// The chance that was left after it.
        left: f64,
    },
    AlreadyLost,
    NoDeath,
}

impl Verdict {
    /// Returns the name that `review --json` gives it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mistake => "mistake",
            Self::SlowDecline => "slow_decline",
            Self::BadLuck { .. } => "bad_luck",
            Self::AlreadyLost => "already_lost",
            Self::NoDeath => "no_death",
        }
    }
}

/// Picks the mistakes to name, the worst first. `found` is in the order of play.
///
/// The last gasp teaches little. So advice that holds for several turns is given for the first of
/// them, and the first mistake of all is named even if others cost more.
pub fn mistakes_to_name(found: Vec<Mistake>, moments: &[Moment]) -> Vec<Mistake> {
    let mut distinct: Vec<Mistake> = Vec::new();
    for mistake in found {
        let mut earlier = distinct.iter_mut();
        match earlier.find(|earlier| is_same_advice(earlier, &mistake, moments)) {
            Some(earlier) => earlier.repeats.push(mistake.moment),
            None => distinct.push(mistake),
        }
    }

    let worst_first = |a: &Mistake, b: &Mistake| b.cost().total_cmp(&a.cost());
    if let Some((_first, later)) = distinct.split_first_mut() {
        later.sort_by(worst_first);
    }
    distinct.truncate(MAX_MISTAKES);
    distinct.sort_by(worst_first);
    distinct
}

fn is_same_advice(earlier: &Mistake, later: &Mistake, moments: &[Moment]) -> bool {
    let first = moments[earlier.moment].view();
    let second = moments[later.moment].view();
    let is_same_target = |first_aim: Pos, second_aim: Pos| {
        monster_at(first, first_aim) == monster_at(second, second_aim)
    };
    match (&earlier.better, &later.better) {
        (Action::Use(a), Action::Use(b)) => a == b,
        (Action::Power(a, a_aim), Action::Power(b, b_aim)) => {
            a == b && is_same_target(*a_aim, *b_aim)
        }
        (Action::Zap(a, a_aim), Action::Zap(b, b_aim))
        | (Action::Throw(a, a_aim), Action::Throw(b, b_aim)) => {
            a == b && is_same_target(*a_aim, *b_aim)
        }
        (a, b) => a == b && first.pos() == second.pos(),
    }
}

fn monster_at(view: View, pos: Pos) -> Option<MonsterIdentity> {
    let mut monsters = view.monsters().into_iter();
    monsters
        .find(|monster| monster.pos == pos)
        .map(|monster| monster.id)
}

pub fn without_mistake(
    moments: &[Moment],
    chart: &[ChartPoint],
    progress: &Progress,
) -> Result<Verdict, Stopped> {
    let best_chance = chart.iter().map(|point| point.chance).fold(0.0, f64::max);
    let Some(unluckiest) = chart::worst(chart, ChartPoint::lost_by_luck) else {
        return Ok(Verdict::AlreadyLost);
    };
    if chart[0].chance < HOPELESS_START && best_chance < EVEN_ODDS {
        return Ok(Verdict::AlreadyLost);
    }

    // The largest of many noisy drops is too large, so it is measured again.
    let measure = |moment, opening| {
        let numbers = 0..MEASURING_TRIES;
        let survival = tries::measure(moment, opening, DiceSet::Measuring, numbers, progress)?;
        Ok(survival.chance())
    };
    let moment = &moments[unluckiest];
    let expected = measure(moment, Opening::Forced(&moment.played))?;
    let left = match moments.get(unluckiest + 1) {
        Some(next) => measure(next, Opening::BotsChoice)?,
        None => 0.0,
    };
    if moment.leads_to_next && expected - left >= SHARE_LOST_TO_LUCK * best_chance {
        return Ok(Verdict::BadLuck {
            moment: unluckiest,
            expected,
            left,
        });
    }
    Ok(Verdict::SlowDecline)
}
