//! The page that ends a run.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::game::Outcome;
use crate::rules::Hue;
use crate::text::{BARS, Section, Summary, sparkline};
use crate::ui::{Theme, paragraph};

const MAX_WIDTH: usize = 72;
const LABEL: usize = 8;

/// `rank` goes beside the score, and `note` says where the run was kept.
pub fn ending(
    summary: &Summary,
    review: &[Section],
    rank: &str,
    note: &str,
    (width, height): (usize, usize),
    theme: &Theme,
) -> Vec<Line<'static>> {
    let width = width.min(MAX_WIDTH);
    let verdict = if summary.outcome == Outcome::Won {
        theme.good.bold()
    } else {
        theme.danger
    };
    let mut lines = paragraph(&summary.greeting, width, theme.strong);
    lines.extend(paragraph(&summary.ending, width, verdict));
    lines.push(Line::default());
    let score = Span::styled(
        format!("Score {}", summary.score),
        theme.hue(Hue::Yellow).bold(),
    );
    if score.width() + rank.len() + 2 <= width {
        lines.push(Line::from(vec![
            score,
            Span::styled(format!("  {rank}"), theme.muted),
        ]));
    } else {
        lines.push(score.into());
        lines.extend(paragraph(rank, width, theme.muted));
    }
    lines.extend(paragraph(&summary.facts, width, Style::new()));
    lines.push(Line::default());

    // What led to a death comes before the charts, since that is the first question.
    let (causes, rest) = review.split_at(
        review
            .iter()
            .take_while(|section| section.explains_a_death)
            .count(),
    );
    lines.extend(causes.iter().flat_map(|it| section(it, width, theme)));
    let rows = (height.saturating_sub(18) / 3).clamp(2, 4);
    let charts = summary.charts(width.saturating_sub(LABEL).max(1));
    for ((name, values), hue) in charts.into_iter().zip([Hue::Green, Hue::Yellow, Hue::Blue]) {
        let labels = [
            name.to_owned(),
            values.iter().max().unwrap_or(&0).to_string(),
        ];
        for (row, bars) in sparkline(&values, rows, &BARS).into_iter().enumerate() {
            let label = labels
                .get((row + 2).wrapping_sub(rows))
                .cloned()
                .unwrap_or_default();
            lines.push(Line::from(vec![
                Span::styled(format!("{label:<LABEL$}"), theme.muted),
                Span::styled(bars, theme.hue(hue)),
            ]));
        }
        lines.push(Line::default());
    }
    lines.extend(paragraph(&summary.kills, width, Style::new()));
    lines.push(Line::default());
    lines.extend(rest.iter().flat_map(|it| section(it, width, theme)));
    lines.extend(paragraph(note, width, theme.muted));
    lines
}

fn section(section: &Section, width: usize, theme: &Theme) -> Vec<Line<'static>> {
    let rows = section.lines(width).into_iter().map(|(label, text, kind)| {
        let style = kind.map_or(Style::new(), |kind| theme.message(kind));
        Line::from(vec![
            Span::styled(label, theme.muted),
            Span::styled(text.to_owned(), style),
        ])
    });
    [Line::styled(section.title, theme.accent)]
        .into_iter()
        .chain(rows)
        .chain([Line::default()])
        .collect()
}
