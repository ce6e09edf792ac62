//! Writes `docs/reference.md` from what the binary prints.

use serde_json::Value;

use crate::sandbox::Sandbox;

const INTRO: &str = "# Reference

Every key and setting, with its default under the `amulet` ruleset. Dice are a whole number, a roll
such as `\"2d8+3\"`, or a range such as `\"4..8\"`. One value can stand for a list of one.
`UPDATE_DOCS=1 cargo test --test docs` generates this page.
";
/// A longer default is left to `config show`.
const MAX_DEFAULT_CHARS: usize = 44;

pub fn page(sandbox: &Sandbox) -> String {
    let json = |args| serde_json::from_str::<Value>(&sandbox.output(args)).unwrap();
    let schema = json("config schema");
    let defaults = json("config show --json --rules amulet");
    let default_ruleset = json("config show --json");

    let mut page = INTRO.to_owned();
    page += &keys_chapter(&schema["properties"]["keys"], &defaults["keys"]);
    page += &settings_chapter(&schema, &defaults);
    page += &kinds_chapter(&schema, &default_ruleset);
    page += &vocabulary_chapters(&schema);
    page
}

fn keys_chapter(schema: &Value, defaults: &Value) -> String {
    let mut chapter = "\n## Keys\n".to_owned();
    chapter += &heading("keys", schema);
    chapter += &settings_table(schema, defaults);
    for (context, actions) in fields(schema) {
        if actions.get("properties").is_some() {
            chapter += &heading(&format!("keys.{context}"), actions);
            chapter += &bindings_table(actions, &defaults[context]);
        }
    }
    chapter
}

fn bindings_table(actions: &Value, bindings: &Value) -> String {
    let mut rows = Vec::new();
    for (name, action) in fields(actions) {
        let keys = items(&bindings[name]).iter();
        let keys: Vec<String> = keys.map(|key| code(text(key))).collect();
        rows.push([code(name), keys.join(" "), description(action)]);
    }
    table(["Action", "Keys", "Does"], &rows)
}

fn settings_chapter(schema: &Value, defaults: &Value) -> String {
    let mut chapter = "\n## Settings\n\nThese stand above every table.\n\n".to_owned();
    chapter += &settings_table(schema, &Value::Null);
    for (name, section) in subtables(schema) {
        if name == "themes" || name == "glyphs" {
            chapter += &first_of_alike_tables(name, section, &defaults[name]);
        } else if name != "keys" && map_entry(section).is_none() {
            chapter += &table_and_subtables(name, section, &defaults[name]);
        }
    }
    chapter
}

fn table_and_subtables(name: &str, schema: &Value, defaults: &Value) -> String {
    let mut text = String::new();
    if fields(schema).any(|(_, field)| !is_table(field)) {
        text += &heading(name, schema);
        text += &settings_table(schema, defaults);
    }
    for (inner, schema) in subtables(schema) {
        text += &table_and_subtables(&format!("{name}.{inner}"), schema, &defaults[inner]);
    }
    text
}

/// The themes all have the same fields, and so have the glyph sets, so only the first is listed.
fn first_of_alike_tables(name: &str, schema: &Value, defaults: &Value) -> String {
    let mut tables = subtables(schema);
    let (first, first_schema) = tables.next().unwrap();
    let listing = table_and_subtables(&format!("{name}.{first}"), first_schema, &defaults[first]);
    let others: Vec<String> = tables
        .map(|(other, _)| format!("`[{name}.{other}]`"))
        .collect();
    format!(
        "{listing}\nThe same settings are in {}.\n",
        others.join(" and ")
    )
}

/// Describes each catalog, with the ids that `settings` has in it.
fn kinds_chapter(schema: &Value, settings: &Value) -> String {
    let templates: Value = toml::from_str(include_str!("../../config/templates.toml")).unwrap();
    let mut chapter = "\n## Kinds\n".to_owned();
    for (catalog, section) in subtables(schema) {
        let Some(kind) = map_entry(section) else {
            continue;
        };
        let ids: Vec<String> = entries(&settings[catalog])
            .map(|(id, _)| code(id))
            .collect();
        chapter += &heading(&format!("{catalog}.<id>"), section);
        chapter += &format!("Built in: {}.\n\n", ids.join(", "));
        chapter += &settings_table(kind, &templates[catalog]);

        for (name, table) in subtables(kind) {
            let entry = map_entry(table);
            let suffix = if entry.is_some() { ".<key>" } else { "" };
            chapter += &heading(&format!("{catalog}.<id>.{name}{suffix}"), table);
            chapter += &settings_table(entry.unwrap_or(table), &Value::Null);
        }
    }
    chapter
}

/// Describes the effects, and the other words from which kinds are made.
fn vocabulary_chapters(schema: &Value) -> String {
    let field = |catalog: &str, name: &str| {
        let kind = map_entry(&schema["properties"][catalog]).unwrap();
        &kind["properties"][name]
    };
    let effect = list_entry(field("traps", "effects")).unwrap();
    let inflict = variants(effect).find(|variant| effect_type(variant) == "inflict");

    let mut chapters = effects_chapter(effect);
    for (title, words) in [
        ("Conditions", &inflict.unwrap()["properties"]["condition"]),
        ("Traits", list_entry(field("monsters", "traits")).unwrap()),
        ("Powers", list_entry(field("items", "powers")).unwrap()),
        ("Deliveries", field("items", "delivery")),
    ] {
        let rows: Vec<_> = variants(words)
            .map(|word| [code(text(&word["const"])), description(word)])
            .collect();
        chapters += &format!("\n## {title}\n\n{}", table(["Name", "Meaning"], &rows));
    }
    chapters
}

fn effects_chapter(effect: &Value) -> String {
    let types: Vec<_> = variants(effect)
        .map(|variant| {
            [
                code(effect_type(variant)),
                effect_fields(variant),
                description(variant),
            ]
        })
        .collect();
    let shared_fields: Vec<_> = fields(effect)
        .map(|(name, field)| [code(name), allowed_values(field), description(field)])
        .collect();
    format!(
        "\n## Effects\n\n{}\nEvery effect also takes these.\n\n{}",
        table(["Type", "Fields", "Does"], &types),
        table(["Field", "Takes", "Meaning"], &shared_fields)
    )
}

fn effect_type(variant: &Value) -> &str {
    text(&variant["properties"]["type"]["const"])
}

fn effect_fields(variant: &Value) -> String {
    let mut described = Vec::new();
    for (name, field) in fields(variant).filter(|(name, _)| *name != "type") {
        let is_required = items(&variant["required"]).contains(&name.into());
        let remark = if is_required { "" } else { " (optional)" };
        described.push(format!("`{name}`{remark}: {}", allowed_values(field)));
    }
    described.join("; ")
}

/// Lists the fields of `schema` that are not tables.
fn settings_table(schema: &Value, defaults: &Value) -> String {
    let mut rows = Vec::new();
    for (name, field) in fields(schema).filter(|(_, field)| !is_table(field)) {
        let default = default_cell(&defaults[name]);
        rows.push([
            code(name),
            default,
            allowed_values(field),
            description(field),
        ]);
    }
    table(["Setting", "Default", "Takes", "Meaning"], &rows)
}

fn default_cell(default: &Value) -> String {
    let written = default.to_string();
    if default.is_null() {
        String::new()
    } else if written.chars().count() > MAX_DEFAULT_CHARS {
        "see `config show`".to_owned()
    } else {
        code(&written)
    }
}

fn allowed_values(schema: &Value) -> String {
    let constants = variants(schema).map(|variant| &variant["const"]);
    let words = items(&schema["enum"]).iter().chain(constants);
    let words: Vec<String> = words.filter_map(Value::as_str).map(code).collect();
    let is_condition = words.contains(&code("confused"));

    if let Some(entry) = list_entry(schema) {
        format!("list: {}", allowed_values(entry))
    } else if let Some(format) = schema["format"].as_str() {
        format.to_owned()
    } else if is_condition {
        "[condition](#conditions)".to_owned()
    } else if !words.is_empty() {
        words.join(" ")
    } else if variants(schema).next().is_some() {
        "[effect](#effects)".to_owned()
    } else if schema["maximum"].is_number() {
        format!("{} to {}", schema["minimum"], schema["maximum"])
    } else if schema.get("properties").is_some() {
        let names: Vec<String> = fields(schema).map(|(name, _)| code(name)).collect();
        names.join(" ")
    } else {
        text(&schema["type"]).to_owned()
    }
}

/// Returns the schema of a list's entries, if `schema` is that of a list.
fn list_entry(schema: &Value) -> Option<&Value> {
    schema["anyOf"][0].get("items")
}

/// Returns the schema of a map's entries, if `schema` is that of a map such as a catalog.
fn map_entry(schema: &Value) -> Option<&Value> {
    let entry = &schema["additionalProperties"];
    entry.is_object().then_some(entry)
}

fn is_table(schema: &Value) -> bool {
    schema["type"] == "object"
}

fn fields(schema: &Value) -> impl Iterator<Item = (&str, &Value)> {
    entries(&schema["properties"])
}

fn subtables(schema: &Value) -> impl Iterator<Item = (&str, &Value)> {
    fields(schema).filter(|(_, field)| is_table(field))
}

fn variants(schema: &Value) -> impl Iterator<Item = &Value> {
    // The lone words that may stand for a record have no type, and are not a variant of it.
    let options = items(&schema["oneOf"]).iter();
    options.filter(|variant| variant.get("type").is_some())
}

fn entries(object: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let entries = object.as_object().into_iter().flatten();
    entries.map(|(name, value)| (name.as_str(), value))
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn description(schema: &Value) -> String {
    text(&schema["description"]).replace('\n', " ")
}

fn code(text: &str) -> String {
    format!("`{text}`")
}

fn heading(name: &str, schema: &Value) -> String {
    format!(
        "\n### `[{name}]`\n\n{}.\n\n",
        description(schema).trim_end_matches('.')
    )
}

/// Writes a Markdown table.
fn table<const COLUMNS: usize>(titles: [&str; COLUMNS], rows: &[[String; COLUMNS]]) -> String {
    let mut table = format!("| {} |\n|{}\n", titles.join(" | "), "---|".repeat(COLUMNS));
    for row in rows {
        let cells: Vec<String> = row.iter().map(|cell| cell.replace('|', "\\|")).collect();
        table += &format!("| {} |\n", cells.join(" | "));
    }
    table
}
