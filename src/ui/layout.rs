//! Where each pane goes.

use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};

use crate::config::settings::{LayoutSettings, Visibility};

pub const MIN_SIZE: Size = Size::new(40, 12);
/// Below this the panes give up their borders.
const BORDERS_FROM: Size = Size::new(50, 18);
const SIDEBAR_FROM: u16 = 100;
const MIN_MAP: Size = Size::new(34, 5);

/// A hidden pane is empty. The map, the sidebar and the log include their borders.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Panes {
    pub status: Rect,
    pub map: Rect,
    pub sidebar: Rect,
    pub stats: Rect,
    pub log: Rect,
    pub bordered: bool,
    /// Whether the sidebar could show at this size.
    pub sidebar_fits: bool,
}

impl Panes {
    /// `map_height` is that of the floor, so that rows it has no use for go to the log.
    pub fn new(
        screen: Rect,
        layout: &LayoutSettings,
        sidebar_toggled: bool,
        map_height: u16,
    ) -> Self {
        let bordered = screen.width >= BORDERS_FROM.width && screen.height >= BORDERS_FROM.height;
        let border = if bordered { 2 } else { 0 };
        let status = u16::from(layout.show_status);
        let stats = u16::from(layout.show_stats);
        let shared = screen.height.saturating_sub(status + stats + 2 * border);
        let log_lines = match layout.log_lines {
            0 => (shared / 5)
                .clamp(2, 6)
                .max(shared.saturating_sub(map_height.max(24))),
            lines => lines,
        };
        let log = if layout.show_log {
            log_lines.min(shared.saturating_sub(MIN_MAP.height)) + border
        } else {
            0
        };

        let sidebar_fits = bordered && screen.width >= layout.sidebar_width + MIN_MAP.width;
        let wanted = layout.sidebar == Visibility::Always
            || (layout.sidebar == Visibility::Auto && screen.width >= SIDEBAR_FROM);
        let sidebar = if sidebar_fits && wanted != sidebar_toggled {
            layout.sidebar_width
        } else {
            0
        };

        let rows = [
            Constraint::Length(status),
            Constraint::Fill(1),
            Constraint::Length(stats),
            Constraint::Length(log),
        ];
        let [status, middle, stats, log] = Layout::vertical(rows).areas(screen);
        let [map, sidebar] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(sidebar)]).areas(middle);
        // Without a row of its own, the status line lies over the top of the map.
        Self {
            status: Rect {
                height: 1,
                ..status
            },
            map,
            sidebar,
            stats,
            log,
            bordered,
            sidebar_fits,
        }
    }

    /// Without borders there is no place for hints.
    pub fn hint_window(&self) -> Rect {
        if self.bordered { self.log } else { Rect::ZERO }
    }

    pub fn inside(&self, pane: Rect) -> Rect {
        if self.bordered {
            pane.inner(Margin::new(1, 1))
        } else {
            pane
        }
    }
}

/// Where an overlay may open. The status line stays in sight, since it tells what a choice did.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub whole: Rect,
    over_map: Rect,
    above_stats: Rect,
}

impl Room {
    pub fn new(screen: Rect, panes: &Panes) -> Self {
        let whole = Rect {
            y: screen.y + 1,
            height: screen.height.saturating_sub(1),
            ..screen
        };
        Self {
            whole,
            over_map: panes.map.intersection(whole),
            above_stats: Rect {
                height: panes.map.bottom().saturating_sub(whole.y),
                ..whole
            },
        }
    }

    /// A box of this size, or as much of it as fits. It covers the sidebar and the stats bar only if it must.
    pub fn place(self, width: usize, height: usize) -> Rect {
        let holds = |room: &Rect| width <= room.width.into() && height <= room.height.into();
        let room = [self.over_map, self.above_stats]
            .into_iter()
            .find(holds)
            .unwrap_or(self.whole);
        let width = width.min(room.width.into()) as u16;
        let height = height.min(room.height.into()) as u16;
        room.centered(Constraint::Length(width), Constraint::Length(height))
    }
}
