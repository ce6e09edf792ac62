//! Decides which run to play, asking before anything is replaced.

use std::sync::Arc;

use super::modes::{Menu, Next, Playback, Playing, Watch};
use super::screens::exit;
use super::tips::Tips;
use super::{App, State, screens};
use crate::bot::Style;
use crate::config::{Config, Loaded, Sources};
use crate::game::{Action, Setup};
use crate::rng::Seed;
use crate::session::{Autosave, InUse, Run};
use crate::store::recording::Recording;
use crate::store::{self, DataDir, Disk, FileError, Identity};
use crate::text::{Summary, counted};
use crate::ui::Abilities;
use crate::ui::overlays::Row;

/// Random seeds stay short enough to read out to a friend.
const RANDOM_SEEDS: u64 = 1_000_000_000;

pub struct Surroundings {
    pub sources: Sources,
    pub data: DataDir,
    pub abilities: Abilities,
}

/// What the player asked for, on the command line or in the menu.
#[derive(Clone, Debug)]
pub struct Wish {
    pub name: String,
    pub ruleset: String,
    pub seed: Option<Seed>,
    /// A new run even if there is a saved one.
    pub new: bool,
    pub wizard: bool,
    pub depth: Option<u32>,
}

impl Wish {
    pub fn plain(name: &str, ruleset: &str) -> Self {
        Self { name: name.to_owned(), ruleset: ruleset.to_owned(), seed: None, new: false, wizard: false, depth: None }
    }

    fn run(&self, config: &Config) -> Run {
        let seed = self.seed.clone().unwrap_or_else(|| (store::entropy() % RANDOM_SEEDS).into());
        let setup = Setup { wizard: self.wizard, depth: self.depth.unwrap_or(1), ..Setup::new(&self.name, seed) };
        Run::start(Arc::clone(&config.rules), setup, Identity::fresh(&config.ruleset))
    }
}

impl App {
    pub fn play(surroundings: Surroundings, loaded: Loaded, wish: Wish) -> Result<Self, InUse> {
        // A limit on file size is then a failed write, like a full disk, and not the end of the game.
        #[cfg(unix)]
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        let save = Autosave::open(&surroundings.data, &wish.name, Disk::default())?;
        // Not saved, and only a backdrop, until any questions have been answered.
        let run = wish.run(&loaded.config);
        let mut app = Self::new(State::new(surroundings, loaded, run), Playing);
        let state = &mut app.state;
        (state.save, state.run_is_spare) = (Some(save), true);
        if !state.data.scores().exists() {
            state.tips = Tips::all();
        }
        let next = if state.problems.iter().any(|problem| problem.is_error) {
            ask_about_config(state, wish)
        } else {
            take_up(state, wish)
        };
        app.follow(next);
        Ok(app)
    }

    pub fn replay(surroundings: Surroundings, loaded: Loaded, recording: Recording) -> Self {
        let idle = Wish::plain("nobody", &loaded.config.ruleset).run(&loaded.config);
        let state = State::new(surroundings, loaded, idle);
        let playback = Playback::from_start(recording, &state);
        Self::new(state, playback)
    }

    pub fn watch(surroundings: Surroundings, loaded: Loaded, wish: &Wish, style: Style) -> Self {
        let run = wish.run(&loaded.config);
        let state = State::new(surroundings, loaded, run);
        let watch = Watch::new(style, &state);
        Self::new(state, watch)
    }
}

fn ask_about_config(state: &State, wish: Wish) -> Next {
    let mut menu = Menu::new("The config has errors").on_cancel(exit);
    menu.intro(state.sources.file.iter().filter(|file| file.exists()).map(|file| file.display().to_string()));
    menu.intro(state.problems.iter().filter(|problem| problem.is_error).map(|problem| problem.brief()));
    menu.add(Row::new("Play on with the valid settings").letter('p'), move |state| take_up(state, wish.clone()));
    menu.add(Row::new("Exit").letter('x'), exit);
    Next::open(menu)
}

/// Goes on with the hero's saved run, or begins the one wished for.
pub fn take_up(state: &mut State, wish: Wish) -> Next {
    if state.save.as_ref().is_none_or(|save| save.hero() != wish.name)
        && let Err(reason) = switch_hero(state, &wish.name)
    {
        return screens::notice("Cannot change hero", vec![reason]);
    }
    if state.save.as_ref().is_some_and(Autosave::is_saving) {
        return settle_conflict(state, wish);
    }
    let mut found = crate::session::load(&state.data, &wish.name);
    let Some(run) = found.run.take() else {
        return if found.faults.is_empty() { begin(state, &wish) } else { ask_about_damage(&found.faults, wish) };
    };
    let is_over = run.is_over();
    let reason = difference(state, &wish, &run).filter(|_| !is_over);
    enter(state, run);
    state.say(format!("Welcome back, {}.", wish.name));
    if let Some(notice) = state.rules_notice() {
        state.say(notice);
    }
    state.watching_the_disk(|save, run| save.resume(&found, run));
    let go_on = move |state: &mut State| match &reason {
        None if is_over && !wish.new => screens::ending(state).at_home(),
        None if is_over => replace_run(state, &wish),
        None => Next::Home(None),
        Some(reason) => ask_to_replace(state, reason, wish.clone()),
    };
    if found.faults.is_empty() {
        return go_on(state);
    }
    let mut menu = Menu::new("The save was damaged").on_cancel(go_on.clone());
    menu.intro(found.faults.iter().map(|fault| format!("{fault}.")));
    menu.intro(found.fell_back.then(|| "The previous snapshot was used instead.".to_owned()));
    menu.intro([format!("What was damaged is kept beside it. You are at turn {}.", state.run.view().turn())]);
    menu.add(Row::new("Go on"), go_on);
    Next::Home(Some(Box::new(menu)))
}

fn switch_hero(state: &mut State, name: &str) -> Result<(), String> {
    let save = Autosave::open(&state.data, name, Disk::default()).map_err(|in_use| format!("{in_use}."))?;
    if let Some(old) = &mut state.save {
        old.checkpoint(&mut state.run).map_err(|error| format!("The present run cannot be saved: {error}."))?;
    }
    state.save = Some(save);
    Ok(())
}

fn settle_conflict(state: &mut State, wish: Wish) -> Next {
    if state.run.is_over() { replace_run(state, &wish) } else { ask_to_replace(state, "You asked for a new one", wish) }
}

/// How the wish differs from the saved run, if it does.
fn difference(state: &State, wish: &Wish, run: &Run) -> Option<String> {
    let (setup, ruleset) = (run.view().setup(), &run.identity.ruleset);
    let sources = &state.sources;
    let changed_rule = || {
        let [wanted, saved] = [&*state.config.rules, run.view().rules()].map(|rules| serde_json::json!(rules));
        sources.set_paths().into_iter().find(|path| {
            let [wanted, saved] = [&wanted, &saved].map(|tree| path.iter().try_fold(tree, |node, name| node.get(name)));
            wanted != saved
        })
    };
    let names_ruleset = sources.rules.is_some() || sources.set_paths().contains(&vec!["rules".to_owned()]);
    if wish.new {
        Some("You asked for a new one".to_owned())
    } else if wish.seed.as_ref().is_some_and(|seed| seed.number() != setup.seed.number()) {
        Some(format!("Its seed is {}, not the one you gave", setup.seed))
    } else if names_ruleset && *ruleset != wish.ruleset {
        Some(format!("Its ruleset is {ruleset}, not {}", wish.ruleset))
    } else if wish.wizard && !setup.wizard {
        Some("It is not a wizard's run".to_owned())
    } else if wish.depth.is_some_and(|depth| depth != setup.depth) {
        Some(format!("It began on floor {}, not the one you gave", setup.depth))
    } else {
        (!sources.sets.is_empty())
            .then(changed_rule)?
            .map(|path| format!("Its {} is not the one you gave", path.join(".")))
    }
}

fn ask_to_replace(state: &State, reason: &str, wish: Wish) -> Next {
    let view = state.run.view();
    let mut menu = Menu::new("Start a new run?").on_cancel(|_| Next::Home(None));
    let progress = format!("floor {} after {}", view.depth(), counted(view.turn(), "turn"));
    menu.intro([format!("{} has a saved run, on {progress}. {reason}.", wish.name)]);
    menu.add(Row::new("No, continue the saved run").letter('n'), |_| Next::Home(None));
    menu.add(Row::new("Yes, abandon it and start a new run").letter('y'), move |state| replace_run(state, &wish));
    menu.add(Row::new("Exit").letter('x'), exit);
    Next::Home(Some(Box::new(menu)))
}

fn ask_about_damage(faults: &[FileError], wish: Wish) -> Next {
    let mut menu = Menu::new("The saved run cannot be opened").on_cancel(exit);
    menu.intro(faults.iter().map(|fault| format!("{fault}.")));
    menu.add(Row::new("Start a new run, and keep those files beside it").letter('y'), move |state| begin(state, &wish));
    menu.add(Row::new("Exit").letter('x'), exit);
    Next::Home(Some(Box::new(menu)))
}

/// The old run ends like any other, with a score and a recording.
fn replace_run(state: &mut State, wish: &Wish) -> Next {
    if !state.run.is_over() {
        state.act(Action::Abandon);
    }
    let old = state.save.as_mut().zip(Summary::of(state.run.view()));
    let failure = old.and_then(|(save, summary)| save.archive(&state.run, &summary).err());
    let next = begin(state, wish);
    // Beginning has put the old files aside, or else has worse trouble to report.
    if let Some(error) = failure.filter(|_| state.save.as_ref().is_some_and(|save| save.trouble().is_none())) {
        state.warn(format!("The old run has no score, but its files are kept: {error}."));
    }
    next
}

fn begin(state: &mut State, wish: &Wish) -> Next {
    if state.config.ruleset != wish.ruleset {
        state.adopt(state.sources.with_ruleset(&wish.ruleset).load());
    }
    // The config may have been mended while a question was open.
    if !(std::mem::take(&mut state.run_is_spare) && std::ptr::eq(state.run.view().rules(), &*state.config.rules)) {
        enter(state, wish.run(&state.config));
    }
    match state.problems.first().filter(|problem| !problem.is_error) {
        Some(warning) => state.say(format!("Config {}", warning.brief())),
        None => state.say(format!("Welcome, {}.", wish.name)),
    }
    state.watching_the_disk(Autosave::begin);
    Next::Home(None)
}

fn enter(state: &mut State, run: Run) {
    (state.news_from, state.log_anchor, state.flash) = (run.step(), None, None);
    (state.run, state.run_is_spare) = (run, false);
    if state.config.ruleset != state.run.identity.ruleset {
        state.adopt(state.sources_for_run().load());
    }
}
