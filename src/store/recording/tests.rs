//! Tests of recording, playing back and verifying, with sound files and with forged ones.

use super::frame::SceneChanges;
use super::*;
use crate::config::check_untrusted_rules;
use crate::game::Action;
use crate::grid::Pos;
use crate::rng::Rng;
use crate::scene::{Scene, SceneDetails};
use crate::session::tests::{BotPlay, bot_play, new_run};
use crate::session::{Verification, verify};
use crate::store::RecordedStep;
use crate::text::{Message, MessageFacts, MessageKind};
use crate::world::{KnownMap, Tile};

/// Records the bot's play in chunks of 40 steps. Returns the recording as read back from its bytes, and the scenes that were shown live.
fn record_bot_play(steps: usize) -> (Recording, Vec<Scene>) {
    let BotPlay {
        actions, scenes, ..
    } = bot_play(7, steps);
    let mut run = new_run(7);
    for batch in actions.chunks(40) {
        for action in batch {
            run.act(action.clone()).unwrap();
        }
        run.snapshot("Ada");
    }
    (
        Recording::decode(&run.recording().encode().unwrap()).unwrap(),
        scenes,
    )
}

/// Decodes a file that has correct checksums around any chunks.
fn decode_forged(chunks: impl IntoIterator<Item = Chunk>) -> Result<Recording, ReadError> {
    let recording = Recording {
        chunks: chunks.into_iter().map(Arc::new).collect(),
        ..new_run(1).recording()
    };
    Recording::decode(&recording.encode().unwrap())
}

/// Starts a chunk with one frame, which has a map of 2 × 2 cells and whatever `alter` does to it.
fn chunk_of_one_scene(alter: impl FnOnce(&mut FrameDelta)) -> ChunkBuilder {
    let mut frame = FrameDelta {
        known_map: vec![MapChange::whole(&KnownMap::blank(2, 2))],
        ..FrameDelta::default()
    };
    alter(&mut frame);
    ChunkBuilder::new(0, 0, &frame)
}

/// Rebuilds a recording of one chunk. `line` gives the line for each step and its number, and every message becomes `text`.
fn rewritten(
    recording: &Recording,
    line: impl Fn(usize, RecordedStep) -> String,
    text: &str,
) -> Recording {
    let chunk = &recording.chunks[0];
    let frames = chunk.frames().unwrap();
    let mut builder = ChunkBuilder::new(0, 0, &frames[0]);
    for (index, step) in chunk.steps().unwrap().into_iter().enumerate() {
        builder.add_step(&line(index + 1, step), &frames[index + 1]);
    }
    for message in chunk.messages().unwrap() {
        builder.add_message(Message {
            text: text.into(),
            ..message
        });
    }
    Recording {
        chunks: vec![Arc::new(builder.build())],
        ..recording.clone()
    }
}

#[test]
fn playback_has_the_pack_and_the_descriptions_of_each_step() {
    let BotPlay {
        run: recorded,
        actions,
        ..
    } = bot_play(7, 600);
    let mut run = new_run(7);
    let mut playhead = Playhead::new(recorded.recording(), 0);
    for action in actions {
        run.act(action).unwrap();
        playhead.seek(run.step());
        assert_eq!(
            playhead.recorded_scene().details,
            SceneDetails::of(run.view()),
            "step {}",
            run.step()
        );
    }
}

#[test]
fn playback_shows_the_scenes_shown_live_in_any_order() {
    let (recording, scenes) = record_bot_play(400);
    let mut playhead = Playhead::new(recording, 0);
    let forwards = 0..=400;
    let backwards = (0..=400).rev();
    // 401 is prime, so these are 200 different steps, far apart.
    let scattered = (0..200).map(|jump| jump * 173 % 401);
    for step in forwards.chain(backwards).chain(scattered) {
        playhead.seek(step as u64);
        assert!(playhead.scene() == &scenes[step], "step {step}");
        assert!(
            playhead
                .recent_log()
                .entries()
                .iter()
                .all(|entry| entry.message.step <= step as u64)
        );
    }
}

#[test]
fn a_jump_by_turn_lands_on_the_first_step_that_reaches_it() {
    let (recording, scenes) = record_bot_play(130);
    let mut playhead = Playhead::new(recording, 0);
    for turn in (0..=scenes[130].turn).rev().chain([u64::MAX]) {
        playhead.seek_turn(turn);
        assert_eq!(
            playhead.step() as usize,
            scenes
                .iter()
                .position(|scene| scene.turn >= turn)
                .unwrap_or(130)
        );
    }
}

#[test]
fn verify_agrees_with_an_unaltered_recording() {
    let (recording, scenes) = record_bot_play(400);
    assert_eq!(
        verify(&recording, check_untrusted_rules),
        Ok(Verification::Same {
            turns: scenes[400].turn
        })
    );
}

#[test]
fn verify_names_the_first_turn_that_differs_unless_the_engine_has_changed() {
    let mut run = new_run(1);
    for _ in 0..3 {
        run.act(Action::Wait).unwrap();
    }
    let turn = Playhead::new(run.recording(), 2).scene().turn;
    let with_second_step = |json: &str, change_digest: fn(Option<u32>) -> Option<u32>| {
        let line = |number, step: RecordedStep| {
            if number == 2 {
                RecordedStep::format_line(json, change_digest(step.digest))
            } else {
                RecordedStep::format_line("\"wait\"", step.digest)
            }
        };
        rewritten(&run.recording(), line, "Other words.")
    };

    let reworded = with_second_step("\"wait\"", |digest| digest);
    let wrong_digest = with_second_step("\"wait\"", |digest| Some(digest? ^ 1));
    assert_eq!(
        verify(&reworded, check_untrusted_rules),
        Ok(Verification::Same { turns: 3 })
    );
    assert_eq!(
        verify(&wrong_digest, check_untrusted_rules),
        Ok(Verification::Differs { turn })
    );
    let mut recording = with_second_step("\"abandon\"", |_| None);
    assert_eq!(
        verify(&recording, check_untrusted_rules),
        Ok(Verification::Differs { turn })
    );
    recording.header = Arc::new(RecordingHeader {
        engine_revision: 0,
        ..RecordingHeader::new(&run.identity, run.view())
    });
    assert_eq!(
        verify(&recording, check_untrusted_rules),
        Ok(Verification::EngineChanged { recorded: 0 })
    );
}

#[test]
fn verify_refuses_rules_that_a_config_could_not_have() {
    let run = new_run(1);
    let mut rules = serde_json::json!(run.view().rules());
    rules["dungeon"]["width"] = 2_000_000.into();
    let header = Arc::new(RecordingHeader {
        rules: rules.to_string().into(),
        ..RecordingHeader::new(&run.identity, run.view())
    });
    let recording = Recording {
        header,
        ..run.recording()
    };
    let error = verify(&recording, check_untrusted_rules).unwrap_err();
    assert!(error.to_string().contains("cannot be played"), "{error}");
}

#[test]
fn a_file_that_is_cut_or_altered_anywhere_is_refused() {
    let bytes = record_bot_play(10).0.encode().unwrap();
    // Trying every byte would take too long.
    for at in (0..bytes.len()).step_by(97) {
        let mut altered = bytes.clone();
        altered[at] ^= 0x10;
        assert!(Recording::decode(&bytes[..at]).is_err(), "cut at byte {at}");
        assert!(Recording::decode(&altered).is_err(), "altered at byte {at}");
    }
    assert!(
        Recording::decode(b"undercroft-recording 3\n")
            .unwrap_err()
            .to_string()
            .contains("newer Undercroft")
    );
}

#[test]
fn sizes_beyond_the_limits_are_refused_by_name() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert!(
        Recording::open(file.path())
            .unwrap_err()
            .cause
            .contains("256 MiB")
    );
    assert!(
        format::inflate(&deflate(&vec![0; 3 * MIB as usize]), 2 * MIB)
            .unwrap_err()
            .to_string()
            .contains("2 MiB")
    );
    assert!(format::check_size("recording", MAX_FILE_BYTES + 1, MAX_FILE_BYTES).is_err());
}

#[test]
fn scenes_that_make_no_sense_are_refused() {
    assert!(decode_forged([chunk_of_one_scene(|_| ()).build()]).is_ok());
    // The map has 2 × 2 cells, numbered 0 to 3. Each of these lies off it, or gives it an
    // impossible size.
    let alterations: [fn(&mut FrameDelta); 6] = [
        |frame| frame.scene.hero_pos = Some(Pos::new(2, 0)),
        |frame| frame.scene.marked_cells = Some(vec![Pos::new(0, -1)]),
        |frame| {
            frame.known_map.push(MapChange::Whole {
                width: 70_000,
                height: 70_000,
                runs: vec![],
            })
        },
        |frame| {
            frame.known_map.push(MapChange::Whole {
                width: -1,
                height: -1,
                runs: vec![(Tile::UNKNOWN.into(), 1)],
            })
        },
        |frame| frame.known_map.push(MapChange::ToggleSight(vec![4])),
        |frame| {
            frame
                .known_map
                .push(MapChange::SetTiles(vec![(u32::MAX, Tile::UNKNOWN.into())]))
        },
    ];
    for alter in alterations {
        assert!(
            decode_forged([chunk_of_one_scene(alter).build()])
                .unwrap_err()
                .to_string()
                .contains("makes no sense")
        );
    }
}

#[test]
fn escape_codes_in_a_recording_are_spelt_out() {
    let text = "\x1b[2J\n\u{9b}\u{202e}\x7f \\ \"é\"";
    let spelt_out = r#"\u001b[2J\n\u{9b}\u{202e}\u{7f} \ "é""#;
    let mut builder = chunk_of_one_scene(|frame| frame.scene.gear = Some(vec![text.to_owned()]));
    builder.add_message(Message {
        step: 0,
        turn: 0,
        depth: 1,
        kind: MessageKind::Info,
        text: text.into(),
        facts: MessageFacts::default(),
    });
    let playhead = Playhead::new(decode_forged([builder.build()]).unwrap(), 0);
    assert_eq!(playhead.scene().gear[0], spelt_out);
    assert_eq!(&*playhead.recent_log().entries()[0].message.text, spelt_out);
}

#[test]
fn null_is_a_change_and_a_field_from_a_later_version_is_passed_over() {
    let changes: SceneChanges =
        serde_json::from_str(r#"{"turn":3,"light":null,"weather":["rain"]}"#).unwrap();
    assert_eq!(
        changes,
        SceneChanges {
            turn: Some(3),
            light: Some(None),
            ..SceneChanges::default()
        }
    );
}

#[test]
fn a_chunk_with_a_random_byte_and_correct_checksums_is_refused_or_plays() {
    let (mut recording, _) = record_bot_play(40);
    let frames = recording.chunks[0].frames().unwrap();
    let mut rng = Rng::new(1);
    for _ in 0..300 {
        let mut builder = ChunkBuilder::new(0, 0, &frames[0]);
        for frame in &frames[1..] {
            builder.add_step("- \"wait\"", frame);
        }

        let part = if rng.percent(50) {
            &mut builder.frames
        } else {
            &mut builder.map_changes
        };
        let index = rng.below(part.len());
        part[index] = rng.below(256) as u8;

        let chunk = builder.build();
        if chunk.check(&mut WorkBudget::default()).is_ok() {
            recording.chunks[0] = Arc::new(chunk);
            let mut playhead = Playhead::new(recording.clone(), 40);
            playhead.seek_turn(20);
            let scene = playhead.scene();
            assert!(scene.known_map.bounds().contains(scene.hero_pos));
        }
    }
}

#[track_caller]
fn assert_past_limit(chunks: impl IntoIterator<Item = Chunk>, words: &str) {
    let error = decode_forged(chunks).unwrap_err().to_string();
    assert!(error.contains("limit") && error.contains(words), "{error}");
}

fn copies_of(chunk: &Chunk, count: usize) -> impl Iterator<Item = Chunk> {
    let bytes = chunk.encode();
    (0..count).map(move |_| Chunk::decode(&bytes).unwrap())
}

#[test]
fn a_small_file_that_asks_for_endless_work_on_the_map_is_refused() {
    let largest_map = MapChange::whole(&KnownMap::blank(250, 250));
    let in_one_step = chunk_of_one_scene(|frame| frame.known_map = vec![largest_map.clone(); 2000]);
    assert_past_limit([in_one_step.build()], "changes to the map in one step");

    let in_each_chunk = chunk_of_one_scene(|frame| frame.known_map = vec![largest_map.clone()]);
    // 2000 maps of 250 × 250 are 125 million cells, and the limit is 100 million.
    assert_past_limit(copies_of(&in_each_chunk.build(), 2000), "changes to cells");

    // Playing back a saved run reads its chunks one at a time, so each has the limit too.
    let new_map = FrameDelta {
        known_map: vec![largest_map],
        ..FrameDelta::default()
    };
    let mut in_each_step = chunk_of_one_scene(|_| ());
    for _ in 0..2000 {
        in_each_step.add_step("- \"wait\"", &new_map);
    }
    assert!(matches!(
        in_each_step.build().frames(),
        Err(ReadError::PastLimit { .. })
    ));
}

#[test]
fn a_small_file_that_unpacks_to_too_much_is_refused() {
    let padded_to = |size: u64| {
        let mut builder = chunk_of_one_scene(|_| ());
        builder.map_changes.resize(size as usize, 0);
        builder.build()
    };
    assert_past_limit([padded_to(MAX_PART_BYTES + 1)], "16 MiB");
    // 65 × 4 MiB are 260 MiB.
    assert_past_limit(copies_of(&padded_to(4 * MIB), 65), "256 MiB when unpacked");

    // Each `{},` counts as two values, and the limit is two million.
    let mut many_values = chunk_of_one_scene(|_| ());
    many_values.frames =
        format!("[{{\"palette\":[{}{{}}]}},{{}}]\n", "{},".repeat(1_000_000)).into();
    assert_past_limit([many_values.build()], "values in one part");
}

#[test]
fn a_damaged_chunk_that_was_never_checked_plays_as_a_blank_scene() {
    let off_the_map = chunk_of_one_scene(|frame| frame.scene.hero_pos = Some(Pos::new(9, 9)));
    let recording = Recording {
        chunks: vec![Arc::new(off_the_map.build())],
        ..new_run(1).recording()
    };
    assert_eq!(
        Playhead::new(recording, 0).recorded_scene(),
        &RecordedScene::blank()
    );
}

#[test]
fn a_recording_names_the_files_of_its_rules_without_their_folders() {
    let identity = RunIdentity {
        mods: vec!["hard".to_owned(), "/home/ada/rich.toml".to_owned()],
        title: "Mine + Hard + Rich".to_owned(),
        ..RunIdentity::new("/home/ada/mine.toml")
    };
    let run = new_run(1);
    let written = RecordingHeader::new(&identity, run.view());
    assert_eq!(written.identity.ruleset, "mine.toml");
    assert_eq!(written.identity.mods, ["hard", "rich.toml"]);
    assert_eq!(written.identity.title, identity.title);

    let with_paths = RecordingHeader {
        identity,
        ..RecordingHeader::new(&run.identity, run.view())
    };
    let old = Recording {
        header: Arc::new(with_paths),
        ..run.recording()
    };
    let read = Recording::decode(&old.encode().unwrap()).unwrap();
    assert_eq!(read.header.identity, written.identity);
}
