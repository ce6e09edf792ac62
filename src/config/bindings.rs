//! Builds the keymap: the user's bindings over the defaults.

use serde_json::Value;

use super::layer::{Layer, Path, path};
use super::problem::{Place, Problem};
use crate::input::commands::{Entry, TABLE};
use crate::input::{
    Command, GameCommand, GlobalCommand, Key, Keymap, LogCommand, MenuCommand, ReplayCommand, TargetCommand, index_of,
};
use crate::text::listed;

/// At least one command of each set must have a key.
const WAYS_OUT: [&[Command]; 6] = [
    &[
        Command::Game(GameCommand::Menu),
        Command::Game(GameCommand::Quit),
        Command::Game(GameCommand::SaveAndExit),
        Command::Global(GlobalCommand::Interrupt),
    ],
    &[Command::Menu(MenuCommand::Cancel)],
    &[Command::Menu(MenuCommand::Confirm)],
    &[Command::Log(LogCommand::Close)],
    &[Command::Target(TargetCommand::Cancel)],
    &[Command::Replay(ReplayCommand::Close)],
];

/// Bindings that cause an error are reported and left out.
pub fn build(defaults: &Value, layers: &mut [Layer], problems: &mut Vec<Problem>) -> Keymap {
    loop {
        let mut builder = Builder::new(defaults, layers);
        let Err((layer, path, problem)) = builder.bind_all() else {
            problems.extend(builder.warnings());
            return builder.keymap;
        };
        problems.push(problem);
        layers[layer].remove(&path);
    }
}

fn path_of(index: usize) -> Path {
    path(&["keys", TABLE[index].context.name(), TABLE[index].name])
}

fn keys_in(tree: &Value, entry: &Entry) -> Option<Vec<Key>> {
    let mut keys: Vec<Key> = Vec::new();
    for key in
        tree["keys"][entry.context.name()][entry.name].as_array()?.iter().filter_map(|key| key.as_str()?.parse().ok())
    {
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
    Some(keys)
}

/// A binding to take back: its layer, its path, and why.
type Refused = (usize, Path, Problem);

struct Builder<'a> {
    layers: &'a [Layer],
    keymap: Keymap,
    /// For each action, the layer that set it.
    set_by: Vec<Option<usize>>,
    /// For each action, the last key taken from it, the action that took it, and the user's binding behind that.
    lost: Vec<Option<(Key, usize, usize)>>,
}

impl<'a> Builder<'a> {
    fn new(defaults: &Value, layers: &'a [Layer]) -> Self {
        let own = |entry: &Entry| {
            layers.iter().enumerate().rev().find_map(|(index, layer)| Some((index, keys_in(&layer.tree, entry)?)))
        };
        let keys =
            |entry: &Entry| own(entry).map(|(_, keys)| keys).or_else(|| keys_in(defaults, entry)).unwrap_or_default();
        let set_by = TABLE.iter().map(|entry| own(entry).map(|(index, _)| index)).collect();
        Self { layers, keymap: Keymap(TABLE.iter().map(keys).collect()), set_by, lost: vec![None; TABLE.len()] }
    }

    fn place(&self, index: usize) -> Place {
        self.set_by[index].map_or_else(|| Place::whole("keys"), |layer| self.layers[layer].place(&path_of(index)))
    }

    fn refuse(&self, index: usize, message: String) -> Result<(), Refused> {
        self.set_by[index]
            .map_or(Ok(()), |layer| Err((layer, path_of(index), Problem::error(self.place(index), message))))
    }

    fn bind_all(&mut self) -> Result<(), Refused> {
        for index in 0..TABLE.len() {
            if self.set_by[index].is_some() {
                self.claim_own_keys(index)?;
            }
        }
        for (index, entry) in TABLE.iter().enumerate() {
            if let (Command::Game(GameCommand::Run(dir)), None) = (entry.command, self.set_by[index]) {
                self.derive_run_keys(index, index_of(GameCommand::Move(dir).into()));
            }
        }
        WAYS_OUT.into_iter().try_for_each(|ways| self.check_way_out(ways))
    }

    fn claim_own_keys(&mut self, index: usize) -> Result<(), Refused> {
        for key in self.keymap.0[index].clone() {
            if let Some(rival) = self.keymap.rivals(&TABLE[index], key).find(|&rival| self.set_by[rival].is_some()) {
                let mut pair = [index, rival];
                pair.sort_by_key(|&index| (self.set_by[index], self.place(index).position));
                let [first, second] =
                    pair.map(|index| format!("`{}` ({})", TABLE[index].name, self.place(index).brief()));
                return self.refuse(pair[1], format!("the key `{key}` is given to both {first} and {second}"));
            }
            self.take(key, index, index);
        }
        Ok(())
    }

    /// A run key takes its key from a default, but never from a binding of the user's.
    fn derive_run_keys(&mut self, run: usize, walk: usize) {
        for key in self.keymap.0[walk].clone().into_iter().filter_map(Key::shifted) {
            if self.keymap.rivals(&TABLE[run], key).all(|rival| self.set_by[rival].is_none()) {
                self.take(key, run, walk);
                self.keymap.0[run].push(key);
            }
        }
    }

    fn take(&mut self, key: Key, taker: usize, cause: usize) {
        for rival in self.keymap.rivals(&TABLE[taker], key).collect::<Vec<_>>() {
            self.keymap.0[rival].retain(|&held| held != key);
            self.lost[rival] = Some((key, taker, cause));
        }
    }

    fn check_way_out(&self, ways: &[Command]) -> Result<(), Refused> {
        let ways: Vec<usize> = ways.iter().map(|&command| index_of(command)).collect();
        if ways.iter().any(|&way| !self.keymap.0[way].is_empty()) {
            return Ok(());
        }
        let names: Vec<String> = ways.iter().map(|&way| format!("`{}`", path_of(way).join("."))).collect();
        let culprit = self.lost[ways[0]].map_or(ways[0], |(_, _, cause)| cause);
        self.refuse(culprit, format!("this leaves no way out: {} needs a key", listed(&names, "or")))
    }

    fn warnings(&self) -> impl Iterator<Item = Problem> {
        (0..TABLE.len()).filter(|&index| self.keymap.0[index].is_empty()).filter_map(|index| {
            let (key, taker, cause) = self.lost[index]?;
            let message =
                format!("`{}` has no key now, because `{}` took `{key}`", TABLE[index].name, TABLE[taker].name);
            Some(Problem::warning(self.place(cause), message))
        })
    }
}
