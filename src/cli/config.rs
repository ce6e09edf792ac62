use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use serde_json::Value;

use super::common::Common;
use super::{editor, output};
use crate::config::{
    Loaded, MODS, Setting, Sources, editor_schema, is_built_in, parse_key, typed_value, write,
};
use crate::text::{clean, counted, listed};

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
    /// Print the settings in force, as TOML that loads again
    Show {
        /// Only this table or value, such as gold or monsters.orc.hp
        key: Option<String>,
        /// Print JSON instead
        #[arg(long)]
        json: bool,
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
    /// Print only what differs from the built-in ruleset, as TOML that loads anywhere
    Diff,
    /// Print the JSON Schema, for completion in editors
    Schema,
}

pub fn run(command: Command, common: &Common) -> anyhow::Result<()> {
    match command {
        Command::Path => output::line(file(common)?.display())?,
        Command::Init => init(&file(common)?)?,
        Command::Edit => {
            let file = file(common)?;
            if file.symlink_metadata().is_err() {
                init(&file)?;
            }
            editor::open(&file)?;
            check(common)?;
        }
        Command::Check => check(common)?,
        Command::Show { key, json } => show(&common.load()?, key.as_deref(), json)?,
        Command::Set { key, value } => {
            // As with --set, KEY=VALUE will do.
            let pair = value
                .as_deref()
                .map(|value| (key.as_str(), value))
                .or(key.split_once('='));
            let (key, value) =
                pair.with_context(|| format!("give a value: undercroft config set {key} VALUE"))?;
            set(&common.sources(), key, value)?;
        }
        Command::Unset { key } => unset(&common.sources(), &key)?,
        Command::Diff => output::line(write::to_toml(&common.load()?.diff()).trim_end())?,
        Command::Schema => output::line(format_args!("{:#}", editor_schema::for_editors()))?,
    }
    Ok(())
}

fn file(common: &Common) -> anyhow::Result<PathBuf> {
    common
        .sources()
        .file
        .context("there is no home folder; name a file with --config")
}

fn init(file: &Path) -> anyhow::Result<()> {
    ensure!(
        file.symlink_metadata().is_err(),
        "{} exists already, and is left as it is",
        file.display()
    );
    let create = || {
        fs::create_dir_all(file.parent().unwrap_or(Path::new("")))?;
        fs::write(
            file.with_file_name(write::SCHEMA_FILE),
            format!("{}\n", editor_schema::for_editors()),
        )?;
        fs::File::create_new(file)?.write_all(write::STARTER.as_bytes())
    };
    create().with_context(|| format!("cannot write {}", file.display()))?;
    Ok(output::line(format_args!(
        "Wrote {}",
        clean(&file.display().to_string())
    ))?)
}

fn check(common: &Common) -> anyhow::Result<()> {
    let Loaded {
        config, problems, ..
    } = common.load()?;
    let own = common.sources().file.filter(|file| file.exists());
    let layers = [&config.label]
        .into_iter()
        .chain(&config.mods)
        .map(|label| PathBuf::from(&label.name));
    let files = layers.filter(|path| path.is_absolute()).chain(own);
    let files: Vec<String> = files
        .map(|file| clean(&file.display().to_string()))
        .collect();
    let subject = match &files[..] {
        [] => "The config is".to_owned(),
        [file] => format!("{file} is"),
        files => format!("{} are", listed(files, "and")),
    };
    let remark = if problems.is_empty() {
        String::new()
    } else {
        format!(", with {}", counted(problems.len(), "warning"))
    };
    output::line(format_args!("{subject} valid{remark}."))?;
    if !config.mods.is_empty() {
        output::line(format_args!("The rules are {}.", clean(&config.title())))?;
    }
    Ok(())
}

/// Unlike the whole tree, which stands alone, this has the names of the ruleset and the mods.
fn find(loaded: &Loaded, key: &str) -> anyhow::Result<Setting> {
    let mut tree = loaded.tree();
    let config = &loaded.config;
    tree["rules"] = config.ruleset.as_str().into();
    tree["mods"] = config.mod_names().into();
    tree["title"] = config.title().into();
    tree["description"] = config.label.description.as_str().into();
    Setting::find(key, &tree).map_err(|reason| anyhow!(reason))
}

fn show(loaded: &Loaded, key: Option<&str>, json: bool) -> anyhow::Result<()> {
    let setting = key.map(|key| find(loaded, key)).transpose()?;
    let text = match setting {
        None if json => format!("{:#}", loaded.tree()),
        None => write::to_toml(&loaded.tree()),
        Some(setting) if json => format!("{:#}", setting.value),
        Some(setting) => in_toml(&setting),
    };
    Ok(output::line(text.trim_end())?)
}

fn in_toml(setting: &Setting) -> String {
    match &setting.value {
        Value::Null => format!("# {} is left out", setting.key()),
        Value::Object(_) => write::to_toml(
            &setting
                .path
                .iter()
                .rfold(setting.value.clone(), |inner, name| {
                    Value::from_iter([(name, inner)])
                }),
        ),
        value => format!("{} = {}", setting.key(), write::inline(value)),
    }
}

fn set(sources: &Sources, key: &str, typed: &str) -> anyhow::Result<()> {
    let path = parse_key(key).map_err(|reason| anyhow!(reason))?;
    let mut value = typed_value(typed);
    if path == ["rules"] || path == ["mods"] {
        make_paths_absolute(&mut value);
    }
    report(&sources.change(|edit| edit.set(&path, value))?.loaded, key)
}

/// A path in the file counts from the file's folder, but this one was typed in another.
fn make_paths_absolute(value: &mut toml_edit::Value) {
    let is_shipped = |name: &str| is_built_in(name) || MODS.iter().any(|it| it.name == name);
    if let Some(list) = value.as_array_mut() {
        list.iter_mut().for_each(make_paths_absolute);
    } else if let Some(path) = value
        .as_str()
        .filter(|name| !is_shipped(name) && Path::new(name).exists())
        && let Ok(path) = std::path::absolute(path)
    {
        *value = path.display().to_string().into();
    }
}

fn unset(sources: &Sources, key: &str) -> anyhow::Result<()> {
    let path = parse_key(key).map_err(|reason| anyhow!(reason))?;
    let mut was_set = false;
    let loaded = sources.change(|edit| was_set = edit.unset(&path))?.loaded;
    if !was_set {
        if let Err(unknown) = find(&loaded, key) {
            bail!(unknown);
        }
        output::note(format_args!("Your file does not set {}.", clean(key)));
    }
    report(&loaded, key)
}

/// The value that is in force now, and what is still amiss.
fn report(loaded: &Loaded, key: &str) -> anyhow::Result<()> {
    loaded.problems.iter().for_each(output::note);
    match find(loaded, key)
        .ok()
        .filter(|setting| !setting.value.is_null() && !setting.value.is_object())
    {
        Some(setting) => output::line(in_toml(&setting))?,
        None => output::line("Done.")?,
    }
    Ok(())
}
