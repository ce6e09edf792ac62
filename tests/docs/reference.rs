//! Writes `docs/reference.md` from what the binary prints.

use serde_json::Value;

use crate::sandbox::Sandbox;

const INTRO: &str = "# Reference

Every key and setting, with its default in the `undercroft` ruleset, and in the others where they differ. Dice are a whole
number, a roll such as `\"2d8+3\"`, or a range such as `\"4..8\"`. One value can stand for a list of one.
`undercroft config search WORDS` finds a setting, and `UPDATE_DOCS=1 cargo test --test docs` generates this page.
";
const OTHER_RULESETS: [&str; 3] = ["amulet", "orb", "descent"];
/// A longer default is left to `config show`.
const MAX_DEFAULT_CHARS: usize = 44;

/// The values of one table or setting: in the default game, and in each of the other rulesets.
#[derive(Clone, Copy)]
struct Defaults<'a> {
    usual: &'a Value,
    others: [&'a Value; OTHER_RULESETS.len()],
}

impl<'a> Defaults<'a> {
    fn everywhere(value: &'a Value) -> Self {
        Self {
            usual: value,
            others: [value; OTHER_RULESETS.len()],
        }
    }

    fn child(self, name: &str) -> Self {
        Self {
            usual: &self.usual[name],
            others: self.others.map(|other| &other[name]),
        }
    }
}

pub fn page(sandbox: &Sandbox) -> String {
    let json = |args: &str| serde_json::from_str::<Value>(&sandbox.output(args)).unwrap();
    let schema = json("config schema");
    let usual = json("config show --json");
    let others = OTHER_RULESETS.map(|name| json(&format!("config show --json --rules {name}")));
    let defaults = Defaults {
        usual: &usual,
        others: others.each_ref(),
    };

    let mut page = INTRO.to_owned();
    page += &keys_chapter(&schema["properties"]["keys"], &usual["keys"]);
    page += &settings_chapter(&schema, defaults);
    page += &kinds_chapter(&schema, &usual);
    page += &vocabulary_chapters(&schema);
    page
}

fn keys_chapter(schema: &Value, defaults: &Value) -> String {
    let mut chapter = "\n## Keys\n".to_owned();
    chapter += &heading("keys", schema);
    chapter += &settings_table(schema, Defaults::everywhere(defaults));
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

fn settings_chapter(schema: &Value, defaults: Defaults) -> String {
    let mut chapter = "\n## Settings\n\nThese stand above every table.\n\n".to_owned();
    chapter += &settings_table(schema, Defaults::everywhere(&Value::Null));
    for (name, section) in subtables(schema) {
        if name == "themes" || name == "glyphs" {
            chapter += &first_of_alike_tables(name, section, defaults.child(name));
        } else if name != "keys" && map_entry(section).is_none() {
            chapter += &table_and_subtables(name, section, defaults.child(name));
        }
    }
    chapter
}

fn table_and_subtables(name: &str, schema: &Value, defaults: Defaults) -> String {
    let mut text = String::new();
    if fields(schema).any(|(_, field)| !is_table(field)) {
        text += &heading(name, schema);
        text += &settings_table(schema, defaults);
    }
    for (inner, schema) in subtables(schema) {
        text += &table_and_subtables(&format!("{name}.{inner}"), schema, defaults.child(inner));
    }
    text
}

/// The themes all have the same fields, and so have the glyph sets, so only the first is listed.
fn first_of_alike_tables(name: &str, schema: &Value, defaults: Defaults) -> String {
    let mut tables = subtables(schema);
    let (first, first_schema) = tables.next().unwrap();
    let listing = table_and_subtables(
        &format!("{name}.{first}"),
        first_schema,
        defaults.child(first),
    );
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
        chapter += &settings_table(kind, Defaults::everywhere(&templates[catalog]));

        for (name, table) in subtables(kind) {
            let entry = map_entry(table);
            let suffix = if entry.is_some() { ".<key>" } else { "" };
            chapter += &heading(&format!("{catalog}.<id>.{name}{suffix}"), table);
            chapter += &settings_table(entry.unwrap_or(table), Defaults::everywhere(&Value::Null));
        }
    }
    chapter
}

/// Describes the effects, and the other words and tables from which kinds are made.
fn vocabulary_chapters(schema: &Value) -> String {
    let trap = map_entry(&schema["properties"]["traps"]).unwrap();
    let effect = list_entry(&trap["properties"]["effects"]).unwrap();
    let inflict = variants(effect).find(|variant| effect_type(variant) == "inflict");
    let conditions = &inflict.unwrap()["properties"]["condition"];

    let mut chapters = effects_chapter(effect);
    chapters += &format!("\n## Conditions\n\n{}", meanings_table(conditions));

    let mut glossary = Vec::new();
    collect_glossary(schema, "", &mut glossary);
    let (records, word_lists): (Vec<_>, Vec<_>) =
        glossary.iter().partition(|term| is_record(term.schema));

    chapters += "\n## Entries of lists\n";
    for record in records {
        chapters += &record.heading();
        chapters += &settings_table(record.schema, Defaults::everywhere(&Value::Null));
    }
    chapters += "\n## What the words mean\n";
    for words in word_lists {
        chapters += &words.heading();
        chapters += &meanings_table(words.schema);
    }
    chapters
}

/// A table that stands in lists, such as an ability, or a set of words, such as the triggers.
struct GlossaryTerm<'a> {
    schema: &'a Value,
    /// The keys of the settings that take it.
    keys: Vec<String>,
}

impl GlossaryTerm<'_> {
    fn heading(&self) -> String {
        let mut heading = format!("\n### `{}`\n\n", self.keys[0]);
        let others: Vec<String> = self.keys[1..].iter().map(|key| code(key)).collect();
        if !others.is_empty() {
            heading += &format!("Also for {}.\n\n", others.join(", "));
        }
        heading
    }
}

/// Finds the terms below the table `schema`, whose key with its final dot is `prefix`.
fn collect_glossary<'a>(schema: &'a Value, prefix: &str, glossary: &mut Vec<GlossaryTerm<'a>>) {
    // The fields of a catalog are the ids of its built-in kinds, which are all alike.
    let children: Vec<(&str, &Value)> = match map_entry(schema) {
        Some(entry) => vec![("<id>", entry)],
        None => fields(schema).collect(),
    };
    for (name, field) in children {
        let key = format!("{prefix}{name}");
        let entry = list_entry(field).unwrap_or(field);
        let has_meanings = variants(entry).any(|word| word["const"].is_string());
        let is_in_list = list_entry(field).is_some() && is_record(entry);
        if is_in_list || (has_meanings && !is_condition(entry)) {
            let mut terms = glossary.iter_mut();
            if let Some(known) = terms.find(|term| names_in(term.schema) == names_in(entry)) {
                known.keys.push(key);
                continue;
            }
            let keys = vec![key.clone()];
            glossary.push(GlossaryTerm {
                schema: entry,
                keys,
            });
        }
        collect_glossary(entry, &format!("{key}."), glossary);
    }
}

/// Returns the fields of a record, or the words that a setting can be.
fn names_in(schema: &Value) -> Vec<&str> {
    let mut names: Vec<&str> = fields(schema).map(|(name, _)| name).collect();
    names.extend(words(schema));
    names
}

/// Returns the words that a setting can be. Those without a meaning of their own share a variant.
fn words(schema: &Value) -> Vec<&str> {
    let listed = items(&schema["enum"]).iter().chain([&schema["const"]]);
    let mut all: Vec<&str> = listed.filter_map(Value::as_str).collect();
    all.extend(variants(schema).flat_map(words));
    all
}

fn is_condition(schema: &Value) -> bool {
    words(schema).contains(&"confused")
}

/// Whether `schema` is a table with fields, and not an effect, whose fields depend on its type.
fn is_record(schema: &Value) -> bool {
    schema.get("properties").is_some() && variants(schema).next().is_none()
}

fn meanings_table(schema: &Value) -> String {
    let mut rows = Vec::new();
    for variant in variants(schema) {
        let names: Vec<String> = words(variant).into_iter().map(code).collect();
        rows.push([names.join(" "), description(variant)]);
    }
    table(["Name", "Meaning"], &rows)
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
fn settings_table(schema: &Value, defaults: Defaults) -> String {
    let mut rows = Vec::new();
    for (name, field) in fields(schema).filter(|(_, field)| !is_table(field)) {
        rows.push([
            code(name),
            default_cell(defaults.child(name), field),
            allowed_values(field),
            description(field),
        ]);
    }
    table(["Setting", "Default", "Takes", "Meaning"], &rows)
}

/// Gives the default game's value, and then each other value with the rulesets that have it.
fn default_cell(defaults: Defaults, schema: &Value) -> String {
    let mut cell = match defaults.usual {
        Value::Null => value_in_brief(&schema["default"]),
        usual => value_in_brief(usual),
    };

    let mut differing: Vec<(String, Vec<&str>)> = Vec::new();
    for (ruleset, value) in OTHER_RULESETS.into_iter().zip(defaults.others) {
        if value == defaults.usual {
            continue;
        }
        let written = match value {
            Value::Null => "not set".to_owned(),
            value => value_in_brief(value),
        };
        match differing.iter_mut().find(|(other, _)| *other == written) {
            Some((_, rulesets)) => rulesets.push(ruleset),
            None => differing.push((written, vec![ruleset])),
        }
    }
    for (written, rulesets) in differing {
        cell += &format!("<br>{}: {written}", rulesets.join(", "));
    }
    cell
}

fn value_in_brief(value: &Value) -> String {
    let written = value.to_string();
    if value.is_null() {
        String::new()
    } else if written.chars().count() > MAX_DEFAULT_CHARS {
        "see `config show`".to_owned()
    } else {
        code(&written)
    }
}

fn allowed_values(schema: &Value) -> String {
    let words: Vec<String> = words(schema).into_iter().map(code).collect();

    if let Some(entry) = list_entry(schema) {
        format!("list: {}", allowed_values(entry))
    } else if let Some(format) = schema["format"].as_str() {
        format.to_owned()
    } else if is_condition(schema) {
        "[condition](#conditions)".to_owned()
    } else if !words.is_empty() {
        words.join(" ")
    } else if variants(schema).next().is_some() {
        "[effect](#effects)".to_owned()
    } else if schema["maximum"].is_number() {
        format!("{} to {}", schema["minimum"], schema["maximum"])
    } else if schema.get("properties").is_some() {
        "[table](#entries-of-lists)".to_owned()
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
    if text.contains('`') {
        format!("`` {text} ``")
    } else {
        format!("`{text}`")
    }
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
