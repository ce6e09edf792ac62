//! Notices when the config's files change, without polling.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::app::state::State;

/// An editor may save in several steps. The config is read once they have paused this long.
pub const RELOAD_DELAY: Duration = Duration::from_millis(40);
/// A chain of symbolic links is followed for this many paths, so that a loop of them ends.
const MAX_LINKS: usize = 8;
/// If folders come and go while their watches are being set up, that is tried this often.
const MAX_ATTEMPTS: usize = 5;

type Callback = Arc<dyn Fn() + Send + Sync>;

/// Calls back when one of some files changes.
///
/// It watches folders and not files, since editors save by renaming a new file over the old one,
/// and since a file may not exist yet.
pub struct ConfigWatcher {
    on_change: Callback,
    /// These report for as long as they are kept.
    watchers: Vec<RecommendedWatcher>,
}

impl ConfigWatcher {
    pub fn new(on_change: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            on_change: Arc::new(on_change),
            watchers: Vec::new(),
        }
    }

    /// Watches the files that the config now consists of, and tells the player if it cannot.
    pub fn watch_config(&mut self, state: &mut State) {
        if let Err(error) = self.watch(&state.config.files()) {
            state.say(format!(
                "Changes to the config will need a restart: {error}"
            ));
        }
    }

    /// Watches these files, and no others.
    ///
    /// Call it again after each change: a link may lead elsewhere now, or a folder may be new.
    /// Every watch is made anew, since an old one stays with a folder that was moved away.
    pub fn watch(&mut self, files: &[PathBuf]) -> notify::Result<()> {
        let mut attempt = 1;
        loop {
            let places = places_of(files);
            let watchers = self.start_watchers(&places);
            if attempt == MAX_ATTEMPTS || (watchers.is_ok() && places == places_of(files)) {
                // The old watchers end only now, so that no change falls between them and the new.
                self.watchers = watchers?;
                return Ok(());
            }
            attempt += 1;
        }
    }

    fn start_watchers(&self, places: &[WatchedPlace]) -> notify::Result<Vec<RecommendedWatcher>> {
        let mut folder_watcher = self.new_watcher(places, EventKindMask::CORE)?;
        for place in places {
            folder_watcher.watch(&place.folder, RecursiveMode::NonRecursive)?;
        }
        if !cfg!(target_os = "linux") {
            return Ok(vec![folder_watcher]);
        }

        // Linux tells a folder nothing when one above it is renamed. Those are watched for
        // renames alone, since they can be busy.
        let mut rename_watcher = self.new_watcher(places, EventKindMask::MODIFY_NAME)?;
        let folders_above: BTreeSet<&Path> = places
            .iter()
            .flat_map(|place| place.folder.ancestors().skip(1))
            .collect();
        for folder in folders_above {
            // The user may not be allowed to read a folder this far up, and then cannot replace it either.
            let _ = rename_watcher.watch(folder, RecursiveMode::NonRecursive);
        }
        Ok(vec![folder_watcher, rename_watcher])
    }

    fn new_watcher(
        &self,
        places: &[WatchedPlace],
        kinds: EventKindMask,
    ) -> notify::Result<RecommendedWatcher> {
        let paths: Vec<PathBuf> = places.iter().map(|place| place.path.clone()).collect();
        let on_change = Arc::clone(&self.on_change);
        let on_event = move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| may_change_any(&event, &paths)) {
                on_change();
            }
        };
        RecommendedWatcher::new(on_event, Config::default().with_event_kinds(kinds))
    }
}

fn places_of(files: &[PathBuf]) -> Vec<WatchedPlace> {
    let paths = files.iter().flat_map(|file| paths_leading_to(file));
    paths.filter_map(|path| WatchedPlace::of(&path)).collect()
}

fn may_change_any(event: &Event, paths: &[PathBuf]) -> bool {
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
#[derive(PartialEq)]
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
        });
        watcher.watch(&[path("config/config.toml")]).unwrap();

        std::fs::rename(path("next"), path("config")).unwrap();
        changes.recv_timeout(Duration::from_secs(60)).unwrap();
    }
}
