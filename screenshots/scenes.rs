//! How each picture's scene is reached.

use std::time::Duration;

use vt100::Screen;

use crate::picture;
use crate::player::{Player, monsters, richness};
use crate::pty::Pty;
use crate::sandbox::Sandbox;

const LARGE: (u16, u16) = (120, 36);
const SMALL: (u16, u16) = (80, 24);
const SEEDS: u64 = 3;
const MAX_KEYS: usize = 150;
/// Each with a floor of it, and a class to show it with.
const REGIONS: [(&str, u64, &str); 6] = [
    ("cellars", 3, "fighter"),
    ("cloister", 8, "ranger"),
    ("overgrowth", 13, "thief"),
    ("ossuary", 18, "mage"),
    ("forge", 23, "fighter"),
    ("sanctum", 26, "mage"),
];

pub fn draw_all() {
    let names: Vec<String> = std::env::args().skip(1).collect();
    let is_wanted = |name: &str| names.is_empty() || names.iter().any(|wanted| wanted == name);
    let scenes: [(&str, fn()); 7] = [
        ("play", animation),
        ("dashboard", dashboard),
        ("dashboard-80x24", small_dashboard),
        ("blow", blow),
        ("settings", settings),
        ("ending", ending),
        ("balance", balance),
    ];
    std::thread::scope(|scope| {
        for (_, scene) in scenes.into_iter().filter(|(name, _)| is_wanted(name)) {
            scope.spawn(scene);
        }
        for (name, depth, class) in REGIONS.into_iter().filter(|(name, ..)| is_wanted(name)) {
            scope.spawn(move || {
                save(
                    name,
                    &best(class, depth, LARGE, |screen| {
                        richness(screen) + 60 * monsters(screen).len().min(4)
                    }),
                )
            });
        }
    });
}

fn save(name: &str, screen: &Screen) {
    picture::save(name, screen, screen.size().0.get());
}

fn shoot(name: &str, game: &mut Pty) {
    save(name, game.settle(Duration::from_millis(300)).screen());
}

/// The moment on floor `depth` that rates highest, of those that rate at all.
fn best(class: &str, depth: u64, size: (u16, u16), rating: impl Fn(&Screen) -> usize) -> Screen {
    let mut best: (usize, Option<Screen>) = (0, None);
    for seed in 1..50 {
        let mut player = Player::start(&format!("--seed {seed} --class {class}"), depth, size);
        for _ in 0..MAX_KEYS {
            let screen = player.play().clone();
            if player.game.stat("Depth") != Some(depth) || player.game.stat("HP") == Some(0) {
                break;
            } else if player.is_on_map()
                && !is_refusal(&player.status())
                && rating(&screen) > best.0
            {
                best = (rating(&screen), Some(screen));
            }
        }
        if let Some(screen) = best.1.take_if(|_| seed >= SEEDS) {
            return screen;
        }
    }
    panic!("no seed gave the scene");
}

fn is_refusal(status: &str) -> bool {
    ["No enemy", "cannot", "again to"]
        .iter()
        .any(|words| status.contains(words))
}

/// The stretch of a mage's play in which most happens.
fn animation() {
    const FRAMES: usize = 30;
    let mut takes: Vec<Vec<(Screen, u16)>> = Vec::new();
    for (seed, depth) in (1..=SEEDS).flat_map(|seed| [(seed, 2), (seed, 4), (seed, 11), (seed, 12)])
    {
        let mut player = Player::start(&format!("--seed {seed} --class mage"), depth, SMALL);
        let mut take = Vec::new();
        for _ in 0..MAX_KEYS {
            let casts = player.game.shows("flame ready")
                && ["You see a", "wakes", "hits you"]
                    .iter()
                    .any(|it| player.status().contains(it));
            for keys in if casts {
                vec!["aa", "\r"]
            } else {
                vec![player.next_keys()]
            } {
                let screen = player.press(keys).clone();
                let is_aiming = player.game.shows("enter use") && player.game.shows("% health");
                if is_aiming || (player.is_on_map() && !is_refusal(&player.status())) {
                    take.push((screen, if is_aiming { 900 } else { 450 }));
                }
            }
        }
        takes.push(take);
    }
    let rating = |(screen, _): &(Screen, u16)| {
        let count = |words: &str| screen.contents().matches(words).count();
        let action = 40 * count("▲").min(15) + 150 * count(" dies.") + 300 * count("% health");
        (richness(screen) + action).saturating_sub(300 * count("HP left"))
    };
    let ratings = takes
        .iter()
        .map(|take| take.iter().map(rating).collect::<Vec<_>>());
    let stretches = takes.iter().zip(ratings).flat_map(|(take, ratings)| {
        take.windows(FRAMES).zip(
            ratings
                .windows(FRAMES)
                .map(|it| it.iter().sum())
                .collect::<Vec<usize>>(),
        )
    });
    picture::animate(
        "play",
        stretches.max_by_key(|&(_, rating)| rating).unwrap().0,
    );
}

fn dashboard() {
    for seed in 1..50 {
        let mut player = Player::start(&format!("--seed {seed} --class ranger"), 1, LARGE);
        for _ in 0..3 * MAX_KEYS {
            let screen = player.play();
            let is_busy = monsters(screen).len() >= 3 && richness(screen) >= 900;
            if is_busy && player.is_on_map() && player.game.stat("Depth") >= Some(2) {
                shoot("dashboard", &mut player.game);
                shoot("look", player.game.send("x").expect("go there"));
                player
                    .game
                    .send("\x1b")
                    .until("the cursor to go", |game| !game.shows("go there"));
                return shoot("log-search", player.game.send("m/gold"));
            }
        }
    }
    panic!("no seed gave the scene");
}

fn small_dashboard() {
    let is_fight = |screen: &Screen| {
        screen
            .contents()
            .lines()
            .next()
            .is_some_and(|status| status.contains("You hit"))
    };
    save(
        "dashboard-80x24",
        &best("ranger", 7, SMALL, |screen| {
            if is_fight(screen) {
                richness(screen)
            } else {
                0
            }
        }),
    );
}

/// On the floor of the first guardian, who has a name with a capital.
fn blow() {
    let is_guardians =
        |entry: &String| entry.ends_with('!') && entry.chars().skip(1).any(char::is_uppercase);
    save(
        "blow",
        &best("fighter", 5, LARGE, |screen| {
            if monsters(screen).iter().any(is_guardians) {
                richness(screen)
            } else {
                0
            }
        }),
    );
}

fn settings() {
    let mut player = Player::start("--seed 1", 1, LARGE);
    player.press("o");
    player.press(":settings\r");
    shoot("settings", &mut player.game);
}

/// The bot's, since it lasts long enough to fill the charts.
fn ending() {
    let sandbox = Sandbox::new("");
    let mut game = Pty::spawn(&sandbox.command("watch --seed 1 --name Ada"), LARGE);
    game.expect("HP ").send(&"+".repeat(20));
    while !game.shows("deepest floor") {
        let turn = game.stat("Turn");
        game.until("the bot to play on", |game| {
            game.stat("Turn") != turn || game.shows("deepest floor")
        });
    }
    shoot("ending", &mut game);
}

fn balance() {
    let sandbox = Sandbox::new("");
    let mut report = Pty::spawn(
        &sandbox.command("simulate --games 200 --seed 1"),
        (100, 100),
    );
    while report.is_running() {
        report.read(Duration::from_millis(100));
    }
    assert_eq!(report.exit_code(), 0);
    picture::save(
        "balance",
        report.screen(),
        report.screen().cursor_position().0,
    );
}
