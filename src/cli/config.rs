use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::common::Common;
use super::output;
use crate::config::{Loaded, schema, write};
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
        /// Print JSON instead
        #[arg(long)]
        json: bool,
    },
    /// Print the JSON Schema, for completion in editors
    Schema,
}

pub fn run(command: Command, common: &Common) -> anyhow::Result<()> {
    match command {
        Command::Path => output::line(file(common)?.display())?,
        Command::Init => init(&file(common)?)?,
        Command::Edit => {
            edit(&file(common)?)?;
            check(common)?;
        }
        Command::Check => check(common)?,
        Command::Show { json: true } => output::line(format_args!("{:#}", common.load()?.tree()))?,
        Command::Show { json: false } => output::line(write::to_toml(&common.load()?.tree()).trim_end())?,
        Command::Schema => output::line(format_args!("{:#}", schema::for_editors()))?,
    }
    Ok(())
}

fn file(common: &Common) -> anyhow::Result<PathBuf> {
    common.sources().file.context("there is no home folder; name a file with --config")
}

fn init(file: &Path) -> anyhow::Result<()> {
    ensure!(file.symlink_metadata().is_err(), "{} exists already, and is left as it is", file.display());
    let create = || {
        fs::create_dir_all(file.parent().unwrap_or(Path::new("")))?;
        fs::write(file.with_file_name(write::SCHEMA_FILE), format!("{:#}\n", schema::for_editors()))?;
        fs::File::create_new(file)?.write_all(write::STARTER.as_bytes())
    };
    create().with_context(|| format!("cannot write {}", file.display()))?;
    Ok(output::line(format_args!("Wrote {}", file.display()))?)
}

fn edit(file: &Path) -> anyhow::Result<()> {
    if !file.exists() {
        init(file)?;
    }
    let chosen =
        ["VISUAL", "EDITOR"].into_iter().find_map(|name| std::env::var(name).ok().filter(|it| !it.trim().is_empty()));
    let editor = chosen.unwrap_or_else(|| if cfg!(windows) { "notepad" } else { "vi" }.to_owned());
    // A path may hold spaces or backslashes that are not meant for a shell.
    let words = if Path::new(&editor).is_file() { vec![editor.clone()] } else { shell_words::split(&editor)? };
    let Some((program, arguments)) = words.split_first() else { bail!("$EDITOR names no program") };
    let status = std::process::Command::new(program).args(arguments).arg(std::path::absolute(file)?).status();
    let status = status.with_context(|| format!("cannot run `{editor}`; set $EDITOR to your editor"))?;
    ensure!(status.success(), "`{editor}` failed ({status})");
    Ok(())
}

fn check(common: &Common) -> anyhow::Result<()> {
    let Loaded { config, problems, .. } = common.load()?;
    let own = common.sources().file.filter(|file| file.exists());
    let files: Vec<String> = config.files.iter().chain(&own).map(|file| clean(&file.display().to_string())).collect();
    let subject = match &files[..] {
        [] => "The config is".to_owned(),
        [file] => format!("{file} is"),
        files => format!("{} are", listed(files, "and")),
    };
    let remark =
        if problems.is_empty() { String::new() } else { format!(", with {}", counted(problems.len(), "warning")) };
    output::line(format_args!("{subject} valid{remark}."))?;
    if !config.mods.is_empty() {
        output::line(format_args!("The rules are {}.", clean(&config.title())))?;
    }
    Ok(())
}
