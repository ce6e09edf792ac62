//! What a front end tells the app: how much fitted, and what the mouse is on.
//!
//! All of it is optional. The defaults suit a front end that lays nothing out.

use crate::grid::Pos;
use crate::input::Key;

/// The rows that a page key moves by, until a front end says how many it shows.
const DEFAULT_PAGE_ROWS: usize = 10;

/// What a front end found out while it drew a frame.
#[derive(Clone, Copy, Debug)]
pub struct DrawReport {
    pub limits: DisplayLimits,
    /// The part of the top screen that was shown, if that screen can scroll.
    pub window: Option<ScrollWindow>,
}

/// How much the display has room for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DisplayLimits {
    /// Whether it is too small to show the game at all. No turn is played then.
    pub is_too_small: bool,
    /// The columns of the status line.
    pub status_width: usize,
    /// The rows of text in the dashboard's log pane.
    pub log_pane_rows: usize,
    /// Whether there is room for a sidebar, and the open one leaves nothing out.
    pub sidebar_is_enough: bool,
}

impl Default for DisplayLimits {
    fn default() -> Self {
        Self {
            is_too_small: false,
            status_width: usize::MAX,
            log_pane_rows: 1,
            sidebar_is_enough: false,
        }
    }
}

/// The part of a list or a page that is in sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScrollWindow {
    /// The first row in sight.
    pub top: usize,
    /// How many rows there is room for.
    pub shown: usize,
    /// How many rows there are in all.
    pub total: usize,
}

impl Default for ScrollWindow {
    fn default() -> Self {
        Self {
            top: 0,
            shown: DEFAULT_PAGE_ROWS,
            total: 0,
        }
    }
}

impl ScrollWindow {
    /// Returns the `top` at which the last row comes into sight.
    pub fn last_top(self) -> usize {
        self.total.saturating_sub(self.shown)
    }

    /// Whether some rows are out of sight.
    pub fn overflows(self) -> bool {
        self.total > self.shown
    }
}

/// What the mouse is on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MouseTarget {
    /// The hint for this key.
    Hint(Key),
    /// A cell of the map.
    Cell(Pos),
    /// A row of a list, counted as the list's cursor counts.
    Row(usize),
    /// The place of this step on a recording's timeline.
    Step(u64),
    /// A part of a menu that is not a row.
    MenuFrame,
    LogPane,
    /// The sidebar or the stats bar.
    HeroPane,
    Nothing,
}
