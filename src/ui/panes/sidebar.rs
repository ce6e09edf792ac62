//! The pane beside the map: what is in view, the hero's gear, and the minimap.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Spacing};
use ratatui::symbols::{border, line};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};
use unicode_width::UnicodeWidthStr;

use super::minimap::Minimap;
use crate::input::Key;
use crate::scene::{MapObject, Scene, SceneMonster};
use crate::ui::spans::{HEALTH_BAR_WIDTH, badge_span, elided, health_bar, state_style};
use crate::ui::theme::Theme;
use crate::ui::window::{Window, titled_border};

/// The border of a section whose top edge is the bottom edge of the section above.
const JOINED_BORDER: border::Set = border::Set {
    top_left: line::VERTICAL_RIGHT,
    top_right: line::VERTICAL_LEFT,
    ..border::ROUNDED
};
const BORDER_ROWS: u16 = 2;
const MAX_MINIMAP_ROWS: u16 = 8;
/// The minimap shows only if this many rows are left for what is in view.
const MIN_IN_VIEW_ROWS: usize = 7;

/// The columns for a monster's state. If one is long, all get more.
const STATE_WIDTH: usize = 7;
const MAX_STATE_WIDTH: usize = 12;
const MIN_NAME_WIDTH: usize = 3;
/// The columns of a monster's line that its glyph and three spaces take.
const MONSTER_PADDING: usize = 4;

/// Three boxes, one above the other.
#[derive(Clone, Copy)]
pub struct Sidebar<'a> {
    pub scene: &'a Scene,
    /// Whether to show the minimap where there is room for it.
    pub wants_minimap: bool,
    /// The key that lists what does not fit.
    pub list_key: Option<Key>,
    pub theme: &'a Theme,
}

/// The areas of the sidebar's boxes, with their borders.
struct SidebarAreas {
    in_view: Rect,
    gear: Rect,
    minimap: Option<Rect>,
}

impl Widget for Sidebar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { scene, theme, .. } = self;
        let width = Window::inner(area).width.into();
        let areas = self.areas(area);

        titled_border("In view", theme).render(areas.in_view, buffer);
        self.draw_list(in_view_lines(scene, width, theme), areas.in_view, buffer);

        let joined_border = |title: &str| titled_border(title, theme).border_set(JOINED_BORDER);
        joined_border("Gear").render(areas.gear, buffer);
        self.draw_list(gear_lines(scene, width, theme), areas.gear, buffer);

        if let Some(minimap_area) = areas.minimap {
            joined_border("Map").render(minimap_area, buffer);
            Minimap { scene, theme }.render(minimap_area.inner(Margin::new(1, 1)), buffer);
        }
    }
}

impl Sidebar<'_> {
    /// Whether a sidebar in `area` must leave something out. A hidden one does not.
    pub fn overflows(self, area: Rect) -> bool {
        if area.is_empty() {
            return false;
        }
        let areas = self.areas(area);
        let rows_in = |section: Rect| usize::from(Window::inner(section).height);
        self.in_view_count() > rows_in(areas.in_view) || self.gear_count() > rows_in(areas.gear)
    }

    fn in_view_count(self) -> usize {
        self.scene.monsters.len() + things_in_sight(self.scene).len()
    }

    fn gear_count(self) -> usize {
        self.scene.badges.len() + self.scene.gear.len()
    }

    /// Divides the sidebar. The minimap gets a box only if that takes no room from the lists.
    fn areas(self, area: Rect) -> SidebarAreas {
        let Self { scene, theme, .. } = self;
        let inside = area.inner(Margin::new(1, 1));
        let gear_rows = (self.gear_count() as u16).min(inside.height / 2);
        let map_rows = Minimap { scene, theme }.height(inside.width, MAX_MINIMAP_ROWS);
        let rows_left = inside
            .height
            .saturating_sub(map_rows + gear_rows + BORDER_ROWS);
        let rows_needed = self.in_view_count().max(MIN_IN_VIEW_ROWS);

        let mut heights = vec![
            Constraint::Fill(1),
            Constraint::Length(gear_rows + BORDER_ROWS),
        ];
        if self.wants_minimap && usize::from(rows_left) >= rows_needed {
            heights.push(Constraint::Length(map_rows + BORDER_ROWS));
        }
        let areas = Layout::vertical(heights)
            .spacing(Spacing::Overlap(1))
            .split(area);
        SidebarAreas {
            in_view: areas[0],
            gear: areas[1],
            minimap: areas.get(2).copied(),
        }
    }

    /// Draws lines in a box. If not all fit, the last row says how many are left out.
    fn draw_list(self, mut lines: Vec<Line>, section: Rect, buffer: &mut Buffer) {
        let area = Window::inner(section);
        let height = usize::from(area.height);
        if lines.len() > height {
            let kept = height.saturating_sub(1);
            let left_out = lines.len() - kept;
            let note = match self.list_key {
                Some(key) => format!("+{left_out} more: {key} lists all"),
                None => format!("+{left_out} more"),
            };
            lines.truncate(kept);
            lines.push(Line::styled(note, self.theme.muted));
        }
        Paragraph::new(lines).render(area, buffer);
    }
}

/// Returns a line for each monster, and then for each thing in sight.
pub fn in_view_lines(scene: &Scene, width: usize, theme: &Theme) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    let states = scene.monsters.iter().map(|monster| monster.state.width());
    let state_width = states
        .max()
        .unwrap_or(0)
        .clamp(STATE_WIDTH, MAX_STATE_WIDTH);
    for monster in &scene.monsters {
        lines.push(monster_line(monster, width, state_width, theme));
    }
    for thing in things_in_sight(scene) {
        let name = elided(&thing.name, width.saturating_sub(2));
        lines.push(Line::from(vec![
            theme.thing(thing.symbol).span(),
            Span::raw(format!(" {name}")),
        ]));
    }
    lines
}

/// Returns a line for each of the hero's conditions, and then for each piece of gear.
pub fn gear_lines(scene: &Scene, width: usize, theme: &Theme) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for badge in &scene.badges {
        lines.push(Line::from(badge_span(badge, scene.turn, theme)));
    }
    for name in &scene.gear {
        lines.push(Line::raw(elided(name, width)));
    }
    lines
}

/// Returns the things that the hero sees now, nearest first.
fn things_in_sight(scene: &Scene) -> Vec<&MapObject> {
    let mut things: Vec<&MapObject> = scene
        .things
        .iter()
        .filter(|thing| scene.known_map.is_in_sight(thing.pos))
        .collect();
    things.sort_by_key(|thing| thing.pos.distance(scene.hero_pos));
    things
}

fn monster_line(
    monster: &SceneMonster,
    width: usize,
    state_width: usize,
    theme: &Theme,
) -> Line<'static> {
    let state_style = state_style(monster, theme);

    // The bars line up, but a long name may use what its own state leaves free.
    let room = width.saturating_sub(MONSTER_PADDING + HEALTH_BAR_WIDTH);
    let longest_name = room.saturating_sub(monster.state.width().min(state_width));
    let name_width = (monster.name.width())
        .clamp(room.saturating_sub(state_width), longest_name)
        .max(MIN_NAME_WIDTH);

    let name = elided(&monster.name, name_width);
    let [filled, empty] = health_bar(monster.health_percent, theme);
    Line::from(vec![
        theme.monster(monster).span(),
        Span::styled(format!(" {name} "), theme.strong),
        filled,
        empty,
        Span::raw(" "),
        Span::styled(
            elided(&monster.state, state_width).trim_end().to_owned(),
            state_style,
        ),
    ])
}
