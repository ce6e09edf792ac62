//! Keys that come from a pipe or a file.
//!
//! Timing means nothing there, so Esc is always the Esc key, unless `[` follows it as in an arrow's
//! sequence. The end of a line is Enter.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::decode::{ESC, parse};
use super::wakeup::Wakeup;
use crate::input::{Input, Key, KeyCode};

/// The reader stays at most this many keys ahead of the game.
const MAX_WAITING_KEYS: usize = 1024;
/// What a pipe holds is read at once, so that a sequence is not cut after its Esc.
const READ_BUFFER_BYTES: usize = 1 << 16;
/// Bytes that make no key by this length are dropped.
const MAX_SEQUENCE_BYTES: usize = 4096;

/// Reads keys on a thread of its own, so that the game can save while it waits for the next.
pub struct PipedKeys {
    inputs: Receiver<Input>,
}

impl PipedKeys {
    pub fn new(source: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, inputs) = mpsc::sync_channel(MAX_WAITING_KEYS);
        std::thread::Builder::new().spawn(move || {
            let mut source = BufReader::with_capacity(READ_BUFFER_BYTES, source);
            while let Some(input) = read_input(&mut source) {
                if sender.send(input).is_err() {
                    return;
                }
            }
        })?;
        Ok(Self { inputs })
    }

    /// Returns the next key. After the last one, it returns [`Wakeup::Terminate`].
    pub fn wait(&mut self, deadline: Option<Instant>) -> Wakeup {
        let timeout = match deadline {
            Some(deadline) => deadline.saturating_duration_since(Instant::now()),
            None => Duration::MAX,
        };
        match self.inputs.recv_timeout(timeout) {
            Ok(input) => Wakeup::Input(input),
            Err(RecvTimeoutError::Timeout) => Wakeup::Timeout,
            Err(RecvTimeoutError::Disconnected) => Wakeup::Terminate,
        }
    }
}

/// Returns `None` at the end of the input. An input that cannot be read has ended too.
fn read_input(source: &mut BufReader<impl Read>) -> Option<Input> {
    let mut bytes = Vec::new();
    loop {
        let byte = *source.fill_buf().ok()?.first()?;
        source.consume(1);
        bytes.push(byte);

        // Only what has come already is looked at, since the writer may be waiting for an answer.
        match (&bytes[..], source.buffer().first()) {
            ([ESC], Some(b'[')) => continue,
            ([ESC], _) => return Some(Input::Key(Key::plain(KeyCode::Esc))),
            ([b'\r'], Some(b'\n')) => source.consume(1),
            ([b'\n'], _) => return Some(Input::Key(Key::plain(KeyCode::Enter))),
            _ => {}
        }
        let Some(parsed) = parse(&bytes) else {
            // The sequence is not complete yet. One that never ends is dropped.
            if bytes.len() > MAX_SEQUENCE_BYTES {
                bytes.clear();
            }
            continue;
        };
        if parsed.input.is_some() {
            return parsed.input;
        }
        // The sequence is complete, but means nothing to the game.
        bytes.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_arrives_and_then_the_end() {
        let mut keys = PipedKeys::new("i\x1bO\x1b\x1b[Aж\r\n\n\r\x1b".as_bytes()).unwrap();
        for name in "i esc O esc up ж enter enter enter esc".split(' ') {
            let key = name.parse().unwrap();
            assert_eq!(keys.wait(None), Wakeup::Input(Input::Key(key)), "{name}");
        }
        assert_eq!(keys.wait(None), Wakeup::Terminate);
    }
}
