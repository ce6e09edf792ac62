//! Lays the layers over one another, leaving out and reporting whatever is wrong.

use std::sync::Arc;

use serde_json::Value;

use super::layer::{Layer, Path, Role, leaves, path, value_at};
use super::overlay::{self, Ground};
use super::problem::{MAX_PROBLEMS, Place, Problem};
use super::stack::Stack;
use super::{Config, Loaded, Settings, Sources, bindings, built_in, hints, schema, tree};
use crate::rules::check::{self, Fault, Suspect};
use crate::rules::sections::catalogs;
use crate::rules::{Id, Rules, suggest};
use crate::text::listed;

/// A notice names at most this many settings.
const MAX_NAMED: usize = 3;

pub fn load(sources: &Sources, stack: Stack) -> Loaded {
    let Stack {
        built_in,
        ruleset,
        named_ruleset,
        named_mods,
        mods,
        mut layers,
        files,
        mut problems,
    } = stack;
    let is_tuned = tunes(&layers);
    let base = built_in::sections(built_in, |name| is_tuned || !schema::is_rules(name));
    let (keymap, keyless) = bindings::build(&base, &mut layers, &mut problems);
    let mut own_keys = Value::Null;
    layers
        .iter()
        .filter_map(|layer| layer.tree.get("keys"))
        .for_each(|keys| tree::merge(&mut own_keys, keys.clone()));
    let own = layers
        .iter()
        .find(|layer| layer.role == Role::UserFile)
        .map(|layer| layer.tree.clone())
        .unwrap_or_default();
    let mut loader = Loader {
        built_in,
        ground: Ground::new(built_in),
        layers,
        problems,
    };
    let (tree, rules, settings) = loader.settle(base);
    loader.warn_of_idle_edits(&rules);
    loader.warn_of_overrides();
    let class = loader.class(sources, &rules);
    let mut problems = loader.problems;
    problems.sort();
    problems.dedup();
    if problems.len() >= MAX_PROBLEMS {
        problems.truncate(MAX_PROBLEMS);
        problems.push(Problem {
            is_error: problems.iter().any(|problem| problem.is_error),
            ..Problem::error(
                Place::whole("config"),
                format!("checking stopped after {MAX_PROBLEMS} problems"),
            )
        });
    }
    let config = Config {
        ruleset: ruleset.name.clone(),
        label: ruleset,
        built_in,
        named_ruleset,
        named_mods,
        mods,
        class,
        files,
        rules: Arc::new(rules),
        settings,
        keymap,
        keyless,
    };
    Loaded {
        config,
        problems,
        tree,
        own_keys,
        own,
    }
}

struct Loader {
    built_in: &'static str,
    ground: Ground,
    layers: Vec<Layer>,
    problems: Vec<Problem>,
}

impl Loader {
    fn report(&mut self, problem: Problem) {
        if self.problems.len() < MAX_PROBLEMS && !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }

    /// Takes back the user's values, round by round, until those that are left agree.
    fn settle(&mut self, base: Value) -> (Value, Rules, Settings) {
        // Most configs take one round, which then needs no copy of the base.
        let mut base = Some(base);
        loop {
            let mut tree = base.take().unwrap_or_else(|| built_in::tree(self.built_in));
            let mut problems = Vec::new();
            for layer in &self.layers {
                overlay::lay(layer, &mut tree, &self.ground, &mut problems);
            }
            problems
                .into_iter()
                .for_each(|problem| self.report(problem));
            tree::name_kinds(&mut tree, catalogs());
            if self.drop_incomplete_tables(&tree) {
                continue;
            }
            let is_tuned = tunes(&self.layers);
            let rules = if is_tuned {
                Rules::from_tree(&tree)
            } else {
                Ok(built_in::rules(self.built_in))
            };
            let faults = match (rules, serde_path_to_error::deserialize(&tree)) {
                (Ok(rules), Ok(settings)) => {
                    let faults = if is_tuned {
                        check::errors(&rules)
                    } else {
                        Vec::new()
                    };
                    if faults.is_empty() {
                        return (tree, rules, settings);
                    }
                    faults
                }
                (Err(error), _) | (_, Err(error)) => vec![fault_of(&error)],
            };
            if !faults
                .iter()
                .fold(false, |any, fault| self.take_back(fault, &tree) | any)
            {
                let message = &faults[0].suspects[0].message;
                assert!(
                    !self.layers.is_empty(),
                    "the built-in ruleset is wrong: {message}"
                );
                self.report(Problem::error(
                    Place::whole("config"),
                    format!("these settings cannot stand together: {message}"),
                ));
                self.layers.clear();
            }
        }
    }

    /// The layer and the setting of a fault that the user wrote last.
    fn blame(&self, fault: &Fault) -> Option<(usize, Suspect)> {
        let written_last = |suspects: &[Suspect]| {
            self.layers
                .iter()
                .enumerate()
                .rev()
                .find_map(|(index, layer)| {
                    let written = suspects.iter().filter(|suspect| layer.sets(&suspect.path));
                    Some((
                        index,
                        written
                            .max_by_key(|suspect| layer.offset(&suspect.path))?
                            .clone(),
                    ))
                })
        };
        // A fault in a field that the user has left alone comes from another change to that kind.
        let kind = |suspect: &Suspect| {
            let path = suspect
                .path
                .get(..2)
                .filter(|path| schema::is_catalog(&path[0]))?
                .to_vec();
            Some(Suspect {
                path,
                message: suspect.message.clone(),
                cell: None,
            })
        };
        written_last(&fault.suspects)
            .or_else(|| written_last(&Vec::from_iter(fault.suspects.iter().filter_map(kind))))
    }

    fn problem(&self, layer: usize, suspect: &Suspect, is_error: bool) -> Problem {
        let layer = &self.layers[layer];
        let path = &suspect.path;
        let place = suspect
            .cell
            .map_or_else(|| layer.place(path), |cell| layer.place_in_text(path, cell));
        Problem {
            is_error,
            ..Problem::error(place, &suspect.message)
        }
    }

    fn has_refused_kind(&self, id: &str, tree: &Value) -> bool {
        let is_written = |catalog| {
            self.layers
                .iter()
                .any(|layer| layer.offset(&path(&[catalog, id])).is_some())
        };
        self.problems.iter().any(|problem| problem.is_error)
            && catalogs().any(|catalog| tree[catalog].get(id).is_none() && is_written(catalog))
    }

    /// False if the user wrote none of the fault's settings.
    fn take_back(&mut self, fault: &Fault, tree: &Value) -> bool {
        let Some((index, suspect)) = self.blame(fault) else {
            return false;
        };
        let layer = &self.layers[index];
        // The other half of a pair may have been refused already, or the kind that is named. Then this is no news.
        let is_whole = fault
            .suspects
            .iter()
            .all(|other| layer.sets(&other.path) || layer.offset(&other.path).is_none());
        if is_whole
            && !fault
                .missing
                .is_some_and(|id| self.has_refused_kind(id.as_str(), tree))
        {
            self.report(self.problem(index, &suspect, true));
        }
        self.layers[index].remove(&suspect.path);
        true
    }

    /// A new kind, or a table that was optional, must have its required fields once all layers are laid.
    fn drop_incomplete_tables(&mut self, tree: &Value) -> bool {
        let mut incomplete = Vec::new();
        for layer in &self.layers {
            find_incomplete(
                &layer.tree,
                tree,
                &layer.schema,
                &mut Path::new(),
                &mut incomplete,
            );
        }
        for (at, missing) in &incomplete {
            let was_written = |field: &&String| {
                let field = [&at[..], std::slice::from_ref(field)].concat();
                self.layers
                    .iter()
                    .any(|layer| layer.offset(&field).is_some())
            };
            let unwritten = hints::quoted(missing.iter().filter(|field| !was_written(field)));
            let first = self.layers.iter().find(|layer| layer.sets(at));
            if let Some(layer) =
                first.filter(|_| !unwritten.is_empty() && self.problems.len() < MAX_PROBLEMS)
            {
                let problem =
                    self.incomplete(layer.place(at), at, &listed(&unwritten, "and"), tree);
                self.problems.push(problem);
            }
            self.layers.iter_mut().for_each(|layer| layer.remove(at));
        }
        !incomplete.is_empty()
    }

    fn incomplete(&self, place: Place, at: &[String], lacks: &str, tree: &Value) -> Problem {
        let name = at.join(".");
        match at {
            [catalog, id] if schema::is_catalog(catalog) => {
                match self.ground.ruleset_with(catalog, id) {
                    Some(other) => {
                        let message = format!(
                            "`{name}` is left out: it belongs to `{other}`, and as a new kind it lacks {lacks}"
                        );
                        Problem::warning(place, message)
                    }
                    None => {
                        let others: Vec<&str> = tree::entries(&tree[catalog])
                            .map(|(id, _)| id)
                            .filter(|it| it != id)
                            .collect();
                        let hint = suggest::hint(id, &others, 0);
                        Problem::error(
                            place,
                            format!("`{name}` is a new kind, and lacks {lacks}{hint}"),
                        )
                    }
                }
            }
            _ => Problem::error(place, format!("`{name}` lacks {lacks}")),
        }
    }

    fn warn_of_idle_edits(&mut self, rules: &Rules) {
        let edits_kinds = |layer: &Layer| {
            layer.role != Role::ShippedMod && catalogs().any(|it| layer.tree.get(it).is_some())
        };
        if !self.layers.iter().any(edits_kinds) {
            return;
        }
        for fault in check::warnings(rules, &built_in::rules(self.built_in)) {
            let blamed = self
                .blame(&fault)
                .filter(|(layer, _)| self.layers[*layer].role != Role::ShippedMod);
            if let Some((layer, suspect)) = blamed {
                self.report(self.problem(layer, &suspect, false));
            }
        }
    }

    /// Whoever plays a friend's ruleset or mod must know if their own file makes it another game.
    fn warn_of_overrides(&mut self) {
        let Some(own) = self
            .layers
            .iter()
            .position(|layer| layer.role == Role::UserFile)
        else {
            return;
        };
        let shared = &self.layers[..own];
        let own = &self.layers[own];
        let tuned = leaves(&own.tree)
            .into_iter()
            .filter(|(path, _)| schema::is_rules(&path[0]));
        let overridden: Vec<(Path, &Layer)> = tuned
            .filter_map(|(path, value)| {
                let layer = shared.iter().rfind(|layer| layer.sets(&path))?;
                let is_relative = value
                    .as_str()
                    .is_some_and(|text| text.starts_with(['+', '*']));
                (is_relative || value_at(&layer.tree, &path) != Some(value))
                    .then_some((path, layer))
            })
            .collect();
        let Some((first, _)) = overridden.first() else {
            return;
        };
        let mut names = hints::quoted(
            overridden
                .iter()
                .take(MAX_NAMED)
                .map(|(path, _)| path.join(".")),
        );
        names.extend(
            (overridden.len() > MAX_NAMED)
                .then(|| format!("{} more", overridden.len() - MAX_NAMED)),
        );
        let mut origins: Vec<String> = overridden
            .iter()
            .map(|(path, layer)| layer.place(path).file_name())
            .collect();
        origins.sort();
        origins.dedup();
        let names = listed(&names, "and");
        let origins = listed(&origins, "and");
        let message = format!(
            "your file changes {names}, as set by {origins}; --no-tuning leaves your rules out"
        );
        self.problems
            .push(Problem::warning(own.place(first), message));
    }

    /// A class that a file names counts only where the ruleset has classes.
    fn class(&mut self, sources: &Sources, rules: &Rules) -> Option<Id> {
        let in_layer = |layer: &Layer| {
            Some((
                layer.tree["class"].as_str()?.to_owned(),
                layer.place(&path(&["class"])),
            ))
        };
        let in_option = sources
            .class
            .clone()
            .map(|class| (class, Place::whole("--class")));
        let (class, place) = in_option.or_else(|| self.layers.iter().rev().find_map(in_layer))?;
        let ids: Vec<&str> = rules.classes.keys().map(Id::as_str).collect();
        if let Some(id) = ids
            .iter()
            .find(|&&id| id == class || id == suggest::normalized(&class))
        {
            return id.parse().ok();
        } else if !ids.is_empty() {
            let message = format!(
                "there is no class `{class}`; {}",
                suggest::choices(&class, &ids)
            );
            self.problems.push(Problem::error(place, message));
        } else if sources.class.is_some() {
            self.problems.push(Problem::error(
                place,
                format!("the ruleset `{}` has no classes", self.built_in),
            ));
        }
        None
    }
}

/// Whether any layer changes the rules.
fn tunes(layers: &[Layer]) -> bool {
    layers
        .iter()
        .any(|layer| tree::entries(&layer.tree).any(|(section, _)| schema::is_rules(section)))
}

/// The schema has vouched for every value, so this comes only where a type asks for more than its schema says.
fn fault_of(error: &serde_path_to_error::Error<serde_json::Error>) -> Fault {
    let names: Vec<String> = error
        .path()
        .iter()
        .map(|name| name.to_string().replace(['[', ']'], ""))
        .collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    Fault::error(&names, format!("`{}`: {}", error.path(), error.inner()))
}

/// Among the tables that a layer has `written`, those that lack fields in the `merged` tree, with those fields.
fn find_incomplete(
    written: &Value,
    merged: &Value,
    schema: &Value,
    at: &mut Path,
    found: &mut Vec<(Path, Vec<String>)>,
) {
    let missing: Vec<String> = schema::required(schema)
        .filter(|&field| merged.get(field).is_none())
        .map(str::to_owned)
        .collect();
    if !missing.is_empty() {
        return found.push((at.clone(), missing));
    }
    for (name, table) in tree::entries(written).filter(|(_, value)| value.is_object()) {
        if let Some((merged, schema)) = merged.get(name).zip(schema::child(schema, name)) {
            at.push(name.to_owned());
            find_incomplete(table, merged, schema, at, found);
            at.pop();
        }
    }
}
