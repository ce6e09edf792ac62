//! Checks that the games and files of each release still play and open the same. `tests/fixtures/README.md` describes them.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::Value;

use super::*;
use crate::config::write::to_toml;
use crate::config::{check_untrusted_rules, test_load};
use crate::game::Game;
use crate::rules::Rules;
use crate::session::{Verification, verify};
use crate::store::scores::Scores;
use crate::store::{RulesId, format};
use crate::text::LogQuery;
use crate::text::{LogEntry, LogTotals};
use std::collections::BTreeMap;

pub const VERSION_1_HEROES: [&str; 5] = ["Early", "Deep", "Diver", "Modder", "Wizard"];

const PULL_SKIPPED_TRAP: &str = "a pulled creature skipped the trap that it landed on";
const MOVED_THE_UNMOVABLE: &str = "a sturdy or stationary creature was pulled or swapped";
const SWAP_SKIPPED_GROUND: &str = "an ally that changed places with the hero skipped the ground";

/// The scripts in which a release's rules had a fault, each with the first checked action after it.
/// They must agree with the release up to that action, and must differ there.
const MENDED_FAULTS: [(&str, usize, &str); 16] = [
    ("release changing-random seed 2", 646, PULL_SKIPPED_TRAP),
    ("release odd-breath-onhit seed 1", 291, PULL_SKIPPED_TRAP),
    ("release odd-breath seed 2", 336, MOVED_THE_UNMOVABLE),
    ("release odd-breath seed 8", 511, PULL_SKIPPED_TRAP),
    ("release odd-gaze-trap seed 4", 182, PULL_SKIPPED_TRAP),
    ("release odd-onhit seed 4", 374, PULL_SKIPPED_TRAP),
    ("release odd-onhit seed 5", 89, PULL_SKIPPED_TRAP),
    ("release zoo-random seed 6", 929, MOVED_THE_UNMOVABLE),
    ("v2 fighter-meddled seed 1", 935, PULL_SKIPPED_TRAP),
    ("v2 fighter-skilled seed 1", 3180, PULL_SKIPPED_TRAP),
    ("v2 mage-meddled seed 2", 375, MOVED_THE_UNMOVABLE),
    ("v2 mage-skilled seed 1", 4470, MOVED_THE_UNMOVABLE),
    ("v2 ranger-skilled seed 1", 5460, SWAP_SKIPPED_GROUND),
    ("v2 thief-meddled seed 1", 940, PULL_SKIPPED_TRAP),
    ("v2 thief-skilled seed 2", 3530, PULL_SKIPPED_TRAP),
    ("v2 sequel of thief", 152, MOVED_THE_UNMOVABLE),
];

fn version_1_fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/release")
        .join(name)
}

/// Returns the folder of each release that has kept its games.
fn releases() -> Vec<PathBuf> {
    files_in(version_1_fixture("").parent().unwrap())
        .into_iter()
        .filter(|folder| folder.join("games").is_dir())
        .collect()
}

fn all_games() -> Vec<PathBuf> {
    releases()
        .iter()
        .flat_map(|release| files_in(&release.join("games")))
        .collect()
}

fn read_zlib(path: &Path) -> Vec<u8> {
    miniz_oxide::inflate::decompress_to_vec_zlib(&fs::read(path).unwrap()).unwrap()
}

fn read_zlib_text(path: &Path) -> String {
    String::from_utf8(read_zlib(path)).unwrap()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    files.sort();
    files
}

fn copy_and_decompress(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for path in files_in(from) {
        let copy = to.join(path.file_name().unwrap());
        if path.is_dir() {
            copy_and_decompress(&path, &copy);
        } else if path.extension().is_some_and(|extension| extension == "zz") {
            fs::write(copy.with_extension(""), read_zlib(&path)).unwrap();
        } else {
            fs::copy(&path, copy).unwrap();
        }
    }
}

/// Returns a copy of the data folder of version 1.0.
pub fn version_1_folder(hero: &'static str) -> TestFolder {
    let folder = TestFolder::for_hero(hero);
    copy_and_decompress(&version_1_fixture("data"), folder.data.path());
    folder
}

/// Returns the actions that version 1.0 went on with from a hero's save.
pub fn sequel(hero: &str) -> Vec<Action> {
    let script = read_zlib_text(&version_1_fixture(&format!("sequels/{hero}.zz")));
    script
        .lines()
        .skip(1)
        .map(ScriptLine::parse)
        .filter(|line| line.answer != "refused")
        .map(|line| serde_json::from_str(line.json).unwrap())
        .collect()
}

/// Returns what version 1.0's `log --json` printed.
pub fn version_1_log(hero: &str) -> Vec<Value> {
    let text = read_zlib_text(&version_1_fixture(&format!("logs/{hero}.jsonl.zz")));
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

struct ScriptLine<'a> {
    json: &'a str,
    /// What the release answered: a digest, "refused", or nothing if it accepted the action and kept no digest.
    answer: &'a str,
}

impl<'a> ScriptLine<'a> {
    fn parse(line: &'a str) -> Self {
        let (json, answer) = line.split_once('\t').unwrap();
        Self { json, answer }
    }

    fn first_of(script: &'a str) -> Self {
        Self::parse(script.lines().next().unwrap())
    }

    fn digest(&self) -> Option<u32> {
        match self.answer {
            "" | "refused" => None,
            digest => Some(u32::from_str_radix(digest, 16).unwrap()),
        }
    }
}

/// Plays a script, and numbers and describes the first action whose result differs from the release's.
/// The first line has no action, only the digest of `game` as it is.
fn first_divergence(mut game: Game, script: &str) -> Option<(usize, String)> {
    let mut last_agreed = 0;
    for (number, line) in script.lines().map(ScriptLine::parse).enumerate() {
        let ScriptLine { json, answer } = line;
        let result = if number == 0 {
            Ok(Vec::new())
        } else {
            game.act(serde_json::from_str(json).unwrap())
        };

        let refusal_agrees = result.is_err() == (answer == "refused");
        let digest_agrees = line.digest().is_none_or(|digest| digest == game.digest());
        if !refusal_agrees || !digest_agrees {
            let description = format!(
                "diverges at action {number} (the last digest that agreed is of action {last_agreed}): \
                 {json:.80} gave {result:?} and not {answer:?}\n{}",
                game.digest_text()
            );
            return Some((number, description));
        }
        if line.digest().is_some() {
            last_agreed = number;
        }
    }
    None
}

/// Plays a script, and describes how it differs from the release's, unless a mended fault explains that.
fn unexplained_divergence(name: &str, game: Game, script: &str) -> Option<String> {
    let mended = MENDED_FAULTS.iter().find(|(script, ..)| *script == name);
    match (first_divergence(game, script), mended) {
        (None, None) => None,
        (Some((action, _)), Some(&(_, expected, _))) if action == expected => None,
        (Some((_, description)), _) => Some(format!("{name} {description}")),
        (None, Some((_, _, fault))) => Some(format!("{name} has its fault back: {fault}")),
    }
}

/// Returns the folder of the release that a file of games belongs to.
fn release_of(file: &Path) -> &Path {
    file.parent().unwrap().parent().unwrap()
}

/// Returns the rules that the games of a file were played by. The classic rulesets never change.
/// `undercroft` does, so its rules come from a recording of the same release.
fn rules_of_games(file: &Path, header: &Value) -> Arc<Rules> {
    let config = header["config"].as_str().unwrap();
    if !config.starts_with("rules = 'undercroft'") {
        return test_rules(config);
    }
    let recordings = files_in(&release_of(file).join("data/recordings"));
    let recording = Recording::open(&recordings[0]).unwrap();
    let mut tree: Value = serde_json::from_str(&recording.header.rules.json()).unwrap();
    // The hero's HP is all that these configs change.
    tree["player"]["hp"] = test_rules(config).player.hp.into();
    Arc::new(check_untrusted_rules(&tree).unwrap())
}

/// Plays each game of a file, and describes those that differ from the release's.
fn divergences_in(file: &Path) -> Vec<String> {
    let text = read_zlib_text(file);
    let (header, games) = text.split_once("\n\n").unwrap();
    let header: Value = serde_json::from_str(header).unwrap();
    let rules = rules_of_games(file, &header);
    let release = release_of(file).file_name().unwrap().display();
    let file_name = file.file_stem().unwrap().display();

    let mut divergences = Vec::new();
    for script in games.split("\n\n") {
        let setup: Setup = serde_json::from_str(ScriptLine::first_of(script).json).unwrap();
        let seed = setup.seed.clone();
        let (game, _) = Game::start(Arc::clone(&rules), setup);
        let name = format!("{release} {file_name} seed {seed}");
        divergences.extend(unexplained_divergence(&name, game, script));
    }
    divergences
}

#[test]
fn the_releases_games_play_the_same() {
    let files = all_games();
    assert!(files.len() > 20);
    let divergences: Vec<String> = files
        .par_iter()
        .flat_map_iter(|file| divergences_in(file))
        .collect();
    let headlines: Vec<String> = divergences
        .iter()
        .map(|divergence| format!("{:.200}", divergence.lines().next().unwrap()))
        .collect();
    assert!(
        divergences.is_empty(),
        "{}\n\nThe first in full: {}",
        headlines.join("\n"),
        divergences[0]
    );
}

#[test]
fn the_releases_saves_open_whole_and_play_on_the_same() {
    for release in releases() {
        let folder = TestFolder::new();
        copy_and_decompress(&release.join("data"), folder.data.path());
        for path in files_in(&release.join("sequels")) {
            let hero = path.file_stem().unwrap().to_str().unwrap();
            let sequel = read_zlib_text(&path);
            let found = load(&folder.data, hero);
            assert_eq!(found.errors, []);
            let run = found.run.unwrap();
            let start: Value = serde_json::from_str(ScriptLine::first_of(&sequel).json).unwrap();
            assert_eq!(run.step(), start["step"], "{hero}");
            let name = format!(
                "{} sequel of {hero}",
                release.file_name().unwrap().display()
            );
            assert_eq!(
                unexplained_divergence(&name, run.game().clone(), &sequel),
                None
            );
        }
    }
}

#[test]
fn the_releases_recordings_open_and_play_to_their_scores() {
    for release in releases() {
        let data = DataDir::new(&release.join("data"));
        let scores = Scores::read(&data);
        assert_eq!(scores.errors, []);
        assert_eq!(
            scores.runs.len(),
            files_in(&release.join("data/recordings")).len()
        );
        for score in &scores.runs {
            let recording = Recording::open(&data.recording_path(&score.stem)).unwrap();
            assert_eq!(
                Playhead::new(recording.clone(), u64::MAX).scene().turn,
                score.turns
            );
            assert_eq!(
                verify(&recording, check_untrusted_rules),
                Ok(Verification::Same { turns: score.turns }),
                "{}",
                score.stem
            );
        }
    }
}

#[test]
fn the_releases_rules_hash_as_they_did_and_its_rulesets_keep_their_tables() {
    for file in all_games() {
        let header: Value =
            serde_json::from_str(read_zlib_text(&file).lines().next().unwrap()).unwrap();
        let config = header["config"].as_str().unwrap();
        let id = RulesId::of(&rules_of_games(&file, &header));
        let exact = header.get("exact").unwrap_or(&header["rules_id"]);
        assert_eq!(format!("{:016x}", id.exact), *exact, "{}", file.display());
        // A config of one line only names a built-in ruleset.
        if config.lines().count() == 1 {
            assert_eq!(
                id.table_name(),
                header["rules_id"],
                "{config} has the hash {:#x}",
                id.play
            );
        }
    }
}

/// `config show` prints every rule as a config, which users may have kept and edited.
#[test]
fn the_releases_rules_still_load_as_a_config_over_the_default_ruleset() {
    for release in releases() {
        let recording = Recording::open(&files_in(&release.join("data/recordings"))[0]).unwrap();
        let tree: Value = serde_json::from_str(&recording.header.rules.json()).unwrap();
        let loaded = test_load(&format!("rules = 'undercroft'\n{}", to_toml(&tree)));
        assert_eq!(loaded.errors().next(), None, "{}", release.display());
    }
}

#[test]
fn new_scores_join_the_releases_tables() {
    // Early plays a built-in ruleset, and Modder a modded one. The numbers are the ranked runs
    // with those rules in the fixture's score file.
    for (hero, earlier_runs) in [("Early", 2), ("Modder", 1)] {
        let folder = version_1_folder(hero);
        let rank = folder
            .resume(&Disk::default())
            .play(&[Action::Abandon])
            .archive()
            .unwrap()
            .rank;
        assert_eq!(rank.unwrap().out_of, earlier_runs + 1, "{hero}");
    }
}

#[test]
fn the_amounts_in_the_releases_messages_are_those_that_the_events_give() {
    let folder = version_1_folder(HERO);
    // The last score of the fixture is a wizard's.
    let wizard = Scores::read(&folder.data).runs.pop().unwrap();
    let recording = Recording::open(&folder.data.recording_path(&wizard.stem)).unwrap();
    let rules =
        check_untrusted_rules(&serde_json::from_str(&recording.header.rules.json()).unwrap())
            .unwrap();
    let mut run = start_run(Arc::new(rules), recording.header.setup.clone());
    for step in recording.chunks().flat_map(|chunk| chunk.steps().unwrap()) {
        run.redo(step.input);
    }

    let amounts = amounts_by_step(&recording);
    assert!(amounts.len() > 100);
    assert_eq!(amounts, amounts_by_step(&run.recording()));
}

/// Adds up the amounts in a recording's messages, for each step that has any.
fn amounts_by_step(recording: &Recording) -> BTreeMap<u64, LogTotals> {
    let mut amounts: BTreeMap<u64, LogTotals> = BTreeMap::new();
    for message in recording
        .chunks()
        .flat_map(|chunk| chunk.messages().unwrap())
    {
        if message
            .facts
            .amount
            .is_some_and(|amount| amount.number() > 0)
        {
            let totals = amounts.entry(message.step).or_default();
            totals.add(&LogEntry { message, count: 1 });
            // The release had a line for each event, so only the sums are the same.
            totals.lines = 0;
        }
    }
    amounts
}

#[test]
fn the_releases_lines_are_found_by_an_items_true_name_and_give_the_hp_left() {
    let log = version_1_folder("Deep").load_intact_run().log().clone();
    let search = |query: &str| query.parse::<LogQuery>().unwrap().matching_indices(&log);

    let scrolls = search("\"pick up\" titled identify");
    assert!(!scrolls.is_empty());
    for index in scrolls {
        assert!(!log.entries()[index].message.text.contains("identify"));
    }

    let wounds = search("kind:wound");
    assert!(!wounds.is_empty());
    for index in wounds {
        assert!(log.entries()[index].message.facts.hp_left > Some(0));
    }
}

/// Asserts that `actual` has every field of `expected`, with the same value. It may have more.
fn assert_json_includes(actual: &Value, expected: &Value, path: &str) {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => {
            for (name, expected) in expected {
                let path = format!("{path}.{name}");
                let actual = actual.get(name).unwrap_or_else(|| panic!("{path} is gone"));
                assert_json_includes(actual, expected, &path);
            }
        }
        (Value::Array(actual), Value::Array(expected)) => {
            assert_eq!(actual.len(), expected.len(), "{path}");
            for (actual, expected) in actual.iter().zip(expected) {
                assert_json_includes(actual, expected, path);
            }
        }
        _ => assert_eq!(actual, expected, "{path}"),
    }
}

fn version_2_saves() -> Vec<PathBuf> {
    files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v2/data/saves"))
}

/// A field that is renamed by mistake can still load, as its default. This test notices the loss.
#[test]
fn a_saved_game_keeps_the_name_and_value_of_every_stored_field() {
    for save in version_2_saves() {
        let bytes = fs::read(save.join("run.save")).unwrap();
        // The game follows the first line and the header's line.
        let deflated_game = bytes.splitn(3, |&byte| byte == b'\n').last().unwrap();
        let stored = format::inflate(deflated_game, format::MAX_FILE_BYTES).unwrap();

        let written = state::encode(&state::decode(&stored).unwrap());
        let written: Value = serde_json::from_slice(&written).unwrap();
        assert_json_includes(&written, &serde_json::from_slice(&stored).unwrap(), "game");
    }
}

#[test]
fn a_recorded_frame_keeps_the_name_and_value_of_every_stored_field() {
    let recordings: Vec<PathBuf> = version_2_saves()
        .iter()
        .map(|save| save.join("run.ucrec"))
        .filter(|path| path.exists())
        .collect();
    assert!(!recordings.is_empty());
    for path in recordings {
        for chunk in Recording::open(&path).unwrap().chunks() {
            let stored_lines = chunk.frames_json().unwrap();
            for (line, frame) in stored_lines.lines().zip(chunk.frames().unwrap()) {
                let written = serde_json::json!([frame.scene, frame.details]);
                assert_json_includes(&written, &serde_json::from_str(line).unwrap(), "frame");
            }
        }
    }
}
