//! Which finished runs are ranked, and against which others.

use super::*;
use crate::store::RulesId;
use crate::store::scores::{Rank, Scores};

fn rank(place: usize, out_of: usize) -> Option<Rank> {
    Some(Rank { place, out_of })
}

/// Abandons a new run at once, and returns its rank.
fn abandon(folder: &TestFolder, run: Run) -> Option<Rank> {
    let mut process = folder.begin(run, &Disk::default());
    process.play(&[Action::Abandon]).archive().unwrap().rank
}

/// Finishes an ordinary run under the rules of `config`, and returns its rank.
fn finish(folder: &TestFolder, config: &str) -> Option<Rank> {
    abandon(
        folder,
        start_run(test_rules(config), Setup::new(HERO, 1.into())),
    )
}

#[test]
fn only_runs_with_equal_rules_are_ranked_against_each_other() {
    let folder = TestFolder::new();
    assert_eq!(finish(&folder, "gold.max = 900"), rank(1, 1));
    assert_eq!(finish(&folder, "gold.max = 901"), rank(1, 1));
    let wizard = Setup {
        wizard: true,
        ..Setup::new(HERO, 1.into())
    };
    let wizard_run = start_run(test_rules("gold.max = 900"), wizard);
    assert_eq!(abandon(&folder, wizard_run), None);
    assert_eq!(
        finish(&folder, "gold.max = 900 \n theme.name = 'light'"),
        rank(2, 2)
    );
    let mut scores = Scores::read(&folder.data);
    // The last run tied with the first, and so came second. One more point puts it ahead.
    scores.runs[3].score += 1;
    assert_eq!(scores.rank(&scores.runs[3].stem), rank(1, 2));
    assert_eq!(
        scores
            .tables()
            .iter()
            .map(|table| table.runs.len())
            .collect::<Vec<_>>(),
        [2, 1]
    );
}

#[test]
fn a_bad_score_line_is_named_and_kept_and_harms_no_other() {
    let folder = TestFolder::new();
    finish(&folder, "");
    let good = fs::read_to_string(folder.data.scores_path()).unwrap();
    // After the good line come nonsense, a line of a newer format, and a line that is cut off.
    let old = format!(
        "{good}nonsense\n{}{}",
        good.replace("\"format\":1", "\"format\":2"),
        &good[..40]
    );
    fs::write(folder.data.scores_path(), &old).unwrap();
    assert_eq!(finish(&folder, ""), rank(2, 2));
    let causes: Vec<String> = Scores::read(&folder.data)
        .errors
        .into_iter()
        .map(|error| error.cause)
        .collect();
    assert_eq!(
        [&causes[0], &causes[2]],
        ["line 2 is damaged", "line 4 is damaged"]
    );
    assert!(causes[1].starts_with("line 3 is from a newer Undercroft"));
    assert!(
        fs::read_to_string(folder.data.scores_path())
            .unwrap()
            .starts_with(&old)
    );
}

#[test]
fn scores_can_be_read_while_another_hero_is_adding_one() {
    let folder = TestFolder::new();
    finish(&folder, "");
    let path = folder.data.scores_path();
    let lock = fs::File::open(path.with_extension("lock")).unwrap();
    lock.lock().unwrap();
    let scores = Scores::read(&folder.data);
    assert_eq!((scores.runs.len(), scores.errors.len()), (1, 0));
}

#[test]
fn an_edited_score_reaches_neither_the_terminal_nor_another_folder() {
    let folder = TestFolder::new();
    finish(&folder, "");
    let mut line: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.data.scores_path()).unwrap()).unwrap();
    for field in [
        "stem", "name", "date", "ruleset", "rules_id", "outcome", "ending",
    ] {
        line[field] = "../../\u{9b}2J".into();
    }
    fs::write(folder.data.scores_path(), line.to_string()).unwrap();
    let score = &Scores::read(&folder.data).runs[0];
    assert!(!serde_json::json!(score).to_string().contains('\u{9b}'));
    assert_eq!(
        folder.data.recording_path(&score.stem).parent(),
        Some(&*folder.data.path().join("recordings"))
    );
}

#[test]
fn looks_and_words_do_not_change_the_table() {
    let id = |config: &str| {
        RulesId::of(&test_rules(&format!("rules = 'amulet' \n {config}"))).table_name()
    };
    let looks = "monsters.orc = { color = 'red', glyph = 'o', name = 'ork', description = '' }
         prize.name = 'Crown'";
    assert_eq!(id(looks), id(""));
    assert_eq!(
        id(&format!("{looks} \n gold.max = 900")),
        id("gold.max = 900")
    );
    assert_ne!(id("monsters.orc.armor = 5"), id(""));
    // A monster that happens to be called "color" is not a look.
    assert_ne!(
        id("monsters.color = { glyph = 'c', hp = 1, damage = [1] }"),
        id("")
    );
}

#[test]
fn a_run_restored_from_a_backup_keeps_both_endings_and_only_the_first_is_ranked() {
    let folder = TestFolder::new();
    let disk = Disk::default();
    folder
        .begin(new_run(1), &disk)
        .play(&[Action::Wait])
        .checkpoint()
        .unwrap();
    let backup = folder
        .files
        .run_files()
        .map(|path| (path, fs::read(path).unwrap()));
    let end_with = |actions: &[Action]| {
        for (path, bytes) in &backup {
            fs::write(path, bytes).unwrap();
        }
        folder.resume(&disk).play(actions).archive().unwrap().rank
    };
    assert_eq!(end_with(&[Action::Abandon]), rank(1, 1));
    assert_eq!(end_with(&[Action::Wait, Action::Abandon]), None);
    assert_eq!(end_with(&[Action::Wait, Action::Abandon]), None);

    let mut ranked_and_steps = Vec::new();
    for score in Scores::read(&folder.data).runs {
        let recording = Recording::open(&folder.data.recording_path(&score.stem)).unwrap();
        ranked_and_steps.push((score.ranked, recording.last_step()));
    }
    // The backup has one step. The third ending repeats the second, so it adds no score.
    assert_eq!(ranked_and_steps, [(true, 2), (false, 3)]);
}

#[test]
fn only_the_first_try_at_the_daily_seed_is_ranked() {
    let folder = TestFolder::new();
    let daily_run = || {
        let identity = RunIdentity {
            date: "2030-01-02".to_owned(),
            ..RunIdentity::new("amulet")
        };
        let setup = Setup::new(HERO, identity.date.parse().unwrap());
        Run::start(test_rules(""), setup, identity)
    };
    assert_eq!(abandon(&folder, daily_run()), rank(1, 1));
    assert_eq!(abandon(&folder, daily_run()), None);
}
