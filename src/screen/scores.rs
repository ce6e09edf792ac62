//! The tables of scores, with a cursor on one run.

use unicode_width::UnicodeWidthStr;

use super::feedback::ScrollWindow;
use crate::input::Scroll;
use crate::store::scores::ScoreTable;

/// A page key moves this much less than a windowful, for a table's gap, title and heading.
const ROWS_ABOVE_A_TABLE: usize = 3;

/// One line of the tables.
#[derive(Debug)]
pub struct ScoreRow {
    pub kind: ScoreRowKind,
    pub text: String,
    /// The same without columns, for a listener. It is empty for a line that only lays the table out.
    pub in_words: String,
}

/// What a line of the tables is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScoreRowKind {
    /// The empty line before a table.
    Gap,
    Title,
    /// The names of the columns.
    Heading,
    /// A run, with its position among all the runs.
    Run(usize),
}

/// Where a run is in the list, and which files are its own.
#[derive(Debug)]
struct ListedRun {
    row: usize,
    file_stem: String,
}

/// All tables as one list. It is built once, so that a key costs the same however long it is.
#[derive(Debug, Default)]
pub struct ScoreList {
    /// Paragraphs above the tables.
    pub remarks: Vec<String>,
    pub rows: Vec<ScoreRow>,
    /// The width of the longest row.
    pub width: usize,
    /// The cursor's position among the runs.
    pub cursor: usize,
    pub window: ScrollWindow,
    runs: Vec<ListedRun>,
}

impl ScoreList {
    pub fn new(tables: &[ScoreTable], remarks: Vec<String>) -> Self {
        let mut list = Self {
            remarks,
            ..Self::default()
        };
        for table in tables {
            list.add_table(table);
        }
        list
    }

    fn add_table(&mut self, table: &ScoreTable) {
        if !self.rows.is_empty() || !self.remarks.is_empty() {
            self.add_row(ScoreRowKind::Gap, String::new(), String::new());
        }
        self.add_row(
            ScoreRowKind::Title,
            table.title.clone(),
            table.title.clone(),
        );

        let mut lines = table.lines().into_iter();
        if let Some(heading) = lines.next() {
            self.add_row(ScoreRowKind::Heading, heading, String::new());
        }
        for (run, line) in table.runs.iter().zip(lines) {
            let position = self.runs.len();
            self.runs.push(ListedRun {
                row: self.rows.len(),
                file_stem: run.stem.clone(),
            });
            let in_words = format!(
                "Score {}, {}, floor {}. {}",
                run.score,
                run.name_and_class(),
                run.depth,
                run.ending
            );
            self.add_row(ScoreRowKind::Run(position), line, in_words);
        }
    }

    fn add_row(&mut self, kind: ScoreRowKind, text: String, in_words: String) {
        self.width = self.width.max(text.width());
        self.rows.push(ScoreRow {
            kind,
            text,
            in_words,
        });
    }

    /// Returns the index in `rows` of the run under the cursor.
    pub fn chosen_row(&self) -> Option<usize> {
        self.runs.get(self.cursor).map(|run| run.row)
    }

    /// Returns the name, without an extension, of the files of the run under the cursor.
    pub fn chosen_file_stem(&self) -> Option<&str> {
        self.runs.get(self.cursor).map(|run| run.file_stem.as_str())
    }

    pub fn scroll(&mut self, scroll: Scroll) {
        let page = self.window.shown.saturating_sub(ROWS_ABOVE_A_TABLE);
        let last = self.runs.len().saturating_sub(1);
        self.cursor = scroll.apply(self.cursor, page, last);
    }
}
