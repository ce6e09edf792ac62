//! The console's events, through crossterm.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use super::Happening;
use crate::app::{Input, Mouse};
use crate::input::{Code, Key};

pub struct Platform {
    sender: Sender<Happening>,
    happenings: Receiver<Happening>,
}

impl Platform {
    pub fn new() -> io::Result<Self> {
        if !crossterm::ansi_support::supports_ansi() {
            return Err(io::Error::other("this console does not understand escape codes; use Windows Terminal"));
        }
        let (sender, happenings) = mpsc::channel();
        let from_console = sender.clone();
        std::thread::Builder::new().spawn(move || {
            while let Ok(event) = event::read() {
                if translate(event).is_some_and(|happening| from_console.send(happening).is_err()) {
                    return;
                }
            }
            _ = from_console.send(Happening::Terminate);
        })?;
        Ok(Self { sender, happenings })
    }

    pub fn waker(&self) -> impl Fn() + Send + use<> {
        let sender = self.sender.clone();
        move || _ = sender.send(Happening::Woken)
    }

    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Happening> {
        let patience = deadline.map_or(Duration::MAX, |at| at.saturating_duration_since(Instant::now()));
        Ok(self.happenings.recv_timeout(patience).unwrap_or_else(|error| match error {
            RecvTimeoutError::Timeout => Happening::Timeout,
            RecvTimeoutError::Disconnected => Happening::Terminate,
        }))
    }

    pub fn has_input(&self) -> bool {
        false
    }

    pub fn drop_input(&mut self) {
        let others: Vec<Happening> =
            self.happenings.try_iter().filter(|it| !matches!(it, Happening::Input(_))).collect();
        others.into_iter().for_each(|happening| _ = self.sender.send(happening));
    }

    pub fn suspend(&mut self) -> io::Result<bool> {
        Ok(false)
    }
}

fn translate(event: Event) -> Option<Happening> {
    Some(Happening::Input(match event {
        Event::Resize(..) => return Some(Happening::Resized),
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
    let [ctrl, alt, shift] =
        [KeyModifiers::CONTROL, KeyModifiers::ALT, KeyModifiers::SHIFT].map(|it| event.modifiers.contains(it));
    let code = match event.code {
        // AltGr comes as Ctrl with Alt, and a character has its Shift in it already.
        KeyCode::Char(c) if ctrl && alt => return Some(Key::plain(Code::Char(c))),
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
    Some(Key { code, ctrl, alt, shift })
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
