//! The terminal on Unix. It waits on the keyboard and on signals at once.
//!
//! It does not use crossterm's reader, which spins for ever once the terminal is gone, and loses the
//! number pad's 5.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use rustix::event::{
    FdSetElement, FdSetIter, PollFd, PollFlags, Timespec, fd_set_insert, fd_set_num_elements, poll,
    select,
};
use rustix::io::Errno;
use rustix::process::{self, Signal};
use rustix::stdio::{stdin, stdout};
use rustix::termios::{OptionalActions, OutputModes, QueueSelector, tcflush, tcgetattr, tcsetattr};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::{flag, low_level};

use super::decode::Decoder;
use super::kind::{TerminalKind, TerminalUse};
use super::modes::{self, AltSetting};
use super::wakeup::Wakeup;
use crate::input::Input;

const ENDING_SIGNALS: [i32; 4] = [SIGTERM, SIGHUP, SIGINT, SIGQUIT];
/// After an ending signal, the watchdog gives the game this long to exit by itself. The game may be stuck
/// writing to a terminal that no longer reads, but the journal has every turn by then.
const EXIT_GRACE_PERIOD: Duration = Duration::from_millis(800);
/// The watchdog then gives the terminal this long to take the bytes that restore it.
const RESTORE_GRACE_PERIOD: Duration = Duration::from_millis(100);

const READ_BUFFER_BYTES: usize = 1024;

/// The reasons to wake up that signal handlers and other threads can give.
#[derive(Default)]
struct WakeupFlags {
    terminate: Arc<AtomicBool>,
    suspend: Arc<AtomicBool>,
    continued: Arc<AtomicBool>,
    resized: Arc<AtomicBool>,
    waker_called: Arc<AtomicBool>,
}

impl WakeupFlags {
    /// Clears the most urgent flag that is set, and returns what it stands for.
    fn take(&self) -> Option<Wakeup> {
        let by_urgency = [
            (&self.terminate, Wakeup::Terminate),
            (&self.suspend, Wakeup::Suspend),
            (&self.continued, Wakeup::Continued),
            (&self.resized, Wakeup::Resized),
            (&self.waker_called, Wakeup::WakerCalled),
        ];
        for (flag, wakeup) in by_urgency {
            if flag.swap(false, Ordering::SeqCst) {
                return Some(wakeup);
            }
        }
        None
    }
}

/// The terminal's input on Unix.
pub struct Platform {
    usage: TerminalUse,
    flags: WakeupFlags,
    /// Whoever sets a flag also writes a byte here. That makes `wake_reader` readable, which ends a wait.
    wake_writer: Arc<UnixStream>,
    wake_reader: UnixStream,
    decoder: Decoder,
    /// Whether Alt sent Esc before the game turned that on, so that it can be restored. The
    /// watchdog, which restores the terminal if the game hangs, shares it.
    alt_before: Arc<OnceLock<AltSetting>>,

    /// Inputs that have been decoded and not yet returned.
    inputs: VecDeque<Input>,
}

impl Platform {
    pub fn new(terminal: TerminalKind, usage: TerminalUse) -> io::Result<Self> {
        let flags = WakeupFlags::default();
        let (wake_writer, wake_reader) = UnixStream::pair()?;
        wake_writer.set_nonblocking(true)?;

        for signal in ENDING_SIGNALS {
            wake_on_signal(signal, &flags.terminate, &wake_writer)?;
        }
        wake_on_signal(SIGTSTP, &flags.suspend, &wake_writer)?;
        wake_on_signal(SIGWINCH, &flags.resized, &wake_writer)?;
        wake_on_signal(SIGCONT, &flags.continued, &wake_writer)?;
        let alt_before = Arc::default();
        start_exit_watchdog(usage, Arc::clone(&alt_before))?;

        Ok(Self {
            usage,
            flags,
            wake_writer: Arc::new(wake_writer),
            wake_reader,
            decoder: Decoder::new(terminal),
            alt_before,

            inputs: VecDeque::new(),
        })
    }

    pub fn waker(&self) -> impl Fn() + Send + Sync + use<> {
        let waker_called = Arc::clone(&self.flags.waker_called);
        let wake_writer = Arc::clone(&self.wake_writer);
        move || {
            waker_called.store(true, Ordering::SeqCst);
            // The write fails if the socket is full, and then the wait ends anyway.
            let _ = wake_writer.as_ref().write(&[0]);
        }
    }

    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Wakeup> {
        // The keyboard is read once even after the deadline, so that a busy game still sees its keys.
        let mut has_read = false;
        loop {
            if let Some(wakeup) = self.flags.take() {
                return Ok(wakeup);
            }
            if let Some(input) = self.inputs.pop_front() {
                return Ok(Wakeup::Input(input));
            }
            if has_read && has_passed(deadline) {
                return Ok(Wakeup::Timeout);
            }

            let earliest_deadline = [deadline, self.decoder.deadline()]
                .into_iter()
                .flatten()
                .min();
            self.read_once(earliest_deadline)?;
            has_read = true;
        }
    }

    /// Waits until there are bytes or the deadline passes, and decodes what has come.
    fn read_once(&mut self, deadline: Option<Instant>) -> io::Result<()> {
        // A signal can end the wait before the keyboard is looked at. So the keyboard is known to
        // be silent only up to the start of the wait.
        let checked_at = Instant::now();
        let [has_keys, was_woken] =
            wait_until_readable([stdin(), self.wake_reader.as_fd()], deadline)?;
        if was_woken {
            // The bytes mean nothing, and are read only to empty the socket.
            let _ = self.wake_reader.read(&mut [0; READ_BUFFER_BYTES]);
        }

        if has_keys {
            self.read_keyboard();
        } else {
            self.decoder.notice_silence(checked_at, &mut self.inputs);
        }
        Ok(())
    }

    fn read_keyboard(&mut self) {
        let mut buffer = [0; READ_BUFFER_BYTES];
        match rustix::io::read(stdin(), &mut buffer) {
            Err(Errno::INTR | Errno::AGAIN) => {}
            // A closed window shows as the end of input or an error, whether or not a SIGHUP comes.
            Ok(0) | Err(_) => self.flags.terminate.store(true, Ordering::SeqCst),
            Ok(count) => self
                .decoder
                .feed(&buffer[..count], Instant::now(), &mut self.inputs),
        }
        if let Some(setting) = self.decoder.first_alt_setting {
            self.alt_before.get_or_init(|| setting);
        }
    }

    pub fn has_input(&self) -> bool {
        !self.inputs.is_empty()
    }

    /// Throws away all input so far. The waiting bytes are still decoded: an escape sequence may have
    /// half arrived, and its second half would otherwise be read as keys.
    pub fn drop_input(&mut self) {
        let waiting_bytes = rustix::io::ioctl_fionread(stdin()).unwrap_or(0);
        for _ in 0..waiting_bytes.div_ceil(READ_BUFFER_BYTES as u64) {
            // The next wait meets and reports any lasting error.
            let _ = self.read_once(Some(Instant::now()));
        }
        self.inputs.clear();
    }

    /// Makes the terminal pass each key on at once.
    pub fn enter(&mut self) -> io::Result<()> {
        crossterm::terminal::enable_raw_mode()?;
        if self.usage == TerminalUse::Keys {
            // A screen reader gets ordinary lines, so `\n` must again be sent as `\r\n`.
            let mut settings = tcgetattr(stdin())?;
            settings.output_modes.insert(OutputModes::OPOST);
            tcsetattr(stdin(), OptionalActions::Now, &settings)?;
        }
        // After a suspend, the shell's SIGCONT has set this flag. The terminal has just been set
        // up, so it is cleared to avoid a second set-up.
        self.flags.continued.store(false, Ordering::SeqCst);
        Ok(())
    }

    /// Undoes the game's terminal modes. It ignores errors, since the terminal may be gone.
    pub fn leave(&mut self) {
        let _ = undo_modes(self.usage, &self.alt_before);

        // Without this, the shell would read the keys and mouse moves that were meant for the game.
        self.inputs.clear();
        let _ = tcflush(stdin(), QueueSelector::IFlush);
        let _ = crossterm::terminal::disable_raw_mode();
    }

    /// Stops the process until the shell resumes it. It returns false at once if there is no shell.
    pub fn suspend(&mut self) -> io::Result<bool> {
        // The group that leads a session has no shell above it, and nobody would ever resume it.
        let has_shell = process::getsid(None).is_ok_and(|session| session != process::getpgrp());
        if has_shell {
            // The whole group gets the signal, so that a script that started the game stops with it.
            process::kill_current_process_group(Signal::TSTP)?;
            // The game catches TSTP, which only sets its `suspend` flag. So STOP does the stopping,
            // and the flag is cleared once the shell has resumed the game.
            low_level::raise(SIGSTOP)?;
            self.await_continued_flag();
            self.flags.suspend.store(false, Ordering::SeqCst);
        }

        // The game may have been told to end while it was stopped.
        if self.flags.terminate.load(Ordering::SeqCst) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        Ok(has_shell)
    }

    /// Any thread may be the one that handles SIGCONT, so its flag can be set a little late. If it
    /// came after `enter` had cleared it, the terminal would be set up twice.
    fn await_continued_flag(&self) {
        const PATIENCE: Duration = Duration::from_millis(500);
        let deadline = Some(Instant::now() + PATIENCE);
        while !self.flags.continued.load(Ordering::SeqCst) && !has_passed(deadline) {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

fn has_passed(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| deadline <= Instant::now())
}

/// Makes `signal` set a flag and end the current wait.
fn wake_on_signal(
    signal: i32,
    wakeup_flag: &Arc<AtomicBool>,
    wake_writer: &UnixStream,
) -> io::Result<()> {
    flag::register(signal, Arc::clone(wakeup_flag))?;
    low_level::pipe::register(signal, wake_writer.try_clone()?)?;
    Ok(())
}

/// Waits until a source has bytes, a signal comes or the deadline passes, and says of each source whether it can be read.
/// It uses `select`, since the `poll` of macOS fails on `/dev/tty`.
fn wait_until_readable(
    sources: [BorrowedFd; 2],
    deadline: Option<Instant>,
) -> io::Result<[bool; 2]> {
    let time_left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
    let timeout = time_left.and_then(|time_left| Timespec::try_from(time_left).ok());

    let descriptors = sources.map(|source| source.as_raw_fd());
    let bound = descriptors[0].max(descriptors[1]) + 1;
    let mut set = vec![FdSetElement::default(); fd_set_num_elements(descriptors.len(), bound)];
    for descriptor in descriptors {
        fd_set_insert(&mut set, descriptor);
    }

    // SAFETY: both descriptors are borrowed, and so stay open.
    match unsafe { select(bound, Some(&mut set), None, None, timeout.as_ref()) } {
        Ok(_) => {
            Ok(descriptors.map(|descriptor| FdSetIter::new(&set).any(|ready| ready == descriptor)))
        }
        Err(Errno::INTR) => Ok([false; 2]),
        Err(error) => Err(error.into()),
    }
}

fn undo_modes(usage: TerminalUse, alt_before: &OnceLock<AltSetting>) -> io::Result<()> {
    match usage {
        TerminalUse::Screen => write(&modes::leave(alt_before.get().copied())?),
        TerminalUse::Keys => Ok(()),
    }
}

/// Starts a thread that ends the process if the game has not exited soon after an ending signal.
fn start_exit_watchdog(
    usage: TerminalUse,
    alt_before: Arc<OnceLock<AltSetting>>,
) -> io::Result<()> {
    let (signal_writer, mut signal_reader) = UnixStream::pair()?;
    for signal in ENDING_SIGNALS {
        low_level::pipe::register(signal, signal_writer.try_clone()?)?;
    }
    thread::Builder::new().spawn(move || {
        if signal_reader.read_exact(&mut [0]).is_ok() {
            thread::sleep(EXIT_GRACE_PERIOD);
            force_exit(usage, alt_before);
        }
    })?;
    Ok(())
}

/// Restores what it can of the terminal, and exits whatever fails.
fn force_exit(usage: TerminalUse, alt_before: Arc<OnceLock<AltSetting>>) {
    let _ = crossterm::terminal::disable_raw_mode();
    // The write gets a thread of its own, since it may never return.
    let _ = thread::Builder::new().spawn(move || undo_modes(usage, &alt_before));
    thread::sleep(RESTORE_GRACE_PERIOD);
    low_level::exit(1);
}

/// Writes straight to the terminal, since the standard library's buffer would cut a frame in two.
pub fn write(mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match rustix::io::write(stdout(), bytes) {
            Ok(count) => bytes = &bytes[count..],
            Err(Errno::INTR) => {}
            Err(Errno::AGAIN) => {
                // This waits for room. However the wait ends, the write is tried again.
                let mut terminal = [PollFd::from_borrowed_fd(stdout(), PollFlags::OUT)];
                let _ = poll(&mut terminal, None);
            }
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}
