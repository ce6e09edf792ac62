//! Messages for the mistakes that people make in config files.

use serde_json::Value;
use toml::Spanned;
use toml::de::DeValue;

use super::schema;
use super::source::Source;
use crate::input::Key;
use crate::input::commands::TABLE;
use crate::rules::suggest;

const MAX_EXCERPT: usize = 60;

/// As a user would write it, without the position in a list.
pub fn dotted(path: &[String]) -> String {
    let is_position = |depth: usize, name: &str| depth >= 2 && name.parse::<usize>().is_ok();
    path.iter()
        .enumerate()
        .filter(|(depth, name)| !is_position(*depth, name))
        .map(|(_, name)| name.as_str())
        .collect::<Vec<_>>()
        .join(".")
}

fn shortened(text: &str) -> String {
    let cut = text.char_indices().nth(MAX_EXCERPT).map(|(at, _)| at);
    let cut = cut.into_iter().chain(text.find('\n')).min();
    cut.map_or_else(|| text.to_owned(), |cut| format!("{}...", &text[..cut]))
}

pub fn excerpt(value: &Spanned<DeValue>, text: &str) -> String {
    if value.get_ref().is_table() {
        "a table".to_owned()
    } else {
        shortened(text.get(value.span()).unwrap_or("this"))
    }
}

pub fn for_syntax(message: &str, source: &Source, offset: usize) -> String {
    let line = &source.text[source.line_span(offset)];
    let value = line
        .split_once('=')
        .map(|(_, value)| value.split(" #").next().unwrap_or(value).trim());
    let shown = shortened(line.trim());
    if ["```", "~~~"].iter().any(|fence| shown.starts_with(fence)) {
        return "this is the fence of a Markdown example, not TOML; remove the line".to_owned();
    } else if let Some(odd) = odd_character(line) {
        return format!("this line has {odd}: {shown}");
    }
    let advice = if message.contains("duplicate") {
        "; a setting may stand only once in its table".to_owned()
    } else if line.trim_start().starts_with([';', '/']) {
        "; a comment begins with #".to_owned()
    } else {
        match value {
            None if line.contains(':') => "; write `name = value`".to_owned(),
            Some(value) if value.contains('\\') => {
                "; put text with a backslash in single quotes".to_owned()
            }
            Some(value)
                if matches!(
                    value.to_lowercase().as_str(),
                    "true" | "false" | "yes" | "no"
                ) =>
            {
                "; write true or false".to_owned()
            }
            Some(value)
                if value.contains([',', ' '])
                    && value
                        .chars()
                        .all(|c| c.is_ascii_digit() || ",. ".contains(c)) =>
            {
                "; write a number without separators, and with a point for decimals".to_owned()
            }
            Some(value) if !value.is_empty() && !value.contains(['"', '\'', '[', '{']) => {
                format!("; text needs quotes: \"{}\"", shortened(value))
            }
            _ => String::new(),
        }
    };
    format!("`{shown}` is not valid TOML: {}{advice}", message.trim())
}

/// One that a word processor or a web page has put outside quotes.
fn odd_character(line: &str) -> Option<String> {
    let outside = line.split('#').next()?.split(['"', '\'']).step_by(2);
    let odd = outside
        .flat_map(str::chars)
        .find(|&c| !c.is_ascii() && !c.is_alphanumeric())?;
    let what = match odd {
        '“' | '”' | '‘' | '’' | '„' => {
            return Some("curly quotes, where TOML needs straight ones (\")".to_owned());
        }
        '\u{a0}' | '\u{202f}' => "a no-break space",
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => "an invisible character",
        _ if odd.is_whitespace() => "an unusual space",
        _ => "a character",
    };
    Some(format!(
        "{what} (U+{:04X}), which TOML allows only inside quotes",
        u32::from(odd)
    ))
}

pub fn for_missing_table(path: &[String], schema: &Value) -> String {
    let name = dotted(path);
    if name == "layout" {
        return "`[layout]` is a table for the panes; the keyboard's is `keys.layout`".to_owned();
    }
    let example = schema::fields(schema)
        .next()
        .map(|(field, _)| format!(", with settings such as `{field}` under it"))
        .unwrap_or_default();
    format!("`{name}` is a table; write `[{name}]`{example}")
}

/// For a `name` that the table at `path` does not have. Another table is suggested only if its
/// setting of that name `takes_value`.
pub fn for_unknown(
    path: &[String],
    name: &str,
    value: &DeValue,
    valid: &[&str],
    takes_value: &dyn Fn(&Value) -> bool,
) -> String {
    let table = dotted(path);
    let name = &shortened(name);
    let is_keys = path.first().is_some_and(|top| top == "keys");
    let action = |name: &str| {
        TABLE
            .iter()
            .find(|entry| entry.name == suggest::normalized(name))
    };
    if let Some(entry) = value
        .as_str()
        .and_then(action)
        .filter(|_| is_keys && name.parse::<Key>().is_ok() && action(name).is_none())
    {
        let place = if path.len() == 1 {
            format!(" under `[keys.{}]`", entry.context.name())
        } else {
            String::new()
        };
        return format!(
            "the action goes first: write `{} = {}`{place}",
            entry.name,
            toml_edit::Value::from(name)
        );
    }
    let unknown = match path.len() {
        0 => format!("there is no setting or table `{name}`"),
        2 if is_keys => format!("`[{table}]` has no action `{name}`"),
        _ => format!("`[{table}]` has no setting `{name}`"),
    };
    let mut homes = Vec::new();
    find_homes(
        &schema::canonical(),
        &suggest::normalized(name),
        takes_value,
        "",
        &mut homes,
    );
    let near = suggest::nearest(name, valid.iter().copied());
    match (
        near,
        homes
            .iter()
            .filter(|home| **home != table)
            .take(3)
            .collect::<Vec<_>>()
            .as_slice(),
    ) {
        (Some(near), homes)
            if homes.is_empty()
                || path.len() > usize::from(is_keys)
                || near == suggest::normalized(name) =>
        {
            format!("{unknown}; did you mean `{near}`?")
        }
        (_, []) => format!("{unknown}; {}", suggest::choices(name, valid)),
        (_, [home, ..]) if home.is_empty() => {
            format!("{unknown}; it belongs at the top of the file, above every table")
        }
        (_, homes) => {
            let homes: Vec<String> = homes.iter().map(|home| format!("`[{home}]`")).collect();
            format!(
                "{unknown}; it belongs under {}",
                crate::text::listed(&homes, "or")
            )
        }
    }
}

/// The tables that do have a setting called `name`.
fn find_homes(
    schema: &Value,
    name: &str,
    takes_value: &dyn Fn(&Value) -> bool,
    table: &str,
    homes: &mut Vec<String>,
) {
    let inside = |child: &str| {
        if table.is_empty() {
            child.to_owned()
        } else {
            format!("{table}.{child}")
        }
    };
    if schema::fields(schema).any(|(field, schema)| field == name && takes_value(schema)) {
        homes.push(table.to_owned());
    }
    for (field, child) in schema::fields(schema) {
        find_homes(child, name, takes_value, &inside(field), homes);
    }
    if schema["additionalProperties"].is_object() {
        find_homes(
            &schema["additionalProperties"],
            name,
            takes_value,
            &inside("<id>"),
            homes,
        );
    }
}

pub fn quoted(names: impl IntoIterator<Item = impl std::fmt::Display>) -> Vec<String> {
    names.into_iter().map(|name| format!("`{name}`")).collect()
}
