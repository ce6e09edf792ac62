//! A checksum that tells whether two versions of the engine have played the same game.
//!
//! Journals, recordings and test fixtures hold digests, so the text that is hashed is a file format.
//! It must stay the same to the byte, whatever becomes of the types behind it.

use std::fmt::{self, Write};

use super::event::{Cause, Outcome};
use super::state::Game;
use crate::rng::stable_hash;

impl Game {
    pub fn digest(&self) -> u32 {
        let hash = stable_hash(self.digest_text().as_bytes());
        ((hash >> 32) ^ hash) as u32
    }

    /// Returns the text that the digest hashes. It leaves out statistics, events and the known map.
    pub fn digest_text(&self) -> String {
        let mut text = String::with_capacity(1024);
        self.write_digest_text(&mut text)
            .expect("writing to a string cannot fail");
        text
    }

    fn write_digest_text(&self, out: &mut String) -> fmt::Result {
        // Two rolls on a copy stand for the state of the dice.
        let mut rng = self.rng.clone();
        let next_rolls = [rng.below(1 << 30), rng.below(1 << 30)];
        let depth = self.level.depth;
        writeln!(out, "turn {} depth {depth} rolls {next_rolls:?}", self.turn)?;
        self.write_hero(out)?;
        self.write_floor(out)?;
        self.write_outcome(out)
    }

    fn write_hero(&self, out: &mut String) -> fmt::Result {
        let hero = &self.hero;
        let body = &hero.body;
        write!(out, "hero {},{} ", body.pos.x, body.pos.y)?;
        writeln!(out, "hp {}/{} energy {}", body.hp, body.max_hp, body.energy)?;
        write!(out, "xp {} level {} ", hero.xp, hero.level)?;
        write!(out, "strength {} ", hero.strength)?;
        writeln!(out, "gold {} food {}", hero.gold, hero.food)?;
        for (condition, turns) in &body.conditions {
            writeln!(out, "is {condition:?} {turns}")?;
        }
        for (slot, item) in hero.pack.iter() {
            write!(out, "item {} {} {} ", slot.0, item.kind, item.count)?;
            write!(out, "{} {} ", item.bonus, item.damage_bonus)?;
            writeln!(
                out,
                "{} {} {:?}",
                item.charges, item.cursed, item.equipped_in
            )?;
        }
        Ok(())
    }

    fn write_floor(&self, out: &mut String) -> fmt::Result {
        for monster in self.living_monsters() {
            let pos = monster.body.pos;
            write!(out, "monster {} {},{} ", monster.kind, pos.x, pos.y)?;
            writeln!(out, "hp {} {:?}", monster.body.hp, monster.mood)?;
        }
        for placed in &self.level.loot {
            writeln!(out, "loot {},{}", placed.pos.x, placed.pos.y)?;
        }
        Ok(())
    }

    fn write_outcome(&self, out: &mut String) -> fmt::Result {
        match self.outcome {
            None => Ok(()),
            Some(Outcome::Won) => writeln!(out, "won"),
            Some(Outcome::Abandoned) => writeln!(out, "abandoned"),
            Some(Outcome::Died(cause)) => match cause {
                Cause::Monster(id) | Cause::Trap(id) | Cause::Item(id) | Cause::Terrain(id) => {
                    writeln!(out, "died of {id}")
                }
                Cause::Hunger | Cause::Cold | Cause::Hero | Cause::Fire | Cause::Unseen => {
                    writeln!(out, "died")
                }
            },
        }
    }
}
