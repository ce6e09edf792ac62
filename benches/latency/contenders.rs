//! The games, and how to start, walk in and leave each.

use std::path::{Path, PathBuf};

use portable_pty::CommandBuilder;
use undercroft::internals::bot::{Bot, Style};
use undercroft::internals::config::test_rules;
use undercroft::internals::game::{Action, Cheat, Setup};
use undercroft::internals::session::{Autosave, Run};
use undercroft::internals::store::{DataDir, Disk, Identity};

/// About the length of a won game of `amulet`.
const WHOLE_RUN_TURNS: u64 = 12_000;

pub struct Contender {
    pub name: &'static str,
    program: PathBuf,
    arguments: String,
    /// Text that asks for a space before the map shows.
    pub title: Option<&'static str>,
    /// Text that shows with the first map.
    pub ready: &'static str,
    /// Glyphs that can be stepped on.
    pub ground: &'static str,
    pub quit: &'static str,
    /// A data folder that is kept from round to round.
    pub saved_run: Option<PathBuf>,
}

impl Contender {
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

pub fn all(scratch: &Path) -> Vec<Contender> {
    let undercroft = |name, arguments: &str| Contender {
        name,
        program: env!("CARGO_BIN_EXE_undercroft").into(),
        arguments: format!("--name Bench {arguments}"),
        title: None,
        ready: "Turn ",
        ground: "·░+<>*!?\"',`",
        quit: "\x03",
        saved_run: None,
    };
    let rival = |name, program: &str, arguments: &str, ready, ground, quit| Contender {
        name,
        program: Path::new("/usr/games").join(program),
        arguments: arguments.to_owned(),
        title: (program == "boohu").then_some("Press any key"),
        ready,
        ground,
        quit,
        saved_run: None,
    };
    let crawl = "-name Bench -species Mi -background Fi -seed 1 -extra-opt-last weapon=waraxe -extra-opt-last show_more=false";
    let mut all = vec![
        rival(
            "NetHack",
            "nethack-console",
            "-u Bench-Val-hum-fem-law",
            "Dlvl:1",
            ".#<",
            "\x1b\x1b#quit\ryq \x1b\x1b\x1b",
        ),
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
        Contender {
            saved_run: Some(long_run(scratch, WHOLE_RUN_TURNS)),
            ..undercroft("  12,000 turns", "")
        },
        Contender {
            saved_run: Some(long_run(scratch, 10 * WHOLE_RUN_TURNS)),
            ..undercroft("  120,000 turns", "")
        },
        rival("Boohu", "boohu", "-n", "HP:", ".\"", ""),
        rival("Crawl", "crawl", crawl, "Health:", ".", ""),
    ];
    all.retain(|contender| contender.program.exists());
    all
}

/// A hero who cannot die is sent from floor to floor, and the bot plays on each.
fn long_run(scratch: &Path, turns: u64) -> PathBuf {
    let folder = scratch.join(turns.to_string());
    let setup = Setup {
        wizard: true,
        ..Setup::new("Bench", 1.into())
    };
    let mut run = Run::start(
        test_rules("player.hp = 1000000\nhunger.enabled = false"),
        setup,
        Identity::fresh("amulet"),
    );
    let mut save = Autosave::open(&DataDir::new(&folder), "Bench", Disk::default()).unwrap();
    save.begin(&mut run);
    let mut bot = Bot::new(Style::Skilled);
    let mut events = Vec::new();
    for step in 0.. {
        let is_done = run.view().turn() >= turns;
        let depth = if is_done { 1 } else { 1 + step / 200 % 22 };
        let jumps = is_done || step % 200 == 0 || run.view().depth() > 24;
        let action = if jumps {
            Action::Cheat(Cheat::Jump(depth))
        } else {
            bot.next(run.view(), &events)
        };
        events = run
            .act(action)
            .inspect(|_| save.record(&mut run))
            .unwrap_or_default();
        save.maintain(&mut run);
        if is_done {
            break;
        }
    }
    save.checkpoint(&mut run).unwrap();
    folder
}
