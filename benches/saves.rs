//! Times saving, resuming, seeking and searching in a run of 50,000 turns:
//! `cargo bench --features internals --bench saves`.

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use undercroft::internals::bot::{Bot, BotStyle};
use undercroft::internals::config::{check_stored_rules, check_untrusted_rules, test_rules};
use undercroft::internals::game::{Action, Cheat, Game, Setup};
use undercroft::internals::scene::Scene;
use undercroft::internals::screen::Scrollback;
use undercroft::internals::session::{Autosave, Run, load, play_on};
use undercroft::internals::store::recording::{Playhead, Recording};
use undercroft::internals::store::{DataDir, Disk, RunIdentity};
use undercroft::internals::text::{Log, LogRules, Message, RunSummary};

const TURNS: u64 = 50_000;
const HERO: &str = "Bench";
/// The hero cannot die, and the dungeon does not end.
const CONFIG: &str = "
    rules = 'amulet'
    player.hp = 1000000
    hunger.enabled = false
    combat.freeze_limit = 1000
    dungeon.floors = 1000
    spawn = { count_per_depth = 0.05, hp_per_depth = 0.05 }";
/// The game writes a snapshot after every this many steps.
const STEPS_PER_SNAPSHOT: usize = 500;
/// The bot is moved on from a floor after this many turns, so that it never idles.
const TURNS_PER_FLOOR: u64 = 800;
/// This many steps are reported on at each end of the run.
const SAMPLE_STEPS: usize = 5_000;

fn setup() -> Setup {
    Setup {
        wizard: true,
        ..Setup::new(HERO, 1.into())
    }
}

/// Returns the bot's actions for the whole run. They end one step short of a snapshot, when resuming has the most to do.
fn bot_actions() -> Vec<Action> {
    let (mut game, mut events) = Game::start(test_rules(CONFIG), setup());
    let mut bot = Bot::new(BotStyle::Skilled);
    let mut actions = Vec::new();
    let mut depth = 1;
    let mut arrival_turn = 0;
    while game.view().turn() < TURNS || !(actions.len() + 1).is_multiple_of(STEPS_PER_SNAPSHOT) {
        let turn = game.view().turn();
        if game.view().depth() != depth {
            depth = game.view().depth();
            arrival_turn = turn;
        }

        let mut action = if turn > arrival_turn + TURNS_PER_FLOOR {
            Action::Cheat(Cheat::Jump(depth + 1))
        } else {
            bot.next(game.view(), &events)
        };
        let mut result = game.act(action.clone());
        if result.is_err() {
            action = Action::Wait;
            result = game.act(Action::Wait);
        }
        events = result.expect("the hero lives");
        actions.push(action);
    }
    actions
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

fn median(times: impl IntoIterator<Item = Duration>) -> Duration {
    let mut times: Vec<Duration> = times.into_iter().collect();
    times.sort();
    times[times.len() / 2]
}

fn main() {
    // The system's temporary folder is not used, since it may be in memory.
    let data = DataDir::new(concat!(env!("CARGO_TARGET_TMPDIR"), "/saves").as_ref());
    if data.path().exists() {
        std::fs::remove_dir_all(data.path()).unwrap();
    }

    time_turns(&data);
    let resuming = median((0..11).map(|_| timed(|| resume(&data))));
    println!("resuming after a kill: {resuming:.1?} (target 50 ms)");

    let (mut save, mut run) = resume(&data);
    run.act(Action::Abandon).unwrap();
    save.record_step(&mut run);
    save.archive(&run, &RunSummary::of(run.view()).unwrap())
        .unwrap();

    time_playback(&data.recording_path(&DataDir::archive_stem(&run.identity, HERO)));
    time_queries(run.log());
}

/// Plays and saves the whole run, and reports what a turn costs at its start and at its end.
fn time_turns(data: &DataDir) {
    let actions = bot_actions();
    let mut run = Run::start(test_rules(CONFIG), setup(), RunIdentity::new("amulet"));
    let mut save = Autosave::open(data, HERO, Disk::default()).unwrap();
    save.begin(&mut run);

    // Later floors have more in them. A bare game, with no log, recording or save, shows how much of a turn's cost is due to that.
    let (mut bare_game, _) = Game::start(test_rules(CONFIG), setup());
    let mut costs = Vec::new();
    let mut bare_costs = Vec::new();
    for action in &actions {
        bare_costs.push(timed(|| {
            bare_game.act(action.clone()).unwrap();
            Scene::without_map(bare_game.view())
        }));
        costs.push(timed(|| {
            run.act(action.clone()).unwrap();
            save.record_step(&mut run);
            save.maintain(&mut run, Instant::now());
        }));
        // No player is fast enough to overtake a snapshot.
        if costs.len().is_multiple_of(STEPS_PER_SNAPSHOT) {
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    let moves = actions
        .iter()
        .filter(|action| matches!(action, Action::Move(_)))
        .count();
    let view = run.view();
    println!(
        "{} turns, {} floors, {}% moves",
        view.turn(),
        view.tally().deepest,
        moves * 100 / actions.len()
    );

    let first_steps = 0..SAMPLE_STEPS;
    let last_steps = costs.len() - SAMPLE_STEPS..costs.len();
    for (end, steps) in [("start", first_steps), ("end", last_steps)] {
        let whole = median(steps.clone().map(|step| costs[step]));
        let history = median(steps.map(|step| costs[step].saturating_sub(bare_costs[step])));
        println!(
            "a turn at the {end}: {whole:.1?}, of which the log, the recording and saving take {history:.1?}"
        );
    }
}

fn resume(data: &DataDir) -> (Autosave, Run) {
    let mut save = Autosave::open(data, HERO, Disk::default()).unwrap();
    let mut loaded = load(data, HERO, check_stored_rules);
    let mut run = loaded.run.take().unwrap();
    save.resume(&loaded, &mut run);
    (save, run)
}

/// Times opening a finished recording, jumping about in it, and playing on from it.
fn time_playback(path: &Path) {
    let megabytes = path.metadata().unwrap().len() as f64 / 1e6;
    println!("the finished recording: {megabytes:.2} MB (target 2 MB)");
    let opening = median((0..5).map(|_| timed(|| Recording::open(path).unwrap())));
    println!("opening and checking it: {opening:.1?}");

    let mut playhead = Playhead::new(Recording::open(path).unwrap(), 0);
    let mut worst_jump = Duration::ZERO;
    // The stride is prime, so the jumps land at all places within a chunk.
    for turn in (0..TURNS).step_by(97) {
        let jump = median((0..3).map(|_| time_jump(&mut playhead, turn)));
        worst_jump = worst_jump.max(jump);
    }
    println!("the worst jump to a turn: {worst_jump:.1?} (target 50 ms)");

    playhead.seek_turn(10_000);
    let play_on_from_there =
        || play_on(playhead.recording(), playhead.step(), check_untrusted_rules).unwrap();
    let playing_on = median((0..5).map(|_| timed(play_on_from_there)));
    println!("playing on from turn 10,000: {playing_on:.1?} (target 200 ms)");
}

/// Times a jump to `turn` from the far end of the recording, so that its chunk is not decoded yet.
fn time_jump(playhead: &mut Playhead, turn: u64) -> Duration {
    let far_end = if turn < TURNS / 2 { u64::MAX } else { 0 };
    playhead.seek(far_end);
    timed(|| playhead.seek_turn(turn))
}

/// Times searches of the log, from the key to the new list and its totals. The log is `sample`, repeated to 1,000,000 lines.
fn time_queries(sample: &Log) {
    let mut log = Log::default();
    let mut messages = (0..).zip(sample.entries().iter().cycle());
    while log.entries().len() < 1_000_000 {
        let (turn, entry) = messages.next().expect("the run has messages");
        log.push(Message {
            turn,
            ..entry.message.clone()
        });
    }
    let mut scrollback = Scrollback::at(usize::MAX, &log, LogRules::default());
    for query in [
        "e",
        "troll hits",
        "\"of healing\"",
        "émeu -miss",
        "kind:gold floor:3..5 turn:100..",
        "troll|dragon|griffin|medusa|vampire|wraith|phantom|yeti -miss -wakes",
    ] {
        scrollback.filter.set_query(query);
        let time = median((0..7).map(|_| timed(|| scrollback.refresh(&log, LogRules::default()))));
        println!("{query} in 1,000,000 lines: {time:.1?} (target 100 ms)");
    }
}
