//! Runs a program on a real pseudo-terminal, and reads the screen that it draws.
#![allow(dead_code, reason = "each test program uses a part of it")]

use std::os::fd::BorrowedFd;
use std::process::Command;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};

/// Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(30);
const POLL_INTERVAL: Duration = Duration::from_millis(5);

// The game wraps a large frame in these marks, and a terminal shows nothing between them until the end.
const FRAME_START: &[u8] = b"\x1b[?2026h";
const FRAME_END: &[u8] = b"\x1b[?2026l";
/// `exit_code` returns this for a program that was ended by a signal.
const KILLED_BY_SIGNAL: u32 = 128;

/// Which of the terminal modes that the game uses are on.
#[derive(Debug, PartialEq)]
pub struct TerminalModes {
    alternate_screen: bool,
    hidden_cursor: bool,
    bracketed_paste: bool,
    mouse: bool,
    raw: bool,
}

impl TerminalModes {
    pub const ALL_ON: Self = Self {
        alternate_screen: true,
        hidden_cursor: true,
        bracketed_paste: true,
        mouse: true,
        raw: true,
    };
    const ALL_OFF: Self = Self {
        alternate_screen: false,
        hidden_cursor: false,
        bracketed_paste: false,
        mouse: false,
        raw: false,
    };
}

/// A running program and its terminal. Dropping it kills the program.
pub struct Pty {
    /// This is `None` once the window has been closed.
    master: Option<Box<dyn MasterPty + Send>>,
    child: Box<dyn Child + Send + Sync>,
    parser: vt100::Parser,
    /// What has come of a frame that is not whole yet.
    unfinished_frame: Vec<u8>,
    /// If this is set, the terminal ignores the switch to the alternate screen, as the Linux console does.
    pub lacks_alternate_screen: bool,
    /// If this is set, all further output is added to it.
    pub transcript: Option<String>,
}

impl Pty {
    /// Starts a program on a terminal with `size` columns and rows.
    pub fn spawn(command: &Command, size: (u16, u16)) -> Self {
        Self::open(isolated_command(command), size)
    }

    /// Starts a program on a terminal that is not its controlling one, so that closing it sends no signal.
    pub fn spawn_detached(command: &Command, size: (u16, u16)) -> Self {
        let mut builder = isolated_command(command);
        builder.set_controlling_tty(false);
        Self::open(builder, size)
    }

    fn open(builder: CommandBuilder, (cols, rows): (u16, u16)) -> Self {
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
            unfinished_frame: Vec::new(),
            lacks_alternate_screen: false,
            transcript: None,
        }
    }

    fn fd(&self) -> Option<BorrowedFd<'_>> {
        // SAFETY: the master owns the descriptor, and outlives this borrow of `self`.
        Some(unsafe { BorrowedFd::borrow_raw(self.master.as_ref()?.as_raw_fd()?) })
    }

    /// Waits up to `timeout` for output, puts it on the screen, and returns the number of bytes.
    pub fn read(&mut self, timeout: Duration) -> usize {
        let mut buffer = [0; 16 * 1024];
        let Some(count) = self.read_bytes(&mut buffer, timeout) else {
            // With one end closed there is nothing to wait on, so this keeps callers from spinning.
            std::thread::sleep(timeout.min(Duration::from_millis(1)));
            return 0;
        };
        if let Some(transcript) = &mut self.transcript {
            transcript.push_str(&String::from_utf8_lossy(&buffer[..count]));
        }
        self.unfinished_frame.extend(&buffer[..count]);
        self.show_whole_frames();
        count
    }

    /// Returns 0 if nothing came in time, and `None` if either end is closed.
    fn read_bytes(&self, buffer: &mut [u8], timeout: Duration) -> Option<usize> {
        let fd = self.fd()?;
        let timeout = Timespec::try_from(timeout).unwrap();
        let mut sources = [PollFd::from_borrowed_fd(fd, PollFlags::IN)];
        if poll(&mut sources, Some(&timeout)) != Ok(1) {
            return Some(0);
        }
        match rustix::io::read(fd, buffer) {
            Ok(0) | Err(_) => None,
            Ok(count) => Some(count),
        }
    }

    /// Puts the output on the screen, except for a frame whose end has not come.
    fn show_whole_frames(&mut self) {
        let last_start = memchr::memmem::rfind(&self.unfinished_frame, FRAME_START);
        let last_end = memchr::memmem::rfind(&self.unfinished_frame, FRAME_END);
        let whole_length = match last_start {
            Some(start) if last_end.is_none_or(|end| end < start) => start,
            _ => self.unfinished_frame.len(),
        };

        let mut bytes: Vec<u8> = self.unfinished_frame.drain(..whole_length).collect();
        if self.lacks_alternate_screen {
            // Mode 1049 is the alternate screen, and mode 9999 means nothing.
            bytes = String::from_utf8_lossy(&bytes)
                .replace("[?1049", "[?9999")
                .into_bytes();
        }
        self.parser.process(&bytes);
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        let mut bytes = keys.as_bytes();
        while !bytes.is_empty() {
            let written = rustix::io::write(self.fd().unwrap(), bytes).unwrap();
            bytes = &bytes[written..];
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

    /// Returns the number after a label of the stats bar, such as "Turn".
    pub fn stat(&self, label: &str) -> Option<u64> {
        let text = self.text();
        let bar = text
            .lines()
            .find(|line| line.contains("Depth ") && line.contains("HP "))?;
        let (_, after_label) = bar.split_once(&format!("{label} "))?;
        let number = after_label.split([' ', '/']).next()?;
        number.parse().ok()
    }

    /// Reads output until `is_done` says yes. If that takes too long, it panics and names `what`.
    #[track_caller]
    pub fn wait_until(
        &mut self,
        what: &str,
        mut is_done: impl FnMut(&mut Self) -> bool,
    ) -> &mut Self {
        let deadline = Instant::now() + TIMEOUT;
        while !is_done(self) {
            assert!(
                Instant::now() < deadline,
                "waited in vain for {what}:\n{}",
                self.text()
            );
            self.read(POLL_INTERVAL);
        }
        self
    }

    /// Waits until the screen shows `text`.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |pty| pty.shows(text))
    }

    #[track_caller]
    pub fn expect_turn(&mut self, turn: u64) -> &mut Self {
        self.wait_until(&format!("turn {turn}"), |pty| {
            pty.stat("Turn") == Some(turn)
        })
    }

    /// Reads until nothing has come for `quiet`.
    pub fn settle(&mut self, quiet: Duration) -> &mut Self {
        while self.read(quiet) > 0 {}
        self
    }

    pub fn signal(&mut self, signal: Signal) {
        let pid = self.child.process_id().unwrap();
        kill_process(Pid::from_raw(pid as i32).unwrap(), signal).unwrap();
    }

    /// Sends a signal to the job that a shell is running.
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
        self.wait_until("the exit", |pty| !pty.is_running())
            .settle(POLL_INTERVAL);
        let status = self.child.wait().unwrap();
        if status.signal().is_some() {
            KILLED_BY_SIGNAL
        } else {
            status.exit_code()
        }
    }

    pub fn modes(&self) -> TerminalModes {
        let screen = self.screen();
        let settings = tcgetattr(self.fd().unwrap()).unwrap();
        TerminalModes {
            alternate_screen: screen.alternate_screen(),
            hidden_cursor: screen.hide_cursor(),
            bracketed_paste: screen.bracketed_paste(),
            mouse: screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None,
            raw: !settings
                .local_modes
                .contains(LocalModes::ICANON | LocalModes::ECHO),
        }
    }

    #[track_caller]
    pub fn assert_restored(&mut self) {
        self.wait_until("the terminal to be restored", |pty| {
            pty.modes() == TerminalModes::ALL_OFF
        });
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if self.is_running() {
            self.signal(Signal::KILL);
            // This only reaps the process, so its result does not matter.
            let _ = self.child.wait();
        }
    }
}

/// Copies a command into a fixed environment, so that the developer's own settings cannot affect it.
fn isolated_command(command: &Command) -> CommandBuilder {
    let mut builder = CommandBuilder::new(command.get_program());
    builder.args(command.get_args());
    match command.get_current_dir() {
        Some(folder) => builder.cwd(folder),
        None => builder.cwd(std::env::temp_dir()),
    }

    builder.env_clear();
    builder.env("PATH", std::env::var_os("PATH").unwrap_or_default());
    builder.env("TERM", "xterm-256color");
    builder.env("COLORTERM", "truecolor");
    builder.env("LANG", "C.UTF-8");
    builder.env("USER", "Ada");
    for (name, value) in command.get_envs() {
        builder.env(name, value.unwrap_or_default());
    }
    builder
}
