//! Notices when the config's files change, without polling.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

/// Symbolic links are followed this many times, so that a loop of them ends.
const MAX_LINKS: usize = 8;

/// Folders are watched and not files, since editors save by renaming a new file over the old, and
/// a file may not exist yet.
pub struct ConfigWatcher {
    watcher: RecommendedWatcher,
    files: Arc<Mutex<Vec<PathBuf>>>,
    folders: Vec<PathBuf>,
}

impl ConfigWatcher {
    pub fn new(on_change: impl Fn() + Send + 'static) -> notify::Result<Self> {
        let files: Arc<Mutex<Vec<PathBuf>>> = Arc::default();
        let wanted = Arc::clone(&files);
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else {
                return;
            };
            let files = wanted.lock().unwrap_or_else(PoisonError::into_inner);
            // A folder on the way to a file counts too: it may just have been made.
            if event.need_rescan()
                || event
                    .paths
                    .iter()
                    .any(|path| files.iter().any(|file| file.starts_with(path)))
            {
                on_change();
            }
        })?;
        Ok(Self {
            watcher,
            files,
            folders: Vec::new(),
        })
    }

    /// Call it again after each change: a link may lead elsewhere now, or a folder have come or gone.
    pub fn watch(&mut self, files: &[PathBuf]) -> notify::Result<()> {
        let follow = |link: &PathBuf| Some(link.parent()?.join(std::fs::read_link(link).ok()?));
        let chain = |file: &PathBuf| {
            std::iter::successors(std::path::absolute(file).ok(), follow).take(MAX_LINKS)
        };
        // A folder on the way may be a link too, and be pointed elsewhere.
        let with_links = |file: PathBuf| {
            let links = file
                .ancestors()
                .skip(1)
                .filter(|folder| folder.is_symlink());
            Vec::from_iter(links.chain([file.as_path()]).map(Path::to_owned))
        };
        let (folders, files): (Vec<PathBuf>, Vec<PathBuf>) = files
            .iter()
            .flat_map(chain)
            .flat_map(with_links)
            .filter_map(|file| resolve(&file))
            .unzip();
        *self.files.lock().unwrap_or_else(PoisonError::into_inner) = files;
        for gone in std::mem::replace(&mut self.folders, folders)
            .iter()
            .filter(|old| !self.folders.contains(old))
        {
            _ = self.watcher.unwatch(gone);
        }
        self.folders
            .iter()
            .try_for_each(|folder| self.watcher.watch(folder, RecursiveMode::NonRecursive))
    }
}

/// The nearest folder above `file` that exists, and the path that events there will give for it.
fn resolve(file: &Path) -> Option<(PathBuf, PathBuf)> {
    file.ancestors().skip(1).find_map(|above| {
        let folder = above.canonicalize().ok()?;
        Some((folder.clone(), folder.join(file.strip_prefix(above).ok()?)))
    })
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_linked_folder_that_is_pointed_elsewhere_is_a_change() {
        let dir = tempfile::tempdir().unwrap();
        let at = |name: &str| dir.path().join(name);
        ["a", "b"]
            .into_iter()
            .for_each(|folder| std::fs::create_dir(at(folder)).unwrap());
        symlink("a", at("config")).unwrap();
        symlink("b", at("next")).unwrap();
        let (sender, changes) = std::sync::mpsc::channel();
        let mut watcher = ConfigWatcher::new(move || _ = sender.send(())).unwrap();
        watcher.watch(&[at("config/config.toml")]).unwrap();
        std::fs::rename(at("next"), at("config")).unwrap();
        changes
            .recv_timeout(std::time::Duration::from_secs(60))
            .unwrap();
    }
}
