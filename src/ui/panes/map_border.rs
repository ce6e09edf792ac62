//! The border of the map, with the labels that must be seen even without a sidebar.

use std::collections::VecDeque;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use crate::scene::{Attitude, Meter, Scene, SceneMonster};
use crate::ui::spans::{badge_span, health_bar};
use crate::ui::theme::Theme;
use crate::ui::window::titled_border;

/// The columns that a title takes besides its text: a space on each side, and a gap after it.
const TITLE_PADDING: usize = 3;

/// The floor's name at the top left, warnings at the bottom left, and meters and allies at the right.
pub struct MapBorder<'a> {
    pub scene: &'a Scene,
    pub bordered: bool,
    /// A sidebar lists the allies and the announced blows, so the border then leaves them out.
    pub has_sidebar: bool,
    pub theme: &'a Theme,
}

impl Widget for MapBorder<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let title = self.title();
        let mut edges = area;
        if self.bordered {
            titled_border(&title, self.theme).render(area, buffer);
            edges = area.inner(Margin::new(1, 0));
        }
        let Some(top) = edges.rows().next() else {
            return;
        };
        let bottom = edges.rows().next_back().unwrap_or(top);
        let width = usize::from(edges.width);

        let warnings = self.warnings();
        let bottom_room = width.saturating_sub(warnings.width() + 1);
        warnings.render(bottom, buffer);

        // The labels go on the top border while there is room, and then on the bottom one.
        let mut labels = self.labels();
        if self.bordered {
            let top_room = width.saturating_sub(title.width() + TITLE_PADDING);
            self.take_fitting(&mut labels, top_room).render(top, buffer);
        }
        self.take_fitting(&mut labels, bottom_room)
            .render(bottom, buffer);
    }
}

impl MapBorder<'_> {
    fn title(&self) -> String {
        let scene = self.scene;
        if scene.region.is_empty() {
            format!("Depth {}", scene.depth)
        } else {
            format!("Depth {} · {}", scene.depth, scene.region)
        }
    }

    /// Returns the monsters with this attitude, unless the sidebar lists them already.
    fn unlisted_monsters(&self, attitude: Attitude) -> Vec<&SceneMonster> {
        if self.has_sidebar {
            return Vec::new();
        }
        let monsters = self.scene.monsters.iter();
        monsters
            .filter(|monster| monster.attitude == attitude)
            .collect()
    }

    /// Returns the announced blows and the hero's conditions, as one line.
    fn warnings(&self) -> Line<'static> {
        let mut warnings = Vec::new();
        for monster in self.unlisted_monsters(Attitude::Striking) {
            let text = format!("{}: {}", monster.name, monster.state);
            warnings.push(Span::styled(text, self.theme.danger));
        }
        for badge in &self.scene.badges {
            warnings.push(badge_span(badge, self.scene.turn, self.theme));
        }

        let mut line = Line::default();
        for warning in warnings {
            if !line.spans.is_empty() {
                line.push_span(" ");
            }
            let padded = format!(" {} ", warning.content);
            line.push_span(Span::styled(padded, warning.style.reversed()));
        }
        line
    }

    /// Returns a label for each meter, and then one for each ally.
    fn labels(&self) -> VecDeque<Line<'static>> {
        let mut labels = VecDeque::new();
        for meter in &self.scene.meters {
            labels.push_back(self.meter_label(meter));
        }
        for ally in self.unlisted_monsters(Attitude::Ally) {
            labels.push_back(self.ally_label(ally));
        }
        labels
    }

    fn meter_label(&self, meter: &Meter) -> Line<'static> {
        let theme = self.theme;
        let (name_style, value_style) = if meter.ready {
            (theme.strong, theme.good.bold())
        } else {
            (theme.muted, theme.base)
        };
        Line::from(vec![
            Span::styled(format!(" {} ", meter.name), name_style.not_dim()),
            Span::styled(format!("{} ", meter.value), value_style.not_dim()),
        ])
    }

    fn ally_label(&self, ally: &SceneMonster) -> Line<'static> {
        let name = Span::styled(format!(" {} ", ally.name), self.theme.good);
        let [filled, empty] = health_bar(ally.health_percent, self.theme);
        Line::from(vec![name, filled, empty, Span::raw(" ")])
    }

    /// Takes labels from the front while they fit in `room` columns, and joins them with dots.
    fn take_fitting(&self, labels: &mut VecDeque<Line<'static>>, room: usize) -> Line<'static> {
        let mut line = Line::default().right_aligned();
        while let Some(label) = labels.pop_front() {
            if line.width() + label.width() >= room {
                labels.push_front(label);
                break;
            }
            if line.width() > 0 {
                line.push_span(Span::styled("·", self.theme.border));
            }
            line.spans.extend(label.spans);
        }
        line
    }
}
