//! Tests of saving and loading, and what they share: a data folder, a process that plays in it, and the bot's play.

mod classes;
mod continuity;
mod damage;
mod death_review;
mod faults;
mod forged;
mod names;
mod power_cuts;
mod practice;
mod random_wizard;
mod release;
mod scores;
mod upgrade;

use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};
use std::{fs, io};

use tempfile::TempDir;

use super::{Autosave, LoadedSave, Run};
use crate::bot::{Bot, BotStyle};
use crate::config::{check_stored_rules, test_rules};
use crate::game::{Action, Setup};
use crate::rules::Rules;
use crate::scene::Scene;
use crate::store::recording::{Playhead, Recording};
use crate::store::{DataDir, Disk, HeroFiles, RunIdentity, state};
use crate::text::RunSummary;

const HERO: &str = "Ada";

fn load(data: &DataDir, hero: &str) -> LoadedSave {
    super::load(data, hero, check_rules_once)
}

/// Some tests load the same rules thousands of times, and checking them is the slowest part.
fn check_rules_once(rules: &Rules) -> Result<(), state::UnplayableRules> {
    static PASSED: Mutex<Vec<Rules>> = Mutex::new(Vec::new());
    if !PASSED.lock().unwrap().contains(rules) {
        check_stored_rules(rules)?;
        PASSED.lock().unwrap().push(rules.clone());
    }
    Ok(())
}

/// Starts a run whose hero outlives any test.
pub fn new_run(seed: u64) -> Run {
    static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| {
        test_rules(
            "rules = 'amulet'
             player.hp = 1000000
             hunger.enabled = false
             combat.freeze_limit = 1000
             dungeon.floors = 99",
        )
    });
    start_run(Arc::clone(&RULES), Setup::new(HERO, seed.into()))
}

fn start_run(rules: Arc<Rules>, setup: Setup) -> Run {
    Run::start(rules, setup, RunIdentity::new("amulet"))
}

/// A run that the bot has played, and that no disk has touched.
pub struct BotPlay {
    pub run: Run,
    pub actions: Vec<Action>,
    /// The scene at the start, and after each action.
    pub scenes: Vec<Scene>,
}

pub fn bot_play(seed: u64, steps: usize) -> BotPlay {
    let mut run = new_run(seed);
    let mut bot = Bot::new(BotStyle::Skilled);
    let mut events = Vec::new();
    let mut actions = Vec::new();
    let mut scenes = vec![Scene::of(run.view())];
    while actions.len() < steps {
        let mut action = bot.next(run.view(), &events);
        let mut result = run.act(action.clone());
        if result.is_err() {
            action = Action::Wait;
            result = run.act(Action::Wait);
        }
        events = result.unwrap();
        actions.push(action);
        scenes.push(Scene::of(run.view()));
    }
    BotPlay {
        run,
        actions,
        scenes,
    }
}

/// Plays a recording back, and returns the scene at each step.
fn recorded_scenes(recording: Recording) -> Vec<Scene> {
    let last_step = recording.last_step();
    let mut playhead = Playhead::new(recording, 0);
    let mut scenes = Vec::new();
    for step in 0..=last_step {
        playhead.seek(step);
        scenes.push(playhead.scene().clone());
    }
    scenes
}

#[track_caller]
fn assert_same_run(run: &Run, expected: &Run) {
    assert_eq!(run.step(), expected.step());
    assert_eq!(run.rules_id(), expected.rules_id());
    // These are too large to print, so they are not compared with `assert_eq!`.
    assert!(
        state::encode(run.game()) == state::encode(expected.game()),
        "the games differ"
    );
    assert_eq!(run.log(), expected.log());
    assert_eq!(run.recording().log().as_ref(), Ok(expected.log()));
    assert!(
        recorded_scenes(run.recording()) == recorded_scenes(expected.recording()),
        "the recordings differ"
    );
}

/// A temporary data folder, and the hero whose save is tested in it.
struct TestFolder {
    data: DataDir,
    hero: &'static str,
    files: HeroFiles,
    _temp_dir: TempDir,
}

/// Stands for one process of the game that plays a run. Dropping it is a crash.
struct Process {
    save: Autosave,
    run: Run,
    /// The clock, which moves only when a test lets time pass.
    now: Instant,
}

impl TestFolder {
    fn new() -> Self {
        Self::for_hero(HERO)
    }

    fn for_hero(hero: &'static str) -> Self {
        // These tests sync thousands of times, which costs nothing in memory.
        let temp_dir = tempfile::tempdir_in("/dev/shm")
            .or_else(|_| tempfile::tempdir())
            .unwrap();
        let data = DataDir::new(&temp_dir.path().join("data"));
        Self {
            files: data.hero_files(hero),
            data,
            hero,
            _temp_dir: temp_dir,
        }
    }

    fn begin(&self, mut run: Run, disk: &Disk) -> Process {
        let mut save = Autosave::open(&self.data, &run.view().setup().name, disk.clone()).unwrap();
        save.begin(&mut run);
        Process {
            save,
            run,
            now: Instant::now(),
        }
    }

    fn resume(&self, disk: &Disk) -> Process {
        let mut save = Autosave::open(&self.data, self.hero, disk.clone()).unwrap();
        let mut found = self.load();
        let mut run = found.run.take().unwrap();
        save.resume(&found, &mut run);
        Process {
            save,
            run,
            now: Instant::now(),
        }
    }

    fn load(&self) -> LoadedSave {
        load(&self.data, self.hero)
    }

    /// Loads the saved run, and asserts that nothing is wrong with its files.
    #[track_caller]
    fn load_intact_run(&self) -> Run {
        let found = self.load();
        assert_eq!(found.errors, []);
        found.run.unwrap()
    }

    /// Returns the contents of the files that have been put aside.
    fn kept_files(&self) -> Vec<Vec<u8>> {
        let mut contents = Vec::new();
        for entry in fs::read_dir(&self.files.folder).unwrap() {
            let path = entry.unwrap().path();
            if path.to_string_lossy().contains(".kept-") {
                contents.push(fs::read(path).unwrap());
            }
        }
        contents
    }
}

impl Process {
    fn play(&mut self, actions: &[Action]) -> &mut Self {
        for action in actions {
            self.run.act(action.clone()).unwrap();
            self.save.record_step(&mut self.run);
            self.save.maintain(&mut self.run, self.now);
        }
        self
    }

    /// Lets time pass as the event loop would, with a disk that takes none.
    fn pause(&mut self, duration: Duration) -> &mut Self {
        let end = self.now + duration;
        loop {
            self.save.maintain(&mut self.run, self.now);
            self.save.wait_for_disk();
            match self.save.wakes_at(self.now) {
                Some(due) if due <= end => self.now = self.now.max(due),
                _ => break,
            }
        }
        self.now = end;
        self
    }

    fn checkpoint(&mut self) -> io::Result<()> {
        self.save.checkpoint(&mut self.run)
    }

    fn archive(&mut self) -> io::Result<super::Archived> {
        self.save
            .archive(&self.run, &RunSummary::of(self.run.view()).unwrap())
    }
}
