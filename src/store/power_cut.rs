//! A model of what a disk keeps when the power fails: only what has been synced.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use same_file::Handle;

/// What a power cut does to files that were made, renamed or removed since their folder was synced.
#[derive(Clone, Copy, Debug)]
pub enum UnsyncedNames {
    /// The folder is as it was when it was synced.
    Lost,
    /// The folder is up to date, though the contents of its files are not.
    Kept,
}

/// The synced state of everything below one folder.
#[derive(Debug)]
pub struct SyncedState {
    root: PathBuf,
    /// The contents of each file when it was last synced. The handle follows a file through renames.
    contents: Vec<(Handle, Vec<u8>)>,
    /// The entries of each folder when it was last synced.
    folders: Vec<(PathBuf, Vec<Entry>)>,
}

#[derive(Debug)]
enum Entry {
    Folder(PathBuf),
    File(PathBuf, Handle),
}

fn entries_of(folder: &Path) -> Vec<Entry> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            entries.push(Entry::Folder(path));
        } else {
            let handle = Handle::from_path(&path).unwrap();
            entries.push(Entry::File(path, handle));
        }
    }
    entries
}

fn find_path(folder: &Path, wanted: &Handle) -> Option<PathBuf> {
    entries_of(folder)
        .into_iter()
        .find_map(|entry| match entry {
            Entry::Folder(path) => find_path(&path, wanted),
            Entry::File(path, handle) => (handle == *wanted).then_some(path),
        })
}

impl SyncedState {
    /// Starts with nothing synced below `root`.
    pub fn new(root: &Path) -> Self {
        Self {
            root: root.to_owned(),
            contents: Vec::new(),
            folders: Vec::new(),
        }
    }

    pub fn note_file_synced(&mut self, file: &File) {
        let handle = Handle::from_file(file.try_clone().unwrap()).unwrap();
        let bytes = fs::read(find_path(&self.root, &handle).unwrap()).unwrap();
        self.contents.retain(|(other, _)| *other != handle);
        self.contents.push((handle, bytes));
    }

    pub fn note_folder_synced(&mut self, folder: &Path) {
        if folder.starts_with(&self.root) {
            self.folders.retain(|(other, _)| other != folder);
            self.folders.push((folder.to_owned(), entries_of(folder)));
        }
    }

    /// Writes into `target` what would be left below the root if the power failed now.
    pub fn write_survivors(&self, names: UnsyncedNames, target: &Path) {
        self.write_folder(&self.root, names, target);
    }

    fn write_folder(&self, folder: &Path, names: UnsyncedNames, target: &Path) {
        let present_entries = entries_of(folder);
        let synced_entries = self.folders.iter().find(|(path, _)| path == folder);
        let entries: &[Entry] = match (names, synced_entries) {
            (UnsyncedNames::Kept, _) => &present_entries,
            (UnsyncedNames::Lost, Some((_, entries))) => entries,
            (UnsyncedNames::Lost, None) => &[],
        };

        fs::create_dir_all(target).unwrap();
        for entry in entries {
            match entry {
                Entry::Folder(path) => {
                    self.write_folder(path, names, &target.join(path.file_name().unwrap()));
                }
                Entry::File(path, handle) => {
                    let synced = self.contents.iter().find(|(other, _)| other == handle);
                    let bytes = synced.map_or(&[][..], |(_, bytes)| bytes);
                    fs::write(target.join(path.file_name().unwrap()), bytes).unwrap();
                }
            }
        }
    }
}
