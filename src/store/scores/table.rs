//! A table of scores, and its layout as lines of text.

use unicode_width::UnicodeWidthStr;

use super::Score;

const NAME_HEADING: &str = "Name";

/// Runs that are listed together, best first.
pub struct ScoreTable<'a> {
    pub title: String,
    pub runs: Vec<&'a Score>,
}

impl ScoreTable<'_> {
    /// Returns a line of headings, and then a line for each run.
    pub fn lines(&self) -> Vec<String> {
        let name_width = self
            .runs
            .iter()
            .map(|run| run.name_and_class().width())
            .fold(NAME_HEADING.width(), usize::max);

        let headings = ["#", "Score", NAME_HEADING, "Depth", "Turns", "Ending"];
        let mut lines = vec![format_row(headings, name_width)];
        for (index, run) in self.runs.iter().enumerate() {
            let place = if run.ranked {
                (index + 1).to_string()
            } else {
                "-".to_owned()
            };
            let cells: [&str; 6] = [
                &place,
                &run.score.to_string(),
                &run.name_and_class(),
                &run.depth.to_string(),
                &run.turns.to_string(),
                &run.ending,
            ];
            lines.push(format_row(cells, name_width));
        }
        lines
    }
}

fn format_row(cells: [&str; 6], name_width: usize) -> String {
    let [place, score, name, depth, turns, ending] = cells;
    // `format!` pads by characters, but a character of a name may be two columns wide.
    let padding = " ".repeat(name_width - name.width());
    format!("{place:>3} {score:>7}  {name}{padding}  {depth:>5} {turns:>6}  {ending}")
}
