//! Waits on the keyboard and on signals with one `poll`.
//!
//! Not through crossterm's reader: that spins for ever once the terminal is gone, and loses the
//! number pad's 5.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{self, Signal};
use rustix::stdio::{stdin, stdout};
use rustix::termios::{QueueSelector, tcflush};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::{flag, low_level};

use super::Happening;
use super::decode::Decoder;
use crate::app::Input;

const ENDING: [i32; 4] = [SIGTERM, SIGHUP, SIGINT, SIGQUIT];
/// After an ending signal the process is gone within this, even if it is stuck writing to a
/// terminal that no longer reads. The journal has every turn by then.
const LAST_RESORT: Duration = Duration::from_millis(850);

#[derive(Default)]
struct Flags {
    terminate: Arc<AtomicBool>,
    suspend: Arc<AtomicBool>,
    resized: Arc<AtomicBool>,
    woken: Arc<AtomicBool>,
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
        let (flags, (bell, ear)) = (Flags::default(), UnixStream::pair()?);
        bell.set_nonblocking(true)?;
        let ending = ENDING.map(|signal| (signal, &flags.terminate));
        for (signal, flag) in
            ending.into_iter().chain([(SIGTSTP, &flags.suspend), (SIGWINCH, &flags.resized), (SIGCONT, &flags.resized)])
        {
            flag::register(signal, Arc::clone(flag))?;
            low_level::pipe::register(signal, bell.try_clone()?)?;
        }
        start_last_resort()?;
        Ok(Self {
            flags,
            bell: Arc::new(bell),
            ear,
            decoder: Decoder::default(),
            gives_up_at: None,
            queue: VecDeque::new(),
        })
    }

    pub fn waker(&self) -> impl Fn() + Send + use<> {
        let (woken, bell) = (Arc::clone(&self.flags.woken), Arc::clone(&self.bell));
        move || {
            woken.store(true, Ordering::SeqCst);
            _ = (&*bell).write(&[0]);
        }
    }

    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Happening> {
        let mut has_polled = false;
        loop {
            let Flags { terminate, suspend, resized, woken } = &self.flags;
            let signalled = [
                (terminate, Happening::Terminate),
                (suspend, Happening::Suspend),
                (resized, Happening::Resized),
                (woken, Happening::Woken),
            ];
            let signalled = signalled
                .into_iter()
                .find_map(|(flag, happening)| flag.swap(false, Ordering::SeqCst).then_some(happening));
            if let Some(happening) = signalled.or_else(|| self.queue.pop_front().map(Happening::Input)) {
                return Ok(happening);
            }
            if has_polled && deadline.is_some_and(|deadline| deadline <= Instant::now()) {
                return Ok(Happening::Timeout);
            }
            self.poll(deadline.into_iter().chain(self.gives_up_at).min())?;
            has_polled = true;
        }
    }

    fn poll(&mut self, deadline: Option<Instant>) -> io::Result<()> {
        let timeout = deadline.and_then(|at| Timespec::try_from(at.saturating_duration_since(Instant::now())).ok());
        let mut sources = [PollFd::from_borrowed_fd(stdin(), PollFlags::IN), PollFd::new(&self.ear, PollFlags::IN)];
        match poll(&mut sources, timeout.as_ref()) {
            Err(Errno::INTR) => return Ok(()),
            result => result?,
        };
        let [keyboard, rung] = sources.map(|source| !source.revents().is_empty());
        let mut bytes = [0; 1024];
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
            self.gives_up_at = self.decoder.patience().map(|patience| Instant::now() + patience);
        } else if self.gives_up_at.take_if(|at| *at <= Instant::now()).is_some() {
            self.decoder.give_up(&mut self.queue);
        }
        Ok(())
    }

    pub fn has_input(&self) -> bool {
        !self.queue.is_empty()
    }

    pub fn drop_input(&mut self) {
        self.queue.clear();
        (self.decoder, self.gives_up_at) = (Decoder::default(), None);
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
        if self.flags.terminate.load(Ordering::SeqCst) { Err(io::ErrorKind::Interrupted.into()) } else { Ok(has_shell) }
    }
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
            Err(Errno::AGAIN) => _ = poll(&mut [PollFd::from_borrowed_fd(stdout(), PollFlags::OUT)], None),
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}

pub fn capture_mouse(capture: bool) -> io::Result<()> {
    write(if capture { b"\x1b[?1000h\x1b[?1003h\x1b[?1006h" } else { b"\x1b[?1006l\x1b[?1003l\x1b[?1000l" })
}
