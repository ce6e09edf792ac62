//! The options that every command takes, and what the commands read from the environment.

use std::ffi::OsStr;
use std::path::PathBuf;

use anyhow::Context as _;
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Command, ValueHint};
use directories::{BaseDirs, ProjectDirs};

use super::output;
use crate::config::{BuiltIn, ConfigSources, LoadedConfig, MODS, RULESETS};
use crate::rng::Seed;
use crate::rules::Rules;
use crate::store::{DataDir, parse_hero_name};
use crate::ui::Capabilities;

/// A failure whose reasons have been printed already.
#[derive(Debug, thiserror::Error)]
#[error("failed")]
pub struct AlreadyReported;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Common {
    /// Write plain lines in place of the dashboard, for a screen reader or a script
    #[arg(long, global = true)]
    pub screen_reader: bool,
    /// Use this config file [env: UNDERCROFT_CONFIG]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The ruleset: a built-in one, a file, or a folder of files
    #[arg(long, global = true, value_name = "NAME|FILE", value_parser = NameOrFile(RULESETS))]
    rules: Option<String>,
    /// Change the ruleset with a built-in mod or a file; may be repeated
    #[arg(long = "mod", value_name = "NAME|FILE", value_parser = NameOrFile(MODS))]
    pub mods: Vec<String>,
    /// Ignore the rules and mods in the config file, but keep its keys and colours
    #[arg(long, global = true)]
    no_tuning: bool,
    /// The class of a new hero, such as thief
    #[arg(long, global = true, value_name = "ID")]
    class: Option<String>,
    /// Change one setting, such as gold.max=300; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub sets: Vec<String>,
    /// The hero's name; each name has its own saved run
    #[arg(long, global = true, value_parser = parse_hero_name)]
    pub name: Option<String>,
    /// A number or any word; the same seed gives the same dungeon
    #[arg(long, global = true, allow_negative_numbers = true)]
    pub seed: Option<Seed>,
    /// Keep saves, recordings and scores in this folder [env: UNDERCROFT_DATA_DIR]
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    data_dir: Option<PathBuf>,
}

/// Takes any text, and offers the built-in names to help and to completions.
#[derive(Clone)]
struct NameOrFile(&'static [BuiltIn]);

impl TypedValueParser for NameOrFile {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let names = self.0.iter().map(|built_in| built_in.name);
        Some(Box::new(names.map(PossibleValue::new)))
    }
}

impl Common {
    pub fn sources(&self) -> ConfigSources {
        let named_file = self.config.clone();
        let named_file = named_file.or_else(|| path_from_env("UNDERCROFT_CONFIG"));
        ConfigSources {
            file_is_named: named_file.is_some(),
            file: named_file.or_else(default_config_file),
            rules: self.rules.clone(),
            mods: self.mods.clone(),
            only_these_mods: false,
            no_tuning: self.no_tuning,
            class: self.class.clone(),
            sets: self.sets.clone(),
        }
    }

    /// Loads the config, prints every problem, and fails if one is an error.
    pub fn load_config(&self) -> anyhow::Result<LoadedConfig> {
        let loaded = self.sources().load();
        report_problems(&loaded)?;
        Ok(loaded)
    }

    pub fn data_dir(&self) -> anyhow::Result<DataDir> {
        let path = self
            .data_dir
            .clone()
            .or_else(|| path_from_env("UNDERCROFT_DATA_DIR"))
            .or_else(default_data_dir)
            .context("there is no home folder; name one with --data-dir")?;
        Ok(DataDir::new(&path))
    }

    /// Returns the hero of `--name`, or else the one played last, or else the login name.
    pub fn hero(&self) -> anyhow::Result<String> {
        let data = self.data_dir()?;
        let name = self.name.clone();
        let name = name.or_else(|| data.last_hero()).or_else(login_name);
        Ok(name.unwrap_or_else(|| "Rogue".to_owned()))
    }

    /// Returns the seed from which a command that uses many seeds counts up.
    pub fn first_seed(&self) -> Seed {
        self.seed.clone().unwrap_or_else(|| 1.into())
    }
}

/// Prints every problem of a config, and fails if one is an error.
pub fn report_problems(loaded: &LoadedConfig) -> Result<(), AlreadyReported> {
    for problem in &loaded.problems {
        output::note(problem);
    }
    if loaded.has_errors() {
        Err(AlreadyReported)
    } else {
        Ok(())
    }
}

pub fn terminal_capabilities() -> Capabilities {
    Capabilities::detect(|name| std::env::var(name).ok())
}

/// Returns the login name, if it can be a hero's name.
fn login_name() -> Option<String> {
    ["USER", "LOGNAME", "USERNAME"]
        .into_iter()
        .filter_map(|variable| std::env::var(variable).ok())
        .find_map(|name| parse_hero_name(&name).ok())
}

/// An empty variable counts as unset.
fn path_from_env(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}

/// Returns the system's own place for the config file. If there is no file there but one in
/// `~/.config`, it returns that, since terminal users on macOS keep their configs there.
fn default_config_file() -> Option<PathBuf> {
    let native = project_dirs()?.config_dir().join("config.toml");
    let xdg_folder = match path_from_env("XDG_CONFIG_HOME") {
        Some(folder) if folder.is_absolute() => folder,
        _ => BaseDirs::new()?.home_dir().join(".config"),
    };
    Some(existing_or_first(
        native,
        xdg_folder.join("undercroft").join("config.toml"),
    ))
}

fn existing_or_first(first: PathBuf, second: PathBuf) -> PathBuf {
    if !first.exists() && second.exists() {
        second
    } else {
        first
    }
}

fn default_data_dir() -> Option<PathBuf> {
    Some(project_dirs()?.data_dir().to_owned())
}

fn project_dirs() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "undercroft")
}

/// Fails if the dungeon has no floor at `depth`.
pub fn require_floor(rules: &Rules, depth: u32) -> anyhow::Result<()> {
    let floors = rules.dungeon.floors;
    anyhow::ensure!(
        depth <= floors,
        "there is no floor {depth}: `dungeon.floors` is {floors}"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_config_may_be_in_either_place_and_the_systems_own_comes_first() {
        let home = tempfile::tempdir().unwrap();
        let native = home.path().join("native.toml");
        let xdg = home.path().join("xdg.toml");
        let chosen = || existing_or_first(native.clone(), xdg.clone());
        assert_eq!(chosen(), native);
        std::fs::write(&xdg, "").unwrap();
        assert_eq!(chosen(), xdg);
        std::fs::write(&native, "").unwrap();
        assert_eq!(chosen(), native);
    }
}
