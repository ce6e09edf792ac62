//! The options that every command takes.

use std::ffi::OsStr;
use std::path::PathBuf;

use anyhow::Context as _;
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Command};
use directories::ProjectDirs;

use super::output;
use crate::config::{BuiltIn, Loaded, MODS, RULESETS, Sources};
use crate::rng::Seed;
use crate::store::{DataDir, hero_name};

/// A failure whose reasons have been printed already.
#[derive(Debug, thiserror::Error)]
#[error("failed")]
pub struct Reported;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Common {
    /// Use this config file [env: UNDERCROFT_CONFIG]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The ruleset: a built-in one, or a file
    #[arg(long, global = true, value_name = "NAME|FILE", value_parser = NameOrFile(RULESETS))]
    rules: Option<String>,
    /// Lay a built-in mod or a file over the ruleset; may be repeated
    #[arg(long = "mod", value_name = "NAME|FILE", value_parser = NameOrFile(MODS))]
    pub mods: Vec<String>,
    /// Leave out the rules and mods of the config file, and keep its keys and look
    #[arg(long, global = true)]
    no_tuning: bool,
    /// The class of a new hero, such as thief
    #[arg(long, global = true, value_name = "ID")]
    class: Option<String>,
    /// Change one setting, such as gold.max=300; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub sets: Vec<String>,
    /// The hero's name; each name has its own saved run
    #[arg(long, global = true, value_parser = hero_name)]
    pub name: Option<String>,
    /// A number or any word; the same seed gives the same dungeon
    #[arg(long, global = true, allow_negative_numbers = true)]
    pub seed: Option<Seed>,
    /// Keep saves, recordings and scores in this folder [env: UNDERCROFT_DATA_DIR]
    #[arg(long, global = true, value_name = "DIR")]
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
        Some(Box::new(
            self.0.iter().map(|it| PossibleValue::new(it.name)),
        ))
    }
}

impl Common {
    pub fn sources(&self) -> Sources {
        let named = self.config.clone().or_else(|| path_in("UNDERCROFT_CONFIG"));
        Sources {
            file_is_named: named.is_some(),
            file: named.or_else(|| Some(project_dirs()?.config_dir().join("config.toml"))),
            rules: self.rules.clone(),
            mods: self.mods.clone(),
            only_these_mods: false,
            no_tuning: self.no_tuning,
            class: self.class.clone(),
            sets: self.sets.clone(),
        }
    }

    /// Prints every problem, and fails if one is an error.
    pub fn load(&self) -> anyhow::Result<Loaded> {
        reported(self.sources().load())
    }

    pub fn data_dir(&self) -> anyhow::Result<DataDir> {
        let named = self
            .data_dir
            .clone()
            .or_else(|| path_in("UNDERCROFT_DATA_DIR"));
        let path = named.or_else(|| Some(project_dirs()?.data_dir().to_owned()));
        Ok(DataDir::new(&path.context(
            "there is no home folder; name one with --data-dir",
        )?))
    }

    /// The one named, or else the one played last, or else the login name.
    pub fn hero(&self) -> anyhow::Result<String> {
        let data = self.data_dir()?;
        let login = || {
            ["USER", "LOGNAME", "USERNAME"]
                .into_iter()
                .find_map(|name| hero_name(&std::env::var(name).ok()?).ok())
        };
        Ok(self
            .name
            .clone()
            .or_else(|| data.last_hero())
            .or_else(login)
            .unwrap_or_else(|| "Rogue".to_owned()))
    }
}

pub fn reported(loaded: Loaded) -> anyhow::Result<Loaded> {
    loaded.problems.iter().for_each(output::note);
    if loaded.errors().next().is_some() {
        Err(Reported.into())
    } else {
        Ok(loaded)
    }
}

/// An empty variable counts as unset.
fn path_in(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}

fn project_dirs() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "undercroft")
}
