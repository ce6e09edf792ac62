//! The monsters in view on a single line, for when there is no sidebar to list them.

use std::cmp::Reverse;

use ratatui::text::{Line, Span};

use crate::scene::{Attitude, Scene, SceneMonster};
use crate::ui::spans::{health_bar, state_style};
use crate::ui::theme::Theme;

/// No line has room for more monsters than this.
const MAX_LISTED: usize = 12;
/// The columns that are kept for a count such as " +12 ".
const COUNT_WIDTH: usize = 5;

/// How much a label says about its monster.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Full,
    /// Most enemies in a fight are hunting, so that goes without saying.
    WithoutHunting,
    /// It has no name either.
    Least,
}

/// Lists as many monsters as fit in `room` columns, and counts the rest.
///
/// Those who are about to strike come first, then the other enemies, and then the allies.
pub fn roster(scene: &Scene, room: usize, theme: &Theme) -> Line<'static> {
    let mut monsters: Vec<&SceneMonster> = scene.monsters.iter().collect();
    monsters.sort_by_key(|monster| Reverse(urgency(monster.attitude)));
    let listed = &monsters[..monsters.len().min(MAX_LISTED)];

    // The last labels are the first to be shortened.
    let mut labels: Vec<Line> = listed
        .iter()
        .map(|monster| label(monster, Detail::Full, theme))
        .collect();
    let shortenings = (0..listed.len())
        .rev()
        .map(|index| (index, Detail::WithoutHunting))
        .chain((1..listed.len()).rev().map(|index| (index, Detail::Least)));
    for (index, detail) in shortenings {
        if joined_width(&labels) <= room {
            break;
        }
        labels[index] = label(listed[index], detail, theme);
    }

    let is_complete = labels.len() == monsters.len() && joined_width(&labels) <= room;
    let room = if is_complete || monsters.len() == 1 {
        room
    } else {
        room.saturating_sub(COUNT_WIDTH)
    };
    while labels.len() > 1 && joined_width(&labels) > room {
        labels.pop();
    }
    if joined_width(&labels) > room {
        labels[0] = label(listed[0], Detail::Least, theme);
    }

    let left_out = monsters.len() - labels.len();
    let mut line = Line::default();
    for label in labels {
        if !line.spans.is_empty() {
            line.push_span(Span::styled("·", theme.border));
        }
        line.spans.extend(label.spans);
    }
    if left_out > 0 {
        line.push_span(Span::styled(format!("+{left_out} "), theme.muted));
    }
    line
}

fn urgency(attitude: Attitude) -> u8 {
    match attitude {
        Attitude::Striking => 2,
        Attitude::Hunting | Attitude::Unaware => 1,
        Attitude::Ally => 0,
    }
}

/// Returns the width of the labels with a dot between each two.
fn joined_width(labels: &[Line]) -> usize {
    let with_dots: usize = labels.iter().map(|label| label.width() + 1).sum();
    with_dots.saturating_sub(1)
}

fn label(monster: &SceneMonster, detail: Detail, theme: &Theme) -> Line<'static> {
    let mut line = Line::from(vec![
        Span::raw(" "),
        theme.monster(monster).span(),
        Span::raw(" "),
    ]);
    // A guardian's name and health are above the map already.
    if !monster.is_guardian {
        if detail != Detail::Least {
            line.push_span(Span::styled(format!("{} ", monster.name), theme.strong));
        }
        line.spans.extend(health_bar(monster.health_percent, theme));
        line.push_span(" ");
    }
    if detail == Detail::Full || monster.attitude != Attitude::Hunting || monster.is_guardian {
        line.push_span(Span::styled(
            monster.state.clone(),
            state_style(monster, theme),
        ));
        line.push_span(" ");
    }
    line
}
