//! Finds and reads the layers: a ruleset, mods in order, the user's file, then each `--set`.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::built_in::{self, BASE_RULESET, BuiltIn, DEFAULT_RULESET, MODS, RULESETS};
use super::layer::{ConfigLayer, LayerKind};
use super::problem::{ConfigProblem, MAX_PROBLEMS, Place, file_name};
use super::schema;
use super::source_text::SourceText;
use super::sources::ConfigSources;
use super::tree::{self, path_of};
use crate::rules::suggest;
use crate::text::listed;

/// Mods may include mods, this many deep.
const MAX_NESTING: usize = 16;

/// What a ruleset or mod is called.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RulesLabel {
    /// The name of a built-in one, or the full path of a file.
    pub name: String,
    pub title: String,
    pub description: String,
}

impl From<&BuiltIn> for RulesLabel {
    fn from(built_in: &BuiltIn) -> Self {
        Self {
            name: built_in.name.to_owned(),
            title: built_in.title.to_owned(),
            description: built_in.description.to_owned(),
        }
    }
}

impl RulesLabel {
    /// A layer without a title is called after its file.
    fn of_layer(name: &str, layer: &ConfigLayer) -> Self {
        let text_of = |key: &str| layer.tree[key].as_str().unwrap_or_default().to_owned();
        let mut title = text_of("title");
        if title.is_empty() {
            let stem = Path::new(name).file_stem().unwrap_or_default();
            title = stem.to_string_lossy().into_owned();
        }
        Self {
            name: name.to_owned(),
            title,
            description: text_of("description"),
        }
    }
}

/// The layers above a built-in ruleset, each parsed and checked on its own.
#[derive(Default)]
pub struct LayerStack {
    /// The built-in ruleset beneath all layers.
    pub base_ruleset: &'static str,
    pub ruleset: RulesLabel,
    /// The ruleset that the user's file or a `--set` names.
    pub named_ruleset: Option<String>,
    /// The mods that the user's file or a `--set` names.
    pub named_mods: Vec<String>,
    /// The mods in force, lowest first.
    pub mods: Vec<RulesLabel>,
    /// The lowest comes first.
    pub layers: Vec<ConfigLayer>,
    /// The files of the ruleset and the mods.
    pub files: Vec<PathBuf>,
    pub problems: Vec<ConfigProblem>,
}

/// A ruleset or mod as it was asked for.
struct Request {
    /// The name of a built-in one, or a path.
    name: String,
    /// Where it was asked for.
    place: Place,
    /// The folder that a relative path starts from.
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

    /// Returns what `layer`, which was read from `file`, names under `key`.
    fn all_in(layer: &ConfigLayer, key: &str, file: Option<&Path>) -> Vec<Self> {
        let folder = match file.and_then(Path::parent) {
            // A path in a `--set` starts from the working folder, like any path in an option.
            Some(folder) if layer.kind != LayerKind::SetOption => folder,
            _ => Path::new(""),
        };
        let names = match &layer.tree[key] {
            Value::Array(names) => names,
            name => std::slice::from_ref(name),
        };
        let request = |name: &str| Self {
            name: name.to_owned(),
            place: layer.place(&path_of(&[key])),
            folder: folder.to_owned(),
        };
        names
            .iter()
            .filter_map(Value::as_str)
            .map(request)
            .collect()
    }

    /// Returns what the last of the user's layers that has `key` names under it.
    fn last_in(user_layers: &[ConfigLayer], key: &str, sources: &ConfigSources) -> Vec<Self> {
        let mut layers = user_layers.iter();
        match layers.rfind(|layer| layer.tree.get(key).is_some()) {
            Some(layer) => Self::all_in(layer, key, sources.file.as_deref()),
            None => Vec::new(),
        }
    }
}

impl LayerStack {
    /// `file` is the user's file, and `problems` are those found in reading it.
    pub fn read(
        sources: &ConfigSources,
        file: Option<&SourceText>,
        problems: Vec<ConfigProblem>,
    ) -> Self {
        let mut stack = Self {
            problems,
            ..Self::default()
        };
        // The top layers are parsed first, because they name the ones beneath them.
        let user_layers = stack.parse_user_layers(sources, file);

        let ruleset = stack.choose_ruleset(sources, &user_layers);
        let mut mods = stack.add_ruleset(&ruleset);

        let named_mods = Request::last_in(&user_layers, "mods", sources);
        for request in &named_mods {
            let name = stack.find_mod(request);
            stack.named_mods.extend(name);
        }
        if !sources.only_these_mods {
            mods.extend(named_mods);
        }
        for name in &sources.mods {
            mods.push(Request::of_option("--mod", name));
        }
        for request in &mods {
            stack.add_mod(request, &mut Vec::new());
        }

        stack.layers.extend(user_layers);
        stack
    }

    /// Whether any layer changes the rules, and not just the keys or the look.
    pub fn changes_rules(&self) -> bool {
        let mut layers = self.layers.iter();
        layers.any(|layer| tree::names(&layer.tree).any(schema::is_rules_section))
    }

    /// Whether `path` is written in any layer, even with a value that was refused.
    pub fn mentions(&self, path: &[String]) -> bool {
        self.layers.iter().any(|layer| layer.mentions(path))
    }

    /// Adds a problem, unless it is known already or there are too many.
    pub fn report(&mut self, problem: ConfigProblem) {
        if self.problems.len() < MAX_PROBLEMS && !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }

    /// Parses the user's file and each `--set`.
    fn parse_user_layers(
        &mut self,
        sources: &ConfigSources,
        file: Option<&SourceText>,
    ) -> Vec<ConfigLayer> {
        let mut layers = Vec::new();
        if let Some(file) = file {
            let mut layer = self.parse(file, LayerKind::UserFile);
            if sources.no_tuning
                && let Some(sections) = layer.tree.as_object_mut()
            {
                sections.retain(|name, _| !schema::is_rules_section(name) && name != "mods");
            }
            layers.push(layer);
        }
        for set in &sources.sets {
            match SourceText::of_set_option(set) {
                Ok(source) => layers.push(self.parse(&source, LayerKind::SetOption)),
                Err(problem) => self.problems.push(problem),
            }
        }
        layers
    }

    fn parse(&mut self, source: &SourceText, kind: LayerKind) -> ConfigLayer {
        ConfigLayer::parse(source, kind, &mut self.problems)
    }

    /// Returns the ruleset of `--rules`, or else of the user's layers, or else the default.
    fn choose_ruleset(&mut self, sources: &ConfigSources, user_layers: &[ConfigLayer]) -> String {
        if let Some(request) = Request::last_in(user_layers, "rules", sources).first() {
            self.named_ruleset = self.find_ruleset(request);
        }
        if let Some(name) = &sources.rules
            && let Some(ruleset) = self.find_ruleset(&Request::of_option("--rules", name))
        {
            return ruleset;
        }
        let named = self.named_ruleset.as_deref();
        named.unwrap_or(DEFAULT_RULESET).to_owned()
    }

    fn find_ruleset(&mut self, request: &Request) -> Option<String> {
        self.find(request, RULESETS, "ruleset")
    }

    fn find_mod(&mut self, request: &Request) -> Option<String> {
        self.find(request, MODS, "mod")
    }

    /// Returns the name of one of `shipped`, or a full path. Reports an error if neither exists.
    fn find(
        &mut self,
        request: &Request,
        shipped: &'static [BuiltIn],
        noun: &str,
    ) -> Option<String> {
        let name = &request.name;
        if let Some(found) = built_in::find(shipped, &suggest::normalized(name)) {
            return Some(found.name.to_owned());
        }

        let path = request.folder.join(name);
        if !name.trim().is_empty() && !toml_files(&path).is_empty() {
            let full_path = std::path::absolute(&path).unwrap_or(path);
            return Some(full_path.display().to_string());
        }

        let choices = suggest::choices(name, &built_in::names(shipped));
        let message = format!("there is no {noun} or file `{name}`; {choices}");
        let place = request.place.clone();
        self.problems.push(ConfigProblem::error(place, message));
        None
    }

    /// Reads one layer from a file, or from all the files of a folder.
    fn read_files(&mut self, path: &str, kind: LayerKind) -> Option<ConfigLayer> {
        let mut layers = Vec::new();
        for file in toml_files(Path::new(path)) {
            match SourceText::read(&file) {
                Ok(Some(source)) => layers.push(self.parse(&source, kind)),
                // The file has been removed since it was listed.
                Ok(None) => {}
                Err(problem) => self.problems.push(problem),
            }
            self.files.push(file);
        }
        let mut layer = ConfigLayer::join_all(layers, &mut self.problems)?;
        self.remove_personal_sections(&mut layer);
        Some(layer)
    }

    /// Whoever plays a friend's ruleset or mod keeps their own keys, theme and screen.
    fn remove_personal_sections(&mut self, layer: &mut ConfigLayer) {
        let sections = tree::names(&layer.tree).filter(|name| schema::is_personal(name));
        let paths: Vec<_> = sections.map(|name| path_of(&[name])).collect();
        let Some(place) = paths.iter().map(|path| layer.place(path)).min() else {
            return;
        };
        let headings: Vec<String> = paths
            .iter()
            .map(|path| format!("`[{}]`", path[0]))
            .collect();
        let message = format!(
            "only your own config file sets {}, so that is left out here",
            listed(&headings, "and")
        );
        self.problems.push(ConfigProblem::warning(place, message));
        for path in paths {
            layer.remove(&path);
        }
    }

    /// Puts the ruleset in force, and returns the mods that it asks for.
    fn add_ruleset(&mut self, name: &str) -> Vec<Request> {
        if let Some(ruleset) = built_in::find(RULESETS, name) {
            self.base_ruleset = ruleset.name;
            self.ruleset = ruleset.into();
            return Vec::new();
        }

        let Some(layer) = self.read_files(name, LayerKind::Ruleset) else {
            self.base_ruleset = BASE_RULESET;
            self.ruleset.name = name.to_owned();
            return Vec::new();
        };
        self.base_ruleset = self.base_of(&layer);
        self.ruleset = RulesLabel::of_layer(name, &layer);
        let mods = Request::all_in(&layer, "mods", Some(Path::new(name)));
        self.layers.push(layer);
        mods
    }

    /// Returns the built-in ruleset that a ruleset's file builds on.
    fn base_of(&mut self, layer: &ConfigLayer) -> &'static str {
        let Some(name) = ruleset_named_in(layer) else {
            return BASE_RULESET;
        };
        if let Some(ruleset) = built_in::find(RULESETS, &name) {
            return ruleset.name;
        }
        let choices = suggest::choices(&name, &built_in::names(RULESETS));
        let message = format!("a ruleset's file can build only on a built-in ruleset; {choices}");
        let place = layer.place(&path_of(&["rules"]));
        self.problems.push(ConfigProblem::error(place, message));
        BASE_RULESET
    }

    /// Adds a mod above the mods that it includes, unless it is in force already.
    /// `includers` is the chain of mods that has led to this one.
    fn add_mod(&mut self, request: &Request, includers: &mut Vec<String>) {
        let Some(name) = self.find_mod(request) else {
            return;
        };
        if let Some(message) = nesting_error(&name, includers) {
            let place = request.place.clone();
            self.problems.push(ConfigProblem::error(place, message));
            return;
        }
        if self
            .mods
            .iter()
            .any(|label| is_same_mod(&label.name, &name))
        {
            return;
        }
        let Some(layer) = self.read_mod(&name) else {
            return;
        };

        includers.push(name.clone());
        for included in Request::all_in(&layer, "mods", Some(Path::new(&name))) {
            self.add_mod(&included, includers);
        }
        includers.pop();

        self.mods.push(RulesLabel::of_layer(&name, &layer));
        self.layers.push(layer);
    }

    fn read_mod(&mut self, name: &str) -> Option<ConfigLayer> {
        let layer = match built_in::find(MODS, name) {
            Some(shipped) => {
                let source = SourceText::new(&format!("mod {name}"), shipped.text);
                self.parse(&source, LayerKind::ShippedMod)
            }
            None => self.read_files(name, LayerKind::Mod)?,
        };
        if ruleset_named_in(&layer).is_some_and(|ruleset| ruleset != self.base_ruleset) {
            let message = "a mod lies over the ruleset in force, so `rules` has no effect here; \
                           load the file with --rules";
            let place = layer.place(&path_of(&["rules"]));
            self.problems.push(ConfigProblem::warning(place, message));
        }
        Some(layer)
    }
}

fn ruleset_named_in(layer: &ConfigLayer) -> Option<String> {
    layer.tree["rules"].as_str().map(suggest::normalized)
}

/// Says why the chain of `includers` cannot include the mod `name`, if it cannot.
fn nesting_error(name: &str, includers: &[String]) -> Option<String> {
    let trouble = if includers.iter().any(|other| is_same_mod(other, name)) {
        "include each other"
    } else if includers.len() >= MAX_NESTING {
        "are nested too deep"
    } else {
        return None;
    };
    let mut chain: Vec<String> = includers.iter().map(|other| file_name(other)).collect();
    chain.push(file_name(name));
    Some(format!("these mods {trouble}: {}", chain.join(" > ")))
}

/// Whether two names are the same built-in mod, or full paths that lead to the same file.
fn is_same_mod(a: &str, b: &str) -> bool {
    let are_paths = Path::new(a).is_absolute() && Path::new(b).is_absolute();
    a == b || (are_paths && same_file::is_same_file(a, b).unwrap_or(false))
}

/// Lists a file itself, or the TOML files in a folder and its subfolders in the order of their names.
fn toml_files(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.to_owned()];
    }
    let Ok(entries) = path.read_dir() else {
        return Vec::new();
    };
    let mut files = Vec::new();
    for entry in entries.flatten() {
        let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
        let is_toml = entry.path().extension() == Some("toml".as_ref());
        if is_folder || is_toml {
            files.extend(toml_files(&entry.path()));
        }
    }
    files.sort();
    files
}
