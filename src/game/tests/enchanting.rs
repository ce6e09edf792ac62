//! Enchantments that the player places, and the settings that take the chores out of items.

use super::stage::{DUMMY_HP, HERO_HP};
use super::{Stage, id};
use crate::game::{Action, EnchantTarget, Refusal};
use crate::grid::Dir;
use crate::world::Slot;

const RULES: &str = "
enchanting = { weapon_damage = 2, armor = 1, armor_soak = 3, wand_charges = 1, damage_percent = 25, recharge_percent = 30 }
growth.default_class = 'sage'
classes.sage.abilities = [{ name = 'spark', range = 5, cooldown = 13, effects = [{ type = 'damage', amount = 8 }] }]
items.enchant_scroll = { class = 'scroll', effects = 'enchant' }
items.rod = { class = 'wand', delivery = 'beam', range = 9, charges = 2, effects = [{ type = 'damage', amount = 8 }] }
items.club = { class = 'weapon', damage = 5 }
items.mail = { class = 'armor', armor = 3 }
monsters.mole.damage = 50
";

fn enchant(stage: &mut Stage, target: EnchantTarget) {
    stage.consume("enchant_scroll");
    let turn = stage.view().turn();
    stage.act(Action::Enchant(target));
    assert_eq!(stage.view().turn(), turn, "placing it takes no turn");
}

#[test]
fn an_enchantment_needs_a_scroll_and_a_fitting_target() {
    let mut stage = Stage::new("@", RULES);
    let club = EnchantTarget::Item(stage.wear("club"));
    assert_eq!(stage.refusal(Action::Enchant(club)), Refusal::CannotEnchant);

    stage.consume("enchant_scroll");
    let darts = EnchantTarget::Item(stage.give("dart"));
    assert_eq!(
        stage.refusal(Action::Enchant(darts)),
        Refusal::CannotEnchant
    );
    let power = EnchantTarget::Power(id("spark"));
    assert_eq!(stage.view().enchant_targets(), [club, power]);
}

#[test]
fn a_weapon_hits_harder_and_armor_softens_blows() {
    let mut stage = Stage::new("@d", RULES);
    let club = stage.wear("club");
    let mail = stage.wear("mail");
    enchant(&mut stage, EnchantTarget::Item(club));
    enchant(&mut stage, EnchantTarget::Item(mail));
    enchant(&mut stage, EnchantTarget::Item(mail));
    assert_eq!(stage.view().armor(), 3 + 2);

    stage.step(Dir::Right);
    assert_eq!(stage.monster(0).body.hp, DUMMY_HP - (5 + 2));
    stage.remove_monsters(|_| true);
    stage.summon("mole", 2, 1);
    stage.wait(1);
    // The two enchantments soak up 6 percent of the mole's 50 damage, which is 3.
    assert_eq!(stage.hp(), HERO_HP - (50 - 3));
}

#[test]
fn a_power_hits_harder_and_recharges_sooner() {
    let mut stage = Stage::new("@.d", RULES);
    enchant(&mut stage, EnchantTarget::Power(id("spark")));
    stage.use_power("spark", 3, 1);
    assert_eq!(stage.monster(0).body.hp, DUMMY_HP - 8 * 125 / 100);
    assert_eq!(stage.view().powers()[0].recharge_needed, 13 * 100 / 130);
}

#[test]
fn a_wand_hits_harder_and_gains_a_charge_on_each_new_floor() {
    let mut stage = Stage::new("@>d", RULES);
    let rod = stage.give("rod");
    enchant(&mut stage, EnchantTarget::Item(rod));
    assert_eq!(stage.item(rod).charges, 2 + 1);
    let target = stage.monster(0).body.pos;
    stage.act(Action::Zap(rod, target));
    assert_eq!(stage.monster(0).body.hp, DUMMY_HP - 8 * 125 / 100);
    assert_eq!(stage.item(rod).charges, 2);

    stage.step(Dir::Right);
    stage.act(Action::Descend);
    assert_eq!(stage.item(rod).charges, 3);
}

#[test]
fn a_stall_refunds_enchantments_only_once() {
    let services = "merchant.services_once = true
        merchant.services = [{ name = 'Refund', price = 0, effects = 'reclaim_enchantments' }]";
    let mut stage = Stage::new("@&", &format!("{RULES}{services}"));
    let old = stage.wear("club");
    enchant(&mut stage, EnchantTarget::Item(old));
    enchant(&mut stage, EnchantTarget::Item(old));
    // Only gear that is not in use is refunded, so the club must come off.
    stage.wear("mace");
    stage.step(Dir::Right);

    stage.act(Action::Pay(0));
    assert_eq!(stage.view().hero().enchantments_due, 2);
    assert_eq!(stage.item(old).damage_bonus, 0);
    assert!(stage.view().offers()[0].is_sold);
    assert_eq!(stage.refusal(Action::Pay(0)), Refusal::SoldOut);
}

#[test]
fn gear_can_be_known_on_sight_while_potions_are_not() {
    let mut stage = Stage::new("@", "loot.gear_known = true");
    for (kind, is_known) in [
        ("mace", true),
        ("fire", true),     // a wand
        ("stealth", true),  // a ring
        ("healing", false), // a potion
    ] {
        let slot = stage.give(kind);
        assert_eq!(
            stage.view().item(slot).unwrap().is_fully_known(),
            is_known,
            "{kind}"
        );
    }
}

#[test]
fn only_gear_with_no_advantage_at_all_is_plainly_worse() {
    let gear = "loot.gear_known = true
        items.twig = { class = 'weapon', damage = 2 }
        items.lash = { class = 'weapon', damage = 2, powers = ['reach'] }
        items.maul = { class = 'weapon', damage = 6 }";
    let mut stage = Stage::new("@", &format!("{RULES}{gear}"));
    let club = stage.wear("club");
    enchant(&mut stage, EnchantTarget::Item(club));
    for (kind, is_worse) in [
        ("twig", true),
        ("club", true),
        ("lash", false),
        ("maul", false),
        ("mail", false),
    ] {
        let slot: Slot = stage.give(kind);
        let item = stage.view().item(slot).unwrap();
        // While it is in the pack, it would be compared with itself.
        stage.act(Action::Drop(slot));
        assert_eq!(stage.view().is_plainly_worse(&item), is_worse, "{kind}");
    }
}
