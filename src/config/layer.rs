//! One layer of TOML: its valid values, and where each is written.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::Value;
use toml::de::DeTable;

use super::checker::Checker;
use super::problem::{MAX_PROBLEMS, Place, Problem};
use super::source::{self, Source};
use super::{schema, tree};

const MAX_RETRIES: usize = 20;

/// The names that lead to a setting. An entry of a list has its position as a name.
pub type Path = Vec<String>;

pub fn path(names: &[&str]) -> Path {
    names.iter().map(|&name| name.to_owned()).collect()
}

/// What stands at `path` in a tree of settings.
pub fn value_at<'a>(tree: &'a Value, path: &[String]) -> Option<&'a Value> {
    path.iter().try_fold(tree, |node, name| {
        node.get(name)
            .or_else(|| node.get(name.parse::<usize>().ok()?))
    })
}

/// Every value in `tree` that is not a table, with its path.
pub fn leaves(tree: &Value) -> Vec<(Path, &Value)> {
    if !tree.is_object() {
        return vec![(Path::new(), tree)];
    }
    let below = |(name, value)| {
        leaves(value)
            .into_iter()
            .map(move |(rest, leaf)| ([path(&[name]), rest].concat(), leaf))
    };
    tree::entries(tree).flat_map(below).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Ruleset,
    ShippedMod,
    Mod,
    UserFile,
    Set,
}

#[derive(Debug)]
pub struct Layer {
    pub role: Role,
    /// Only the valid values, in canonical form.
    pub tree: Value,
    /// Of the sections that the layer has.
    pub schema: Value,
    /// One for each file and part that was joined.
    sources: Vec<Source>,
    /// The source and the byte at which each setting is written, valid or not.
    offsets: BTreeMap<Path, (usize, usize)>,
}

impl Layer {
    pub fn parse(source: Source, role: Role, problems: &mut Vec<Problem>) -> Self {
        let schema_for = |table: &DeTable| schema::partial(|section| table.contains_key(section));
        let parts = source::parts(&source.text);
        let layers = Vec::from_iter(
            parts
                .into_iter()
                .map(|part| Self::parse_part(&source, part, role, schema_for, problems)),
        );
        layers
            .into_iter()
            .reduce(|layer, next| layer.join(next, problems))
            .expect("every text has a part")
    }

    pub fn parse_part(
        source: &Source,
        part: Range<usize>,
        role: Role,
        schema_for: impl FnOnce(&DeTable) -> Value,
        problems: &mut Vec<Problem>,
    ) -> Self {
        let mut checker = Checker::new(source, problems);
        let mut text = " ".repeat(part.start) + &source.text[part];
        // The parser may give up on all that follows a broken line, so it runs again without that line.
        let mut retries = 0..MAX_RETRIES;
        let table = loop {
            let (table, errors) = DeTable::parse_recoverable(&text);
            let mut errors: Vec<_> = errors
                .iter()
                .map(|error| (error.span().map_or(0, |span| span.start), error.message()))
                .collect();
            errors.sort_by_key(|&(offset, _)| offset);
            let spare = errors.first().map(|&(offset, _)| source.line_span(offset));
            let Some(line) = spare.filter(|line| {
                text.get(line.clone()).is_some_and(stands_alone) && retries.next().is_some()
            }) else {
                errors
                    .into_iter()
                    .for_each(|(offset, message)| checker.refuse_syntax(offset, message));
                break table;
            };
            checker.refuse_syntax(errors[0].0, errors[0].1);
            text.replace_range(line.clone(), &" ".repeat(line.len()));
        };
        let schema = schema_for(table.get_ref());
        let (tree, offsets) = checker.check(table.get_ref(), &schema);
        let offsets = offsets
            .into_iter()
            .map(|(path, offset)| (path, (0, offset)))
            .collect();
        Self {
            role,
            tree,
            schema,
            sources: vec![source.clone()],
            offsets,
        }
    }

    /// Makes one layer of two files of a folder, or two parts of a file.
    pub fn join(mut self, other: Self, problems: &mut Vec<Problem>) -> Self {
        for (path, _) in leaves(&other.tree)
            .iter()
            .filter(|(path, _)| self.sets(path))
            .take(MAX_PROBLEMS)
        {
            let earlier = self.place(path);
            let later = other.place(path);
            let place = if earlier.origin == later.origin {
                earlier.brief()
            } else {
                earlier.origin
            };
            problems.push(Problem::warning(
                later,
                format!("`{}` is set twice: this wins over {place}", path.join(".")),
            ));
        }
        let first = self.sources.len();
        self.offsets.extend(
            other
                .offsets
                .into_iter()
                .map(|(path, (source, at))| (path, (first + source, at))),
        );
        self.sources.extend(other.sources);
        tree::merge(&mut self.tree, other.tree);
        tree::merge(&mut self.schema, other.schema);
        self
    }

    /// Where the layer mentions `path`, even with a value that was refused. The later is the greater.
    pub fn offset(&self, path: &[String]) -> Option<(usize, usize)> {
        self.offsets.get(path).copied()
    }

    pub fn place(&self, path: &[String]) -> Place {
        let (source, offset) = self.offset(path).unwrap_or_default();
        self.sources[source].place(offset)
    }

    /// Of a row and column inside the string at `path`.
    pub fn place_in_text(&self, path: &[String], cell: (usize, usize)) -> Place {
        let (source, offset) = self.offset(path).unwrap_or_default();
        self.sources[source].place(self.sources[source].offset_in_string(offset, cell))
    }

    pub fn sets(&self, path: &[String]) -> bool {
        value_at(&self.tree, path).is_some()
    }

    /// Takes back the setting at `path`, or the whole list that it is in.
    pub fn remove(&mut self, path: &[String]) {
        let mut node = &mut self.tree;
        for (depth, name) in path.iter().enumerate() {
            let Some(table) = node.as_object_mut() else {
                return;
            };
            if depth + 1 == path.len() || !table.get(name).is_some_and(Value::is_object) {
                table.remove(name);
                return;
            }
            node = &mut table[name];
        }
    }
}

/// Whether the lines after this one mean the same without it.
fn stands_alone(line: &str) -> bool {
    let is_balanced =
        |(open, close): (char, char)| line.matches(open).count() == line.matches(close).count();
    line.trim_start()
        .starts_with(|c: char| c.is_alphabetic() || !c.is_ascii() || ";/`~".contains(c))
        && [('[', ']'), ('{', '}')].into_iter().all(is_balanced)
        && !line.contains("\"\"\"")
        && !line.contains("'''")
}
