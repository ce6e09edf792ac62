//! Puts the skilled bot on small ASCII maps, and checks what it decides. `@` is the hero, and the
//! first cell is (1, 1).

use crate::bot::build::Build;
use crate::bot::{Bot, BotStyle};
use crate::game::tests::{Stage, id};
use crate::game::{Action, Event, ItemView};
use crate::grid::{Dir, Pos};
use crate::world::Slot;

/// These kinds are made up, so the bot can judge them only by their numbers. A `weight` of 0 keeps
/// them from being generated.
const KINDS: &str = r#"
    monsters.brute = { glyph = "b", hp = 12, damage = "1d4+4", level = 20, weight = 0 }
    monsters.gnat = { glyph = "g", hp = 12, damage = "1d1", level = 1, weight = 0 }
    monsters.doom = { glyph = "d", hp = 12, damage = "1d2", speed = 50, weight = 0, traits = ["relentless"] }
    items.tonic = { class = "potion", weight = 0, effects = [{ type = "heal", amount = 50 }] }
    items.slab = { class = "weapon", damage = "2d5", weight = 0, stats = { speed = -20 } }
    items.blade = { class = "weapon", damage = "2d4", weight = 0 }
"#;

/// The bot is told of nothing that has happened, and decides by what it sees.
const NO_EVENTS: &[Event] = &[];

fn decide(stage: &Stage) -> Action {
    Bot::new(BotStyle::Skilled).next(stage.view(), NO_EVENTS)
}

fn give_known(stage: &mut Stage, kind: &str) -> Slot {
    let slot = stage.give(kind);
    stage.item(slot).kind_revealed = true;
    slot
}

#[test]
fn a_potion_is_kept_until_the_hero_is_in_danger() {
    let drinks = |monster: &str, hp: i32| {
        let mut stage = Stage::new("@.", KINDS);
        let tonic = give_known(&mut stage, "tonic");
        stage.summon(monster, 2, 1);
        stage.hero().body.max_hp = 60;
        stage.hero().body.hp = hp;
        decide(&stage) == Action::Use(tonic)
    };
    assert!(drinks("brute", 8));
    assert!(!drinks("brute", 55));
    assert!(!drinks("gnat", 20));
}

#[test]
fn a_monster_that_cannot_be_harmed_is_walked_round() {
    let map = "
        .......
        .......
        @.....>
        .......
        .......";
    let mut stage = Stage::new(map, KINDS);
    stage.summon("doom", 3, 3);
    let mut bot = Bot::new(BotStyle::Skilled);
    while stage.view().depth() == 1 && stage.view().turn() < 15 {
        let action = bot.next(stage.view(), NO_EVENTS);
        if let Action::Move(dir) = action {
            let to = stage.view().pos().step(dir);
            assert!(stage.view().enemies().iter().all(|enemy| enemy.pos != to));
        }
        stage.act(action);
    }
    assert_eq!(stage.view().depth(), 2);
}

/// Lets the bot play a hero of 200 HP until it leaves floor 1, or until this turn.
fn play_until_next_floor(stage: &mut Stage, last_turn: u64) {
    stage.hero().body.max_hp = 200;
    stage.hero().body.hp = 200;
    let mut bot = Bot::new(BotStyle::Skilled);
    while stage.view().depth() == 1 && stage.view().turn() < last_turn {
        let action = bot.next(stage.view(), NO_EVENTS);
        stage.act(action);
    }
}

#[test]
fn a_monster_that_cannot_be_harmed_is_lured_out_of_the_only_door() {
    let mut stage = Stage::new("##>##\n##.##\n##.##\n..@..\n.....", KINDS);
    stage.summon("doom", 3, 3);
    play_until_next_floor(&mut stage, 40);
    assert_eq!(stage.view().depth(), 2);
}

#[test]
fn a_quick_weapon_is_preferred_to_a_slightly_stronger_slow_one() {
    let stage = Stage::new("@", KINDS);
    let rules = stage.view().rules();
    let build = Build::of(stage.view());
    let gain = |kind: &str| build.gain_from_gear(&ItemView::of_kind(id(kind), rules));
    assert!(gain("blade") > gain("slab"));
}

#[test]
fn a_perk_is_worth_more_to_a_build_that_sets_it_up() {
    let perks = r#"
        perks.singe = { abilities = [{ trigger = "hit", effects = [{ type = "inflict", condition = "burning", turns = 3 }] }] }
        perks.stoke = { when = "target_burning", stats = { might = 80 } }
    "#;
    let mut stage = Stage::new("@", perks);
    let without_singe = Build::of(stage.view()).gain_from_perk(id("stoke"));
    stage.hero().perks.push(id("singe"));
    let with_singe = Build::of(stage.view()).gain_from_perk(id("stoke"));
    assert!(
        with_singe > 5.0 * without_singe,
        "{with_singe} and {without_singe}"
    );
}

#[test]
fn lightning_is_not_sent_into_the_water_that_the_hero_stands_in() {
    let zaps_across = |terrain: &str| {
        let mut stage = Stage::undercroft("@~~~~......", &[('~', terrain)]);
        stage.act(Action::Move(Dir::Right));
        let wand = give_known(&mut stage, "lightning");
        let zombie = stage.summon("zombie", 5, 1);
        stage.monster(zombie).body.hp = 3;
        // The zombie is nearly dead, and so is the hero, whom the lightning could kill.
        stage.hero().body.hp = 4;
        decide(&stage) == Action::Zap(wand, Pos::new(5, 1))
    };
    assert!(zaps_across("rubble"));
    assert!(!zaps_across("shallow_water"));
}

#[test]
fn a_hurt_hero_shuts_the_door_on_a_beast() {
    let map = "
        ###....
        .@'....
        ###....";
    let mut stage = Stage::undercroft(map, &[('\'', "open_door")]);
    stage.summon("snake", 7, 2);
    stage.hero().body.hp = stage.hero().body.max_hp / 2;
    assert_eq!(decide(&stage), Action::Close(Dir::Right));
}

#[test]
fn a_marooned_bot_jumps_or_wades_through_fire() {
    for moat in ["chasm", "lava"] {
        let mut stage = Stage::undercroft("@}}.>", &[('}', moat)]);
        play_until_next_floor(&mut stage, 20);
        assert_eq!(stage.view().depth(), 2, "{moat}");
    }
}

#[test]
fn a_hero_in_the_middle_of_lava_wades_out() {
    let mut stage = Stage::undercroft("@}}}}}}", &[('}', "lava")]);
    stage.move_hero(Pos::new(4, 1));
    stage.hero().body.max_hp = 200;
    stage.hero().body.hp = 120;
    // It must leave the lava rather than drink.
    give_known(&mut stage, "healing");
    assert_eq!(decide(&stage), Action::Move(Dir::Left));
}
