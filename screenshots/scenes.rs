//! How the scene of each picture is reached, and how the best one is chosen.

use std::collections::HashSet;
use std::process::ExitCode;
use std::time::Duration;

use vt100::Screen;

use crate::picture::{self, AnimationFrame};
use crate::player::{Player, status_line};
use crate::pty::Pty;

const LARGE: (u16, u16) = (120, 36);
const SMALL: (u16, u16) = (80, 24);
/// At least this many seeds are compared for each picture.
const MIN_SEEDS: u64 = 3;
const MAX_SEEDS: u64 = 49;
const KEYS_PER_SEED: usize = 150;

/// Draws a picture, and saves it under the name that it is given.
type DrawPicture = fn(&str);

const PICTURES: [(&str, DrawPicture); 14] = [
    ("play", animation),
    ("dashboard", dashboard),
    ("dashboard-80x24", small_dashboard),
    ("blow", guardians_blow),
    ("settings", settings),
    ("ending", ending),
    ("review", review),
    ("balance", balance),
    ("cellars", |name| region(name, 3, "fighter")),
    ("cloister", |name| region(name, 8, "ranger")),
    ("overgrowth", |name| region(name, 13, "thief")),
    ("ossuary", |name| region(name, 18, "mage")),
    ("forge", |name| region(name, 23, "fighter")),
    ("sanctum", |name| region(name, 26, "mage")),
];

/// Draws the pictures with these names, or all if there are no names.
pub fn draw(names: &[String]) -> ExitCode {
    let known_names = PICTURES.map(|(name, _)| name);
    if let Some(unknown) = names
        .iter()
        .find(|name| !known_names.contains(&name.as_str()))
    {
        eprintln!(
            "There is no picture {unknown:?}. The names are: {}",
            known_names.join(", ")
        );
        return ExitCode::FAILURE;
    }

    std::thread::scope(|scope| {
        for (name, draw_picture) in PICTURES {
            if names.is_empty() || names.iter().any(|wanted| wanted == name) {
                scope.spawn(move || draw_picture(name));
            }
        }
    });
    ExitCode::SUCCESS
}

fn save_when_settled(name: &str, game: &mut Pty) {
    picture::save(name, game.settle(Duration::from_millis(300)).screen());
}

/// Plays on floor `depth`, and returns the screen that rates highest. A rating of 0 rules a screen out.
fn best_screen(
    class: &str,
    depth: u64,
    size: (u16, u16),
    rate: impl Fn(&Screen) -> usize,
) -> Screen {
    let mut best_screen = None;
    let mut best_rating = 0;
    for seed in 1..=MAX_SEEDS {
        let mut player = Player::start_run(&format!("--seed {seed} --class {class}"), depth, size);
        for _ in 0..KEYS_PER_SEED {
            let screen = player.press_next_keys().clone();
            if player.game.stat("Depth") != Some(depth) || player.game.stat("HP") == Some(0) {
                break;
            }
            let rating = rate(&screen);
            if player.is_presentable() && rating > best_rating {
                best_rating = rating;
                best_screen = Some(screen);
            }
        }
        if seed >= MIN_SEEDS && best_screen.is_some() {
            break;
        }
    }
    best_screen.expect("no seed gave the scene")
}

/// Returns the lines of the sidebar that have a health bar.
fn monster_lines(screen: &Screen) -> Vec<String> {
    let mut lines = Vec::new();
    for row in screen.contents().lines() {
        // The sidebar lies between the last two borders of a row.
        if let Some(sidebar) = row.rsplit('│').nth(1)
            && sidebar.contains(['■', '□'])
        {
            lines.push(sidebar.trim().to_owned());
        }
    }
    lines
}

/// Rates how much the map pane shows, and in how many colours.
fn map_richness(screen: &Screen) -> usize {
    const POINTS_PER_COLOR: usize = 15;
    let (rows, columns) = screen.size();
    // The map pane ends above the log, and on a large screen to the left of the sidebar.
    let is_large = columns.get() > 80;
    let bottom = rows.get() - if is_large { 10 } else { 7 };
    let right = columns.get() - if is_large { 33 } else { 1 };

    let mut filled_cells = 0;
    let mut colors = HashSet::new();
    for row in 2..bottom {
        for cell in (1..right).filter_map(|column| screen.cell(row, column)) {
            colors.insert(format!("{:?}{:?}", cell.fgcolor(), cell.bgcolor()));
            if !cell.contents().trim().is_empty() {
                filled_cells += 1;
            }
        }
    }
    filled_cells + POINTS_PER_COLOR * colors.len()
}

/// Shows the region of floor `depth`, with up to four monsters if it can.
fn region(name: &str, depth: u64, class: &str) {
    let rate = |screen: &Screen| map_richness(screen) + 60 * monster_lines(screen).len().min(4);
    picture::save(name, &best_screen(class, depth, LARGE, rate));
}

/// Shows the stretch of a mage's play in which most happens.
fn animation(name: &str) {
    const FRAME_COUNT: usize = 30;
    let mut plays = Vec::new();
    for seed in 1..=MIN_SEEDS {
        for depth in [2, 4, 11, 12] {
            plays.push(film_a_mage(seed, depth));
        }
    }

    let mut best_stretch: &[AnimationFrame] = &[];
    let mut best_rating = 0;
    for frames in &plays {
        let ratings: Vec<usize> = frames
            .iter()
            .map(|frame| rate_action(&frame.screen))
            .collect();
        for (stretch, ratings) in frames
            .windows(FRAME_COUNT)
            .zip(ratings.windows(FRAME_COUNT))
        {
            let rating = ratings.iter().sum();
            if rating >= best_rating {
                best_rating = rating;
                best_stretch = stretch;
            }
        }
    }
    picture::save_animation(name, best_stretch);
}

/// Plays a mage who casts a flame at each new enemy, and returns the screens that are worth showing.
fn film_a_mage(seed: u64, depth: u64) -> Vec<AnimationFrame> {
    const AIM_AND_CAST: [&str; 2] = ["aa", "\r"];
    let mut player = Player::start_run(&format!("--seed {seed} --class mage"), depth, SMALL);
    let mut frames = Vec::new();
    for _ in 0..KEYS_PER_SEED {
        let meets_enemy = player.status_has_any(&["You see a", "wakes", "hits you"]);
        let presses = if meets_enemy && player.game.shows("flame ready") {
            AIM_AND_CAST.to_vec()
        } else {
            vec![player.next_keys()]
        };

        for keys in presses {
            let screen = player.press(keys).clone();
            let is_aiming = player.game.shows("enter use") && player.game.shows("% health");
            if is_aiming || player.is_presentable() {
                let milliseconds = if is_aiming { 900 } else { 450 };
                frames.push(AnimationFrame {
                    screen,
                    milliseconds,
                });
            }
        }
    }
    frames
}

/// Rates a frame of the animation. Fire, kills and aiming count for it, and a hurt hero against it.
fn rate_action(screen: &Screen) -> usize {
    let text = screen.contents();
    let count = |phrase: &str| text.matches(phrase).count();
    let fire = 40 * count("▲").min(15);
    let kills = 150 * count(" dies.");
    let aiming = 300 * count("% health");
    let wounds = 300 * count("HP left");
    (map_richness(screen) + fire + kills + aiming).saturating_sub(wounds)
}

/// Shows a busy floor below the first. It also draws `look` and `log-search` from the same game.
fn dashboard(name: &str) {
    for seed in 1..=MAX_SEEDS {
        let mut player = Player::start_run(&format!("--seed {seed} --class ranger"), 1, LARGE);
        for _ in 0..3 * KEYS_PER_SEED {
            let screen = player.press_next_keys();
            let is_busy = monster_lines(screen).len() >= 3 && map_richness(screen) >= 900;
            if is_busy && player.is_on_map() && player.game.stat("Depth") >= Some(2) {
                let game = &mut player.game;
                save_when_settled(name, game);

                game.send("x").expect("go there");
                save_when_settled("look", game);
                game.send("\x1b")
                    .wait_until("the cursor to go", |game| !game.shows("go there"));

                game.send("m/gold");
                save_when_settled("log-search", game);
                return;
            }
        }
    }
    panic!("no seed gave the scene");
}

/// Shows a fight on a small terminal.
fn small_dashboard(name: &str) {
    let rate = |screen: &Screen| {
        let is_fight = status_line(screen).contains("You hit");
        if is_fight { map_richness(screen) } else { 0 }
    };
    picture::save(name, &best_screen("ranger", 7, SMALL, rate));
}

/// Shows the first guardian as it winds up a blow.
fn guardians_blow(name: &str) {
    let rate = |screen: &Screen| {
        let shows_blow = monster_lines(screen)
            .iter()
            .any(|line| is_guardian_winding_up(line));
        if shows_blow { map_richness(screen) } else { 0 }
    };
    picture::save(name, &best_screen("fighter", 5, LARGE, rate));
}

/// A monster's line starts with its glyph, and only a guardian has a capital in the name after that.
fn is_guardian_winding_up(monster_line: &str) -> bool {
    monster_line.ends_with('!') && monster_line.chars().skip(1).any(char::is_uppercase)
}

fn settings(name: &str) {
    let mut player = Player::start_run("--seed 1", 1, LARGE);
    player.press("o");
    player.press(":settings\r");
    save_when_settled(name, &mut player.game);
}

/// Shows the ending of the bot's run, which lasts long enough to fill the charts.
fn ending(name: &str) {
    save_when_settled(name, &mut watch_to_the_end("--seed 1").game);
}

/// Lets a bot play at full speed, up to the page that ends its run.
fn watch_to_the_end(args: &str) -> Player {
    let mut watcher = Player::launch("", &format!("watch {args} --name Ada"), LARGE);
    let game = &mut watcher.game;
    let full_speed = "+".repeat(20);
    game.expect("HP ").send(&full_speed);

    // A single wait could time out, so this waits for one new turn after another.
    while !game.shows("deepest floor") {
        let turn = game.stat("Turn");
        game.wait_until("the bot to play on", |game| {
            game.stat("Turn") != turn || game.shows("deepest floor")
        });
    }
    watcher
}

/// Shows the review of a death of the `routine` bot, in which it finds more than one mistake.
fn review(name: &str) {
    for seed in 1..=MAX_SEEDS {
        let mut watcher = watch_to_the_end(&format!("--bot routine --seed {seed}"));
        let game = &mut watcher.game;
        if !game.shows("W review") {
            continue;
        }
        game.send("W").expect("p try it");
        if game.shows("mistake 1 of") {
            save_when_settled(name, game);
            return;
        }
    }
    panic!("no seed gave the scene");
}

/// Shows the report of a simulation.
fn balance(name: &str) {
    let mut simulation = Player::launch("", "simulate --games 200 --seed 1", (100, 100));
    let report = &mut simulation.game;
    while report.is_running() {
        report.read(Duration::from_millis(100));
    }
    assert_eq!(report.exit_code(), 0);

    let (used_rows, _) = report.screen().cursor_position();
    picture::save_top_rows(name, report.screen(), used_rows);
}
