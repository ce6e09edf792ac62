//! Reviews many deaths, and measures the time, the memory, and whether the advice holds.
//!
//! `cargo bench --features internals --bench review [-- DEATHS [FOLDER]]`
//!
//! With a folder, it also writes the recordings there, to be read with `undercroft review`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use undercroft::internals::bot::{self, Bot, BotStyle};
use undercroft::internals::config::{check_untrusted_rules, test_rules};
use undercroft::internals::game::{Outcome, Setup};
use undercroft::internals::postmortem::{DiceSet, Opening, Postmortem, Progress, measure};
use undercroft::internals::rules::Rules;
use undercroft::internals::session::{OpenedRecording, Run, review_death};
use undercroft::internals::store::RunIdentity;
use undercroft::internals::store::recording::Recording;

const DEFAULT_DEATHS: usize = 200;
/// There is one death on the last floor for this many of `routine`.
const DEATHS_PER_DEEP_DEATH: usize = 25;
/// Each piece of advice is checked with this many tries.
const CHECKING_TRIES: u32 = 200;

fn main() {
    let mut args = std::env::args().skip(1).filter(|arg| arg != "--bench");
    let deaths = args.next().map_or(DEFAULT_DEATHS, |number| {
        number.parse().expect("the first argument is a number")
    });
    let folder = args.next().map(PathBuf::from);
    let rules = test_rules("rules = 'undercroft'");
    let last_floor = rules.dungeon.floors;

    let by_habit = (1..).filter_map(|seed| death(&rules, seed, |_| BotStyle::Routine));
    report("routine", by_habit.take(deaths), folder.as_ref());

    let reckless_at_the_bottom = |deepest| {
        if deepest < last_floor {
            BotStyle::Skilled
        } else {
            BotStyle::Careless
        }
    };
    let deep = (1..)
        .filter_map(|seed| death(&rules, seed, reckless_at_the_bottom))
        .filter(|run| run.view().depth() == last_floor)
        .take(deaths.div_ceil(DEATHS_PER_DEEP_DEATH));
    report("last-floor", deep, folder.as_ref());

    if let Some(peak) = status_field("VmHWM:") {
        println!("peak memory, with the bots' own runs: {peak}");
    }
}

/// Plays a run, and returns it if the hero dies. `style_at` picks the bot by the deepest floor reached.
fn death(rules: &Arc<Rules>, seed: u64, style_at: impl Fn(u32) -> BotStyle) -> Option<Run> {
    let setup = Setup::new("Bot", seed.into());
    let mut run = Run::start(Arc::clone(rules), setup, RunIdentity::new("undercroft"));
    let mut style = style_at(1);
    let mut bot = Bot::new(style);
    let mut progress = bot::Progress::default();
    let mut events = Vec::new();
    while !run.is_over() && !progress.has_stalled(rules) {
        let wanted_style = style_at(run.view().tally().deepest);
        if wanted_style != style {
            style = wanted_style;
            bot = Bot::new(style);
        }
        events = run.act(bot.next(run.view(), &events)).unwrap_or_default();
        progress.update(run.view(), run.view().hero().has_prize);
    }
    matches!(run.view().outcome(), Some(Outcome::Died(_))).then_some(run)
}

fn report(name: &str, runs: impl Iterator<Item = Run>, folder: Option<&PathBuf>) {
    let mut seconds = Vec::new();
    let mut cpu_seconds = Vec::new();
    let mut verdicts: BTreeMap<&str, usize> = BTreeMap::new();
    let mut advice = AdviceCheck::default();

    for run in runs {
        let bytes = run.recording().encode().expect("the recording fits a file");
        if let Some(folder) = folder {
            let file = format!("{name}-{}.ucrec", run.view().setup().seed);
            std::fs::write(folder.join(file), &bytes).expect("the folder can be written");
        }
        let cpu_before = cpu_time();
        let started = Instant::now();
        let postmortem = review_file(&bytes);
        seconds.push(started.elapsed().as_secs_f64());
        cpu_seconds.push(cpu_time() - cpu_before);

        *verdicts.entry(postmortem.verdict.name()).or_default() += 1;
        advice.add(&postmortem);
    }

    println!("{name}: {} deaths, {verdicts:?}", seconds.len());
    println!("  time: {}", median_and_worst(seconds));
    println!("  CPU time: {}", median_and_worst(cpu_seconds));
    advice.print();
}

fn review_file(bytes: &[u8]) -> Postmortem {
    let opened = OpenedRecording {
        recording: Recording::decode(bytes).expect("it was just encoded"),
        allows_practice: true,
    };
    review_death(&opened, check_untrusted_rules, &Progress::default()).expect("it plays again")
}

/// Sums of the chances that reviews have claimed, and of the same on dice that they never saw.
#[derive(Default)]
struct AdviceCheck {
    mistakes: u32,
    claimed_better: f64,
    found_better: f64,
    claimed_played: f64,
    found_played: f64,
    /// The mistakes whose better action is not ahead on the new dice.
    refuted: u32,
    /// The mistakes that are about the very last choice.
    at_last_choice: u32,
}

impl AdviceCheck {
    fn add(&mut self, postmortem: &Postmortem) {
        for mistake in &postmortem.mistakes {
            let moment = &postmortem.moments[mistake.moment];
            let [better, played] = [&mistake.better, &moment.played].map(|action| {
                let opening = Opening::Forced(action);
                let numbers = 0..CHECKING_TRIES;
                let survival = measure(
                    moment,
                    opening,
                    DiceSet::Unused,
                    numbers,
                    &Progress::default(),
                );
                survival.expect("nothing stops it").chance()
            });
            self.mistakes += 1;
            self.claimed_better += mistake.survival_better;
            self.found_better += better;
            self.claimed_played += mistake.survival_played;
            self.found_played += played;
            self.refuted += u32::from(better <= played);
            self.at_last_choice += u32::from(mistake.moment + 1 == postmortem.moments.len());
        }
    }

    fn print(&self) {
        let mean = |sum: f64| 100.0 * sum / f64::from(self.mistakes.max(1));
        println!(
            "  {} mistakes, {} at the last choice, {} refuted on new dice",
            self.mistakes, self.at_last_choice, self.refuted
        );
        for (action, claimed, found) in [
            ("better", self.claimed_better, self.found_better),
            ("played", self.claimed_played, self.found_played),
        ] {
            let [claimed, found] = [claimed, found].map(mean);
            println!("  the {action} action: {claimed:.1}% claimed, {found:.1}% on new dice");
        }
    }
}

fn median_and_worst(mut seconds: Vec<f64>) -> String {
    seconds.sort_by(f64::total_cmp);
    let median = seconds[seconds.len() / 2];
    let worst = seconds[seconds.len() - 1];
    format!("{median:.2} s at the median, {worst:.2} s at worst")
}

/// Returns the seconds of CPU time that all threads have used, as Linux reports it. Other systems give 0.
fn cpu_time() -> f64 {
    const TICKS_PER_SECOND: f64 = 100.0;
    // After the program's name come 11 other fields, and then the user's time and the system's.
    let stat = std::fs::read_to_string("/proc/self/stat").unwrap_or_default();
    let after_name = stat.rsplit(')').next().unwrap_or_default();
    let fields = after_name.split_whitespace().skip(11).take(2);
    let ticks: f64 = fields.filter_map(|field| field.parse::<f64>().ok()).sum();
    ticks / TICKS_PER_SECOND
}

fn status_field(name: &str) -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mut lines = status.lines();
    lines.find_map(|line| Some(line.strip_prefix(name)?.trim().to_owned()))
}
