//! Finds the heroes who have a saved run, and remembers the hero and the class that were played last.

use std::cmp::Reverse;
use std::path::Path;
use std::time::SystemTime;
use std::{fs, io};

use super::folder::MAX_NAME_CHARS;
use super::scores::Scores;
use super::{DataDir, Disk, HeroFiles, Snapshot, format, parse_hero_name};
use crate::rules::Id;

const LAST_HERO_FILE: &str = "last-hero";
const LAST_CLASS_FILE: &str = "last-class";

impl DataDir {
    /// Returns the names of the heroes with a saved run, the most recently played first.
    pub fn saved_heroes(&self) -> Vec<String> {
        let Ok(folders) = fs::read_dir(self.saves_folder()) else {
            return Vec::new();
        };
        let mut saves: Vec<HeroFiles> = folders
            .filter_map(Result::ok)
            .map(|folder| HeroFiles::in_folder(folder.path()))
            .collect();
        saves.sort_by_cached_key(|files| Reverse(last_written(files)));
        saves
            .iter()
            .filter_map(|files| self.owner_of(files))
            .collect()
    }

    /// Returns the name of the hero whose save is in `files`.
    fn owner_of(&self, files: &HeroFiles) -> Option<String> {
        let name = name_in_snapshot(&files.snapshot)
            .or_else(|| name_in_snapshot(&files.previous_snapshot))?;
        // The file may have been edited, so the name is checked like one that was typed.
        let name = parse_hero_name(&name).ok()?;
        let is_copy_of_a_folder = self.hero_files(&name).folder != files.folder;
        if is_copy_of_a_folder {
            None
        } else {
            Some(name)
        }
    }

    /// Returns the hero who played last. A remembered name with no folder and no score has probably
    /// been damaged, so the hero of the newest saved run is preferred to it.
    pub fn last_hero(&self) -> Option<String> {
        let remembered = self.remembered_hero();
        if remembered
            .as_ref()
            .is_some_and(|name| self.has_folder_or_score(name))
        {
            return remembered;
        }
        let newest_saved = self.saved_heroes().into_iter().next();
        newest_saved.or(remembered)
    }

    fn has_folder_or_score(&self, name: &str) -> bool {
        self.hero_files(name).folder.exists()
            || Scores::read(self).runs.iter().any(|run| run.name == name)
    }

    fn remembered_hero(&self) -> Option<String> {
        let text = fs::read_to_string(self.path().join(LAST_HERO_FILE)).ok()?;
        parse_hero_name(&text).ok()
    }

    pub fn remember_hero(&self, name: &str, disk: &Disk) -> io::Result<()> {
        if self.remembered_hero().as_deref() == Some(name) {
            return Ok(());
        }
        disk.replace_unsynced(&self.path().join(LAST_HERO_FILE), name.as_bytes())
    }

    pub fn last_class(&self) -> Option<Id> {
        let text = fs::read_to_string(self.path().join(LAST_CLASS_FILE)).ok()?;
        text.trim().parse().ok()
    }

    pub fn remember_class(&self, class: Id) -> io::Result<()> {
        let path = self.path().join(LAST_CLASS_FILE);
        Disk::default().replace_unsynced(&path, class.as_str().as_bytes())
    }

    /// Returns a name like `name` that no hero has yet, such as "Ada-2".
    pub fn unused_name_like(&self, name: &str) -> String {
        const SUFFIX_CHARS: usize = "-999".len();
        let start: String = name.chars().take(MAX_NAME_CHARS - SUFFIX_CHARS).collect();
        (2..)
            .map(|number| format!("{start}-{number}"))
            .find(|name| !self.hero_files(name).folder.exists())
            .expect("the numbers never run out")
    }
}

fn name_in_snapshot(path: &Path) -> Option<String> {
    let Ok(Some(bytes)) = format::read(path) else {
        return None;
    };
    Snapshot::decode_hero_name(&bytes)
}

fn last_written(files: &HeroFiles) -> Option<SystemTime> {
    files
        .run_files()
        .into_iter()
        .filter_map(|path| fs::metadata(path).ok()?.modified().ok())
        .max()
}
