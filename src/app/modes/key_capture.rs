//! Waits for any one key, for the key editor.

use crate::app::mode::{KeyMeaning, Mode, Next};
use crate::app::state::State;
use crate::input::{Key, KeyCode, MenuCommand, MouseAction};
use crate::screen::{Hint, MouseTarget, Page, PageBlock, PageBody, Screen, Tone};

type OnKey = Box<dyn Fn(Key, &mut State) -> Next>;

/// A question whose answer is a key.
pub struct KeyCapture {
    question: String,
    on_key: OnKey,
}

impl KeyCapture {
    pub fn new(question: String, on_key: impl Fn(Key, &mut State) -> Next + 'static) -> Self {
        Self {
            question,
            on_key: Box::new(on_key),
        }
    }
}

/// Returns the one key that cancels. The other keys of `cancel` can be captured like any key.
fn cancel_key(state: &State) -> Key {
    let keys = state.keymap().keys(MenuCommand::Cancel);
    keys.first().copied().unwrap_or(Key::plain(KeyCode::Esc))
}

impl Mode for KeyCapture {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        if key == cancel_key(state) {
            Next::Close
        } else {
            (self.on_key)(key, state)
        }
    }

    fn mouse(&mut self, mouse: MouseAction, _: MouseTarget, _: &mut State) -> Next {
        match mouse {
            MouseAction::RightClick => Next::Close,
            _ => Next::Stay,
        }
    }

    fn key_meaning(&self) -> KeyMeaning {
        KeyMeaning::Raw
    }

    fn describe<'a>(&'a self, _: &'a State) -> Screen<'a> {
        Screen::Page(Page {
            title: "Press a key",
            body: PageBody::Text {
                blocks: vec![PageBlock::Paragraph(self.question.clone(), Tone::Strong)],
                max_width: usize::MAX,
            },
            top: 0,
            scroll_hint: None,
        })
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        vec![Hint {
            key: cancel_key(state),
            label: "back".to_owned(),
        }]
    }
}
