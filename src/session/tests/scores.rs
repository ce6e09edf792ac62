use super::*;
use crate::store::RulesId;
use crate::store::scores::{Score, Scores};

fn finish(home: &Home, config: &str, wizard: bool) -> Option<(usize, usize)> {
    let run = run_of(
        test_rules(config),
        Setup {
            wizard,
            ..Setup::new(HERO, 1.into())
        },
    );
    home.begin(run, &Disk::default())
        .play(&[Action::Abandon])
        .archive()
        .unwrap()
        .rank
}

#[test]
fn only_runs_with_equal_rules_are_ranked_against_each_other() {
    let home = Home::new();
    assert_eq!(finish(&home, "gold.max = 900", false), Some((1, 1)));
    assert_eq!(finish(&home, "gold.max = 901", false), Some((1, 1)));
    assert_eq!(finish(&home, "gold.max = 900", true), None);
    assert_eq!(
        finish(&home, "gold.max = 900 \n theme.name = 'light'", false),
        Some((2, 2))
    );
    let mut scores = Scores::read(&home.data);
    scores.runs[3].score += 1;
    assert_eq!(scores.rank(&scores.runs[3].stem), Some((1, 2)));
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
    let home = Home::new();
    finish(&home, "", false);
    let good = fs::read_to_string(home.data.scores()).unwrap();
    let old = format!(
        "{good}nonsense\n{}{}",
        good.replace("\"format\":1", "\"format\":2"),
        &good[..40]
    );
    fs::write(home.data.scores(), &old).unwrap();
    assert_eq!(finish(&home, "", false), Some((2, 2)));
    let causes: Vec<String> = Scores::read(&home.data)
        .faults
        .into_iter()
        .map(|fault| fault.cause)
        .collect();
    assert_eq!(
        [&causes[0], &causes[2]],
        ["line 2 is damaged", "line 4 is damaged"]
    );
    assert!(causes[1].starts_with("line 3 is from a newer Undercroft"));
    assert!(
        fs::read_to_string(home.data.scores())
            .unwrap()
            .starts_with(&old)
    );
}

#[test]
fn an_edited_score_reaches_neither_the_terminal_nor_another_folder() {
    let home = Home::new();
    finish(&home, "", false);
    let mut line: serde_json::Value =
        serde_json::from_slice(&fs::read(home.data.scores()).unwrap()).unwrap();
    for field in [
        "stem", "name", "date", "ruleset", "rules_id", "outcome", "ending",
    ] {
        line[field] = "../../\u{9b}2J".into();
    }
    fs::write(home.data.scores(), line.to_string()).unwrap();
    let score = &Scores::read(&home.data).runs[0];
    assert!(!serde_json::json!(score).to_string().contains('\u{9b}'));
    assert_eq!(
        home.data.recording(&score.stem).parent(),
        Some(&*home.data.path().join("recordings"))
    );
}

#[test]
fn looks_and_words_do_not_change_the_table() {
    let id =
        |config: &str| RulesId::of(&test_rules(&format!("rules = 'amulet' \n {config}"))).table();
    let looks = "monsters.orc = { color = 'red', glyph = 'o', name = 'ork', description = '' } \n prize.name = 'Crown'";
    assert_eq!(id(looks), id(""));
    assert_eq!(
        id(&format!("{looks} \n gold.max = 900")),
        id("gold.max = 900")
    );
    assert_ne!(id("monsters.orc.armor = 5"), id(""));
    assert_ne!(
        id("monsters.color = { glyph = 'c', hp = 1, damage = [1] }"),
        id("")
    );
}

#[test]
fn a_run_restored_from_a_backup_keeps_both_endings_and_only_the_first_is_ranked() {
    let home = Home::new();
    let disk = Disk::default();
    home.begin(new_run(1), &disk)
        .play(&[Action::Wait])
        .checkpoint()
        .unwrap();
    let backup = home
        .files
        .of_run()
        .map(|path| (path, fs::read(path).unwrap()));
    let end_with = |actions: &[Action]| {
        backup
            .iter()
            .for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
        home.resume(&disk).play(actions).archive().unwrap().rank
    };
    assert_eq!(end_with(&[Action::Abandon]), Some((1, 1)));
    assert_eq!(end_with(&[Action::Wait, Action::Abandon]), None);
    assert_eq!(end_with(&[Action::Wait, Action::Abandon]), None);
    let steps = |score: &Score| {
        (
            score.ranked,
            Recording::open(&home.data.recording(&score.stem))
                .unwrap()
                .last_step(),
        )
    };
    assert_eq!(
        Scores::read(&home.data)
            .runs
            .iter()
            .map(steps)
            .collect::<Vec<_>>(),
        [(true, 2), (false, 3)]
    );
}

#[test]
fn only_the_first_try_at_the_daily_seed_is_ranked() {
    let home = Home::new();
    let ranks = [(); 2].map(|()| {
        let identity = Identity {
            date: "2030-01-02".to_owned(),
            ..Identity::fresh("amulet")
        };
        let run = Run::start(
            test_rules(""),
            Setup::new(HERO, identity.date.parse().unwrap()),
            identity,
        );
        home.begin(run, &Disk::default())
            .play(&[Action::Abandon])
            .archive()
            .unwrap()
            .rank
    });
    assert_eq!(ranks, [Some((1, 1)), None]);
}
