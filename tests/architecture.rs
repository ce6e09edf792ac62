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
    "postmortem",
    "text",
    "scene",
    "store",
    "session",
    "input",
    "config",
    "screen",
    "ui",
    "speech",
    "terminal",
    "cast",
    "app",
    "cli",
];
const LAST_PURE_LAYER: &str = "scene";
const IMPURE: [&str; 9] = [
    "ratatui",
    "crossterm",
    "std::fs",
    "std::io",
    "std::time",
    "std::env",
    "jiff",
    "HashMap",
    "HashSet",
];

/// Lists the files below `folder`, without `tests.rs` and the folders called `tests`.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.file_stem() == Some("tests".as_ref()) {
            continue;
        }
        if path.is_dir() {
            files.extend(files_in(&path));
        } else {
            files.push(path);
        }
    }
    files
}

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Returns the path and the code of each file of a layer, without its tests.
fn code_of(layer: &str) -> Vec<(PathBuf, String)> {
    let mut files = Vec::new();
    for path in files_in(&source_folder().join(layer)) {
        let text = fs::read_to_string(&path).unwrap();
        let before_tests = text.split("mod tests {").next().unwrap();
        files.push((path, before_tests.to_owned()));
    }
    files
}

#[test]
fn the_list_of_layers_is_the_librarys_own() {
    let declared: Vec<&str> = include_str!("../src/lib.rs")
        .lines()
        .filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'))
        .collect();
    assert_eq!(declared, LAYERS);
}

#[test]
fn a_module_imports_only_those_above_it() {
    for (index, layer) in LAYERS.iter().enumerate() {
        for (path, code) in code_of(layer) {
            for used in code.split("crate::").skip(1) {
                let name = used
                    .split(|c: char| !c.is_ascii_lowercase())
                    .next()
                    .unwrap();
                assert!(
                    LAYERS[..=index].contains(&name),
                    "{} uses crate::{name}",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn the_model_has_no_terminal_file_clock_or_hash_order() {
    let last_pure = LAYERS.iter().position(|&layer| layer == LAST_PURE_LAYER);
    let pure = &LAYERS[..=last_pure.unwrap()];
    for (path, code) in pure.iter().flat_map(|layer| code_of(layer)) {
        assert_eq!(
            IMPURE.iter().find(|name| code.contains(**name)),
            None,
            "{}",
            path.display()
        );
    }
}

#[test]
fn the_app_and_its_screen_descriptions_do_not_draw() {
    for (path, code) in ["screen", "app"].into_iter().flat_map(code_of) {
        assert!(!code.contains("ratatui"), "{} draws", path.display());
    }
}

#[test]
fn what_reads_a_game_never_imports_what_changes_it() {
    for folder in ["game/state", "game/query", "game/view"] {
        for (path, code) in code_of(folder) {
            assert!(!code.contains("resolve::"), "{}", path.display());
            assert!(!code.contains("&mut Game"), "{}", path.display());
        }
    }
}

/// A second front end can then drive the same app without a terminal.
#[test]
fn only_the_terminal_front_end_joins_the_app_to_the_widgets() {
    for (path, code) in code_of("app") {
        let is_front_end = path.parent().is_some_and(|folder| folder.ends_with("tui"));
        let uses_terminal = code.contains("crate::ui") || code.contains("crate::terminal");
        assert!(
            is_front_end || !uses_terminal,
            "{} uses the widgets or the terminal",
            path.display()
        );
    }
}

/// Returns every path that a `use` statement names: `a::{b, c}` gives `a::b` and `a::c`.
fn paths_in(tree: &str) -> Vec<String> {
    let Some((stem, branches)) = tree.split_once('{') else {
        return vec![tree.trim().to_owned()];
    };
    let mut depth = 0;
    let at_top_comma = |c: char| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ',' && depth == 0
    };
    let branches = branches
        .trim_end()
        .strip_suffix('}')
        .unwrap()
        .split(at_top_comma)
        .filter(|it| !it.trim().is_empty());
    branches
        .flat_map(paths_in)
        .map(|branch| format!("{}{branch}", stem.trim()))
        .collect()
}

/// Returns the files of the crate that `file` imports from. `code` is its text.
fn imports_of(file: &Path, code: &str) -> Vec<PathBuf> {
    // With a line break in front, a `use` on the first line is found like any other.
    let code = format!("\n{code}");
    let mut imports = Vec::new();
    for statement in code.split(';') {
        let plain_use = statement.rsplit_once("\nuse ");
        let Some((_, tree)) = plain_use.or(statement.rsplit_once("\npub use ")) else {
            continue;
        };
        for path in paths_in(tree) {
            if let Some(imported) = file_named_by(&path, file)
                && imported != file
            {
                imports.push(imported);
            }
        }
    }
    imports
}

/// Returns the file that holds what `path` names, where that is written in `importer`.
fn file_named_by(path: &str, importer: &Path) -> Option<PathBuf> {
    let mut module = if importer.ends_with("mod.rs") {
        importer.parent().unwrap().to_owned()
    } else {
        importer.with_extension("")
    };
    for name in path.split("::") {
        match name {
            "crate" => module = source_folder(),
            "super" => {
                module.pop();
            }
            name => module.push(name),
        }
    }
    // The last names may be types or functions, so this goes up until it meets a file.
    module
        .ancestors()
        .flat_map(|module| [module.with_extension("rs"), module.join("mod.rs")])
        .find(|file| file.is_file())
}

#[test]
fn the_files_of_app_and_cli_import_each_other_in_no_circle() {
    let files = ["app", "cli"].into_iter().flat_map(code_of);
    let mut left: Vec<(Vec<PathBuf>, PathBuf)> = files
        .map(|(file, code)| (imports_of(&file, &code), file))
        .collect();
    // This shows that imports are found at all.
    assert!(
        left.iter()
            .any(|(imports, _)| imports.iter().any(|file| file.ends_with("app/state.rs")))
    );
    // Each round drops the files that import none of those left. Only a circle stops that.
    while !left.is_empty() {
        let waiting: Vec<PathBuf> = left.iter().map(|(_, file)| file.clone()).collect();
        left.retain(|(imports, _)| imports.iter().any(|file| waiting.contains(file)));
        assert!(
            left.len() < waiting.len(),
            "these are in a circle, or import from one: {waiting:#?}"
        );
    }
}
