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
            let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else { return };
            let files = wanted.lock().unwrap_or_else(PoisonError::into_inner);
            // A folder on the way to a file counts too: it may just have been made.
            if event.need_rescan() || event.paths.iter().any(|path| files.iter().any(|file| file.starts_with(path))) {
                on_change();
            }
        })?;
        Ok(Self { watcher, files, folders: Vec::new() })
    }

    /// Call it again after each change: a link may lead elsewhere now, or a folder have come or gone.
    pub fn watch(&mut self, files: &[PathBuf]) -> notify::Result<()> {
        let follow = |link: &PathBuf| Some(link.parent()?.join(std::fs::read_link(link).ok()?));
        let chain = |file: &PathBuf| std::iter::successors(std::path::absolute(file).ok(), follow).take(MAX_LINKS);
        let (folders, files): (Vec<PathBuf>, Vec<PathBuf>) =
            files.iter().flat_map(chain).filter_map(|file| resolve(&file)).unzip();
        *self.files.lock().unwrap_or_else(PoisonError::into_inner) = files;
        for gone in std::mem::replace(&mut self.folders, folders).iter().filter(|old| !self.folders.contains(old)) {
            _ = self.watcher.unwatch(gone);
        }
        self.folders.iter().try_for_each(|folder| self.watcher.watch(folder, RecursiveMode::NonRecursive))
    }
}

/// The nearest folder above `file` that exists, and the path that events there will give for it.
fn resolve(file: &Path) -> Option<(PathBuf, PathBuf)> {
    file.ancestors().skip(1).find_map(|above| {
        let folder = above.canonicalize().ok()?;
        Some((folder.clone(), folder.join(file.strip_prefix(above).ok()?)))
    })
}
