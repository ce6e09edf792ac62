//! Where each pane goes.

use ratatui::layout::{Margin, Rect, Size};

use crate::config::settings::{Layout, Visibility};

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
    pub fn new(screen: Rect, layout: &Layout, sidebar_toggled: bool, map_height: u16) -> Self {
        let bordered = screen.width >= BORDERS_FROM.width && screen.height >= BORDERS_FROM.height;
        let border = if bordered { 2 } else { 0 };
        let (status, stats) = (u16::from(layout.show_status), u16::from(layout.show_stats));
        let shared = screen.height.saturating_sub(status + stats + 2 * border);
        let log_lines = match layout.log_lines {
            0 => (shared / 5).clamp(2, 6).max(shared.saturating_sub(map_height.max(24))),
            lines => lines,
        };
        let log = if layout.show_log { log_lines.min(shared.saturating_sub(MIN_MAP.height)) + border } else { 0 };
        let map = screen.height.saturating_sub(status + stats + log);

        let sidebar_fits = bordered && screen.width >= layout.sidebar_width + MIN_MAP.width;
        let wanted = layout.sidebar == Visibility::Always
            || (layout.sidebar == Visibility::Auto && screen.width >= SIDEBAR_FROM);
        let sidebar = if sidebar_fits && wanted != sidebar_toggled { layout.sidebar_width } else { 0 };
        let rows = |y: u16, height: u16| Rect::new(0, y, screen.width, height);
        Self {
            status: rows(0, 1),
            map: Rect::new(0, status, screen.width - sidebar, map),
            sidebar: Rect::new(screen.width - sidebar, status, sidebar, map),
            stats: rows(status + map, stats),
            log: rows(status + map + stats, log),
            bordered,
            sidebar_fits,
        }
    }

    pub fn inside(&self, pane: Rect) -> Rect {
        if self.bordered { pane.inner(Margin::new(1, 1)) } else { pane }
    }
}
