//! Runs one game on a pseudo-terminal, and notes when its output arrives.

use std::io::{Read, Write};
use std::os::fd::BorrowedFd;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

pub const ROWS: u16 = 24;
pub const COLUMNS: u16 = 80;

/// The output that came before a pause.
pub struct Burst {
    pub ended: Instant,
    pub byte_count: usize,
}

pub struct GameProcess {
    pub screen: vt100::Parser,
    pub launched: Instant,
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    reader: Box<dyn Read + Send>,
    writer: Box<dyn Write + Send>,
}

impl GameProcess {
    pub fn launch(command: CommandBuilder) -> Self {
        let pty = native_pty_system()
            .openpty(PtySize {
                rows: ROWS,
                cols: COLUMNS,
                ..PtySize::default()
            })
            .unwrap();
        let reader = pty.master.try_clone_reader().unwrap();
        let writer = pty.master.take_writer().unwrap();
        let launched = Instant::now();
        let child = pty.slave.spawn_command(command).unwrap();
        Self {
            screen: vt100::Parser::new(ROWS.try_into().unwrap(), COLUMNS.try_into().unwrap(), 0),
            launched,
            child,
            master: pty.master,
            reader,
            writer,
        }
    }

    pub fn send(&mut self, keys: &str) {
        // The game may have exited already, while its keys for quitting are still being sent.
        let _ = self.writer.write_all(keys.as_bytes());
    }

    /// Returns when the next bytes came and what they were, unless there is silence for `timeout`.
    fn read(&mut self, timeout: Duration) -> Option<(Instant, Vec<u8>)> {
        // SAFETY: `self.master` keeps the descriptor open for longer than this call.
        let descriptor = unsafe { BorrowedFd::borrow_raw(self.master.as_raw_fd()?) };
        let ready = poll(
            &mut [PollFd::new(&descriptor, PollFlags::IN)],
            Timespec::try_from(timeout).ok().as_ref(),
        );
        if ready != Ok(1) {
            return None;
        }
        let mut buffer = [0; 8192];
        match self.reader.read(&mut buffer) {
            Ok(0) | Err(_) => None,
            Ok(count) => Some((Instant::now(), buffer[..count].to_vec())),
        }
    }

    /// Waits until the screen shows `text`, and returns when the bytes came that put it there.
    pub fn wait_for(&mut self, text: &str) -> Instant {
        loop {
            let (at, bytes) = self
                .read(Duration::from_secs(60))
                .unwrap_or_else(|| panic!("no `{text}` in:\n{}", self.text()));
            self.screen.process(&bytes);
            if self.text().contains(text) {
                return at;
            }
        }
    }

    /// Reads until there is a pause. Returns `None` if nothing came before it.
    pub fn settle(&mut self, pause: Duration) -> Option<Burst> {
        let mut output = Vec::new();
        let mut ended = None;
        while let Some((arrived, bytes)) = self.read(pause) {
            output.extend(bytes);
            ended = Some(arrived);
        }
        // The output is parsed only now, so that parsing is no part of the measured time.
        self.screen.process(&output);
        Some(Burst {
            ended: ended?,
            byte_count: output.len(),
        })
    }

    pub fn text(&self) -> String {
        self.screen.screen().contents()
    }

    fn proc_path(&self, file: &str) -> String {
        format!("/proc/{}/{file}", self.child.process_id().unwrap())
    }

    pub fn peak_memory_mib(&self) -> f64 {
        status_number(
            &std::fs::read_to_string(self.proc_path("status")).unwrap(),
            "VmHWM:",
        ) / 1024.0
    }

    /// Returns the time that the game's living threads have spent on a processor.
    pub fn cpu_time(&self) -> Duration {
        let nanoseconds = self
            .thread_files("schedstat")
            .filter_map(|stats| stats.split_whitespace().next()?.parse::<u64>().ok());
        Duration::from_nanos(nanoseconds.sum())
    }

    /// Returns how often the game's threads have gone to sleep.
    pub fn sleep_count(&self) -> f64 {
        self.thread_files("status")
            .map(|status| status_number(&status, "voluntary_ctxt_switches:"))
            .sum()
    }

    /// Reads the file of this name that `/proc` has for each of the game's threads.
    fn thread_files(&self, name: &str) -> impl Iterator<Item = String> {
        let threads = std::fs::read_dir(self.proc_path("task")).unwrap().flatten();
        threads.filter_map(move |thread| std::fs::read_to_string(thread.path().join(name)).ok())
    }
}

impl Drop for GameProcess {
    fn drop(&mut self) {
        // These fail only if the game has exited by itself.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Returns the number after `name` in a status file of `/proc`, or 0.
fn status_number(status: &str, name: &str) -> f64 {
    let line = status.lines().find_map(|line| line.strip_prefix(name));
    line.and_then(|line| line.split_whitespace().next()?.parse().ok())
        .unwrap_or(0.0)
}
