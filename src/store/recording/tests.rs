use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::frame::SceneChanges;
use super::*;
use crate::config::vet;
use crate::game::Action;
use crate::grid::Pos;
use crate::scene::{Details, Scene};
use crate::session::tests::{new_run, played};
use crate::session::{Verdict, verify};
use crate::store::Step;
use crate::text::{Kind, Message, MessageFacts};
use crate::world::{KnownMap, Tile};

/// The bot's play in chunks of 40 steps, as read back from its file, and the scenes shown live.
fn recorded(steps: usize) -> (Recording, Vec<Scene>) {
    let (_, actions, scenes) = played(7, steps);
    let mut run = new_run(7);
    for actions in actions.chunks(40) {
        actions
            .iter()
            .for_each(|action| _ = run.act(action.clone()).unwrap());
        run.snapshot("Ada");
    }
    (
        Recording::decode(&run.recording().encode_from(0)).unwrap(),
        scenes,
    )
}

/// A file with true checksums around any content.
fn forged(chunks: impl IntoIterator<Item = Chunk>) -> Result<Recording, String> {
    let recording = Recording {
        chunks: chunks.into_iter().map(Arc::new).collect(),
        ..new_run(1).recording()
    };
    Recording::decode(&recording.encode_from(0))
}

/// A first frame with a small chart, and then whatever `alter` does to it.
fn one_scene(alter: impl FnOnce(&mut Frame)) -> Draft {
    let mut frame = Frame {
        chart: chart::whole(&KnownMap::blank(2, 2)),
        ..Frame::default()
    };
    alter(&mut frame);
    Draft::new(0, 0, &frame)
}

/// The recording's one chunk, with each step's line and each message passed through a function.
fn rewritten(recording: &Recording, line: impl Fn(usize, Step) -> String, text: &str) -> Recording {
    let chunk = &recording.chunks[0];
    let frames = chunk.frames().unwrap();
    let mut draft = Draft::new(0, 0, &frames[0]);
    for (index, step) in chunk.steps().unwrap().into_iter().enumerate() {
        draft.add_step(&line(index + 1, step), &frames[index + 1]);
    }
    for message in chunk.messages().unwrap() {
        draft.add_message(Message {
            text: text.into(),
            ..message
        });
    }
    Recording {
        chunks: vec![Arc::new(draft.pack())],
        ..recording.clone()
    }
}

#[test]
fn playback_has_the_pack_and_the_lore_of_each_step() {
    let (recorded, actions, _) = played(7, 600);
    let mut run = new_run(7);
    let mut playhead = Playhead::new(recorded.recording(), 0);
    for action in actions {
        run.act(action).unwrap();
        playhead.seek(run.step());
        assert_eq!(
            playhead.moment().details,
            Details::of(run.view()),
            "step {}",
            run.step()
        );
    }
}

#[test]
fn playback_shows_the_scenes_shown_live_in_any_order() {
    let (recording, scenes) = recorded(400);
    let mut playhead = Playhead::new(recording, 0);
    for step in (0..=400)
        .chain((0..=400).rev())
        .chain((0..200).map(|jump| jump * 173 % 401))
    {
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
    let (recording, scenes) = recorded(130);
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
fn verify_agrees_with_a_true_recording() {
    let (recording, scenes) = recorded(400);
    assert_eq!(
        verify(&recording, vet),
        Ok(Verdict::Same {
            turns: scenes[400].turn
        })
    );
}

#[test]
fn verify_names_the_first_turn_that_differs_unless_the_engine_has_changed() {
    let mut run = new_run(1);
    (0..3).for_each(|_| _ = run.act(Action::Wait));
    let turn = Playhead::new(run.recording(), 2).scene().turn;
    let with_second = |json: &str, has_digest: bool, spoil: u32| {
        let line = |number, step: Step| match number {
            2 => Step::line(
                json,
                step.digest
                    .filter(|_| has_digest)
                    .map(|digest| digest ^ spoil),
            ),
            _ => Step::line("\"wait\"", step.digest),
        };
        rewritten(&run.recording(), line, "Other words.")
    };
    assert_eq!(
        verify(&with_second("\"wait\"", true, 0), vet),
        Ok(Verdict::Same { turns: 3 })
    );
    assert_eq!(
        verify(&with_second("\"wait\"", true, 1), vet),
        Ok(Verdict::Differs { turn })
    );
    let mut recording = with_second("\"abandon\"", false, 0);
    assert_eq!(verify(&recording, vet), Ok(Verdict::Differs { turn }));
    recording.header = Arc::new(Header {
        engine_revision: 0,
        ..Header::of(&run.identity, run.view())
    });
    assert_eq!(
        verify(&recording, vet),
        Ok(Verdict::EngineChanged { recorded: 0 })
    );
}

#[test]
fn verify_refuses_rules_that_a_config_could_not_have() {
    let run = new_run(1);
    let mut rules = serde_json::json!(run.view().rules());
    rules["dungeon"]["width"] = 2_000_000.into();
    let header = Arc::new(Header {
        rules: rules.to_string(),
        ..Header::of(&run.identity, run.view())
    });
    assert!(
        verify(
            &Recording {
                header,
                ..run.recording()
            },
            vet
        )
        .unwrap_err()
        .contains("cannot be played")
    );
}

#[test]
fn a_file_that_is_cut_or_altered_anywhere_is_refused() {
    let bytes = recorded(10).0.encode_from(0);
    for at in (0..bytes.len()).step_by(97) {
        let mut altered = bytes.clone();
        altered[at] ^= 0x10;
        assert!(
            Recording::decode(&bytes[..at]).is_err() && Recording::decode(&altered).is_err(),
            "byte {at}"
        );
    }
    assert!(
        Recording::decode(b"undercroft-recording 3\n")
            .unwrap_err()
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
        format::inflate(&deflate(&vec![0; 3 << 20]), 2 << 20)
            .unwrap_err()
            .contains("2 MiB")
    );
    assert!(format::check_size("recording", MAX_FILE_BYTES + 1, MAX_FILE_BYTES).is_err());
}

#[test]
fn scenes_that_make_no_sense_are_refused() {
    assert!(forged([one_scene(|_| ()).pack()]).is_ok());
    let alterations: [fn(&mut Frame); 6] = [
        |frame| frame.scene.hero = Some(Pos::new(2, 0)),
        |frame| frame.scene.warnings = Some(vec![Pos::new(0, -1)]),
        |frame| {
            frame.chart.push(ChartChange::Whole {
                width: 70_000,
                height: 70_000,
                runs: vec![],
            })
        },
        |frame| {
            frame.chart.push(ChartChange::Whole {
                width: -1,
                height: -1,
                runs: vec![(Tile::UNKNOWN.into(), 1)],
            })
        },
        |frame| frame.chart.push(ChartChange::Lit(vec![4])),
        |frame| {
            frame
                .chart
                .push(ChartChange::Tiles(vec![(u32::MAX, Tile::UNKNOWN.into())]))
        },
    ];
    for alter in alterations {
        assert!(
            forged([one_scene(alter).pack()])
                .unwrap_err()
                .contains("makes no sense")
        );
    }
}

#[test]
fn escape_codes_in_a_recording_are_spelt_out() {
    let (text, spelt_out) = (
        "\x1b[2J\n\u{9b}\u{202e}\x7f \\ \"é\"",
        r#"\u001b[2J\n\u{9b}\u{202e}\u{7f} \ "é""#,
    );
    let mut draft = one_scene(|frame| frame.scene.gear = Some(vec![text.to_owned()]));
    draft.add_message(Message {
        step: 0,
        turn: 0,
        depth: 1,
        kind: Kind::Info,
        text: text.into(),
        gist: MessageFacts::default(),
    });
    let playhead = Playhead::new(forged([draft.pack()]).unwrap(), 0);
    assert_eq!(
        [
            &*playhead.scene().gear[0],
            &playhead.recent_log().entries()[0].message.text
        ],
        [spelt_out; 2]
    );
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

proptest! {
    #![proptest_config(Config {
        cases: 1, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..Config::default()
    })]

    #[test]
    fn nonsense_behind_true_checksums_is_refused_or_plays(edits in prop::collection::vec(any::<(usize, u8)>(), 300)) {
        let (mut recording, _) = recorded(40);
        let frames = recording.chunks[0].frames().unwrap();
        for (at, byte) in edits {
            let mut draft = Draft::new(0, 0, &frames[0]);
            frames[1..].iter().for_each(|frame| draft.add_step("- \"wait\"", frame));
            let part = if at % 2 == 0 { &mut draft.frames } else { &mut draft.charts };
            let at = at / 2 % part.len();
            part[at] = byte;
            let chunk = draft.pack();
            if chunk.check().is_ok() {
                recording.chunks[0] = Arc::new(chunk);
                let mut playhead = Playhead::new(recording.clone(), 40);
                playhead.seek_turn(20);
                prop_assert!(playhead.scene().chart.bounds().contains(playhead.scene().hero));
            }
        }
    }
}
