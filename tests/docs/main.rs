//! The manual agrees with the binary.

mod reference;
#[allow(dead_code, reason = "other test programs use the rest")]
#[path = "../support/sandbox.rs"]
mod sandbox;

use std::fs;
use std::path::{Path, PathBuf};

use sandbox::Sandbox;
use serde_json::Value;

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// Lists the pages of the manual, the README and the changelog.
fn pages() -> Vec<PathBuf> {
    let mut pages = vec![in_project("README.md"), in_project("CHANGELOG.md")];
    for entry in in_project("docs").read_dir().unwrap() {
        pages.push(entry.unwrap().path());
    }
    pages
}

/// Returns each piece of `text` that follows `opening`, up to the first `closing` after it.
fn pieces_between<'a>(text: &'a str, opening: &str, closing: &str) -> Vec<&'a str> {
    let after_openings = text.split(opening).skip(1);
    after_openings
        .map(|rest| rest.split(closing).next().unwrap())
        .collect()
}

#[test]
fn the_reference_is_up_to_date() {
    let path = in_project("docs/reference.md");
    let page = reference::page(&Sandbox::new(""));
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(
        read(&path) == page,
        "docs/reference.md is stale; run `UPDATE_DOCS=1 cargo test --test docs`"
    );
}

/// Collects the name of each field in a schema, and each word that a value can be.
fn collect_names<'a>(schema: &'a Value, names: &mut Vec<&'a str>) {
    if let Some(fields) = schema["properties"].as_object() {
        let is_setting = |field: &Value| field["type"] != "object" && field.get("$ref").is_none();
        let settings = fields.iter().filter(|(_, field)| is_setting(field));
        names.extend(settings.map(|(name, _)| name.as_str()));
    }
    let words = schema["enum"].as_array().into_iter().flatten();
    names.extend(words.chain([&schema["const"]]).filter_map(Value::as_str));

    let in_table = schema
        .as_object()
        .into_iter()
        .flat_map(|table| table.values());
    for child in in_table.chain(schema.as_array().into_iter().flatten()) {
        collect_names(child, names);
    }
}

#[test]
fn the_reference_has_every_field_and_word_and_the_values_of_the_default_game() {
    let page = read(&in_project("docs/reference.md"));
    let sandbox = Sandbox::new("");
    let schema = json_of(&sandbox, "config schema");
    let mut names = Vec::new();
    collect_names(&schema, &mut names);
    assert!(names.contains(&"target_burning") && names.contains(&"windup"));
    names.retain(|name| *name != "type" && !page.contains(&format!("`{name}`")));
    assert!(names.is_empty(), "the reference lacks {names:?}");

    let usual = json_of(&sandbox, "config show --json combat.to_hit");
    let amulet = json_of(&sandbox, "config show --json combat.to_hit --rules amulet");
    let row = pieces_between(&page, "| `to_hit` | ", " |")[0];
    assert!(row.starts_with(&format!("`{usual}`<br>amulet")), "{row}");
    assert!(row.contains(&format!(": `{amulet}`")), "{row}");
}

/// Returns a sandbox whose config is the first TOML example under `heading` on a page of the manual.
fn example(page: &str, heading: &str) -> Sandbox {
    let text = read(&in_project(page));
    let (_, section) = text.split_once(&format!("## {heading}\n")).unwrap();
    Sandbox::new(pieces_between(section, "```toml", "```")[0])
}

fn json_of(sandbox: &Sandbox, args: &str) -> Value {
    serde_json::from_str(&sandbox.output(args)).unwrap()
}

#[test]
fn the_example_of_easing_a_region_changes_that_region_alone() {
    let eased = example("docs/tuning.md", "Make one region easier");
    let usual = Sandbox::new("");
    let last_floor = json_of(&usual, "config show --json regions.ossuary.max_depth");
    let last_floor = last_floor.as_u64().unwrap();
    let floor = |sandbox, depth: u64| json_of(sandbox, &format!("map --json --depth {depth}"));
    assert_eq!(floor(&eased, last_floor + 1), floor(&usual, last_floor + 1));

    let guardian = json_of(&usual, "config show --json regions.ossuary.guardian");
    let figures = |sandbox| {
        let bestiary = json_of(sandbox, "bestiary --json");
        let mut entries = bestiary.as_array().unwrap().iter();
        let entry = entries.find(|entry| entry["id"] == guardian).unwrap();
        ["hp", "damage"].map(|figure| entry[figure].as_f64().unwrap())
    };
    for (eased, usual) in figures(&eased).into_iter().zip(figures(&usual)) {
        // The example sets both to 80%.
        assert!((0.75..0.85).contains(&(eased / usual)), "{eased} {usual}");
    }
}

#[test]
fn the_example_of_scarce_gold_halves_what_is_found() {
    let found = |sandbox: &Sandbox| {
        let args = "simulate --json --games 8 --threads 1 --set dungeon.floors=2";
        json_of(sandbox, args)["floors"][0]["gold_found"]
            .as_f64()
            .unwrap()
    };
    let scarce = example("docs/tuning.md", "Make gold scarce");
    let share = found(&scarce) / found(&Sandbox::new(""));
    assert!((0.3..0.7).contains(&share), "{share}");
}

#[test]
fn the_example_of_a_new_region_has_its_floors_and_its_guardian() {
    let sandbox = example("docs/modding.md", "A new region with its own guardian");
    let floor = |depth: u32| json_of(&sandbox, &format!("map --json --depth {depth}"));
    assert_eq!(
        [7, 8].map(|depth| floor(depth)["region"] == "salt_mine"),
        [true, false]
    );

    let has_guardian = |depth| {
        let monsters = floor(depth)["monsters"].as_array().unwrap().clone();
        monsters.iter().any(|monster| monster["kind"] == "foreman")
    };
    assert_eq!([6, 7, 8].map(has_guardian), [false, true, false]);
}

#[test]
fn every_toml_example_passes_the_check_without_a_warning() {
    let mut examples = 0;
    for path in pages() {
        for example in pieces_between(&read(&path), "```toml", "```") {
            let run = Sandbox::new(example).run("config check");
            assert_eq!(run.code, 0, "{}:{example}", path.display());
            assert_eq!(run.err.as_str(), "", "{}:{example}", path.display());
            examples += 1;
        }
    }
    assert!(examples >= 10, "{examples}");
}

#[test]
fn every_link_leads_to_a_file() {
    for path in pages() {
        for link in pieces_between(&read(&path), "](", ")") {
            let file = link.split('#').next().unwrap();
            if !file.is_empty() && !file.contains("://") {
                let exists = path.with_file_name(file).exists();
                assert!(exists, "{} links to {file}", path.display());
            }
        }
    }
}

#[test]
fn the_readme_links_every_page() {
    let readme_path = in_project("README.md");
    let readme = read(&readme_path);
    let links = pieces_between(&readme, "](", ")");
    for page in pages() {
        let is_linked = links.iter().any(|link| in_project(link) == page);
        assert!(is_linked || page == readme_path, "{}", page.display());
    }
}

#[test]
fn the_manual_page_and_the_completions_reach_the_options_of_subcommands() {
    let sandbox = Sandbox::new("");
    for args in [
        "man",
        "completions bash",
        "completions zsh",
        "completions fish",
    ] {
        let text = sandbox.output(args);
        assert!(
            ["sweep", "verify", "schema", "wizard"]
                .iter()
                .all(|word| text.contains(word)),
            "{args}"
        );
    }
}

#[test]
fn the_manual_page_has_the_usual_sections() {
    let page = Sandbox::new("").output("man");
    for heading in ["DESCRIPTION", "\"EXIT STATUS\"", "ENVIRONMENT", "FILES"] {
        assert!(page.contains(&format!(".SH {heading}\n")), "{heading}");
    }
}

#[test]
fn zsh_completes_files_wherever_a_ruleset_or_a_mod_is_named() {
    let script = Sandbox::new("").output("completions zsh");
    for (option, name) in [("--rules=", "orb"), ("--mod=", "sprint")] {
        let lines: Vec<&str> = script.lines().filter(|it| it.contains(option)).collect();
        assert!(!lines.is_empty(), "{option}");
        for line in lines {
            assert!(line.contains(name) && line.contains("_files"), "{line}");
        }
    }
}
