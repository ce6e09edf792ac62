//! Two games that differ only in what the hero does not know must look and read the same.

use super::{Stage, id};
use crate::game::{Action, LootView};
use crate::grid::{Dir, Pos};
use crate::rules::Condition;
use crate::scene::Scene;
use crate::text::describe;
use crate::world::{Loot, Mood, Placed, Slot, Windup};

/// All that the view, the scene and the log give out.
fn perceived(stage: &Stage) -> String {
    let view = stage.view();
    let monsters = view.monsters();
    let loot = view.loot().collect::<Vec<_>>();
    let pack: Vec<_> = view.pack().collect();
    let lying = loot.iter().filter_map(|it| {
        if let LootView::Item(item) = it.loot {
            Some(item)
        } else {
            None
        }
    });
    let items = pack
        .iter()
        .map(|entry| entry.1)
        .chain(lying)
        .map(|item| describe::item(view, &item));
    let descriptions: Vec<_> = items
        .chain(monsters.iter().map(|it| describe::monster(view, it)))
        .collect();
    let odds: Vec<_> = monsters
        .iter()
        .flat_map(|it| pack.iter().map(move |entry| view.missile_odds(entry.0, it)))
        .collect();
    let lists = (
        &monsters,
        &loot,
        &pack,
        view.traps(),
        view.discoveries(),
        view.conditions().collect::<Vec<_>>(),
    );
    let flight = view.flight(Pos::new(9, 1), 9, true);
    format!(
        "{:?}",
        (
            view.hero(),
            Scene::of(view),
            lists,
            descriptions,
            odds,
            flight,
            &stage.events,
            stage.log()
        )
    )
}

#[track_caller]
fn assert_alike(mut twins: [Stage; 2], actions: &[Action]) {
    twins.iter_mut().for_each(Stage::look_afresh);
    assert_ne!(
        twins[0].state(),
        twins[1].state(),
        "the twins differ in something"
    );
    assert_eq!(perceived(&twins[0]), perceived(&twins[1]));
    for action in actions {
        let results = twins.each_mut().map(|twin| {
            twin.game
                .act(action.clone())
                .map(|events| twin.events = events)
        });
        assert_eq!(
            (results[0], perceived(&twins[0])),
            (results[1], perceived(&twins[1])),
            "{action:?}"
        );
    }
}

fn twins(map: &str, hide: impl FnOnce(&mut Stage)) -> [Stage; 2] {
    let stage = Stage::new(map, "");
    let mut twin = stage.clone();
    hide(&mut twin);
    [stage, twin]
}

#[test]
fn an_unknown_item_shows_only_its_look() {
    let a = Slot('a');
    let handling = [
        Action::Call(a, Some(id("odd"))),
        Action::Zap(a, Pos::new(1, 1)),
        Action::Drop(a),
        Action::Move(Dir::Right),
        Action::Throw(a, Pos::new(1, 1)),
    ];
    for kinds in [
        ["healing", "poison"],
        ["scare_monster", "identify"],
        ["light", "fire"],
        ["teleportitis", "protection"],
    ] {
        let twins = kinds.map(|kind| {
            let mut stage = Stage::new("@....d", "");
            stage.game.knowledge.looks.insert(id(kind), id("plain"));
            (0..3).for_each(|_| _ = stage.give(kind));
            stage.lay(kind, 2, 1);
            stage
        });
        assert_alike(twins, &handling);
    }
}

#[test]
fn enchantments_and_curses_stay_out_of_names_and_odds() {
    let twins = [0, 3].map(|bonus| {
        let mut stage = Stage::new("@...d", "combat.to_hit = 11");
        for kind in ["mace", "short_bow", "dexterity", "plate_mail", "arrow"] {
            let slot = stage.give(kind);
            if kind != "arrow" {
                let item = stage.item(slot);
                (item.bonus, item.damage_bonus, item.cursed) =
                    (bonus, bonus, bonus > 0 && kind == "plate_mail");
            }
        }
        stage
    });
    assert_alike(
        twins,
        &['a', 'b', 'c'].map(|letter| Action::Equip(Slot(letter))),
    );
}

#[test]
fn an_unseen_attacker_has_no_name() {
    let fight = [
        Action::Wait,
        Action::Move(Dir::Right),
        Action::Move(Dir::Right),
    ];
    for blind in [false, true] {
        let twins = ["@m", "@n"].map(|map| {
            let newt = "monsters.newt = { glyph = 'n', hp = 10, damage = 3, xp = 7, weight = 0 } \n player.fists = 5";
            let mut stage = Stage::new(map, newt);
            let (body, condition) = if blind {
                (&mut stage.hero().body, Condition::Blind)
            } else {
                (&mut stage.monster(0).body, Condition::Invisible)
            };
            body.inflict(condition, 99);
            stage
        });
        assert_alike(twins, &fight);
    }
}

#[test]
fn a_disguised_monster_is_just_like_the_item() {
    let twins = twins("@...X", |stage| {
        let xeroc = stage.monster(0).clone();
        stage.remove_monsters(|_| true);
        stage.level().loot.push(Placed::new(
            xeroc.body.pos,
            Loot::Item(xeroc.disguise.unwrap()),
        ));
    });
    let kinds = [
        "monster_detection",
        "magic_detection",
        "food_detection",
        "aggravate_monsters",
        "hallucination",
    ];
    let twins = twins.map(|mut stage| {
        kinds.into_iter().for_each(|kind| _ = stage.give(kind));
        stage
    });
    let uses = Slot::all().take(kinds.len()).map(Action::Use);
    assert_alike(
        twins,
        &uses
            .chain(vec![Action::Move(Dir::Right); 3])
            .collect::<Vec<_>>(),
    );
}

#[test]
fn a_hallucinating_hero_cannot_tell_gold_from_an_item_by_whether_it_would_fit() {
    let mut twins = ["@..*", "@..."].map(|map| Stage::new(map, "player.pack_slots = 1"));
    twins[1].lay("healing", 4, 1);
    for stage in &mut twins {
        stage.consume("hallucination");
        stage.give("mace");
    }
    assert_alike(twins, &[Action::Move(Dir::Right)]);
}

#[test]
fn hidden_traps_and_secret_doors_look_like_floor_and_wall() {
    let twins = twins("@...#.", |stage| {
        stage.trap("trapdoor", 3, 1, false);
        stage.level().secret_doors.push(Pos::new(5, 1));
    });
    assert_alike(
        twins,
        &[Action::Search, Action::Move(Dir::Right), Action::Wait],
    );
}

#[test]
fn what_is_out_of_sight_does_not_show() {
    let twins = twins("@.#.m*>O", |stage| {
        stage.remove_monsters(|_| true);
        stage.level().loot.clear();
        stage.lay("mace", 4, 1);
    });
    assert_alike(
        twins,
        &[Action::Wait, Action::Move(Dir::Right), Action::Wait],
    );
}

#[test]
fn lists_do_not_show_the_order_in_which_things_were_made() {
    let mut stage = Stage::new("m*d*m *.@.* d*m*d", "");
    stage
        .level()
        .monsters
        .iter_mut()
        .for_each(|monster| (monster.mood, monster.spotted) = (Mood::Asleep, false));
    [2, 4]
        .into_iter()
        .for_each(|x| stage.trap("gas_trap", x, 2, true));
    let mut twin = stage.clone();
    let monsters = twin.level().monsters.to_vec();
    twin.remove_monsters(|_| true);
    let level = twin.level();
    monsters
        .into_iter()
        .rev()
        .for_each(|monster| _ = level.monsters.add(monster));
    level.loot.reverse();
    level.traps.reverse();
    assert_alike([stage, twin], &[Action::Wait]);
}

#[test]
fn marks_allies_and_the_stealth_figure_give_nothing_away() {
    let mut stage = Stage::undercroft("@...#...... ....#...... ....#......", &[]);
    stage.summon("hound", 2, 2);
    let mut twin = stage.clone();
    let archer = twin.summon("crossbowman", 11, 1);
    let windup = Windup {
        ability: id("heavy_bolt"),
        cells: vec![Pos::new(9, 1), Pos::new(10, 1)],
        actions_left: 9,
    };
    twin.monster(archer).windup = Some(windup);
    twin.cover("poison_gas", 7, 3);
    let outlook = |stage: &Stage| {
        (
            stage.view().marked_cells(),
            stage.view().stealth(),
            stage.view().harm_at(Pos::new(7, 3)),
        )
    };
    assert_eq!(outlook(&stage), outlook(&twin));
    assert_alike([stage, twin], &[]);
}
