//! Finds and reads the layers: a ruleset, mods in order, the user's file, then each `--set`.

use std::path::{Path, PathBuf};

use super::Sources;
use super::built_in::{self, BASE_RULESET, BuiltIn, DEFAULT_RULESET, MODS, RULESETS};
use super::layer::{Layer, Role, path};
use super::problem::{Place, Problem};
use super::schema;
use super::source::Source;
use crate::rules::suggest;

/// Mods may include mods, this many deep.
const MAX_NESTING: usize = 16;

/// A ruleset or mod that is in force.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    /// A built-in one's name, or a file's full path.
    pub name: String,
    pub title: String,
    pub description: String,
}

impl From<&BuiltIn> for Label {
    fn from(it: &BuiltIn) -> Self {
        Self {
            name: it.name.to_owned(),
            title: it.title.to_owned(),
            description: it.description.to_owned(),
        }
    }
}

impl Label {
    fn of(name: &str, layer: &Layer) -> Self {
        let stem = Path::new(name)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let title = layer.tree["title"]
            .as_str()
            .filter(|title| !title.is_empty())
            .unwrap_or(&stem)
            .to_owned();
        Self {
            name: name.to_owned(),
            title,
            description: layer.tree["description"].as_str().unwrap_or("").to_owned(),
        }
    }
}

#[derive(Default)]
pub struct Stack {
    /// The built-in ruleset beneath all layers.
    pub built_in: &'static str,
    pub ruleset: Label,
    /// The ruleset and the mods that the user's file or a `--set` asks for.
    pub named_ruleset: Option<String>,
    pub named_mods: Vec<String>,
    pub mods: Vec<Label>,
    /// The lowest comes first.
    pub layers: Vec<Layer>,
    /// The files of the ruleset and the mods.
    pub files: Vec<PathBuf>,
    pub problems: Vec<Problem>,
}

/// A ruleset or mod as it was asked for, and where.
struct Request {
    name: String,
    place: Place,
    /// What a relative path starts from.
    folder: PathBuf,
}

impl Request {
    fn of_option(option: &str, name: &str) -> Self {
        Self {
            name: name.to_owned(),
            place: Place::whole(option),
            folder: PathBuf::new(),
        }
    }

    /// What `layer` names under `key`, if it has that key.
    fn all_in(layer: &Layer, key: &str, file: Option<&Path>) -> Option<Vec<Self>> {
        let folder = file
            .filter(|_| layer.role != Role::Set)
            .and_then(Path::parent)
            .unwrap_or(Path::new(""));
        let value = layer.tree.get(key)?;
        let names = value
            .as_array()
            .map_or(std::slice::from_ref(value), Vec::as_slice)
            .iter()
            .filter_map(|it| it.as_str());
        let place = layer.place(&path(&[key]));
        Some(
            names
                .map(|name| Self {
                    name: name.to_owned(),
                    place: place.clone(),
                    folder: folder.to_owned(),
                })
                .collect(),
        )
    }
}

impl Stack {
    pub fn read(sources: &Sources, file: Option<Result<Source, Problem>>) -> Self {
        let mut stack = Self::default();
        let sets = sources
            .sets
            .iter()
            .map(|set| (Source::setting(set), Role::Set));
        let mut own: Vec<Layer> = (file
            .map(|file| (file, Role::UserFile))
            .into_iter()
            .chain(sets))
        .filter_map(|(source, role)| stack.parse(source, role, sources.no_tuning))
        .collect();
        let named = |key| {
            own.iter()
                .rev()
                .find_map(|layer| Request::all_in(layer, key, sources.file.as_deref()))
        };

        stack.named_ruleset =
            named("rules").and_then(|named| stack.find(named.first()?, RULESETS, "ruleset"));
        let chosen = sources
            .rules
            .as_ref()
            .map(|name| Request::of_option("--rules", name));
        let chosen = chosen.and_then(|request| stack.find(&request, RULESETS, "ruleset"));
        let ruleset = chosen
            .or(stack.named_ruleset.clone())
            .unwrap_or(DEFAULT_RULESET.to_owned());
        let of_ruleset = stack.add_ruleset(&ruleset);

        let mut in_file = named("mods").unwrap_or_default();
        stack.named_mods = in_file
            .iter()
            .filter_map(|request| stack.find(request, MODS, "mod"))
            .collect();
        in_file.retain(|_| !sources.only_these_mods);
        let in_options = sources
            .mods
            .iter()
            .map(|name| Request::of_option("--mod", name));
        for request in of_ruleset.into_iter().chain(in_file).chain(in_options) {
            stack.add_mod(&request, &mut Vec::new());
        }
        stack.layers.append(&mut own);
        stack
    }

    fn parse(
        &mut self,
        source: Result<Source, Problem>,
        role: Role,
        no_tuning: bool,
    ) -> Option<Layer> {
        let source = source.map_err(|problem| self.problems.push(problem)).ok()?;
        let mut layer = Layer::parse(source, role, &mut self.problems);
        if let Some(tree) = layer
            .tree
            .as_object_mut()
            .filter(|_| no_tuning && role == Role::UserFile)
        {
            tree.retain(|section, _| !schema::is_rules(section) && section != "mods");
        }
        Some(layer)
    }

    /// A built-in one's name, or a full path.
    fn find(
        &mut self,
        request: &Request,
        built_in: &'static [BuiltIn],
        noun: &str,
    ) -> Option<String> {
        let name = &request.name;
        let file = request.folder.join(&request.name);
        if let Some(found) = built_in::find(built_in, &suggest::normalized(name)) {
            return Some(found.name.to_owned());
        } else if !name.trim().is_empty() && !toml_files(&file).is_empty() {
            return Some(
                std::path::absolute(&file)
                    .unwrap_or(file)
                    .display()
                    .to_string(),
            );
        }
        let names: Vec<&str> = built_in.iter().map(|it| it.name).collect();
        let message = format!(
            "there is no {noun} or file `{name}`; {}",
            suggest::choices(name, &names)
        );
        self.problems
            .push(Problem::error(request.place.clone(), message));
        None
    }

    /// One layer from a file, or from all the files of a folder.
    fn read_files(&mut self, name: &str, role: Role) -> Option<Layer> {
        let files = toml_files(Path::new(name));
        let layers: Vec<Layer> = files
            .iter()
            .filter_map(|file| self.parse(Source::read(file).transpose()?, role, false))
            .collect();
        self.files.extend(files);
        layers
            .into_iter()
            .reduce(|layer, next| layer.join(next, &mut self.problems))
    }

    /// Returns the mods that the ruleset asks for.
    fn add_ruleset(&mut self, name: &str) -> Vec<Request> {
        if let Some(ruleset) = built_in::find(RULESETS, name) {
            self.built_in = ruleset.name;
            self.ruleset = ruleset.into();
            return Vec::new();
        }
        self.built_in = BASE_RULESET;
        self.ruleset.name = name.to_owned();
        let Some(layer) = self.read_files(name, Role::Ruleset) else {
            return Vec::new();
        };
        if let Some(base) = layer.tree["rules"].as_str().map(suggest::normalized) {
            match built_in::find(RULESETS, &base) {
                Some(ruleset) => self.built_in = ruleset.name,
                None => {
                    let choices =
                        suggest::choices(&base, &Vec::from_iter(RULESETS.iter().map(|it| it.name)));
                    let message =
                        format!("a ruleset's file can build only on a built-in ruleset; {choices}");
                    self.problems
                        .push(Problem::error(layer.place(&path(&["rules"])), message));
                }
            }
        }
        self.ruleset = Label::of(name, &layer);
        let mods = Request::all_in(&layer, "mods", Some(Path::new(name)));
        self.layers.push(layer);
        mods.unwrap_or_default()
    }

    /// After the mods that it includes. One that is in force already is not laid again.
    fn add_mod(&mut self, request: &Request, including: &mut Vec<String>) {
        let Some(name) = self.find(request, MODS, "mod") else {
            return;
        };
        let is_this = |other: &String| *other == name || is_same_file(other, &name);
        if including.iter().any(is_this) || including.len() >= MAX_NESTING {
            let chain: Vec<_> = including
                .iter()
                .chain([&name])
                .map(|name| file_name(name))
                .collect();
            let trouble = if including.iter().any(is_this) {
                "include each other"
            } else {
                "are nested too deep"
            };
            let message = format!("these mods {trouble}: {}", chain.join(" > "));
            return self
                .problems
                .push(Problem::error(request.place.clone(), message));
        } else if self.mods.iter().any(|laid| is_this(&laid.name)) {
            return;
        }
        let layer = match built_in::find(MODS, &name) {
            Some(shipped) => self.parse(
                Ok(Source::new(&format!("mod {name}"), shipped.text)),
                Role::ShippedMod,
                false,
            ),
            None => self.read_files(&name, Role::Mod),
        };
        let Some(layer) = layer else { return };
        if layer.tree["rules"]
            .as_str()
            .is_some_and(|rules| suggest::normalized(rules) != self.built_in)
        {
            let message = "a mod lies over the ruleset in force, so `rules` has no effect here; load the file with --rules";
            self.problems
                .push(Problem::warning(layer.place(&path(&["rules"])), message));
        }
        including.push(name.clone());
        for included in Request::all_in(&layer, "mods", Some(Path::new(&name))).unwrap_or_default()
        {
            self.add_mod(&included, including);
        }
        including.pop();
        self.mods.push(Label::of(&name, &layer));
        self.layers.push(layer);
    }
}

fn is_same_file(a: &str, b: &str) -> bool {
    let real = |name: &str| {
        Some(Path::new(name))
            .filter(|path| path.is_absolute())?
            .canonicalize()
            .ok()
    };
    real(a).is_some_and(|a| Some(a) == real(b))
}

fn file_name(name: &str) -> String {
    Path::new(name)
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// A file itself, or the TOML files in a folder and its subfolders, in the order of their names.
fn toml_files(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.to_owned()];
    }
    let mut files = Vec::new();
    for entry in path.read_dir().into_iter().flatten().flatten() {
        let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
        if is_folder
            || entry
                .path()
                .extension()
                .is_some_and(|extension| extension == "toml")
        {
            files.extend(toml_files(&entry.path()));
        }
    }
    files.sort();
    files
}
