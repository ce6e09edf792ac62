//! Decides which runs are ranked against each other: those whose rules play the same.

use serde::{Deserialize, Serialize};

use crate::rng::stable_hash;
use crate::rules::{Ability, Glyph, Hue, KindColor, Rules, Service};

/// Two hashes of the rules, which are fixed when a run begins.
///
/// A field that is newer than version 1.0 is left out of the rules' JSON while it has its old
/// value, so that adding it changes neither hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RulesId {
    /// A hash of the values that affect play.
    pub play: u64,
    /// A hash of every value. Unlike `play`, every version has computed it the same way.
    pub exact: u64,
}

/// A shipped ruleset whose score table was named by an earlier version.
struct ReleasedRuleset {
    table: u64,
    play: u64,
    /// The `play` hash that version 1.1 stored in its saves.
    stored_play: u64,
}

const RELEASED: [ReleasedRuleset; 4] = [
    // amulet
    ReleasedRuleset {
        table: 0x1b7a_06b1_8417_0650,
        play: 0xcedc_5284_c4cf_686a,
        stored_play: 0xb6fb_f9d6_cb06_2e28,
    },
    // orb
    ReleasedRuleset {
        table: 0x7a06_9fa0_7416_ac20,
        play: 0x3eb7_58f9_0b0d_0d20,
        stored_play: 0x8af3_95ea_2794_c9f3,
    },
    // descent
    ReleasedRuleset {
        table: 0x66d0_a9cd_02f1_7d1b,
        play: 0xe96e_022e_205a_2f82,
        stored_play: 0x25c4_1f6a_6510_dd55,
    },
    // undercroft, with the rules of version 1.1
    ReleasedRuleset {
        table: 0x4591_6fe4_f50d_e508,
        play: 0x4ff3_a13c_995a_71d5,
        stored_play: 0x4591_6fe4_f50d_e508,
    },
];

impl RulesId {
    pub fn of(rules: &Rules) -> Self {
        let play_json = to_json(&without_cosmetics(rules.clone()));
        Self {
            play: stable_hash(play_json.as_bytes()),
            exact: stable_hash(to_json(rules).as_bytes()),
        }
    }

    /// Returns the name that a new score table for these rules gets.
    pub fn table_name(self) -> String {
        let released = RELEASED
            .iter()
            .find(|ruleset| self.play == ruleset.play || self.play == ruleset.stored_play);
        let table = released.map_or(self.play, |ruleset| ruleset.table);
        format!("{table:016x}")
    }
}

fn to_json(rules: &Rules) -> String {
    serde_json::to_string(rules).expect("rules have only plain data")
}

/// Blanks every field that changes only how something looks or reads. A field that is not listed
/// here counts as affecting play.
fn without_cosmetics(mut rules: Rules) -> Rules {
    let blank_glyph = Glyph::try_from(' ').expect("a space is one cell wide");

    rules.prize.name.clear();
    rules.prize.article = None;
    rules.prize.glyph = blank_glyph;
    rules.prize.ascii_glyph = blank_glyph;
    blank_services(&mut rules.merchant.services);

    rules.monsters.change_each(|monster| {
        monster.name.clear();
        monster.article = None;
        monster.plural = None;
        monster.description.clear();
        monster.glyph = blank_glyph;
        monster.color = KindColor::Hue(Hue::White);
        blank_abilities(&mut monster.abilities);
    });
    rules.items.change_each(|item| {
        item.name.clear();
        item.article = None;
        item.plural = None;
        item.description.clear();
        blank_abilities(&mut item.abilities);
    });
    rules.traps.change_each(|trap| {
        trap.name.clear();
        trap.article = None;
        trap.message.clear();
    });
    rules.terrain.change_each(|terrain| {
        terrain.name.clear();
        terrain.description.clear();
        terrain.glyph = None;
        terrain.ascii_glyph = None;
        terrain.color = None;
        terrain.background = None;
        blank_abilities(&mut terrain.abilities);
        blank_services(&mut terrain.offers);
    });
    rules.regions.change_each(|region| {
        region.name.clear();
        region.description.clear();
        region.light = None;
    });
    rules.classes.change_each(|class| {
        class.name.clear();
        class.description.clear();
        blank_abilities(&mut class.abilities);
    });
    rules.perks.change_each(|perk| {
        perk.name.clear();
        perk.description.clear();
        blank_abilities(&mut perk.abilities);
    });
    rules.runes.change_each(|rune| {
        rune.name.clear();
        blank_abilities(&mut rune.abilities);
    });
    rules
}

/// An ability keeps its name, because abilities with the same name share a cooldown.
fn blank_abilities(abilities: &mut [Ability]) {
    for ability in abilities {
        ability.message.clear();
        ability.announcement.clear();
    }
}

fn blank_services(services: &mut [Service]) {
    for service in services {
        service.name.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::test_rules;

    fn id_under(ruleset: &str, changes: &str) -> RulesId {
        RulesId::of(&test_rules(&format!("rules = '{ruleset}'\n{changes}")))
    }

    #[test]
    fn the_classic_rulesets_keep_their_tables_and_so_do_their_saves() {
        let names = ["amulet", "orb", "descent"];
        for (name, released) in names.into_iter().zip(RELEASED) {
            let id = id_under(name, "");
            let table = format!("{:016x}", released.table);
            assert_eq!(id.table_name(), table, "{name} has the hash {:#x}", id.play);

            let stored = RulesId {
                play: released.stored_play,
                ..id
            };
            assert_eq!(stored.table_name(), table, "{name}");
        }
    }

    #[test]
    fn looks_and_words_count_only_in_the_exact_hash() {
        let plain = id_under("undercroft", "");
        for change in [
            "prize = { name = 'Cup', article = 'my', glyph = 'u', ascii_glyph = 'u' }",
            "monsters.rat = { name = 'x', article = 'x', plural = 'x', description = 'x' }",
            "monsters.rat = { glyph = 'x', color = '#123456' }",
            "items.mace = { name = 'x', article = 'x', plural = 'x', description = 'x' }",
            "traps.trapdoor = { name = 'x', article = 'x', message = 'x' }",
            "terrain.floor = { name = 'x', description = 'x', glyph = 'x', ascii_glyph = 'x' }",
            "terrain.floor = { color = '#123456', background = '#123456' }",
            "regions.cellars = { name = 'x', description = 'x', light = '#123456' }",
            "classes.thief = { name = 'x', description = 'x' }",
        ] {
            let changed = id_under("undercroft", change);
            assert_eq!(changed.play, plain.play, "{change}");
            assert_ne!(changed.exact, plain.exact, "{change}");
        }
    }

    #[test]
    fn the_name_of_an_ability_affects_play_but_its_message_does_not() {
        let play_with = |fields: &str| {
            let ability = format!("monsters.rat.abilities = [{{ effects = 'rust', {fields} }}]");
            id_under("undercroft", &ability).play
        };
        let plain = play_with("name = 'gnaw'");
        assert_ne!(play_with("name = 'spit'"), plain);
        assert_eq!(play_with("name = 'gnaw', message = 'gnaws'"), plain);
    }
}
