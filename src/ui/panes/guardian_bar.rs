//! The large health bar of a guardian, which takes the place of the floor's name above the map.

use ratatui::text::{Line, Span};

use crate::rules::Hue;
use crate::scene::{Phase, SceneMonster};
use crate::ui::spans::filled_cells;
use crate::ui::theme::Theme;

const MIN_BAR_WIDTH: usize = 8;
const MAX_BAR_WIDTH: usize = 40;

/// Returns the guardian's name, bar and phase, in `room` columns if they can be made to fit.
pub fn guardian_bar(guardian: &SceneMonster, room: usize, theme: &Theme) -> Line<'static> {
    let mut line = Line::from(vec![
        Span::raw(" "),
        theme.monster(guardian).span(),
        Span::styled(format!(" {} ", guardian.name), theme.strong),
    ]);
    let room_after_name = room.saturating_sub(line.width());
    let phase = match &guardian.phase {
        Some(phase) => phase_label(phase, room_after_name.saturating_sub(MIN_BAR_WIDTH)),
        None => Span::raw(" "),
    };

    let width = room_after_name
        .saturating_sub(phase.width())
        .clamp(MIN_BAR_WIDTH, MAX_BAR_WIDTH);
    let filled = filled_cells(guardian.health_percent, width);
    line.push_span(Span::styled("■".repeat(filled), theme.hue(Hue::Red)));
    line.push_span(Span::styled("□".repeat(width - filled), theme.muted));
    line.push_span(phase.style(theme.accent));
    line
}

/// Returns " 2/3 ", followed by the phase's name if that fits in `room`.
fn phase_label(phase: &Phase, room: usize) -> Span<'static> {
    let numbers = format!(" {}/{} ", phase.number, phase.count);
    let with_name = Span::raw(format!("{numbers}{} ", phase.name));
    if !phase.name.is_empty() && with_name.width() <= room {
        with_name
    } else {
        Span::raw(numbers)
    }
}
