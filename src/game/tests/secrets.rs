//! Two games that differ only in what the hero does not know must look and read the same.

use super::{Stage, id};
use crate::game::{Action, LootView, Refusal};
use crate::grid::{Dir, Pos};
use crate::rules::Condition;
use crate::scene::Scene;
use crate::text::describe;
use crate::world::{Loot, Mood, PlacedLoot, Slot, Windup};

/// Prints all that the view, the scene, the descriptions and the log give out.
fn perceived(stage: &Stage) -> Vec<String> {
    let view = stage.view();
    let monsters = view.monsters();
    let loot: Vec<_> = view.loot().collect();
    let pack: Vec<_> = view.pack().collect();
    let conditions: Vec<_> = view.conditions().collect();
    let mut facts = vec![
        format!("{:?}", view.hero()),
        format!("{:?}", Scene::of(view)),
        format!("{monsters:?}"),
        format!("{loot:?}"),
        format!("{pack:?}"),
        format!("{conditions:?}"),
        format!("{:?}", view.traps()),
        format!("{:?}", view.discoveries()),
        format!("{:?}", stage.events),
        stage.log(),
    ];

    for (slot, item) in &pack {
        let throw = view.forecast(&Action::Throw(*slot, Pos::new(9, 1)));
        facts.push(format!("{:?}", throw.cells));
        facts.extend(describe::item(view, item));
    }
    for seen in &loot {
        if let LootView::Item(item) = &seen.loot {
            facts.extend(describe::item(view, item));
        }
    }
    for monster in &monsters {
        facts.extend(describe::monster(view, monster));
        for &(slot, _) in &pack {
            facts.push(format!("{:?}", view.missile_odds(slot, monster)));
        }
    }
    facts
}

/// Asserts that the twins differ, but look the same at the start and after each of the actions.
#[track_caller]
fn assert_alike(twins: [Stage; 2], actions: &[Action]) {
    let [mut first, mut second] = twins;
    first.forget_and_look();
    second.forget_and_look();
    assert_ne!(
        first.saved_state(),
        second.saved_state(),
        "the twins differ in something"
    );
    assert_eq!(perceived(&first), perceived(&second));

    for action in actions {
        let result = try_action(&mut first, action);
        assert_eq!(result, try_action(&mut second, action), "{action:?}");
        assert_eq!(perceived(&first), perceived(&second), "{action:?}");
    }
}

fn try_action(stage: &mut Stage, action: &Action) -> Result<(), Refusal> {
    stage.events = stage.game.act(action.clone())?;
    Ok(())
}

/// Makes two games on the same map, and applies `change` to the second.
fn twins(map: &str, change: impl FnOnce(&mut Stage)) -> [Stage; 2] {
    let stage = Stage::new(map, "");
    let mut twin = stage.clone();
    change(&mut twin);
    [stage, twin]
}

#[test]
fn an_unknown_item_shows_only_its_look() {
    let slot = Slot('a');
    let handling = [
        Action::Call(slot, Some(id("odd"))),
        Action::Zap(slot, Pos::new(1, 1)),
        Action::Drop(slot),
        Action::Move(Dir::Right),
        Action::Throw(slot, Pos::new(1, 1)),
    ];
    // Two potions, two scrolls, two wands and two rings.
    for kinds in [
        ["healing", "poison"],
        ["scare_monster", "identify"],
        ["light", "fire"],
        ["teleportitis", "protection"],
    ] {
        let twins = kinds.map(|kind| {
            let mut stage = Stage::new("@....d", "");
            stage
                .game
                .knowledge
                .appearances
                .insert(id(kind), id("plain"));
            for _ in 0..3 {
                stage.give(kind);
            }
            stage.place_item(kind, 2, 1);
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
            // Items that stack have no hidden bonus. Only the mail is cursed, as it is never put on.
            if kind != "arrow" {
                let item = stage.item(slot);
                item.bonus = bonus;
                item.damage_bonus = bonus;
                item.cursed = bonus > 0 && kind == "plate_mail";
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
            if blind {
                stage.hero().body.inflict(Condition::Blind, 99);
            } else {
                stage.monster(0).body.inflict(Condition::Invisible, 99);
            }
            stage
        });
        assert_alike(twins, &fight);
    }
}

#[test]
fn a_disguised_monster_is_just_like_the_item() {
    let mut twins = twins("@...X", |stage| {
        let xeroc = stage.monster(0).clone();
        stage.remove_monsters(|_| true);
        stage.level().loot.push(PlacedLoot::new(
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
    for stage in &mut twins {
        for kind in kinds {
            stage.give(kind);
        }
    }
    let mut actions: Vec<Action> = Slot::all().take(kinds.len()).map(Action::Use).collect();
    actions.extend(vec![Action::Move(Dir::Right); 3]);
    assert_alike(twins, &actions);
}

#[test]
fn a_hallucinating_hero_cannot_tell_gold_from_an_item_by_whether_it_would_fit() {
    let mut twins = ["@..*", "@..."].map(|map| Stage::new(map, "player.pack_slots = 1"));
    twins[1].place_item("healing", 4, 1);
    for stage in &mut twins {
        stage.consume("hallucination");
        stage.give("mace");
    }
    assert_alike(twins, &[Action::Move(Dir::Right)]);
}

#[test]
fn hidden_traps_and_secret_doors_look_like_floor_and_wall() {
    let twins = twins("@...#.", |stage| {
        stage.place_hidden_trap("trapdoor", 3, 1);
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
        stage.place_item("mace", 4, 1);
    });
    assert_alike(
        twins,
        &[Action::Wait, Action::Move(Dir::Right), Action::Wait],
    );
}

#[test]
fn lists_do_not_show_the_order_in_which_things_were_made() {
    let mut stage = Stage::new("m*d*m *.@.* d*m*d", "");
    for monster in stage.level().monsters.iter_mut() {
        monster.mood = Mood::Asleep;
        monster.is_spotted = false;
    }
    stage.place_known_trap("gas_trap", 2, 2);
    stage.place_known_trap("gas_trap", 4, 2);

    let mut twin = stage.clone();
    let monsters = twin.level().monsters.to_vec();
    twin.remove_monsters(|_| true);
    let level = twin.level();
    for monster in monsters.into_iter().rev() {
        level.monsters.add(monster);
    }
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
    twin.set_terrain("poison_gas", 7, 3);

    assert_eq!(stage.view().marked_cells(), twin.view().marked_cells());
    assert_eq!(stage.view().stealth(), twin.view().stealth());
    let gas = Pos::new(7, 3);
    assert_eq!(stage.view().harm_at(gas), twin.view().harm_at(gas));
    assert_alike([stage, twin], &[]);
}
