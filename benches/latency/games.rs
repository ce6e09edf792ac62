//! The games that are measured, and how to start, walk in and leave each.

use std::path::{Path, PathBuf};
use std::time::Instant;

use portable_pty::CommandBuilder;
use undercroft::internals::bot::{Bot, BotStyle};
use undercroft::internals::config::test_rules;
use undercroft::internals::game::{Action, Cheat, Events, Setup};
use undercroft::internals::session::{Autosave, Run};
use undercroft::internals::store::{DataDir, Disk, RunIdentity};

/// About the length of a won game of `amulet`.
const WHOLE_RUN_TURNS: u64 = 12_000;

pub struct MeasuredGame {
    pub name: &'static str,
    program: PathBuf,
    /// The word `ROUND` in these stands for the number of the round.
    arguments: String,
    /// The text of a title screen, if the game has one that waits for a key.
    pub title_text: Option<&'static str>,
    /// Text that shows with the first map.
    pub ready_text: &'static str,
    pub walkable_glyphs: &'static str,
    pub quit_keys: &'static str,
    /// A data folder that is kept from round to round.
    pub saved_run: Option<PathBuf>,
}

impl MeasuredGame {
    pub fn command(&self, round: usize, home: &Path) -> CommandBuilder {
        let mut command = CommandBuilder::new(&self.program);
        command.args(
            self.arguments
                .replace("ROUND", &round.to_string())
                .split_whitespace(),
        );
        command.cwd(home);
        command.env_clear();
        for (name, value) in [
            ("TERM", "xterm-256color"),
            ("COLORTERM", "truecolor"),
            ("LANG", "C.UTF-8"),
            ("PATH", "/usr/bin:/bin:/usr/games"),
            ("NETHACKOPTIONS", "!legacy,!news,pettype:none,color,time"),
        ] {
            command.env(name, value);
        }
        command.env("HOME", home);
        command.env(
            "UNDERCROFT_DATA_DIR",
            self.saved_run.as_deref().unwrap_or(home),
        );
        command
    }
}

/// Returns the games that are installed. The first is the baseline for the ratios.
pub fn installed(scratch: &Path) -> Vec<MeasuredGame> {
    let undercroft = |name, arguments: &str| MeasuredGame {
        name,
        program: env!("CARGO_BIN_EXE_undercroft").into(),
        arguments: format!("--name Bench {arguments}"),
        title_text: None,
        ready_text: "Turn ",
        walkable_glyphs: "·░+<>*!?\"',`",
        quit_keys: "\x03",
        saved_run: None,
    };
    let mut all = vec![
        nethack(),
        undercroft("Undercroft", "--seed ROUND"),
        undercroft(
            "  floor 13",
            "--seed ROUND --wizard --depth 13 --set spawn.count=0",
        ),
        undercroft("  amulet", "--seed ROUND --rules amulet"),
        undercroft(
            "  amulet, a cave",
            "--seed ROUND --rules amulet --set generators.order=cave",
        ),
        undercroft(
            "  250 x 250",
            "--seed ROUND --set dungeon.width=250 --set dungeon.height=250",
        ),
        MeasuredGame {
            saved_run: Some(long_run(scratch, WHOLE_RUN_TURNS)),
            ..undercroft("  12,000 turns", "")
        },
        MeasuredGame {
            saved_run: Some(long_run(scratch, 10 * WHOLE_RUN_TURNS)),
            ..undercroft("  120,000 turns", "")
        },
        boohu(),
        crawl(),
    ];
    if let Some(program) = std::env::var_os("UNDERCROFT_BASELINE") {
        all.push(MeasuredGame {
            program: std::fs::canonicalize(program).expect("UNDERCROFT_BASELINE names a file"),
            ..undercroft("The other version", "--seed ROUND")
        });
    }
    all.retain(|game| game.program.exists());
    all
}

fn nethack() -> MeasuredGame {
    MeasuredGame {
        name: "NetHack",
        program: "/usr/games/nethack-console".into(),
        arguments: "-u Bench-Val-hum-fem-law".to_owned(),
        title_text: None,
        ready_text: "Dlvl:1",
        walkable_glyphs: ".#<",
        quit_keys: "\x1b\x1b#quit\ryq \x1b\x1b\x1b",
        saved_run: None,
    }
}

fn boohu() -> MeasuredGame {
    MeasuredGame {
        name: "Boohu",
        program: "/usr/games/boohu".into(),
        arguments: "-n".to_owned(),
        title_text: Some("Press any key"),
        ready_text: "HP:",
        walkable_glyphs: ".\"",
        quit_keys: "",
        saved_run: None,
    }
}

fn crawl() -> MeasuredGame {
    let arguments = "-name Bench -species Mi -background Fi -seed 1 \
                     -extra-opt-last weapon=waraxe -extra-opt-last show_more=false";
    MeasuredGame {
        name: "Crawl",
        program: "/usr/games/crawl".into(),
        arguments: arguments.to_owned(),
        title_text: None,
        ready_text: "Health:",
        walkable_glyphs: ".",
        quit_keys: "",
        saved_run: None,
    }
}

/// Saves a run of `turns` turns, and returns its data folder. A hero who cannot die is sent from floor to floor, and the bot plays on each.
fn long_run(scratch: &Path, turns: u64) -> PathBuf {
    const STEPS_PER_FLOOR: u32 = 200;
    const FLOORS_VISITED: u32 = 22;
    /// A hero who gets deeper is sent back, so that the run is never won.
    const MAX_DEPTH: u32 = 24;

    let folder = scratch.join(turns.to_string());
    let setup = Setup {
        wizard: true,
        ..Setup::new("Bench", 1.into())
    };
    let rules = test_rules("rules = 'amulet'\nplayer.hp = 1000000\nhunger.enabled = false");
    let mut run = Run::start(rules, setup, RunIdentity::new("amulet"));
    let mut save = Autosave::open(&DataDir::new(&folder), "Bench", Disk::default()).unwrap();
    save.begin(&mut run);

    let mut bot = Bot::new(BotStyle::Skilled);
    let mut events = Vec::new();
    let mut step = 0;
    while run.view().turn() < turns {
        let action = if step % STEPS_PER_FLOOR == 0 || run.view().depth() > MAX_DEPTH {
            Action::Cheat(Cheat::Jump(1 + step / STEPS_PER_FLOOR % FLOORS_VISITED))
        } else {
            bot.next(run.view(), &events)
        };
        events = act_and_save(&mut run, &mut save, action);
        step += 1;
    }

    // The measurements are taken on the first floor.
    act_and_save(&mut run, &mut save, Action::Cheat(Cheat::Jump(1)));
    save.checkpoint(&mut run).unwrap();
    folder
}

/// Returns the action's events, or none if it is refused.
fn act_and_save(run: &mut Run, save: &mut Autosave, action: Action) -> Events {
    let Ok(events) = run.act(action) else {
        return Events::new();
    };
    save.record_step(run);
    save.maintain(run, Instant::now());
    events
}
