//! One layer of TOML: its valid values, and where each is written.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::Value;
use toml::de::DeTable;

use super::checker::Checker;
use super::merge::merge_tables;
use super::problem::{ConfigProblem, MAX_PROBLEMS, Place};
use super::schema;
use super::source_text::{self, SourceText};
use super::tree::{SettingPath, leaves, value_at};

/// A text is parsed again without a broken line at most this many times.
const MAX_RETRIES: usize = 20;

/// Where a layer comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerKind {
    Ruleset,
    ShippedMod,
    Mod,
    UserFile,
    SetOption,
}

#[derive(Debug)]
pub struct ConfigLayer {
    pub kind: LayerKind,
    /// The valid values, in canonical form.
    pub tree: Value,
    /// The schema of the sections that the layer has.
    pub schema: Value,
    /// The text of each file, and of each part of a file, that went into the layer.
    sources: Vec<SourceText>,
    /// Where each setting is written, whether its value is valid or not.
    locations: BTreeMap<SettingPath, Location>,
}

/// A byte in one of a layer's sources. What is written later sorts later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    source: usize,
    offset: usize,
}

impl ConfigLayer {
    pub fn parse(source: &SourceText, kind: LayerKind, problems: &mut Vec<ConfigProblem>) -> Self {
        let schema_for = |table: &DeTable| schema::partial(|section| table.contains_key(section));
        let mut parts = Vec::new();
        for part in source_text::split_at_repeated_tables(&source.text) {
            parts.push(Self::parse_part(source, part, kind, schema_for, problems));
        }
        Self::join_all(parts, problems).expect("every text has a part")
    }

    /// Parses the bytes `part` of `source`, and checks them against what `schema_for` returns.
    pub fn parse_part(
        source: &SourceText,
        part: Range<usize>,
        kind: LayerKind,
        schema_for: impl FnOnce(&DeTable) -> Value,
        problems: &mut Vec<ConfigProblem>,
    ) -> Self {
        let mut checker = Checker::new(source, problems);
        // The padding makes the parser's offsets those of the whole source.
        let mut text = " ".repeat(part.start) + &source.text[part];

        // The parser may give up on all that follows a broken line, so it runs again without it.
        let mut retries = 0;
        let table = loop {
            let (table, mut errors) = DeTable::parse_recoverable(&text);
            errors.sort_by_key(offset_of);
            let Some(first_error) = errors.first() else {
                break table;
            };

            let line = source.line_span(offset_of(first_error));
            let can_skip_line = text.get(line.clone()).is_some_and(is_self_contained);
            if !can_skip_line || retries == MAX_RETRIES {
                for error in &errors {
                    checker.report_syntax_error(offset_of(error), error.message());
                }
                break table;
            }
            checker.report_syntax_error(offset_of(first_error), first_error.message());
            text.replace_range(line.clone(), &" ".repeat(line.len()));
            retries += 1;
        };

        let schema = schema_for(table.get_ref());
        let checked = checker.check(table.get_ref(), &schema);
        let offsets = checked.offsets.into_iter();
        Self {
            kind,
            tree: checked.tree,
            schema,
            sources: vec![source.clone()],
            locations: offsets
                .map(|(path, offset)| (path, Location { source: 0, offset }))
                .collect(),
        }
    }

    /// Makes one layer of the files of a folder, or of the parts of a file. The later wins.
    pub fn join_all(layers: Vec<Self>, problems: &mut Vec<ConfigProblem>) -> Option<Self> {
        let mut layers = layers.into_iter();
        let mut joined = layers.next()?;
        for later in layers {
            joined.warn_of_repeats(&later, problems);
            joined.append(later);
        }
        Some(joined)
    }

    fn warn_of_repeats(&self, later: &Self, problems: &mut Vec<ConfigProblem>) {
        let paths = leaves(&later.tree).into_iter().map(|(path, _)| path);
        for path in paths.filter(|path| self.sets(path)).take(MAX_PROBLEMS) {
            let earlier_place = self.place(&path);
            let later_place = later.place(&path);
            let loser = if earlier_place.origin == later_place.origin {
                earlier_place.brief()
            } else {
                earlier_place.origin
            };
            let message = format!("`{}` is set twice: this wins over {loser}", path.join("."));
            problems.push(ConfigProblem::warning(later_place, message));
        }
    }

    fn append(&mut self, later: Self) {
        for (path, mut location) in later.locations {
            location.source += self.sources.len();
            self.locations.insert(path, location);
        }
        self.sources.extend(later.sources);
        merge_tables(&mut self.tree, &later.tree);
        merge_tables(&mut self.schema, &later.schema);
    }

    /// Whether the layer has a valid value at `path`.
    pub fn sets(&self, path: &[String]) -> bool {
        value_at(&self.tree, path).is_some()
    }

    /// Whether `path` is written in the layer, even with a value that was refused.
    pub fn mentions(&self, path: &[String]) -> bool {
        self.locations.contains_key(path)
    }

    /// Returns where `path` is written, or the layer's start if it is not.
    pub fn location(&self, path: &[String]) -> Location {
        self.locations.get(path).copied().unwrap_or_default()
    }

    pub fn place(&self, path: &[String]) -> Place {
        let location = self.location(path);
        self.sources[location.source].place(location.offset)
    }

    /// Returns the place of a row and column, both from 0, inside the string at `path`.
    pub fn place_in_text(&self, path: &[String], (row, column): (usize, usize)) -> Place {
        let location = self.location(path);
        let source = &self.sources[location.source];
        source.place(source.offset_in_string(location.offset, row, column))
    }

    /// Takes out the setting at `path`, or the whole list that it is in.
    pub fn remove(&mut self, path: &[String]) {
        remove_from(&mut self.tree, path);
    }
}

fn remove_from(table: &mut Value, path: &[String]) {
    let Some((name, rest)) = path.split_first() else {
        return;
    };
    if !rest.is_empty() && table[name].is_object() {
        remove_from(&mut table[name], rest);
    } else if let Some(fields) = table.as_object_mut() {
        fields.remove(name);
    }
}

fn offset_of(error: &toml::de::Error) -> usize {
    error.span().map_or(0, |span| span.start)
}

/// Whether the lines after this one mean the same without it: it is no heading, and it opens no
/// list, table or long string.
fn is_self_contained(line: &str) -> bool {
    // The punctuation begins the comments of other languages, and Markdown's fences.
    let can_begin = |c: char| c.is_alphabetic() || !c.is_ascii() || ";/`~".contains(c);
    let count = |bracket: char| line.matches(bracket).count();
    line.trim_start().starts_with(can_begin)
        && count('[') == count(']')
        && count('{') == count('}')
        && !line.contains("\"\"\"")
        && !line.contains("'''")
}
