//! The manual agrees with the binary.

mod reference;
#[allow(dead_code, reason = "other test programs use the rest")]
#[path = "../support/sandbox.rs"]
mod sandbox;

use std::fs;
use std::path::{Path, PathBuf};

use sandbox::Sandbox;

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

fn pages() -> Vec<(PathBuf, String)> {
    let docs = in_project("docs")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    docs.chain([in_project("README.md")])
        .map(|path| (path.clone(), read(&path)))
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

#[test]
fn every_toml_example_passes_the_check_without_a_warning() {
    let mut examples = 0;
    for (path, page) in pages() {
        for example in page
            .split("```toml")
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap())
        {
            let run = Sandbox::new(example).run("config check");
            assert_eq!(
                (run.code, run.err.as_str()),
                (0, ""),
                "{}:{example}",
                path.display()
            );
            examples += 1;
        }
    }
    assert!(examples >= 10, "{examples}");
}

#[test]
fn every_link_leads_to_a_file_and_the_readme_links_every_page() {
    let readme = read(&in_project("README.md"));
    for (path, page) in pages() {
        let targets = page
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.is_empty() && !target.contains("://")) {
            assert!(
                path.with_file_name(target).exists(),
                "{} links to {target}",
                path.display()
            );
        }
        let name = path.file_name().unwrap().to_string_lossy();
        assert!(
            name == "README.md" || readme.contains(&format!("(docs/{name})")),
            "{name}"
        );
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
