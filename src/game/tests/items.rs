//! The pack, gear, identification, gold and the merchant.

use std::collections::BTreeSet;

use super::stage::SEED;
use super::{Stage, has_event, id, rules};
use crate::game::{Action, Event, Outcome, Refusal};
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, Rules};
use crate::text::names;
use crate::world::{EquipSlot, Loot, PlacedLoot, Slot};

fn name(stage: &Stage, slot: Slot) -> String {
    names::item(&stage.view().item(slot).unwrap(), stage.view().rules())
}

/// Picks up `count` new stashes, and returns the gold in each.
fn pick_up_stashes(stage: &mut Stage, count: usize) -> Vec<u64> {
    let stash = PlacedLoot::new(stage.view().pos(), Loot::Stash);
    stage.level().loot = vec![stash; count];
    stage.act(Action::PickUp);

    let mut amounts = Vec::new();
    for event in &stage.events {
        if let Event::FoundGold(gold) = *event {
            amounts.push(gold);
        }
    }
    amounts
}

#[test]
fn a_stash_holds_from_10_to_125_gold() {
    let mut stage = Stage::new("@", "");
    let amounts = pick_up_stashes(&mut stage, 2000);
    assert_eq!(amounts.iter().min(), Some(&10));
    assert_eq!(amounts.iter().max(), Some(&125));
    assert_eq!(stage.view().score(), amounts.iter().sum::<u64>());
}

#[test]
fn depth_and_level_can_raise_a_stash() {
    let mut stage = Stage::new(
        "@",
        "gold = { min = 100, max = 100, bonus_per_depth = 10, bonus_per_level = 3 }",
    );
    stage.level().depth = 3;
    stage.hero().level = 2;
    assert_eq!(
        pick_up_stashes(&mut stage, 1),
        [100 + 2 * 10 + 3],
        "two floors and one level gained"
    );
}

#[test]
fn a_full_pack_takes_only_what_stacks_and_gold_and_the_prize() {
    let mut stage = Stage::new("@..*$", "player.pack_slots = 1");
    let potions = stage.give("healing");
    stage.place_item("healing", 2, 1);
    stage.place_item("poison", 3, 1);
    for _ in 0..2 {
        stage.step(Dir::Right);
    }
    assert!(has_event!(stage, Event::NoRoomFor(_)));
    assert_eq!(stage.refusal(Action::PickUp), Refusal::PackFull);
    for _ in 0..2 {
        stage.step(Dir::Right);
    }
    assert_eq!(stage.item(potions).count, 2);
    assert_eq!(stage.level().loot.len(), 1);
    assert!(stage.hero().gold > 0);
    assert!(stage.hero().has_prize);
}

#[test]
fn items_keep_their_letters_and_a_free_letter_is_used_again() {
    let mut stage = Stage::new("@", "");
    assert_eq!(
        ["mace", "mace", "healing", "healing"].map(|kind| stage.give(kind).0),
        ['a', 'b', 'c', 'c']
    );
    stage.act(Action::Drop(Slot('a')));
    assert_eq!(
        ["healing", "ration"].map(|kind| stage.give(kind).0),
        ['c', 'a']
    );
}

#[test]
fn the_kit_is_known_and_equipped_and_what_does_not_fit_lies_underfoot() {
    let toml = "player = { pack_slots = 3, kit = [{ item = 'arrow', count = 9 }, 'short_bow', { item = 'mace', bonus = 1 }, 'fire'] }";
    let stage = Stage::at_depth(&rules(toml), SEED, 1);
    let gear: Vec<_> = stage.view().pack().map(|(_, item)| item.gear).collect();
    assert_eq!(gear, [None, Some(EquipSlot::Bow), Some(EquipSlot::Weapon)]);
    assert_eq!(name(&stage, Slot('a')), "9 arrows");
    assert_eq!(name(&stage, Slot('c')), "mace +1");
    let underfoot = stage.view().loot_where(|pos| pos == stage.view().pos());
    assert_eq!(underfoot.count(), 1);
}

#[test]
fn changing_armour_takes_time_for_each_suit() {
    let mut stage = Stage::new("@", "");
    stage.wear("ring_mail");
    let plate = stage.wear("plate_mail");
    // The ring mail goes on and comes off, and the plate goes on. Each takes two turns.
    assert_eq!(stage.view().turn(), 3 * 2);
    assert_eq!(stage.view().worn(EquipSlot::Armor).unwrap().0, plate);
}

#[test]
fn cursed_gear_shows_itself_when_worn_and_stays_on() {
    let mut stage = Stage::new("@.", "");
    let mace = stage.give("mace");
    let spear = stage.give("spear");
    stage.item(mace).cursed = true;
    stage.act(Action::Equip(mace));
    assert!(has_event!(stage, Event::CurseFelt(_)));
    for action in [
        Action::Unequip(mace),
        Action::Drop(mace),
        Action::Throw(mace, Pos::new(2, 1)),
        Action::Equip(spear),
    ] {
        assert!(matches!(stage.refusal(action), Refusal::Cursed(_)));
    }
    stage.consume("remove_curse");
    stage.act(Action::Equip(spear));
    assert_eq!(stage.item(mace).equipped_in, None);
}

#[test]
fn impossible_requests_say_why_and_change_nothing() {
    let mut stage = Stage::new("@.", "");
    let mail = stage.wear("ring_mail");
    let potion = stage.give("healing");
    let scroll = stage.give("sleep");
    let wand = stage.give("fire");
    // The blind cannot read.
    stage.hero().body.inflict(Condition::Blind, 9);
    // A confused aim rolls the dice, which a refused action must not do.
    stage.hero().body.inflict(Condition::Confused, 9);
    let seen = |slot: Slot| stage.view().item(slot).unwrap();
    let here = Pos::new(1, 1);
    let ahead = Pos::new(2, 1);
    let off_the_map = Pos::new(i32::MAX, -1);
    let cases = [
        (Action::PickUp, Refusal::NothingHere),
        (Action::Use(Slot('z')), Refusal::NoSuchItem),
        (Action::Use(wand), Refusal::CannotUse(seen(wand))),
        (Action::Use(scroll), Refusal::CannotRead),
        (Action::Zap(potion, ahead), Refusal::CannotUse(seen(potion))),
        (Action::Zap(wand, here), Refusal::NoTarget),
        (Action::Throw(potion, off_the_map), Refusal::NoTarget),
        (
            Action::Throw(mail, ahead),
            Refusal::AlreadyEquipped(seen(mail)),
        ),
        (Action::Equip(potion), Refusal::CannotEquip(seen(potion))),
        (Action::Equip(mail), Refusal::AlreadyEquipped(seen(mail))),
        (Action::Unequip(wand), Refusal::NotEquipped(seen(wand))),
        (Action::Call(mail, None), Refusal::AlreadyKnown(seen(mail))),
        (Action::Identify(mail), Refusal::AlreadyKnown(seen(mail))),
        (Action::Identify(wand), Refusal::NoMerchant),
        (Action::Buy(0), Refusal::NoMerchant),
    ];
    for (action, refusal) in cases {
        assert_eq!(stage.refusal(action), refusal);
    }
}

#[test]
fn a_levitating_hero_reaches_nothing() {
    let mut stage = Stage::new("@*", "");
    stage.consume("levitation");
    stage.step(Dir::Right);
    assert!(has_event!(stage, Event::FloatedOver(_)));
    assert_eq!(stage.refusal(Action::PickUp), Refusal::Floating);
}

#[test]
fn a_nickname_stands_until_use_teaches_the_kind() {
    let mut stage = Stage::new("@", "appearances.potion = ['red']");
    let potions = stage.give("healing");
    stage.give("healing");
    stage.act(Action::Call(potions, Some(id("yum"))));
    assert!(name(&stage, potions).starts_with("2 red"));
    assert!(name(&stage, potions).ends_with("potions called yum"));
    assert_eq!(stage.view().turn(), 0);
    assert_eq!(stage.view().discoveries().len(), 1);
    stage.act(Action::Use(potions));
    assert_eq!(name(&stage, potions), "potion of healing");
}

#[test]
fn appearances_differ_between_kinds_and_between_runs() {
    let rules = rules("appearances.potion = ['red', 'red 2', 'blue']");
    let appearances = |seed| {
        let stage = Stage::with_rules("@", rules.clone(), seed);
        stage.game.knowledge.appearances
    };
    let first = appearances(1);
    let distinct: BTreeSet<_> = first.values().collect();
    assert_eq!(distinct.len(), first.len());
    assert_eq!(first, appearances(1));
    assert_ne!(first, appearances(2));
}

#[test]
fn a_weapon_grows_familiar_even_if_the_rules_shorten_the_wait() {
    let mut stage = Stage::new("@", "loot.familiar_turns = 50");
    let mace = stage.wear("mace");
    stage.item(mace).bonus = 2;
    stage.wait(9);
    assert_eq!(name(&stage, mace), "mace");
    let shorter_wait = Rules::clone(&rules("loot.familiar_turns = 5"));
    stage.act(Action::ApplyRules(Box::new(shorter_wait)));
    stage.wait(1);
    assert_eq!(name(&stage, mace), "mace +2,+0");
}

#[test]
fn a_wand_is_learnt_when_it_shows_and_known_empty_once_it_fizzles() {
    let mut stage = Stage::new(".@.d", "items.magic_missile.charges = 2");
    let wand = stage.give("magic_missile");
    stage.act(Action::Zap(wand, Pos::new(1, 1)));
    assert_eq!(stage.view().item(wand).unwrap().kind, None);
    stage.act(Action::Zap(wand, Pos::new(4, 1)));
    assert_eq!(name(&stage, wand), "wand of magic missile");
    stage.act(Action::Zap(wand, Pos::new(4, 1)));
    assert!(has_event!(stage, Event::Fizzled));
    assert_eq!(
        stage.refusal(Action::Zap(wand, Pos::new(4, 1))),
        Refusal::NoCharges
    );
}

#[test]
fn the_merchant_sells_and_identifies_for_gold_and_no_time() {
    let toml = "merchant = { price_percent = 150, min_price = 10, identify_fee = 30 }
        items = { healing.worth = 100, ration.worth = 2 }
        player.pack_slots = 2";
    let mut stage = Stage::new("@&", toml);
    stage.level().stock = vec![stage.make_item("healing"), stage.make_item("ration")];
    let wand = stage.give("fire");
    assert_eq!(stage.view().stock(), None);
    stage.step(Dir::Right);
    let stock = stage.view().stock().unwrap();
    let prices: Vec<u64> = stock.iter().map(|&(_, price)| price).collect();
    assert_eq!(prices, [150, 10]);
    assert_eq!(
        stage.refusal(Action::Buy(0)),
        Refusal::TooPoor { price: 150 }
    );
    assert_eq!(
        stage.refusal(Action::Identify(wand)),
        Refusal::TooPoor { price: 30 }
    );
    stage.hero().gold = 200;
    stage.act(Action::Buy(0));
    assert_eq!(stage.log(), "You buy a potion of healing (b) for 150 gold.");
    assert_eq!(stage.refusal(Action::Buy(0)), Refusal::PackFull);
    assert_eq!(stage.refusal(Action::Buy(1)), Refusal::NoSuchItem);
    stage.act(Action::Identify(wand));
    assert!(stage.view().item(wand).unwrap().is_fully_known());
    assert_eq!(stage.hero().gold, 200 - 150 - 30);
    assert_eq!(stage.view().turn(), 1, "only the step took time");
}

#[test]
fn a_win_adds_the_prize_and_the_pack_to_the_score() {
    let toml = "prize = { win = 'pick_up', worth = 1000 }
        loot = { worth_per_bonus = 10, worth_per_charge = 20, unknown_worth_percent = 50 }
        items = { mace.worth = 8, spear.worth = 5, fire = { worth = 300, charges = 5 } }";
    let mut stage = Stage::new("@$", toml);
    for (kind, bonus) in [("mace", 2), ("spear", -3), ("fire", 0)] {
        let slot = stage.give(kind);
        stage.item(slot).bonus = bonus;
    }
    stage.hero().gold = 7;
    assert_eq!(stage.view().score(), 7);
    stage.step(Dir::Right);
    assert_eq!(stage.view().outcome(), Some(Outcome::Won));
    // The spear's bonus would make its worth negative, so it counts as 0. The wand is unknown.
    let mace = 8 + 2 * 10;
    let wand = (300 + 5 * 20) / 2;
    assert_eq!(stage.view().score(), 7 + 1000 + mace + wand);
}
