//! Turns a panic into a report on disk and a plain message, after the terminal has been restored.

use std::backtrace::Backtrace;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::mpsc;

use crate::store::{DataDir, Disk};

/// A panic that was caught. It displays as what a bug report should include.
#[derive(Debug, thiserror::Error)]
pub enum Crash {
    #[error("{}", .report.display())]
    Reported { report: PathBuf },
    /// The report could not be written, so the panic's message must do.
    #[error("this message ({})", .message.replace('\n', " "))]
    Unreported { message: String },
}

/// What the panic hook passes on.
#[derive(Default)]
struct PanicDetails {
    message: String,
    backtrace: String,
}

/// Runs `work`, and writes a report in the data folder if it panics.
///
/// `work` must own the terminal, so that unwinding restores it.
pub fn catch_crash<T>(data: &DataDir, work: impl FnOnce() -> T) -> Result<T, Crash> {
    let (sender, panics) = mpsc::channel();
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let details = PanicDetails {
            message: info.to_string(),
            backtrace: Backtrace::force_capture().to_string(),
        };
        // The receiver outlives this hook, and a hook must not panic in any case.
        let _ = sender.send(details);
    }));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    panic::set_hook(usual_hook);

    result.map_err(|_| write_report(panics.try_iter().last().unwrap_or_default(), data))
}

fn write_report(details: PanicDetails, data: &DataDir) -> Crash {
    let PanicDetails { message, backtrace } = details;
    let text = format!(
        "undercroft {} on {}\n{message}\n\n{backtrace}",
        env!("CARGO_PKG_VERSION"),
        std::env::consts::OS
    );
    let report = data.path().join("crash.txt");
    match Disk::default().replace(&report, text.as_bytes()) {
        Ok(()) => Crash::Reported { report },
        Err(_) => Crash::Unreported { message },
    }
}

#[cfg(all(test, unix))]
#[path = "../../../tests/support/pty.rs"]
mod pty;

#[cfg(all(test, unix))]
mod tests {
    use std::process::Command;

    use super::pty::Pty;
    use super::*;
    use crate::terminal::Console;

    const CHILD_DATA: &str = "UNDERCROFT_TEST_PANIC_IN";

    /// The test starts itself again on a terminal of its own, and panics there.
    #[test]
    fn a_panic_gives_the_terminal_back_and_leaves_a_report() {
        if let Some(data) = std::env::var_os(CHILD_DATA) {
            let crash = catch_crash(&DataDir::new(data.as_ref()), || {
                let mut console = Console::open(true).unwrap();
                console.wait(None).unwrap();
                panic!("on purpose");
            });
            println!("See {}", crash.unwrap_err());
            return;
        }
        let data = tempfile::tempdir().unwrap();
        let mut command = Command::new(std::env::current_exe().unwrap());
        command
            .args(["a_panic_gives_the_terminal_back", "--nocapture"])
            .env(CHILD_DATA, data.path());
        let mut child = Pty::spawn(&command, (200, 24));
        child.wait_until("the terminal to be taken", |child| {
            child.screen().alternate_screen()
        });
        child.send("x");
        assert_eq!(child.exit_code(), 0);
        child.assert_restored();
        child.expect("crash.txt");
        let report = std::fs::read_to_string(data.path().join("crash.txt")).unwrap();
        assert!(report.contains("on purpose"));
    }
}
