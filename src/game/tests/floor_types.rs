//! Two ways down, and what each leads to.

use std::sync::Arc;

use super::stage::SEED;
use super::{Stage, id, rules};
use crate::game::{Action, Cheat, Event};
use crate::rules::{Rules, TerrainRole};
use crate::text::describe;

fn two_types() -> Arc<Rules> {
    rules(
        "dungeon.ascend = 'always'
         spawn = { count = 0, count_per_depth = 0 }
         terrain.moss = { layer = 'surface', glyph = ',' }
         floor_types.mossy = { description = 'Soft.', features = [{ terrain = 'moss', count = 3, size = 9 }] }
         floor_types.stocked.contents = [{ item = 'plate_mail' }, { item = 'plate_mail' }]",
    )
}

#[test]
fn each_staircase_leads_to_its_type_and_seals_the_other() {
    let rules = two_types();
    for index in 0..2 {
        let mut stage = Stage::at_depth(&rules, SEED, 1);
        let taken = stage.level().exits[index];
        let other = stage.level().exits[1 - index];
        assert_ne!(taken.floor_type, other.floor_type);

        stage.move_hero(taken.pos);
        stage.act(Action::Descend);
        assert_eq!(stage.view().floor_type(), Some(taken.floor_type));
        let is_mossy = taken.floor_type == id("mossy");
        assert_eq!(stage.count_terrain("moss") > 0, is_mossy);

        stage.act(Action::Ascend);
        assert_eq!(stage.view().pos(), taken.pos);
        assert_eq!(stage.level().map.role(other.pos), TerrainRole::Floor);
        assert_eq!(stage.view().known_exits(), []);
    }
}

#[test]
fn a_sign_is_read_only_once_its_stairs_are_seen() {
    let mut stage = Stage::at_depth(&two_types(), SEED, 1);
    assert_eq!(stage.view().known_exits(), []);

    let exits = stage.level().exits.clone();
    let mossy = exits
        .iter()
        .find(|exit| exit.floor_type == id("mossy"))
        .unwrap();
    // `move_hero` would look round at once. The event must come from the action below.
    stage.game.hero.body.pos = mossy.pos;
    stage.game.vision.invalidate();
    stage.act(Action::Wait);
    assert!(stage.events.contains(&Event::SawExit(id("mossy"))));
    let lines = describe::place(stage.view(), mossy.pos).lines;
    assert!(lines.contains(&"Mossy: Soft.".to_owned()), "{lines:?}");
}

#[test]
fn a_floor_that_is_not_reached_by_its_stairs_has_no_type() {
    let mut stage = Stage::at_depth(&two_types(), SEED, 1);
    stage.game.setup.wizard = true;
    stage.act(Action::Cheat(Cheat::Jump(2)));
    assert_eq!(stage.view().floor_type(), None);
}
