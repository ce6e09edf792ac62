//! The form for a new run, and the menus behind its rows.
//!
//! The form keeps no state of its own. Each change replaces it with a form for the changed request.

use std::path::Path;

use crate::app::mode::Next;
use crate::app::modes::{InvalidAnswer, Menu, Prompt};
use crate::app::run_request::RunRequest;
use crate::app::state::State;
use crate::config::{Config, MODS, RULESETS, RulesLabel};
use crate::rules::Rules;
use crate::screen::MenuRow;
use crate::store::{parse_hero_name, today};
use crate::text::{capitalized, describe, sanitized};

/// What a row of the form does with the request as it stands.
type RequestHandler = fn(RunRequest, &State) -> Next;

pub fn open(state: &State) -> Next {
    open_form(initial_request(state), state)
}

/// Starts from the present run, and takes the ruleset and further mods that the config file names.
fn initial_request(state: &State) -> RunRequest {
    let config = &state.config.current;
    let mut request = RunRequest::from_config(&state.view().setup().name, config);
    request.wants_new_run = true;
    request.class = state.view().class().or(request.class);

    let is_ruleset_overridden = state.config.sources.rules.is_some();
    if let Some(ruleset) = &config.named_ruleset
        && !is_ruleset_overridden
    {
        request.ruleset = ruleset.clone();
    }
    for name in &config.named_mods {
        if !config.mod_names().contains(name) {
            request.mods.push(name.clone());
        }
    }
    request
}

/// Opens the form for a request, with the cursor on Start.
fn open_form(request: RunRequest, state: &State) -> Next {
    let loaded = request.load_config(&state.config.sources);
    let config = &loaded.config;
    let mut menu = Menu::new("New run");
    if let Some(error) = loaded.errors().next() {
        menu.add_intro(capitalized(&error.message) + ".");
    }
    let mut add = |row: MenuRow, handler: RequestHandler| {
        let request = request.clone();
        menu.add(row, move |state| handler(request.clone(), state));
    };

    let start_row = MenuRow::new("Start").detail(&config.ruleset_label.description);
    add(start_row, launch);

    if let Some(class_row) = class_row(&request, &config.rules, state) {
        add(class_row, |request, state| {
            let loaded = request.load_config(&state.config.sources);
            choose_class(&request, &loaded.config.rules, back_to_form)
        });
    }

    let ruleset_row = MenuRow::new("Ruleset")
        .note(sanitized(&config.ruleset_label.title))
        .detail(&config.ruleset_label.description);
    add(ruleset_row, choose_ruleset);

    let mods_row = MenuRow::new("Mods")
        .note(mod_titles(config))
        .detail("Easier, harder or shorter games, and challenges. They stack.");
    add(mods_row, |request, state| choose_mods(&request, 0, state));

    let name_row = MenuRow::new("Name")
        .note(&request.name)
        .detail("Each name has its own saved run.");
    add(name_row, |request, _| ask_for_name(request));

    let seed = request.seed.as_ref().map(ToString::to_string);
    let seed_row = MenuRow::new("Seed")
        .note(seed.as_deref().unwrap_or("random"))
        .detail("A number or any word. The same seed gives the same dungeon.");
    add(seed_row, |request, _| ask_for_seed(request));

    let daily_row = MenuRow::new("Use today's shared seed")
        .note(today())
        .detail("Everyone who picks this today gets the same dungeon.");
    add(daily_row, |mut request, state| {
        request.seed = today().parse().ok();
        open_form(request, state).after_closing()
    });
    Next::open(menu)
}

fn launch(request: RunRequest, _: &State) -> Next {
    Next::Launch(request)
}

/// Closes both the screen that lies over the form and the form, and opens a new form for
/// `request`.
fn back_to_form(request: RunRequest, state: &State) -> Next {
    open_form(request, state).after_closing().after_closing()
}

/// Makes the row for the class that the run would start with, if the rules have classes.
fn class_row(request: &RunRequest, rules: &Rules, state: &State) -> Option<MenuRow> {
    let wanted = request.class.or_else(|| state.data.last_class());
    let id = match wanted {
        Some(id) if rules.classes.contains_key(&id) => id,
        _ => rules.growth.default_class?,
    };
    let class = &rules.classes[&id];
    let row = MenuRow::new("Class")
        .note(capitalized(&class.name))
        .detail(&class.description);
    Some(row)
}

fn ask_for_name(request: RunRequest) -> Next {
    Next::open(Prompt::new("Name", move |text, state| {
        let mut request = request.clone();
        request.name = parse_hero_name(text).map_err(InvalidAnswer::because)?;
        Ok(back_to_form(request, state))
    }))
}

fn ask_for_seed(request: RunRequest) -> Next {
    let title = "Seed, or nothing for a random one";
    Next::open(Prompt::new(title, move |text, state| {
        let mut request = request.clone();
        request.seed = if text.is_empty() {
            None
        } else {
            Some(text.parse().map_err(InvalidAnswer::because)?)
        };
        Ok(back_to_form(request, state))
    }))
}

/// Offers to start the same dungeon again as another class. It is for before the first action.
pub fn change_class(state: &State) -> Next {
    let view = state.view();
    let setup = view.setup();
    let config = &state.config.current;
    let request = RunRequest {
        class: view.class(),
        seed: Some(setup.seed.clone()),
        wants_new_run: true,
        replaces_unplayed_run: true,
        wizard: setup.wizard,
        depth: Some(setup.depth),
        ..RunRequest::from_config(&setup.name, config)
    };
    choose_class(&request, &config.rules, launch)
}

fn choose_class(request: &RunRequest, rules: &Rules, on_choose: RequestHandler) -> Next {
    let present = request.class.or(rules.growth.default_class);
    let cursor = rules.classes.keys().position(|&id| Some(id) == present);
    let mut menu = Menu::new("Choose a class").with_cursor_at(cursor.unwrap_or(0));

    for (&id, class) in rules.classes.iter() {
        let mut request = request.clone();
        request.class = Some(id);
        let description = describe::hero_class(id, rules).join(" ");
        let row = MenuRow::new(capitalized(&class.name)).detail(description);
        menu.add(row, move |state| on_choose(request.clone(), state));
    }
    Next::open(menu)
}

fn mod_titles(config: &Config) -> String {
    if config.mods.is_empty() {
        return "none".to_owned();
    }
    let titles: Vec<&str> = config
        .mods
        .iter()
        .map(|label| label.title.as_str())
        .collect();
    sanitized(&titles.join(" + "))
}

/// Adds the user's own rulesets or mods after the built-in `labels`, unless they are there already.
fn add_own_labels(labels: &mut Vec<RulesLabel>, own: impl IntoIterator<Item = RulesLabel>) {
    for label in own {
        if labels.iter().all(|other| other.name != label.name) {
            labels.push(label);
        }
    }
}

/// Makes the row for a ruleset or a mod. One of the user's own has the name of its file as a note.
fn label_row(label: &RulesLabel, text: &str) -> MenuRow {
    let row = MenuRow::new(sanitized(text)).detail(&label.description);
    let path = Path::new(&label.name);
    match path.file_name() {
        Some(file_name) if path.is_absolute() => row.note(sanitized(&file_name.to_string_lossy())),
        _ => row,
    }
}

fn choose_ruleset(request: RunRequest, state: &State) -> Next {
    let configured = state.config.sources.load().config.ruleset_label;
    let in_play = state.config.current.ruleset_label.clone();
    let mut labels: Vec<RulesLabel> = RULESETS.iter().map(RulesLabel::from).collect();
    add_own_labels(&mut labels, [configured, in_play]);

    let cursor = labels
        .iter()
        .position(|label| label.name == request.ruleset);
    let mut menu = Menu::new("Ruleset").with_cursor_at(cursor.unwrap_or(0));
    for label in &labels {
        let mut request = request.clone();
        request.ruleset = label.name.clone();
        menu.add(label_row(label, &label.title), move |state| {
            back_to_form(request.clone(), state)
        });
    }
    Next::open(menu)
}

/// Opens the list of mods. Choosing one turns it on or off, and opens the list again on its row.
fn choose_mods(request: &RunRequest, cursor: usize, state: &State) -> Next {
    let mut labels: Vec<RulesLabel> = MODS.iter().map(RulesLabel::from).collect();
    add_own_labels(&mut labels, state.config.sources.load().config.mods);
    add_own_labels(&mut labels, state.config.current.mods.clone());

    let unchanged = request.clone();
    let done = move |state: &mut State| back_to_form(unchanged.clone(), state);
    let mut menu = Menu::new("Mods")
        .with_cursor_at(cursor)
        .on_cancel(done.clone());

    for (index, label) in labels.iter().enumerate() {
        let is_on = request.mods.contains(&label.name);
        let mut toggled = request.clone();
        if is_on {
            toggled.mods.retain(|name| *name != label.name);
        } else {
            // Mods apply in the order in which they were turned on.
            toggled.mods.push(label.name.clone());
        }

        let checkbox = if is_on { "[x]" } else { "[ ]" };
        let row = label_row(label, &format!("{checkbox} {}", label.title));
        menu.add(row, move |state| {
            choose_mods(&toggled, index, state).after_closing()
        });
    }
    menu.add(MenuRow::new("Done"), done);
    Next::open(menu)
}
