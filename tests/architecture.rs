//! Holds the order of the modules, and keeps the model free of terminals, files and clocks.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: &[&str] = &[
    "grid",
    "rng",
    "rules",
    "world",
    "mapgen",
    "game",
    "autopilot",
    "bot",
    "sim",
    "text",
    "store",
    "session",
    "input",
    "config",
    "ui",
    "app",
    "cli",
];
const LAST_PURE_LAYER: &str = "text";
const IMPURE: [&str; 9] =
    ["ratatui", "crossterm", "std::fs", "std::io", "std::time", "std::env", "jiff", "HashMap", "HashSet"];

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let code = paths.filter(|path| path.file_stem().is_some_and(|stem| stem != "tests"));
    code.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// Each file of a layer, without its tests.
fn code_of(layer: &str) -> Vec<(PathBuf, String)> {
    let files = files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer));
    let code = |path: &PathBuf| fs::read_to_string(path).unwrap().split("mod tests {").next().unwrap().to_owned();
    files.into_iter().map(|path| (path.clone(), code(&path))).collect()
}

#[test]
fn the_list_of_layers_is_the_librarys_own() {
    let declared: Vec<&str> =
        include_str!("../src/lib.rs").lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    assert_eq!(declared, LAYERS);
}

#[test]
fn a_module_imports_only_those_above_it() {
    for (index, layer) in LAYERS.iter().enumerate() {
        for (path, code) in code_of(layer) {
            for used in code.split("crate::").skip(1) {
                let name = used.split(|c: char| !c.is_ascii_lowercase()).next().unwrap();
                assert!(LAYERS[..=index].contains(&name), "{} uses crate::{name}", path.display());
            }
        }
    }
}

#[test]
fn the_model_has_no_terminal_file_clock_or_hash_order() {
    let pure = &LAYERS[..=LAYERS.iter().position(|&layer| layer == LAST_PURE_LAYER).unwrap()];
    for (path, code) in pure.iter().flat_map(|layer| code_of(layer)) {
        assert_eq!(IMPURE.iter().find(|name| code.contains(**name)), None, "{}", path.display());
    }
}
