//! The settings as a screen lists them: each with its value, default, meaning and range.

use serde_json::Value;

use super::layer::{Path, leaves, value_at};
use super::{Sources, schema, tree, write};

/// These come first, in this order.
const FIRST: [&str; 4] = ["gold", "monsters", "spawn", "player"];

pub struct Survey {
    schema: Value,
    values: Value,
    /// The values without the user's file.
    defaults: Value,
    /// The user's file alone.
    own: Value,
}

/// A setting, or a table of them.
#[derive(Clone, Debug)]
pub struct Listing {
    pub path: Path,
    pub meaning: String,
    /// How many settings the user's file has here.
    pub changed: usize,
    /// `None` for a table.
    pub field: Option<Field>,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// As it would be typed. Empty if it is left out.
    pub value: String,
    pub default: String,
    /// Such as "0 to 100".
    pub takes: String,
    /// All that it can be, if that is a few words.
    pub choices: Vec<String>,
    pub is_number: bool,
}

impl Survey {
    pub fn new(sources: &Sources) -> Self {
        let loaded = sources.load();
        let values = loaded.tree();
        let defaults = sources.load_text("").tree();
        Self {
            schema: schema::canonical(),
            values,
            defaults,
            own: loaded.own,
        }
    }

    /// What the table at `path` holds. The keys and the choice of rules have screens of their own.
    pub fn within(&self, path: &[String]) -> Vec<Listing> {
        let Some(schema) = path
            .iter()
            .try_fold(&self.schema, |schema, name| schema::child(schema, name))
        else {
            return Vec::new();
        };
        let values = value_at(&self.values, path).unwrap_or(&Value::Null);
        let mut names: Vec<&str> = tree::entries(schema.get("properties").unwrap_or(values))
            .map(|(name, _)| name)
            .collect();
        match path {
            [] => {
                names.retain(|&name| {
                    !schema::is_choice(name) && name != "keys" && values.get(name).is_some()
                });
                names.sort_by_key(|name| {
                    (
                        FIRST
                            .iter()
                            .position(|it| it == name)
                            .unwrap_or(FIRST.len()),
                        !schema::is_rules(name),
                    )
                });
            }
            [catalog, _] if schema::is_catalog(catalog) => names.retain(|&name| name != "base"),
            _ => {}
        }
        let listing = |name: &str| {
            Some(self.listing(
                [path, &[name.to_owned()]].concat(),
                schema::child(schema, name)?,
            ))
        };
        names.into_iter().filter_map(listing).collect()
    }

    /// All that is below `path`, at any depth. The shallow come first.
    pub fn below(&self, path: &[String]) -> Vec<Listing> {
        let mut all = self.within(path);
        let mut next = 0;
        while let Some(listing) = all.get(next) {
            if listing.field.is_none() {
                all.extend(self.within(&listing.path));
            }
            next += 1;
        }
        all
    }

    fn listing(&self, path: Path, schema: &Value) -> Listing {
        let typed = |tree: &Value| match value_at(tree, &path) {
            None => String::new(),
            Some(Value::String(text)) => text.clone(),
            Some(value) => write::inline(value).to_string(),
        };
        let is_table = schema::is_table(schema) && schema::variants(schema).is_empty();
        let choices = if schema["type"] == "boolean" {
            vec!["true", "false"]
        } else {
            schema::choices(schema)
        };
        let field = (!is_table).then(|| Field {
            value: typed(&self.values),
            default: typed(&self.defaults),
            takes: takes(schema),
            choices: choices.into_iter().map(str::to_owned).collect(),
            is_number: schema.get("maximum").is_some() || schema["format"] == "dice",
        });
        // A kind has no description in the schema, but may have one of its own.
        let own_description =
            value_at(&self.values, &path).and_then(|kind| kind["description"].as_str());
        let meaning = own_description
            .or(schema["description"].as_str())
            .unwrap_or_default()
            .replace('\n', " ");
        Listing {
            changed: value_at(&self.own, &path).map_or(0, |own| leaves(own).len()),
            meaning,
            field,
            path,
        }
    }
}

fn takes(schema: &Value) -> String {
    let choices = schema::choices(schema);
    let (min, max) = schema::range(schema);
    match (schema["type"].as_str(), schema["format"].as_str()) {
        _ if !choices.is_empty() => crate::text::listed(&choices, "or"),
        (Some("array"), _) => format!("a list of {}", takes(&schema["items"])),
        (Some("boolean"), _) => "true or false".to_owned(),
        _ if schema::is_percent(schema) => format!("{min} to {max}%"),
        (Some("integer" | "number"), _) => format!("{min} to {max}"),
        (_, Some("dice")) => "dice such as 2d8+3".to_owned(),
        (_, Some("color")) => "a colour's name, or #rrggbb".to_owned(),
        (_, Some("glyph")) => "one character".to_owned(),
        _ if schema::is_table(schema) => "tables".to_owned(),
        _ => "text".to_owned(),
    }
}
