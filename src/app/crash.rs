//! Turns a panic into a report on disk and a plain message, after the terminal has been restored.

use std::backtrace::Backtrace;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc;

use crate::store::{DataDir, Disk};

/// `work` must own the terminal, so that unwinding restores it. The error says where the report is.
pub fn guarded<T>(data: &DataDir, work: impl FnOnce() -> T) -> Result<T, String> {
    let (sender, reports) = mpsc::channel();
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        _ = sender.send((info.to_string(), Backtrace::force_capture().to_string()))
    }));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    panic::set_hook(usual_hook);
    result.map_err(|_| {
        let (message, backtrace) = reports.try_iter().last().unwrap_or_default();
        let report = format!(
            "undercroft {} on {}\n{message}\n\n{backtrace}",
            env!("CARGO_PKG_VERSION"),
            std::env::consts::OS
        );
        let path = data.path().join("crash.txt");
        match Disk::default().replace(&path, report.as_bytes()) {
            Ok(()) => path.display().to_string(),
            Err(_) => format!("this message ({})", message.replace('\n', " ")),
        }
    })
}

#[cfg(all(test, unix))]
#[path = "../../tests/support/pty.rs"]
mod pty;

#[cfg(all(test, unix))]
mod tests {
    use std::process::Command;

    use super::pty::Pty;
    use super::*;
    use crate::terminal::Console;

    const CHILD_DATA: &str = "UNDERCROFT_TEST_PANIC_IN";

    /// It runs itself again on a terminal of its own, and panics there.
    #[test]
    fn a_panic_gives_the_terminal_back_and_leaves_a_report() {
        if let Some(data) = std::env::var_os(CHILD_DATA) {
            let crash = guarded(&DataDir::new(data.as_ref()), || {
                let mut console = Console::open(true).unwrap();
                _ = console.wait(None);
                panic!("on purpose");
            });
            return println!("See {}", crash.unwrap_err());
        }
        let data = tempfile::tempdir().unwrap();
        let mut command = Command::new(std::env::current_exe().unwrap());
        command
            .args(["a_panic_gives_the_terminal_back", "--nocapture"])
            .env(CHILD_DATA, data.path());
        let mut child = Pty::spawn(&command, (200, 24));
        child.until("the terminal to be taken", |child| {
            child.screen().alternate_screen()
        });
        child.send("x");
        assert_eq!(child.exit_code(), 0);
        child.assert_restored();
        child.expect("crash.txt");
        assert!(
            std::fs::read_to_string(data.path().join("crash.txt"))
                .unwrap()
                .contains("on purpose")
        );
    }
}
