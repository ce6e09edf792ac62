//! Draws the headings and bars of a report in plain text.

use unicode_width::UnicodeWidthStr;

use super::common::terminal_capabilities;
use crate::config::settings::Charset;
use crate::text::{fitted_to_width, truncated};

/// The width of a report in columns.
pub const REPORT_WIDTH: usize = 79;

/// The characters that a report is drawn with.
#[derive(Clone, Copy)]
pub struct ChartStyle {
    /// The cells of a horizontal bar, from empty to full.
    bar_cells: &'static [char],
    rule: &'static str,
    ellipsis: &'static str,
    pub separator: char,
    pub plus_minus: &'static str,
    /// The full and the empty cell of a progress bar.
    pub progress_cells: &'static str,
}

const UNICODE: ChartStyle = ChartStyle {
    bar_cells: &[' ', '▏', '▎', '▍', '▌', '▋', '▊', '▉', '█'],
    rule: "─",
    ellipsis: "…",
    separator: '·',
    plus_minus: "±",
    progress_cells: "█░",
};

const ASCII: ChartStyle = ChartStyle {
    bar_cells: &[' ', '#'],
    rule: "-",
    ellipsis: "...",
    separator: '-',
    plus_minus: "+/-",
    progress_cells: "#-",
};

impl ChartStyle {
    pub fn for_charset(charset: Charset) -> Self {
        match charset {
            Charset::Unicode => UNICODE,
            Charset::Auto if terminal_capabilities().unicode => UNICODE,
            Charset::Auto | Charset::Ascii => ASCII,
        }
    }

    /// Follows `title` with a rule that fills up `width` columns.
    pub fn heading(self, title: &str, width: usize) -> String {
        let rule = self.rule.repeat(width.saturating_sub(title.width() + 1));
        format!("{title} {rule}")
    }

    /// Draws `value` as a bar in exactly `width` cells, all of which `max` would fill.
    pub fn bar(self, value: u64, max: u64, width: usize) -> String {
        let steps_per_cell = self.bar_cells.len() - 1;
        let all_steps = (width * steps_per_cell) as u64;
        let mut steps_left = (value * all_steps).div_ceil(max.max(1)) as usize;

        let mut bar = String::new();
        for _ in 0..width {
            let steps = steps_left.min(steps_per_cell);
            bar.push(self.bar_cells[steps]);
            steps_left -= steps;
        }
        bar
    }

    /// Pads or cuts `text` to exactly `width` cells, with an ellipsis where it is cut.
    pub fn elided(self, text: &str, width: usize) -> String {
        if text.width() <= width {
            return fitted_to_width(text, width);
        }
        let kept = truncated(text, width.saturating_sub(self.ellipsis.width()));
        fitted_to_width(&format!("{kept}{}", self.ellipsis), width)
    }
}
