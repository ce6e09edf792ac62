//! The build script. It merges the files of `config/` into one JSON text for each ruleset, since
//! parsing their TOML would be most of a launch. `built_in.rs` includes the code that it writes.

mod merge;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The rulesets, in the order of the menus. Each is a file or a folder in `config/rulesets`.
const RULESETS: [&str; 4] = ["undercroft", "amulet", "orb", "descent"];

/// The menus list these mods before the others.
const FIRST_MODS: [&str; 3] = ["easy.toml", "hard.toml", "sprint.toml"];

/// The key layouts, in the order of the menu. The first is the default.
const LAYOUTS: [&str; 9] = [
    "default", "wasd", "numpad", "laptop", "colemak", "dvorak", "azerty", "nethack", "crawl",
];

/// The top-level settings that are not rules. A test in `tests/built_in.rs` keeps this list whole.
const NOT_RULES: [&str; 10] = [
    "description",
    "glyphs",
    "keys",
    "layout",
    "log",
    "rules",
    "theme",
    "themes",
    "title",
    "ui",
];

const TEMPLATES_FILE: &str = "config/templates.toml";

fn main() {
    println!("cargo::rerun-if-changed=config");
    if let Err(error) = write_built_in() {
        for line in error.to_string().lines() {
            println!("cargo::error={line}");
        }
    }
}

fn write_built_in() -> Result<()> {
    let templates = read_file(Path::new(TEMPLATES_FILE))?;
    let defaults = read_defaults(&templates)?;

    let default_ruleset = defaults["rules"].as_str().ok_or("`rules` is not set")?;
    let RulesetEntries {
        whole,
        without_rules,
    } = ruleset_entries(&defaults, &templates)?;
    let mods = mod_entries()?;
    let layouts = layout_entries()?;
    let templates = templates.to_string();
    let code = format!(
        "pub const DEFAULT_RULESET: &str = {default_ruleset:?};\n\
         pub const RULESETS: &[BuiltIn] = &[{whole}];\n\
         const WITHOUT_RULES: &[BuiltIn] = &[{without_rules}];\n\
         pub const MODS: &[BuiltIn] = &[{mods}];\n\
         pub const LAYOUTS: &[BuiltIn] = &[{layouts}];\n\
         const TEMPLATES: &str = {templates:?};\n"
    );

    let out_dir = PathBuf::from(std::env::var("OUT_DIR")?);
    fs::write(out_dir.join("built_in.rs"), code)?;
    Ok(())
}

/// Reads the lowest layer, which is the files directly in `config/`.
fn read_defaults(templates: &Value) -> Result<Value> {
    let mut files = toml_files_in(Path::new("config"))?;
    files.retain(|file| file != Path::new(TEMPLATES_FILE));
    with_layer(&json!({}), &read_layer(&files)?, templates)
}

/// The Rust code of two lists that have a `BuiltIn` for each ruleset.
#[derive(Default)]
struct RulesetEntries {
    whole: String,
    without_rules: String,
}

fn ruleset_entries(defaults: &Value, templates: &Value) -> Result<RulesetEntries> {
    let mut entries = RulesetEntries::default();
    for name in RULESETS {
        let folder = Path::new("config/rulesets").join(name);
        let layer = if folder.is_dir() {
            read_layer(&toml_files_below(&folder)?)?
        } else {
            read_file(&folder.with_extension("toml"))?
        };
        let settings = with_layer(defaults, &layer, templates)?;
        entries.whole += &entry(name, &layer, &settings.to_string());

        let mut without_rules = json!({});
        for section in NOT_RULES {
            without_rules[section] = settings[section].clone();
        }
        entries.without_rules += &entry(name, &layer, &without_rules.to_string());
    }
    Ok(entries)
}

/// A mod stays TOML, because it is merged at run time over whichever ruleset is in force.
fn mod_entries() -> Result<String> {
    let mut files = toml_files_in(Path::new("config/mods"))?;
    files.sort_by_key(|file| !FIRST_MODS.iter().any(|name| file.ends_with(name)));

    let mut code = String::new();
    for file in files {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        code += &entry(&name, &read_file(&file)?, &read_text(&file)?);
    }
    Ok(code)
}

fn layout_entries() -> Result<String> {
    let mut code = String::new();
    for name in LAYOUTS {
        let layout = read_file(Path::new(&format!("config/layouts/{name}.toml")))?;
        code += &entry(name, &layout, &layout.to_string());
    }
    Ok(code)
}

/// Writes the Rust code of one `BuiltIn`, with the title and description that `layer` gives.
fn entry(name: &str, layer: &Value, text: &str) -> String {
    let title = layer["title"].as_str().unwrap_or(name);
    let description = layer["description"].as_str().unwrap_or(name);
    format!(
        "BuiltIn {{ name: {name:?}, title: {title:?}, description: {description:?}, \
         text: {text:?} }},\n"
    )
}

/// Returns `settings` with `layer` merged over them. The shipped rulesets have no relative values.
fn with_layer(settings: &Value, layer: &Value, templates: &Value) -> Result<Value> {
    let mut merged = settings.clone();
    let errors = merge::merge_layer(&mut merged, layer, templates, &mut merge::as_written);
    match errors.first() {
        Some(error) => Err(error.to_string().into()),
        None => Ok(merged),
    }
}

/// Reads several files as one layer.
fn read_layer(files: &[PathBuf]) -> Result<Value> {
    let mut layer = json!({});
    for file in files {
        merge::merge_tables(&mut layer, &read_file(file)?);
    }
    Ok(layer)
}

fn read_file(file: &Path) -> Result<Value> {
    let name = file.display();
    let text = read_text(file)?;
    let tree = toml::from_str(&text).map_err(|error| format!("{name}: {error}"))?;
    Ok(tree)
}

/// Reads a file with Unix line ends, since others would become part of its multi-line strings.
fn read_text(file: &Path) -> Result<String> {
    let text = fs::read_to_string(file).map_err(|error| format!("{}: {error}", file.display()))?;
    Ok(text.replace("\r\n", "\n"))
}

/// Lists the TOML files directly in `folder`, in the order of their names.
fn toml_files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = toml_files_below(folder)?;
    files.retain(|file| file.parent() == Some(folder));
    Ok(files)
}

/// Lists the TOML files in `folder` and its subfolders, in the order of their names.
fn toml_files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(toml_files_below(&path)?);
        } else if path.extension() == Some("toml".as_ref()) {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}
