//! The choices for a new run.

use std::path::Path;

use crate::app::modes::{Menu, Next, Prompt};
use crate::app::{State, Wish, launch};
use crate::config::RULESETS;
use crate::store::{hero_name, today};
use crate::text::clean;
use crate::ui::overlays::Row;

pub fn open(state: &mut State) -> Next {
    let named = state.config.named_ruleset.as_ref().filter(|_| state.sources.rules.is_none());
    let wish = Wish::plain(&state.run.view().setup().name, named.unwrap_or(&state.config.ruleset));
    form(Wish { new: true, ..wish }, 0)
}

/// Each change makes a new form, with the cursor on `row`.
fn form(wish: Wish, row: usize) -> Next {
    let ruleset = Path::new(&wish.ruleset).file_name().unwrap_or_default().to_string_lossy();
    let about = RULESETS.iter().find(|it| it.name == wish.ruleset).map_or("Your own ruleset.", |it| it.description);
    let seed = wish.seed.as_ref().map_or("random".to_owned(), ToString::to_string);
    let mut menu = Menu::new("New run").at_row(row);
    let mut add = |row: Row, choice: fn(Wish, &mut State) -> Next| {
        let wish = wish.clone();
        menu.add(row, move |state| choice(wish.clone(), state));
    };
    add(Row::new("Start").detail(about), |wish, state| launch::take_up(state, wish));
    add(Row::new("Ruleset").note(clean(&ruleset)).detail(about), next_ruleset);
    add(Row::new("Name").note(&wish.name).detail("Each name has its own saved run."), |wish, _| {
        Prompt::open("Name", move |text, _| Ok(form(Wish { name: hero_name(text)?, ..wish.clone() }, 0).at_home()))
    });
    add(
        Row::new("Seed").note(seed).detail("A number or any word. The same seed gives the same dungeon."),
        |wish, _| {
            Prompt::open("Seed, or nothing for a random one", move |text, _| {
                let seed = (!text.is_empty()).then(|| text.parse()).transpose()?;
                Ok(form(Wish { seed, ..wish.clone() }, 0).at_home())
            })
        },
    );
    let shared = Row::new("Use today's shared seed")
        .note(today())
        .detail("Everyone who picks this today gets the same dungeon.");
    add(shared, |wish, _| form(Wish { seed: today().parse().ok(), ..wish }, 0).in_place());
    Next::open(menu)
}

fn next_ruleset(wish: Wish, state: &mut State) -> Next {
    let mut all: Vec<&str> = RULESETS.iter().map(|it| it.name).collect();
    for own in state.config.named_ruleset.iter().chain([&state.config.ruleset]) {
        if !all.contains(&own.as_str()) {
            all.push(own);
        }
    }
    let next = all.iter().position(|&name| name == wish.ruleset).map_or(0, |at| (at + 1) % all.len());
    form(Wish { ruleset: all[next].to_owned(), ..wish }, 1).in_place()
}
