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
