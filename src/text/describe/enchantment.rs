//! Says what an enchantment would do for an item or a power.

use crate::game::{EnchantTarget, PowerView, View};
use crate::rules::{Effect, EffectRoll, ItemClass};
use crate::text::counted;

pub fn enchantment(view: View, target: EnchantTarget) -> String {
    let gains = &view.rules().enchanting;
    let item = match target {
        EnchantTarget::Item(slot) => view.item(slot),
        EnchantTarget::Power(name) => {
            let power = view.powers().into_iter().find(|power| power.name == name);
            return power.map_or_else(String::new, |power| for_power(view, power));
        }
    };
    let Some(item) = item else {
        return String::new();
    };

    match item.class {
        ItemClass::Weapon => format!(
            "It gains {:+} to hit and {:+} damage.",
            gains.weapon_hit, gains.weapon_damage
        ),
        ItemClass::Armor => format!(
            "It gains {:+} armor, and takes another {}% off all damage.",
            gains.armor, gains.armor_soak
        ),
        _ => {
            let charges = counted(gains.wand_charges, "charge");
            let kind = item.kind.map(|kind| &view.rules().items[&kind]);
            let effects = kind.map_or(&[][..], |kind| &kind.effects);
            let damage = more_damage(view, effects);
            format!("It gains {charges} now, and again on every new floor.{damage}")
        }
    }
}

fn for_power(view: View, power: PowerView) -> String {
    let gains = &view.rules().enchanting;
    let new_cooldown = gains.cooldown_with(power.ability.cooldown, power.enchantments + 1);
    let damage = more_damage(view, &power.ability.effects);
    format!(
        "Its recharge goes from {} to {new_cooldown}.{damage}",
        power.cooldown
    )
}

/// Returns a sentence, with a space before it, if any of the effects does damage.
fn more_damage(view: View, effects: &[EffectRoll]) -> String {
    let does_damage =
        |roll: &EffectRoll| matches!(roll.effect, Effect::Damage { .. } | Effect::Strike { .. });
    if !effects.iter().any(does_damage) {
        return String::new();
    }
    let percent = view.rules().enchanting.damage_percent;
    format!(" It does {percent}% more damage.")
}
