//! Writes TOML: the settings in force, a starter file, and changes to the user's own file.

use serde_json::Value;
use toml_edit::{Array, DocumentMut, Item, RawString, Table, TableLike};

use super::defaults;
use super::source::Source;
use crate::input::Key;
use crate::input::commands::{Context, Entry};

pub const SCHEMA_FILE: &str = "config.schema.json";

/// With a heading for each table, and each list on one line.
pub fn to_toml(tree: &Value) -> String {
    let Item::Table(table) = item(tree) else { return String::new() };
    DocumentMut::from(table).to_string()
}

fn item(value: &Value) -> Item {
    let Value::Object(fields) = value else { return Item::Value(inline(value)) };
    let mut table: Table =
        fields.iter().filter(|(_, value)| !value.is_null()).map(|(name, value)| (name, item(value))).collect();
    table.set_implicit(!fields.is_empty());
    Item::Table(table)
}

pub fn inline(value: &Value) -> toml_edit::Value {
    match value {
        Value::Bool(switch) => (*switch).into(),
        Value::Number(number) => number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Into::into),
        Value::Array(entries) => entries.iter().map(inline).collect(),
        Value::Object(fields) => {
            fields.iter().filter(|(_, value)| !value.is_null()).map(|(name, value)| (name, inline(value))).collect()
        }
        Value::String(_) | Value::Null => value.as_str().unwrap_or_default().into(),
    }
}

/// The settings that are changed most often, commented out.
pub const STARTER: &str = include_str!("starter.toml");

/// The user's file, open for changing keys. Comments and order are kept.
pub struct KeyEdit {
    document: DocumentMut,
    windows_newlines: bool,
    /// It is a starter file, in which a heading would clash with each `keys.` line that is uncommented later.
    shuns_headings: bool,
}

impl KeyEdit {
    pub fn open(file: &std::path::Path) -> Result<Self, String> {
        let source = Source::read(file).map_err(|problem| problem.brief())?;
        let text = source.map(|source| source.text).unwrap_or_default();
        let shuns_headings = text.contains("\n# keys.game.") && !text.lines().any(|line| line.trim().starts_with('['));
        let document: DocumentMut = text.parse().map_err(|_| "the file is not valid TOML".to_owned())?;
        let holds_tables =
            |keys: &dyn TableLike| Context::ALL.iter().all(|it| keys.get(it.name()).is_none_or(Item::is_table_like));
        if document.get("keys").is_some_and(|keys| !keys.as_table_like().is_some_and(holds_tables)) {
            return Err("`keys` in the file must be tables such as `[keys.game]`".to_owned());
        }
        let windows_newlines = std::fs::read(file).is_ok_and(|bytes| bytes.contains(&b'\r'));
        Ok(Self { document, windows_newlines, shuns_headings })
    }

    pub fn bind(&mut self, entry: &Entry, keys: &[Key]) {
        let mut list = toml_edit::Value::Array(keys.iter().map(Key::to_string).collect::<Array>());
        let mut name = toml_edit::Key::new(entry.name);
        if self.shuns_headings && self.document.get_values().is_empty() {
            // The file's first line names its schema, and must stay first.
            name.leaf_decor_mut()
                .set_prefix(format!("{}\n\n", self.document.trailing().as_str().unwrap_or_default().trim_end()));
            self.document.set_trailing("");
        }
        let Some(table) = self.table(entry.context) else { return };
        match table.get_mut(entry.name).and_then(Item::as_value_mut) {
            Some(old) => {
                *list.decor_mut() = old.decor().clone();
                let comments = comments_inside(&std::mem::replace(old, list));
                self.keep_comments(comments);
            }
            None => _ = table.entry_format(&name).or_insert(Item::Value(list)),
        }
    }

    /// Whether the file has keys of its own for this action.
    pub fn binds(&self, entry: &Entry) -> bool {
        self.document.get("keys").and_then(|keys| keys.get(entry.context.name())?.get(entry.name)).is_some()
    }

    /// Back to the default. Comments at the binding move to the end of the file.
    pub fn reset(&mut self, entry: &Entry) {
        if !self.binds(entry) {
            return;
        }
        let Some(table) = self.table(entry.context) else { return };
        let above = table.key(entry.name).and_then(|key| key.leaf_decor().prefix().cloned());
        let old = table.remove(entry.name).and_then(|item| item.as_value().cloned());
        let inside = old.iter().flat_map(comments_inside);
        let beside = old.as_ref().and_then(|value| value.decor().suffix().cloned());
        self.keep_comments(above.into_iter().chain(inside).chain(beside));
    }

    /// Moves comments that have lost their place to the end of the file.
    fn keep_comments(&mut self, decor: impl IntoIterator<Item = RawString>) {
        let mut trailing = self.document.trailing().as_str().unwrap_or_default().to_owned();
        for comment in
            decor.into_iter().filter_map(|raw| raw.as_str().map(str::to_owned)).filter(|text| text.contains('#'))
        {
            let gap = if trailing.is_empty() || trailing.ends_with('\n') { "" } else { "\n" };
            trailing += &format!("{gap}{}\n", comment.trim());
        }
        self.document.set_trailing(trailing);
    }

    /// Replaces all of the file's bindings with those of a ready-made layout.
    pub fn use_layout(&mut self, layout: &str) {
        let layout = defaults::parse(layout);
        for entry in crate::input::commands::TABLE {
            match layout["keys"][entry.context.name()][entry.name].as_array() {
                Some(keys) => {
                    self.bind(entry, &keys.iter().filter_map(|key| key.as_str()?.parse().ok()).collect::<Vec<_>>())
                }
                None => self.reset(entry),
            }
        }
    }

    fn table(&mut self, context: Context) -> Option<&mut dyn TableLike> {
        // Comments at the end of the file would sink below a new table, and so into it.
        let is_new = self.document.get("keys").is_none_or(|keys| keys.is_table() && keys.get(context.name()).is_none());
        let preamble =
            (is_new && !self.shuns_headings).then(|| self.document.trailing().as_str().unwrap_or_default().to_owned());
        let mut table = Table::new();
        if let Some(preamble) = preamble.filter(|text| !text.is_empty()) {
            table.decor_mut().set_prefix(format!("{}\n\n", preamble.trim_end()));
            self.document.set_trailing("");
        }
        table.set_position(Some(isize::MAX));
        let mut keys = Table::new();
        keys.set_implicit(true);
        keys.set_dotted(self.shuns_headings);
        table.set_dotted(self.shuns_headings);
        let keys = self.document.entry("keys").or_insert(Item::Table(keys));
        let table =
            if keys.is_inline_table() { Item::Value(table.into_inline_table().into()) } else { Item::Table(table) };
        keys.as_table_like_mut()?.entry(context.name()).or_insert(table).as_table_like_mut()
    }

    pub fn text(&self) -> String {
        let text = self.document.to_string();
        if self.windows_newlines { text.replace('\n', "\r\n") } else { text }
    }
}

/// What stands between the entries of a list that runs over several lines.
fn comments_inside(value: &toml_edit::Value) -> Vec<RawString> {
    let Some(list) = value.as_array() else { return Vec::new() };
    let around = list.iter().flat_map(|entry| [entry.decor().prefix(), entry.decor().suffix()]);
    around.flatten().chain([list.trailing()]).cloned().collect()
}
