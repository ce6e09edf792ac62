//! How each picture's scene is reached.

use std::time::Duration;

use crate::picture;
use crate::pty::Pty;
use crate::sandbox::Sandbox;

const CONFIG: &str = "hunger.enabled = false\nui = { step_delay = 0, hints = false, effects = false }\n";
const LARGE: (u16, u16) = (120, 36);
const SMALL: (u16, u16) = (80, 24);
const DEEPEST: u64 = 6;
const MAX_KEYS: usize = 500;

pub fn draw_all() {
    std::thread::scope(|scope| {
        for scene in [dashboard, small_dashboard, cave, ending, balance] {
            scope.spawn(scene);
        }
    });
}

fn shoot(name: &str, game: &mut Pty) {
    let screen = game.settle(Duration::from_millis(300)).screen();
    picture::save(name, screen, screen.size().0.get());
}

fn press(game: &mut Pty, keys: &str) {
    game.send(keys).read(Duration::from_millis(100));
    game.settle(Duration::from_millis(12));
}

/// The lines of the sidebar's first section: how many are monsters, and how many are things.
fn in_view(game: &Pty) -> (usize, usize) {
    let text = game.text();
    let rows = text.lines().skip_while(|row| !row.contains("In view")).skip(1).take_while(|row| !row.contains("Gear"));
    let entries = rows.filter_map(|row| row.rsplit('│').nth(1)).filter(|entry| !entry.trim().is_empty());
    let (monsters, things): (Vec<_>, Vec<_>) = entries.partition(|entry| entry.contains(['■', '□']));
    (monsters.len(), things.len())
}

/// The cells of the map pane that show something.
fn explored(game: &Pty) -> usize {
    let text = game.text();
    let rows = text.lines().skip(2).take_while(|row| !row.contains("HP "));
    rows.map(|row| row.chars().skip(1).take(86).filter(|c| *c != ' ').count()).sum()
}

/// Fights, explores and descends until `is_wanted`.
fn find(config: &str, size: (u16, u16), is_wanted: impl Fn(&Pty) -> bool) -> (Pty, Sandbox) {
    for seed in 1..100 {
        let sandbox = Sandbox::new(&format!("{CONFIG}{config}"));
        let mut game = Pty::spawn(&sandbox.command(&format!("--seed {seed}")), size);
        game.expect_turn(0);
        for _ in 0..MAX_KEYS {
            if game.stat("Depth").is_none_or(|depth| depth > DEEPEST) || game.shows("You have died") {
                break;
            }
            let status = game.text().lines().next().unwrap_or_default().to_owned();
            let keys = match () {
                () if game.shows("erchant") && !game.shows("o explore") => "\x1b",
                () if status.contains("No enemy") => "o",
                () if status.contains("Nothing is left")
                    || status.contains("again")
                    || status.contains("are there") =>
                {
                    ">"
                }
                () => "\t",
            };
            press(&mut game, keys);
            let is_hale = !game.shows("LOW HP") && game.stat("HP") > Some(0);
            if is_hale && is_wanted(&game) && is_wanted(game.settle(Duration::from_millis(200))) {
                return (game, sandbox);
            }
        }
    }
    panic!("no seed gave the scene");
}

fn dashboard() {
    let (mut game, _sandbox) = find("", LARGE, |game| {
        let (monsters, things) = in_view(game);
        game.stat("Depth") >= Some(2) && monsters >= 2 && things >= 1 && explored(game) >= 520
    });
    shoot("dashboard", &mut game);
    shoot("look", game.send("x").expect("go there"));
    game.send("\x1b").until("the cursor to go", |game| !game.shows("go there"));
    shoot("log-search", game.send("m/gold"));
}

fn small_dashboard() {
    let is_fight = |game: &Pty| game.text().lines().next().is_some_and(|status| status.contains("You hit"));
    let (mut game, _sandbox) =
        find("", SMALL, |game| game.stat("Depth") >= Some(2) && explored(game) >= 450 && is_fight(game));
    shoot("dashboard-80x24", &mut game);
}

fn cave() {
    let config = "generators.order = ['cave']";
    let (mut game, _sandbox) = find(config, LARGE, |game| in_view(game).0 >= 2 && explored(game) >= 900);
    shoot("cave", &mut game);
}

/// The bot's, since it lasts long enough to fill the charts.
fn ending() {
    let sandbox = Sandbox::new("");
    let mut game = Pty::spawn(&sandbox.command("watch --seed 1 --name Ada"), LARGE);
    game.expect("HP ").send(&"+".repeat(20));
    while !game.shows("deepest floor") {
        let turn = game.stat("Turn");
        game.until("the bot to play on", |game| game.stat("Turn") != turn || game.shows("deepest floor"));
    }
    shoot("ending", &mut game);
}

fn balance() {
    let sandbox = Sandbox::new("");
    let mut report = Pty::spawn(&sandbox.command("simulate --games 200 --seed 1"), (100, 100));
    while report.is_running() {
        report.read(Duration::from_millis(100));
    }
    assert_eq!(report.exit_code(), 0);
    picture::save("balance", report.screen(), report.screen().cursor_position().0);
}
