//! Runs of the `undercroft` ruleset, with its terrain, allies and powers, survive all that a save does.

use rayon::prelude::*;

use super::*;
use crate::config::vet;
use crate::game::{Cheat, Events, View};
use crate::rng::Rng;
use crate::rules::Id;
use crate::session::{Verdict, play_on, verify};

pub const STURDY: &str = "rules = 'undercroft' \n player.hp = 3000";

/// The bot, and now and then a wizard who stirs things up.
pub struct Meddler {
    bot: Bot,
    rng: Rng,
    pub events: Events,
}

impl Meddler {
    pub fn new(seed: u64) -> Self {
        Self {
            bot: Bot::new(Style::Skilled),
            rng: Rng::new(seed),
            events: Events::new(),
        }
    }

    pub fn next(&mut self, view: View) -> Action {
        let meddles = view.setup().wizard && self.rng.percent(20);
        let meddling = if meddles { self.meddling(view) } else { None };
        meddling.unwrap_or_else(|| self.bot.next(view, &self.events))
    }

    fn meddling(&mut self, view: View) -> Option<Action> {
        let rules = view.rules();
        let rng = &mut self.rng;
        let near = view.pos().offset(rng.between(-3, 3), rng.between(-3, 3));
        let target = view.enemies().first().map_or(near, |enemy| enemy.pos);
        let choice = rng.below(16);
        let depth = 1 + rng.below(rules.dungeon.floors as usize) as u32;
        let mut any = |ids: Vec<Id>| rng.pick(&ids);
        Some(match choice {
            0..3 => Action::Cheat(Cheat::Lay(
                any(rules.terrain.keys().copied().collect())?,
                near,
            )),
            3..5 => Action::Cheat(Cheat::Summon(
                any(rules.monsters.keys().copied().collect())?,
                near,
            )),
            5..7 => Action::Cheat(Cheat::Create(any(rules.items.keys().copied().collect())?)),
            7..11 => Action::Power(
                any(view.powers().iter().map(|power| power.name).collect())?,
                target,
            ),
            11..13 => Action::Perk(any(view.perk_choices())?),
            13 => Action::Cheat(Cheat::LevelUp),
            14 => Action::Cheat(Cheat::Heal),
            _ => Action::Cheat(Cheat::Jump(depth)),
        })
    }

    /// One action that the game accepts, and saves.
    pub fn play(&mut self, sitting: &mut Sitting) -> Action {
        loop {
            let action = self.next(sitting.run.view());
            let result = sitting
                .run
                .act(action.clone())
                .map(|events| (action, events));
            let (action, events) = match result {
                Ok(taken) => taken,
                Err(_) if self.rng.percent(50) => {
                    self.events.clear();
                    continue;
                }
                Err(_) => (Action::Wait, sitting.run.act(Action::Wait).unwrap()),
            };
            self.events = events;
            sitting.save.record(&mut sitting.run);
            sitting.save.maintain(&mut sitting.run);
            return action;
        }
    }
}

#[test]
fn each_class_is_saved_killed_resumed_verified_and_played_on() {
    let rules = test_rules(STURDY);
    let classes: Vec<Id> = rules.classes.keys().copied().collect();
    assert!(classes.len() >= 4);
    classes
        .into_par_iter()
        .enumerate()
        .for_each(|(seed, class)| {
            let setup = Setup {
                wizard: true,
                class: Some(class),
                ..Setup::new(HERO, (seed as u64).into())
            };
            let home = Home::new();
            let disk = Disk::default();
            let mut unbroken = run_of(Arc::clone(&rules), setup.clone());
            let mut sitting = home.begin(run_of(Arc::clone(&rules), setup), &disk);
            let mut meddler = Meddler::new(seed as u64);
            let mut rng = Rng::new(1);
            while unbroken.step() < 500 && !unbroken.is_over() {
                unbroken.act(meddler.play(&mut sitting)).unwrap();
                assert!(
                    *sitting.run.scene() == Scene::of(unbroken.view()),
                    "{class} at step {}",
                    unbroken.step()
                );
                if rng.percent(4) {
                    if rng.percent(70) {
                        sitting.checkpoint().unwrap();
                    }
                    drop(sitting);
                    sitting = home.resume(&disk);
                }
            }
            assert!(unbroken.step() > 100, "{class} hardly played");
            assert_same(&home.sound_run(), &unbroken);
            let recording = Recording::decode(&sitting.run.recording().encode().unwrap()).unwrap();
            assert_eq!(
                verify(&recording, vet),
                Ok(Verdict::Same {
                    turns: unbroken.view().turn()
                }),
                "{class}"
            );
            assert_eq!(
                play_on(&recording, 90, vet).unwrap().view().class(),
                Some(class)
            );
        });
}
