//! The choices for a new run.

use std::path::Path;

use crate::app::mode::Next;
use crate::app::modes::{Menu, Prompt};
use crate::app::run_request::RunRequest;
use crate::app::state::State;
use crate::config::RULESETS;
use crate::store::{hero_name, today};
use crate::text::clean;
use crate::ui::overlays::MenuRow;

pub fn open(state: &mut State) -> Next {
    let named = state.config.named_ruleset.as_ref().filter(|_| state.sources.rules.is_none());
    let request = RunRequest::plain(&state.view().setup().name, named.unwrap_or(&state.config.ruleset));
    form(RunRequest { new: true, ..request }, 0)
}

/// Each change makes a new form, with the cursor on `row`.
fn form(request: RunRequest, row: usize) -> Next {
    let ruleset = Path::new(&request.ruleset).file_name().unwrap_or_default().to_string_lossy();
    let about = RULESETS.iter().find(|it| it.name == request.ruleset).map_or("Your own ruleset.", |it| it.description);
    let seed = request.seed.as_ref().map_or("random".to_owned(), ToString::to_string);
    let mut menu = Menu::new("New run").at_row(row);
    let mut add = |row: MenuRow, choice: fn(RunRequest, &mut State) -> Next| {
        let request = request.clone();
        menu.add(row, move |state| choice(request.clone(), state));
    };
    add(MenuRow::new("Start").detail(about), |request, _| Next::Launch(request));
    add(MenuRow::new("Ruleset").note(clean(&ruleset)).detail(about), next_ruleset);
    add(MenuRow::new("Name").note(&request.name).detail("Each name has its own saved run."), |request, _| {
        Prompt::open("Name", move |text, _| {
            Ok(form(RunRequest { name: hero_name(text)?, ..request.clone() }, 0).at_home())
        })
    });
    add(
        MenuRow::new("Seed").note(seed).detail("A number or any word. The same seed gives the same dungeon."),
        |request, _| {
            Prompt::open("Seed, or nothing for a random one", move |text, _| {
                let seed = (!text.is_empty()).then(|| text.parse()).transpose()?;
                Ok(form(RunRequest { seed, ..request.clone() }, 0).at_home())
            })
        },
    );
    let shared = MenuRow::new("Use today's shared seed")
        .note(today())
        .detail("Everyone who picks this today gets the same dungeon.");
    add(shared, |request, _| form(RunRequest { seed: today().parse().ok(), ..request }, 0).in_place());
    Next::open(menu)
}

fn next_ruleset(request: RunRequest, state: &mut State) -> Next {
    let mut all: Vec<&str> = RULESETS.iter().map(|it| it.name).collect();
    for own in state.config.named_ruleset.iter().chain([&state.config.ruleset]) {
        if !all.contains(&own.as_str()) {
            all.push(own);
        }
    }
    let next = all.iter().position(|&name| name == request.ruleset).map_or(0, |at| (at + 1) % all.len());
    form(RunRequest { ruleset: all[next].to_owned(), ..request }, 1).in_place()
}
