//! `undercroft review`: says where a run was lost, and what would have saved it.

use std::time::Duration;
use std::{panic, thread};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::common::Common;
use super::output;
use super::saved::RunChoice;
use crate::config::check_untrusted_rules;
use crate::postmortem::{Mistake, Postmortem, Progress};
use crate::session::{self, OpenedRecording};
use crate::text::{postmortem as words, with_commas};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(20);
/// A chance of 100% is a bar of this many cells.
const BAR_WIDTH: usize = 10;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunChoice,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let opened = args.run.open_or_last_finished(common)?;
    let postmortem = review_with_progress_bar(&opened)?;
    if args.json {
        output::json(&to_json(&postmortem))?;
    } else {
        output::lines(report(&postmortem))?;
    }
    Ok(())
}

/// The bar is drawn on stderr, and only if that is a terminal.
fn review_with_progress_bar(opened: &OpenedRecording) -> anyhow::Result<Postmortem> {
    let style = ProgressStyle::with_template("Playing the last fight again: {pos}%")?;
    let bar = ProgressBar::new(100).with_style(style);
    let progress = Progress::default();

    let result = thread::scope(|scope| {
        let worker =
            scope.spawn(|| session::review_death(opened, check_untrusted_rules, &progress));
        while !worker.is_finished() {
            bar.set_position(progress.percent().into());
            thread::sleep(PROGRESS_INTERVAL);
        }
        worker.join()
    });
    bar.finish_and_clear();
    Ok(result.unwrap_or_else(|cause| panic::resume_unwind(cause))?)
}

fn report(postmortem: &Postmortem) -> Vec<String> {
    let headline = words::headline(postmortem);
    let Some(death) = words::death(postmortem) else {
        return vec![format!("{headline}.")];
    };

    let mut lines = vec![format!("{death} {headline}."), String::new()];
    for (index, finding) in words::findings(postmortem).into_iter().enumerate() {
        lines.push(finding.text);
        let mistake = postmortem.mistakes.get(index);
        let line = mistake.and_then(|mistake| mistake.better_line.as_ref());
        if let Some(sequel) = line.and_then(words::sequel) {
            lines.push(format!("  {sequel}"));
        }
    }

    lines.push(String::new());
    lines.push(format!(
        "{:>8} {:>4}  {:<17} You",
        "Turn", "HP", "Chance to live"
    ));
    lines.extend((0..postmortem.moments.len()).map(|index| table_row(postmortem, index)));
    lines
}

fn table_row(postmortem: &Postmortem, index: usize) -> String {
    let moment = &postmortem.moments[index];
    let chance = postmortem.chances[index];
    let mut mistakes = postmortem.mistakes.iter();
    let is_mistake = mistakes.any(|it| it.moment == index || it.repeats.contains(&index));
    format!(
        "{:>8} {:>4}  {:>4} {:<BAR_WIDTH$} {} {}",
        with_commas(moment.view().turn()),
        moment.view().hero().hp,
        words::percent(chance),
        "#".repeat((chance * BAR_WIDTH as f64).round() as usize),
        if is_mistake { '!' } else { ' ' },
        words::played(moment),
    )
}

fn to_json(postmortem: &Postmortem) -> Value {
    let mut chances = Vec::new();
    for (moment, chance) in postmortem.moments.iter().zip(&postmortem.chances) {
        chances.push(json!({ "turn": moment.view().turn(), "survival": chance }));
    }
    let mistake_to_json = |mistake: &Mistake| {
        let moment = &postmortem.moments[mistake.moment];
        json!({
            "turn": moment.view().turn(),
            "depth": moment.view().depth(),
            "played": words::played(moment),
            "better": words::better(mistake, moment),
            "survival_played": mistake.survival_played,
            "survival_better": mistake.survival_better,
            "noise": mistake.noise,
        })
    };
    let mistakes: Vec<Value> = postmortem.mistakes.iter().map(mistake_to_json).collect();
    json!({
        "verdict": postmortem.verdict.name(),
        "chances": chances,
        "mistakes": mistakes,
    })
}
