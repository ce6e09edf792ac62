//! Lays out the page that ends a run.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::game::Outcome;
use crate::rules::Hue;
use crate::screen::Ending;
use crate::text::{ReviewSection, RunSummary, UNICODE_BAR_LEVELS, sparkline};
use crate::ui::spans::paragraph;
use crate::ui::theme::Theme;

const MAX_WIDTH: usize = 72;
/// The columns for a chart's name and its highest value.
const CHART_LABEL_WIDTH: usize = 8;
const CHART_HUES: [Hue; 3] = [Hue::Green, Hue::Yellow, Hue::Blue];
/// The charts share the rows that are left when the text around them has had this many.
const ROWS_FOR_TEXT: usize = 18;
const MIN_CHART_ROWS: usize = 2;
const MAX_CHART_ROWS: usize = 4;

/// Returns the lines of the page, for a display of this `width` and `height`.
pub fn lines(ending: &Ending, width: usize, height: usize, theme: &Theme) -> Vec<Line<'static>> {
    let summary = &ending.summary;
    let width = width.min(MAX_WIDTH);
    let outcome_style = if summary.outcome == Outcome::Won {
        theme.good.bold()
    } else {
        theme.danger
    };

    let mut lines = paragraph(&summary.greeting, width, theme.strong);
    lines.extend(paragraph(&summary.ending, width, outcome_style));
    lines.push(Line::default());
    lines.extend(score_lines(ending, width, theme));
    lines.extend(paragraph(&summary.facts, width, Style::new()));
    lines.push(Line::default());

    // What led to a death comes before the charts, since that is the player's first question.
    let mut sections = ending.review.iter().peekable();
    while let Some(section) = sections.next_if(|section| section.comes_first) {
        lines.extend(section_lines(section, width, theme));
    }
    lines.extend(chart_lines(summary, width, height, theme));
    lines.extend(paragraph(&summary.kills, width, Style::new()));
    lines.push(Line::default());
    for section in sections {
        lines.extend(section_lines(section, width, theme));
    }

    lines.extend(paragraph(&ending.note, width, theme.muted));
    lines
}

/// Returns the score, with the rank beside it if that fits, or else below it.
fn score_lines(ending: &Ending, width: usize, theme: &Theme) -> Vec<Line<'static>> {
    let score_text = format!("Score {}", ending.summary.score);
    let score = Span::styled(score_text, theme.hue(Hue::Yellow).bold());
    let rank = Span::styled(format!("  {}", ending.rank), theme.muted);
    if score.width() + rank.width() <= width {
        return vec![Line::from(vec![score, rank])];
    }

    let mut lines = vec![Line::from(score)];
    lines.extend(paragraph(&ending.rank, width, theme.muted));
    lines
}

fn chart_lines(
    summary: &RunSummary,
    width: usize,
    height: usize,
    theme: &Theme,
) -> Vec<Line<'static>> {
    let charts = summary.charts(width.saturating_sub(CHART_LABEL_WIDTH).max(1));
    let rows =
        (height.saturating_sub(ROWS_FOR_TEXT) / charts.len()).clamp(MIN_CHART_ROWS, MAX_CHART_ROWS);

    let mut lines = Vec::new();
    for ((name, values), hue) in charts.into_iter().zip(CHART_HUES) {
        // A figure that never changed would be a plain block, or a gap.
        if values.iter().all(|value| Some(value) == values.first()) {
            continue;
        }
        // The name and the highest value stand beside the chart's last two rows.
        let highest = values.iter().copied().max().unwrap_or(0);
        let mut labels = vec![String::new(); rows - 2];
        labels.extend([name.to_owned(), highest.to_string()]);

        for (label, bars) in labels
            .into_iter()
            .zip(sparkline(&values, rows, &UNICODE_BAR_LEVELS))
        {
            lines.push(Line::from(vec![
                Span::styled(format!("{label:<CHART_LABEL_WIDTH$}"), theme.muted),
                Span::styled(bars, theme.hue(hue)),
            ]));
        }
        lines.push(Line::default());
    }
    lines
}

/// Returns one section of the review: its title, its rows and an empty line.
fn section_lines(section: &ReviewSection, width: usize, theme: &Theme) -> Vec<Line<'static>> {
    let mut lines = vec![Line::styled(section.title, theme.accent)];
    for (label, text, kind) in section.lines(width) {
        let style = kind.map_or(Style::new(), |kind| theme.message(kind));
        lines.push(Line::from(vec![
            Span::styled(label, theme.muted),
            Span::styled(text.to_owned(), style),
        ]));
    }
    lines.push(Line::default());
    lines
}
