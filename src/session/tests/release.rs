//! What each release did, and every later one must do. `tests/fixtures/README.md` describes the files.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::Value;

use super::*;
use crate::config::vet;
use crate::game::Game;
use crate::session::{Verdict, verify};
use crate::store::RulesId;
use crate::store::scores::Scores;

pub const SAVED_HEROES: [&str; 5] = ["Early", "Deep", "Diver", "Modder", "Wizard"];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/release")
        .join(name)
}

/// The folder of each release that has kept its games.
fn releases() -> Vec<PathBuf> {
    files_in(fixture("").parent().unwrap())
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

fn unzipped(path: &Path) -> Vec<u8> {
    miniz_oxide::inflate::decompress_to_vec_zlib(&fs::read(path).unwrap()).unwrap()
}

fn unzipped_text(path: &Path) -> String {
    String::from_utf8(unzipped(path)).unwrap()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    files.sort();
    files
}

fn unpack(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for path in files_in(from) {
        let copy = to.join(path.file_name().unwrap());
        if path.is_dir() {
            unpack(&path, &copy);
        } else if path.extension().is_some_and(|it| it == "zz") {
            fs::write(copy.with_extension(""), unzipped(&path)).unwrap();
        } else {
            fs::copy(&path, copy).unwrap();
        }
    }
}

/// A copy of the first release's data folder.
pub fn released_home(hero: &'static str) -> Home {
    let home = Home::of(hero);
    unpack(&fixture("data"), home.data.path());
    home
}

/// The actions that the release went on with from a hero's save.
pub fn sequel(hero: &str) -> Vec<Action> {
    let script = unzipped_text(&fixture(&format!("sequels/{hero}.zz")));
    let accepted = script
        .lines()
        .skip(1)
        .map(fields)
        .filter(|(_, answer)| *answer != "refused");
    accepted
        .map(|(json, _)| serde_json::from_str(json).unwrap())
        .collect()
}

/// What the release's `log --json` printed.
pub fn released_log(hero: &str) -> Vec<Value> {
    let text = unzipped_text(&fixture(&format!("logs/{hero}.jsonl.zz")));
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// A line's JSON, and the release's answer to it: a digest, "refused", or nothing for "accepted".
fn fields(line: &str) -> (&str, &str) {
    line.split_once('\t').unwrap()
}

fn agrees(game: &Game, accepted: bool, answer: &str) -> bool {
    match answer {
        "refused" => !accepted,
        "" => accepted,
        digest => accepted && u32::from_str_radix(digest, 16) == Ok(game.digest()),
    }
}

/// Plays the lines that follow a first one, whose digest is that of `game` as it is.
fn follow(mut game: Game, script: &str) -> Result<(), String> {
    let mut last_agreed = 0;
    for (number, (json, answer)) in script.lines().map(fields).enumerate() {
        let result = if number == 0 {
            Ok(Vec::new())
        } else {
            game.act(serde_json::from_str(json).unwrap())
        };
        if !agrees(&game, result.is_ok(), answer) {
            return Err(format!(
                "departs at action {number} (the last digest that agreed is of action {last_agreed}): \
                 {json:.80} gave {result:?} and not {answer:?}\n{}",
                game.facts()
            ));
        }
        if answer.len() == 8 {
            last_agreed = number;
        }
    }
    Ok(())
}

fn departures_in(file: &Path) -> Vec<String> {
    let text = unzipped_text(file);
    let (header, games) = text.split_once("\n\n").unwrap();
    let rules = test_rules(
        serde_json::from_str::<Value>(header).unwrap()["config"]
            .as_str()
            .unwrap(),
    );
    let departure = |script: &str| {
        let setup: Setup = serde_json::from_str(fields(script).0).unwrap();
        let name = format!(
            "{} seed {}",
            file.file_stem().unwrap().display(),
            setup.seed
        );
        let error = follow(Game::start(Arc::clone(&rules), setup).0, script).err()?;
        Some(format!("{name} {error}"))
    };
    games.split("\n\n").filter_map(departure).collect()
}

#[test]
fn the_releases_games_play_the_same() {
    let files = all_games();
    assert!(files.len() > 20);
    let departures: Vec<String> = files
        .par_iter()
        .flat_map_iter(|file| departures_in(file))
        .collect();
    let headlines: Vec<String> = departures
        .iter()
        .map(|it| format!("{:.200}", it.lines().next().unwrap()))
        .collect();
    assert!(
        departures.is_empty(),
        "{}\n\nThe first in full: {}",
        headlines.join("\n"),
        departures[0]
    );
}

#[test]
fn the_releases_saves_open_whole_and_play_on_the_same() {
    for release in releases() {
        let home = Home::new();
        unpack(&release.join("data"), home.data.path());
        for path in files_in(&release.join("sequels")) {
            let hero = path.file_stem().unwrap().to_str().unwrap();
            let sequel = unzipped_text(&path);
            let found = load(&home.data, hero);
            assert_eq!(found.faults, []);
            let run = found.run.unwrap();
            assert_eq!(
                run.step(),
                serde_json::from_str::<Value>(fields(&sequel).0).unwrap()["step"],
                "{hero}"
            );
            if let Err(departure) = follow(run.game().clone(), &sequel) {
                panic!("{hero}'s sequel {departure}");
            }
        }
    }
}

#[test]
fn the_releases_recordings_open_and_play_to_their_scores() {
    for release in releases() {
        let data = DataDir::new(&release.join("data"));
        let scores = Scores::read(&data);
        assert_eq!(
            (scores.runs.len(), &scores.faults),
            (
                files_in(&release.join("data/recordings")).len(),
                &Vec::new()
            )
        );
        for score in &scores.runs {
            let recording = Recording::open(&data.recording(&score.stem)).unwrap();
            assert_eq!(
                Playhead::new(recording.clone(), u64::MAX).scene().turn,
                score.turns
            );
            assert_eq!(
                verify(&recording, vet),
                Ok(Verdict::Same { turns: score.turns }),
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
            serde_json::from_str(unzipped_text(&file).lines().next().unwrap()).unwrap();
        let config = header["config"].as_str().unwrap();
        let id = RulesId::of(&test_rules(config));
        let exact = header.get("exact").unwrap_or(&header["rules_id"]);
        assert_eq!(format!("{:016x}", id.exact), *exact, "{}", file.display());
        if config.lines().count() == 1 {
            assert_eq!(
                id.table(),
                header["rules_id"],
                "{config} has the hash {:#x}",
                id.play
            );
        }
    }
}

#[test]
fn new_scores_join_the_releases_tables() {
    // The first is a built-in ruleset, and the second a modded one.
    for (hero, earlier_runs) in [("Early", 2), ("Modder", 1)] {
        let home = released_home(hero);
        let rank = home
            .resume(&Disk::default())
            .play(&[Action::Abandon])
            .archive()
            .unwrap()
            .rank;
        assert_eq!(rank.unwrap().1, earlier_runs + 1, "{hero}");
    }
}

#[test]
fn the_amounts_in_the_releases_messages_are_those_that_the_events_give() {
    let home = released_home(HERO);
    let wizard = Scores::read(&home.data).runs.pop().unwrap();
    let recording = Recording::open(&home.data.recording(&wizard.stem)).unwrap();
    let rules = vet(&serde_json::from_str(&recording.header.rules).unwrap()).unwrap();
    let mut run = run_of(Arc::new(rules), recording.header.setup.clone());
    recording
        .chunks()
        .flat_map(|chunk| chunk.steps().unwrap())
        .for_each(|step| run.redo(step.deed));
    let amounts = |recording: &Recording| {
        let messages = recording
            .chunks()
            .flat_map(|chunk| chunk.messages().unwrap());
        messages
            .filter_map(|it| Some((it.step, it.gist.amount.filter(|it| it.number() > 0)?)))
            .collect::<Vec<_>>()
    };
    assert!(amounts(&recording).len() > 100);
    assert_eq!(amounts(&recording), amounts(&run.recording()));
}

#[test]
fn the_releases_lines_are_found_by_an_items_true_name_and_give_the_hp_left() {
    let log = released_home("Deep").sound_run().log().clone();
    let found = |query: &str| query.parse::<crate::text::Query>().unwrap().select(&log);
    let titled = found("\"pick up\" titled identify");
    assert!(
        !titled.is_empty()
            && titled
                .iter()
                .all(|&at| !log.entries()[at].message.text.contains("identify"))
    );
    assert!(
        found("kind:wound")
            .iter()
            .all(|&at| log.entries()[at].message.gist.hp_left > Some(0))
    );
}
