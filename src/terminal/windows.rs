//! The console's events, through crossterm.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use super::modes;
use super::wakeup::Wakeup;
use crate::input::{Code, Input, Key, Mouse};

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
        let from_console = sender.clone();
        std::thread::Builder::new().spawn(move || {
            while let Ok(event) = event::read() {
                if translate(event).is_some_and(|wakeup| from_console.send(wakeup).is_err()) {
                    return;
                }
            }
            _ = from_console.send(Wakeup::Terminate);
        })?;
        Ok(Self { sender, wakeups })
    }

    pub fn waker(&self) -> impl Fn() + Send + use<> {
        let sender = self.sender.clone();
        move || _ = sender.send(Wakeup::Called)
    }

    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Wakeup> {
        let patience = deadline.map_or(Duration::MAX, |at| {
            at.saturating_duration_since(Instant::now())
        });
        Ok(self
            .wakeups
            .recv_timeout(patience)
            .unwrap_or_else(|error| match error {
                RecvTimeoutError::Timeout => Wakeup::Timeout,
                RecvTimeoutError::Disconnected => Wakeup::Terminate,
            }))
    }

    pub fn has_input(&self) -> bool {
        false
    }

    pub fn drop_input(&mut self) {
        let others: Vec<Wakeup> = self
            .wakeups
            .try_iter()
            .filter(|it| !matches!(it, Wakeup::Input(_)))
            .collect();
        for wakeup in others {
            _ = self.sender.send(wakeup);
        }
    }

    pub fn leave(&mut self) {
        _ = capture_mouse(false);
        _ = modes::leave(false).and_then(|bytes| write(&bytes));
        self.drop_input();
    }

    pub fn suspend(&mut self) -> io::Result<bool> {
        Ok(false)
    }
}

fn translate(event: Event) -> Option<Wakeup> {
    Some(Wakeup::Input(match event {
        Event::Resize(..) => return Some(Wakeup::Resized),
        Event::Key(event) if event.kind != KeyEventKind::Release => Input::Key(key(event)?),
        Event::Paste(text) => Input::Paste(text),
        Event::Mouse(event) => {
            let mouse = match event.kind {
                MouseEventKind::Down(MouseButton::Left) => Mouse::Click,
                MouseEventKind::Down(MouseButton::Right) => Mouse::RightClick,
                MouseEventKind::Moved => Mouse::Hover,
                MouseEventKind::ScrollUp => Mouse::WheelUp,
                MouseEventKind::ScrollDown => Mouse::WheelDown,
                _ => return None,
            };
            Input::Mouse(mouse, Position::new(event.column, event.row))
        }
        _ => return None,
    }))
}

fn key(event: KeyEvent) -> Option<Key> {
    let [ctrl, alt, shift] = [
        KeyModifiers::CONTROL,
        KeyModifiers::ALT,
        KeyModifiers::SHIFT,
    ]
    .map(|it| event.modifiers.contains(it));
    let code = match event.code {
        // AltGr comes as Ctrl with Alt, and never types a plain letter. A character has its Shift in it already.
        KeyCode::Char(c) if ctrl && alt && !c.is_ascii_alphabetic() => {
            return Some(Key::plain(Code::Char(c)));
        }
        KeyCode::Char(c) => {
            return Some(Key {
                code: Code::Char(if ctrl { c.to_ascii_lowercase() } else { c }),
                ctrl,
                alt,
                shift: false,
            });
        }
        KeyCode::BackTab => return Key::plain(Code::Tab).shifted(),
        KeyCode::Enter => Code::Enter,
        KeyCode::Esc => Code::Esc,
        KeyCode::Tab => Code::Tab,
        KeyCode::Backspace => Code::Backspace,
        KeyCode::Up => Code::Up,
        KeyCode::Down => Code::Down,
        KeyCode::Left => Code::Left,
        KeyCode::Right => Code::Right,
        KeyCode::Home => Code::Home,
        KeyCode::End => Code::End,
        KeyCode::PageUp => Code::PageUp,
        KeyCode::PageDown => Code::PageDown,
        KeyCode::Insert => Code::Insert,
        KeyCode::Delete => Code::Delete,
        KeyCode::KeypadBegin => Code::Center,
        KeyCode::F(number) => Code::Function(number),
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
    out.write_all(bytes).and_then(|()| out.flush())
}

pub fn capture_mouse(capture: bool) -> io::Result<()> {
    if capture {
        crossterm::execute!(io::stdout(), event::EnableMouseCapture)
    } else {
        crossterm::execute!(io::stdout(), event::DisableMouseCapture)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alt_gr_types_and_ctrl_alt_with_a_letter_does_not() {
        let pressed = |c: char| {
            key(KeyEvent::new(
                KeyCode::Char(c),
                KeyModifiers::CONTROL | KeyModifiers::ALT,
            ))
        };
        assert_eq!(
            ['@', 'ą', 'q'].map(|c| pressed(c).unwrap().to_string()),
            ["@", "ą", "ctrl-alt-q"]
        );
    }
}
