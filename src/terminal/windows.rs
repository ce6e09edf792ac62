//! The terminal on Windows. A thread reads the console's events through crossterm.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use crossterm::event::{
    self, Event, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use super::modes::{self, AltSetting};
use super::wakeup::Wakeup;
use crate::input::{Input, Key, KeyCode, MouseAction};

/// The terminal's input on Windows.
pub struct Platform {
    sender: Sender<Wakeup>,
    wakeups: Receiver<Wakeup>,
}

impl Platform {
    pub fn new() -> io::Result<Self> {
        #[cfg(windows)]
        if !crossterm::ansi_support::supports_ansi() {
            return Err(io::Error::other(
                "this console does not understand escape codes; use Windows Terminal",
            ));
        }
        let (sender, wakeups) = mpsc::channel();
        let console_sender = sender.clone();
        std::thread::Builder::new().spawn(move || forward_console_events(&console_sender))?;
        Ok(Self { sender, wakeups })
    }

    pub fn waker(&self) -> impl Fn() + Send + use<> {
        let sender = self.sender.clone();
        move || {
            // Sending fails only when nobody is left to wake.
            let _ = sender.send(Wakeup::WakerCalled);
        }
    }

    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Wakeup> {
        let timeout = match deadline {
            Some(deadline) => deadline.saturating_duration_since(Instant::now()),
            None => Duration::MAX,
        };
        match self.wakeups.recv_timeout(timeout) {
            Ok(wakeup) => Ok(wakeup),
            Err(RecvTimeoutError::Timeout) => Ok(Wakeup::Timeout),
            Err(RecvTimeoutError::Disconnected) => Ok(Wakeup::Terminate),
        }
    }

    /// Always says no, since a channel cannot be looked into. Each key then gets its own frame.
    pub fn has_input(&self) -> bool {
        false
    }

    /// Throws away all input so far, and keeps the other wakeups.
    pub fn drop_input(&mut self) {
        let others: Vec<Wakeup> = self
            .wakeups
            .try_iter()
            .filter(|wakeup| !matches!(wakeup, Wakeup::Input(_)))
            .collect();
        for wakeup in others {
            // This cannot fail, since `self` holds the receiver.
            let _ = self.sender.send(wakeup);
        }
    }

    /// Undoes the game's terminal modes. It ignores errors, since the terminal may be gone.
    pub fn leave(&mut self) {
        let _ = disable_mouse();
        if let Ok(bytes) = modes::leave(AltSetting::TurnOff) {
            let _ = write(&bytes);
        }
        self.drop_input();
    }

    /// Returns false, since no shell on Windows can stop and resume a program.
    pub fn suspend(&mut self) -> io::Result<bool> {
        Ok(false)
    }
}

/// Sends the console's events on, until the console or the receiver is gone.
fn forward_console_events(sender: &Sender<Wakeup>) {
    while let Ok(event) = event::read() {
        if let Some(wakeup) = translate_event(event)
            && sender.send(wakeup).is_err()
        {
            return;
        }
    }
    // Sending fails only when nobody is left to tell.
    let _ = sender.send(Wakeup::Terminate);
}

fn translate_event(event: Event) -> Option<Wakeup> {
    match event {
        Event::Resize(..) => Some(Wakeup::Resized),
        Event::Key(event) if event.kind != KeyEventKind::Release => {
            Some(Wakeup::Input(Input::Key(translate_key(event)?)))
        }
        Event::Paste(text) => Some(Wakeup::Input(Input::Paste(text))),
        Event::Mouse(event) => {
            let mouse = translate_mouse(event.kind)?;
            let position = Position::new(event.column, event.row);
            Some(Wakeup::Input(Input::Mouse(mouse, position)))
        }
        _ => None,
    }
}

fn translate_mouse(kind: MouseEventKind) -> Option<MouseAction> {
    match kind {
        MouseEventKind::Down(MouseButton::Left) => Some(MouseAction::Click),
        MouseEventKind::Down(MouseButton::Right) => Some(MouseAction::RightClick),
        MouseEventKind::Moved => Some(MouseAction::Hover),
        MouseEventKind::ScrollUp => Some(MouseAction::WheelUp),
        MouseEventKind::ScrollDown => Some(MouseAction::WheelDown),
        _ => None,
    }
}

fn translate_key(event: KeyEvent) -> Option<Key> {
    let ctrl = event.modifiers.contains(KeyModifiers::CONTROL);
    let alt = event.modifiers.contains(KeyModifiers::ALT);
    let shift = event.modifiers.contains(KeyModifiers::SHIFT);
    let code = match event.code {
        // AltGr comes as Ctrl with Alt, and never types a plain letter.
        event::KeyCode::Char(c) if ctrl && alt && !c.is_ascii_alphabetic() => {
            return Some(Key::plain(KeyCode::Char(c)));
        }
        // A character has its Shift in it already.
        event::KeyCode::Char(c) => {
            return Some(Key {
                code: KeyCode::Char(if ctrl { c.to_ascii_lowercase() } else { c }),
                ctrl,
                alt,
                shift: false,
            });
        }
        event::KeyCode::BackTab => return Key::plain(KeyCode::Tab).shifted(),
        event::KeyCode::Enter => KeyCode::Enter,
        event::KeyCode::Esc => KeyCode::Esc,
        event::KeyCode::Tab => KeyCode::Tab,
        event::KeyCode::Backspace => KeyCode::Backspace,
        event::KeyCode::Up => KeyCode::Up,
        event::KeyCode::Down => KeyCode::Down,
        event::KeyCode::Left => KeyCode::Left,
        event::KeyCode::Right => KeyCode::Right,
        event::KeyCode::Home => KeyCode::Home,
        event::KeyCode::End => KeyCode::End,
        event::KeyCode::PageUp => KeyCode::PageUp,
        event::KeyCode::PageDown => KeyCode::PageDown,
        event::KeyCode::Insert => KeyCode::Insert,
        event::KeyCode::Delete => KeyCode::Delete,
        event::KeyCode::KeypadBegin => KeyCode::Center,
        event::KeyCode::F(number) => KeyCode::Function(number),
        _ => return None,
    };
    Some(Key {
        code,
        ctrl,
        alt,
        shift,
    })
}

pub fn write(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes)?;
    out.flush()
}

pub fn enable_mouse() -> io::Result<()> {
    crossterm::execute!(io::stdout(), event::EnableMouseCapture)
}

pub fn disable_mouse() -> io::Result<()> {
    crossterm::execute!(io::stdout(), event::DisableMouseCapture)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alt_gr_types_and_ctrl_alt_with_a_letter_does_not() {
        let pressed = |c: char| {
            translate_key(KeyEvent::new(
                event::KeyCode::Char(c),
                KeyModifiers::CONTROL | KeyModifiers::ALT,
            ))
        };
        assert_eq!(
            ['@', 'ą', 'q'].map(|c| pressed(c).unwrap().to_string()),
            ["@", "ą", "ctrl-alt-q"]
        );
    }
}
