//! Draws the box above the dashboard in the review of a death: the findings, and the chart.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Axis, Chart, Dataset, GraphType, Paragraph};

use super::canvas::Canvas;
use super::spans::paragraph;
use super::theme::Theme;
use super::window::Window;
use crate::screen::{DeathReview, MouseTarget};
use crate::text::with_commas;

/// A narrower box has no chart.
const MIN_WIDTH_FOR_CHART: u16 = 70;
/// The chart takes this share of the box's width, in percent.
const CHART_PERCENT: u16 = 40;
/// The columns of "100%" and the axis, left of the plot.
const Y_AXIS_WIDTH: u16 = 5;
/// The box takes a third of the screen, within these limits.
const MIN_HEIGHT: u16 = 6;
const MAX_HEIGHT: u16 = 12;
/// The columns before a finding, for the mark of the chosen one.
const INDENT: usize = 2;

/// Returns the areas of the box and of the dashboard below it.
pub fn split(screen: Rect) -> [Rect; 2] {
    let height = (screen.height / 3 + 1).clamp(MIN_HEIGHT, MAX_HEIGHT);
    Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(screen)
}

pub fn draw(canvas: &mut Canvas, review: &DeathReview, area: Rect) {
    canvas.draw_window(&format!("Review: {}", review.headline), area);
    let mut text_area = Window::inner(area);
    if area.width >= MIN_WIDTH_FOR_CHART {
        let columns = [Constraint::Fill(1), Constraint::Percentage(CHART_PERCENT)];
        let [left, right] = Layout::horizontal(columns).spacing(1).areas(text_area);
        text_area = left;
        draw_chart(canvas, review, right);
    }
    let lines = fitting_lines(review, text_area, canvas.theme);
    canvas.render(Paragraph::new(lines), text_area);
}

/// Lays out as much as fits whole: every finding, or the chosen one, or that without its sequel.
fn fitting_lines(review: &DeathReview, area: Rect, theme: &Theme) -> Vec<Line<'static>> {
    let width = usize::from(area.width).saturating_sub(INDENT);
    let sentence = indented("› ", review.findings[review.chosen], width, theme.strong);
    let mut chosen = sentence.clone();
    if let Some(sequel) = review.sequel {
        chosen.extend(indented("  ", sequel, width, theme.base));
    }

    let mut all = Vec::new();
    for (index, finding) in review.findings.iter().enumerate() {
        if index == review.chosen {
            all.extend(chosen.clone());
        } else {
            all.extend(indented("· ", finding, width, theme.muted));
        }
    }
    let mut layouts = [all, chosen].into_iter();
    let fitting = layouts.find(|lines| lines.len() <= area.height.into());
    fitting.unwrap_or(sentence)
}

/// Wraps a paragraph that hangs beside `mark`.
fn indented(mark: &'static str, text: &str, width: usize, style: Style) -> Vec<Line<'static>> {
    let mut lines = paragraph(text, width, style);
    for (row, line) in lines.iter_mut().enumerate() {
        let margin = if row == 0 { mark } else { "  " };
        line.spans.insert(0, Span::styled(margin, style));
    }
    lines
}

/// Plots the chance against the player's choices, which are evenly spaced.
fn draw_chart(canvas: &mut Canvas, review: &DeathReview, area: Rect) {
    let theme = canvas.theme;
    let (Some(first), Some(last)) = (review.chances.first(), review.chances.last()) else {
        return;
    };
    let mut curve = Vec::new();
    let mut drops = Vec::new();
    for (index, point) in review.chances.iter().enumerate() {
        curve.push((index as f64, point.chance));
        if point.is_marked {
            drops.push((index as f64, point.chance));
        }
    }
    let cursor = [(review.shown as f64, 0.0), (review.shown as f64, 1.0)];

    // Braille would be finer, but many terminal fonts lack it.
    let line = || Dataset::default().graph_type(GraphType::Line);
    let datasets = vec![
        line()
            .data(&cursor)
            .marker(Marker::Custom('│'))
            .style(theme.border),
        line().data(&curve).marker(Marker::Dot).style(theme.good),
        Dataset::default()
            .data(&drops)
            .marker(Marker::Custom('!'))
            .style(theme.danger),
    ];
    let label = |text: String| Span::styled(text, theme.muted);
    let x_axis = Axis::default()
        .bounds([0.0, (curve.len() - 1).max(1) as f64])
        .labels([first.turn, last.turn].map(with_commas).map(label))
        .style(theme.border);
    let y_axis = Axis::default()
        .bounds([0.0, 1.0])
        .labels(["0%", "100%"].map(str::to_owned).map(label))
        .style(theme.border);
    let chart = Chart::new(datasets).x_axis(x_axis).y_axis(y_axis);
    canvas.render(chart.style(theme.base), area);

    let [_, plot] =
        Layout::horizontal([Constraint::Length(Y_AXIS_WIDTH), Constraint::Fill(1)]).areas(area);
    let last_column = usize::from(plot.width.max(2) - 1);
    for (column, cells) in plot.columns().enumerate() {
        let index = (column * (curve.len() - 1) + last_column / 2) / last_column;
        let step = review.chances[index].step;
        canvas.targets.add(cells, MouseTarget::Step(step));
    }
}
