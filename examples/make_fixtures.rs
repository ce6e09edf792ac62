//! Writes what this version does as fixtures, to which `src/session/tests/release.rs` then holds every later version.
//!
//! Run it once for each release, with a new folder:
//! `cargo run --features internals --example make_fixtures -- tests/fixtures/NAME`.
//! `tests/fixtures/README.md` describes the files.

#[path = "../src/session/tests/random_wizard.rs"]
mod random_wizard;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use random_wizard::{RandomWizard, STURDY_HERO_CONFIG};
use serde_json::{Value, json};
use undercroft::internals::config::test_rules;
use undercroft::internals::game::{Action, Game, Setup};
use undercroft::internals::rules::Id;
use undercroft::internals::session::{Autosave, Run};
use undercroft::internals::store::{DataDir, Disk, RulesId, RunIdentity};
use undercroft::internals::text::RunSummary;
// `random_wizard` imports these as `crate::…`.
use undercroft::internals::{bot, game, rng, rules, session};

/// A script keeps the digest after every this many actions.
const DIGEST_INTERVAL: usize = 5;
const GAME_SEEDS: [u64; 2] = [1, 2];
const SAVED_RUN_SEED: u64 = 3;
const FINISHED_RUN_STEPS: u64 = 600;
/// This is past the first full chunk, so the save has a recording and steps in its journal.
const KILLED_RUN_STEPS: u64 = 650;
const SEQUEL_ACTIONS: usize = 300;

/// A way to play the games of the fixtures.
struct PlayStyle {
    name: &'static str,
    config: &'static str,
    wizard: bool,
    max_actions: usize,
}

const SKILLED: PlayStyle = PlayStyle {
    name: "skilled",
    config: "rules = 'undercroft'",
    wizard: false,
    max_actions: 6000,
};
const WITH_CHEATS: PlayStyle = PlayStyle {
    name: "meddled",
    config: STURDY_HERO_CONFIG,
    wizard: true,
    max_actions: 1000,
};

impl PlayStyle {
    fn setup(&self, hero: &str, class: Id, seed: u64) -> Setup {
        Setup {
            wizard: self.wizard,
            class: Some(class),
            ..Setup::new(hero, seed.into())
        }
    }
}

fn main() -> Result<()> {
    let folder = std::env::args_os()
        .nth(1)
        .context("name the folder for the fixtures, such as tests/fixtures/NAME")?;
    let folder = PathBuf::from(folder);
    ensure!(
        !folder.exists(),
        "{} exists, and the fixtures of a release are never written again",
        folder.display()
    );

    let data = DataDir::new(&folder.join("data"));
    for &class in test_rules(SKILLED.config).classes.keys() {
        write_games(&folder, class, &SKILLED)?;
        write_games(&folder, class, &WITH_CHEATS)?;
        write_finished_run(&data, class)?;
        write_killed_run(&folder, &data, class)?;
    }

    // No test reads the summaries.
    fs::remove_dir_all(data.path().join("summaries"))?;
    Ok(())
}

/// Writes a file with the config, and the script of a game for each seed.
fn write_games(folder: &Path, class: Id, style: &PlayStyle) -> Result<()> {
    let rules = test_rules(style.config);
    let rules_id = RulesId::of(&rules);
    let header = json!({
        "config": style.config,
        "rules_id": rules_id.table_name(),
        "exact": format!("{:016x}", rules_id.exact),
    });

    let mut text = format!("{header}\n");
    for seed in GAME_SEEDS {
        let setup = style.setup("Ada", class, seed);
        let first_line = json!(setup);
        let (game, _) = Game::start(Arc::clone(&rules), setup);
        text.push('\n');
        text += &play_script(
            &first_line,
            game,
            RandomWizard::new(seed),
            style.max_actions,
        );
    }
    write_zlib(
        &folder.join(format!("games/{class}-{}.zz", style.name)),
        &text,
    )
}

/// Leaves a score and a recording in the data folder.
fn write_finished_run(data: &DataDir, class: Id) -> Result<()> {
    let SavedPlay {
        mut run, mut save, ..
    } = play_and_save(data, class, &SKILLED, FINISHED_RUN_STEPS)?;
    if !run.is_over() {
        run.act(Action::Abandon)
            .expect("a run can always be abandoned");
        save.record_step(&mut run);
    }
    let summary = RunSummary::of(run.view()).expect("the run is over");
    save.archive(&run, &summary)?;
    Ok(())
}

/// Leaves a save as a killed process would, and writes the script of how the game goes on from it.
fn write_killed_run(folder: &Path, data: &DataDir, class: Id) -> Result<()> {
    let SavedPlay {
        mut run,
        mut save,
        player,
    } = play_and_save(data, class, &WITH_CHEATS, KILLED_RUN_STEPS)?;
    if !run.is_over() {
        run.note("A note is a step too.");
        save.record_step(&mut run);
    }
    drop(save);
    let hero = class.as_str();
    fs::remove_file(data.hero_files(hero).lock)?;

    let first_line = json!({ "step": run.step(), "turn": run.view().turn() });
    let (snapshot, _) = run.snapshot(hero);
    let script = play_script(&first_line, snapshot.game, player, SEQUEL_ACTIONS);
    write_zlib(&folder.join(format!("sequels/{hero}.zz")), &script)
}

struct SavedPlay {
    run: Run,
    save: Autosave,
    player: RandomWizard,
}

/// Plays and saves up to `steps` steps, with a hero who is named after the class.
fn play_and_save(data: &DataDir, class: Id, style: &PlayStyle, steps: u64) -> Result<SavedPlay> {
    let hero = class.as_str();
    let setup = style.setup(hero, class, SAVED_RUN_SEED);
    let mut run = Run::start(
        test_rules(style.config),
        setup,
        RunIdentity::new("undercroft"),
    );
    // With no time passing, snapshots come only with full chunks, and so at the same steps each time.
    let stopped_clock = std::time::Instant::now();
    let mut save = Autosave::open(data, hero, Disk::default())?;
    save.begin(&mut run);

    let mut player = RandomWizard::new(SAVED_RUN_SEED);
    while run.step() < steps && !run.is_over() {
        player.play_one_step(&mut run);
        save.record_step(&mut run);
        save.maintain(&mut run, stopped_clock);
    }
    Ok(SavedPlay { run, save, player })
}

/// Plays a game, and returns its script: `first_line`, and then a line for each action with the game's answer.
fn play_script(
    first_line: &Value,
    mut game: Game,
    mut player: RandomWizard,
    max_actions: usize,
) -> String {
    let mut script = format!("{first_line}\t{:08x}\n", game.digest());
    for number in 1..=max_actions {
        if game.view().outcome().is_some() {
            break;
        }
        let action = player.choose_action(game.view());
        let json = json!(action);
        let result = game.act(action);

        let answer = if result.is_err() {
            "refused".to_owned()
        } else if number.is_multiple_of(DIGEST_INTERVAL) || game.view().outcome().is_some() {
            format!("{:08x}", game.digest())
        } else {
            String::new()
        };
        script += &format!("{json}\t{answer}\n");
        player.events = result.unwrap_or_default();
    }
    script
}

fn write_zlib(path: &Path, text: &str) -> Result<()> {
    const BEST_COMPRESSION: u8 = 10;
    let bytes = miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), BEST_COMPRESSION);
    fs::create_dir_all(path.parent().expect("the file is in a folder"))?;
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
