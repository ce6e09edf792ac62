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
    let templates: Value = toml::from_str(include_str!("../../config/templates.toml")).unwrap();
    let sections = &schema["properties"];
    let kind = |catalog: &str| &sections[catalog]["additionalProperties"];

    let mut page = format!("{INTRO}\n## Keys\n");
    page += &settings("keys", &sections["keys"], &defaults["keys"], 0);
    for (context, actions) in
        fields(&sections["keys"]).filter(|(_, table)| table.get("properties").is_some())
    {
        page += &keys(context, actions, &defaults["keys"][context]);
    }
    page += "\n## Settings\n";
    page += &format!(
        "\nThese stand above every table.\n\n{}",
        values(&schema, &Value::Null)
    );
    let tables =
        fields(&schema).filter(|(name, section)| *name != "keys" && section["type"] == "object");
    let (catalogs, tables): (Vec<_>, Vec<_>) = tables.partition(|(name, _)| kind(name).is_object());
    for (name, section) in tables {
        // The themes have the same fields, and so have the glyph sets.
        let variants = if ["themes", "glyphs"].contains(&name) {
            1
        } else {
            usize::MAX
        };
        page += &settings(name, section, &defaults[name], variants);
    }
    page += "\n## Kinds\n";
    let of_default_ruleset = json("config show --json");
    for (catalog, section) in catalogs {
        let ids: Vec<String> = of_default_ruleset[catalog]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(id, _)| code(id))
            .collect();
        page += &heading(&format!("{catalog}.<id>"), section);
        page += &format!(
            "Built in: {}.\n\n{}",
            ids.join(", "),
            values(kind(catalog), &templates[catalog])
        );
        for (name, table) in fields(kind(catalog)).filter(|(_, field)| field["type"] == "object") {
            let (suffix, entry) = match &table["additionalProperties"] {
                entry if entry.is_object() => (".<key>", entry),
                _ => ("", table),
            };
            page += &(heading(&format!("{catalog}.<id>.{name}{suffix}"), table)
                + &values(entry, &Value::Null));
        }
    }
    let list_of = |catalog: &str, field: &str| entry(&kind(catalog)["properties"][field]).unwrap();
    let effect = list_of("traps", "effects");
    let inflict = variants(effect)
        .find(|it| it["properties"]["type"]["const"] == "inflict")
        .unwrap();
    page += &effects(effect);
    for (title, words) in [
        ("Conditions", &inflict["properties"]["condition"]),
        ("Traits", list_of("monsters", "traits")),
        ("Powers", list_of("items", "powers")),
        ("Deliveries", &kind("items")["properties"]["delivery"]),
    ] {
        let rows = variants(words).map(|word| vec![code(text(&word["const"])), description(word)]);
        page += &format!("\n## {title}\n\n{}", table(&["Name", "Meaning"], rows));
    }
    page
}

fn keys(context: &str, actions: &Value, bound: &Value) -> String {
    let row = |(name, action): (&str, &Value)| {
        let keys: Vec<String> = bound[name]
            .as_array()
            .unwrap()
            .iter()
            .map(|key| code(text(key)))
            .collect();
        vec![code(name), keys.join(" "), description(action)]
    };
    heading(&format!("keys.{context}"), actions)
        + &table(&["Action", "Keys", "Does"], fields(actions).map(row))
}

/// A table of values, and then the first `subtables` of the tables inside it.
fn settings(name: &str, schema: &Value, defaults: &Value, subtables: usize) -> String {
    let (inner, own): (Vec<_>, Vec<_>) =
        fields(schema).partition(|(_, field)| field["type"] == "object");
    let mut page = if own.is_empty() {
        String::new()
    } else {
        heading(name, schema) + &values(schema, defaults)
    };
    for (field, schema) in inner.iter().take(subtables) {
        page += &settings(
            &format!("{name}.{field}"),
            schema,
            &defaults[field],
            subtables,
        );
    }
    let others: Vec<String> = inner
        .iter()
        .skip(subtables)
        .map(|(field, _)| format!("`[{name}.{field}]`"))
        .collect();
    if !others.is_empty() && subtables > 0 {
        page += &format!("\nThe same settings are in {}.\n", others.join(" and "));
    }
    page
}

fn values(schema: &Value, defaults: &Value) -> String {
    let row = |(name, field): (&str, &Value)| {
        let default = match defaults[name].to_string() {
            _ if defaults[name].is_null() => String::new(),
            long if long.chars().count() > MAX_DEFAULT_CHARS => "see `config show`".to_owned(),
            short => code(&short),
        };
        vec![code(name), default, range(field), description(field)]
    };
    let rows = fields(schema)
        .filter(|(_, field)| field["type"] != "object")
        .map(row);
    table(&["Setting", "Default", "Takes", "Meaning"], rows)
}

fn effects(effect: &Value) -> String {
    let row = |variant: &Value| {
        let field = |(name, field): (&str, &Value)| {
            let is_required = variant["required"]
                .as_array()
                .unwrap()
                .contains(&name.into());
            format!(
                "`{name}`{}: {}",
                if is_required { "" } else { " (optional)" },
                range(field)
            )
        };
        let fields: Vec<String> = fields(variant)
            .filter(|(name, _)| *name != "type")
            .map(field)
            .collect();
        vec![
            code(text(&variant["properties"]["type"]["const"])),
            fields.join("; "),
            description(variant),
        ]
    };
    let shared =
        fields(effect).map(|(name, field)| vec![code(name), range(field), description(field)]);
    format!(
        "\n## Effects\n\n{}\nEvery effect also takes these.\n\n{}",
        table(&["Type", "Fields", "Does"], variants(effect).map(row)),
        table(&["Field", "Takes", "Meaning"], shared)
    )
}

fn range(schema: &Value) -> String {
    let words = schema["enum"]
        .as_array()
        .into_iter()
        .flatten()
        .chain(variants(schema).map(|it| &it["const"]));
    let words: Vec<String> = words.filter_map(Value::as_str).map(code).collect();
    match (entry(schema), schema["format"].as_str()) {
        (Some(entry), _) => format!("list: {}", range(entry)),
        (_, Some(format)) => format.to_owned(),
        _ if words.contains(&code("confused")) => "[condition](#conditions)".to_owned(),
        _ if !words.is_empty() => words.join(" "),
        _ if variants(schema).next().is_some() => "[effect](#effects)".to_owned(),
        _ if schema["maximum"].is_number() => {
            format!("{} to {}", schema["minimum"], schema["maximum"])
        }
        _ if schema.get("properties").is_some() => fields(schema)
            .map(|(name, _)| code(name))
            .collect::<Vec<_>>()
            .join(" "),
        _ => text(&schema["type"]).to_owned(),
    }
}

/// What a list holds, if `schema` is one.
fn entry(schema: &Value) -> Option<&Value> {
    schema["anyOf"][0].get("items")
}

fn fields(schema: &Value) -> impl Iterator<Item = (&str, &Value)> {
    schema["properties"]
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, field)| (name.as_str(), field))
}

fn variants(schema: &Value) -> impl Iterator<Item = &Value> {
    // The lone words that may stand for a record are not a variant of it.
    schema["oneOf"]
        .as_array()
        .into_iter()
        .flatten()
        .filter(|variant| variant.get("type").is_some())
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

fn table(titles: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| {
        cells
            .iter()
            .map(|cell| format!("| {} ", cell.replace('|', "\\|")))
            .collect::<String>()
            + "|\n"
    };
    format!(
        "| {} |\n|{}\n{}",
        titles.join(" | "),
        "---|".repeat(titles.len()),
        rows.map(line).collect::<String>()
    )
}
