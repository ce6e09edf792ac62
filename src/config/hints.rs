//! Messages for the mistakes that people make in config files.

use std::fmt::Display;

use serde_json::Value;
use toml::Spanned;
use toml::de::DeValue;

use super::source_text::SourceText;
use super::tree::child_path;
use super::{key_hints, schema};

use crate::rules::suggest;
use crate::text::listed;

/// A message quotes at most this many characters of the file.
const MAX_EXCERPT: usize = 60;
/// A message names at most this many tables in which a misplaced setting could belong.
const MAX_OTHER_TABLES: usize = 3;

/// Puts each name between backticks.
pub fn quoted(names: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    names.into_iter().map(|name| format!("`{name}`")).collect()
}

/// Names a setting as a user would write it: with dots, and without positions in lists.
pub fn setting_name(path: &[String]) -> String {
    let mut names = Vec::new();
    for (depth, name) in path.iter().enumerate() {
        // The first two names are a section and a field or an id, and an id may be a number.
        let is_list_position = depth >= 2 && name.parse::<usize>().is_ok();
        if !is_list_position {
            names.push(name.as_str());
        }
    }
    names.join(".")
}

/// Quotes `value` as it is written in `text`.
pub fn excerpt(value: &Spanned<DeValue>, text: &str) -> String {
    if value.get_ref().is_table() {
        "a table".to_owned()
    } else {
        shortened(text.get(value.span()).unwrap_or("this"))
    }
}

/// Keeps the start of the first line, and marks with dots that there was more.
fn shortened(text: &str) -> String {
    let first_line = text.chars().take_while(|&character| character != '\n');
    let kept: String = first_line.take(MAX_EXCERPT).collect();
    if kept.len() < text.len() {
        kept + "..."
    } else {
        kept
    }
}

/// Explains the syntax error at `offset`, for which the TOML parser gave `message`.
pub fn for_syntax(message: &str, source: &SourceText, offset: usize) -> String {
    let line = &source.text[source.line_span(offset)];
    let shown = shortened(line.trim());
    if shown.starts_with("```") || shown.starts_with("~~~") {
        return "this is the fence of a Markdown example, not TOML; remove the line".to_owned();
    }
    if let Some(character) = stray_character(line) {
        let character = describe_stray_character(character);
        return format!("this line has {character}: {shown}");
    }

    let error = format!("`{shown}` is not valid TOML: {}", message.trim());
    match syntax_advice(message, line) {
        Some(advice) => format!("{error}; {advice}"),
        None => error,
    }
}

fn syntax_advice(message: &str, line: &str) -> Option<String> {
    if message.contains("duplicate") {
        Some("a setting may stand only once in its table".to_owned())
    } else if line.trim_start().starts_with([';', '/']) {
        Some("a comment begins with #".to_owned())
    } else if let Some((_, rest)) = line.split_once('=') {
        let without_comment = rest.split(" #").next().unwrap_or(rest);
        value_advice(without_comment.trim())
    } else if line.contains(':') {
        Some("write `name = value`".to_owned())
    } else {
        None
    }
}

/// Gives advice on a `value` that is not TOML.
fn value_advice(value: &str) -> Option<String> {
    let is_switch = ["true", "false", "yes", "no"].contains(&value.to_lowercase().as_str());
    let is_number_with_separators = value.contains([',', ' '])
        && value
            .chars()
            .all(|c| c.is_ascii_digit() || ",. ".contains(c));
    let is_bare_text = !value.is_empty() && !value.contains(['"', '\'', '[', '{']);

    if value.contains('\\') {
        Some("put text with a backslash in single quotes".to_owned())
    } else if is_switch {
        Some("write true or false".to_owned())
    } else if is_number_with_separators {
        Some("write a number without separators, and with a point for decimals".to_owned())
    } else if is_bare_text {
        Some(format!("text needs quotes: \"{}\"", shortened(value)))
    } else {
        None
    }
}

/// Finds a character that a word processor or a web page has put outside quotes.
fn stray_character(line: &str) -> Option<char> {
    let without_comment = line.split('#').next()?;
    // The pieces between quotes are outside and inside a string by turns.
    let outside_quotes = without_comment.split(['"', '\'']).step_by(2);
    outside_quotes
        .flat_map(str::chars)
        .find(|character| !character.is_ascii() && !character.is_alphanumeric())
}

fn describe_stray_character(character: char) -> String {
    let noun = match character {
        '“' | '”' | '‘' | '’' | '„' => {
            return "curly quotes, where TOML needs straight ones (\")".to_owned();
        }
        '\u{a0}' | '\u{202f}' => "a no-break space",
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => "an invisible character",
        space if space.is_whitespace() => "an unusual space",
        _ => "a character",
    };
    let code = u32::from(character);
    format!("{noun} (U+{code:04X}), which TOML allows only inside quotes")
}

/// Explains that the table at `path` has been given a plain value.
pub fn for_missing_table(path: &[String], schema: &Value) -> String {
    let name = setting_name(path);
    // Whoever writes `layout = "wasd"` means the keyboard, and not the panes.
    if name == "layout" {
        return "`[layout]` is a table for the panes; the keyboard's is `keys.layout`".to_owned();
    }
    let advice = format!("`{name}` is a table; write `[{name}]`");
    match schema::field_names(schema).next() {
        Some(field) => format!("{advice}, with settings such as `{field}` under it"),
        None => advice,
    }
}

/// Explains that the table at `path` has only `valid_names`, and not `name`. Another table is
/// suggested only if `takes_value` holds for the schema of its setting of that name.
pub fn for_unknown_name(
    path: &[String],
    name: &str,
    value: &DeValue,
    valid_names: &[&str],
    takes_value: &dyn Fn(&Value) -> bool,
) -> String {
    let name = &shortened(name);
    let is_in_keys = path.first().is_some_and(|section| section == "keys");
    if let Some(message) = key_hints::for_unknown_name(path, name, value) {
        return message;
    }

    let table = setting_name(path);
    let unknown = match path.len() {
        0 => format!("there is no setting or table `{name}`"),
        2 if is_in_keys => format!("`[{table}]` has no action `{name}`"),
        _ => format!("`[{table}]` has no setting `{name}`"),
    };

    let normalized = suggest::normalized(name);
    let mut other_tables = tables_with_setting(schema::canonical(), &[], &normalized, takes_value);
    other_tables.retain(|other| *other != table);
    other_tables.truncate(MAX_OTHER_TABLES);

    // Above every table, and directly under `[keys]`, a missing heading is likelier than a typo.
    let may_lack_heading = path.is_empty() || path == ["keys"];
    let is_misplaced = may_lack_heading && !other_tables.is_empty();
    if let Some(nearest) = suggest::nearest(name, valid_names.iter().copied())
        && (!is_misplaced || nearest == normalized)
    {
        return format!("{unknown}; did you mean `{nearest}`?");
    }

    match other_tables.first().map(String::as_str) {
        None => format!("{unknown}; {}", suggest::choices(name, valid_names)),
        Some("") => format!("{unknown}; it belongs at the top of the file, above every table"),
        Some(_) => {
            let headings = quoted(other_tables.iter().map(|other| format!("[{other}]")));
            format!("{unknown}; it belongs under {}", listed(&headings, "or"))
        }
    }
}

/// Lists the tables at or below `path` that have a setting called `name` which `takes_value`.
/// `schema` is that of the table at `path`. The top of the file is listed as the empty name.
fn tables_with_setting(
    schema: &Value,
    path: &[String],
    name: &str,
    takes_value: &dyn Fn(&Value) -> bool,
) -> Vec<String> {
    let mut tables = Vec::new();
    if schema["properties"].get(name).is_some_and(takes_value) {
        tables.push(path.join("."));
    }
    let any_entry = schema::map_entry(schema).map(|entry| ("<id>", entry));
    for (child_name, child) in schema::fields(schema).chain(any_entry) {
        let path = child_path(path, child_name);
        tables.extend(tables_with_setting(child, &path, name, takes_value));
    }
    tables
}
