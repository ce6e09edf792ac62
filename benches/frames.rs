//! Measures the time to make a floor, and the cost of the log's frames and searches as it grows.

use std::hint::black_box;
use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::layout::Rect;
use undercroft::internals::config::{ConfigSources, Settings, test_rules};
use undercroft::internals::input::Scroll;
use undercroft::internals::mapgen;
use undercroft::internals::screen::{
    Capabilities, Description, LogTail, LogView, Screen, Scrollback,
};
use undercroft::internals::text::{Log, LogRules, Message, MessageKind};
use undercroft::internals::ui::panes::LogPane;
use undercroft::internals::ui::{Renderer, Theme};

const DEPTHS: u64 = 26;
const FLOORS_PER_DEPTH: u64 = 100;
const FRAMES: u64 = 2000;
const QUERIES: [&str; 6] = ["e", "o", "hobgoblin", "you pick up 77", "dragon", "жук"];

/// How long some runs of one piece of work took.
struct Timing {
    median: Duration,
    longest: Duration,
}

/// Times `work`, which is called with each number below `runs`.
fn time(runs: u64, mut work: impl FnMut(u64)) -> Timing {
    let mut times = Vec::new();
    for run in 0..runs {
        let start = Instant::now();
        work(run);
        times.push(start.elapsed());
    }
    times.sort();
    Timing {
        median: times[times.len() / 2],
        longest: times[times.len() - 1],
    }
}

fn measure_floors() {
    for (name, config) in [
        ("default mix", ""),
        ("grid", "generators.order = 'grid'"),
        ("bsp", "generators.order = 'bsp'"),
        ("cave", "generators.order = 'cave'"),
    ] {
        let rules = test_rules(&format!("rules = 'amulet'\n{config}"));
        let Timing { median, longest } = time(DEPTHS * FLOORS_PER_DEPTH, |seed| {
            let depth = (seed % DEPTHS + 1) as u32;
            black_box(mapgen::generate_floor(&rules, &seed.into(), depth, 0));
        });
        println!("floor, {name:<12} median {median:>9.1?}  longest {longest:>9.1?}");
    }
}

/// Makes a log in which no two messages are alike, so that none are folded together.
fn log_with(message_count: u64) -> Log {
    let mut log = Log::default();
    for turn in 0..message_count {
        let (kind, text) = match turn % 3 {
            0 => (
                MessageKind::Wound,
                format!("The hobgoblin hits you for {turn}."),
            ),
            1 => (MessageKind::Gold, format!("You find {turn} gold.")),
            _ => (
                MessageKind::Items,
                format!("You pick up {turn} scrolls titled LUME NOXA (f)."),
            ),
        };
        log.push(Message {
            step: turn,
            turn,
            depth: 1,
            kind,
            text: text.into(),
            facts: Default::default(),
        });
    }
    log
}

fn terminal() -> Terminal<TestBackend> {
    Terminal::new(TestBackend::new(80, 24)).unwrap()
}

/// Returns the capabilities of a terminal that has no environment variables.
fn capabilities() -> Capabilities {
    Capabilities::detect(|_| None)
}

fn time_log_pane(log: &Log, settings: &Settings) -> Timing {
    let theme = Theme::new(settings, capabilities());
    let mut terminal = terminal();
    let tail = LogTail {
        log,
        rules: LogRules::default(),
        news_from: u64::MAX,
        anchor: None,
    };
    time(FRAMES, |_| {
        let pane = LogPane {
            tail,
            bordered: true,
            theme: &theme,
        };
        terminal
            .get_frame()
            .render_widget(pane, Rect::new(0, 19, 80, 5));
    })
}

/// Times frames of the log screen, paging up and down in the middle of the log.
fn time_log_screen(log: &Log, settings: &Settings) -> Timing {
    let rules = LogRules::default();
    let mut terminal = terminal();
    let mut renderer = Renderer::new(capabilities());
    let mut scrollback = Scrollback::at(log.entries().len() / 2, log, rules);

    time(FRAMES, |frame| {
        if frame % 2 == 0 {
            scrollback.scroll(Scroll::PageUp);
        } else {
            scrollback.scroll(Scroll::PageDown);
        }
        let description = Description {
            screen: Screen::Log(LogView {
                title: "Log".to_owned(),
                log,
                rules,
                scrollback: &scrollback,
            }),
            backdrop: None,
            hints: Vec::new(),
            sidebar_toggled: false,
            settings,
        };
        let report = renderer.draw(&mut terminal.get_frame(), &description);
        scrollback.window = report.window.expect("the log scrolls");
    })
}

fn time_searches(log: &Log) -> Timing {
    let rules = LogRules::default();
    let mut scrollback = Scrollback::at(log.entries().len() / 2, log, rules);
    time(QUERIES.len() as u64, |run| {
        scrollback.filter.set_query(QUERIES[run as usize]);
        scrollback.refresh(log, rules);
    })
}

fn measure_logs() {
    let settings = ConfigSources::default().load().config.settings;
    for message_count in [100, 1_000_000] {
        let log = log_with(message_count);
        let pane = time_log_pane(&log, &settings).median;
        let screen = time_log_screen(&log, &settings).median;
        let search = time_searches(&log).longest;
        println!(
            "{message_count:>9} messages: pane {pane:>7.1?}  full screen {screen:>7.1?}  \
             slowest search {search:>7.1?}"
        );
    }
}

fn main() {
    measure_floors();
    measure_logs();
}
