//! Draws the headings, bars and column charts of a report in plain text.

use unicode_width::UnicodeWidthStr;

use super::common::terminal_capabilities;
use crate::config::settings::Charset;
use crate::text::{UNICODE_BAR_LEVELS, sparkline};

/// The width of a report in columns.
pub const REPORT_WIDTH: usize = 79;

/// The characters that a report is drawn with.
#[derive(Clone, Copy)]
pub struct ChartStyle {
    /// The cells of a column, from empty to full.
    column_cells: &'static [char],
    /// The cells of a horizontal bar, from empty to full.
    bar_cells: &'static [char],
    rule: &'static str,
    axis: char,
    pub separator: char,
    pub plus_minus: &'static str,
    /// The full and the empty cell of a progress bar.
    pub progress_cells: &'static str,
}

const UNICODE: ChartStyle = ChartStyle {
    column_cells: &UNICODE_BAR_LEVELS,
    bar_cells: &[' ', '▏', '▎', '▍', '▌', '▋', '▊', '▉', '█'],
    rule: "─",
    axis: '│',
    separator: '·',
    plus_minus: "±",
    progress_cells: "█░",
};

const ASCII: ChartStyle = ChartStyle {
    column_cells: &[' ', '.', ':', '#'],
    bar_cells: &[' ', '#'],
    rule: "-",
    axis: '|',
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

    /// Draws a column for each value, `spacing` cells apart. `top_label` stands beside the highest row.
    pub fn columns(
        self,
        values: &[u64],
        height: usize,
        spacing: usize,
        top_label: &str,
    ) -> Vec<String> {
        // A gap is left between the columns if there is room for one.
        let column_width = (spacing - 1).max(1);
        let rows = sparkline(values, height, self.column_cells);

        let mut lines = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let label = if index == 0 { top_label } else { "" };
            let mut line = format!("{label:>6} {}", self.axis);
            for cell in row.chars() {
                let column = cell.to_string().repeat(column_width);
                line += &format!("{column:spacing$}");
            }
            lines.push(line);
        }
        lines
    }
}
