use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::change::Change;
use super::chunk::to_bytes;
use super::*;
use crate::config::vet;
use crate::game::Action;
use crate::store::tests::{new_run, played};
use crate::text::{Kind, Message, Scene};

/// The bot's play in chunks of 40 steps, as read back from its file, and the scenes shown live.
fn recorded(steps: usize) -> (Recording, Vec<Scene>) {
    let ((_, actions, scenes), mut run) = (played(7, steps), new_run(7));
    for actions in actions.chunks(40) {
        actions.iter().for_each(|action| _ = run.act(action.clone()).unwrap());
        run.snapshot();
    }
    (Recording::decode(&run.recording().encode_from(0)).unwrap(), scenes)
}

/// A file with true checksums around any content.
fn forged(chunks: impl IntoIterator<Item = Chunk>) -> Result<Recording, String> {
    let recording = Recording { chunks: chunks.into_iter().map(Arc::new).collect(), ..new_run(1).recording() };
    Recording::decode(&recording.encode_from(0))
}

fn one_scene(mut changes: Vec<Change>, messages: &[Message]) -> Chunk {
    changes.insert(0, Change::Chart { width: 2, height: 2, cells: vec![0; 4] });
    Chunk::pack((0, 0), 0, messages, &to_bytes(&changes), "")
}

#[test]
fn playback_shows_the_scenes_shown_live_in_any_order() {
    let (recording, scenes) = recorded(400);
    let mut playhead = Playhead::new(recording, 0);
    for step in (0..=400).chain((0..=400).rev()).chain((0..200).map(|jump| jump * 173 % 401)) {
        playhead.seek(step as u64);
        assert!(playhead.scene() == &scenes[step], "step {step}");
        assert!(playhead.recent_log().entries().iter().all(|entry| entry.message.step <= step as u64));
    }
}

#[test]
fn a_jump_by_turn_lands_on_the_first_step_that_reaches_it() {
    let (recording, scenes) = recorded(130);
    let mut playhead = Playhead::new(recording, 0);
    for turn in (0..=scenes[130].turn).rev().chain([u64::MAX]) {
        playhead.seek_turn(turn);
        assert_eq!(playhead.step() as usize, scenes.iter().position(|scene| scene.turn >= turn).unwrap_or(130));
    }
}

#[test]
fn verify_agrees_with_a_true_recording() {
    let (recording, scenes) = recorded(400);
    assert_eq!(verify(&recording, vet), Ok(Verdict::Same { turns: scenes[400].turn }));
}

#[test]
fn verify_names_the_first_turn_that_differs_unless_the_engine_has_changed() {
    let mut run = new_run(1);
    (0..3).for_each(|_| _ = run.act(Action::Wait));
    let mut recording = run.recording();
    let chunk = &recording.chunks[0];
    let frames: Vec<u8> = chunk.frames().unwrap().iter().flat_map(to_bytes).collect();
    let actions = "\"wait\"\n\"abandon\"\n\"wait\"\n";
    let turn = Playhead::new(recording.clone(), 2).scene().turn;
    recording.chunks[0] = Arc::new(Chunk::pack((0, 0), 3, &chunk.messages().unwrap(), &frames, actions));
    assert_eq!(verify(&recording, vet), Ok(Verdict::Differs { turn }));
    recording.header = Arc::new(Header { engine_revision: 0, ..Header::of(&run.identity, run.view()) });
    assert_eq!(verify(&recording, vet), Ok(Verdict::EngineChanged { recorded: 0 }));
}

#[test]
fn verify_refuses_rules_that_a_config_could_not_have() {
    let run = new_run(1);
    let mut rules = serde_json::json!(run.view().rules());
    rules["dungeon"]["width"] = 2_000_000.into();
    let header = Arc::new(Header { rules: rules.to_string(), ..Header::of(&run.identity, run.view()) });
    assert!(verify(&Recording { header, ..run.recording() }, vet).unwrap_err().contains("cannot be played"));
}

#[test]
fn a_file_that_is_cut_or_altered_anywhere_is_refused() {
    let bytes = recorded(10).0.encode_from(0);
    for at in (0..bytes.len()).step_by(97) {
        let mut altered = bytes.clone();
        altered[at] ^= 0x10;
        assert!(Recording::decode(&bytes[..at]).is_err() && Recording::decode(&altered).is_err(), "byte {at}");
    }
    assert!(Recording::decode(b"undercroft-recording 2\n").unwrap_err().contains("newer Undercroft"));
}

#[test]
fn sizes_beyond_the_limits_are_refused_by_name() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(format::MAX_FILE_BYTES + 1).unwrap();
    assert!(Recording::open(file.path()).unwrap_err().cause.contains("256 MiB"));
    assert!(forged([Chunk::pack((0, 0), 0, &[], &vec![0; 9 << 20], "")]).unwrap_err().contains("8 MiB"));
    let mut frames = to_bytes(&[Change::Chart { width: 1, height: 1, cells: vec![0] }, crowd(60_000)][..]);
    frames.extend([0; 99_000]);
    assert!(forged([Chunk::pack((0, 0), 99_000, &[], &frames, "")]).unwrap_err().contains("512 MiB"));
}

fn crowd(count: usize) -> Change {
    Change::Gear(vec![String::new(); count])
}

#[test]
fn scenes_that_make_no_sense_are_refused() {
    assert!(forged([one_scene(vec![], &[])]).is_ok());
    for changes in [
        vec![Change::Moved(2, 0)],
        vec![Change::Moved(i32::MAX, 0), Change::Moved(1, 0)],
        vec![Change::Turns(u64::MAX), Change::Turns(1)],
        vec![Change::Chart { width: 70_000, height: 70_000, cells: vec![] }],
        vec![Change::Chart { width: -1, height: -1, cells: vec![0] }],
        vec![Change::Light(vec![4])],
        vec![Change::Tiles(vec![(u32::MAX, 0)])],
        vec![crowd(100_000)],
    ] {
        assert!(forged([one_scene(changes, &[])]).unwrap_err().contains("makes no sense"));
    }
}

#[test]
fn escape_codes_in_a_recording_are_spelt_out() {
    let message = Message { step: 0, turn: 0, depth: 1, kind: Kind::Info, text: "\x1b[2J".into() };
    let recording = forged([one_scene(vec![Change::Gear(vec!["\x1b[2J".to_owned()])], &[message])]).unwrap();
    let playhead = Playhead::new(recording, 0);
    assert_eq!([&*playhead.scene().gear[0], &playhead.recent_log().entries()[0].message.text], ["\\u{1b}[2J"; 2]);
}

proptest! {
    #![proptest_config(Config {
        cases: 1, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..Config::default()
    })]

    #[test]
    fn nonsense_behind_true_checksums_is_refused_or_plays(edits in prop::collection::vec(any::<(usize, u8)>(), 300)) {
        let (mut recording, _) = recorded(40);
        let original = Arc::clone(&recording.chunks[0]);
        let frames: Vec<u8> = original.frames().unwrap().iter().flat_map(to_bytes).collect();
        for (at, byte) in edits {
            let mut altered = frames.clone();
            altered[at % frames.len()] = byte;
            let chunk = Chunk::pack((0, 0), 40, &[], &altered, "");
            if chunk.check(&mut MAX_UNPACKED_TOTAL.clone()).is_ok() {
                recording.chunks[0] = Arc::new(chunk);
                let mut playhead = Playhead::new(recording.clone(), 40);
                playhead.seek_turn(20);
                prop_assert!(playhead.scene().chart.bounds().contains(playhead.scene().hero));
            }
        }
    }
}
