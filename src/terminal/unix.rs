//! Waits on the keyboard and on signals at once.
//!
//! Not through crossterm's reader: that spins for ever once the terminal is gone, and loses the
//! number pad's 5.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rustix::event::{
    FdSetElement, FdSetIter, PollFd, PollFlags, Timespec, fd_set_insert, fd_set_num_elements, poll,
    select,
};
use rustix::io::Errno;
use rustix::process::{self, Signal};
use rustix::stdio::{stdin, stdout};
use rustix::termios::{QueueSelector, tcflush};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::{flag, low_level};

use super::decode::Decoder;
use super::modes;
use super::wakeup::Wakeup;
use crate::input::Input;

const ENDING: [i32; 4] = [SIGTERM, SIGHUP, SIGINT, SIGQUIT];
/// After an ending signal the process is gone within this, even if it is stuck writing to a
/// terminal that no longer reads. The journal has every turn by then.
const LAST_RESORT: Duration = Duration::from_millis(800);

const READ_SIZE: usize = 1024;

#[derive(Default)]
struct Flags {
    terminate: Arc<AtomicBool>,
    suspend: Arc<AtomicBool>,
    resized: Arc<AtomicBool>,
    continued: Arc<AtomicBool>,
    called: Arc<AtomicBool>,
}

pub struct Platform {
    flags: Flags,
    /// A byte written to the one makes the other end a wait.
    bell: Arc<UnixStream>,
    ear: UnixStream,
    decoder: Decoder,
    /// When the decoder stops waiting for the rest of a sequence.
    gives_up_at: Option<Instant>,
    queue: VecDeque<Input>,
}

impl Platform {
    pub fn new() -> io::Result<Self> {
        let flags = Flags::default();
        let (bell, ear) = UnixStream::pair()?;
        bell.set_nonblocking(true)?;
        let ending = ENDING.map(|signal| (signal, &flags.terminate));
        for (signal, flag) in ending.into_iter().chain([
            (SIGTSTP, &flags.suspend),
            (SIGWINCH, &flags.resized),
            (SIGCONT, &flags.continued),
        ]) {
            flag::register(signal, Arc::clone(flag))?;
            low_level::pipe::register(signal, bell.try_clone()?)?;
        }
        start_last_resort()?;
        Ok(Self {
            flags,
            bell: Arc::new(bell),
            ear,
            decoder: Decoder::new(std::env::var_os("TERM").is_some_and(|term| term == "linux")),
            gives_up_at: None,
            queue: VecDeque::new(),
        })
    }

    pub fn waker(&self) -> impl Fn() + Send + use<> {
        let called = Arc::clone(&self.flags.called);
        let bell = Arc::clone(&self.bell);
        move || {
            called.store(true, Ordering::SeqCst);
            _ = (&*bell).write(&[0]);
        }
    }

    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Wakeup> {
        let mut has_polled = false;
        loop {
            let Flags {
                terminate,
                suspend,
                continued,
                resized,
                called,
            } = &self.flags;
            let signalled = [
                (terminate, Wakeup::Terminate),
                (suspend, Wakeup::Suspend),
                (continued, Wakeup::Continued),
                (resized, Wakeup::Resized),
                (called, Wakeup::Called),
            ];
            let signalled = signalled
                .into_iter()
                .find_map(|(flag, wakeup)| flag.swap(false, Ordering::SeqCst).then_some(wakeup));
            if let Some(wakeup) = signalled.or_else(|| self.queue.pop_front().map(Wakeup::Input)) {
                return Ok(wakeup);
            }
            if has_polled && deadline.is_some_and(|deadline| deadline <= Instant::now()) {
                return Ok(Wakeup::Timeout);
            }
            self.poll(deadline.into_iter().chain(self.gives_up_at).min())?;
            has_polled = true;
        }
    }

    fn poll(&mut self, deadline: Option<Instant>) -> io::Result<()> {
        let [keyboard, rung] = readable([stdin(), self.ear.as_fd()], deadline)?;
        let mut bytes = [0; READ_SIZE];
        if rung {
            _ = self.ear.read(&mut bytes);
        }
        if keyboard {
            match rustix::io::read(stdin(), &mut bytes) {
                Err(Errno::INTR | Errno::AGAIN) => {}
                // This is how a closed window shows, whether or not a SIGHUP comes.
                Ok(0) | Err(_) => self.flags.terminate.store(true, Ordering::SeqCst),
                Ok(count) => self.decoder.feed(&bytes[..count], &mut self.queue),
            }
            self.gives_up_at = self
                .decoder
                .patience()
                .map(|patience| Instant::now() + patience);
        } else if self
            .gives_up_at
            .take_if(|at| *at <= Instant::now())
            .is_some()
        {
            self.decoder.give_up(&mut self.queue);
        }
        Ok(())
    }

    pub fn has_input(&self) -> bool {
        !self.queue.is_empty()
    }

    /// What has arrived is still decoded, so that the rest of a sequence is not taken for keys.
    pub fn drop_input(&mut self) {
        let waiting = rustix::io::ioctl_fionread(stdin()).unwrap_or(0);
        for _ in 0..waiting.div_ceil(READ_SIZE as u64) {
            _ = self.poll(Some(Instant::now()));
        }
        self.queue.clear();
    }

    /// Ignores errors, since the terminal may be gone.
    pub fn leave(&mut self) {
        _ = undo_modes(self.decoder.alt_sent_escape);
        // Or the shell would read the keys and mouse moves that were meant for the game.
        self.queue.clear();
        _ = tcflush(stdin(), QueueSelector::IFlush);
    }

    pub fn suspend(&mut self) -> io::Result<bool> {
        // The group that leads a session has no shell above it, and nobody would ever resume it.
        let has_shell = process::getsid(None).is_ok_and(|session| session != process::getpgrp());
        if has_shell {
            // The whole group, so that a script that started the game stops with it.
            process::kill_current_process_group(Signal::TSTP)?;
            low_level::raise(SIGSTOP)?;
            self.flags.suspend.store(false, Ordering::SeqCst);
        }
        if self.flags.terminate.load(Ordering::SeqCst) {
            Err(io::ErrorKind::Interrupted.into())
        } else {
            Ok(has_shell)
        }
    }
}

/// With `select`, since the `poll` of macOS fails on `/dev/tty`.
fn readable(sources: [BorrowedFd; 2], deadline: Option<Instant>) -> io::Result<[bool; 2]> {
    let timeout = deadline
        .and_then(|at| Timespec::try_from(at.saturating_duration_since(Instant::now())).ok());
    let numbers = sources.map(|source| source.as_raw_fd());
    let bound = numbers[0].max(numbers[1]) + 1;
    let mut set = vec![FdSetElement::default(); fd_set_num_elements(numbers.len(), bound)];
    for number in numbers {
        fd_set_insert(&mut set, number);
    }
    // SAFETY: both descriptors are borrowed, and so stay open.
    match unsafe { select(bound, Some(&mut set), None, None, timeout.as_ref()) } {
        Ok(_) => Ok(numbers.map(|number| FdSetIter::new(&set).any(|ready| ready == number))),
        Err(Errno::INTR) => Ok([false; 2]),
        Err(error) => Err(error.into()),
    }
}

fn undo_modes(alt_sent_escape: bool) -> io::Result<()> {
    capture_mouse(false)?;
    write(&modes::leave(alt_sent_escape)?)
}

fn start_last_resort() -> io::Result<()> {
    let (bell, mut ear) = UnixStream::pair()?;
    for signal in ENDING {
        low_level::pipe::register(signal, bell.try_clone()?)?;
    }
    let watch = move || {
        if ear.read_exact(&mut [0]).is_ok() {
            std::thread::sleep(LAST_RESORT);
            _ = crossterm::terminal::disable_raw_mode();
            // On a thread of its own, since this write may never return.
            _ = std::thread::Builder::new().spawn(|| undo_modes(false));
            std::thread::sleep(Duration::from_millis(100));
            low_level::exit(1);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

/// Past the standard library's buffer, which would cut a frame in two.
pub fn write(mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match rustix::io::write(stdout(), bytes) {
            Ok(count) => bytes = &bytes[count..],
            Err(Errno::INTR) => {}
            Err(Errno::AGAIN) => {
                _ = poll(
                    &mut [PollFd::from_borrowed_fd(stdout(), PollFlags::OUT)],
                    None,
                )
            }
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}

pub fn capture_mouse(capture: bool) -> io::Result<()> {
    write(if capture {
        b"\x1b[?1000h\x1b[?1003h\x1b[?1006h"
    } else {
        b"\x1b[?1006l\x1b[?1003l\x1b[?1000l"
    })
}
