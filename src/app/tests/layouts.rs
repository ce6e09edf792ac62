//! Layouts, macros, counts, the run prefix, and keyboards of other scripts.

use super::*;
use crate::config::LAYOUTS;
use crate::grid::Dir;
use crate::input::{Command, LogCommand, MenuCommand, ReplayCommand, TargetCommand};

impl Player {
    /// Presses the first key of a command.
    fn give_command(&mut self, command: impl Into<Command>) -> &mut Self {
        let key = self.app.state.config.keymap.keys(command)[0];
        self.send_after(Input::Key(key), 1000);
        self.settle()
    }
}

/// A direction in which the hero can walk from the start.
fn open_way() -> Dir {
    let mut player = Player::new(QUIET);
    Dir::ALL
        .into_iter()
        .find(|&dir| player.give_command(GameCommand::Move(dir)).view().turn() > 0)
        .unwrap()
}

#[test]
fn each_layout_plays_and_opens_and_closes_every_screen() {
    assert_eq!(LAYOUTS.len(), 9);
    for layout in LAYOUTS {
        let mut player = Player::new(&format!("{QUIET}keys.layout = '{}'", layout.name));
        assert_eq!(player.app.state.problems, []);
        for (entry, keys) in player.app.state.config.keymap.bindings() {
            let is_shared = keys.iter().any(|&key| {
                !player
                    .app
                    .state
                    .config
                    .keymap
                    .rivals_of(entry, key)
                    .is_empty()
            });
            assert!(
                !keys.is_empty() && !is_shared,
                "{} in {}",
                entry.name,
                layout.name
            );
        }
        let from = player.view().pos();
        let dir = open_way();
        assert_eq!(
            player.give_command(GameCommand::Move(dir)).view().pos(),
            from.step(dir),
            "{}",
            layout.name
        );
        assert_eq!(
            player.give_command(GameCommand::Wait).view().turn(),
            2,
            "{}",
            layout.name
        );
        for item in ["healing", "identify", "ration"] {
            player.give(item);
        }
        let of_lists = Command::from(MenuCommand::Cancel);
        let of_pages = Command::from(LogCommand::Close);
        for (open, close) in [
            (GameCommand::Inventory, of_lists),
            (GameCommand::Quaff, of_lists),
            (GameCommand::Read, of_lists),
            (GameCommand::Equip, of_lists),
            (GameCommand::Unequip, of_lists),
            (GameCommand::Drop, of_lists),
            (GameCommand::Throw, of_lists),
            (GameCommand::Commands, of_lists),
            (GameCommand::Menu, of_lists),
            (GameCommand::Settings, of_lists),
            (GameCommand::Quit, of_lists),
            (GameCommand::Wizard, of_lists),
            (GameCommand::Find, of_lists),
            (GameCommand::Character, of_lists),
            (GameCommand::Overview, of_lists),
            (GameCommand::Discoveries, of_pages),
            (GameCommand::Help, of_pages),
            (GameCommand::Log, of_pages),
            (GameCommand::Look, TargetCommand::Cancel.into()),
            (GameCommand::Travel, TargetCommand::Cancel.into()),
            (GameCommand::Fire, TargetCommand::Cancel.into()),
            (GameCommand::Count, GameCommand::Menu.into()),
            (GameCommand::RunPrefix, GameCommand::Menu.into()),
        ] {
            assert!(
                player.give_command(open).app.has_screen_open(),
                "{open:?} in {}",
                layout.name
            );
            assert!(
                !player.give_command(close).app.has_screen_open(),
                "{open:?} in {}",
                layout.name
            );
        }
        player
            .give_command(GameCommand::Log)
            .give_command(LogCommand::ShowMoment)
            .give_command(ReplayCommand::Close);
        assert!(
            player.app.has_screen_open()
                && !player.give_command(LogCommand::Close).app.has_screen_open()
        );
        assert!(
            player.give_command(GameCommand::Explore).view().turn() > 2,
            "{}",
            layout.name
        );
    }
}

#[test]
fn a_macro_plays_its_actions_across_screens_even_those_without_keys() {
    let macros = "keys.macros = { f2 = ['wait', 'search', 'wait'], f3 = ['look', 'move_left', 'cancel', 'help'] }";
    let mut player = Player::new(&format!("{QUIET}keys.game.search = []\n{macros}"));
    assert_eq!(player.press("f2").view().turn(), 3);
    let at = player.view().pos();
    assert_eq!(player.press("f3").shows("Move or attack").view().pos(), at);
}

#[test]
fn a_macro_waits_for_the_autopilot_and_a_key_ends_both() {
    let config = format!("{QUIET}keys.macros.f2 = ['descend', 'descend']");
    let mut player = Player::new(&config);
    player
        .press("& r")
        .send_after(Input::Key("f2".parse().unwrap()), 1000);
    assert_eq!(player.press("x").shows("You stop").view().depth(), 1);
    assert!((0..20).any(|_| player.press("f2").view().depth() > 1));
}

#[test]
fn a_macro_and_a_count_stop_at_a_wound() {
    let mut player = Player::new(&format!(
        "{MOLES}keys.macros.f2 = ['wait', 'wait', 'wait', 'wait', 'wait']"
    ));
    player.summon_mole().press(". .");
    for keys in ["f2", "# 9 ."] {
        let turn = player.view().turn();
        assert_eq!(player.press(keys).view().turn(), turn + 1, "{keys}");
    }
}

#[test]
fn a_macro_cannot_loop_and_ends_at_an_action_that_does_not_apply() {
    let mut player = Player::new(&format!(
        "{QUIET}keys.macros = {{ f2 = ['wait', 'repeat'], f3 = ['zap', 'confirm', 'wait'] }}"
    ));
    assert_eq!(player.press("f2 f3").lacks("not bound").view().turn(), 2);
}

#[test]
fn a_count_repeats_a_command_until_it_gets_nowhere() {
    let mut player = Player::new(&format!("{QUIET}keys.macros.f2 = ['wait', 'wait']"));
    assert_eq!(
        player
            .press("# 1 2 7 backspace")
            .shows("12 times")
            .press(".")
            .view()
            .turn(),
        12
    );
    assert_eq!(player.press("# 3 f2").view().turn(), 18);
    assert_eq!(player.press("# 5 esc # 5 i esc").view().turn(), 18);
    assert!(player.press("# 9 9 9 9 h").view().turn() < 100);
    assert_eq!(
        Player::new(&format!("{QUIET}keys.layout = 'nethack'"))
            .press("2 0 s")
            .view()
            .turn(),
        20
    );
}

#[test]
fn the_run_prefix_runs_as_shift_does() {
    let [mut prefixed, mut shifted] = [QUIET; 2].map(Player::new);
    let dir = open_way();
    shifted.give_command(GameCommand::Run(dir));
    prefixed
        .press("/")
        .shows("which direction")
        .give_command(GameCommand::Move(dir));
    assert!(prefixed.view().pos() == shifted.view().pos() && shifted.view().turn() > 0);
}

#[test]
fn an_unbound_cyrillic_or_greek_letter_is_the_latin_key_except_in_text() {
    let mut player = Player::new(&format!("{QUIET}keys.game.help = 'ы'"));
    assert_eq!(player.press("ю σ").view().turn(), 2);
    player
        .press("ы")
        .shows("Move or attack")
        .press("esc Ж ш")
        .shows("› ш")
        .press("esc");
    let items = player.view().pack().count();
    let letter = player.give("healing").parse::<crate::input::Key>().unwrap();
    let cyrillic = ('а'..='я')
        .map(|c| c.to_string())
        .find(|c| c.parse::<crate::input::Key>().unwrap().in_latin() == Some(letter));
    assert_eq!(
        player
            .press(&format!("в {}", cyrillic.unwrap()))
            .view()
            .pack()
            .count(),
        items
    );
}
