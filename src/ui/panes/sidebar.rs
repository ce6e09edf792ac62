use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::minimap::Minimap;
use super::stats::badge_text;
use crate::text::{Scene, cut, fitted};
use crate::ui::pen::gauge_cells;
use crate::ui::{Frame, Theme, fill};

const HEALTH_BAR: usize = 4;
const MAX_MINIMAP_ROWS: u16 = 8;
/// The minimap shows only if this many rows are left for what is in view.
const MIN_IN_VIEW_ROWS: u16 = 7;

pub struct Sidebar<'a> {
    pub scene: &'a Scene,
    pub minimap: bool,
    pub theme: &'a Theme,
}

impl Sidebar<'_> {
    pub fn draw(self, frame: &mut Frame, area: Rect) {
        let Self { scene, theme, .. } = self;
        fill(&mut frame.buffer, area, theme.base);
        frame.border(area, "In view", theme);
        let mut rest = area.inner(Margin::new(1, 1));
        let [in_view, gear] = surroundings(scene, rest.width.saturating_sub(2).into(), theme);
        let gear_rows = (gear.len() as u16).min(rest.height / 2);

        let minimap = Minimap { scene, theme };
        let map_rows = minimap.height(rest.width, MAX_MINIMAP_ROWS);
        if self.minimap && rest.height >= map_rows + gear_rows + 2 + MIN_IN_VIEW_ROWS {
            let section = self.split_off(frame, &mut rest, map_rows, "Map");
            minimap.render(section, &mut frame.buffer);
        }
        let section = self.split_off(frame, &mut rest, gear_rows, "Gear");
        self.list(frame, section, &gear);
        self.list(frame, rest, &in_view);
    }

    /// Takes `rows` and a heading from the bottom of `rest`.
    fn split_off(&self, frame: &mut Frame, rest: &mut Rect, rows: u16, title: &str) -> Rect {
        rest.height = rest.height.saturating_sub(rows + 1);
        let (rule, style) = (Rect::new(rest.x - 1, rest.bottom(), rest.width + 2, 1), self.theme.border);
        frame.pen(rule, 0).text("├", style).repeat('─', rest.width.into(), style).text("┤", style);
        frame.title(rule, title, self.theme);
        Rect { y: rule.y + 1, height: rows, ..*rest }
    }

    fn list(&self, frame: &mut Frame, area: Rect, lines: &[Line]) {
        let rows = usize::from(area.height);
        let shown = if lines.len() > rows { rows.saturating_sub(1) } else { lines.len() };
        lines[..shown].iter().enumerate().for_each(|(row, line)| _ = frame.pen(area, row).skip(1).line(line));
        if shown < lines.len() {
            frame.pen(area, shown).skip(1).text(&format!("+{} more", lines.len() - shown), self.theme.muted);
        }
    }
}

/// The monsters and things in view, then the hero's gear and conditions.
pub fn surroundings(scene: &Scene, width: usize, theme: &Theme) -> [Vec<Line<'static>>; 2] {
    let glyph = |(glyph, style): (char, _)| Span::styled(glyph.to_string(), style);
    let monsters = scene.monsters.iter().map(|monster| {
        let filled = gauge_cells(monster.health_percent, HEALTH_BAR);
        let state = elided(&monster.state, 7);
        Line::from(vec![
            glyph(theme.figure(monster)),
            Span::styled(
                format!(" {} ", elided(&monster.name, width.saturating_sub(HEALTH_BAR + 11).max(3))),
                theme.strong,
            ),
            Span::styled("■".repeat(filled), theme.health(monster.health_percent)),
            Span::styled("□".repeat(HEALTH_BAR - filled), theme.border),
            Span::styled(format!(" {state}"), if monster.state == "hunting" { theme.danger } else { theme.muted }),
        ])
    });
    let mut things: Vec<_> = scene.things.iter().filter(|thing| scene.chart.is_lit(thing.pos)).collect();
    things.sort_by_key(|thing| thing.pos.distance(scene.hero));
    let things = things.into_iter().map(|thing| {
        Line::from(vec![
            glyph(theme.symbol(thing.symbol)),
            Span::raw(format!(" {}", elided(&thing.name, width.saturating_sub(2)))),
        ])
    });
    let gear = scene.gear.iter().map(|name| Line::raw(elided(name, width)));
    let badges = scene
        .badges
        .iter()
        .map(|it| Line::styled(badge_text(it, scene.turn), if it.harmful { theme.danger } else { theme.good }));
    [monsters.chain(things).collect(), badges.chain(gear).collect()]
}

/// Exactly `width` cells, with an ellipsis where it is cut.
fn elided(text: &str, width: usize) -> String {
    if text.width() > width {
        fitted(&format!("{}…", cut(text, width.saturating_sub(1))), width)
    } else {
        fitted(text, width)
    }
}
