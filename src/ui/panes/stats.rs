use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::rules::Hue;
use crate::scene::{Badge, Scene};
use crate::ui::Theme;
use crate::ui::spans::filled_cells;

const GAUGE: usize = 10;
const MIN_GAUGE: usize = 4;

pub struct StatsBar<'a> {
    pub scene: &'a Scene,
    pub theme: &'a Theme,
}

impl Widget for StatsBar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { scene, theme } = &self;
        let stats = self.scene.stats;
        let percent = (stats.hp.max(0) as u64 * 100)
            .div_ceil(stats.max_hp.max(1) as u64)
            .min(100) as u32;
        let field = |label: &str, value: String, style: Style| {
            [
                Span::styled(format!(" {label} "), theme.muted),
                Span::styled(value, style),
                Span::raw(" "),
            ]
        };
        let vital = [
            field("Depth", scene.depth.to_string(), theme.strong),
            field(
                "Gold",
                stats.gold.to_string(),
                theme.hue(Hue::Yellow).bold(),
            ),
            field(
                "HP",
                format!("{}/{}", stats.hp, stats.max_hp),
                theme.health(percent).bold(),
            ),
        ];
        let mut others = vec![
            field("Lv", stats.level.to_string(), theme.strong),
            field("Str", stats.strength.to_string(), theme.strong),
            field("Armor", stats.armor.to_string(), theme.strong),
            field("Turn", scene.turn.to_string(), theme.base),
        ];
        let spare = |others: &[[Span; 3]]| {
            usize::from(area.width)
                .saturating_sub(vital.iter().chain(others).flatten().map(Span::width).sum())
        };
        // Where room is short, the turn goes first on a narrow screen and last on a wide one.
        while !others.is_empty() && spare(&others) < MIN_GAUGE {
            others.remove(
                others.len()
                    - if area.width >= 80 && others.len() > 1 {
                        2
                    } else {
                        1
                    },
            );
        }
        let width = spare(&others).min(GAUGE);
        let filled = filled_cells(percent, width);
        let gauge = [
            Span::styled("█".repeat(filled), theme.health(percent)),
            Span::styled("░".repeat(width - filled), theme.border),
            Span::raw(" "),
        ];
        Line::from_iter(vital.into_iter().chain([gauge]).chain(others).flatten())
            .render(area, buffer);
    }
}

/// "hasted 7", or just "blind" where the hero cannot tell for how long.
pub fn badge_text(badge: &Badge, turn: u64) -> String {
    badge.until.map_or_else(
        || badge.name.clone(),
        |until| format!("{} {}", badge.name, until.saturating_sub(turn)),
    )
}
