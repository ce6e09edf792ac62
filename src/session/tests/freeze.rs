//! Keeps what this version does as fixtures, which `release.rs` then holds every later one to.

use std::path::Path;

use serde_json::json;

use super::classes::{Meddler, STURDY};
use super::*;
use crate::game::Game;
use crate::rules::Id;
use crate::store::RulesId;

const PLAIN: &str = "rules = 'undercroft'";

/// A first line, and then one for each action, as `tests/fixtures/README.md` describes them.
fn script(first: serde_json::Value, mut game: Game, mut player: Meddler, actions: usize) -> String {
    let mut lines = vec![format!("{first}\t{:08x}", game.digest())];
    while lines.len() <= actions && game.view().outcome().is_none() {
        let action = player.next(game.view());
        let json = json!(action);
        let result = game.act(action);
        let answer = match result {
            Err(_) => "refused".to_owned(),
            Ok(_) if lines.len() % 5 == 0 || game.view().outcome().is_some() => {
                format!("{:08x}", game.digest())
            }
            Ok(_) => String::new(),
        };
        lines.push(format!("{json}\t{answer}"));
        player.events = result.unwrap_or_default();
    }
    lines.join("\n") + "\n"
}

fn write(path: &Path, bytes: &[u8]) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

fn write_zipped(path: &Path, text: &str) {
    write(
        path,
        &miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 10),
    );
}

fn setup(hero: &str, seed: u64, class: Id, wizard: bool) -> Setup {
    Setup {
        wizard,
        class: Some(class),
        ..Setup::new(hero, seed.into())
    }
}

fn write_games(out: &Path, class: Id) {
    for (name, config, wizard, actions) in [
        ("skilled", PLAIN, false, 6000),
        ("meddled", STURDY, true, 1000),
    ] {
        let rules = test_rules(config);
        let id = RulesId::of(&rules);
        let header = json!({ "config": config, "rules_id": id.table(), "exact": format!("{:016x}", id.exact) });
        let game = |seed| {
            let setup = setup(HERO, seed, class, wizard);
            script(
                json!(setup),
                Game::start(Arc::clone(&rules), setup).0,
                Meddler::new(seed),
                actions,
            )
        };
        write_zipped(
            &out.join(format!("games/{class}-{name}.zz")),
            &format!("{header}\n\n{}\n{}", game(1), game(2)),
        );
    }
}

/// A finished run, and a save that is killed with steps in its journal.
fn write_runs(out: &Path, class: Id) {
    let data = DataDir::new(&out.join("data"));
    let hero = class.as_str();
    let play = |config: &str, wizard: bool, steps: u64| {
        let mut run = Run::start(
            test_rules(config),
            setup(hero, 3, class, wizard),
            Identity::fresh("undercroft"),
        );
        let mut save = Autosave::open(&data, hero, Disk::default()).unwrap();
        save.begin(&mut run);
        let mut sitting = Sitting { save, run };
        let mut player = Meddler::new(3);
        while sitting.run.step() < steps && !sitting.run.is_over() {
            player.play(&mut sitting);
        }
        (sitting, player)
    };
    let (mut finished, _) = play(PLAIN, false, 600);
    if !finished.run.is_over() {
        finished.play(&[Action::Abandon]);
    }
    finished.archive().unwrap();
    drop(finished);

    let (mut killed, player) = play(STURDY, true, 650);
    if !killed.run.is_over() {
        killed.run.note("A note is a step too.");
        killed.save.record(&mut killed.run);
    }
    let first = json!({ "step": killed.run.step(), "turn": killed.run.view().turn() });
    write_zipped(
        &out.join(format!("sequels/{hero}.zz")),
        &script(first, killed.run.game().clone(), player, 300),
    );
    drop(killed);
    fs::remove_file(data.hero(hero).lock).unwrap();
}

/// `cargo test --lib freeze -- --ignored`
#[test]
#[ignore = "writes tests/fixtures/v2"]
fn freeze_this_version() {
    let out = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v2");
    assert!(
        !out.exists(),
        "the fixtures of a release are never written again; give the next ones a new folder"
    );
    for &class in test_rules(PLAIN).classes.keys() {
        write_games(&out, class);
        write_runs(&out, class);
    }
    fs::remove_dir_all(out.join("data/summaries")).unwrap();
}
