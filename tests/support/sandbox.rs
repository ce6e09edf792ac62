//! Runs the real binary with a config file and a data folder of its own.

use std::io::Read;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// A temporary folder with a config file, in which the game runs and keeps its data.
pub struct Sandbox(TempDir);

/// The exit code and the output of a command that has finished.
#[derive(Debug)]
pub struct CommandOutput {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    /// Makes a sandbox whose config file holds `config`.
    pub fn new(config: &str) -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        std::fs::write(sandbox.config_path(), config).unwrap();
        sandbox
    }

    pub fn config_path(&self) -> PathBuf {
        self.0.path().join("config.toml")
    }

    /// Returns the command that starts the game in this sandbox. `args` is split at spaces.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_undercroft"));
        command
            .args(args.split_whitespace())
            .current_dir(&self.0)
            .stdin(Stdio::null());
        command
            .env("UNDERCROFT_CONFIG", self.config_path())
            .env("UNDERCROFT_DATA_DIR", self.0.path().join("data"));
        command
    }

    pub fn run(&self, args: &str) -> CommandOutput {
        CommandOutput::of(&mut self.command(args))
    }

    /// Returns the output of a command that must succeed without a word on stderr.
    #[track_caller]
    pub fn output(&self, args: &str) -> String {
        let run = self.run(args);
        assert_eq!((run.code, run.err.as_str()), (0, ""), "{args}");
        run.out
    }

    /// Asserts that a command succeeds silently when its reader stops after one byte, as `| head -c 1` does.
    #[track_caller]
    pub fn assert_quiet_on_a_closed_pipe(&self, args: &str) {
        let mut child = self
            .command(args)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{args}: {output:?}"
        );
    }
}

impl CommandOutput {
    /// Runs a command to its end.
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}
