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

use super::{Config, Loaded, Sources, test_load as load};

/// A folder with these files, and the sources of its `config.toml`.
fn folder(files: &[(&str, &str)]) -> (TempDir, Sources) {
    let dir = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::create_dir_all(dir.path().join(name).parent().unwrap()).unwrap();
        fs::write(dir.path().join(name), text).unwrap();
    }
    let sources = Sources {
        file: Some(dir.path().join("config.toml")),
        ..Sources::default()
    };
    (dir, sources)
}

/// The config of a text that has no problem at all.
#[track_caller]
fn valid(text: &str) -> Config {
    let loaded = load(text);
    assert_eq!(loaded.problems, [], "{text}");
    loaded.config
}

/// Asserts that the problems are errors on exactly these lines, each with these words.
#[track_caller]
fn assert_errors(loaded: &Loaded, expected: &[(usize, &str)]) {
    let problems = &loaded.problems;
    let fits = |(problem, &(line, words)): (&super::Problem, &(usize, &str))| {
        problem.is_error
            && problem.place.position.map_or(0, |it| it.0) == line
            && problem.message.contains(words)
    };
    assert!(
        problems.len() == expected.len() && problems.iter().zip(expected).all(fits),
        "{expected:?}\n{problems:#?}"
    );
}
