//! Builds the keymap: the user's bindings and macros over a layout.
//!
//! A command is known here by its index in the command table, which is also its index in
//! `Keymap::keys`.

use std::collections::BTreeMap;

use serde_json::Value;

use super::built_in::{self, BuiltIn, LAYOUTS};
use super::layer::ConfigLayer;
use super::layouts::{self, DEFAULT_KEYS, parse_keys, written_keys};
use super::problem::{ConfigProblem, Place};
use super::tree::{self, SettingPath, path_of};
use crate::grid::Dir;
use crate::input::commands::{COMMANDS, CommandInfo};
use crate::input::{
    Command, GameCommand, GlobalCommand, Key, KeyContext, Keymap, LogCommand, MenuCommand,
    ReplayCommand, TargetCommand, command_index,
};
use crate::text::listed;

/// At least one command of each set must have a key, or some screen could not be left.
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

pub struct Bindings {
    pub keymap: Keymap,
    /// The commands whose last key has been taken by a binding or macro of the user's.
    pub commands_without_keys: Vec<&'static CommandInfo>,
}

/// A binding that causes an error is reported and taken out of its layer, and the keymap is then
/// built again.
pub fn build(
    defaults: &Value,
    layers: &mut [ConfigLayer],
    problems: &mut Vec<ConfigProblem>,
) -> Bindings {
    let layout = layouts::keymap(chosen_layout(layers), defaults);
    loop {
        let mut builder = KeymapBuilder {
            layers,
            keymap: layout.clone(),
            granted: Vec::new(),
            lost_keys: BTreeMap::new(),
        };
        match builder.bind_all() {
            Ok(()) => {
                let offer = builder.layout_suggestion(defaults);
                let bindings = builder.finish(problems);
                if !bindings.commands_without_keys.is_empty() {
                    problems.extend(offer);
                }
                return bindings;
            }
            Err(BadBinding { binding, message }) => {
                problems.push(ConfigProblem::error(builder.place(&binding), message));
                layers[binding.layer].remove(&binding.path);
            }
        }
    }
}

fn chosen_layout(layers: &[ConfigLayer]) -> &'static BuiltIn {
    let named = layers.iter().rev().find_map(|layer| {
        let name = layer.tree["keys"]["layout"].as_str()?;
        built_in::find(LAYOUTS, name)
    });
    named.unwrap_or(&LAYOUTS[0])
}

/// A list of keys for a command, or a macro, as one of the layers has it.
#[derive(Clone)]
struct UserBinding {
    /// The index of the layer.
    layer: usize,
    path: SettingPath,
    target: BindingTarget,
    /// The keys that it names, without those that `default` stands for.
    keys: Vec<Key>,
    /// Whether its list has the word `default`.
    keeps_default: bool,
}

/// What a key is bound to.
#[derive(Clone, Copy, PartialEq)]
enum BindingTarget {
    Command(usize),
    Macro,
}

impl BindingTarget {
    fn context(self) -> KeyContext {
        match self {
            Self::Command(index) => COMMANDS[index].context,
            Self::Macro => KeyContext::Game,
        }
    }

    /// Names it in a message.
    fn name(self) -> String {
        match self {
            Self::Command(index) => format!("`{}`", COMMANDS[index].name),
            Self::Macro => "a macro".to_owned(),
        }
    }
}

/// The last key that was taken from a command.
struct LostKey {
    key: Key,
    taker: BindingTarget,
    /// The binding that led to this. For a run key, it is that of the move key.
    cause: Option<UserBinding>,
}

/// A binding that must be left out, and why.
struct BadBinding {
    binding: UserBinding,
    message: String,
}

struct KeymapBuilder<'a> {
    layers: &'a [ConfigLayer],
    keymap: Keymap,
    /// The user's bindings that have been given their keys so far.
    granted: Vec<UserBinding>,
    /// By the command that lost the key.
    lost_keys: BTreeMap<usize, LostKey>,
}

impl KeymapBuilder<'_> {
    fn bind_all(&mut self) -> Result<(), BadBinding> {
        let bindings = self.add_bindings();
        let macros = self.add_macros();
        for binding in bindings.into_iter().chain(macros) {
            self.grant(binding)?;
        }
        self.add_run_keys();
        for ways_out in WAYS_OUT {
            self.check_way_out(ways_out)?;
        }
        Ok(())
    }

    /// Replaces the layout's keys of each command with the list of the last layer that has one.
    fn add_bindings(&mut self) -> Vec<UserBinding> {
        let mut bindings = Vec::new();
        for (command, entry) in COMMANDS.iter().enumerate() {
            let has_list = |layer: &ConfigLayer| written_keys(&layer.tree, entry).is_array();
            let Some(layer) = self.layers.iter().rposition(has_list) else {
                continue;
            };
            let list = written_keys(&self.layers[layer].tree, entry);
            self.keymap.keys[command] = parse_keys(list, &self.keymap.keys[command]);
            bindings.push(UserBinding {
                layer,
                path: path_of(&entry.config_path()),
                target: BindingTarget::Command(command),
                keys: parse_keys(list, &[]),
                keeps_default: tree::items(list).iter().any(|key| key == DEFAULT_KEYS),
            });
        }
        bindings
    }

    /// An empty list of steps takes away the macro of a layer beneath.
    fn add_macros(&mut self) -> Vec<UserBinding> {
        let mut bindings = BTreeMap::new();
        for (index, layer) in self.layers.iter().enumerate() {
            for (name, steps) in tree::entries(&layer.tree["keys"]["macros"]) {
                let Ok(key) = name.parse::<Key>() else {
                    continue;
                };
                let steps = command_names(steps);
                if steps.is_empty() {
                    self.keymap.macros.remove(&key);
                    bindings.remove(&key);
                    continue;
                }
                let binding = UserBinding {
                    layer: index,
                    path: path_of(&["keys", "macros", name]),
                    target: BindingTarget::Macro,
                    keys: vec![key],
                    keeps_default: false,
                };
                self.keymap.macros.insert(key, steps);
                bindings.insert(key, binding);
            }
        }
        bindings.into_values().collect()
    }

    /// Takes the keys of `binding` from the defaults that have them. It is an error if another
    /// binding of the user's has one.
    fn grant(&mut self, binding: UserBinding) -> Result<(), BadBinding> {
        for &key in &binding.keys {
            if let Some(other) = self.user_binding_with(key, binding.target.context()) {
                return Err(self.conflict(key, [&binding, other]));
            }
            self.take_key(key, binding.target, Some(&binding));
        }
        self.granted.push(binding);
        Ok(())
    }

    /// Of two bindings with one key, the one that is written later is refused.
    fn conflict(&self, key: Key, mut pair: [&UserBinding; 2]) -> BadBinding {
        pair.sort_by_key(|binding| (binding.layer, self.place(binding).position));
        let [earlier, later] = pair;
        let describe = |binding: &UserBinding| {
            let place = self.place(binding).brief();
            format!("{} ({place})", binding.target.name())
        };
        BadBinding {
            binding: later.clone(),
            message: format!(
                "the key `{key}` is given to both {} and {}",
                describe(earlier),
                describe(later)
            ),
        }
    }

    /// Gives each run command its move keys with Shift, unless the user has replaced its keys.
    /// A run key takes its key from a default, but never from a binding of the user's.
    fn add_run_keys(&mut self) {
        for (run, entry) in COMMANDS.iter().enumerate() {
            let Command::Game(GameCommand::Run(dir)) = entry.command else {
                continue;
            };
            let own_binding = self.user_binding_of(run);
            if own_binding.is_some_and(|binding| !binding.keeps_default) {
                continue;
            }

            let walk = command_index(GameCommand::Move(dir).into());
            let cause = self.user_binding_of(walk).cloned();
            let move_keys = self.keymap.keys[walk].clone();
            for key in move_keys.into_iter().filter_map(Key::shifted) {
                if self.user_binding_with(key, KeyContext::Game).is_none() {
                    self.take_key(key, BindingTarget::Command(run), cause.as_ref());
                    self.keymap.keys[run].push(key);
                }
            }
        }
    }

    /// Takes `key` from every other command that is on a screen with `taker`.
    fn take_key(&mut self, key: Key, taker: BindingTarget, cause: Option<&UserBinding>) {
        for (command, keys) in self.keymap.keys.iter_mut().enumerate() {
            if keys.contains(&key)
                && taker != BindingTarget::Command(command)
                && taker.context().overlaps(COMMANDS[command].context)
            {
                keys.retain(|&held| held != key);
                let cause = cause.cloned();
                let lost = LostKey { key, taker, cause };
                self.lost_keys.insert(command, lost);
            }
        }
    }

    /// If none of `ways_out` has a key, this refuses the binding that left the first without one.
    fn check_way_out(&self, ways_out: &[Command]) -> Result<(), BadBinding> {
        let has_key = |&command: &Command| !self.keymap.keys(command).is_empty();
        if ways_out.iter().any(has_key) {
            return Ok(());
        }

        let first = command_index(ways_out[0]);
        let lost = self.lost_keys.get(&first);
        // Blame the binding that took its last key, or else its own, which must be an empty list.
        let taker = lost.and_then(|lost| lost.cause.as_ref());
        let Some(culprit) = taker.or(self.user_binding_of(first)) else {
            return Ok(());
        };
        let names: Vec<String> = ways_out
            .iter()
            .map(|&command| {
                format!(
                    "`{}`",
                    COMMANDS[command_index(command)].config_path().join(".")
                )
            })
            .collect();
        let names = listed(&names, "or");
        Err(BadBinding {
            binding: culprit.clone(),
            message: format!("this leaves no way out: {names} needs a key"),
        })
    }

    /// If the user has bound the four main move keys by hand just as some layout has them,
    /// returns a warning that suggests that layout. Unlike the user's bindings, a layout also
    /// gives new keys to the commands that had those four.
    fn layout_suggestion(&self, defaults: &Value) -> Option<ConfigProblem> {
        let moves = [Dir::Up, Dir::Left, Dir::Down, Dir::Right].map(GameCommand::Move);
        let mut bindings = Vec::new();
        for command in moves {
            bindings.push(self.user_binding_of(command_index(command.into()))?);
        }
        let offered = LAYOUTS.iter().find(|&layout| {
            let keymap = layouts::keymap(layout, defaults);
            moves.iter().zip(&bindings).all(|(&command, binding)| {
                let main_key = keymap.keys(command).first();
                // Only a character counts, since the layouts share the arrow keys.
                main_key.is_some_and(|key| key.typed_char().is_some() && binding.keys.contains(key))
            })
        })?;
        if offered.name == self.keymap.layout {
            return None;
        }

        // Problems are sorted by place. Without a line, this one comes before the warnings about
        // single bindings.
        let mut place = self.place(bindings[0]);
        place.position = None;
        let message = format!(
            "`keys.layout = \"{}\"` gives you these move keys, and leaves every action a key",
            offered.name
        );
        Some(ConfigProblem::warning(place, message))
    }

    /// Warns of each command that has lost its last key.
    fn finish(self, problems: &mut Vec<ConfigProblem>) -> Bindings {
        let mut commands_without_keys = Vec::new();
        for (&command, lost) in &self.lost_keys {
            if !self.keymap.keys[command].is_empty() {
                continue;
            }
            let entry = &COMMANDS[command];
            let place = match &lost.cause {
                Some(binding) => self.place(binding),
                None => Place::whole("keys"),
            };
            let message = format!(
                "`{}` has no key now, because {} took `{}`",
                entry.name,
                lost.taker.name(),
                lost.key
            );
            problems.push(ConfigProblem::warning(place, message));
            commands_without_keys.push(entry);
        }
        Bindings {
            keymap: self.keymap,
            commands_without_keys,
        }
    }

    fn place(&self, binding: &UserBinding) -> Place {
        self.layers[binding.layer].place(&binding.path)
    }

    fn user_binding_of(&self, command: usize) -> Option<&UserBinding> {
        let mut granted = self.granted.iter();
        granted.find(|binding| binding.target == BindingTarget::Command(command))
    }

    /// Finds a binding of the user's that holds `key` on the screens of `context`.
    fn user_binding_with(&self, key: Key, context: KeyContext) -> Option<&UserBinding> {
        self.granted.iter().find(|binding| {
            binding.target.context().overlaps(context) && binding.keys.contains(&key)
        })
    }
}

/// Looks up the steps of a macro in the command table.
fn command_names(steps: &Value) -> Vec<&'static str> {
    tree::items(steps)
        .iter()
        .filter_map(|step| COMMANDS.iter().find(|entry| step == entry.name))
        .map(|entry| entry.name)
        .collect()
}
