//! Drives the app with keys as a screen reader's user would, and keeps what is heard.

use super::*;
use crate::speech::{Occasion, Speaker};

/// Someone who plays with a screen reader.
pub struct Listener {
    pub app: App,
    speaker: Speaker,
    /// What the last keys brought, a line to a line.
    pub heard: String,
    pub now: Instant,
    _folder: TempDir,
}

impl Listener {
    pub fn new(config: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut listener = Self {
            app: start_app_as(FrontEnd::Spoken, config, folder.path()),
            speaker: Speaker::default(),
            heard: String::new(),
            now: Instant::now(),
            _folder: folder,
        };
        listener.listen(Occasion::Other);
        listener
    }

    /// Starts in the middle of the first room, where there is space to summon monsters.
    pub fn in_the_open(config: &str) -> Self {
        let mut listener = Self::new(config);
        listener.press("j j");
        listener
    }

    /// Every line that any test hears must be plain.
    pub fn listen(&mut self, occasion: Occasion) {
        for line in self.app.speak(&mut self.speaker, occasion) {
            let is_plain = line.bytes().all(|byte| matches!(byte, b' '..=b'~'));
            assert!(
                is_plain && !line.contains("==") && !line.contains("HP"),
                "{line}"
            );
            self.heard += &(line + "\n");
        }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.heard.clear();
        for key in keys.split_whitespace() {
            self.now += PAUSE;
            let key = key.parse().unwrap();
            self.app.key(key, self.now);
            while self.app.is_busy(self.now) {
                self.app.tick(self.now);
            }
            self.app.state.requests.drop_keys = None;
            self.listen(Occasion::of_key(key));
        }
        self
    }

    /// Listens on until the app has nothing more to do by itself.
    pub fn wait(&mut self) -> &mut Self {
        while let Some(due) = self.app.wakes_at() {
            self.now = due;
            self.app.tick(due);
            self.listen(Occasion::Other);
            std::thread::yield_now();
        }
        self
    }

    /// Asks a question, and closes the list if one has opened.
    pub fn ask(&mut self, question: &str) -> String {
        let answer = self.press(question).heard.clone();
        if self.app.has_screen_open() {
            self.press("esc");
        }
        answer
    }

    /// Presses the letter of the row that was read with this text.
    #[track_caller]
    pub fn choose(&mut self, text: &str) -> &mut Self {
        self.hears(text);
        let line = self.heard.lines().find(|line| line.contains(text)).unwrap();
        let letter = line[..1].to_owned();
        self.press(&letter)
    }

    pub fn summon(&mut self, kind: &str, east: i32) -> &mut Self {
        let pos = self.view().pos().offset(east, 0);
        self.cheat(Cheat::Summon(kind.parse().unwrap(), pos))
    }

    pub fn lay(&mut self, terrain: &str, east: i32) -> &mut Self {
        let pos = self.view().pos().offset(east, 0);
        self.cheat(Cheat::Lay(terrain.parse().unwrap(), pos))
    }

    pub fn give(&mut self, item: &str) -> &mut Self {
        self.cheat(Cheat::Create(item.parse().unwrap()))
    }

    pub fn cheat(&mut self, cheat: Cheat) -> &mut Self {
        self.app.state.act(Action::Cheat(cheat)).unwrap();
        self.heard.clear();
        self.listen(Occasion::Other);
        self
    }

    pub fn view(&self) -> View<'_> {
        self.app.state.view()
    }

    #[track_caller]
    pub fn hears(&mut self, text: &str) -> &mut Self {
        assert!(self.heard.contains(text), "no `{text}` in\n{}", self.heard);
        self
    }

    #[track_caller]
    pub fn is_spared(&mut self, text: &str) -> &mut Self {
        assert!(!self.heard.contains(text), "`{text}` in\n{}", self.heard);
        self
    }
}
