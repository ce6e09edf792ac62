mod built_in;
mod editing;
mod keys;
mod layers;
mod mistakes;
mod spellings;

use super::{Config, Loaded, Sources};

fn load(text: &str) -> Loaded {
    Sources::default().load_text(text)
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
        problem.is_error && problem.place.position.map_or(0, |it| it.0) == line && problem.message.contains(words)
    };
    assert!(problems.len() == expected.len() && problems.iter().zip(expected).all(fits), "{expected:?}\n{problems:#?}");
}
