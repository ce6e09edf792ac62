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
    /// The damage of the last action, which shows beside HP and on the gauge.
    pub damage_taken: u64,
    pub theme: &'a Theme,
}

impl Widget for StatsBar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let width = usize::from(area.width);
        let mut essential = self.essential_fields();
        // HP comes last, and must never be cut off.
        while essential.len() > 1
            && essential.iter().map(Line::width).sum::<usize>() + MIN_GAUGE_WIDTH > width
        {
            essential.remove(essential.len() - 2);
        }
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
        let Self { scene, theme, .. } = *self;
        let stats = scene.stats;
        let hp_style = theme
            .health(self.percent_of_max_hp(stats.hp.max(0) as u64))
            .bold();
        let mut hp = self.field("HP", format!("{}/{}", stats.hp, stats.max_hp), hp_style);
        if self.damage_taken > 0 {
            hp.push_span(Span::styled(
                format!("−{}", self.damage_taken),
                theme.danger.reversed(),
            ));
            hp.push_span(" ");
        }
        vec![
            self.field("Depth", scene.depth, theme.strong),
            self.field("Gold", stats.gold, theme.hue(Hue::Yellow).bold()),
            hp,
        ]
    }

    fn optional_fields(&self) -> Vec<Line<'static>> {
        let Self { scene, theme, .. } = *self;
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

    /// Returns the share that some HP are of the hero's most, rounded up so that only none are 0.
    fn percent_of_max_hp(&self, hp: u64) -> u32 {
        let max_hp = self.scene.stats.max_hp.max(1) as u64;
        hp.saturating_mul(100).div_ceil(max_hp).min(100) as u32
    }

    /// Returns the HP that are left, then those that were just lost, then the rest.
    fn hp_gauge(&self, width: usize) -> Line<'static> {
        let hp = self.scene.stats.hp.max(0) as u64;
        let percent = self.percent_of_max_hp(hp);
        let mut filled = filled_cells(percent, width);

        let percent_before = self.percent_of_max_hp(hp.saturating_add(self.damage_taken));
        let filled_before = filled_cells(percent_before, width);
        let mut lost = filled_before - filled;
        // Even the smallest wound gets a cell.
        if self.damage_taken > 0 && lost == 0 && width > 0 {
            lost = 1;
            filled = filled.min(width - 1);
        }
        Line::from(vec![
            Span::styled("█".repeat(filled), self.theme.health(percent)),
            Span::styled("▒".repeat(lost), self.theme.danger),
            Span::styled("░".repeat(width - filled - lost), self.theme.border),
            Span::raw(" "),
        ])
    }
}
