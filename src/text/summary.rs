//! How a run went, for the end screen and the summary file.

use std::fmt;

use super::names::Noun;
use super::{counted, listed, names, wrap};
use crate::game::{Cause, ItemView, Outcome, Sample, View};
use crate::rules::Rules;

const FILE_WIDTH: usize = 72;

/// "Killed by an orc".
pub fn ending(outcome: Outcome, rules: &Rules) -> String {
    let killer = match outcome {
        Outcome::Won => return format!("Won {}", names::the_prize(rules)),
        Outcome::Abandoned => return "Gave up".to_owned(),
        Outcome::Died(Cause::Hunger) => return "Starved to death".to_owned(),
        Outcome::Died(Cause::Cold) => return "Frozen to death".to_owned(),
        Outcome::Died(Cause::Fire) => return "Burnt to death".to_owned(),
        Outcome::Died(Cause::Hero) => "a mishap".to_owned(),
        Outcome::Died(Cause::Monster(id)) => Noun::monster(&rules.monsters[&id]).a(),
        Outcome::Died(Cause::Trap(id)) => Noun::trap(&rules.traps[&id]).a(),
        Outcome::Died(Cause::Item(id)) => names::an_item(&ItemView::of_kind(id, rules), rules),
        Outcome::Died(Cause::Terrain(id)) => format!("the {}", rules.terrain[&id].name),
    };
    format!("Killed by {killer}")
}

#[derive(Clone, Debug)]
pub struct Summary {
    pub outcome: Outcome,
    /// Congratulation or consolation.
    pub greeting: String,
    pub ending: String,
    pub score: u64,
    pub facts: String,
    pub kills: String,
    samples: Vec<Sample>,
}

impl Summary {
    /// `None` while the run goes on.
    pub fn of(view: View) -> Option<Self> {
        let outcome = view.outcome()?;
        let rules = view.rules();
        let hero = view.hero();
        let tally = view.tally();
        let name = &view.setup().name;
        let greeting = match outcome {
            Outcome::Won => format!("Congratulations, {name}! The dungeon is beaten."),
            Outcome::Died(_) => format!("Rest well, {name}. It was bravely tried."),
            Outcome::Abandoned => format!("Another day, {name}. The dungeon will keep."),
        };
        let (gold, rest) = if rules.score.gold_found {
            (
                format!("Gold found {}", tally.gold_found),
                ("deeds", view.score() - tally.gold_found),
            )
        } else {
            (
                format!("Gold {}", hero.gold),
                ("prize and pack", view.score() - hero.gold),
            )
        };
        let bonus = if rest.1 > 0 {
            format!(", {} {}", rest.0, rest.1)
        } else {
            String::new()
        };
        let place = if outcome == Outcome::Won {
            String::new()
        } else {
            format!(" on floor {}", view.depth())
        };
        let by_kind = tally
            .kills
            .iter()
            .map(|(id, &count)| (count, Noun::monster(&rules.monsters[id]).counted(count)));
        let unseen = (tally.unseen_kills > 0).then(|| {
            (
                tally.unseen_kills,
                counted(tally.unseen_kills, "unseen thing"),
            )
        });
        let mut kills: Vec<(u32, String)> = by_kind.chain(unseen).collect();
        kills.sort_by_key(|(count, name)| (std::cmp::Reverse(*count), name.clone()));
        let total: u32 = kills.iter().map(|&(count, _)| count).sum();
        let kinds: Vec<String> = kills.into_iter().map(|(_, kind)| kind).collect();
        Some(Self {
            outcome,
            greeting,
            ending: format!(
                "{}{place} after {}.",
                ending(outcome, rules),
                counted(view.turn(), "turn")
            ),
            score: view.score(),
            facts: format!(
                "{gold}{bonus}, level {}, deepest floor {}, seed {}",
                hero.level,
                tally.deepest,
                view.setup().seed
            ),
            kills: if total == 0 {
                "No kills.".to_owned()
            } else {
                format!("{}: {}.", counted(total, "kill"), listed(&kinds, "and"))
            },
            samples: tally.samples.clone(),
        })
    }

    /// HP, gold and depth from the first turn to the last, in `width` columns each.
    pub fn charts(&self, width: usize) -> [(&'static str, Vec<u64>); 3] {
        let count = self.samples.len();
        let column = |index: usize| {
            let start = index * count / width;
            self.samples[start..((index + 1) * count / width).max(start + 1)]
                .iter()
                .copied()
                .reduce(Sample::followed_by)
        };
        let series = |value: fn(Sample) -> u64| (0..width).filter_map(column).map(value).collect();
        [
            ("HP", series(|it| it.hp.max(0) as u64)),
            ("Gold", series(|it| it.gold)),
            ("Depth", series(|it| it.depth.into())),
        ]
    }
}

/// The levels of a bar in Unicode.
pub const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// A bar chart `height` rows high, top row first. `levels` runs from an empty cell to a full one.
pub fn sparkline(values: &[u64], height: usize, levels: &[char]) -> Vec<String> {
    let top = values.iter().copied().max().unwrap_or(0).max(1);
    let steps = levels.len() - 1;
    let filled =
        |value: u64| (u128::from(value) * (height * steps) as u128).div_ceil(top.into()) as usize;
    let row = |row: usize| {
        values
            .iter()
            .map(|&value| levels[filled(value).saturating_sub(row * steps).min(steps)])
            .collect()
    };
    (0..height).rev().map(row).collect()
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{}\n{}\n\nScore {}\n{}\n",
            self.greeting, self.ending, self.score, self.facts
        )?;
        wrap(&self.kills, FILE_WIDTH)
            .iter()
            .try_for_each(|line| writeln!(f, "{line}"))?;
        for (name, values) in self.charts(FILE_WIDTH - 1) {
            writeln!(f, "\n{name} (up to {})", values.iter().max().unwrap_or(&0))?;
            sparkline(&values, 4, &[' ', '.', ':', '#'])
                .iter()
                .try_for_each(|row| writeln!(f, "|{}", row.trim_end()))?;
        }
        Ok(())
    }
}
