//! Draws small bar charts out of characters.

/// The Unicode characters for a cell of a bar, from empty to full.
pub const UNICODE_BAR_LEVELS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// Draws one bar for each value, and returns the `height` rows from the top down.
/// `levels` holds the characters for a cell, from empty to full.
pub fn sparkline(values: &[u64], height: usize, levels: &[char]) -> Vec<String> {
    let highest = values.iter().copied().max().unwrap_or(0).max(1);
    let steps_per_cell = levels.len() - 1;
    let steps_per_full_bar = (height * steps_per_cell) as u128;

    let cell = |value: u64, row_from_bottom: usize| {
        // Rounding up makes every value above zero visible.
        let bar_steps = (u128::from(value) * steps_per_full_bar).div_ceil(highest.into()) as usize;
        let steps_in_cell = bar_steps.saturating_sub(row_from_bottom * steps_per_cell);
        levels[steps_in_cell.min(steps_per_cell)]
    };
    (0..height)
        .rev()
        .map(|row| values.iter().map(|&value| cell(value, row)).collect())
        .collect()
}
