//! The prize of `undercroft`, its pursuer, the short way up and the score.

use super::{Stage, UNDERCROFT, id, told};
use crate::game::{Action, Event, Outcome, Setup};

fn with_the_prize() -> Stage {
    let mut s = Stage::generated(
        &UNDERCROFT,
        Setup {
            depth: 26,
            ..Setup::new("Ada", 1.into())
        },
    );
    s.remove_monsters(|_| true);
    let exit = s.level().exit;
    s.put(exit);
    s.act(Action::PickUp);
    s
}

fn climb(s: &mut Stage) {
    let entrance = s.level().entrance;
    s.remove_monsters(|it| it.body.pos.distance(entrance) <= 1);
    s.put(entrance);
    s.act(Action::Ascend);
}

fn is_here(s: &Stage, kind: &str) -> bool {
    s.game.level.monsters.iter().any(|it| it.kind == id(kind))
}

#[test]
fn the_way_up_leads_through_the_guardians_floors_where_the_spared_are_waiting() {
    let mut s = with_the_prize();
    for (depth, guardian) in [
        (20, "bone_regent"),
        (15, "brood_mother"),
        (10, "drowned_abbess"),
        (5, "old_tallow"),
    ] {
        climb(&mut s);
        assert!(
            s.view().depth() == depth && is_here(&s, guardian),
            "{depth}"
        );
    }
    climb(&mut s);
    assert_eq!(s.view().depth(), 1);
    climb(&mut s);
    assert_eq!(s.view().outcome(), Some(Outcome::Won));
}

#[test]
fn the_prize_wakes_a_pursuer_who_follows_to_each_floor() {
    let mut s = with_the_prize();
    s.hero().body = crate::world::Creature::new(s.view().pos(), 100_000);
    for _ in 0..2 {
        assert!(!is_here(&s, "hollow_king"));
        s.wait(UNDERCROFT.climb.pursuer_delay + 1);
        assert!(told!(s, Event::Pursued(_)) && is_here(&s, "hollow_king"));
        climb(&mut s);
    }
}

#[test]
fn getting_far_outscores_a_fortune_near_the_top() {
    let mut rich = Stage::generated(
        &UNDERCROFT,
        Setup {
            depth: 3,
            ..Setup::new("Ada", 1.into())
        },
    );
    rich.hero().gold = 1500;
    rich.game.tally.gold_found = 1500;
    assert!(with_the_prize().view().score() > rich.view().score());
}
