//! One-line tips for a first run. Each is given once, when it first matters.

use unicode_width::UnicodeWidthStr;

use crate::game::{LootView, View};
use crate::input::{GameCommand, Keymap};
use crate::rules::TerrainRole;
use crate::screen::{Status, StatusTone};
use crate::world::{HungerLevel, Mood};

/// An enemy that is further away than this leaves time for a shot or an ambush.
const NEAR_DISTANCE: i32 = 2;

#[derive(Debug)]
struct Tip {
    /// Each `{}` stands for the key of the next of `commands`.
    text: &'static str,
    commands: &'static [GameCommand],
    applies: fn(View) -> bool,
}

/// This tip cannot wait, so it may replace a message on the status line.
static URGENT_TIP: Tip = Tip {
    text: "a blow will fall on the marked cells. Step off them",
    commands: &[],
    applies: |view| !view.marked_cells().is_empty(),
};

/// The other tips, the most important first.
static TIPS: &[Tip] = &[
    Tip {
        text: "{} attacks, {} shows the odds",
        commands: &[GameCommand::Fight, GameCommand::Look],
        applies: |view| !view.enemies().is_empty(),
    },
    Tip {
        text: "{} explores, {} shows all keys",
        commands: &[GameCommand::Explore, GameCommand::Help],
        applies: |view| view.turn() == 0,
    },
    Tip {
        text: "{} chooses a perk",
        commands: &[GameCommand::Character],
        applies: |view| !view.perk_choices().is_empty(),
    },
    Tip {
        text: "{} eats",
        commands: &[GameCommand::Eat],
        applies: |view| view.hero().hunger != HungerLevel::Fed,
    },
    Tip {
        text: "{} rests until healed",
        commands: &[GameCommand::Rest],
        applies: |view| view.hero().hp <= view.hero().max_hp / 2 && view.enemies().is_empty(),
    },
    Tip {
        text: "{} takes it",
        commands: &[GameCommand::PickUp],
        applies: |view| {
            view.loot()
                .any(|seen| seen.needs_pick_up && seen.pos == view.pos())
        },
    },
    Tip {
        text: "{} uses your power",
        commands: &[GameCommand::Power],
        applies: |view| {
            is_hunted(view) && view.powers().iter().any(|power| power.recharge_needed == 0)
        },
    },
    Tip {
        text: "a blow on a sleeper always hits, and hard",
        commands: &[],
        applies: |view| view.stealth().is_some() && sees_enemy_in_mood(view, Mood::Asleep),
    },
    Tip {
        text: "{} shoots the nearest enemy",
        commands: &[GameCommand::Shoot],
        applies: |view| view.ammunition().is_some() && is_hunted_from_afar(view),
    },
    Tip {
        text: "{} waits for it to come up",
        commands: &[GameCommand::Ambush],
        applies: |view| view.depth() > 1 && is_hunted_from_afar(view),
    },
    Tip {
        text: "{} shuts the door",
        commands: &[GameCommand::Close],
        applies: |view| !view.closable_doors().is_empty() && is_hunted(view),
    },
    Tip {
        text: "walk into a captive to free it",
        commands: &[],
        applies: |view| {
            let monsters = view.monsters();
            monsters.iter().any(|monster| monster.mood == Mood::Captive)
        },
    },
    Tip {
        text: "a key opens the lock that you walk into",
        commands: &[],
        applies: |view| view.hero().keys > 0 || view.loot().any(|seen| seen.loot == LootView::Key),
    },
    Tip {
        text: "{} leads to the stairs and down",
        commands: &[GameCommand::Descend],
        applies: |view| {
            view.known_map()
                .find_landmark(TerrainRole::StairsDown)
                .is_some()
                && !view.hero().has_prize
        },
    },
    Tip {
        text: "{} opens your pack",
        commands: &[GameCommand::Inventory],
        applies: |view| view.pack().any(|(_, item)| item.kind.is_none()),
    },
];

fn sees_enemy_in_mood(view: View, mood: Mood) -> bool {
    view.enemies().iter().any(|enemy| enemy.mood == mood)
}

fn is_hunted(view: View) -> bool {
    sees_enemy_in_mood(view, Mood::Hunting)
}

fn is_hunted_from_afar(view: View) -> bool {
    let enemies = view.enemies();
    let is_any_near = enemies
        .iter()
        .any(|enemy| enemy.pos.distance(view.pos()) <= NEAR_DISTANCE);
    is_hunted(view) && !is_any_near
}

impl Tip {
    /// Returns the tip with its keys filled in, or `None` if one of its commands has no key.
    fn sentence(&self, keymap: &Keymap) -> Option<String> {
        let mut parts = self.text.split("{}");
        let mut sentence = format!("Tip: {}", parts.next()?);
        for (&command, part) in self.commands.iter().zip(parts) {
            let key = keymap.keys(command).first()?;
            sentence += &format!("{key}{part}");
        }
        Some(sentence + ".")
    }

    fn is_urgent(&self) -> bool {
        std::ptr::eq(self, &URGENT_TIP)
    }
}

/// The tips that have not been given yet.
#[derive(Debug, Default)]
pub struct Tips {
    remaining: Vec<&'static Tip>,
}

impl Tips {
    pub fn all() -> Self {
        let mut remaining = vec![&URGENT_TIP];
        remaining.extend(TIPS);
        Self { remaining }
    }

    /// Adds the first tip that applies to a status line of this `width`, if there is room for it.
    pub fn add_to(&mut self, status: &mut Status, width: usize, view: View, keymap: &Keymap) {
        if status.tone == StatusTone::Warning {
            return;
        }
        let Some((index, sentence)) = self.first_due(view, keymap) else {
            return;
        };

        let fits_after_message = status.text.width() + 1 + sentence.width() < width;
        if !status.text.is_empty() && fits_after_message {
            status.text += &format!(" {sentence}");
        } else if status.text.is_empty() || self.remaining[index].is_urgent() {
            status.text = sentence;
            status.tone = StatusTone::Tip;
        } else {
            return;
        }
        self.remaining.remove(index);
    }

    /// Returns the index and the sentence of the first tip that applies and whose keys are bound.
    fn first_due(&self, view: View, keymap: &Keymap) -> Option<(usize, String)> {
        for (index, tip) in self.remaining.iter().enumerate() {
            if (tip.applies)(view)
                && let Some(sentence) = tip.sentence(keymap)
            {
                return Some((index, sentence));
            }
        }
        None
    }
}
