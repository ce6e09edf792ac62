//! Checks parsed TOML against the schema, value by value.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::layer::Path;
use super::problem::{MAX_PROBLEMS, Problem};
use super::relative::Relative;
use super::source::Source;
use super::{hints, scalar, schema};
use crate::rules::{Id, suggest};
use crate::text::listed;

const MAX_LIST: u64 = 200;

pub struct Checker<'a> {
    source: &'a Source,
    problems: &'a mut Vec<Problem>,
    offsets: BTreeMap<Path, usize>,
    /// Lines with a syntax error. What the parser made of them is a guess.
    broken_lines: BTreeSet<usize>,
    /// The names that lead to the value in hand.
    path: Path,
    /// Nothing lies beneath a record, so what is in one must be complete and cannot be relative.
    in_record: bool,
}

impl<'a> Checker<'a> {
    pub fn new(source: &'a Source, problems: &'a mut Vec<Problem>) -> Self {
        let (offsets, broken_lines) = Default::default();
        Self {
            source,
            problems,
            offsets,
            broken_lines,
            path: Path::new(),
            in_record: false,
        }
    }

    /// The valid values, and the byte at which each setting is written.
    pub fn check(mut self, table: &DeTable, schema: &Value) -> (Value, BTreeMap<Path, usize>) {
        (self.table(table, &[schema]).into(), self.offsets)
    }

    /// Whether `value` would pass as a setting with this schema.
    fn takes(source: &Source, value: &Spanned<DeValue>, schema: &Value) -> bool {
        let mut problems = Vec::new();
        Checker::new(source, &mut problems)
            .value(value, schema)
            .is_some()
            && problems.is_empty()
    }

    pub fn refuse_syntax(&mut self, offset: usize, message: &str) {
        let source = self.source;
        self.refuse::<()>(offset, |_| hints::for_syntax(message, source, offset));
        self.broken_lines.insert(source.line_number(offset));
    }

    fn refuse<T>(&mut self, offset: usize, message: impl FnOnce(&Path) -> String) -> Option<T> {
        if self.problems.len() < MAX_PROBLEMS
            && !self.broken_lines.contains(&self.source.line_number(offset))
        {
            self.problems.push(Problem::error(
                self.source.place(offset),
                message(&self.path),
            ));
        }
        None
    }

    fn inside<T>(&mut self, name: &str, check: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(name.to_owned());
        let checked = check(self);
        self.path.pop();
        checked
    }

    fn value(&mut self, value: &Spanned<DeValue>, schema: &Value) -> Option<Value> {
        let offset = value.span().start;
        self.offsets.insert(self.path.clone(), offset);
        if schema["type"] == "array" {
            self.list(value, schema)
        } else if !schema::is_table(schema) {
            self.scalar(value, schema)
        } else if self.in_record || !schema::variants(schema).is_empty() {
            self.record(value, schema)
        } else if let Some(table) = value.get_ref().as_table() {
            Some(self.table(table, &[schema]).into())
        } else {
            self.refuse(offset, |path| hints::for_missing_table(path, schema))
        }
    }

    fn scalar(&mut self, value: &Spanned<DeValue>, schema: &Value) -> Option<Value> {
        let offset = value.span().start;
        let source = self.source;
        if self.broken_lines.contains(&source.line_number(offset)) {
            return None;
        }
        let text = value
            .get_ref()
            .as_str()
            .filter(|_| !self.in_record)
            .unwrap_or_default();
        let checked = match Relative::parse(text, schema) {
            Some(relative) => relative.map(|_| text.trim().into()),
            None => scalar::check(value.get_ref(), schema),
        };
        checked.map(Some).unwrap_or_else(|reason| {
            let written = hints::excerpt(value, &source.text);
            self.refuse(offset, |path| {
                format!("`{}` cannot be {written}: {reason}", hints::dotted(path))
            })
        })
    }

    /// The valid entries of a table whose fields come from any of `schemas`.
    fn table(&mut self, table: &DeTable, schemas: &[&Value]) -> Map<String, Value> {
        let mut checked = Map::new();
        let source = self.source;
        for (key, value) in table {
            let name = key.get_ref().as_ref();
            let offset = key.span().start;
            let entry = match schemas
                .iter()
                .find_map(|schema| schema::child(schema, name))
            {
                Some(schema) => match free_key(name, schemas[0]) {
                    Ok(name) => self
                        .inside(&name, |it| it.value(value, schema))
                        .map(|value| (name, value)),
                    Err(reason) => self.refuse(offset, |_| reason),
                },
                None => self.refuse(offset, |path| {
                    let valid = schemas
                        .iter()
                        .flat_map(|schema| schema::fields(schema))
                        .map(|(name, _)| name);
                    let takes_value = |schema: &Value| Checker::takes(source, value, schema);
                    hints::for_unknown(
                        path,
                        name,
                        value.get_ref(),
                        &valid.collect::<Vec<_>>(),
                        &takes_value,
                    )
                }),
            };
            checked.extend(entry);
        }
        checked
    }

    /// One value needs no list. A list with a bad entry is refused whole.
    fn list(&mut self, value: &Spanned<DeValue>, schema: &Value) -> Option<Value> {
        let entries = value
            .get_ref()
            .as_array()
            .map_or(std::slice::from_ref(value), |array| array);
        let min = schema["minItems"].as_u64().unwrap_or(0);
        let max = schema["maxItems"].as_u64().unwrap_or(MAX_LIST);
        if !(min..=max).contains(&(entries.len() as u64)) {
            let message =
                |path: &Path| format!("`{}` takes {min} to {max} entries", hints::dotted(path));
            return self.refuse(value.span().start, message);
        }
        let schema = &schema["items"];
        let check = if schema::is_table(schema) {
            Self::record
        } else {
            Self::value
        };
        let checked: Vec<Option<Value>> = (entries.iter().enumerate())
            .map(|(index, entry)| self.inside(&index.to_string(), |it| check(it, entry, schema)))
            .collect();
        checked
            .into_iter()
            .collect::<Option<Vec<Value>>>()
            .map(Value::Array)
    }

    /// A table that is one value, such as an effect or an entry of a list.
    fn record(&mut self, value: &Spanned<DeValue>, schema: &Value) -> Option<Value> {
        let offset = value.span().start;
        self.offsets.insert(self.path.clone(), offset);
        let variants = schema::variants(schema);
        let main = variants.first().unwrap_or(schema);
        let first = schema::required(main)
            .chain(schema::fields(main).map(|(name, _)| name))
            .next();
        // A lone word is short for a table with only its first field.
        let shorthand = first.map(|first| {
            DeTable::from_iter([(Spanned::new(value.span(), first.into()), value.clone())])
        });
        let Some(table) = value.get_ref().as_table().or(shorthand.as_ref()) else {
            return self.refuse(offset, |path| hints::for_missing_table(path, schema));
        };
        let mut schemas = vec![schema];
        if let Some(tag) = first.filter(|_| !variants.is_empty()) {
            schemas.push(self.variant(table, variants, tag, offset)?);
        }
        let was_in_record = self.in_record;
        self.in_record = true;
        let checked = self.table(table, &schemas);
        self.in_record = was_in_record;
        let required = schemas.iter().flat_map(|schema| schema::required(schema));
        let missing: Vec<String> = required
            .filter(|&name| !table.contains_key(name))
            .map(|name| format!("`{name}`"))
            .collect();
        if !missing.is_empty() {
            let missing = listed(&missing, "and");
            return self.refuse(offset, |path| {
                format!("this entry of `{}` needs {missing}", hints::dotted(path))
            });
        }
        (checked.len() == table.len()).then_some(Value::Object(checked))
    }

    /// The one that the table's `tag` names.
    fn variant<'s>(
        &mut self,
        table: &DeTable,
        variants: &'s [Value],
        tag: &str,
        offset: usize,
    ) -> Option<&'s Value> {
        let name = |variant: &'s Value| {
            variant["properties"][tag]["const"]
                .as_str()
                .unwrap_or_default()
        };
        let typed = table
            .get(tag)
            .and_then(|name| name.get_ref().as_str())
            .map(suggest::normalized);
        variants
            .iter()
            .find(|variant| Some(name(variant)) == typed.as_deref())
            .or_else(|| {
                let choices = suggest::choices(
                    typed.as_deref().unwrap_or_default(),
                    &Vec::from_iter(variants.iter().map(name)),
                );
                self.refuse(offset, |path| match typed {
                    Some(typed) => format!(
                        "`{}` has no {tag} `{typed}`; {choices}",
                        hints::dotted(path)
                    ),
                    None => format!(
                        "this entry of `{}` needs a `{tag}`; {choices}",
                        hints::dotted(path)
                    ),
                })
            })
    }
}

/// The canonical form of a key. A map's keys are ids, unless its schema has `propertyNames`.
fn free_key(name: &str, table: &Value) -> Result<String, String> {
    let Some(schema) = table.get("propertyNames") else {
        return name
            .parse::<Id>()
            .map(|_| name.to_owned())
            .map_err(|reason| format!("this cannot be an id: {reason}"));
    };
    let checked = scalar::check(&DeValue::String(name.into()), schema);
    checked
        .map(|key| key.as_str().unwrap_or(name).to_owned())
        .map_err(|reason| format!("this cannot be a key: {reason}"))
}
