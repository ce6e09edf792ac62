//! The app works from its descriptions alone, for a front end that never draws.

use super::*;
use crate::screen::{PageBlock, PageBody, Screen};

/// Someone who only reads descriptions. The app gets no report of any frame.
struct Listener {
    app: App,
    now: Instant,
    /// The app's files last as long as this does.
    _folder: TempDir,
}

impl Listener {
    fn new(config: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self {
            app: start_app(config, folder.path()),
            now: Instant::now(),
            _folder: folder,
        }
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.split_whitespace() {
            self.now += PAUSE;
            self.app.key(key.parse().unwrap(), self.now);
        }
        self
    }

    fn menu_cursor(&mut self) -> usize {
        let Screen::Menu(menu) = self.app.describe().screen else {
            panic!("no menu is open");
        };
        menu.cursor
    }

    fn chosen_row(&mut self) -> String {
        let Screen::Menu(menu) = self.app.describe().screen else {
            panic!("no menu is open");
        };
        menu.rows[menu.chosen().unwrap()].text.clone()
    }

    fn log_place(&mut self) -> String {
        let Screen::Log(log) = self.app.describe().screen else {
            panic!("the log is not open");
        };
        log.cursor_summary()
    }
}

#[test]
fn a_menu_pages_searches_and_chooses_without_being_drawn() {
    let mut listener = Listener::new(QUIET);
    // With no report from a front end, a page is taken to have 10 rows.
    assert_eq!(listener.press(": pgdn pgdn").menu_cursor(), 20);
    assert_eq!(listener.press("pgup up").menu_cursor(), 9);
    assert_eq!(listener.press("w a i t").chosen_row(), "Wait one turn");
    assert_eq!(listener.press("enter").app.state.view().turn(), 1);
}

#[test]
fn the_log_pages_and_searches_without_being_drawn() {
    let mut listener = Listener::new(QUIET);
    let lines_at_start = listener.app.state.run().log().entries().len();
    for number in 1..=30 {
        listener.app.state.write_note(&format!("n{number}x"));
    }
    let total = lines_at_start + 30;
    let place = |note: usize| format!("floor 1 · line {} of {total}", lines_at_start + note);

    assert_eq!(listener.press("m").log_place(), place(30));
    // A page has 10 rows, of which one stays in sight.
    assert_eq!(listener.press("pgup").log_place(), place(21));
    assert_eq!(listener.press("/ n 7 x enter").log_place(), place(7));
}

#[test]
fn a_prompt_a_page_and_the_map_cursor_are_described_in_words() {
    let mut listener = Listener::new(QUIET);

    let description = listener.press("& j x enter").app.describe();
    let Screen::Prompt(prompt) = description.screen else {
        panic!("no prompt is open");
    };
    assert_eq!(prompt.field.text(), "x");
    assert_eq!(prompt.note, "A floor is a whole number.");
    assert!(matches!(description.backdrop, Some(Screen::Dashboard(_))));

    let Screen::Page(page) = listener.press("esc esc ?").app.describe().screen else {
        panic!("no page is open");
    };
    let PageBody::Text { blocks, .. } = page.body else {
        panic!("the help is not a page of text");
    };
    assert!(matches!(&blocks[0], PageBlock::Paragraph(goal, _) if goal.starts_with("Find the ")));

    let hero = listener.app.state.view().pos();
    let Screen::Dashboard(dashboard) = listener.press("esc x <").app.describe().screen else {
        panic!("the map is not shown");
    };
    let cursor = dashboard.cursor.unwrap();
    assert_eq!(cursor.pos, hero);
    assert!(cursor.text.contains("way up"), "{}", cursor.text);
}
