//! Notices when the config's files change, without polling.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

/// A chain of symbolic links is followed for this many paths, so that a loop of them ends.
const MAX_LINKS: usize = 8;

/// Calls back when one of some files changes.
///
/// It watches folders and not files, since editors save by renaming a new file over the old one,
/// and since a file may not exist yet.
pub struct ConfigWatcher {
    watcher: RecommendedWatcher,
    /// The paths that matter, spelled as events will spell them. The watcher's thread reads them.
    paths: Arc<Mutex<Vec<PathBuf>>>,
    folders: Vec<PathBuf>,
}

impl ConfigWatcher {
    pub fn new(on_change: impl Fn() + Send + 'static) -> notify::Result<Self> {
        let paths: Arc<Mutex<Vec<PathBuf>>> = Arc::default();
        let shared_paths = Arc::clone(&paths);
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let paths = shared_paths.lock().unwrap_or_else(PoisonError::into_inner);
            if event.is_ok_and(|event| may_change_any(&event, &paths)) {
                on_change();
            }
        })?;
        Ok(Self {
            watcher,
            paths,
            folders: Vec::new(),
        })
    }

    /// Watches these files, and no others.
    ///
    /// Call it again after each change: a link may lead elsewhere now, or a folder may be new.
    pub fn watch(&mut self, files: &[PathBuf]) -> notify::Result<()> {
        let mut folders = Vec::new();
        let mut paths = Vec::new();
        for path in files.iter().flat_map(|file| paths_leading_to(file)) {
            if let Some(place) = WatchedPlace::of(&path) {
                folders.push(place.folder);
                paths.push(place.path);
            }
        }
        *self.paths.lock().unwrap_or_else(PoisonError::into_inner) = paths;

        for old_folder in &self.folders {
            if !folders.contains(old_folder) {
                // This fails if the folder has been removed, and its watch with it.
                let _ = self.watcher.unwatch(old_folder);
            }
        }
        self.folders = folders;
        for folder in &self.folders {
            self.watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        Ok(())
    }
}

fn may_change_any(event: &Event, paths: &[PathBuf]) -> bool {
    if event.kind.is_access() {
        return false;
    }
    // A folder on the way to a file counts too, since it may just have been made.
    let is_relevant = |changed: &PathBuf| paths.iter().any(|path| path.starts_with(changed));
    event.need_rescan() || event.paths.iter().any(is_relevant)
}

/// Returns every path that decides what `file` holds: itself, its link targets, and linked folders.
fn paths_leading_to(file: &Path) -> Vec<PathBuf> {
    let absolute = std::path::absolute(file).ok();
    let link_chain = std::iter::successors(absolute, |link| link_target(link));

    let mut paths = Vec::new();
    for path in link_chain.take(MAX_LINKS) {
        for folder in path.ancestors().skip(1) {
            if folder.is_symlink() {
                paths.push(folder.to_owned());
            }
        }
        paths.push(path);
    }
    paths
}

fn link_target(link: &Path) -> Option<PathBuf> {
    let target = std::fs::read_link(link).ok()?;
    Some(link.parent()?.join(target))
}

/// Where to watch for a path.
struct WatchedPlace {
    /// The nearest folder above the path that exists.
    folder: PathBuf,
    /// The path as events in that folder will spell it.
    path: PathBuf,
}

impl WatchedPlace {
    fn of(path: &Path) -> Option<Self> {
        path.ancestors().skip(1).find_map(|ancestor| {
            let folder = ancestor.canonicalize().ok()?;
            let path = folder.join(path.strip_prefix(ancestor).ok()?);
            Some(Self { folder, path })
        })
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::symlink;
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_linked_folder_that_is_pointed_elsewhere_is_a_change() {
        let dir = tempfile::tempdir().unwrap();
        let path = |name: &str| dir.path().join(name);
        std::fs::create_dir(path("a")).unwrap();
        std::fs::create_dir(path("b")).unwrap();
        symlink("a", path("config")).unwrap();
        symlink("b", path("next")).unwrap();

        let (sender, changes) = std::sync::mpsc::channel();
        let mut watcher = ConfigWatcher::new(move || {
            // Further events may come after the test has ended.
            let _ = sender.send(());
        })
        .unwrap();
        watcher.watch(&[path("config/config.toml")]).unwrap();

        std::fs::rename(path("next"), path("config")).unwrap();
        changes.recv_timeout(Duration::from_secs(60)).unwrap();
    }
}
