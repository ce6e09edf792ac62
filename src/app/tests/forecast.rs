//! Whatever the key, the player is asked before harm that the game can foresee, and at no other time.

use super::*;
use crate::grid::Dir;

/// Adds a monster that never moves, and that announces a slam on the hero whenever it can.
const SLAMMER: &str = "
player.hp = 500
[monsters.slammer]
glyph = 'S'
hp = 1000
damage = 0
weight = 0
traits = ['stationary', 'mean']
abilities = [{ name = 'slam', range = 4, windup = 1, cooldown = 4, effects = [{ type = 'damage', amount = 40 }] }]
";

impl Player {
    fn cheat(&mut self, cheat: Cheat) -> &mut Self {
        self.app.state.act(Action::Cheat(cheat)).unwrap();
        self.draw();
        self
    }

    /// Lays terrain on the cell this many steps to the hero's right.
    fn lay(&mut self, terrain: &str, steps: i32) -> &mut Self {
        let hero = self.view().pos();
        let pos = Pos::new(hero.x + steps, hero.y);
        self.cheat(Cheat::Lay(terrain.parse().unwrap(), pos))
    }

    fn summon(&mut self, monster: &str, dir: Dir) -> &mut Self {
        let pos = self.view().pos().step(dir);
        self.cheat(Cheat::Lay("floor".parse().unwrap(), pos));
        self.cheat(Cheat::Summon(monster.parse().unwrap(), pos))
    }

    /// Presses keys, and asserts that no turn passes.
    #[track_caller]
    fn press_without_a_turn(&mut self, keys: &str) -> &mut Self {
        let turn = self.turn();
        self.press(keys);
        assert_eq!(self.turn(), turn, "{keys}");
        self
    }
}

fn beside_a_slammer() -> Player {
    let mut player = Player::new(&format!("{QUIET}{SLAMMER}"));
    player.summon("slammer", Dir::Right);
    player
}

#[test]
fn a_step_into_lava_asks_and_a_yes_takes_it() {
    let mut player = Player::new(QUIET);
    player
        .lay("lava", 1)
        .press_without_a_turn("l")
        .shows("Step into the lava?");
    let start = player.view().pos();
    player.press("y");
    assert_ne!(player.view().pos(), start);
}

#[test]
fn resting_in_gas_is_refused_by_name() {
    let mut player = Player::new(&format!("{QUIET}player.hp = 500"));
    player.lay("poison_gas", 0).press(".");
    player
        .press_without_a_turn("Z")
        .shows("poison gas would harm you");
}

#[test]
fn a_count_stops_when_the_heros_cell_is_marked() {
    let mut player = beside_a_slammer();
    player.press("# 2 0 .");
    assert!(player.view().is_hero_marked());
    assert_eq!(player.view().hero().hp, 500);
}

#[test]
fn every_way_to_attack_from_a_marked_cell_asks_first() {
    let mut player = beside_a_slammer();
    player.give("dart");
    player.press("# 2 0 .");
    for keys in ["tab", ".", "F"] {
        player.press_without_a_turn(keys).shows("slam will hit you");
    }
    // The `n` answers the question that shooting has asked. A step asks by a warning instead,
    // and a second press goes ahead.
    player.press("n").press_without_a_turn("l").press("l");
    assert!(player.view().hero().hp < 500);
}

#[test]
fn a_count_of_steps_ends_at_a_wall() {
    let mut player = Player::new(&format!("{QUIET}keys.macros.F5 = ['move_right', 'wait']"));
    player.lay("wall", 1).press_without_a_turn("# 9 f5");
}

#[test]
fn a_blow_at_what_cannot_be_harmed_costs_nothing_and_says_why() {
    let mut player = Player::new(QUIET);
    player.summon("hollow_king", Dir::Right);
    player.press_without_a_turn("l").shows("cannot be harmed");
}

#[test]
fn repeat_uses_only_an_item_of_the_same_kind() {
    let mut player = Player::new(QUIET_AMULET);
    let letter = player.give("haste_self");
    player.press(&format!("q {letter}"));
    assert_eq!(player.give("confusion"), letter);

    player
        .app
        .follow(crate::app::mode::Next::Command(GameCommand::Repeat));
    player.draw();
    player.shows("You have no more of those.");
}

#[test]
fn going_somewhere_never_attacks_what_is_in_the_way() {
    let mut player = Player::new(&format!("{QUIET}player.hp = 500\nmonsters.zombie.hp = 500"));
    let hero = player.view().pos();
    let mut cells = player.view().known_map().bounds().cells();
    let goal = cells
        .find(|&pos| pos.distance(hero) == 2 && player.view().is_safe_ground(pos))
        .unwrap();
    for dir in Dir::ALL {
        if player.view().is_safe_ground(hero.step(dir)) {
            player.summon("zombie", dir);
        }
    }
    // A blow wakes one of them, so that the hero goes a step at a time.
    player.press("l");
    let turn = player.turn();
    player.app.follow(crate::app::mode::Next::GoTo(goal));
    player.draw();
    player.shows("An enemy is in the way.");
    assert_eq!(player.turn(), turn);
}
