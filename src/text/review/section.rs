//! A section of the review, and how its rows are laid out.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::text::summary::FILE_WIDTH;
use crate::text::{MessageKind, wrap};

/// What separates a label from its text.
const LABEL_GAP: &str = "  ";

/// A titled list of rows. Its `Display` gives the form for the summary file.
#[derive(Clone, Debug, PartialEq)]
pub struct ReviewSection {
    pub title: &'static str,
    /// Whether the end screen shows it before the charts, as it does what explains a death or a win.
    pub comes_first: bool,
    pub rows: Vec<ReviewRow>,
}

/// A text that wraps beside its label.
#[derive(Clone, Debug, PartialEq)]
pub struct ReviewRow {
    label: String,
    text: String,
    /// The kind of message whose style the row takes, if any.
    kind: Option<MessageKind>,
    /// What a listener hears, if not the label and the text.
    in_words: Option<String>,
}

impl ReviewRow {
    pub fn new(label: impl ToString, text: impl Into<String>) -> Self {
        Self {
            label: label.to_string(),
            text: text.into(),
            kind: None,
            in_words: None,
        }
    }

    /// Gives the row other words for a listener. With none, it is not spoken.
    pub fn spoken_as(mut self, words: impl Into<String>) -> Self {
        self.in_words = Some(words.into());
        self
    }

    pub fn styled_as(mut self, kind: MessageKind) -> Self {
        self.kind = Some(kind);
        self
    }
}

impl ReviewSection {
    pub(super) fn new(title: &'static str, rows: Vec<ReviewRow>) -> Self {
        Self {
            title,
            comes_first: false,
            rows,
        }
    }

    /// Returns the rows without bars or columns, for a listener.
    pub fn rows_in_words(&self) -> impl Iterator<Item = String> {
        self.rows.iter().map(|row| match &row.in_words {
            Some(words) => words.clone(),
            None if row.label.is_empty() => row.text.clone(),
            None => format!("{}: {}", row.label, row.text),
        })
    }

    /// Wraps the rows to `width` cells. Each line has a label, a text and the row's kind. The
    /// labels are equally wide, and blank where a row goes on from the line before.
    pub fn lines(&self, width: usize) -> Vec<(String, &str, Option<MessageKind>)> {
        let label_width = self
            .rows
            .iter()
            .map(|row| row.label.width())
            .max()
            .unwrap_or(0);
        let text_width = width.saturating_sub(label_width + LABEL_GAP.len());

        let mut lines = Vec::new();
        for row in &self.rows {
            for (index, text) in wrap(&row.text, text_width).into_iter().enumerate() {
                let label = if index == 0 { row.label.as_str() } else { "" };
                let padding = " ".repeat(label_width - label.width());
                let label = format!("{padding}{label}{LABEL_GAP}");
                lines.push((label, text, row.kind));
            }
        }
        lines
    }
}

impl fmt::Display for ReviewSection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n{}", self.title)?;
        for (label, text, _) in self.lines(FILE_WIDTH) {
            writeln!(f, "{label}{text}")?;
        }
        Ok(())
    }
}
