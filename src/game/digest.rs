//! A few plain facts that tell whether two engines have played the same game.
//!
//! Journals, recordings and the fixtures of the release hold digests, so the text of the facts is a
//! file format: it must stay the same to the byte, whatever becomes of the types behind it.

use std::fmt::{self, Write};

use super::{Cause, Game, Outcome};
use crate::rng::stable_hash;
use crate::world::{Creature, Item, Slot};

impl Game {
    pub fn digest(&self) -> u32 {
        let hash = stable_hash(self.facts().as_bytes());
        (hash >> 32 ^ hash) as u32
    }

    /// What the digest is made of. It leaves out the tally, the events and the chart.
    pub fn facts(&self) -> String {
        let mut facts = String::with_capacity(1024);
        self.write_facts(&mut facts)
            .expect("a string takes any text");
        facts
    }

    fn write_facts(&self, out: &mut String) -> fmt::Result {
        let mut rng = self.rng.clone();
        let next_rolls = [rng.below(1 << 30), rng.below(1 << 30)];
        writeln!(
            out,
            "turn {} depth {} rolls {next_rolls:?}",
            self.turn, self.level.depth
        )?;

        let hero = &self.hero;
        let Creature {
            pos,
            hp,
            max_hp,
            energy,
            ..
        } = hero.body;
        writeln!(
            out,
            "hero {},{} hp {hp}/{max_hp} energy {energy}",
            pos.x, pos.y
        )?;
        write!(
            out,
            "xp {} level {} strength {} ",
            hero.xp, hero.level, hero.strength
        )?;
        writeln!(out, "gold {} food {}", hero.gold, hero.food)?;
        for (condition, turns) in &hero.body.conditions {
            writeln!(out, "is {condition:?} {turns}")?;
        }
        for (
            Slot(letter),
            Item {
                kind,
                count,
                bonus,
                damage_bonus,
                charges,
                cursed,
                gear,
                ..
            },
        ) in hero.pack.iter()
        {
            writeln!(
                out,
                "item {letter} {kind} {count} {bonus} {damage_bonus} {charges} {cursed} {gear:?}"
            )?;
        }

        for monster in self
            .level
            .monsters
            .iter()
            .filter(|monster| monster.body.is_alive())
        {
            let Creature { pos, hp, .. } = monster.body;
            writeln!(
                out,
                "monster {} {},{} hp {hp} {:?}",
                monster.kind, pos.x, pos.y, monster.mood
            )?;
        }
        for placed in &self.level.loot {
            writeln!(out, "loot {},{}", placed.pos.x, placed.pos.y)?;
        }

        match self.outcome {
            None => Ok(()),
            Some(Outcome::Won) => writeln!(out, "won"),
            Some(Outcome::Abandoned) => writeln!(out, "abandoned"),
            Some(Outcome::Died(
                Cause::Monster(id) | Cause::Trap(id) | Cause::Item(id) | Cause::Terrain(id),
            )) => {
                writeln!(out, "died of {id}")
            }
            Some(Outcome::Died(_)) => writeln!(out, "died"),
        }
    }
}
