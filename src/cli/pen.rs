//! Bars, columns and numbers in plain text.

use unicode_width::UnicodeWidthStr;

use crate::config::settings::Charset;
use crate::text::{BARS, sparkline};
use crate::ui::Capabilities;

/// Of a report.
pub const WIDTH: usize = 79;

/// The characters that a report is drawn with.
#[derive(Clone, Copy)]
pub struct Pen {
    /// From an empty cell to a full one, upwards and rightwards.
    rising: &'static [char],
    growing: &'static [char],
    line: &'static str,
    axis: char,
    pub dot: char,
    pub plus_minus: &'static str,
    pub progress: &'static str,
}

const UNICODE: Pen = Pen {
    rising: &BARS,
    growing: &[' ', '▏', '▎', '▍', '▌', '▋', '▊', '▉', '█'],
    line: "─",
    axis: '│',
    dot: '·',
    plus_minus: "±",
    progress: "█░",
};

const ASCII: Pen = Pen {
    rising: &[' ', '.', ':', '#'],
    growing: &[' ', '#'],
    line: "-",
    axis: '|',
    dot: '-',
    plus_minus: "+/-",
    progress: "#-",
};

impl Pen {
    pub fn for_charset(charset: Charset) -> Self {
        match charset {
            Charset::Unicode => UNICODE,
            Charset::Auto if Capabilities::detect(|name| std::env::var(name).ok()).unicode => {
                UNICODE
            }
            Charset::Auto | Charset::Ascii => ASCII,
        }
    }

    pub fn heading(self, title: &str, width: usize) -> String {
        format!(
            "{title} {}",
            self.line.repeat(width.saturating_sub(title.width() + 1))
        )
    }

    /// Exactly `width` cells, of which `top` would fill all.
    pub fn bar(self, value: u64, top: u64, width: usize) -> String {
        let steps = self.growing.len() - 1;
        let filled = (value * (width * steps) as u64).div_ceil(top.max(1)) as usize;
        (0..width)
            .map(|cell| self.growing[filled.saturating_sub(cell * steps).min(steps)])
            .collect()
    }

    /// A column for each value, `step` cells apart, with `top` written beside the highest row.
    pub fn columns(self, values: &[u64], height: usize, step: usize, top: &str) -> Vec<String> {
        let widened = |cell: char| format!("{:step$}", cell.to_string().repeat((step - 1).max(1)));
        let draw = |(index, row): (usize, String)| {
            let label = if index == 0 { top } else { "" };
            format!(
                "{label:>6} {}{}",
                self.axis,
                row.chars().map(widened).collect::<String>()
            )
        };
        sparkline(values, height, self.rising)
            .into_iter()
            .enumerate()
            .map(draw)
            .collect()
    }
}

/// "12,345".
pub fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

pub fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

/// "1,000 games".
pub fn tallied(count: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(count),
        if count == 1 { "" } else { "s" }
    )
}
