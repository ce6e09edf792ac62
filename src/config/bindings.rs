//! Builds the keymap: the user's bindings and macros over a layout.

use std::collections::BTreeMap;

use serde_json::Value;

use super::built_in::{self, LAYOUTS};
use super::layer::{Layer, Path, path};
use super::layouts::{self, DEFAULT_KEYS};
use super::problem::{Place, Problem};
use super::tree;
use crate::input::commands::{Entry, TABLE};
use crate::input::{
    Command, Context, GameCommand, GlobalCommand, Key, Keymap, LogCommand, MenuCommand,
    ReplayCommand, TargetCommand, index_of,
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

/// Also returns the actions whose last key has been taken. Bindings that cause an error are reported and left out.
pub fn build(
    defaults: &Value,
    layers: &mut [Layer],
    problems: &mut Vec<Problem>,
) -> (Keymap, Vec<&'static Entry>) {
    let named = layers
        .iter()
        .rev()
        .find_map(|layer| built_in::find(LAYOUTS, layer.tree["keys"]["layout"].as_str()?));
    let layout = layouts::keymap(named.unwrap_or(&LAYOUTS[0]), defaults);
    loop {
        let mut builder = Builder {
            layers,
            keymap: layout.clone(),
            claims: Vec::new(),
            lost: BTreeMap::new(),
        };
        let Err((claim, message)) = builder.bind_all() else {
            builder
                .lost
                .retain(|&action, _| builder.keymap.keys[action].is_empty());
            problems.extend(builder.warnings());
            return (
                builder.keymap,
                builder
                    .lost
                    .into_keys()
                    .map(|action| &TABLE[action])
                    .collect(),
            );
        };
        problems.push(Problem::error(builder.place(&claim), message));
        layers[claim.layer].remove(&claim.path);
    }
}

/// A binding or macro of the user's.
#[derive(Clone)]
struct Claim {
    layer: usize,
    path: Path,
    /// Its place in the command table, unless it is a macro.
    action: Option<usize>,
    /// Those that it names.
    keys: Vec<Key>,
    keeps_default: bool,
}

impl Claim {
    fn context(&self) -> Context {
        self.action
            .map_or(Context::Game, |action| TABLE[action].context)
    }

    fn name(&self) -> String {
        self.action.map_or("a macro".to_owned(), |action| {
            format!("`{}`", TABLE[action].name)
        })
    }
}

/// The last key that was taken from an action.
struct Loss {
    key: Key,
    taker: String,
    cause: Option<Claim>,
}

/// A claim to take back, and why.
type Refused = (Claim, String);

struct Builder<'a> {
    layers: &'a [Layer],
    keymap: Keymap,
    claims: Vec<Claim>,
    lost: BTreeMap<usize, Loss>,
}

fn path_of(action: usize) -> Path {
    path(&["keys", TABLE[action].context.name(), TABLE[action].name])
}

impl Builder<'_> {
    fn place(&self, claim: &Claim) -> Place {
        self.layers[claim.layer].place(&claim.path)
    }

    fn claim_of(&self, action: usize) -> Option<&Claim> {
        self.claims
            .iter()
            .find(|claim| claim.action == Some(action))
    }

    fn rival_claim(&self, context: Context, key: Key) -> Option<&Claim> {
        self.claims
            .iter()
            .find(|claim| claim.context().overlaps(context) && claim.keys.contains(&key))
    }

    fn bind_all(&mut self) -> Result<(), Refused> {
        let bindings = self.read_bindings();
        let macros = self.read_macros();
        for claim in bindings.into_iter().chain(macros) {
            self.grant(claim)?;
        }
        for (action, entry) in TABLE.iter().enumerate() {
            if let Command::Game(GameCommand::Run(dir)) = entry.command
                && self
                    .claim_of(action)
                    .is_none_or(|claim| claim.keeps_default)
            {
                self.derive_run_keys(action, index_of(GameCommand::Move(dir).into()));
            }
        }
        WAYS_OUT
            .into_iter()
            .try_for_each(|ways| self.check_way_out(ways))
    }

    /// Puts each action's list, from the last layer that has one, in the place of the layout's.
    fn read_bindings(&mut self) -> Vec<Claim> {
        let mut claims = Vec::new();
        for (action, entry) in TABLE.iter().enumerate() {
            let lists = self
                .layers
                .iter()
                .map(|layer| layouts::listed(&layer.tree, entry));
            let Some((layer, Some(list))) = lists.enumerate().rfind(|(_, list)| list.is_some())
            else {
                continue;
            };
            let default: Vec<Value> = self.keymap.keys[action]
                .iter()
                .map(|key| key.to_string().into())
                .collect();
            let spelt_out = list.iter().flat_map(|key| {
                if key == DEFAULT_KEYS {
                    default.clone()
                } else {
                    vec![key.clone()]
                }
            });
            self.keymap.keys[action] = layouts::parsed(&spelt_out.collect::<Vec<_>>());
            let keys = layouts::parsed(list);
            let keeps_default = list.iter().any(|key| key == DEFAULT_KEYS);
            claims.push(Claim {
                layer,
                path: path_of(action),
                action: Some(action),
                keys,
                keeps_default,
            });
        }
        claims
    }

    /// An empty list takes away the macro of a layer beneath.
    fn read_macros(&mut self) -> Vec<Claim> {
        let mut claims = BTreeMap::new();
        for (layer, tree) in self.layers.iter().map(|layer| &layer.tree).enumerate() {
            for (name, steps) in tree::entries(&tree["keys"]["macros"]) {
                let Ok(key) = name.parse::<Key>() else {
                    continue;
                };
                let action =
                    |step: &Value| Some(TABLE.iter().find(|entry| step == entry.name)?.name);
                self.keymap.macros.insert(
                    key,
                    steps
                        .as_array()
                        .into_iter()
                        .flatten()
                        .filter_map(action)
                        .collect(),
                );
                let path = path(&["keys", "macros", name]);
                claims.insert(
                    key,
                    Claim {
                        layer,
                        path,
                        action: None,
                        keys: vec![key],
                        keeps_default: false,
                    },
                );
            }
        }
        self.keymap.macros.retain(|_, steps| !steps.is_empty());
        self.keymap
            .macros
            .keys()
            .filter_map(|key| claims.remove(key))
            .collect()
    }

    fn grant(&mut self, claim: Claim) -> Result<(), Refused> {
        for &key in &claim.keys {
            if let Some(rival) = self.rival_claim(claim.context(), key) {
                let mut pair = [&claim, rival];
                pair.sort_by_key(|claim| (claim.layer, self.place(claim).position));
                let [first, second] =
                    pair.map(|claim| format!("{} ({})", claim.name(), self.place(claim).brief()));
                return Err((
                    pair[1].clone(),
                    format!("the key `{key}` is given to both {first} and {second}"),
                ));
            }
            self.take(
                key,
                claim.context(),
                claim.action,
                &claim.name(),
                Some(&claim),
            );
        }
        self.claims.push(claim);
        Ok(())
    }

    /// A run key takes its key from a default, but never from a binding of the user's.
    fn derive_run_keys(&mut self, run: usize, walk: usize) {
        let cause = self.claim_of(walk).cloned();
        for key in self.keymap.keys[walk]
            .clone()
            .into_iter()
            .filter_map(Key::shifted)
        {
            if self.rival_claim(Context::Game, key).is_none() {
                self.take(
                    key,
                    Context::Game,
                    Some(run),
                    &format!("`{}`", TABLE[run].name),
                    cause.as_ref(),
                );
                self.keymap.keys[run].push(key);
            }
        }
    }

    /// From every action of an overlapping context, except the `keeper`.
    fn take(
        &mut self,
        key: Key,
        context: Context,
        keeper: Option<usize>,
        taker: &str,
        cause: Option<&Claim>,
    ) {
        for (action, keys) in self.keymap.keys.iter_mut().enumerate() {
            if keys.contains(&key)
                && Some(action) != keeper
                && TABLE[action].context.overlaps(context)
            {
                keys.retain(|&held| held != key);
                self.lost.insert(
                    action,
                    Loss {
                        key,
                        taker: taker.to_owned(),
                        cause: cause.cloned(),
                    },
                );
            }
        }
    }

    fn check_way_out(&self, ways: &[Command]) -> Result<(), Refused> {
        let ways: Vec<usize> = ways.iter().map(|&command| index_of(command)).collect();
        if ways.iter().any(|&way| !self.keymap.keys[way].is_empty()) {
            return Ok(());
        }
        let names: Vec<String> = ways
            .iter()
            .map(|&way| format!("`{}`", path_of(way).join(".")))
            .collect();
        let culprit = self
            .lost
            .get(&ways[0])
            .and_then(|loss| loss.cause.as_ref())
            .or(self.claim_of(ways[0]));
        let message = format!(
            "this leaves no way out: {} needs a key",
            listed(&names, "or")
        );
        culprit.map_or(Ok(()), |claim| Err((claim.clone(), message)))
    }

    fn warnings(&self) -> impl Iterator<Item = Problem> {
        self.lost
            .iter()
            .map(|(&action, Loss { key, taker, cause })| {
                let place = cause
                    .as_ref()
                    .map_or_else(|| Place::whole("keys"), |claim| self.place(claim));
                Problem::warning(
                    place,
                    format!(
                        "`{}` has no key now, because {taker} took `{key}`",
                        TABLE[action].name
                    ),
                )
            })
    }
}
