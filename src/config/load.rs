//! Lays the layers over one another, leaving out and reporting whatever is wrong.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::conflicts::{self, Conflict};
use super::defaults::{self, CATALOGS, RULESETS};
use super::layer::{Layer, MAX_PROBLEMS, path};
use super::problem::{Place, Problem};
use super::source::Source;
use super::{Config, Loaded, Settings, Sources, bindings, schema};
use crate::rules::Rules;
use crate::text::{listed, suggest};

pub struct Loader {
    /// The defaults, with a built-in ruleset over them.
    base: Value,
    /// That ruleset's text.
    built_in: &'static str,
    default_kinds: [usize; 3],
    layers: Vec<Layer>,
    problems: Vec<Problem>,
}

impl Loader {
    pub fn new() -> Self {
        let base = default_tree();
        Self { default_kinds: count_kinds(&base), base, built_in: "", layers: Vec::new(), problems: Vec::new() }
    }

    pub fn add(&mut self, source: Result<Source, Problem>) {
        match source {
            Ok(source) => self.layers.push(Layer::parse(source, &mut self.problems)),
            Err(problem) => self.problems.push(problem),
        }
    }

    pub fn finish(mut self, sources: &Sources) -> Loaded {
        let (ruleset, named_ruleset) = self.add_ruleset(sources);
        let keymap = bindings::build(&self.base, &mut self.layers, &mut self.problems);
        let (mut tree, rules) = self.settle();
        tree["rules"] = ruleset.as_str().into();
        let settings = Settings::deserialize(&tree).expect("every value has been checked against the schema");
        self.problems.sort();
        self.problems.dedup();
        if self.problems.len() >= MAX_PROBLEMS {
            self.problems.truncate(MAX_PROBLEMS);
            self.problems.push(Problem::error(
                Place::whole("config"),
                format!("checking stopped after {MAX_PROBLEMS} problems"),
            ));
        }
        let config = Config { ruleset, named_ruleset, rules: Arc::new(rules), settings, keymap };
        Loaded { config, tree, problems: self.problems }
    }

    /// Returns the ruleset in force, and the one that the layers name.
    fn add_ruleset(&mut self, sources: &Sources) -> (String, Option<String>) {
        let default = self.base["rules"].as_str().unwrap_or_default().to_owned();
        let folder = sources.file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let in_layers = self.layers.iter().rev().find_map(|layer| {
            let (name, place) = (layer.tree["rules"].as_str()?, layer.place(&path(&["rules"])));
            let folder = if place.position.is_some() { folder } else { Path::new("") };
            Some(find_ruleset(name, folder).map_err(|message| Problem::error(place, message)))
        });
        let in_option = (sources.rules.as_deref()).map(|name| {
            find_ruleset(name, Path::new("")).map_err(|message| Problem::error(Place::whole("--rules"), message))
        });
        let [in_layers, in_option] =
            [in_layers, in_option].map(|found| found?.map_err(|problem| self.problems.push(problem)).ok());
        let ruleset = in_option.or(in_layers.clone()).unwrap_or(default);
        let built_in =
            if is_built_in(&ruleset) { Some(ruleset.clone()) } else { self.add_ruleset_file(Path::new(&ruleset)) };
        if let Some((_, text)) = RULESETS.iter().find(|(name, _)| Some(*name) == built_in.as_deref()) {
            self.built_in = text;
            defaults::merge(&mut self.base, defaults::parse(text));
        }
        (ruleset, in_layers)
    }

    /// Returns the built-in ruleset that the file builds on.
    fn add_ruleset_file(&mut self, file: &Path) -> Option<String> {
        let source = Source::read(file).map_err(|problem| self.problems.push(problem)).ok()??;
        let layer = Layer::parse(source, &mut self.problems);
        let base = layer.tree["rules"].as_str().map(suggest::normalized);
        if let Some(base) = base.as_deref().filter(|base| !is_built_in(base)) {
            let choices = suggest::choices(base, &RULESETS.map(|(name, _)| name));
            let message = format!("a ruleset's file can build only on a built-in ruleset; {choices}");
            self.problems.push(Problem::error(layer.place(&path(&["rules"])), message));
        }
        self.layers.insert(0, layer);
        base
    }

    /// Takes back the user's values, round by round, until those that are left agree.
    fn settle(&mut self) -> (Value, Rules) {
        // Most configs take one round, which then needs no copy of the base.
        let mut base = Some(self.base.take());
        loop {
            let mut tree = base.take().unwrap_or_else(|| {
                let mut tree = default_tree();
                defaults::merge(&mut tree, defaults::parse(self.built_in));
                tree
            });
            let built_in_kinds = count_kinds(&tree);
            self.layers.iter().for_each(|layer| defaults::merge(&mut tree, layer.tree.clone()));
            defaults::complete_kinds(&mut tree, self.default_kinds);
            if self.drop_incomplete_kinds(&tree, built_in_kinds) {
                continue;
            }
            let rules = Rules::deserialize(&tree).expect("every value has been checked against the schema");
            let conflicts = conflicts::in_rules(&rules);
            if conflicts.is_empty() || self.layers.is_empty() {
                return (tree, rules);
            }
            if !conflicts.into_iter().fold(false, |any, conflict| self.take_back(conflict) | any) {
                self.problems.push(Problem::error(Place::whole("config"), "these settings cannot stand together"));
                self.layers.clear();
            }
        }
    }

    /// Blames the setting of the conflict that the user wrote last.
    fn take_back(&mut self, Conflict(suspects): Conflict) -> bool {
        let blamed = self.layers.iter_mut().rev().find_map(|layer| {
            let suspect =
                suspects.iter().filter(|(path, _)| layer.sets(path)).max_by_key(|(path, _)| layer.offset(path))?;
            Some((layer, suspect))
        });
        let Some((layer, (path, message))) = blamed else { return false };
        // The other half of the pair may have been refused already, and then this is no news.
        let is_news = suspects.iter().all(|(path, _)| layer.sets(path) || layer.offset(path).is_none());
        if is_news && self.problems.len() < MAX_PROBLEMS {
            self.problems.push(Problem::error(layer.place(path), message));
        }
        layer.remove(path);
        true
    }

    /// In each catalog the user's kinds follow the built-in ones.
    fn drop_incomplete_kinds(&mut self, tree: &Value, built_in_kinds: [usize; 3]) -> bool {
        let mut dropped = false;
        for (catalog, built_in) in CATALOGS.into_iter().zip(built_in_kinds) {
            let schema = LazyCell::new(|| schema::partial(|section| section == catalog));
            for id in ids(tree, catalog).skip(built_in) {
                let required = schema::required(&schema["properties"][catalog]["additionalProperties"]);
                let missing: Vec<&str> = required.filter(|&field| tree[catalog][id].get(field).is_none()).collect();
                let at = path(&[catalog, id]);
                let Some(layer) = self.layers.iter().find(|layer| !missing.is_empty() && layer.sets(&at)) else {
                    continue;
                };
                let was_written =
                    |field: &str| self.layers.iter().any(|layer| layer.offset(&path(&[catalog, id, field])).is_some());
                let unwritten: Vec<String> =
                    missing.into_iter().filter(|field| !was_written(field)).map(|field| format!("`{field}`")).collect();
                if !unwritten.is_empty() && self.problems.len() < MAX_PROBLEMS {
                    let guess = suggest::nearest(id, ids(tree, catalog).take(built_in))
                        .map(|near| format!("; did you mean `{near}`?"))
                        .unwrap_or_default();
                    let message =
                        format!("`{catalog}.{id}` is a new kind, and lacks {}{guess}", listed(&unwritten, "and"));
                    self.problems.push(Problem::error(layer.place(&at), message));
                }
                self.layers.iter_mut().for_each(|layer| layer.remove(&at));
                dropped = true;
            }
        }
        dropped
    }
}

/// The default files, as `build.rs` has merged them.
fn default_tree() -> Value {
    serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/defaults.json"))).expect("the build script wrote JSON")
}

fn count_kinds(tree: &Value) -> [usize; 3] {
    CATALOGS.map(|catalog| ids(tree, catalog).count())
}

fn ids<'a>(tree: &'a Value, catalog: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    tree[catalog].as_object().into_iter().flatten().map(|(id, _)| id.as_str())
}

pub fn is_built_in(ruleset: &str) -> bool {
    RULESETS.iter().any(|(name, _)| *name == ruleset)
}

/// A built-in ruleset's name, or a file's full path.
fn find_ruleset(name: &str, folder: &Path) -> Result<String, String> {
    let file: PathBuf = folder.join(name);
    if is_built_in(&suggest::normalized(name)) {
        Ok(suggest::normalized(name))
    } else if file.is_file() {
        Ok(std::path::absolute(&file).unwrap_or(file).display().to_string())
    } else {
        Err(format!(
            "there is no ruleset or file `{name}`; {}",
            suggest::choices(name, &RULESETS.map(|(name, _)| name))
        ))
    }
}
