use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use crate::rules::Hue;
use crate::text::{Badge, Scene};
use crate::ui::{Pen, Theme, fill};

const GAUGE: usize = 10;
const MIN_GAUGE: usize = 4;

pub struct StatsBar<'a> {
    pub scene: &'a Scene,
    pub theme: &'a Theme,
}

impl Widget for StatsBar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (Self { scene, theme }, stats) = (&self, self.scene.stats);
        let percent = (stats.hp.max(0) as u64 * 100).div_ceil(stats.max_hp.max(1) as u64).min(100) as u32;
        let mut fields = vec![
            ("Depth ", scene.depth.to_string(), theme.strong),
            ("Gold ", stats.gold.to_string(), theme.hue(Hue::Yellow).bold()),
            ("HP ", format!("{}/{}", stats.hp, stats.max_hp), theme.health(percent).bold()),
            ("Lv ", stats.level.to_string(), theme.strong),
            ("Str ", stats.strength.to_string(), theme.strong),
            ("Armor ", stats.armor.to_string(), theme.strong),
            ("Turn ", scene.turn.to_string(), theme.base),
        ];
        let spare = |fields: &[(&str, String, _)]| {
            usize::from(area.width)
                .checked_sub(fields.iter().map(|(label, value, _)| label.len() + value.len() + 2).sum())
        };
        // Where room is short, the turn goes first on a narrow screen and last on a wide one.
        while fields.len() > 3 && spare(&fields).is_none_or(|spare| spare < MIN_GAUGE) {
            fields.remove(fields.len() - if area.width >= 80 && fields.len() > 4 { 2 } else { 1 });
        }
        let gauge = spare(&fields).unwrap_or(0).min(GAUGE);
        fill(buffer, area, theme.base);
        let mut pen = Pen::new(buffer, area, 0);
        for (label, value, style) in &fields {
            pen.skip(1).text(label, theme.muted).text(value, *style).skip(1);
            if *label == "HP " {
                pen.gauge(percent, gauge, theme.health(percent), theme.border).skip(1);
            }
        }
    }
}

/// "hasted 7", or just "blind" where the hero cannot tell for how long.
pub fn badge_text(badge: &Badge, turn: u64) -> String {
    badge.until.map_or_else(|| badge.name.clone(), |until| format!("{} {}", badge.name, until.saturating_sub(turn)))
}

/// The hero's conditions in a row.
pub fn badges(pen: &mut Pen, scene: &Scene, theme: &Theme) {
    for badge in &scene.badges {
        let style = theme.base.patch(if badge.harmful { theme.danger } else { theme.good });
        pen.text(&format!(" {} ", badge_text(badge, scene.turn)), style.reversed()).skip(1);
    }
}
