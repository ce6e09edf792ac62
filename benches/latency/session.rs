//! One program on one pty.

use std::io::{Read, Write};
use std::os::fd::BorrowedFd;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

pub struct Session {
    pub screen: vt100::Parser,
    pub launched: Instant,
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    reader: Box<dyn Read + Send>,
    writer: Box<dyn Write + Send>,
}

impl Session {
    pub fn launch(command: CommandBuilder) -> Self {
        let pty = native_pty_system()
            .openpty(PtySize {
                rows: 24,
                cols: 80,
                ..PtySize::default()
            })
            .unwrap();
        let reader = pty.master.try_clone_reader().unwrap();
        let writer = pty.master.take_writer().unwrap();
        let launched = Instant::now();
        let child = pty.slave.spawn_command(command).unwrap();
        Self {
            screen: vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
            launched,
            child,
            master: pty.master,
            reader,
            writer,
        }
    }

    pub fn send(&mut self, keys: &str) {
        _ = self.writer.write_all(keys.as_bytes());
    }

    /// The next bytes and when they came, unless there is silence for `patience`.
    fn read(&mut self, patience: Duration) -> Option<(Instant, Vec<u8>)> {
        // SAFETY: `self.master` keeps the descriptor open for longer than this call.
        let descriptor = unsafe { BorrowedFd::borrow_raw(self.master.as_raw_fd()?) };
        let ready = poll(
            &mut [PollFd::new(&descriptor, PollFlags::IN)],
            Timespec::try_from(patience).ok().as_ref(),
        );
        let mut bytes = [0; 8192];
        let count = (ready == Ok(1))
            .then(|| self.reader.read(&mut bytes).ok())?
            .filter(|&count| count > 0)?;
        Some((Instant::now(), bytes[..count].to_vec()))
    }

    /// When the bytes came that put `text` on the screen.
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

    /// Reads until there is a pause. Returns when the last byte came, and how many there were.
    pub fn settle(&mut self, pause: Duration) -> Option<(Instant, usize)> {
        let chunks: Vec<(Instant, Vec<u8>)> = std::iter::from_fn(|| self.read(pause)).collect();
        chunks
            .iter()
            .for_each(|(_, bytes)| self.screen.process(bytes));
        Some((
            chunks.last()?.0,
            chunks.iter().map(|(_, bytes)| bytes.len()).sum(),
        ))
    }

    pub fn text(&self) -> String {
        self.screen.screen().contents()
    }

    fn proc_path(&self, file: &str) -> String {
        format!("/proc/{}/{file}", self.child.process_id().unwrap())
    }

    pub fn peak_memory_mib(&self) -> f64 {
        field(
            &std::fs::read_to_string(self.proc_path("status")).unwrap(),
            "VmHWM:",
        ) / 1024.0
    }

    /// How often any of its threads has gone to sleep.
    pub fn sleeps(&self) -> f64 {
        let threads = std::fs::read_dir(self.proc_path("task")).unwrap().flatten();
        let statuses =
            threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("status")).ok());
        statuses
            .map(|status| field(&status, "voluntary_ctxt_switches:"))
            .sum()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn field(status: &str, name: &str) -> f64 {
    let line = status.lines().find_map(|line| line.strip_prefix(name));
    line.and_then(|line| line.split_whitespace().next()?.parse().ok())
        .unwrap_or(0.0)
}
