use super::*;
use crate::store::scores::Scores;

fn finish(home: &Home, config: &str, wizard: bool) -> Option<(usize, usize)> {
    let run = run_of(test_rules(config), Setup { wizard, ..Setup::new(HERO, 1.into()) });
    home.begin(run, &Disk::default()).play(&[Action::Abandon]).archive().unwrap().rank
}

#[test]
fn only_runs_with_equal_rules_are_ranked_against_each_other() {
    let home = Home::new();
    assert_eq!(finish(&home, "gold.max = 900", false), Some((1, 1)));
    assert_eq!(finish(&home, "gold.max = 901", false), Some((1, 1)));
    assert_eq!(finish(&home, "gold.max = 900", true), None);
    assert_eq!(finish(&home, "gold.max = 900 \n theme.name = 'light'", false), Some((2, 2)));
    let mut scores = Scores::read(&home.data);
    scores.runs[3].score += 1;
    assert_eq!(scores.rank(&scores.runs[3].stem), Some((1, 2)));
    assert_eq!(scores.tables().iter().map(|table| table.runs.len()).collect::<Vec<_>>(), [2, 1]);
}

#[test]
fn a_bad_score_line_is_named_and_kept_and_harms_no_other() {
    let home = Home::new();
    finish(&home, "", false);
    let good = fs::read_to_string(home.data.scores()).unwrap();
    let old = format!("{good}nonsense\n{}{}", good.replace("\"format\":1", "\"format\":2"), &good[..40]);
    fs::write(home.data.scores(), &old).unwrap();
    assert_eq!(finish(&home, "", false), Some((2, 2)));
    let causes: Vec<String> = Scores::read(&home.data).faults.into_iter().map(|fault| fault.cause).collect();
    assert_eq!([&causes[0], &causes[2]], ["line 2 is damaged", "line 4 is damaged"]);
    assert!(causes[1].starts_with("line 3 is from a newer Undercroft"));
    assert!(fs::read_to_string(home.data.scores()).unwrap().starts_with(&old));
}

#[test]
fn an_edited_score_reaches_neither_the_terminal_nor_another_folder() {
    let home = Home::new();
    finish(&home, "", false);
    let mut line: serde_json::Value = serde_json::from_slice(&fs::read(home.data.scores()).unwrap()).unwrap();
    for field in ["stem", "name", "date", "ruleset", "rules_id", "outcome", "ending"] {
        line[field] = "../../\u{9b}2J".into();
    }
    fs::write(home.data.scores(), line.to_string()).unwrap();
    let score = &Scores::read(&home.data).runs[0];
    assert!(!serde_json::json!(score).to_string().contains('\u{9b}'));
    assert_eq!(home.data.recording(&score.stem).parent(), Some(&*home.data.path().join("recordings")));
}
