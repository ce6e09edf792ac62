//! Saving, resuming, seeking and searching in a run of 50,000 turns:
//! `cargo bench --features internals --bench saves`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use undercroft::internals::bot::{Bot, Style};
use undercroft::internals::config::{test_rules, vet};
use undercroft::internals::game::{Action, Cheat, Game, Setup};
use undercroft::internals::scene::Scene;
use undercroft::internals::session::{Autosave, Run, load, play_on};
use undercroft::internals::store::recording::{Playhead, Recording};
use undercroft::internals::store::{DataDir, Disk, Identity};
use undercroft::internals::text::{Log, LogRules, Message, Summary};
use undercroft::internals::ui::overlays::Scrollback;

const TURNS: u64 = 50_000;
/// A hero who lasts, in a dungeon that does.
const CONFIG: &str =
    "rules = 'amulet' \n player.hp = 1000000 \n hunger.enabled = false \n combat.freeze_limit = 1000 \n dungeon.floors = 1000
    spawn = { count_per_depth = 0.05, hp_per_depth = 0.05 }";
/// The bot is moved on from a floor after this many turns, so that it never idles.
const TURNS_PER_FLOOR: u64 = 800;
/// Steps timed at each end of the run.
const SAMPLE: usize = 5_000;

fn setup() -> Setup {
    Setup {
        wizard: true,
        ..Setup::new("Bench", 1.into())
    }
}

/// It ends one step short of a snapshot, when resuming has the most to do.
fn actions() -> Vec<Action> {
    let (mut game, mut events) = Game::start(test_rules(CONFIG), setup());
    let mut bot = Bot::new(Style::Skilled);
    let mut actions = Vec::new();
    let mut arrival = (1, 0);
    while game.view().turn() < TURNS || actions.len() % 500 != 499 {
        let depth = game.view().depth();
        let turn = game.view().turn();
        if depth != arrival.0 {
            arrival = (depth, turn);
        }
        let is_late = turn > arrival.1 + TURNS_PER_FLOOR;
        let mut action = if is_late {
            Action::Cheat(Cheat::Jump(depth + 1))
        } else {
            bot.next(game.view(), &events)
        };
        events = game.act(action.clone()).unwrap_or_else(|_| {
            action = Action::Wait;
            game.act(Action::Wait).expect("the hero lives")
        });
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
    // Not the system's temporary folder, which may be in memory.
    let data = DataDir::new(concat!(env!("CARGO_TARGET_TMPDIR"), "/saves").as_ref());
    let actions = actions();
    _ = std::fs::remove_dir_all(data.path());
    let mut run = Run::start(test_rules(CONFIG), setup(), Identity::fresh("amulet"));
    let mut save = Autosave::open(&data, "Bench", Disk::default()).unwrap();
    save.begin(&mut run);
    // Later floors have more in them. A twin with no history shows how much of a turn's cost is due to that.
    let (mut twin, _) = Game::start(test_rules(CONFIG), setup());
    let mut costs = Vec::new();
    let mut bare_costs = Vec::new();
    for action in &actions {
        bare_costs.push(timed(|| {
            (
                twin.act(action.clone()).is_ok(),
                Scene::without_chart(twin.view()),
            )
        }));
        costs.push(timed(|| {
            run.act(action.clone()).unwrap();
            save.record(&mut run);
            save.maintain(&mut run);
        }));
        // No player is fast enough to overtake a snapshot.
        if run.step().is_multiple_of(500) {
            std::thread::sleep(Duration::from_millis(100));
        }
    }
    drop(save);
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
    for (end, steps) in [
        ("start", 0..SAMPLE),
        ("end", costs.len() - SAMPLE..costs.len()),
    ] {
        let whole = median(costs[steps.clone()].iter().copied());
        let history = median(steps.map(|step| costs[step].saturating_sub(bare_costs[step])));
        println!(
            "a turn at the {end}: {whole:.1?}, of which the log, the recording and saving take {history:.1?}"
        );
    }

    let resume = || {
        let mut save = Autosave::open(&data, "Bench", Disk::default()).unwrap();
        let mut found = load(&data, "Bench");
        let mut run = found.run.take().unwrap();
        save.resume(&found, &mut run);
        (save, run)
    };
    println!(
        "resuming after a kill: {:.1?} (target 50 ms)",
        median((0..11).map(|_| timed(resume)))
    );

    let (mut save, mut run) = resume();
    run.act(Action::Abandon).unwrap();
    save.record(&mut run);
    save.archive(&run, &Summary::of(run.view()).unwrap())
        .unwrap();
    let path = data.recording(&DataDir::stem(&run.identity, "Bench"));
    println!(
        "the finished recording: {:.2} MB (target 2 MB)",
        path.metadata().unwrap().len() as f64 / 1e6
    );
    println!(
        "opening and checking it: {:.1?}",
        median((0..5).map(|_| timed(|| Recording::open(&path).unwrap())))
    );

    let mut playhead = Playhead::new(Recording::open(&path).unwrap(), 0);
    let mut jump = |turn: u64| {
        playhead.seek(if turn < TURNS / 2 { u64::MAX } else { 0 });
        timed(|| playhead.seek_turn(turn))
    };
    let worst = (0..TURNS)
        .step_by(97)
        .map(|turn| median((0..3).map(|_| jump(turn))))
        .max()
        .unwrap();
    println!("the worst jump to a turn: {worst:.1?} (target 50 ms)");

    playhead.seek_turn(10_000);
    let start = || timed(|| play_on(playhead.recording(), playhead.step(), vet).unwrap());
    println!(
        "playing on from turn 10,000: {:.1?} (target 200 ms)",
        median((0..5).map(|_| start()))
    );
    time_queries(run.log());
}

/// From the key to the new list and its totals, in this log repeated to 1,000,000 lines.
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
        scrollback.sieve.set_query(query);
        let time = median((0..7).map(|_| timed(|| scrollback.refresh(&log, LogRules::default()))));
        println!("{query} in 1,000,000 lines: {time:.1?} (target 100 ms)");
    }
}
