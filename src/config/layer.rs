//! One user-written layer: parsed with positions, and checked value by value against the schema.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::problem::{Place, Problem};
use super::source::Source;
use super::{hints, scalar, schema};
use crate::rules::Id;
use crate::text::{listed, suggest};

/// More than this many problems help nobody, and finding their columns takes time.
pub const MAX_PROBLEMS: usize = 200;
const MAX_LIST: u64 = 200;
const MAX_RETRIES: usize = 20;

/// The names that lead to a setting. An entry of a list has its position as a name.
pub type Path = Vec<String>;

pub fn path(names: &[&str]) -> Path {
    names.iter().map(|&name| name.to_owned()).collect()
}

#[derive(Debug)]
pub struct Layer {
    source: Source,
    /// Only the valid values, in canonical form.
    pub tree: Value,
    /// Where each setting is written, valid or not.
    offsets: BTreeMap<Path, usize>,
}

impl Layer {
    pub fn parse(source: Source, problems: &mut Vec<Problem>) -> Self {
        let mut checker = Checker {
            source: &source,
            root: &LazyCell::new(schema::canonical),
            problems,
            offsets: BTreeMap::new(),
            broken_lines: BTreeSet::new(),
        };
        // The parser may give up on all that follows a broken line, so it runs again without that line.
        let (mut text, mut retries) = (source.text.clone(), 0..MAX_RETRIES);
        let table = loop {
            let (table, errors) = DeTable::parse_recoverable(&text);
            let mut errors: Vec<_> =
                errors.iter().map(|error| (error.span().map_or(0, |span| span.start), error.message())).collect();
            errors.sort_by_key(|&(offset, _)| offset);
            let spare = errors.first().map(|&(offset, _)| source.line_span(offset));
            let Some(line) = spare.filter(|line| stands_alone(&text[line.clone()]) && retries.next().is_some()) else {
                errors.into_iter().for_each(|(offset, message)| checker.refuse_syntax(offset, message));
                break table;
            };
            checker.refuse_syntax(errors[0].0, errors[0].1);
            text.replace_range(line.clone(), &" ".repeat(line.len()));
        };
        let schema = schema::partial(|section| table.get_ref().contains_key(section));
        let tree = Value::Object(checker.table(table.get_ref(), &[&schema], &mut Vec::new()));
        let offsets = checker.offsets;
        Self { source, tree, offsets }
    }

    /// Where the layer mentions `path`, even with a value that was refused.
    pub fn offset(&self, path: &[String]) -> Option<usize> {
        self.offsets.get(path).copied()
    }

    pub fn place(&self, path: &[String]) -> Place {
        self.source.place(self.offset(path).unwrap_or(0))
    }

    pub fn sets(&self, path: &[String]) -> bool {
        path.iter()
            .try_fold(&self.tree, |node, name| node.get(name).or_else(|| node.get(name.parse::<usize>().ok()?)))
            .is_some()
    }

    /// Takes back the setting at `path`, or the whole list that it is in.
    pub fn remove(&mut self, path: &[String]) {
        let mut node = &mut self.tree;
        for (depth, name) in path.iter().enumerate() {
            let Some(table) = node.as_object_mut() else { return };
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
    let is_balanced = |(open, close): (char, char)| line.matches(open).count() == line.matches(close).count();
    line.trim_start().starts_with(|c: char| c.is_alphabetic() || ";/`".contains(c))
        && [('[', ']'), ('{', '}')].into_iter().all(is_balanced)
        && !line.contains("\"\"\"")
        && !line.contains("'''")
}

struct Checker<'a> {
    source: &'a Source,
    /// The whole schema, which only a hint about a mistake needs.
    root: &'a LazyCell<Value>,
    problems: &'a mut Vec<Problem>,
    offsets: BTreeMap<Path, usize>,
    /// Lines with a syntax error. What the parser made of them is a guess.
    broken_lines: BTreeSet<usize>,
}

impl Checker<'_> {
    fn refuse<T>(&mut self, offset: usize, message: impl FnOnce() -> String) -> Option<T> {
        if self.problems.len() < MAX_PROBLEMS && !self.broken_lines.contains(&self.source.line_number(offset)) {
            self.problems.push(Problem::error(self.source.place(offset), message()));
        }
        None
    }

    fn refuse_syntax(&mut self, offset: usize, message: &str) {
        let source = self.source;
        self.refuse::<()>(offset, || hints::for_syntax(message, source, offset));
        self.broken_lines.insert(source.line_number(offset));
    }

    fn value(&mut self, value: &Spanned<DeValue>, schema: &Value, path: &mut Path) -> Option<Value> {
        let (offset, name) = (value.span().start, hints::dotted(path));
        self.offsets.insert(path.clone(), offset);
        match (value.get_ref(), schema["type"].as_str()) {
            (DeValue::Table(table), Some("object")) => Some(Value::Object(self.table(table, &[schema], path))),
            (_, Some("object")) => self.refuse(offset, || hints::for_missing_table(path, schema)),
            (_, Some("array")) => self.list(value, schema, path),
            _ if self.broken_lines.contains(&self.source.line_number(offset)) => None,
            (scalar, _) => scalar::check(scalar, schema).map(Some).unwrap_or_else(|reason| {
                let written = hints::excerpt(value, &self.source.text);
                self.refuse(offset, || format!("`{name}` cannot be {written}: {reason}"))
            }),
        }
    }

    /// The valid entries of a table whose fields come from any of `schemas`.
    fn table(&mut self, table: &DeTable, schemas: &[&Value], path: &mut Path) -> Map<String, Value> {
        let fields = || schemas.iter().flat_map(|schema| schema::fields(schema));
        let any_kind = Some(&schemas[0]["additionalProperties"]).filter(|schema| schema.is_object());
        let mut checked = Map::new();
        for (key, value) in table {
            let (name, offset) = (key.get_ref().as_ref(), key.span().start);
            let field = fields().find(|(field, _)| *field == name).map(|(_, schema)| schema);
            let schema = match (field.or(any_kind), name.parse::<Id>()) {
                (Some(schema), Ok(_)) => Some(schema),
                (Some(_), Err(reason)) => self.refuse(offset, || format!("this cannot be an id: {reason}")),
                (None, _) => {
                    let (root, valid) = (self.root, fields().map(|(name, _)| name).collect::<Vec<_>>());
                    self.refuse(offset, || hints::for_unknown(path, name, value.get_ref(), &valid, root))
                }
            };
            path.push(name.to_owned());
            checked.extend(
                schema.and_then(|schema| self.value(value, schema, path)).map(|value| (name.to_owned(), value)),
            );
            path.pop();
        }
        checked
    }

    /// One value needs no list. A list with a bad entry is refused whole.
    fn list(&mut self, value: &Spanned<DeValue>, schema: &Value, path: &mut Path) -> Option<Value> {
        let entries = value.get_ref().as_array().map_or(std::slice::from_ref(value), |array| array);
        let (min, max) = (schema["minItems"].as_u64().unwrap_or(0), schema["maxItems"].as_u64().unwrap_or(MAX_LIST));
        if !(min..=max).contains(&(entries.len() as u64)) {
            return self
                .refuse(value.span().start, || format!("`{}` takes {min} to {max} entries", hints::dotted(path)));
        }
        let mut check = |(index, entry): (usize, &Spanned<DeValue>)| {
            path.push(index.to_string());
            let schema = &schema["items"];
            let checked = if schema["type"] == "object" {
                self.record(entry, schema, path)
            } else {
                self.value(entry, schema, path)
            };
            path.pop();
            checked
        };
        let checked: Vec<Option<Value>> = entries.iter().enumerate().map(&mut check).collect();
        checked.into_iter().collect::<Option<Vec<Value>>>().map(Value::Array)
    }

    /// A table in a list, such as an effect. It must be complete, since nothing lies under it.
    fn record(&mut self, value: &Spanned<DeValue>, schema: &Value, path: &mut Path) -> Option<Value> {
        let offset = value.span().start;
        self.offsets.insert(path.clone(), offset);
        let variants = schema::variants(schema);
        let tag = if variants.is_empty() { schema::required(schema).next()? } else { "type" };
        // A lone word is short for a table with only its first field.
        let shorthand = DeTable::from_iter([(Spanned::new(value.span(), tag.into()), value.clone())]);
        let table = value.get_ref().as_table().unwrap_or(&shorthand);
        let mut schemas = vec![schema];
        if !variants.is_empty() {
            let names: Vec<&str> =
                variants.iter().filter_map(|variant| variant["properties"][tag]["const"].as_str()).collect();
            let typed = table.get(tag).and_then(|name| name.get_ref().as_str()).map(suggest::normalized);
            let Some(index) = names.iter().position(|&name| Some(name) == typed.as_deref()) else {
                return self.refuse(offset, || match typed {
                    Some(typed) => format!("there is no effect `{typed}`; {}", suggest::choices(&typed, &names)),
                    None => format!("an effect needs a `type`; {}", suggest::choices("", &names)),
                });
            };
            schemas.push(&variants[index]);
        }
        let checked = self.table(table, &schemas, path);
        let required = schemas.iter().flat_map(|schema| schema::required(schema));
        let missing: Vec<String> =
            required.filter(|&name| !table.contains_key(name)).map(|name| format!("`{name}`")).collect();
        if !missing.is_empty() {
            return self.refuse(offset, || {
                format!("this entry of `{}` needs {}", hints::dotted(path), listed(&missing, "and"))
            });
        }
        (checked.len() == table.len()).then_some(Value::Object(checked))
    }
}
