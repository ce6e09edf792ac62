//! Who has a saved run, and who played last.

use std::cmp::Reverse;
use std::time::SystemTime;
use std::{fs, io};

use super::folder::MAX_NAME_CHARS;
use super::scores::Scores;
use super::{DataDir, Disk, HeroFiles, Snapshot, format, hero_name};
use crate::rules::Id;

impl DataDir {
    /// The names of the heroes with a saved run, the one played last first.
    pub fn saved_heroes(&self) -> Vec<String> {
        let folders = fs::read_dir(self.saves()).into_iter().flatten().flatten();
        let mut saves: Vec<HeroFiles> = folders
            .map(|folder| HeroFiles::within(folder.path()))
            .collect();
        saves.sort_by_cached_key(|files| Reverse(last_written(files)));
        let hero_of = |files: &HeroFiles| {
            let name_in = |path| Snapshot::hero_in(&format::read(path).ok()??);
            let name =
                hero_name(&name_in(&files.snapshot).or_else(|| name_in(&files.previous))?).ok()?;
            // A copy of a hero's folder is not that hero's save.
            (self.hero(&name).folder == files.folder).then_some(name)
        };
        saves.iter().filter_map(hero_of).collect()
    }

    /// A name that nothing else knows of has been damaged, and gives way to the newest saved run.
    pub fn last_hero(&self) -> Option<String> {
        let remembered = self.remembered_hero();
        let has_trace = |name: &String| {
            self.hero(name).folder.exists()
                || Scores::read(self).runs.iter().any(|it| it.name == *name)
        };
        remembered
            .clone()
            .filter(has_trace)
            .or_else(|| self.saved_heroes().into_iter().next())
            .or(remembered)
    }

    pub fn last_class(&self) -> Option<Id> {
        std::fs::read_to_string(self.path().join("last-class"))
            .ok()?
            .trim()
            .parse()
            .ok()
    }

    pub fn remember_class(&self, class: Id) -> io::Result<()> {
        let disk = Disk::default();
        let path = self.path().join("last-class");
        disk.rename(&disk.stage(&path, class.as_str().as_bytes(), false)?, &path)
    }

    pub fn remember_hero(&self, name: &str, disk: &Disk) -> io::Result<()> {
        if self.remembered_hero().as_deref() == Some(name) {
            return Ok(());
        }
        let path = self.path().join("last-hero");
        disk.rename(&disk.stage(&path, name.as_bytes(), false)?, &path)
    }

    /// A name like `name` that no hero has yet: "Ada-2".
    pub fn spare_name(&self, name: &str) -> String {
        let stem: String = name.chars().take(MAX_NAME_CHARS - 4).collect();
        let mut names = (2..).map(|number| format!("{stem}-{number}"));
        names
            .find(|name| !self.hero(name).folder.exists())
            .unwrap_or_default()
    }

    fn remembered_hero(&self) -> Option<String> {
        hero_name(&fs::read_to_string(self.path().join("last-hero")).ok()?).ok()
    }
}

fn last_written(files: &HeroFiles) -> Option<SystemTime> {
    files
        .of_run()
        .into_iter()
        .filter_map(|path| fs::metadata(path).ok()?.modified().ok())
        .max()
}
