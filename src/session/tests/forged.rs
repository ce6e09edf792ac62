//! Saves whose checksums are right, but whose contents no game could have written.

use serde_json::{Value, json};

use super::random_wizard::RandomWizard;
use super::*;
use crate::config::{MODS, RULESETS};
use crate::game::{Cheat, Saved};
use crate::grid::{Dir, Pos};
use crate::store::journal::Journal;
use crate::store::{RecordedStep, format, state};
use crate::world::Slot;

/// Saves a run with snapshots at steps 3 and 6, and returns that run too.
fn saved_run() -> (TestFolder, Run) {
    let folder = TestFolder::new();
    let run = start_run(
        test_rules("rules = 'undercroft'"),
        Setup::new(HERO, 1.into()),
    );
    let mut process = folder.begin(run, &Disk::default());
    for _ in 0..2 {
        process.play(&vec![Action::Wait; 3]).checkpoint().unwrap();
    }
    (folder, process.run)
}

fn wizard_run(config: &str, seed: u64) -> Run {
    let setup = Setup {
        wizard: true,
        ..Setup::new(HERO, seed.into())
    };
    start_run(test_rules(config), setup)
}

/// Returns a config for each shipped ruleset, and then one for each mod.
fn shipped_configs() -> Vec<String> {
    let rulesets = RULESETS
        .iter()
        .map(|ruleset| format!("rules = '{}'", ruleset.name));
    let mods = MODS
        .iter()
        .map(|shipped| format!("rules = 'undercroft'\nmods = ['{}']", shipped.name));
    rulesets.chain(mods).collect()
}

/// Returns a snapshot's header and game as one tree.
fn unpack(snapshot: &[u8]) -> Value {
    let parts: Vec<&[u8]> = snapshot.splitn(3, |&byte| byte == b'\n').collect();
    let game_json = format::inflate(parts[2], format::MAX_FILE_BYTES).unwrap();
    let mut tree: Value = serde_json::from_slice(&game_json).unwrap();
    tree["header"] = serde_json::from_slice(parts[1]).unwrap();
    tree
}

fn pack(tree: &Value) -> Vec<u8> {
    let mut body = format!("{}\n", tree["header"]).into_bytes();
    body.extend(format::deflate(tree.to_string().as_bytes()));
    let checksum = crc32fast::hash(&body);
    let mut bytes = format!("undercroft-save 2 {} {checksum:08x}\n", body.len()).into_bytes();
    bytes.extend(body);
    bytes
}

#[test]
fn a_snapshot_that_makes_no_sense_is_named_and_the_previous_one_is_used() {
    let (folder, expected) = saved_run();
    let sound = unpack(&fs::read(&folder.files.snapshot).unwrap());
    fs::write(&folder.files.snapshot, pack(&sound)).unwrap();
    folder.load_intact_run();

    let cases = [
        ("/header/step", json!(u64::MAX), "too many steps"),
        ("/header/open_chunk_bytes", json!(u64::MAX), "no game"),
        ("/turn", json!(u64::MAX), "the turn"),
        ("/setup/name", json!("\x1b[2J"), "control characters"),
        ("/tally/turns_per_sample", json!(0), "turns_per_sample"),
        ("/tally/samples", json!([]), "no history"),
        ("/tally/kills", json!([["gremlin9", 1]]), "gremlin9"),
        ("/outcome", json!({"died": {"trap": "pit9"}}), "pit9"),
        ("/knowledge/known", json!(["wine9"]), "wine9"),
        ("/hero/level", json!(-1), "level cannot be -1"),
        ("/hero/level", json!(0), "level cannot be 0"),
        ("/hero/body/hp", json!(0), "HP"),
        ("/hero/body/energy", json!(i32::MIN), "energy"),
        ("/hero/pack/0/0", json!("\x1b"), "letter"),
        ("/hero/pack/0/1/rune", json!("rune9"), "rune9"),
        ("/hero/pack/0/1/bonus", json!(i32::MAX), "enchantment"),
        ("/level/depth", json!(0), "depth"),
        ("/level/exit/x", json!(-1), "the exit"),
        ("/level/rooms/0/area/width", json!(i32::MAX), "room"),
        ("/level/loot/0/pos/y", json!(9999), "off the map"),
        ("/level/last_id", json!(u32::MAX), "ids"),
        // The id 1 is the hero's.
        ("/level/monsters/0/id", json!(1), "no id of its own"),
        ("/level/monsters/0/kind", json!("gremlin9"), "gremlin9"),
        ("/level/monsters/0/grade", json!(0), "strength"),
        ("/away", json!([sound["level"]]), "same depth"),
        // The limit is the dungeon's floors, and 100 more.
        ("/away", json!(vec![&sound["level"]; 130]), "floors"),
        ("/rules/dungeon/width", json!(2_000_000), "cannot be played"),
    ];
    for (pointer, value, words) in cases {
        let mut tree = sound.clone();
        *tree.pointer_mut(pointer).expect(pointer) = value;
        fs::write(&folder.files.snapshot, pack(&tree)).unwrap();

        let found = folder.load();
        assert!(found.used_previous_snapshot, "{pointer}");
        let cause = &found.errors[0].cause;
        assert!(cause.contains(words), "{pointer}: {cause}");
        assert_eq!(found.run.unwrap().game().digest(), expected.game().digest());
    }
}

#[test]
fn a_game_that_would_be_refused_is_never_written() {
    let (mut snapshot, _) = new_run(1).snapshot(HERO);
    let mut saved = Saved::from(snapshot.game);
    saved.tally.turns_per_sample = 0;
    snapshot.game = saved.into();
    assert!(
        snapshot
            .encode()
            .unwrap_err()
            .to_string()
            .contains("turns_per_sample")
    );
}

/// A game that failed the check could not be saved. The variable `UNDERCROFT_FUZZ_INPUTS` sets how many are played.
#[test]
fn every_moment_of_real_play_passes_the_check() {
    // By default there is one game for each of the four rulesets and seven mods.
    let count: u64 =
        std::env::var("UNDERCROFT_FUZZ_INPUTS").map_or(11, |count| count.parse().unwrap());
    let configs = shipped_configs();
    let mut failures = Vec::new();
    for (seed, config) in (0..count).zip(configs.iter().cycle()) {
        let mut run = wizard_run(&format!("{config}\nplayer.hp = 200"), seed);
        let mut player = RandomWizard::new(seed);
        while run.step() < 400 && !run.is_over() {
            player.play_one_step(&mut run);
            if let Err(error) = state::check_game(run.game()) {
                failures.push(format!("seed {seed}, step {}: {error}", run.step()));
                break;
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn a_wizard_who_has_gone_below_the_last_floor_is_saved_and_resumed() {
    let folder = TestFolder::new();
    // `orb` has only one floor.
    let mut process = folder.begin(wizard_run("rules = 'orb'", 1), &Disk::default());
    let beside = process.run.view().pos().offset(1, 0);
    let lay_stairs = Cheat::Lay("stairs_down".parse().unwrap(), beside);
    process
        .play(&[
            Action::Cheat(lay_stairs),
            Action::Move(Dir::Right),
            Action::Descend,
        ])
        .checkpoint()
        .unwrap();
    // Without the journal, the floor must come from the snapshot.
    fs::remove_file(&folder.files.journal).unwrap();
    assert_eq!(folder.load_intact_run().view().depth(), 2);
}

#[test]
fn a_journal_step_that_no_player_could_take_is_not_played() {
    let mut bad_rules = (*test_rules("rules = 'undercroft'")).clone();
    bad_rules.dungeon.width = 2_000_000;
    for action in [
        Action::ApplyRules(Box::new(bad_rules)),
        Action::Throw(Slot('a'), Pos::new(i32::MIN, i32::MAX)),
    ] {
        let (folder, run) = saved_run();
        let path = folder.files.journal.clone();
        let length = fs::metadata(&path).unwrap().len();
        let mut journal = Journal::new(path, run.identity.id, length);
        let json = serde_json::to_string(&action).unwrap();
        journal.push(run.step() + 1, &RecordedStep::format_line(&json, None));
        journal.flush(&Disk::default()).unwrap();

        let found = folder.load();
        assert!(found.errors[0].cause.contains("is damaged"));
        assert_eq!(found.run.unwrap().step(), run.step());
    }
}

/// A run whose rules are changed keeps the old kinds, so its rules are ones that no config gave.
#[test]
fn rules_that_were_changed_during_a_run_pass_the_check() {
    let all: Vec<_> = shipped_configs()
        .into_iter()
        .map(|config| (test_rules(&config), config))
        .collect();
    for (old, old_config) in &all {
        // Changing to only two of the configs keeps the test quick.
        for (new, new_config) in &all[..2] {
            let changed = (**new).clone().keeping_kinds_of(old);
            assert_eq!(
                check_stored_rules(&changed),
                Ok(()),
                "{old_config} to {new_config}"
            );
        }
    }
}
