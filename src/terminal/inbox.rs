//! Input that another thread reads from the console of Windows, and sends over a channel.
//!
//! This half of the work makes no call to Windows, so that it is tested on every system.

use std::collections::VecDeque;
use std::mem::take;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use super::decode::Decoder;
use super::kind::TerminalKind;
use super::wakeup::Wakeup;
use crate::input::Input;

/// In UTF-16, these units are the first half of a character that takes two.
const HIGH_SURROGATES: std::ops::Range<u16> = 0xd800..0xdc00;

/// What another thread can send to an [`Inbox`].
pub enum Delivery {
    /// These are keys and escape sequences as a terminal sends them, but in UTF-16.
    Text(Vec<u16>),
    Wakeup(Wakeup),
}

pub struct Inbox {
    sender: Sender<Delivery>,
    receiver: Receiver<Delivery>,
    /// The first half of a character whose second half has not come yet, or nothing.
    unfinished_text: Vec<u16>,
    decoder: Decoder,
    inputs: VecDeque<Input>,
    other_wakeups: VecDeque<Wakeup>,
}

impl Inbox {
    pub fn new(terminal: TerminalKind) -> Self {
        let (sender, receiver) = mpsc::channel();
        Self {
            sender,
            receiver,
            unfinished_text: Vec::new(),
            decoder: Decoder::new(terminal),
            inputs: VecDeque::new(),
            other_wakeups: VecDeque::new(),
        }
    }

    pub fn sender(&self) -> Sender<Delivery> {
        self.sender.clone()
    }

    pub fn wait(&mut self, deadline: Option<Instant>) -> Wakeup {
        // The channel is read once even after the deadline, so that a busy game still sees its keys.
        let mut has_read = false;
        loop {
            if let Some(wakeup) = self.other_wakeups.pop_front() {
                return wakeup;
            }
            if let Some(input) = self.inputs.pop_front() {
                return Wakeup::Input(input);
            }
            let now = Instant::now();
            if has_read && deadline.is_some_and(|deadline| deadline <= now) {
                return Wakeup::Timeout;
            }

            let deadlines = [deadline, self.decoder.deadline()];
            let timeout = match deadlines.into_iter().flatten().min() {
                Some(earliest) => earliest.saturating_duration_since(now),
                None => Duration::MAX,
            };
            match self.receiver.recv_timeout(timeout) {
                Ok(delivery) => self.accept(delivery),
                Err(_) => self
                    .decoder
                    .notice_silence(Instant::now(), &mut self.inputs),
            }
            has_read = true;
        }
    }

    fn accept(&mut self, delivery: Delivery) {
        match delivery {
            Delivery::Wakeup(wakeup) => self.other_wakeups.push_back(wakeup),
            Delivery::Text(more) => {
                let mut text = take(&mut self.unfinished_text);
                text.extend(more);
                let first_half = text.pop_if(|last| HIGH_SURROGATES.contains(last));
                self.unfinished_text.extend(first_half);

                let text = String::from_utf16_lossy(&text);
                self.decoder
                    .feed(text.as_bytes(), Instant::now(), &mut self.inputs);
            }
        }
    }

    pub fn has_input(&self) -> bool {
        !self.inputs.is_empty()
    }

    /// Throws away all input so far, and keeps the other wakeups.
    pub fn drop_input(&mut self) {
        while let Ok(delivery) = self.receiver.try_recv() {
            self.accept(delivery);
        }
        self.inputs.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Key, KeyCode};

    /// Sends each unit of UTF-16 by itself, as the console may.
    fn inbox_with(text: &str) -> Inbox {
        let inbox = Inbox::new(TerminalKind::Other);
        for unit in text.encode_utf16() {
            inbox.sender().send(Delivery::Text(vec![unit])).unwrap();
        }
        inbox
    }

    fn key(code: KeyCode) -> Wakeup {
        Wakeup::Input(Input::Key(Key::plain(code)))
    }

    #[test]
    fn a_paste_is_one_input_and_the_keys_around_it_are_keys() {
        let mut inbox = inbox_with("\x1b[E\x1b[200~hj𝄞\x1b[201~ж\x1b");
        assert_eq!(inbox.wait(None), key(KeyCode::Center));
        assert_eq!(
            inbox.wait(None),
            Wakeup::Input(Input::Paste("hj𝄞".to_owned()))
        );
        assert_eq!(inbox.wait(None), key(KeyCode::Char('ж')));
        assert_eq!(inbox.wait(None), key(KeyCode::Esc));
    }

    #[test]
    fn dropping_the_keys_keeps_a_resize() {
        let mut inbox = inbox_with("hjkl");
        inbox
            .sender()
            .send(Delivery::Wakeup(Wakeup::Resized))
            .unwrap();
        inbox.drop_input();
        assert!(!inbox.has_input());
        assert_eq!(inbox.wait(None), Wakeup::Resized);
        assert_eq!(inbox.wait(Some(Instant::now())), Wakeup::Timeout);
    }
}
