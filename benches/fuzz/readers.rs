//! Hands an altered input to a reader, and does with the result what the game would do.

use std::fs;
use std::path::{Path, PathBuf};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use serde_json::json;
use tempfile::TempDir;
use undercroft::internals::bot::{Bot, BotStyle};
use undercroft::internals::config::settings::{ColorDepth, Settings};
use undercroft::internals::config::{
    ConfigSources, check_stored_rules, check_untrusted_rules, test_rules,
};
use undercroft::internals::game::{Action, Cheat, Setup, View};
use undercroft::internals::grid::Dir;
use undercroft::internals::rng::Rng;
use undercroft::internals::scene::Scene;
use undercroft::internals::screen::{Capabilities, Dashboard, Description, LogTail, Tense};
use undercroft::internals::session::{self, Run};
use undercroft::internals::store::recording::{Playhead, Recording};
use undercroft::internals::store::{DataDir, HeroFiles, RunIdentity, Snapshot};
use undercroft::internals::text::{self, Log, LogQuery, LogRules, LogTotals, RunSummary};
use undercroft::internals::ui::Renderer;
use undercroft::internals::world::Slot;

use crate::{files, mutate};

const HERO: &str = "Fuzz";
/// A run that has been loaded is played on for this many actions.
const ACTIONS_AFTER_LOADING: usize = 25;
const STEPS_IN_FRESH_RUN: u64 = 300;
const QUERY_PIECES: [&str; 30] = [
    " ",
    " ",
    "-",
    "|",
    "\"",
    ":",
    "..",
    "=",
    "\\",
    "floor:",
    "turn:",
    "kind:",
    "miss",
    "gold",
    "wound",
    "0",
    "3",
    "18446744073709551615",
    "99999999999999999999",
    "you",
    "hit",
    "e",
    "É",
    "ß",
    "İ",
    "ﬁ",
    "\u{301}",
    "漢",
    "\0",
    "\x1b",
];

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Reader {
    Snapshot,
    Journal,
    Recording,
    Query,
}

pub enum Verdict {
    Accepted,
    Refused,
}

/// The sound files that inputs are made from, and a folder to load them in.
pub struct Corpus {
    snapshots: Vec<Vec<u8>>,
    recordings: Vec<Vec<u8>>,
    log: Log,
    settings: Settings,
    data: DataDir,
    files: HeroFiles,
    _folder: TempDir,
}

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_below(&path));
        } else {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// Plays a while on one floor of the default game, since the fixtures lack the newest fields.
fn fresh_run(depth: u32) -> Run {
    let rules = test_rules("rules = 'undercroft'\nplayer.hp = 3000");
    let setup = Setup {
        wizard: true,
        ..Setup::new(HERO, u64::from(depth).into())
    };
    let mut run = Run::start(rules, setup, RunIdentity::default());
    let mut events = run.act(Action::Cheat(Cheat::Jump(depth))).unwrap();
    let mut bot = Bot::new(BotStyle::Skilled);
    while run.step() < STEPS_IN_FRESH_RUN && !run.is_over() {
        let action = bot.next(run.view(), &events);
        events = run.act(action).or_else(|_| run.act(Action::Wait)).unwrap();
    }
    run
}

impl Corpus {
    pub fn collect() -> Self {
        let mut snapshots = Vec::new();
        let mut recordings = Vec::new();
        for path in files_below(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")) {
            let bytes = fs::read(&path).unwrap();
            if path.ends_with("run.save") {
                snapshots.push(bytes);
            } else if path.ends_with("run.save.zz") {
                snapshots.push(miniz_oxide::inflate::decompress_to_vec_zlib(&bytes).unwrap());
            } else if path.extension() == Some("ucrec".as_ref()) {
                recordings.push(bytes);
            }
        }

        for depth in [2, 7, 13, 20, 26] {
            let (snapshot, recording) = fresh_run(depth).snapshot(HERO);
            snapshots.push(snapshot.encode().unwrap());
            recordings.push(recording.encode().unwrap());
        }

        let folder = tempfile::tempdir().unwrap();
        let data = DataDir::new(folder.path());
        let files = data.hero_files(HERO);
        fs::create_dir_all(&files.folder).unwrap();
        Self {
            log: Recording::decode(&recordings[0]).unwrap().log().unwrap(),
            settings: ConfigSources::default().load().config.settings,
            snapshots,
            recordings,
            data,
            files,
            _folder: folder,
        }
    }

    pub fn try_one(&self, reader: Reader, rng: &mut Rng) -> Verdict {
        match reader {
            Reader::Snapshot => self.try_snapshot(rng),
            Reader::Journal => self.try_journal(rng),
            Reader::Recording => self.try_recording(rng),
            Reader::Query => self.try_query(rng),
        }
    }

    fn try_snapshot(&self, rng: &mut Rng) -> Verdict {
        let sound: &[u8] = mutate::pick::<Vec<u8>>(&self.snapshots, rng);
        fs::write(&self.files.snapshot, files::altered_snapshot(sound, rng)).unwrap();
        match session::load(&self.data, HERO, check_stored_rules).run {
            Some(run) => {
                self.play_to_the_end(run, rng);
                Verdict::Accepted
            }
            None => Verdict::Refused,
        }
    }

    fn try_journal(&self, rng: &mut Rng) -> Verdict {
        let sound: &[u8] = mutate::pick::<Vec<u8>>(&self.snapshots, rng);
        let (
            Snapshot {
                header, mut game, ..
            },
            _,
        ) = Snapshot::decode(sound, |_| Ok(())).unwrap();
        let mut steps = vec![json!({"note": "a note"}).to_string()];
        for _ in 0..ACTIONS_AFTER_LOADING {
            let action = random_action(game.view(), rng);
            let json = json!(action).to_string();
            if game.act(action).is_ok() {
                steps.push(json);
            }
        }
        for _ in 0..=rng.below(3) {
            mutate::lines(&mut steps, rng);
        }

        fs::write(&self.files.snapshot, sound).unwrap();
        let journal = files::journal(header.identity.id, header.step + 1, &steps, rng);
        fs::write(&self.files.journal, journal).unwrap();
        let found = session::load(&self.data, HERO, check_stored_rules);
        self.play_to_the_end(found.run.expect("the snapshot is sound"), rng);
        if found
            .errors
            .iter()
            .any(|error| error.path == self.files.journal)
        {
            Verdict::Refused
        } else {
            Verdict::Accepted
        }
    }

    fn try_recording(&self, rng: &mut Rng) -> Verdict {
        let sound: &[u8] = mutate::pick::<Vec<u8>>(&self.recordings, rng);
        let bytes = files::altered_recording(sound, rng);
        let Ok(recording) = Recording::decode(&bytes) else {
            // A saved run's recording is played back without the full check.
            if let Ok(prefix) = Recording::decode_up_to(&bytes, u64::MAX)
                && prefix.extent.chunks > 0
            {
                self.play_back(prefix.recording, rng);
            }
            return Verdict::Refused;
        };

        let log = recording.log().expect("a recording that opens has a log");
        LogTotals::of(log.entries()).to_string();
        // Either may fail with an error, and only a panic or a hang is a fault.
        if rng.percent(15) {
            let _ = session::verify(&recording, check_untrusted_rules);
            let _ = session::play_on(&recording, rng.below(600) as u64, check_untrusted_rules);
        }
        self.play_back(recording, rng);
        Verdict::Accepted
    }

    fn try_query(&self, rng: &mut Rng) -> Verdict {
        let text: String = (0..=rng.below(12))
            .map(|_| *mutate::pick(&QUERY_PIECES, rng))
            .collect();
        let query: LogQuery = match text.parse() {
            Ok(query) => query,
            Err(error) => {
                assert!(!error.to_string().is_empty());
                return Verdict::Refused;
            }
        };
        query.matching_indices(&self.log);
        for range in query.highlights(&text) {
            assert!(text.get(range).is_some(), "{text:?}");
        }
        Verdict::Accepted
    }

    /// Plays a few turns, and ends the run.
    fn play_to_the_end(&self, mut run: Run, rng: &mut Rng) {
        self.draw(run.scene(), run.log());
        let mut bot = Bot::new(BotStyle::Skilled);
        let mut events = Vec::new();
        for _ in 0..ACTIONS_AFTER_LOADING {
            let action = if run.is_over() || rng.percent(50) {
                random_action(run.view(), rng)
            } else {
                bot.next(run.view(), &events)
            };
            events = run.act(action).unwrap_or_default();
        }
        self.draw(run.scene(), run.log());

        // A run that has ended already refuses this.
        let _ = run.act(Action::Abandon);
        RunSummary::of(run.view()).unwrap().to_string();
        text::review(run.view(), run.log());
    }

    fn play_back(&self, recording: Recording, rng: &mut Rng) {
        let last_step = recording.last_step();
        let mut playhead = Playhead::new(recording, 0);
        for step in [0, rng.below(1000) as u64, last_step] {
            playhead.seek(step);
            let moment = playhead.recorded_scene();
            moment
                .details
                .describe_cell(&moment.scene, moment.scene.hero_pos);
            self.draw(playhead.scene(), playhead.recent_log());
        }
        playhead.seek_turn(rng.below(1000) as u64);
    }

    fn draw(&self, scene: &Scene, log: &Log) {
        let log = LogTail {
            log,
            rules: LogRules::default(),
            news_from: 0,
            anchor: None,
        };
        let description = Description {
            screen: Dashboard::new(scene, Tense::Present, log).into(),
            backdrop: None,
            hints: Vec::new(),
            sidebar_toggled: false,
            settings: &self.settings,
        };
        let mut renderer = Renderer::new(Capabilities::FULL);
        let mut terminal = Terminal::new(TestBackend::new(120, 36)).unwrap();
        terminal
            .draw(|frame| {
                renderer.draw(frame, &description);
            })
            .unwrap();
    }
}

/// Returns an action of any sort, which the game may refuse.
fn random_action(view: View, rng: &mut Rng) -> Action {
    let slots: Vec<Slot> = view.pack().map(|(slot, _)| slot).collect();
    let slot = rng.pick(&slots).unwrap_or(Slot('a'));
    let aim = view.pos().offset(rng.between(-4, 4), rng.between(-4, 4));
    let powers = view.powers();
    match rng.below(16) {
        0 => Action::Use(slot),
        1 => Action::Equip(slot),
        2 => Action::Unequip(slot),
        3 => Action::Drop(slot),
        4 => Action::Throw(slot, aim),
        5 => Action::Zap(slot, aim),
        6 => Action::PickUp,
        7 => Action::Search,
        8 => Action::Buy(rng.below(3)),
        9 => Action::Cheat(Cheat::Jump(rng.below(12) as u32)),
        10 if !powers.is_empty() => Action::Power(mutate::pick(&powers, rng).name, aim),
        11 if rng.percent(10) => Action::ApplyRules(Box::new(view.rules().clone())),
        _ => Action::Move(*mutate::pick(&Dir::ALL, rng)),
    }
}
