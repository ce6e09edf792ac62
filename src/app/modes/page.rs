//! A page to read, such as the help, the discoveries or the end of a run.

use super::death_review::open_review;
use crate::app::mode::{Mode, Next};
use crate::app::run_request::RunRequest;
use crate::app::state::State;
use crate::game::Outcome;
use crate::input::{GameCommand, Key, KeyCode, LogCommand, MouseAction, Scroll};
use crate::screen::{Ending, Hint, MouseTarget, Page, PageBlock, PageBody, Screen, ScrollWindow};

/// The commands that open a page. Their keys also close one.
const PAGE_COMMANDS: [GameCommand; 4] = [
    GameCommand::Help,
    GameCommand::Sidebar,
    GameCommand::Character,
    GameCommand::Discoveries,
];

type BuildBlocks = Box<dyn Fn(&State) -> Vec<PageBlock>>;

/// Where a page gets its contents.
enum PageSource {
    /// The text is built anew for each description, so that it follows a reloaded config.
    Text {
        build: BuildBlocks,
        max_width: usize,
    },
    Ending(Box<Ending>),
    InView,
}

/// The mode in which the player reads and scrolls a page.
pub struct PageMode {
    title: String,
    source: PageSource,
    window: ScrollWindow,
    /// Commands of the game that work here too, with the labels for their hints.
    shortcuts: Vec<(GameCommand, &'static str)>,
    new_runs: Vec<NewRunOffer>,
}

/// A run that a letter starts, like the letter of a menu's row.
struct NewRunOffer {
    hint: Hint,
    request: RunRequest,
}

impl PageMode {
    /// Makes a page of text, whose paragraphs are wrapped at `max_width` columns or fewer.
    pub fn text(
        title: impl Into<String>,
        max_width: usize,
        build: impl Fn(&State) -> Vec<PageBlock> + 'static,
    ) -> Self {
        let build = Box::new(build);
        Self::new(title.into(), PageSource::Text { build, max_width })
    }

    pub fn ending(title: &str, ending: Ending) -> Self {
        Self::new(title.to_owned(), PageSource::Ending(Box::new(ending)))
    }

    /// Makes the page that lists what the sidebar would show.
    pub fn in_view() -> Self {
        Self::new("In view".to_owned(), PageSource::InView)
    }

    fn new(title: String, source: PageSource) -> Self {
        Self {
            title,
            source,
            window: ScrollWindow::default(),
            shortcuts: Vec::new(),
            new_runs: Vec::new(),
        }
    }

    /// Lets some commands of the game work on the page. Enter then opens the main menu.
    pub fn with_shortcuts(mut self, shortcuts: &[(GameCommand, &'static str)]) -> Self {
        self.shortcuts = shortcuts.to_vec();
        self
    }

    /// Lets `letter` start the run of `request`.
    pub fn offering_run(mut self, letter: char, label: &str, request: RunRequest) -> Self {
        let hint = Hint {
            key: Key::plain(KeyCode::Char(letter)),
            label: label.to_owned(),
        };
        self.new_runs.push(NewRunOffer { hint, request });
        self
    }

    fn tells_of_a_death(&self) -> bool {
        match &self.source {
            PageSource::Ending(ending) => matches!(ending.summary.outcome, Outcome::Died(_)),
            PageSource::Text { .. } | PageSource::InView => false,
        }
    }

    fn has_shortcuts(&self) -> bool {
        !self.shortcuts.is_empty()
    }

    fn is_shortcut(&self, command: GameCommand) -> bool {
        self.shortcuts.iter().any(|&(other, _)| other == command)
    }

    fn scroll(&mut self, scroll: Scroll) {
        // One line of the old page stays in sight.
        let page_size = self.window.shown.saturating_sub(1);
        self.window.top = scroll.apply(self.window.top, page_size, self.window.last_top());
    }
}

impl Mode for PageMode {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        let game_command = state.keymap().command(key);
        if let Some(command) = game_command
            && self.is_shortcut(command)
        {
            return Next::Command(command);
        }

        if let Some(offer) = self.new_runs.iter().find(|offer| offer.hint.key == key) {
            return Next::Launch(offer.request.clone());
        }

        // A page has the keys of the log, where Enter is `ShowMoment`.
        let opens_a_page = game_command.is_some_and(|command| PAGE_COMMANDS.contains(&command));
        match state.keymap().command(key) {
            Some(LogCommand::ShowMoment) if self.has_shortcuts() => {
                Next::Command(GameCommand::Menu)
            }
            Some(LogCommand::Review) if self.tells_of_a_death() => {
                open_review(state.opened_recording(), state)
            }
            Some(LogCommand::Close | LogCommand::ShowMoment) => Next::Close,
            Some(LogCommand::Scroll(scroll)) => {
                self.scroll(scroll);
                Next::Stay
            }
            None if opens_a_page => Next::Close,
            _ => Next::Stay,
        }
    }

    fn mouse(&mut self, mouse: MouseAction, _: MouseTarget, _: &mut State) -> Next {
        if let Some(scroll) = mouse.scroll() {
            for _ in 0..MouseAction::WHEEL_LINES {
                self.scroll(scroll);
            }
        }
        match mouse {
            MouseAction::RightClick => Next::Close,
            // The only page with shortcuts ends a run. It opens by itself, so a click that was meant
            // for the map must not close it.
            MouseAction::Click if !self.has_shortcuts() => Next::Close,
            _ => Next::Stay,
        }
    }

    fn describe<'a>(&'a self, state: &'a State) -> Screen<'a> {
        let body = match &self.source {
            PageSource::Text { build, max_width } => PageBody::Text {
                blocks: build(state),
                max_width: *max_width,
            },
            PageSource::Ending(ending) => PageBody::Ending(ending),
            PageSource::InView => PageBody::InView(state.run().scene()),
        };
        let page_down = LogCommand::Scroll(Scroll::PageDown);
        Screen::Page(Page {
            title: &self.title,
            body,
            top: self.window.top,
            scroll_hint: Hint::for_command(state.keymap(), page_down, "more"),
        })
    }

    fn set_window(&mut self, window: ScrollWindow) {
        self.window = window;
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        let mut hints = if self.has_shortcuts() {
            state.hints(&self.shortcuts)
        } else {
            state.hints(&[(LogCommand::Close, "close")])
        };
        if self.tells_of_a_death() {
            hints.extend(state.hints(&[(LogCommand::Review, "review")]));
        }
        hints.extend(self.new_runs.iter().map(|offer| offer.hint.clone()));
        hints
    }
}
