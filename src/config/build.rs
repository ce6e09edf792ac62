//! The build script. It finds the files of `config/` and merges each ruleset's ahead of time, since
//! parsing them would be most of a launch. `built_in.rs` includes what it writes.

mod tree;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// In the order of the menus. Each is a file or a folder in `config/rulesets`.
const RULESETS: [&str; 4] = ["undercroft", "amulet", "orb", "descent"];

/// As in `rules::sections`, which this script cannot import.
const CATALOGS: [&str; 10] = [
    "monsters", "items", "traps", "packs", "terrain", "regions", "vaults", "classes", "perks",
    "runes",
];

/// The challenges follow these.
const FIRST_MODS: [&str; 3] = ["easy.toml", "hard.toml", "sprint.toml"];

/// In the order of the menu. The first is the default.
const LAYOUTS: [&str; 9] = [
    "default", "wasd", "numpad", "laptop", "colemak", "dvorak", "azerty", "nethack", "crawl",
];

fn main() {
    println!("cargo::rerun-if-changed=config");
    if let Err(error) = write_built_in() {
        error
            .to_string()
            .lines()
            .for_each(|line| println!("cargo::error={line}"));
    }
}

fn write_built_in() -> Result<()> {
    let templates_file = PathBuf::from("config/templates.toml");
    let templates = read(&[&templates_file])?;
    let default_files = files_in(Path::new("config"), false)?;
    let mut defaults = json!({});
    lay(
        &mut defaults,
        &read(&Vec::from_iter(
            default_files.iter().filter(|file| **file != templates_file),
        ))?,
        &templates,
    )?;

    let mut rulesets = Vec::new();
    for name in RULESETS {
        let folder = Path::new("config/rulesets").join(name);
        let files = if folder.is_dir() {
            files_in(&folder, true)?
        } else {
            vec![folder.with_extension("toml")]
        };
        if files.iter().any(|file| file.exists()) {
            let mut merged = defaults.clone();
            let layer = read(&files)?;
            lay(&mut merged, &layer, &templates)?;
            tree::name_kinds(&mut merged, CATALOGS);
            rulesets.push(entry(name, &layer, &merged.to_string()));
        }
    }
    let mut mods = Vec::new();
    let mut files = files_in(Path::new("config/mods"), false)?;
    files.sort_by_key(|file| !FIRST_MODS.iter().any(|name| file.ends_with(name)));
    for file in files {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        mods.push(entry(&name, &read(&[&file])?, &fs::read_to_string(&file)?));
    }

    let mut layouts = Vec::new();
    for name in LAYOUTS {
        let layout = read(&[format!("config/layouts/{name}.toml")])?;
        layouts.push(entry(name, &layout, &layout.to_string()));
    }

    let code = format!(
        "pub const DEFAULT_RULESET: &str = {:?};\n\
         pub const RULESETS: &[BuiltIn] = &[{}];\n\
         pub const MODS: &[BuiltIn] = &[{}];\n\
         pub const LAYOUTS: &[BuiltIn] = &[{}];\n\
         const TEMPLATES: &str = {:?};\n",
        defaults["rules"].as_str().unwrap_or_default(),
        rulesets.concat(),
        mods.concat(),
        layouts.concat(),
        templates.to_string(),
    );
    Ok(fs::write(
        Path::new(&std::env::var("OUT_DIR")?).join("built_in.rs"),
        code,
    )?)
}

fn entry(name: &str, layer: &Value, text: &str) -> String {
    let [title, description] =
        ["title", "description"].map(|field| layer[field].as_str().unwrap_or(name));
    format!(
        "BuiltIn {{ name: {name:?}, title: {title:?}, description: {description:?}, text: {text:?} }},\n"
    )
}

/// The TOML files of a folder, in the order of their names.
fn files_in(folder: &Path, with_subfolders: bool) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() && with_subfolders {
            files.extend(files_in(&path, true)?);
        } else if path
            .extension()
            .is_some_and(|extension| extension == "toml")
        {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

fn read(files: &[impl AsRef<Path>]) -> Result<Value> {
    let mut merged = json!({});
    for file in files.iter().map(AsRef::as_ref) {
        let parsed = toml::from_str(&fs::read_to_string(file)?);
        tree::merge(
            &mut merged,
            parsed.map_err(|error| format!("{}: {error}", file.display()))?,
        );
    }
    Ok(merged)
}

/// Like `tree::merge`, but a new kind starts as its `base`, or else as its catalog's template.
fn lay(merged: &mut Value, layer: &Value, templates: &Value) -> Result<()> {
    for (section, value) in tree::entries(layer) {
        let beneath = &mut merged[section];
        let Some(kinds) = value
            .as_object()
            .filter(|kinds| !kinds.is_empty() && kinds.values().all(Value::is_object))
        else {
            tree::merge(beneath, value.clone());
            continue;
        };
        let (order, circles) = tree::bases_first(kinds);
        if let Some(circle) = circles.first() {
            return Err(format!(
                "these {section} are each other's `base`: {}",
                circle.join(", ")
            )
            .into());
        }
        for id in order {
            let mut kind = kinds[id].clone();
            if let Some(Value::String(base)) = kind
                .as_object_mut()
                .and_then(|kind| kind.shift_remove("base"))
            {
                let base = beneath
                    .get(&base)
                    .ok_or(format!("`{section}.{id}` has the unknown `base` `{base}`"))?;
                beneath[id] = tree::copy_of(base, &beneath[id]);
            } else if beneath.get(id).is_none() {
                beneath[id] = templates[section].clone();
            }
            tree::merge(&mut beneath[id], kind);
        }
    }
    Ok(())
}
