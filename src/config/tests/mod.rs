//! Tests of loading, checking and changing configs, and the helpers that they share.

mod advice;
mod built_in;
mod changes;
mod content;
mod keys;
mod kinds;
mod layers;
mod mistakes;
mod mods;
mod relative;
mod shapes;
mod spellings;

use std::fs;

use tempfile::TempDir;

use super::problem::TextPosition;
use super::{Config, ConfigProblem, ConfigSources, LoadedConfig};

/// Loads `text` as the user's file, over the default ruleset unless it names another.
fn load(text: &str) -> LoadedConfig {
    ConfigSources::default().load_text(text)
}

/// Loads `text` over `amulet`, for tests that need its numbers or its lack of regions and classes.
fn load_on_amulet(text: &str) -> LoadedConfig {
    let on_amulet = ConfigSources::default().with_setting("rules=amulet");
    on_amulet.load_text(text)
}

/// Returns the config of a text that must have no problem at all.
#[track_caller]
fn valid(text: &str) -> Config {
    let loaded = load(text);
    assert_eq!(loaded.problems, [], "{text}");
    loaded.config
}

#[track_caller]
fn valid_on_amulet(text: &str) -> Config {
    let loaded = load_on_amulet(text);
    assert_eq!(loaded.problems, [], "{text}");
    loaded.config
}

/// Makes a folder with these files, and returns it with the sources of its `config.toml`.
fn folder(files: &[(&str, &str)]) -> (TempDir, ConfigSources) {
    let dir = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = dir.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let sources = ConfigSources {
        file: Some(dir.path().join("config.toml")),
        ..ConfigSources::default()
    };
    (dir, sources)
}

fn position((line, column): (usize, usize)) -> Option<TextPosition> {
    Some(TextPosition { line, column })
}

/// Returns 0 for a problem that has no line.
fn line_of(problem: &ConfigProblem) -> usize {
    problem.place.position.map_or(0, |position| position.line)
}

/// Asserts that the problems are errors on exactly these lines, each with these words.
#[track_caller]
fn assert_errors(loaded: &LoadedConfig, expected: &[(usize, &str)]) {
    let problems = &loaded.problems;
    assert_eq!(problems.len(), expected.len(), "{expected:?} {problems:#?}");
    for (problem, &(line, words)) in problems.iter().zip(expected) {
        assert!(problem.is_error, "{problem}");
        assert_eq!(line_of(problem), line, "{problem}");
        assert!(problem.message.contains(words), "{problem} lacks {words}");
    }
}

/// Returns the problem of a config that must have exactly one.
#[track_caller]
fn only_problem(loaded: &LoadedConfig) -> &ConfigProblem {
    assert_eq!(loaded.problems.len(), 1, "{:#?}", loaded.problems);
    &loaded.problems[0]
}
