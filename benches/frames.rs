//! The time to make a floor, and the cost of the log's frames and searches as the log grows.

use std::hint::black_box;
use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::layout::Rect;
use undercroft::internals::config::{Sources, test_rules};
use undercroft::internals::input::Scroll;
use undercroft::internals::mapgen;
use undercroft::internals::text::{Kind, Log, LogRules, Message};
use undercroft::internals::ui::overlays::Scrollback;
use undercroft::internals::ui::panes::LogPane;
use undercroft::internals::ui::{Capabilities, Theme};

/// The median and the longest of `runs` runs.
fn time(runs: u64, mut work: impl FnMut(u64)) -> (Duration, Duration) {
    let timed = |run| {
        let start = Instant::now();
        work(run);
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..runs).map(timed).collect();
    times.sort();
    (times[times.len() / 2], times[times.len() - 1])
}

fn floors() {
    for (name, config) in [
        ("default mix", ""),
        ("grid", "grid"),
        ("bsp", "bsp"),
        ("cave", "cave"),
    ] {
        let rules = test_rules(&if config.is_empty() {
            String::new()
        } else {
            format!("generators.order = '{config}'")
        });
        let (median, longest) = time(2600, |seed| {
            _ = black_box(mapgen::floor(&rules, &seed.into(), seed as u32 % 26 + 1, 0))
        });
        println!("floor, {name:<12} median {median:>9.1?}  longest {longest:>9.1?}");
    }
}

/// No two messages are alike, so nothing is folded.
fn log_of(messages: u64) -> Log {
    let mut log = Log::default();
    for turn in 0..messages {
        let (kind, text) = match turn % 3 {
            0 => (Kind::Wound, format!("The hobgoblin hits you for {turn}.")),
            1 => (Kind::Gold, format!("You find {turn} gold.")),
            _ => (
                Kind::Items,
                format!("You pick up {turn} scrolls titled LUME NOXA (f)."),
            ),
        };
        log.push(Message {
            step: turn,
            turn,
            depth: 1,
            kind,
            text: text.into(),
            gist: Default::default(),
        });
    }
    log
}

fn logs() {
    let theme = Theme::new(
        &Sources::default().load().config.settings,
        Capabilities::detect(|_| None),
    );
    let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
    for messages in [100, 1_000_000] {
        let log = log_of(messages);
        let rules = LogRules::default();
        let pane = || LogPane {
            log: &log,
            rules,
            step: messages,
            anchor: None,
            bordered: true,
            theme: &theme,
        };
        let (small, _) = time(2000, |_| {
            terminal
                .get_frame()
                .render_widget(pane(), Rect::new(0, 19, 80, 5))
        });
        let mut scrollback = Scrollback::at(messages as usize / 2, &log, rules);
        let (full, _) = time(2000, |run| {
            scrollback.scroll(if run % 2 == 0 {
                Scroll::PageUp
            } else {
                Scroll::PageDown
            });
            scrollback.draw(&mut terminal.get_frame(), "Log", &log, rules, &theme);
        });
        let queries = ["e", "o", "hobgoblin", "you pick up 77", "dragon", "жук"];
        let (_, search) = time(queries.len() as u64, |run| {
            scrollback.sieve.set_query(queries[run as usize]);
            scrollback.refresh(&log, rules);
        });
        println!(
            "{messages:>9} messages: pane {small:>7.1?}  full screen {full:>7.1?}  slowest search {search:>7.1?}"
        );
    }
}

fn main() {
    floors();
    logs();
}
