//! Layouts, macros, counts, the run prefix, and keyboards of other scripts.

use super::*;
use crate::config::LAYOUTS;
use crate::grid::Dir;
use crate::input::{Command, Key, LogCommand, MenuCommand, ReplayCommand, TargetCommand};
use crate::world::Slot;

impl Player {
    /// Presses the first key of a command.
    fn give_command(&mut self, command: impl Into<Command>) -> &mut Self {
        let key = self.app.state.keymap().keys(command)[0];
        self.send_after(Input::Key(key), PAUSE).settle()
    }
}

/// Returns a direction in which the hero can take a step.
fn open_way(view: View) -> Dir {
    let is_open = |&dir: &Dir| view.is_safe_ground(view.pos().step(dir));
    Dir::STRAIGHT.into_iter().find(is_open).unwrap()
}

fn player_with_layout(name: &str) -> Player {
    Player::new(&format!("{QUIET}keys.layout = '{name}'"))
}

#[test]
fn each_layout_gives_every_action_a_key_of_its_own() {
    assert_eq!(LAYOUTS.len(), 9);
    for layout in LAYOUTS {
        let player = player_with_layout(layout.name);
        assert_eq!(player.app.state.config.problems, []);

        let keymap = player.app.state.keymap();
        for (action, keys) in keymap.bindings() {
            let is_shared = keys
                .iter()
                .any(|&key| !keymap.conflicts_with(action, key).is_empty());
            assert!(
                !keys.is_empty() && !is_shared,
                "{} in {}",
                action.name,
                layout.name
            );
        }
    }
}

#[test]
fn each_layout_walks_waits_and_explores() {
    for layout in LAYOUTS {
        let name = layout.name;
        let mut player = player_with_layout(name);
        let start = player.view().pos();
        let dir = open_way(player.view());

        player.give_command(GameCommand::Move(dir));
        assert_eq!(player.view().pos(), start.step(dir), "{name}");
        assert_eq!(player.give_command(GameCommand::Wait).turn(), 2, "{name}");
        assert!(
            player.give_command(GameCommand::Explore).turn() > 2,
            "{name}"
        );
    }
}

#[test]
fn each_layout_opens_and_closes_every_screen() {
    let close_list = Command::from(MenuCommand::Cancel);
    let close_page = Command::from(LogCommand::Close);
    let screens = [
        (GameCommand::Inventory, close_list),
        (GameCommand::Quaff, close_list),
        (GameCommand::Read, close_list),
        (GameCommand::Equip, close_list),
        (GameCommand::Unequip, close_list),
        (GameCommand::Drop, close_list),
        (GameCommand::Throw, close_list),
        (GameCommand::Commands, close_list),
        (GameCommand::Menu, close_list),
        (GameCommand::Settings, close_list),
        (GameCommand::Quit, close_list),
        (GameCommand::Wizard, close_list),
        (GameCommand::Find, close_list),
        (GameCommand::Character, close_list),
        (GameCommand::Overview, close_list),
        (GameCommand::Discoveries, close_page),
        (GameCommand::Help, close_page),
        (GameCommand::Log, close_page),
        (GameCommand::Look, TargetCommand::Cancel.into()),
        (GameCommand::Travel, TargetCommand::Cancel.into()),
        (GameCommand::Fire, TargetCommand::Cancel.into()),
        (GameCommand::Count, GameCommand::Menu.into()),
        (GameCommand::RunPrefix, GameCommand::Menu.into()),
    ];

    for layout in LAYOUTS {
        let name = layout.name;
        let mut player = player_with_layout(name);
        for item in ["healing", "identify", "ration", "dagger", "arrow"] {
            player.give(item);
        }
        let bow = Slot(player.give("short_bow").parse().unwrap());
        player.app.state.act(Action::Equip(bow)).unwrap();

        for (open, close) in screens {
            player.give_command(open);
            assert!(player.app.has_screen_open(), "{open:?} in {name}");
            player.give_command(close);
            assert!(!player.app.has_screen_open(), "{open:?} in {name}");
        }

        player
            .give_command(GameCommand::Log)
            .give_command(LogCommand::ShowMoment)
            .give_command(ReplayCommand::Close);
        assert!(player.app.has_screen_open(), "{name}");
        player.give_command(LogCommand::Close);
        assert!(!player.app.has_screen_open(), "{name}");
    }
}

#[test]
fn a_macro_plays_its_actions_across_screens_even_those_without_keys() {
    let macros = "keys.macros = { f2 = ['wait', 'search', 'wait'], f3 = ['look', 'move_left', 'cancel', 'help'] }";
    let mut player = Player::new(&format!("{QUIET_AMULET}keys.game.search = []\n{macros}"));
    assert_eq!(player.press("f2").turn(), 3);
    let at = player.view().pos();
    assert_eq!(player.press("f3").shows("Move or attack").view().pos(), at);
}

#[test]
fn a_macro_waits_for_the_autopilot_and_a_key_ends_both() {
    let config = format!("{QUIET_AMULET}keys.macros.f2 = ['descend', 'descend']");
    let mut player = Player::new(&config);
    player.press("& r").press_without_waiting("f2");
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
        let turn = player.turn();
        assert_eq!(player.press(keys).turn(), turn + 1, "{keys}");
    }
}

#[test]
fn a_macro_cannot_loop_and_ends_at_an_action_that_does_not_apply() {
    let mut player = Player::new(&format!(
        "{QUIET_AMULET}keys.macros = {{ f2 = ['wait', 'repeat'], f3 = ['zap', 'confirm', 'wait'] }}"
    ));
    // The first waits twice. The second ends at `zap`, since the hero has no wand.
    assert_eq!(player.press("f2 f3").lacks("not bound").turn(), 2);
}

#[test]
fn a_count_repeats_a_command_until_it_gets_nowhere() {
    let mut player = Player::new(&format!("{QUIET_AMULET}keys.macros.f2 = ['wait', 'wait']"));
    player.press("# 1 2 7 backspace").shows("12 times");
    assert_eq!(player.press(".").turn(), 12);
    let turn = 12 + 3 * 2;
    assert_eq!(player.press("# 3 f2").turn(), turn);
    assert_eq!(player.press("# 5 esc # 5 i esc").turn(), turn);
    // A wall ends it long before 999 steps.
    assert!(player.press("# 9 9 9 9 h").turn() < 100);

    // In this layout a digit begins a count by itself.
    let mut player = Player::new(&format!("{QUIET_AMULET}keys.layout = 'nethack'"));
    assert_eq!(player.press("2 0 s").turn(), 20);
}

#[test]
fn the_run_prefix_runs_as_shift_does() {
    let [mut prefixed, mut shifted] = [QUIET_AMULET; 2].map(Player::new);
    let dir = open_way(shifted.view());
    shifted.give_command(GameCommand::Run(dir));
    prefixed
        .press("/")
        .shows("which direction")
        .give_command(GameCommand::Move(dir));
    assert!(shifted.turn() > 0);
    assert_eq!(prefixed.view().pos(), shifted.view().pos());
}

#[test]
fn an_unbound_cyrillic_or_greek_letter_is_the_latin_key_except_in_text() {
    let mut player = Player::new(&format!("{QUIET_AMULET}keys.game.help = 'ы'"));
    // These are on the keys of `.` and `s`, which wait and search. Ж is on that of `:`, which
    // opens the palette.
    assert_eq!(player.press("ю σ").turn(), 2);
    player
        .press("ы")
        .shows("Move or attack")
        .press("esc Ж ш")
        .shows("› ш")
        .press("esc");
    let items = player.view().pack().count();
    let letter = player.give("healing").parse::<Key>().unwrap();
    let cyrillic = ('а'..='я')
        .map(|c| c.to_string())
        .find(|c| c.parse::<Key>().unwrap().to_latin() == Some(letter));
    // в is on the key of `d`, which drops the item that was just given.
    player.press(&format!("в {}", cyrillic.unwrap()));
    assert_eq!(player.view().pack().count(), items);
}
