//! Checks parsed TOML against the schema, value by value, and keeps the values that pass.
//!
//! A *record* is a table that counts as one value, such as an effect or an entry of a list.
//! It replaces the record of an earlier layer and is never merged with it. So it must be
//! complete, and cannot hold a *relative* value, such as `"+10"`, which changes an earlier
//! one.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::problem::{ConfigProblem, MAX_PROBLEMS};
use super::relative::Relative;
use super::scalar::{self, InvalidValue};
use super::source_text::SourceText;
use super::tree::SettingPath;
use super::{hints, schema};
use crate::rules::{Id, suggest};
use crate::text::listed;

/// The longest list that a setting takes, unless its schema gives another limit.
const MAX_LIST: u64 = 200;

/// Walks one TOML source and collects its problems. Each `check_` method returns the value
/// in canonical form, or reports a problem and returns `None`.
pub struct Checker<'a> {
    source: &'a SourceText,
    problems: &'a mut Vec<ConfigProblem>,
    offsets: BTreeMap<SettingPath, usize>,
    /// The lines with a syntax error. What the parser made of them is a guess, so it is ignored.
    broken_lines: BTreeSet<usize>,
    /// The path of the value that is being checked.
    path: SettingPath,
    /// Whether that value is inside a record.
    in_record: bool,
}

pub struct CheckedTable {
    /// The valid values.
    pub tree: Value,
    /// The byte at which each setting is written, whether its value is valid or not.
    pub offsets: BTreeMap<SettingPath, usize>,
}

impl<'a> Checker<'a> {
    pub fn new(source: &'a SourceText, problems: &'a mut Vec<ConfigProblem>) -> Self {
        Self {
            source,
            problems,
            offsets: BTreeMap::new(),
            broken_lines: BTreeSet::new(),
            path: SettingPath::new(),
            in_record: false,
        }
    }

    pub fn check(mut self, table: &DeTable, schema: &Value) -> CheckedTable {
        CheckedTable {
            tree: self.valid_entries(table, schema, None).into(),
            offsets: self.offsets,
        }
    }

    pub fn report_syntax_error(&mut self, offset: usize, message: &str) {
        if self.should_report(offset) {
            self.report(offset, hints::for_syntax(message, self.source, offset));
        }
        self.broken_lines.insert(self.source.line_number(offset));
    }

    fn is_on_broken_line(&self, offset: usize) -> bool {
        self.broken_lines.contains(&self.source.line_number(offset))
    }

    /// Whether a problem at `offset` would be kept. Asking first saves making a costly message.
    fn should_report(&self, offset: usize) -> bool {
        self.problems.len() < MAX_PROBLEMS && !self.is_on_broken_line(offset)
    }

    fn report(&mut self, offset: usize, message: String) {
        if self.should_report(offset) {
            let place = self.source.place(offset);
            self.problems.push(ConfigProblem::error(place, message));
        }
    }

    fn setting_name(&self) -> String {
        hints::setting_name(&self.path)
    }

    fn check_value(&mut self, value: &Spanned<DeValue>, schema: &Value) -> Option<Value> {
        let offset = value.span().start;
        self.offsets.insert(self.path.clone(), offset);
        if schema["type"] == "array" {
            self.check_list(value, schema)
        } else if !schema::is_table(schema) {
            self.check_scalar(value, schema)
        } else if self.in_record || schema::has_variants(schema) {
            self.check_record(value, schema)
        } else if let Some(table) = value.get_ref().as_table() {
            Some(self.valid_entries(table, schema, None).into())
        } else {
            self.report(offset, hints::for_missing_table(&self.path, schema));
            None
        }
    }

    fn check_scalar(&mut self, value: &Spanned<DeValue>, schema: &Value) -> Option<Value> {
        let offset = value.span().start;
        if self.is_on_broken_line(offset) {
            return None;
        }
        match self.canonical_scalar(value.get_ref(), schema) {
            Ok(canonical) => Some(canonical),
            Err(reason) => {
                let name = self.setting_name();
                let written = hints::excerpt(value, &self.source.text);
                self.report(offset, format!("`{name}` cannot be {written}: {reason}"));
                None
            }
        }
    }

    /// A relative value, such as `"+10"`, is kept as text. `overlay.rs` works it out later,
    /// when the value from the earlier layers is known.
    fn canonical_scalar(&self, value: &DeValue, schema: &Value) -> Result<Value, InvalidValue> {
        if !self.in_record
            && let Some(text) = value.as_str()
            && Relative::parse(text, schema)?.is_some()
        {
            return Ok(text.trim().into());
        }
        scalar::check(value, schema)
    }

    /// Returns the valid entries of a table. It may have the fields of its `variant` too.
    fn valid_entries(
        &mut self,
        table: &DeTable,
        table_schema: &Value,
        variant: Option<&Value>,
    ) -> Map<String, Value> {
        let schemas: Vec<&Value> = std::iter::once(table_schema).chain(variant).collect();
        let mut valid = Map::new();
        for (key, value) in table {
            let name = key.get_ref().as_ref();
            let offset = key.span().start;
            let mut candidates = schemas.iter();
            let Some(schema) = candidates.find_map(|schema| schema::child(schema, name)) else {
                self.report_unknown_name(offset, name, value, &schemas);
                continue;
            };
            let Some(name) = self.check_key(offset, name, table_schema) else {
                continue;
            };

            self.path.push(name.clone());
            if let Some(checked) = self.check_value(value, schema) {
                valid.insert(name, checked);
            }
            self.path.pop();
        }
        valid
    }

    fn report_unknown_name(
        &mut self,
        offset: usize,
        name: &str,
        value: &Spanned<DeValue>,
        schemas: &[&Value],
    ) {
        if !self.should_report(offset) {
            return;
        }
        let valid_names: Vec<&str> = schemas
            .iter()
            .flat_map(|schema| schema::field_names(schema))
            .collect();
        let takes_value = |schema: &Value| passes(self.source, value, schema);
        let value = value.get_ref();
        let message = hints::for_unknown_name(&self.path, name, value, &valid_names, &takes_value);
        self.report(offset, message);
    }

    /// The keys of a table are ids, unless its schema has `propertyNames`.
    fn check_key(&mut self, offset: usize, name: &str, table_schema: &Value) -> Option<String> {
        let Some(key_schema) = table_schema.get("propertyNames") else {
            return self.check_id(offset, name);
        };
        match scalar::check(&DeValue::String(name.into()), key_schema) {
            Ok(key) => Some(key.as_str().unwrap_or(name).to_owned()),
            Err(reason) => {
                self.report(offset, format!("this cannot be a key: {reason}"));
                None
            }
        }
    }

    fn check_id(&mut self, offset: usize, name: &str) -> Option<String> {
        if let Err(reason) = name.parse::<Id>() {
            self.report(offset, format!("this cannot be an id: {reason}"));
            return None;
        }
        Some(name.to_owned())
    }

    /// A single value stands for a list of one. A list with a bad entry is refused whole.
    fn check_list(&mut self, value: &Spanned<DeValue>, schema: &Value) -> Option<Value> {
        let entries: &[Spanned<DeValue>] = match value.get_ref().as_array() {
            Some(entries) => entries,
            None => std::slice::from_ref(value),
        };
        let min = schema["minItems"].as_u64().unwrap_or(0);
        let max = schema["maxItems"].as_u64().unwrap_or(MAX_LIST);
        if !(min..=max).contains(&(entries.len() as u64)) {
            let message = format!("`{}` takes {min} to {max} entries", self.setting_name());
            self.report(value.span().start, message);
            return None;
        }

        // Every entry is checked, so that all the mistakes are reported at once.
        let entry_schema = &schema["items"];
        let mut valid = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            self.path.push(index.to_string());
            let checked = if schema::is_table(entry_schema) {
                self.check_record(entry, entry_schema)
            } else {
                self.check_value(entry, entry_schema)
            };
            if let Some(checked) = checked {
                valid.push(checked);
            }
            self.path.pop();
        }
        let are_all_valid = valid.len() == entries.len();
        are_all_valid.then(|| valid.into())
    }

    fn check_record(&mut self, value: &Spanned<DeValue>, schema: &Value) -> Option<Value> {
        let offset = value.span().start;
        self.offsets.insert(self.path.clone(), offset);

        let first_field = first_field_of_record(schema);
        let shorthand;
        let table = if let Some(table) = value.get_ref().as_table() {
            table
        } else if let Some(field) = first_field {
            // A lone value is short for a table with only its first field.
            let key = Spanned::new(value.span(), field.into());
            shorthand = DeTable::from_iter([(key, value.clone())]);
            &shorthand
        } else {
            self.report(offset, hints::for_missing_table(&self.path, schema));
            return None;
        };

        let mut variant = None;
        if schema::has_variants(schema)
            && let Some(tag) = first_field
        {
            variant = Some(self.find_variant(table, schema::variants(schema), tag, offset)?);
        }

        let was_in_record = std::mem::replace(&mut self.in_record, true);
        let valid = self.valid_entries(table, schema, variant);
        self.in_record = was_in_record;

        let mut missing = missing_fields(table, schema);
        if let Some(variant) = variant {
            missing.extend(missing_fields(table, variant));
        }
        if !missing.is_empty() {
            let name = self.setting_name();
            let missing = listed(&hints::quoted(missing), "and");
            self.report(offset, format!("this entry of `{name}` needs {missing}"));
            return None;
        }
        let are_all_valid = valid.len() == table.len();
        are_all_valid.then(|| valid.into())
    }

    /// Returns the schema of the variant that the field `tag` of `table` names.
    fn find_variant<'s>(
        &mut self,
        table: &DeTable,
        variants: &'s [Value],
        tag: &str,
        offset: usize,
    ) -> Option<&'s Value> {
        let names: Vec<&str> = variants
            .iter()
            .map(|variant| &variant["properties"][tag]["const"])
            .map(|name| name.as_str().unwrap_or_default())
            .collect();
        let written = table.get(tag).and_then(|value| value.get_ref().as_str());
        let wanted = written.map(suggest::normalized);
        if let Some(index) = names
            .iter()
            .position(|&name| Some(name) == wanted.as_deref())
        {
            return Some(&variants[index]);
        }

        let setting = self.setting_name();
        let choices = suggest::choices(wanted.as_deref().unwrap_or_default(), &names);
        let message = match wanted {
            Some(wanted) => format!("`{setting}` has no {tag} `{wanted}`; {choices}"),
            None => format!("this entry of `{setting}` needs a `{tag}`; {choices}"),
        };
        self.report(offset, message);
        None
    }
}

/// Lists the required fields that `table` lacks. A field with an alternative may be left out if
/// that is there, as damage needs no `amount` if it has a `percent`.
fn missing_fields<'s>(table: &DeTable, schema: &'s Value) -> Vec<&'s str> {
    let mut missing = Vec::new();
    for field in schema::required(schema) {
        let alternative = schema::alternative_to(schema, field);
        let has_alternative = alternative.is_some_and(|name| table.contains_key(name));
        if !table.contains_key(field) && !has_alternative {
            missing.push(field);
        }
    }
    missing
}

/// Whether `value` would pass as a setting with this schema.
fn passes(source: &SourceText, value: &Spanned<DeValue>, schema: &Value) -> bool {
    let mut problems = Vec::new();
    let checked = Checker::new(source, &mut problems).check_value(value, schema);
    checked.is_some() && problems.is_empty()
}

/// Returns the first required field, or else the first of all. In a record with variants, this is
/// the tag that names the variant.
fn first_field_of_record(schema: &Value) -> Option<&str> {
    let schema = schema::variants(schema).first().unwrap_or(schema);
    let first_required = schema::required(schema).next();
    first_required.or_else(|| schema::field_names(schema).next())
}
