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

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let code = paths.filter(|path| path.file_stem().is_some_and(|stem| stem != "tests"));
    code.flat_map(|path| {
        if path.is_dir() {
            files_in(&path)
        } else {
            vec![path]
        }
    })
    .collect()
}

/// Each file of a layer, without its tests.
fn code_of(layer: &str) -> Vec<(PathBuf, String)> {
    let files = files_in(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("src")
            .join(layer),
    );
    let code = |path: &PathBuf| {
        fs::read_to_string(path)
            .unwrap()
            .split("mod tests {")
            .next()
            .unwrap()
            .to_owned()
    };
    files
        .into_iter()
        .map(|path| (path.clone(), code(&path)))
        .collect()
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
    let pure = &LAYERS[..=LAYERS
        .iter()
        .position(|&layer| layer == LAST_PURE_LAYER)
        .unwrap()];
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

/// Every path that a `use` line names, with its braces multiplied out.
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

/// The files of the crate that `file` imports from.
fn imports_of(file: &Path, code: &str) -> Vec<PathBuf> {
    let own = if file.ends_with("mod.rs") {
        file.parent().unwrap().to_owned()
    } else {
        file.with_extension("")
    };
    let resolve = |path: String| {
        let mut module = own.clone();
        for name in path.split("::") {
            match name {
                "crate" => module = Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
                "super" => _ = module.pop(),
                name => module.push(name),
            }
        }
        let files = module
            .ancestors()
            .flat_map(|module| [module.with_extension("rs"), module.join("mod.rs")]);
        files
            .into_iter()
            .find(|file| file.is_file())
            .filter(|found| found != file)
    };
    let statements = code.split(';').filter_map(|text| {
        text.rsplit_once("\nuse ")
            .or(text.rsplit_once("\npub use "))
    });
    let paths = statements.map(|(_, tree)| tree).chain(
        code.strip_prefix("use ")
            .and_then(|it| it.split(';').next()),
    );
    paths.flat_map(paths_in).filter_map(resolve).collect()
}

#[test]
fn the_files_of_the_shell_import_each_other_in_no_circle() {
    let files = ["app", "cli"].into_iter().flat_map(code_of);
    let mut left: Vec<(Vec<PathBuf>, PathBuf)> = files
        .map(|(file, code)| (imports_of(&file, &code), file))
        .collect();
    assert!(
        left.iter()
            .any(|(imports, _)| imports.iter().any(|file| file.ends_with("app/state.rs")))
    );
    while !left.is_empty() {
        let waiting: Vec<PathBuf> = left.iter().map(|(_, file)| file.clone()).collect();
        left.retain(|(imports, _)| imports.iter().any(|file| waiting.contains(file)));
        assert!(
            left.len() < waiting.len(),
            "these are in a circle, or import from one: {waiting:#?}"
        );
    }
}
