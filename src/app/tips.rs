//! One-line tips. Each shows whenever it would help, until the player has followed it a few times.

use super::state::State;
use crate::game::View;

use crate::input::GameCommand;
use crate::rules::{ItemClass, TerrainRole};
use crate::world::{HungerLevel, Mood};

/// Most tips are not shown again once they have been followed this often.
const TIMES_TO_LEARN: u32 = 3;
/// An enemy that is further away than this leaves time for a shot or an ambush.
const NEAR_DISTANCE: i32 = 2;

struct Tip {
    /// The name under which the data folder counts it.
    name: &'static str,
    /// Each `{}` stands for the key of the next of `commands`. It must fit the narrowest screen.
    text: &'static str,
    commands: &'static [GameCommand],
    applies: fn(&State) -> bool,
    followed_by: FollowedBy,
    times_to_learn: u32,
}

/// What a player does to follow a tip.
enum FollowedBy {
    /// The first of the commands that the tip names.
    ItsCommand,
    AnyStep,
    AnyCommand,
    /// A step or a blow, next to a monster in this mood.
    Approaching(Mood),
}

impl Tip {
    const fn new(
        name: &'static str,
        text: &'static str,
        commands: &'static [GameCommand],
        applies: fn(&State) -> bool,
    ) -> Self {
        Self {
            name,
            text,
            commands,
            applies,
            followed_by: FollowedBy::ItsCommand,
            times_to_learn: TIMES_TO_LEARN,
        }
    }

    const fn followed_by(self, followed_by: FollowedBy) -> Self {
        Self {
            followed_by,
            ..self
        }
    }

    /// For a tip that only leads to a screen, which then explains itself.
    const fn learnt_at_once(self) -> Self {
        Self {
            times_to_learn: 1,
            ..self
        }
    }

    /// Returns the tip with its keys filled in, or `None` if one of its commands has no key.
    fn sentence(&self, key_name: impl Fn(GameCommand) -> Option<String>) -> Option<String> {
        let mut sentence = self.text.to_owned();
        for &command in self.commands {
            sentence = sentence.replacen("{}", &key_name(command)?, 1);
        }
        Some(sentence)
    }

    fn is_followed_by(&self, command: GameCommand, view: View) -> bool {
        let is_step = matches!(command, GameCommand::Move(_));
        match self.followed_by {
            FollowedBy::ItsCommand => self.commands.first() == Some(&command),
            FollowedBy::AnyStep => is_step,
            FollowedBy::AnyCommand => true,
            FollowedBy::Approaching(mood) => {
                let monsters = view.monsters();
                let is_next_to_one = monsters
                    .iter()
                    .any(|monster| monster.mood == mood && monster.pos.distance(view.pos()) == 1);
                is_next_to_one && (is_step || command == GameCommand::Fight)
            }
        }
    }
}

/// The only tips for a hero who stands in harm, the most pressing first.
static TIPS_IN_HARM: &[Tip] = &[
    Tip::new(
        "cornered",
        "Kill it or stun it to stop the blow.",
        &[],
        |state| is_cornered(state.view()),
    )
    .followed_by(FollowedBy::AnyCommand),
    Tip::new(
        "dodge",
        "A blow will fall here. Step aside.",
        &[],
        |state| state.run().scene().is_hero_marked() && !is_cornered(state.view()),
    )
    .followed_by(FollowedBy::AnyStep),
    Tip::new(
        "leave",
        "Step out of it: it hurts on every turn.",
        &[],
        |state| state.run().scene().hazard.is_some(),
    )
    .followed_by(FollowedBy::AnyStep),
];

/// The other tips, the most pressing first.
static TIPS: &[Tip] = &[
    Tip::new(
        "drink",
        "Press {} to drink a potion.",
        &[GameCommand::Quaff],
        needs_potion,
    ),
    Tip::new(
        "eat",
        "You are hungry. Press {} to eat.",
        &[GameCommand::Eat],
        |state| can_eat(state.view()),
    ),
    Tip::new(
        "perk",
        "Press {} to choose a perk.",
        &[GameCommand::Character],
        |state| !state.view().perk_choices().is_empty(),
    ),
    Tip::new(
        "fight",
        "Press {} to fight it, {} to size it up.",
        &[GameCommand::Fight, GameCommand::Look],
        |state| sees_enemy_to_fight(state.view()),
    ),
    Tip::new(
        "power",
        "A power is ready. Press {} to use it.",
        &[GameCommand::Power],
        |state| is_hunted_closely(state.view()) && has_power_ready(state.view()),
    ),
    Tip::new(
        "shoot",
        "Press {} to shoot the nearest enemy.",
        &[GameCommand::Shoot],
        |state| state.view().ammunition().is_some() && awaits_a_fight(state.view()),
    ),
    Tip::new("captive", "Walk into a captive to free it.", &[], |state| {
        let monsters = state.view().monsters();
        monsters.iter().any(|monster| monster.mood == Mood::Captive)
    })
    .followed_by(FollowedBy::Approaching(Mood::Captive)),
    Tip::new(
        "sneak",
        "A blow on a sleeper always hits hard.",
        &[],
        |state| state.view().stealth().is_some() && sees_enemy_in_mood(state.view(), Mood::Asleep),
    )
    .followed_by(FollowedBy::Approaching(Mood::Asleep)),
    Tip::new(
        "close",
        "Press {} to shut the door on it.",
        &[GameCommand::Close],
        |state| is_hunted_from_afar(state.view()) && !state.view().closable_doors().is_empty(),
    ),
    Tip::new(
        "ambush",
        "Press {} to wait until it comes to you.",
        &[GameCommand::Ambush],
        |state| state.view().depth() > 1 && awaits_a_fight(state.view()),
    ),
    Tip::new(
        "take",
        "Press {} to take it.",
        &[GameCommand::PickUp],
        |state| stands_on_loot_to_take(state.view()),
    ),
    Tip::new(
        "rest",
        "Press {} to rest until you are healed.",
        &[GameCommand::Rest],
        |state| needs_rest(state.view()),
    ),
    Tip::new(
        "move",
        "Arrows move, {} explores, {} is help.",
        &[GameCommand::Explore, GameCommand::Help],
        |state| {
            state.view().depth() == 1
                && !sees_enemy(state.view())
                && !state.is_spoken()
                && state.keymap().arrows_move()
                && state.view().turn() < FIRST_TURNS
        },
    )
    .followed_by(FollowedBy::AnyStep),
    Tip::new(
        "pack",
        "Press {} to see what you have found.",
        &[GameCommand::Inventory],
        |state| {
            !sees_enemy(state.view()) && state.view().pack().any(|(_, item)| item.kind.is_none())
        },
    )
    .learnt_at_once(),
    Tip::new(
        "explore",
        "Press {} to explore.",
        &[GameCommand::Explore],
        |state| !sees_enemy(state.view()),
    ),
    Tip::new(
        "descend",
        "Press {} to go to the stairs and down.",
        &[GameCommand::Descend],
        |state| !sees_enemy(state.view()) && knows_way_down(state.view()),
    ),
    Tip::new(
        "look",
        "Press {} to ask what a symbol is.",
        &[GameCommand::Look],
        |state| !sees_enemy(state.view()) && !state.is_spoken(),
    )
    .learnt_at_once(),
    Tip::new(
        "sheet",
        "Press {} to read up on your hero.",
        &[GameCommand::Character],
        |state| {
            let view = state.view();
            view.depth() > 1 && !sees_enemy(view) && view.perk_choices().is_empty()
        },
    )
    .learnt_at_once(),
];

/// The tip on moving gives way to the others after this many turns of a run.
const FIRST_TURNS: u64 = 50;

impl State {
    /// Returns the most pressing tip that applies now and has not been learnt.
    pub fn tip(&self) -> Option<String> {
        self.due_tips()
            .find_map(|tip| tip.sentence(|command| self.key_name(command)))
    }

    /// Counts the tips that the player follows by giving `command` now.
    pub fn note_followed_tips(&mut self, command: GameCommand) {
        let followed: Vec<&str> = self
            .due_tips()
            .filter(|tip| tip.is_followed_by(command, self.view()))
            .map(|tip| tip.name)
            .collect();
        if followed.is_empty() {
            return;
        }
        for name in followed {
            *self
                .display
                .followed_tips
                .entry(name.to_owned())
                .or_default() += 1;
        }
        // At worst a tip shows again in the next run, and saving the run reports trouble with the disk.
        let _ = self
            .data
            .remember_followed_tips(&self.display.followed_tips);
    }

    fn due_tips(&self) -> impl Iterator<Item = &'static Tip> {
        let are_wanted = self.settings().ui.hints && !self.run().is_over();
        let tips = if !are_wanted {
            &[]
        } else if self.run().scene().is_hero_in_harm() {
            TIPS_IN_HARM
        } else {
            TIPS
        };
        tips.iter().filter(|tip| {
            let count = self.display.followed_tips.get(tip.name);
            count.is_none_or(|&count| count < tip.times_to_learn) && (tip.applies)(self)
        })
    }
}

pub fn sees_enemy(view: View) -> bool {
    !view.enemies().is_empty()
}

fn sees_enemy_in_mood(view: View, mood: Mood) -> bool {
    view.enemies().iter().any(|enemy| enemy.mood == mood)
}

fn is_hunted(view: View) -> bool {
    sees_enemy_in_mood(view, Mood::Hunting)
}

fn is_enemy_near(view: View) -> bool {
    let enemies = view.enemies();
    enemies
        .iter()
        .any(|enemy| enemy.pos.distance(view.pos()) <= NEAR_DISTANCE)
}

fn is_hunted_closely(view: View) -> bool {
    is_hunted(view) && is_enemy_near(view)
}

fn is_hunted_from_afar(view: View) -> bool {
    is_hunted(view) && !is_enemy_near(view)
}

/// A pursuer that nothing can harm is no enemy to fight, shoot or wait for.
pub fn sees_enemy_to_fight(view: View) -> bool {
    let enemies = view.enemies();
    enemies.iter().any(|enemy| view.can_be_harmed(enemy))
}

fn awaits_a_fight(view: View) -> bool {
    is_hunted_from_afar(view) && sees_enemy_to_fight(view)
}

fn is_cornered(view: View) -> bool {
    view.is_hero_marked() && view.safe_steps().is_empty()
}

fn carries(view: View, class: ItemClass) -> bool {
    view.pack().any(|(_, item)| item.class == class)
}

pub fn needs_potion(state: &State) -> bool {
    state.is_hp_low() && sees_enemy(state.view()) && carries(state.view(), ItemClass::Potion)
}

pub fn can_eat(view: View) -> bool {
    view.hero().hunger != HungerLevel::Fed && carries(view, ItemClass::Food)
}

pub fn needs_rest(view: View) -> bool {
    let hero = view.hero();
    i64::from(hero.hp) * 3 <= i64::from(hero.max_hp) * 2 && !sees_enemy(view)
}

pub fn has_power_ready(view: View) -> bool {
    view.powers().iter().any(|power| power.recharge_needed == 0)
}

pub fn stands_on_loot_to_take(view: View) -> bool {
    view.loot()
        .any(|seen| seen.needs_pick_up && seen.pos == view.pos())
}

pub fn knows_way_down(view: View) -> bool {
    let stairs = view.known_map().find_landmark(TerrainRole::StairsDown);
    stairs.is_some() && !view.hero().has_prize
}

#[cfg(test)]
mod tests {
    use unicode_width::UnicodeWidthStr;

    use super::{TIPS, TIPS_IN_HARM};
    use crate::config::ConfigSources;

    #[test]
    fn every_tip_fits_the_narrowest_screen() {
        let keymap = ConfigSources::default().load_text("").config.keymap;
        for tip in TIPS.iter().chain(TIPS_IN_HARM) {
            let sentence = tip
                .sentence(|command| Some(keymap.keys(command)[0].to_string()))
                .unwrap();
            assert!(sentence.width() < 40, "{sentence}");
        }
    }
}
