//! A program on a real pseudo-terminal, and the screen that it has drawn.
#![allow(dead_code, reason = "each test program uses a part of it")]

use std::os::fd::BorrowedFd;
use std::process::Command;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);
const GLANCE: Duration = Duration::from_millis(5);

pub struct Pty {
    /// `None` once the window has been closed.
    master: Option<Box<dyn MasterPty + Send>>,
    child: Box<dyn Child + Send + Sync>,
    parser: vt100::Parser,
    /// What has come of a frame that is not whole yet.
    unshown: Vec<u8>,
    /// As the Linux console does.
    pub lacks_alternate_screen: bool,
}

impl Pty {
    pub fn spawn(command: &Command, size: (u16, u16)) -> Self {
        Self::open(command, size, true)
    }

    /// Not as the controlling terminal, so that closing it sends no signal.
    pub fn spawn_detached(command: &Command, size: (u16, u16)) -> Self {
        Self::open(command, size, false)
    }

    fn open(command: &Command, (cols, rows): (u16, u16), controlling: bool) -> Self {
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.cwd(
            command
                .get_current_dir()
                .map_or_else(std::env::temp_dir, Into::into),
        );
        builder.set_controlling_tty(controlling);
        builder.env_clear();
        builder.env("PATH", std::env::var_os("PATH").unwrap_or_default());
        for (name, value) in [
            ("TERM", "xterm-256color"),
            ("COLORTERM", "truecolor"),
            ("LANG", "C.UTF-8"),
        ] {
            builder.env(name, value);
        }
        builder.env("USER", "Ada");
        for (name, value) in command.get_envs() {
            builder.env(name, value.unwrap_or_default());
        }
        let pair = native_pty_system()
            .openpty(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
        let parser = vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0);
        Self {
            child: pair.slave.spawn_command(builder).unwrap(),
            master: Some(pair.master),
            parser,
            unshown: Vec::new(),
            lacks_alternate_screen: false,
        }
    }

    fn fd(&self) -> Option<BorrowedFd<'_>> {
        // SAFETY: the master owns the descriptor, and outlives this borrow of `self`.
        Some(unsafe { BorrowedFd::borrow_raw(self.master.as_ref()?.as_raw_fd()?) })
    }

    /// Takes in what comes within `time`. False if nothing did.
    pub fn read(&mut self, time: Duration) -> bool {
        let mut bytes = [0; 16 * 1024];
        let timeout = Timespec::try_from(time).unwrap();
        let read = |fd| match poll(
            &mut [PollFd::from_borrowed_fd(fd, PollFlags::IN)],
            Some(&timeout),
        ) {
            Ok(1) => rustix::io::read(fd, &mut bytes)
                .ok()
                .filter(|&count| count > 0),
            _ => Some(0),
        };
        // With one end closed there is nothing to wait on.
        let count = self.fd().and_then(read).unwrap_or_else(|| {
            std::thread::sleep(time.min(Duration::from_millis(1)));
            0
        });
        self.unshown.extend(&bytes[..count]);
        let last = |mark: &[u8]| memchr::memmem::rfind(&self.unshown, mark);
        let unfinished = last(b"\x1b[?2026h").filter(|&begun| Some(begun) > last(b"\x1b[?2026l"));
        let bytes: Vec<u8> = self
            .unshown
            .drain(..unfinished.unwrap_or(self.unshown.len()))
            .collect();
        if self.lacks_alternate_screen {
            self.parser.process(
                String::from_utf8_lossy(&bytes)
                    .replace("[?1049", "[?9999")
                    .as_bytes(),
            );
        } else {
            self.parser.process(&bytes);
        }
        count > 0
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        let mut bytes = keys.as_bytes();
        while !bytes.is_empty() {
            bytes = &bytes[rustix::io::write(self.fd().unwrap(), bytes).unwrap()..];
        }
        self
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn text(&self) -> String {
        self.screen().contents()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.text().contains(text)
    }

    /// A number of the stats bar, such as that after "Turn".
    pub fn stat(&self, label: &str) -> Option<u64> {
        let text = self.text();
        let bar = text
            .lines()
            .find(|line| line.contains("Depth ") && line.contains("HP "))?;
        bar.split_once(&format!("{label} "))?
            .1
            .split([' ', '/'])
            .next()?
            .parse()
            .ok()
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !is_so(self) {
            assert!(
                Instant::now() < deadline,
                "waited in vain for {what}:\n{}",
                self.text()
            );
            self.read(GLANCE);
        }
        self
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.until(text, |pty| pty.shows(text))
    }

    #[track_caller]
    pub fn expect_turn(&mut self, turn: u64) -> &mut Self {
        self.until(&format!("turn {turn}"), |pty| {
            pty.stat("Turn") == Some(turn)
        })
    }

    /// Reads until nothing has come for `quiet`.
    pub fn settle(&mut self, quiet: Duration) -> &mut Self {
        while self.read(quiet) {}
        self
    }

    pub fn signal(&mut self, signal: Signal) {
        kill_process(
            Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap(),
            signal,
        )
        .unwrap();
    }

    /// To the job that a shell is running.
    pub fn signal_foreground(&mut self, signal: Signal) {
        let leader = self
            .master
            .as_ref()
            .unwrap()
            .process_group_leader()
            .unwrap();
        kill_process(Pid::from_raw(leader).unwrap(), signal).unwrap();
    }

    pub fn close_window(&mut self) {
        self.master = None;
    }

    pub fn is_running(&mut self) -> bool {
        self.child.try_wait().is_ok_and(|status| status.is_none())
    }

    /// Waits for the end, and reads the last of the output.
    #[track_caller]
    pub fn exit_code(&mut self) -> u32 {
        self.until("the exit", |pty| !pty.is_running())
            .settle(GLANCE);
        let status = self.child.wait().unwrap();
        if status.signal().is_some() {
            128
        } else {
            status.exit_code()
        }
    }

    /// The other screen, a hidden cursor, paste mode, the mouse and raw mode: whether each is on.
    pub fn modes(&self) -> [bool; 5] {
        let screen = self.screen();
        let cooked = tcgetattr(self.fd().unwrap())
            .unwrap()
            .local_modes
            .contains(LocalModes::ICANON | LocalModes::ECHO);
        let mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
        [
            screen.alternate_screen(),
            screen.hide_cursor(),
            screen.bracketed_paste(),
            mouse,
            !cooked,
        ]
    }

    #[track_caller]
    pub fn assert_restored(&mut self) {
        self.until("the terminal to be restored", |pty| {
            pty.modes() == [false; 5]
        });
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if self.is_running() {
            self.signal(Signal::KILL);
            _ = self.child.wait();
        }
    }
}
