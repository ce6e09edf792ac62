//! Turns a panic into a report on disk and a plain message, after the terminal has been restored.

use std::backtrace::Backtrace;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc;

use anyhow::anyhow;

use crate::store::{DataDir, Disk};

/// `work` must own the terminal, so that unwinding restores it.
pub fn guarded<T>(data: &DataDir, work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    let (sender, reports) = mpsc::channel();
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| _ = sender.send((info.to_string(), Backtrace::force_capture().to_string()))));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    panic::set_hook(usual_hook);
    result.unwrap_or_else(|_| {
        let (message, backtrace) = reports.try_iter().last().unwrap_or_default();
        let report = format!("undercroft {} on {}\n{message}\n\n{backtrace}", env!("CARGO_PKG_VERSION"), std::env::consts::OS);
        let path = data.path().join("crash.txt");
        let details = match Disk::default().replace(&path, report.as_bytes()) {
            Ok(()) => path.display().to_string(),
            Err(_) => format!("this message ({})", message.replace('\n', " ")),
        };
        let saves = data.path().join("saves");
        Err(anyhow!("the game has hit a bug. Your run is kept as last shown. A bug report needs {details} and your folder in {}", saves.display()))
    })
}
