//! What is written along the edges of the map, so that it shows without a sidebar too.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::stats::badge_text;
use crate::scene::{Attitude, Figure, Meter, Scene};
use crate::ui::Theme;
use crate::ui::spans::health_bar;

pub struct MapBorder<'a> {
    pub scene: &'a Scene,
    pub bordered: bool,
    /// It lists the allies, and what each monster is about to do.
    pub has_sidebar: bool,
    pub theme: &'a Theme,
}

impl MapBorder<'_> {
    fn figures(&self, attitude: Attitude) -> impl Iterator<Item = &Figure> {
        self.scene
            .monsters
            .iter()
            .filter(move |figure| figure.attitude == attitude && !self.has_sidebar)
    }

    /// Announced blows, and the hero's conditions.
    fn warnings(&self) -> Line<'static> {
        let Self { scene, theme, .. } = self;
        let blows = self
            .figures(Attitude::Striking)
            .map(|it| (format!("{}: {}", it.name, it.state), theme.danger));
        let badges = scene.badges.iter().map(|it| {
            (
                badge_text(it, scene.turn),
                if it.harmful { theme.danger } else { theme.good },
            )
        });
        let spans = blows.chain(badges).flat_map(|(text, style)| {
            [
                Span::raw(" "),
                Span::styled(format!(" {text} "), style.reversed()),
            ]
        });
        spans.skip(1).collect()
    }

    fn meter(&self, meter: &Meter) -> Line<'static> {
        let theme = self.theme;
        let (name, value) = if meter.ready {
            (theme.strong, theme.good.bold())
        } else {
            (theme.muted, theme.base)
        };
        Line::from(vec![
            Span::styled(format!(" {} ", meter.name), name.not_dim()),
            Span::styled(format!("{} ", meter.value), value.not_dim()),
        ])
    }

    fn ally(&self, ally: &Figure) -> Line<'static> {
        let [full, empty] = health_bar(ally.health_percent, self.theme);
        Line::from(vec![
            Span::styled(format!(" {} ", ally.name), self.theme.good),
            full,
            empty,
            Span::raw(" "),
        ])
    }
}

impl Widget for MapBorder<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { scene, theme, .. } = self;
        let title = match scene.region.as_str() {
            _ if !self.bordered => String::new(),
            "" => format!("Depth {}", scene.depth),
            region => format!("Depth {} · {region}", scene.depth),
        };
        if self.bordered {
            theme.block(&title).render(area, buffer);
        }
        let edges = area.inner(Margin::new(self.bordered.into(), 0));
        let (Some(top), Some(bottom)) = (edges.rows().next(), edges.rows().next_back()) else {
            return;
        };
        let warnings = self.warnings();
        let taken = [
            if self.bordered {
                Span::raw(&title).width() + 3
            } else {
                top.width.into()
            },
            warnings.width() + 1,
        ];
        warnings.render(bottom, buffer);

        // At the right of the top edge while there is room, and then of the bottom one.
        let allies = self.figures(Attitude::Ally).map(|ally| self.ally(ally));
        let mut labels = scene
            .meters
            .iter()
            .map(|meter| self.meter(meter))
            .chain(allies)
            .peekable();
        for (row, taken) in [top, bottom].into_iter().zip(taken) {
            let mut line = Line::default();
            while let Some(label) =
                labels.next_if(|label| taken + line.width() + label.width() < row.width.into())
            {
                line.spans
                    .extend((line.width() > 0).then(|| Span::styled("·", theme.border)));
                line.spans.extend(label.spans);
            }
            line.right_aligned().render(row, buffer);
        }
    }
}
