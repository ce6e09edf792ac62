//! `undercroft simulate` and `undercroft tune`, run as a user would.

use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// Prepares `simulate`, unless `args` begin with `tune`. `config` is the text of the user's file.
/// The folder that is returned must outlive the command.
fn command(config: &str, args: &str) -> (Command, TempDir) {
    let home = TempDir::new().unwrap();
    std::fs::write(home.path().join("config.toml"), config).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_undercroft"));
    command
        .env("UNDERCROFT_CONFIG", home.path().join("config.toml"))
        .env("UNDERCROFT_DATA_DIR", home.path().join("data"))
        .env("LC_ALL", "en_US.UTF-8");
    if !args.starts_with("tune") {
        command.arg("simulate");
    }
    command.args(args.split_whitespace());
    (command, home)
}

fn run(config: &str, args: &str) -> Output {
    let (mut command, _home) = command(config, args);
    command.output().unwrap()
}

/// Returns the output of a command that must have succeeded.
fn stdout(output: Output) -> String {
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

fn json(config: &str, args: &str) -> Value {
    serde_json::from_str(&stdout(run(config, &format!("{args} --json")))).unwrap()
}

/// Adds up the values of a JSON object.
fn total(counts: &Value) -> u64 {
    counts
        .as_object()
        .unwrap()
        .values()
        .map(|count| count.as_u64().unwrap())
        .sum()
}

#[test]
fn the_json_accounts_for_every_game() {
    let report = json("", "--rules orb --bot careless --games 40");
    let count = |field: &str| report[field].as_u64().unwrap();
    assert_eq!(count("games"), 40);
    assert_eq!(count("stalls"), 0);
    assert_eq!(total(&report["deaths_by_depth"]), 40 - count("wins"));
    assert_eq!(report["deaths_by_cause"]["marauder"], 40 - count("wins"));
    assert!(count("turns") > 0);
    assert!(report["seconds"].is_f64());
    assert!(report["gold"]["mean"].is_f64());
    assert!(report["gold"]["median"].is_u64());
}

#[test]
fn the_rows_of_the_floors_add_up_to_the_totals() {
    let report = json("", "--games 8 --set dungeon.floors=6 --set player.gold=0");
    let floors = report["floors"].as_array().unwrap();
    let number = |value: &Value| value.as_u64().unwrap();
    let sum = |field: &str| floors.iter().map(|row| number(&row[field])).sum::<u64>();
    let gold_in_all = |field: &str| (report["gold"][field].as_f64().unwrap() * 8.0).round() as u64;

    assert_eq!(sum("deaths"), report["deaths"]);
    assert_eq!(sum("gold_found"), gold_in_all("mean"));
    assert_eq!(sum("gold_spent"), gold_in_all("mean_spent"));
    assert_eq!(sum("gold_spent"), total(&report["gold"]["spent_on"]));
    assert!(sum("gold_spent") > 0);
    assert!(sum("gold_spent") + number(&report["gold"]["kept"]) <= sum("gold_found"));

    let (climb, descent): (Vec<&Value>, _) = floors.iter().partition(|row| row["climb"] == true);
    let climb_deaths: u64 = climb.iter().map(|row| number(&row["deaths"])).sum();
    assert_eq!(climb_deaths, report["deaths_with_prize"]);
    assert_eq!(descent.len(), 6);
    assert_eq!(descent[0]["reached"], 8);
    for pair in descent.windows(2) {
        let survivors = number(&pair[0]["reached"]) - number(&pair[0]["deaths"]);
        assert_eq!(pair[1]["reached"], survivors);
    }
    for row in floors {
        assert_eq!(total(&row["causes"]), row["deaths"]);
        let close_calls = number(&row["close_calls"]);
        assert!((number(&row["deaths"])..=number(&row["reached"])).contains(&close_calls));
    }
}

#[test]
fn compare_shows_only_the_floors_that_changed() {
    let args = "--games 30 --bot careless --compare --set regions.cellars.damage_percent=3000";
    let changed = &json("", args)["compare"]["changed_floors"];
    assert_eq!(changed[0]["depth"], 1);
    assert_eq!(changed[0]["close_calls"]["exceeds_noise"], true);

    let unchanged = stdout(run("", "--rules orb --games 10 --compare"));
    assert!(unchanged.contains("None did."), "{unchanged}");
}

#[test]
fn a_long_name_is_whole_or_ends_in_an_ellipsis() {
    let report_with = |name: &str| {
        let config = format!("rules = 'orb'\nmonsters.marauder.name = '{name}'");
        stdout(run(&config, "--bot careless --games 10"))
    };
    let whole = report_with("the Hollow King");
    assert!(whole.contains("the Hollow King 100.0%"), "{whole}");
    let cut = report_with(&"long ".repeat(12));
    assert!(cut.contains("… 100.0%"), "{cut}");
    assert!(cut.lines().all(|line| line.chars().count() <= 80), "{cut}");
}

#[test]
fn a_seed_from_the_report_plays_the_same_game_alone() {
    let report = json("", "--rules orb --bot careless --games 40 --seed 100");
    let seed = report["seeds"]["quickest_death"].as_str().unwrap();
    let alone = json(
        "",
        &format!("--rules orb --bot careless --games 1 --seed {seed}"),
    );
    assert_eq!(alone["deaths"], 1);
}

#[test]
fn the_report_fits_80_columns_and_is_the_same_on_any_threads() {
    let report = |threads: u32| {
        stdout(run(
            "",
            &format!("--bot careless --games 6 --threads {threads}"),
        ))
    };
    let text = report(1);
    assert_eq!(text, report(4));
    assert!(text.contains("95% interval"), "{text}");
    assert!(text.contains("Deadliest"), "{text}");
    assert!(text.contains('█'), "{text}");
    assert!(
        text.lines().all(|line| line.chars().count() <= 80),
        "{text}"
    );
}

#[test]
fn without_a_utf8_locale_the_report_is_ascii() {
    for args in [
        "--set dungeon.floors=1000",
        "--compare",
        "--sweep gold.max=50,60",
    ] {
        let (mut command, _home) = command("", &format!("--bot careless --games 2 {args}"));
        let text = stdout(command.env("LC_ALL", "C").output().unwrap());
        assert!(text.is_ascii(), "{text}");
        assert!(text.lines().all(|line| line.len() <= 80), "{text}");
    }
}

#[test]
fn compare_sets_the_config_beside_its_ruleset() {
    let config = "rules = 'orb'\ngold = { min = 100, max = 500 }";
    let args = "--games 20 --compare";
    let report = json(config, args);
    assert_eq!(report["gold"], json(config, "--games 20")["gold"]);
    assert_eq!(
        report["compare"]["defaults"]["gold"],
        json("", "--rules orb --games 20")["gold"]
    );
    assert_eq!(
        report["compare"]["differences"]["gold"]["exceeds_noise"],
        true
    );
    assert_eq!(
        report["compare"]["differences"]["win_rate"]["exceeds_noise"],
        false
    );
    let text = stdout(run(config, args));
    assert!(
        text.lines()
            .any(|line| line.starts_with("Gold found") && line.ends_with("higher, beyond noise")),
        "{text}"
    );
}

#[test]
fn a_sweep_has_a_row_for_each_value() {
    let report = json("", "--rules orb --games 10 --sweep gold.max=50,125,500");
    let rows = report["sweep"]["rows"].as_array().unwrap();
    assert_eq!(
        rows.iter().map(|row| &row["value"]).collect::<Vec<_>>(),
        ["50", "125", "500"]
    );
    assert!(rows.is_sorted_by(|a, b| a["gold"]["mean"].as_f64() < b["gold"]["mean"].as_f64()));

    let lists = json(
        "",
        "--rules orb --games 1 --sweep monsters.marauder.damage=[1,2],1d4",
    );
    assert_eq!(lists["sweep"]["rows"][0]["value"], "[1,2]");
}

#[test]
fn every_bad_sweep_value_is_reported_before_any_game() {
    let output = run("", "--games 1000000 --sweep gold.max=50,lots,-4");
    let problems = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(output.stdout.len(), 0);
    assert!(problems.contains("--sweep gold.max=lots"), "{problems}");
    assert!(problems.contains("--sweep gold.max=-4"), "{problems}");

    let typo = String::from_utf8(run("", "--sweep gold.mx=50").stderr).unwrap();
    assert!(typo.contains("max`"), "{typo}");
}

#[test]
fn bad_usage_exits_with_2_and_a_bad_config_with_1() {
    for args in [
        "--games 0",
        "--threads 0",
        "--bot lucky",
        "--sweep gold.max",
        "--sweep gold.max=1,,2",
    ] {
        assert_eq!(run("", args).status.code(), Some(2), "{args}");
    }
    assert_eq!(run("gold.max = 'lots'", "").status.code(), Some(1));
}

#[test]
fn compare_sets_a_ruleset_file_or_mod_beside_the_built_in_ruleset() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "rules = 'orb'\ngold = { min = 500, max = 600 }").unwrap();
    let report = json(
        &format!("rules = '{}'", file.path().display()),
        "--games 10 --compare --mod easy",
    );
    assert_eq!(
        report["compare"]["defaults"]["gold"],
        json("", "--rules orb --games 10")["gold"]
    );
    assert_eq!(report["mods"][0], "easy");
}

#[test]
fn the_bot_plays_the_class_that_is_asked_for() {
    let config = "rules = 'orb'\ngrowth.default_class = 'knight'\nclasses = { knight = {}, miser.stats.gold = 900 }";
    let usual = json(config, "--games 10");
    let miser = json(config, "--games 10 --class miser");
    assert_eq!(usual["class"], "knight");
    assert_eq!(miser["class"], "miser");
    let mean_gold = |report: &Value| report["gold"]["mean"].as_f64().unwrap();
    // 900% more is ten times as much, and half of that leaves room for chance.
    assert!(mean_gold(&miser) > 5.0 * mean_gold(&usual));

    let error = String::from_utf8(run(config, "--class monk").stderr).unwrap();
    assert!(error.contains("knight, miser"), "{error}");
}

#[test]
fn tune_finds_a_value_that_holds_on_other_seeds_and_writes_it() {
    let (mut command, home) = command(
        "rules = 'orb'",
        "tune --bot careless --win-rate 25 --games 300 --write",
    );
    let line = stdout(command.output().unwrap());
    let written = std::fs::read_to_string(home.path().join("config.toml")).unwrap();
    assert!(
        written.ends_with(line.strip_prefix("spawn.").unwrap()),
        "{written}"
    );
    let rate = json(&written, "--bot careless --games 400 --seed 900000")["win_rate"]
        .as_f64()
        .unwrap();
    assert!((0.15..0.35).contains(&rate), "{line}: {rate}");
}

#[test]
fn tune_gives_the_nearest_and_writes_nothing_if_the_target_is_out_of_reach() {
    let args = "tune --bot careless --win-rate 3 --key gold.max --games 60 --write --json";
    let (mut command, home) = command("rules = 'orb'", args);
    let output = command.output().unwrap();
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(answer["reached"], false);
    assert_eq!(answer["key"], "gold.max");
    // `gold.max` cannot go below `gold.min`, which is 10.
    assert!(answer["value"].as_u64() >= Some(10), "{answer}");
    assert!(answer["win_interval"][0].as_f64() > Some(0.03), "{answer}");
    assert_eq!(
        std::fs::read_to_string(home.path().join("config.toml")).unwrap(),
        "rules = 'orb'"
    );
}

#[test]
fn tune_refuses_what_it_cannot_search() {
    for (args, code, words) in [
        ("150", 2, "from 0 to 100"),
        ("0.15", 2, "write 15"),
        ("15 --key spawn.hp_precent", 1, "did you mean `hp_percent`?"),
        ("15 --key monsters.orc.hp", 1, "not a plain number"),
        ("15 --key ui.step_delay", 1, "changes no game"),
    ] {
        let output = run("", &format!("tune --win-rate {args}"));
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(code), "{args}: {error}");
        assert!(error.contains(words), "{args}: {error}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_the_report_so_far() {
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let (mut command, _home) = command("", "--rules orb --games 1000000000 --threads 1 --json");
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    // The signal is caught by the time that there is a second thread.
    let threads_folder = format!("/proc/{}/task", child.id());
    while std::fs::read_dir(&threads_folder).unwrap().count() < 2 {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let report: Value = serde_json::from_str(&stdout(child.wait_with_output().unwrap())).unwrap();
    assert_eq!(report["interrupted"], true);
}
