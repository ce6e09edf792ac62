//! The bar of the hero's numbers below the map.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::rules::Hue;
use crate::scene::Scene;
use crate::ui::spans::filled_cells;
use crate::ui::theme::Theme;

const MAX_GAUGE_WIDTH: usize = 10;
const MIN_GAUGE_WIDTH: usize = 4;
/// From this width on, the turn is the last of the optional numbers to be dropped.
const WIDE_BAR: usize = 80;

/// Depth, gold and HP with its gauge, and then as many other numbers as fit.
pub struct StatsBar<'a> {
    pub scene: &'a Scene,
    pub theme: &'a Theme,
}

impl Widget for StatsBar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let width = usize::from(area.width);
        let essential = self.essential_fields();
        let mut optional = self.optional_fields();

        let room_for_gauge = |optional: &[Line]| {
            let used: usize = essential.iter().chain(optional).map(Line::width).sum();
            width.saturating_sub(used)
        };
        while !optional.is_empty() && room_for_gauge(&optional) < MIN_GAUGE_WIDTH {
            // The turn is the last field. On a wide bar, the field before it goes instead.
            if width >= WIDE_BAR && optional.len() > 1 {
                optional.remove(optional.len() - 2);
            } else {
                optional.pop();
            }
        }
        let gauge = self.hp_gauge(room_for_gauge(&optional).min(MAX_GAUGE_WIDTH));

        let fields = essential.into_iter().chain([gauge]).chain(optional);
        let line: Line = fields.flat_map(|field| field.spans).collect();
        line.render(area, buffer);
    }
}

impl StatsBar<'_> {
    fn essential_fields(&self) -> Vec<Line<'static>> {
        let Self { scene, theme } = *self;
        let stats = scene.stats;
        let hp = format!("{}/{}", stats.hp, stats.max_hp);
        vec![
            self.field("Depth", scene.depth, theme.strong),
            self.field("Gold", stats.gold, theme.hue(Hue::Yellow).bold()),
            self.field("HP", hp, theme.health(self.hp_percent()).bold()),
        ]
    }

    fn optional_fields(&self) -> Vec<Line<'static>> {
        let Self { scene, theme } = *self;
        vec![
            self.field("Lv", scene.stats.level, theme.strong),
            self.field("Str", scene.stats.strength, theme.strong),
            self.field("Armor", scene.stats.armor, theme.strong),
            self.field("Turn", scene.turn, theme.base),
        ]
    }

    fn field(&self, label: &str, value: impl ToString, style: Style) -> Line<'static> {
        Line::from(vec![
            Span::styled(format!(" {label} "), self.theme.muted),
            Span::styled(value.to_string(), style),
            Span::raw(" "),
        ])
    }

    /// Returns the hero's health, rounded up so that it is 0 only in death.
    fn hp_percent(&self) -> u32 {
        let hp = self.scene.stats.hp.max(0) as u64;
        let max_hp = self.scene.stats.max_hp.max(1) as u64;
        (hp * 100).div_ceil(max_hp).min(100) as u32
    }

    fn hp_gauge(&self, width: usize) -> Line<'static> {
        let percent = self.hp_percent();
        let filled = filled_cells(percent, width);
        Line::from(vec![
            Span::styled("█".repeat(filled), self.theme.health(percent)),
            Span::styled("░".repeat(width - filled), self.theme.border),
            Span::raw(" "),
        ])
    }
}
