//! The choices for a new run.

use std::path::Path;

use crate::app::mode::Next;
use crate::app::modes::{Menu, Prompt};
use crate::app::run_request::RunRequest;
use crate::app::state::State;
use crate::config::{Config, Label, MODS, RULESETS};
use crate::rules::Rules;
use crate::store::{hero_name, today};
use crate::text::{capitalized, clean, describe};
use crate::ui::overlays::MenuRow;

/// What the config names comes first, and then what this run has.
fn usual_request(state: &State) -> RunRequest {
    let config = &state.config;
    let mut request = RunRequest::of(&state.view().setup().name, &state.config);
    if let Some(named) = config
        .named_ruleset
        .as_ref()
        .filter(|_| state.sources.rules.is_none())
    {
        request.ruleset = named.clone();
    }
    request.mods.extend(
        config
            .named_mods
            .iter()
            .filter(|name| !config.mod_names().contains(name))
            .cloned(),
    );
    RunRequest {
        new: true,
        class: state.view().class().or(request.class),
        ..request
    }
}

pub fn open(state: &mut State) -> Next {
    form(usual_request(state), state)
}

/// Each change makes a new form, with the cursor on Start.
fn form(request: RunRequest, state: &State) -> Next {
    let loaded = state
        .sources
        .with_rules(&request.ruleset, &request.mods)
        .load();
    let config = &loaded.config;
    let mut menu = Menu::new("New run");
    menu.intro(
        loaded
            .errors()
            .take(1)
            .map(|error| capitalized(&error.message) + "."),
    );
    let mut add = |row: MenuRow, choice: fn(RunRequest, &mut State) -> Next| {
        let request = request.clone();
        menu.add(row, move |state| choice(request.clone(), state));
    };
    add(
        MenuRow::new("Start").detail(&config.label.description),
        |request, _| Next::Launch(request),
    );
    let rules = &config.rules;
    let wanted = request
        .class
        .or_else(|| state.data.last_class())
        .filter(|class| rules.classes.contains_key(class));
    if let Some(class) = wanted
        .or(rules.growth.default_class)
        .map(|class| &rules.classes[&class])
    {
        add(
            MenuRow::new("Class")
                .note(capitalized(&class.name))
                .detail(&class.description),
            |request, state| {
                let rules = state
                    .sources
                    .with_rules(&request.ruleset, &request.mods)
                    .load()
                    .config
                    .rules;
                classes(&request, &rules, back)
            },
        );
    }
    let row = MenuRow::new("Ruleset").note(clean(&config.label.title));
    add(row.detail(&config.label.description), |request, state| {
        rulesets(&request, state)
    });
    let row = MenuRow::new("Mods")
        .note(titles(config))
        .detail("Easier, harder or shorter games, and challenges. They stack.");
    add(row, |request, state| mods(&request, 0, state));
    add(
        MenuRow::new("Name")
            .note(&request.name)
            .detail("Each name has its own saved run."),
        |request, _| {
            Prompt::open("Name", move |text, state| {
                Ok(back(
                    RunRequest {
                        name: hero_name(text).map_err(|error| error.to_string())?,
                        ..request.clone()
                    },
                    state,
                ))
            })
        },
    );
    let seed = request
        .seed
        .as_ref()
        .map_or("random".to_owned(), ToString::to_string);
    let row = MenuRow::new("Seed")
        .note(seed)
        .detail("A number or any word. The same seed gives the same dungeon.");
    add(row, |request, _| {
        Prompt::open("Seed, or nothing for a random one", move |text, state| {
            let seed = (!text.is_empty())
                .then(|| text.parse::<crate::rng::Seed>())
                .transpose()
                .map_err(|error| error.to_string())?;
            Ok(back(
                RunRequest {
                    seed,
                    ..request.clone()
                },
                state,
            ))
        })
    });
    let row = MenuRow::new("Use today's shared seed").note(today());
    add(
        row.detail("Everyone who picks this today gets the same dungeon."),
        |request, state| {
            form(
                RunRequest {
                    seed: today().parse().ok(),
                    ..request
                },
                state,
            )
            .in_place()
        },
    );
    Next::open(menu)
}

/// Before the first action: the same dungeon, as another class.
pub fn choose_class(state: &State) -> Next {
    let view = state.view();
    let setup = state.view().setup();
    let request = RunRequest {
        class: view.class(),
        seed: Some(setup.seed.clone()),
        new: true,
        is_second_thought: true,
        wizard: setup.wizard,
        depth: Some(setup.depth),
        ..RunRequest::of(&setup.name, &state.config)
    };
    classes(&request, &state.config.rules, |request, _| {
        Next::Launch(request)
    })
}

fn classes(request: &RunRequest, rules: &Rules, then: fn(RunRequest, &State) -> Next) -> Next {
    let now = rules
        .classes
        .keys()
        .position(|&class| Some(class) == request.class.or(rules.growth.default_class));
    let mut menu = Menu::new("Choose a class").at_row(now.unwrap_or(0));
    for (&id, class) in rules.classes.iter() {
        let request = RunRequest {
            class: Some(id),
            ..request.clone()
        };
        let row =
            MenuRow::new(capitalized(&class.name)).detail(describe::class(id, rules).join(" "));
        menu.add(row, move |state| then(request.clone(), state));
    }
    Next::open(menu)
}

/// From a screen over the form.
fn back(request: RunRequest, state: &State) -> Next {
    form(request, state).in_place().in_place()
}

fn titles(config: &Config) -> String {
    let titles: Vec<&str> = config
        .mods
        .iter()
        .map(|label| label.title.as_str())
        .collect();
    if titles.is_empty() {
        "none".to_owned()
    } else {
        clean(&titles.join(" + "))
    }
}

/// The built-in ones, and then the user's own that are not among them.
fn with_own(mut labels: Vec<Label>, own: impl IntoIterator<Item = Label>) -> Vec<Label> {
    for label in own {
        if labels.iter().all(|other| other.name != label.name) {
            labels.push(label);
        }
    }
    labels
}

fn row_of(label: &Label, text: String) -> MenuRow {
    let file = Some(Path::new(&label.name))
        .filter(|path| path.is_absolute())
        .and_then(Path::file_name);
    MenuRow::new(clean(&text))
        .note(clean(&file.unwrap_or_default().to_string_lossy()))
        .detail(&label.description)
}

fn rulesets(request: &RunRequest, state: &State) -> Next {
    let own = [
        state.sources.load().config.label,
        state.config.label.clone(),
    ];
    let all = with_own(RULESETS.iter().map(Label::from).collect(), own);
    let mut menu = Menu::new("Ruleset").at_row(
        all.iter()
            .position(|label| label.name == request.ruleset)
            .unwrap_or(0),
    );
    for label in all {
        let request = RunRequest {
            ruleset: label.name.clone(),
            ..request.clone()
        };
        menu.add(row_of(&label, label.title.clone()), move |state| {
            back(request.clone(), state)
        });
    }
    Next::open(menu)
}

/// Choosing a mod turns it on or off. They are laid in the order in which they were turned on.
fn mods(request: &RunRequest, row: usize, state: &State) -> Next {
    let own = state
        .sources
        .load()
        .config
        .mods
        .into_iter()
        .chain(state.config.mods.clone());
    let chosen = request.clone();
    let done = move |state: &mut State| back(chosen.clone(), state);
    let mut menu = Menu::new("Mods").at_row(row).on_cancel(done.clone());
    for (row, label) in with_own(MODS.iter().map(Label::from).collect(), own)
        .into_iter()
        .enumerate()
    {
        let is_on = request.mods.contains(&label.name);
        let mut toggled = request.clone();
        toggled.mods.retain(|name| *name != label.name);
        toggled.mods.extend((!is_on).then(|| label.name.clone()));
        let text = format!("[{}] {}", if is_on { 'x' } else { ' ' }, label.title);
        menu.add(row_of(&label, text), move |state| {
            mods(&toggled, row, state).in_place()
        });
    }
    menu.add(MenuRow::new("Done"), done);
    Next::open(menu)
}
