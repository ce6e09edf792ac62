mod classes;
mod continuity;
mod damage;
mod faults;
mod freeze;
mod names;
mod practice;
mod release;
mod scores;
mod upgrade;

use std::ops::Range;
use std::sync::{Arc, LazyLock};
use std::{fs, io};

use tempfile::TempDir;

use super::{Autosave, Found, Run, load};
use crate::bot::{Bot, Style};
use crate::config::test_rules;
use crate::game::{Action, Setup};
use crate::rules::Rules;
use crate::scene::Scene;
use crate::store::recording::{Playhead, Recording};
use crate::store::{DataDir, Disk, HeroFiles, Identity, Snapshot};
use crate::text::Summary;

const HERO: &str = "Ada";

/// A hero who outlives any test.
pub fn new_run(seed: u64) -> Run {
    static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| {
        test_rules(
            "rules = 'amulet' \n player.hp = 1000000 \n hunger.enabled = false \n combat.freeze_limit = 1000 \n dungeon.floors = 99",
        )
    });
    run_of(Arc::clone(&RULES), Setup::new(HERO, seed.into()))
}

fn run_of(rules: Arc<Rules>, setup: Setup) -> Run {
    Run::start(rules, setup, Identity::fresh("amulet"))
}

/// A run of the bot's play that no disk has touched, with its actions and every scene that it showed.
pub fn played(seed: u64, steps: usize) -> (Run, Vec<Action>, Vec<Scene>) {
    let mut run = new_run(seed);
    let mut bot = Bot::new(Style::Skilled);
    let mut events = Vec::new();
    let mut actions = Vec::new();
    let mut scenes = vec![Scene::of(run.view())];
    while actions.len() < steps {
        let wish = bot.next(run.view(), &events);
        let (action, result) = run.act(wish.clone()).map_or_else(
            |_| (Action::Wait, run.act(Action::Wait).unwrap()),
            |it| (wish, it),
        );
        events = result;
        actions.push(action);
        scenes.push(Scene::of(run.view()));
    }
    (run, actions, scenes)
}

fn scenes(recording: Recording) -> Vec<Scene> {
    let last = recording.last_step();
    let mut playhead = Playhead::new(recording, 0);
    let scene_at = |step| {
        playhead.seek(step);
        playhead.scene().clone()
    };
    (0..=last).map(scene_at).collect()
}

/// The bytes of the game alone.
fn state(run: &Run) -> Vec<u8> {
    let snapshot = Snapshot {
        hero: String::new(),
        identity: Identity::default(),
        rules_id: run.rules_id,
        engine_revision: 0,
        step: 0,
        messages: Vec::new(),
        game: run.game().clone(),
    };
    snapshot.encode().unwrap()
}

#[track_caller]
fn assert_same(run: &Run, expected: &Run) {
    assert_eq!(run.step(), expected.step());
    assert!(state(run) == state(expected), "the games differ");
    assert_eq!(run.log(), expected.log());
    assert_eq!(run.recording().log().as_ref(), Ok(expected.log()));
    assert!(
        scenes(run.recording()) == scenes(expected.recording()),
        "the recordings differ"
    );
}

struct Home {
    data: DataDir,
    hero: &'static str,
    files: HeroFiles,
    _folder: TempDir,
}

/// One process's time with a run. Dropping it is a crash.
pub struct Sitting {
    save: Autosave,
    run: Run,
}

impl Home {
    fn new() -> Self {
        Self::of(HERO)
    }

    fn of(hero: &'static str) -> Self {
        // These tests sync thousands of times, which costs nothing in memory.
        let folder = tempfile::tempdir_in("/dev/shm")
            .or_else(|_| tempfile::tempdir())
            .unwrap();
        let data = DataDir::new(&folder.path().join("data"));
        Self {
            files: data.hero(hero),
            data,
            hero,
            _folder: folder,
        }
    }

    fn begin(&self, mut run: Run, disk: &Disk) -> Sitting {
        let mut save = Autosave::open(&self.data, &run.view().setup().name, disk.clone()).unwrap();
        save.begin(&mut run);
        Sitting { save, run }
    }

    fn resume(&self, disk: &Disk) -> Sitting {
        let mut save = Autosave::open(&self.data, self.hero, disk.clone()).unwrap();
        let mut found = self.load();
        let mut run = found.run.take().unwrap();
        save.resume(&found, &mut run);
        Sitting { save, run }
    }

    fn load(&self) -> Found {
        load(&self.data, self.hero)
    }

    #[track_caller]
    fn sound_run(&self) -> Run {
        let found = self.load();
        assert_eq!(found.faults, []);
        found.run.unwrap()
    }

    /// The contents of the files that have been put aside.
    fn kept(&self) -> Vec<Vec<u8>> {
        let paths = fs::read_dir(&self.files.folder)
            .unwrap()
            .map(|entry| entry.unwrap().path());
        paths
            .filter(|path| path.to_string_lossy().contains(".kept-"))
            .map(|path| fs::read(path).unwrap())
            .collect()
    }
}

impl Sitting {
    fn play(&mut self, actions: &[Action]) -> &mut Self {
        for action in actions {
            self.run.act(action.clone()).unwrap();
            self.save.record(&mut self.run);
            self.save.maintain(&mut self.run);
        }
        self
    }

    fn checkpoint(&mut self) -> io::Result<()> {
        self.save.checkpoint(&mut self.run)
    }

    fn archive(&mut self) -> io::Result<super::Archived> {
        self.save
            .archive(&self.run, &Summary::of(self.run.view()).unwrap())
    }
}
