use std::rc::Rc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Spacing};
use ratatui::symbols::{border, line};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};
use unicode_width::UnicodeWidthStr;

use super::minimap::Minimap;
use super::stats::badge_text;
use crate::input::Key;
use crate::scene::{Attitude, Scene};
use crate::ui::spans::{HEALTH_BAR, elided, glyph, health_bar};
use crate::ui::{Theme, Window};

/// The border of a section that shares its top with the one above.
const JOINED: border::Set = border::Set {
    top_left: line::VERTICAL_RIGHT,
    top_right: line::VERTICAL_LEFT,
    ..border::ROUNDED
};
const MAX_MINIMAP_ROWS: u16 = 8;
/// The minimap shows only if this many rows are left for what is in view.
const MIN_IN_VIEW_ROWS: usize = 7;

#[derive(Clone, Copy)]
pub struct Sidebar<'a> {
    pub scene: &'a Scene,
    pub minimap: bool,
    pub key: Option<Key>,
    pub theme: &'a Theme,
}

impl Widget for Sidebar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { scene, theme, .. } = self;
        let [in_view, gear] = surroundings(scene, Window::inner(area).width.into(), theme);
        let sections = self.sections(area, in_view.len(), gear.len());
        theme.block("In view").render(sections[0], buffer);
        self.list(in_view, sections[0], buffer);
        theme
            .block("Gear")
            .border_set(JOINED)
            .render(sections[1], buffer);
        self.list(gear, sections[1], buffer);
        if let Some(&section) = sections.get(2) {
            theme
                .block("Map")
                .border_set(JOINED)
                .render(section, buffer);
            Minimap { scene, theme }.render(section.inner(Margin::new(1, 1)), buffer);
        }
    }
}

impl Sidebar<'_> {
    /// What is in view, the gear, and the minimap if it takes no room from those.
    fn sections(self, area: Rect, in_view: usize, gear: usize) -> Rc<[Rect]> {
        let inside = area.inner(Margin::new(1, 1));
        let gear_rows = (gear as u16).min(inside.height / 2);
        let map_rows = Minimap {
            scene: self.scene,
            theme: self.theme,
        }
        .height(inside.width, MAX_MINIMAP_ROWS);
        let spare = inside.height.saturating_sub(map_rows + gear_rows + 2);
        let has_map = self.minimap && usize::from(spare) >= in_view.max(MIN_IN_VIEW_ROWS);
        let mut rows = vec![Constraint::Fill(1), Constraint::Length(gear_rows + 2)];
        rows.extend(has_map.then_some(Constraint::Length(map_rows + 2)));
        Layout::vertical(rows)
            .spacing(Spacing::Overlap(1))
            .split(area)
    }

    pub fn overflows(self, area: Rect) -> bool {
        let rows = surroundings(self.scene, 0, self.theme).map(|lines| lines.len());
        let sections = self.sections(area, rows[0], rows[1]);
        !area.is_empty()
            && sections
                .iter()
                .zip(rows)
                .any(|(&section, rows)| rows > Window::inner(section).height.into())
    }

    fn list(self, mut lines: Vec<Line>, section: Rect, buffer: &mut Buffer) {
        let area = Window::inner(section);
        if lines.len() > area.height.into() {
            let hidden = lines
                .drain(usize::from(area.height.saturating_sub(1))..)
                .count();
            let way = self
                .key
                .map(|key| format!(": {key} lists all"))
                .unwrap_or_default();
            lines.push(Line::styled(
                format!("+{hidden} more{way}"),
                self.theme.muted,
            ));
        }
        Paragraph::new(lines).render(area, buffer);
    }
}

/// The monsters and things in view, then the hero's gear and conditions.
pub fn surroundings(scene: &Scene, width: usize, theme: &Theme) -> [Vec<Line<'static>>; 2] {
    let monsters = scene.monsters.iter().map(|monster| {
        let [full, empty] = health_bar(monster.health_percent, theme);
        let style = match monster.attitude {
            Attitude::Hunting => theme.danger,
            Attitude::Striking => theme.danger.reversed(),
            Attitude::Unaware => theme.muted,
            Attitude::Ally => theme.good,
        };
        let room = if monster.attitude == Attitude::Striking {
            monster.state.width().clamp(7, 12)
        } else {
            7
        };
        let state = elided(&monster.state, room);
        Line::from(vec![
            glyph(theme.figure(monster)),
            Span::styled(
                format!(
                    " {} ",
                    elided(
                        &monster.name,
                        width.saturating_sub(HEALTH_BAR + 4 + room).max(3)
                    )
                ),
                theme.strong,
            ),
            full,
            empty,
            Span::raw(" "),
            Span::styled(state, style),
        ])
    });
    let mut things: Vec<_> = scene
        .things
        .iter()
        .filter(|thing| scene.chart.is_lit(thing.pos))
        .collect();
    things.sort_by_key(|thing| thing.pos.distance(scene.hero));
    let things = things.into_iter().map(|thing| {
        Line::from(vec![
            glyph(theme.symbol(thing.symbol)),
            Span::raw(format!(" {}", elided(&thing.name, width.saturating_sub(2)))),
        ])
    });
    let gear = scene.gear.iter().map(|name| Line::raw(elided(name, width)));
    let badges = scene.badges.iter().map(|it| {
        Line::styled(
            badge_text(it, scene.turn),
            if it.harmful { theme.danger } else { theme.good },
        )
    });
    [
        monsters.chain(things).collect(),
        badges.chain(gear).collect(),
    ]
}
