//! `undercroft config` and its subcommands.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde_json::{Value, json};

use super::common::Common;
use super::{config_search, editor, output};
use crate::config::{
    ConfigSources, LoadedConfig, MODS, Setting, editor_schema, is_built_in_ruleset, parse_key,
    parse_typed_value, write,
};
use crate::text::{counted, listed, sanitized};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Print the path of the config file
    Path,
    /// Write a starter file with the usual settings commented out, never over an existing one
    Init,
    /// Open the config file in $VISUAL or $EDITOR, then check it
    Edit,
    /// List every problem; exit with 1 if one is an error
    Check,
    /// Print the current settings, as TOML that works as a config file
    Show {
        /// Only this table or value, such as gold or monsters.orc.hp
        key: Option<String>,
        /// Print JSON instead
        #[arg(long)]
        json: bool,
    },
    /// Find settings by plain words, and print their values and meanings
    Search {
        /// Such as money, monster health or shop prices
        #[arg(required = true)]
        words: Vec<String>,
    },
    /// Check a value, then write it into the config file
    Set {
        /// Such as gold.max
        key: String,
        /// Such as 300, 3d8, or '*2' for twice the ruleset's value
        #[arg(allow_hyphen_values = true)]
        value: Option<String>,
    },
    /// Take a value or a whole table out of the config file
    Unset {
        /// Such as gold.max or monsters.orc
        key: String,
    },
    /// Print only what differs from the built-in ruleset, as TOML that you can share
    Diff,
    /// Print the JSON Schema, for completion in editors
    Schema,
}

pub fn run(command: Command, common: &Common) -> anyhow::Result<()> {
    match command {
        Command::Path => output::line(config_file(common)?.display())?,
        Command::Init => init(&config_file(common)?)?,
        Command::Edit => edit(common)?,
        Command::Check => check(common)?,
        Command::Show { key, json } => {
            let loaded = common.load_config()?;
            let text = if json {
                show_as_json(&loaded, key.as_deref())?
            } else {
                show_as_toml(&loaded, key.as_deref())?
            };
            output::line(text.trim_end())?;
        }
        Command::Search { words } => config_search::run(&words.join(" "), common)?,
        Command::Set { key, value } => {
            let (key, value) = match &value {
                Some(value) => (key.as_str(), value.as_str()),
                // As with --set, KEY=VALUE will do.
                None => key
                    .split_once('=')
                    .with_context(|| format!("give a value: undercroft config set {key} VALUE"))?,
            };
            set(&common.sources(), key, value)?;
        }
        Command::Unset { key } => unset(&common.sources(), &key)?,
        Command::Diff => {
            let diff = common.load_config()?.diff();
            output::line(write::to_toml(&diff).trim_end())?;
        }
        Command::Schema => output::line(format_args!("{:#}", editor_schema::for_editors()))?,
    }
    Ok(())
}

fn config_file(common: &Common) -> anyhow::Result<PathBuf> {
    let file = common.sources().file;
    file.context("there is no home folder; name a file with --config")
}

/// Unlike `Path::exists`, this also holds for a link that leads nowhere.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn init(file: &Path) -> anyhow::Result<()> {
    let name = file.display().to_string();
    ensure!(
        !is_taken(file),
        "{name} exists already, and is left as it is"
    );
    write_starter_files(file).with_context(|| format!("cannot write {name}"))?;
    output::line(format_args!("Wrote {}", sanitized(&name)))?;
    Ok(())
}

/// Writes the starter config to `file`, and the schema beside it.
fn write_starter_files(file: &Path) -> io::Result<()> {
    if let Some(folder) = file.parent() {
        fs::create_dir_all(folder)?;
    }
    let schema = format!("{}\n", editor_schema::for_editors());
    fs::write(file.with_file_name(write::SCHEMA_FILE), schema)?;
    fs::File::create_new(file)?.write_all(write::STARTER.as_bytes())
}

fn edit(common: &Common) -> anyhow::Result<()> {
    let file = config_file(common)?;
    if !is_taken(&file) {
        init(&file)?;
    }
    editor::open(&file)?;
    check(common)
}

fn check(common: &Common) -> anyhow::Result<()> {
    let loaded = common.load_config()?;
    let subject = match &checked_files(&loaded, common)[..] {
        [] => "The config is".to_owned(),
        [file] => format!("{file} is"),
        files => format!("{} are", listed(files, "and")),
    };
    // An error would have ended the command, so every problem is a warning.
    let remark = match loaded.problems.len() {
        0 => String::new(),
        warnings => format!(", with {}", counted(warnings, "warning")),
    };
    output::line(format_args!("{subject} valid{remark}."))?;

    if !loaded.config.mods.is_empty() {
        let title = sanitized(&loaded.config.title());
        output::line(format_args!("The rules are {title}."))?;
    }
    Ok(())
}

/// Names the ruleset and the mods that are files or folders, and then the user's file.
fn checked_files(loaded: &LoadedConfig, common: &Common) -> Vec<String> {
    let mut names = vec![loaded.config.ruleset.clone()];
    names.extend(loaded.config.mod_names());
    names.retain(|name| Path::new(name).is_absolute());
    if let Some(file) = common.sources().file
        && file.exists()
    {
        names.push(file.display().to_string());
    }
    names.iter().map(|name| sanitized(name)).collect()
}

/// Looks up one setting. `LoadedConfig::tree` names no ruleset file or mod, since it has
/// their values merged in. They are put back here, for a user who asks for `rules` or
/// `mods`.
fn find_setting(loaded: &LoadedConfig, key: &str) -> anyhow::Result<Setting> {
    let mut tree = loaded.tree();
    let config = &loaded.config;
    tree["rules"] = config.ruleset.as_str().into();
    tree["mods"] = config.mod_names().into();
    tree["title"] = config.title().into();
    tree["description"] = config.ruleset_label.description.as_str().into();
    Ok(Setting::find(key, &tree)?)
}

fn show_as_json(loaded: &LoadedConfig, key: Option<&str>) -> anyhow::Result<String> {
    let value = match key {
        Some(key) => find_setting(loaded, key)?.value,
        None => loaded.tree(),
    };
    Ok(format!("{value:#}"))
}

fn show_as_toml(loaded: &LoadedConfig, key: Option<&str>) -> anyhow::Result<String> {
    match key {
        Some(key) => Ok(setting_to_toml(&find_setting(loaded, key)?)),
        None => Ok(write::to_toml(&loaded.tree())),
    }
}

fn setting_to_toml(setting: &Setting) -> String {
    match &setting.value {
        Value::Null => format!("# {} is left out", setting.key()),
        Value::Object(_) => {
            // The table is put back inside its parents, so that its headings are complete.
            let mut tree = setting.value.clone();
            for name in setting.path.iter().rev() {
                tree = json!({ name: tree });
            }
            write::to_toml(&tree)
        }
        value => format!("{} = {}", setting.key(), write::inline(value)),
    }
}

fn set(sources: &ConfigSources, key: &str, typed: &str) -> anyhow::Result<()> {
    let path = parse_key(key)?;
    let mut value = parse_typed_value(typed);
    if path == ["rules"] || path == ["mods"] {
        make_paths_absolute(&mut value);
    }
    let changed = sources.change_file(|edit| edit.set(&path, value))?;
    print_result(&changed.loaded, key)
}

/// A relative path in the config file starts from that file's folder. This one was typed in
/// the working folder, so it is written in full.
fn make_paths_absolute(value: &mut toml_edit::Value) {
    if let Some(list) = value.as_array_mut() {
        for entry in list.iter_mut() {
            make_paths_absolute(entry);
        }
    } else if let Some(name) = value.as_str()
        && !is_shipped(name)
        && Path::new(name).exists()
        && let Ok(path) = std::path::absolute(name)
    {
        *value = path.display().to_string().into();
    }
}

/// Whether `name` is a built-in ruleset or mod.
fn is_shipped(name: &str) -> bool {
    is_built_in_ruleset(name) || MODS.iter().any(|shipped| shipped.name == name)
}

fn unset(sources: &ConfigSources, key: &str) -> anyhow::Result<()> {
    let path = parse_key(key)?;
    let changed = sources.change_file(|edit| edit.unset(&path))?;
    if changed.revision.is_none() {
        // This fails if the key is a typo.
        find_setting(&changed.loaded, key)?;
        output::note(format_args!("Your file does not set {}.", sanitized(key)));
    }
    print_result(&changed.loaded, key)
}

/// After a change, prints the problems that remain, and the value of `key` that is now in force.
fn print_result(loaded: &LoadedConfig, key: &str) -> anyhow::Result<()> {
    for problem in &loaded.problems {
        output::note(problem);
    }
    if let Ok(setting) = find_setting(loaded, key)
        && !setting.value.is_null()
        && !setting.value.is_object()
    {
        output::line(setting_to_toml(&setting))?;
    } else {
        output::line("Done.")?;
    }
    Ok(())
}
