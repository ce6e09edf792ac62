//! The border of the map, with all that must be seen in a fight even without a sidebar.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{BorderType, Clear, Widget};

use super::guardian_bar::guardian_bar;
use super::roster::roster;
use crate::grid::{Dir, Pos};
use crate::scene::{Attitude, Meter, Scene, SceneMonster};
use crate::text::surroundings::WayOut;
use crate::ui::spans::badge_span;
use crate::ui::theme::Theme;
use crate::ui::window::titled_border;

/// The meters leave a guardian's bar at least this share of the top edge.
const GUARDIAN_PERCENT: usize = 55;
/// While monsters are listed, the hero's conditions get at most this share of the bottom edge.
const CONDITIONS_PERCENT: usize = 40;
/// The border names this many safe steps at most, to leave room for the monsters.
const MAX_NAMED_STEPS: usize = 3;

/// The top edge has the floor's name or a guardian's bar, and the meters. The bottom edge has the
/// warnings, the monsters, and the hero's conditions.
pub struct MapBorder<'a> {
    pub scene: &'a Scene,
    /// It is `None` where that is not known, as in a recording.
    pub way_out: Option<&'a WayOut>,
    pub damage_coming: i32,
    pub bordered: bool,
    /// A sidebar lists the monsters, so the border then leaves them out.
    pub has_sidebar: bool,
    pub theme: &'a Theme,
}

impl Widget for MapBorder<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let mut edges = area;
        if self.bordered {
            let mut border = titled_border("", self.theme);
            if self.scene.is_hero_in_harm() {
                border = border
                    .border_type(BorderType::Double)
                    .border_style(self.theme.danger.not_dim());
            }
            border.render(area, buffer);
            edges = area.inner(Margin::new(1, 0));
        }
        let Some(top) = edges.rows().next() else {
            return;
        };
        let bottom = edges.rows().next_back().unwrap_or(top);

        let shown_meters = self.draw_top(top, buffer);
        self.draw_bottom(&self.scene.meters[shown_meters..], bottom, buffer);
    }
}

impl MapBorder<'_> {
    /// Draws the top edge, and returns how many meters found room there.
    fn draw_top(&self, edge: Rect, buffer: &mut Buffer) -> usize {
        let width = usize::from(edge.width);
        let mut meters = Vec::new();
        if self.bordered {
            meters = self.meter_labels(&self.scene.meters);
        }

        let heading = match self.guardian() {
            Some(guardian) => {
                keep_fitting(&mut meters, width - width * GUARDIAN_PERCENT / 100);
                let room = width.saturating_sub(self.joined(&meters).width() + 1);
                guardian_bar(guardian, room, self.theme)
            }
            None if self.bordered => self.title(),
            None => Line::default(),
        };
        keep_fitting(&mut meters, width.saturating_sub(heading.width()));
        self.put(heading, edge, buffer);
        self.put_at_right(self.joined(&meters), edge, buffer);
        meters.len()
    }

    fn draw_bottom(&self, other_meters: &[Meter], edge: Rect, buffer: &mut Buffer) {
        let scene = self.scene;
        let mut left = self.warnings();
        let room = usize::from(edge.width).saturating_sub(left.width());

        let lists_monsters = !self.has_sidebar && !scene.monsters.is_empty();
        let mut right = self.condition_labels();
        if lists_monsters {
            keep_fitting(&mut right, room * CONDITIONS_PERCENT / 100);
            let roster_room = room.saturating_sub(self.joined(&right).width());
            left.spans
                .extend(roster(scene, roster_room, self.theme).spans);
            right = self.condition_labels();
        }
        right.extend(self.meter_labels(other_meters));
        keep_fitting(
            &mut right,
            usize::from(edge.width).saturating_sub(left.width()) + 1,
        );

        self.put(left, edge, buffer);
        self.put_at_right(self.joined(&right), edge, buffer);
    }

    fn guardian(&self) -> Option<&SceneMonster> {
        let mut monsters = self.scene.monsters.iter();
        monsters.find(|monster| monster.is_guardian && monster.attitude != Attitude::Ally)
    }

    fn title(&self) -> Line<'static> {
        let scene = self.scene;
        let text = if scene.region.is_empty() {
            format!(" Depth {} ", scene.depth)
        } else {
            format!(" Depth {} · {} ", scene.depth, scene.region)
        };
        Span::styled(text, self.theme.accent).into()
    }

    /// Says that the hero stands in harm, and names the blows that come from out of sight.
    fn warnings(&self) -> Line<'static> {
        let Self { scene, theme, .. } = *self;
        let mut line = Line::default();
        if let Some(warning) = self.harm_warning() {
            line.push_span(Span::styled(format!(" {warning} "), theme.alarm()));
        }
        if self.damage_coming > 0 {
            let style = if self.damage_coming >= scene.stats.hp {
                theme.danger
            } else {
                theme.strong
            };
            line.push_span(Span::styled(
                format!(" up to {} ", self.damage_coming),
                style,
            ));
        } else if let Some(hazard) = &scene.hazard
            && scene.is_hero_marked()
        {
            // The first warning was about the mark, so the ground has not been named yet.
            line.push_span(Span::styled(
                format!(" IN {} ", hazard.to_uppercase()),
                theme.alarm(),
            ));
        }
        for blow in &scene.unseen_blows {
            line.push_span(Span::styled(" unseen ", theme.strong));
            line.push_span(Span::styled(format!("{blow}!"), theme.marked(theme.strong)));
            line.push_span(" ");
        }
        line
    }

    /// "STEP AWAY: N NE", "IN FIRE: GO W", "IN POISON GAS: CLEAR 2 S 1 E".
    fn harm_warning(&self) -> Option<String> {
        let steps = match self.way_out {
            Some(WayOut::Steps(steps)) => {
                let safest = &steps[..steps.len().min(MAX_NAMED_STEPS)];
                Some(compass_points(safest))
            }
            _ => None,
        };
        if self.scene.is_hero_marked() {
            return Some(match (steps, self.way_out) {
                (Some(steps), _) => format!("STEP AWAY: {steps}"),
                (None, Some(&WayOut::Refuge(pos))) => {
                    format!(
                        "NO SAFE STEP: CLEAR {}",
                        short_offset(self.scene.hero_pos, pos)
                    )
                }
                (None, Some(WayOut::None)) => "NO SAFE STEP".to_owned(),
                (None, _) => "STEP AWAY".to_owned(),
            });
        }

        let harm = format!("IN {}", self.scene.hazard.as_ref()?.to_uppercase());
        Some(match (steps, self.way_out) {
            (Some(steps), _) => format!("{harm}: GO {steps}"),
            (None, Some(&WayOut::Refuge(pos))) => {
                format!("{harm}: CLEAR {}", short_offset(self.scene.hero_pos, pos))
            }
            (None, _) => harm,
        })
    }

    fn condition_labels(&self) -> Vec<Line<'static>> {
        let mut labels = Vec::new();
        for badge in &self.scene.badges {
            let span = badge_span(badge, self.scene.turn, self.theme);
            labels.push(Span::styled(format!(" {} ", span.content), span.style.reversed()).into());
        }
        labels
    }

    fn meter_labels(&self, meters: &[Meter]) -> Vec<Line<'static>> {
        let theme = self.theme;
        let mut labels = Vec::new();
        for meter in meters {
            let (name_style, value_style) = if meter.ready {
                (theme.strong, theme.good.bold())
            } else {
                (theme.muted, Style::new())
            };
            labels.push(Line::from(vec![
                Span::styled(format!(" {} ", meter.name), name_style),
                Span::styled(format!("{} ", meter.value), value_style),
            ]));
        }
        labels
    }

    /// Joins labels with dots.
    fn joined(&self, labels: &[Line<'static>]) -> Line<'static> {
        let mut line = Line::default();
        for label in labels {
            if !line.spans.is_empty() {
                line.push_span(Span::styled("·", self.theme.border));
            }
            line.spans.extend(label.spans.iter().cloned());
        }
        line
    }

    /// Draws a line at the left of an edge, with nothing of the border's or the map's style.
    fn put(&self, line: Line, edge: Rect, buffer: &mut Buffer) {
        let area = Rect {
            width: line.width().min(edge.width.into()) as u16,
            ..edge
        };
        Clear.render(area, buffer);
        line.style(self.theme.base).render(area, buffer);
    }

    fn put_at_right(&self, line: Line, edge: Rect, buffer: &mut Buffer) {
        let width = line.width().min(edge.width.into()) as u16;
        self.put(
            line,
            Rect {
                x: edge.right() - width,
                width,
                ..edge
            },
            buffer,
        );
    }
}

fn compass_points(dirs: &[Dir]) -> String {
    let points: Vec<&str> = dirs.iter().map(|&dir| compass_point(dir)).collect();
    points.join(" ")
}

/// "2 S 1 E".
fn short_offset(from: Pos, to: Pos) -> String {
    let distances = [
        (from.y - to.y, 'N'),
        (to.y - from.y, 'S'),
        (to.x - from.x, 'E'),
        (from.x - to.x, 'W'),
    ];
    let mut parts = Vec::new();
    for (cells, point) in distances {
        if cells > 0 {
            parts.push(format!("{cells} {point}"));
        }
    }
    parts.join(" ")
}

fn compass_point(dir: Dir) -> &'static str {
    match dir {
        Dir::Up => "N",
        Dir::UpRight => "NE",
        Dir::Right => "E",
        Dir::DownRight => "SE",
        Dir::Down => "S",
        Dir::DownLeft => "SW",
        Dir::Left => "W",
        Dir::UpLeft => "NW",
    }
}

/// Keeps the first labels that fit in `room` columns, with one column before each.
fn keep_fitting(labels: &mut Vec<Line>, room: usize) {
    let mut used = 0;
    labels.retain(|label| {
        used += 1 + label.width();
        used <= room
    });
}
