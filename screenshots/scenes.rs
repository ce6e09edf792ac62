//! What each picture looks for, and how it is drawn from the moment that is found.

use std::time::Duration;

use ratatui::layout::Size;

use crate::picture::{self, AnimationFrame};
use crate::player::Player;
use crate::rating::{self, Turn};
use crate::runs::{self, Moment, Search};

const LARGE: Size = Size::new(120, 36);
const SMALL: Size = Size::new(80, 24);
/// The number of runs that are searched.
const SEEDS: u64 = 48;

const REGIONS: [&str; 6] = [
    "cellars",
    "cloister",
    "overgrowth",
    "ossuary",
    "forge",
    "sanctum",
];

const ANIMATION_TURNS: usize = 12;
/// How long the animation rests after each turn, and after the last.
const TURN_PAUSE: Duration = Duration::from_millis(900);
const LAST_PAUSE: Duration = Duration::from_millis(2500);

/// A picture of the best moment of all runs.
struct Picture {
    name: &'static str,
    search: Search,
    size: Size,
    /// What is typed at that moment.
    keys: &'static str,
}

impl Picture {
    fn new(
        name: &'static str,
        size: Size,
        rate: impl Fn(&Turn) -> Option<usize> + Sync + 'static,
    ) -> Self {
        let rate = Box::new(rate);
        Self {
            name,
            search: Search { rate, turns: 1 },
            size,
            keys: "",
        }
    }

    fn after_typing(self, keys: &'static str) -> Self {
        Self { keys, ..self }
    }

    fn animated(mut self, turns: usize) -> Self {
        self.search.turns = turns;
        self
    }

    fn draw(&self, mut moment: Moment) {
        let filmed = moment
            .actions
            .split_off(moment.actions.len() + 1 - self.search.turns);
        let mut player = Player::at(&moment, self.size);
        player.type_keys(self.keys);
        if filmed.is_empty() {
            picture::save(self.name, player.screen());
            return;
        }

        let mut frames = Vec::new();
        for action in &filmed {
            frames.push(still(&mut player, TURN_PAUSE));
            frames.extend(player.film(action));
        }
        frames.push(still(&mut player, LAST_PAUSE));
        picture::save_animation(self.name, &frames);
    }
}

fn still(player: &mut Player, duration: Duration) -> AnimationFrame {
    let screen = player.screen().clone();
    AnimationFrame { screen, duration }
}

pub fn draw_all() {
    let mut pictures = vec![
        Picture::new("play", SMALL, rating::action).animated(ANIMATION_TURNS),
        Picture::new("blow", LARGE, rating::guardians_blow),
        Picture::new("dashboard-80x24", SMALL, rating::whole_fight),
        Picture::new("look", LARGE, rating::encounter).after_typing("x"),
        Picture::new("log-search", SMALL, rating::long_log).after_typing("m/gold"),
    ];
    for id in REGIONS {
        pictures.push(Picture::new(id, LARGE, move |turn| {
            rating::region(turn, id)
        }));
    }

    let searches: Vec<&Search> = pictures.iter().map(|picture| &picture.search).collect();
    for (picture, moment) in pictures.iter().zip(runs::best_moments(&searches, SEEDS)) {
        let name = picture.name;
        picture.draw(moment.unwrap_or_else(|| panic!("no run has a moment for `{name}`")));
    }
    draw_review();
}

/// Draws the review of the first death at a guardian's hands in which it finds several mistakes.
fn draw_review() {
    let config = runs::default_config();
    for death in (1..=SEEDS).filter_map(|seed| runs::death(seed, &config)) {
        let mut player = Player::at(&death, LARGE);
        player.type_keys("W");
        let text = player.screen().contents();
        if text.contains("mistake 1 of") && text.contains("T Old Tallow") {
            picture::save("review", player.screen());
            return;
        }
    }
    panic!("no review finds several mistakes");
}
