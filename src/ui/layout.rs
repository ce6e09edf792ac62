//! Decides where each pane and overlay goes.

use ratatui::layout::{Constraint, Layout, Margin, Position, Rect, Size};

use super::camera::CellWidth;
use crate::config::settings::{LayoutSettings, Visibility};

/// The smallest terminal that the game can be played on.
pub const MIN_SIZE: Size = Size::new(40, 12);
/// On a smaller terminal the panes give up their borders.
const MIN_SIZE_FOR_BORDERS: Size = Size::new(50, 18);
/// From this width on, `layout.sidebar = "auto"` shows the sidebar.
const AUTO_SIDEBAR_WIDTH: u16 = 100;
/// A map with fewer columns keeps narrow cells, however small the floor is.
const MIN_COLUMNS_FOR_WIDE_CELLS: u16 = 120;
/// The sidebar and the log always leave the map this much.
const MIN_MAP: Size = Size::new(34, 5);
/// The map keeps this many rows even if the floor has fewer, so that the log's height stays the same.
const USUAL_FLOOR_HEIGHT: u16 = 24;
/// The log's basic share of the rows is one in this many, within these bounds. It also gets
/// the rows that the map does not need.
const ROWS_PER_LOG_LINE: u16 = 5;
const MIN_LOG_SHARE: u16 = 2;
const MAX_LOG_SHARE: u16 = 6;
/// The left and right borders of a pane.
const BORDER_COLUMNS: u16 = 2;
/// Unless the settings ask for more, the log has at most this many lines.
const MAX_LOG_LINES: u16 = 10;
/// On a terminal that is large enough for wide cells, spare columns widen the sidebar up to this.
const ROOMY_SIDEBAR_WIDTH: u16 = 44;

/// A menu beside the map leaves this many columns free on each side of the hero.
const FIGHT_COLUMNS: u16 = 5;

/// The areas of the dashboard. A hidden pane is empty, and a pane includes its border.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Panes {
    pub status: Rect,
    pub map: Rect,
    pub sidebar: Rect,
    pub stats: Rect,
    pub log: Rect,
    pub bordered: bool,
    pub cell_width: CellWidth,
    /// Whether there is room for the sidebar, shown or not.
    pub sidebar_fits: bool,
}

impl Panes {
    /// Divides the terminal. If the floor is smaller than the map pane, spare rows go to the log, and
    /// spare columns to the sidebar.
    pub fn new(screen: Rect, layout: &LayoutSettings, sidebar_toggled: bool, floor: Size) -> Self {
        let bordered = screen.width >= MIN_SIZE_FOR_BORDERS.width
            && screen.height >= MIN_SIZE_FOR_BORDERS.height;
        let border_rows = if bordered { 2 } else { 0 };
        let status_rows = if layout.show_status { 1 } else { 0 };
        let stats_rows = if layout.show_stats { 1 } else { 0 };

        // The map and the log share what the bars and their own two borders leave.
        let fixed_rows = status_rows + stats_rows + 2 * border_rows;
        let shared_rows = screen.height.saturating_sub(fixed_rows);
        let log_rows = if layout.show_log {
            log_lines(layout, shared_rows, floor.height) + border_rows
        } else {
            0
        };

        let sidebar_fits = bordered && screen.width >= layout.sidebar_width + MIN_MAP.width;
        let sidebar_by_setting = layout.sidebar == Visibility::Always
            || (layout.sidebar == Visibility::Auto && screen.width >= AUTO_SIDEBAR_WIDTH);
        let sidebar_wanted = if sidebar_toggled {
            !sidebar_by_setting
        } else {
            sidebar_by_setting
        };
        let mut sidebar_width = if sidebar_fits && sidebar_wanted {
            layout.sidebar_width
        } else {
            0
        };

        let map_columns = screen.width.saturating_sub(sidebar_width + BORDER_COLUMNS);
        let wide_floor = 2 * floor.width;
        let cell_width = match layout.wide_cells {
            Visibility::Always => CellWidth::Double,
            Visibility::Auto if map_columns >= wide_floor.max(MIN_COLUMNS_FOR_WIDE_CELLS) => {
                CellWidth::Double
            }
            Visibility::Auto | Visibility::Never => CellWidth::Single,
        };
        if sidebar_width > 0 && cell_width == CellWidth::Double {
            let spare = map_columns.saturating_sub(wide_floor);
            sidebar_width += spare.min(ROOMY_SIDEBAR_WIDTH.saturating_sub(sidebar_width));
        }

        let [status, middle, stats, log] = Layout::vertical([
            Constraint::Length(status_rows),
            Constraint::Fill(1),
            Constraint::Length(stats_rows),
            Constraint::Length(log_rows),
        ])
        .areas(screen);
        let [map, sidebar] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(sidebar_width)])
                .areas(middle);
        Self {
            // Without a row of its own, the status line lies over the top of the map.
            status: Rect {
                height: 1,
                ..status
            },
            map,
            sidebar,
            stats,
            log,
            bordered,
            cell_width,
            sidebar_fits,
        }
    }

    /// Returns the box on whose border the hints go. Without borders they have no place.
    pub fn hint_box(&self) -> Rect {
        if self.bordered { self.log } else { Rect::ZERO }
    }

    /// Returns the status line and the map's top border. A long status overflows onto that border.
    pub fn status_with_spare_row(&self) -> Rect {
        let has_border_below = self.bordered && self.map.y == self.status.bottom();
        Rect {
            height: if has_border_below { 2 } else { 1 },
            ..self.status
        }
    }

    /// Returns the area for the floor. Without borders, the map pane's last row is kept for labels.
    pub fn viewport(&self) -> Rect {
        let mut area = self.inside(self.map);
        if !self.bordered {
            area.height = area.height.saturating_sub(1);
        }
        area
    }

    /// Returns `pane` without its border.
    pub fn inside(&self, pane: Rect) -> Rect {
        if self.bordered {
            pane.inner(Margin::new(1, 1))
        } else {
            pane
        }
    }
}

/// Returns how many of the `shared_rows` go to the log's text.
fn log_lines(layout: &LayoutSettings, shared_rows: u16, floor_height: u16) -> u16 {
    // A setting of 0 leaves the choice to the game.
    let wanted = if layout.log_lines == 0 {
        let fair_share = (shared_rows / ROWS_PER_LOG_LINE).clamp(MIN_LOG_SHARE, MAX_LOG_SHARE);
        let unused_by_map = shared_rows.saturating_sub(floor_height.max(USUAL_FLOOR_HEIGHT));
        fair_share.max(unused_by_map).min(MAX_LOG_LINES)
    } else {
        layout.log_lines
    };
    wanted.min(shared_rows.saturating_sub(MIN_MAP.height))
}

/// Where an overlay may open. The status line stays in sight, since it tells what a choice did.
#[derive(Clone, Copy, Debug)]
pub struct OverlayArea {
    /// All of the terminal below the status line.
    pub whole: Rect,
    over_map: Rect,
    above_stats: Rect,
}

impl OverlayArea {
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

    /// Returns the wider part of the map to the left or to the right of the fight around `hero`.
    pub fn beside(self, hero: Position) -> Rect {
        let map = self.over_map;
        let left_width = hero.x.saturating_sub(map.x + FIGHT_COLUMNS);
        let right_width = map.right().saturating_sub(hero.x + 1 + FIGHT_COLUMNS);
        if left_width > right_width {
            Rect {
                width: left_width,
                ..map
            }
        } else {
            Rect {
                x: map.right() - right_width,
                width: right_width,
                ..map
            }
        }
    }

    /// Places a box of this size, or as much of it as fits.
    ///
    /// It covers the sidebar, and then the stats bar, only if it must.
    pub fn place(self, width: usize, height: usize) -> Rect {
        let holds_box = |area: &Rect| width <= area.width.into() && height <= area.height.into();
        let area = [self.over_map, self.above_stats]
            .into_iter()
            .find(holds_box)
            .unwrap_or(self.whole);

        let width = width.min(area.width.into()) as u16;
        let height = height.min(area.height.into()) as u16;
        area.centered(Constraint::Length(width), Constraint::Length(height))
    }
}
