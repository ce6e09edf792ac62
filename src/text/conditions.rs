//! The words for each condition.

use crate::rules::Condition;

/// "confused".
pub fn condition(condition: Condition) -> &'static str {
    match condition {
        Condition::Confused => "confused",
        Condition::Blind => "blind",
        Condition::Hallucinating => "hallucinating",
        Condition::Hasted => "hasted",
        Condition::Slowed => "slowed",
        Condition::Asleep => "asleep",
        Condition::Frozen => "frozen",
        Condition::Fainted => "unconscious",
        Condition::Held => "held",
        Condition::Levitating => "levitating",
        Condition::Poisoned => "poisoned",
        Condition::Invisible => "invisible",
        Condition::SeeInvisible => "keen-eyed",
        Condition::SenseMonsters => "sensing",
        Condition::ConfusingTouch => "glowing",
        Condition::Burning => "burning",
        Condition::Stunned => "stunned",
        Condition::Stuck => "stuck",
        Condition::Charmed => "charmed",
        Condition::Afraid => "afraid",
        Condition::Shielded => "shielded",
        Condition::Enraged => "enraged",
        Condition::Weakened => "weakened",
        Condition::Exposed => "exposed",
        Condition::Steady => "steady",
        Condition::Fading => "fading",
    }
}

/// "confusion".
pub fn ailment(condition: Condition) -> &'static str {
    match condition {
        Condition::Confused => "confusion",
        Condition::Blind => "blindness",
        Condition::Hallucinating => "hallucination",
        Condition::Hasted => "haste",
        Condition::Slowed => "slowness",
        Condition::Asleep => "sleep",
        Condition::Frozen => "freezing",
        Condition::Fainted => "fainting",
        Condition::Held => "immobility",
        Condition::Levitating => "levitation",
        Condition::Poisoned => "poisoning",
        Condition::Invisible => "invisibility",
        Condition::SeeInvisible => "sight of the invisible",
        Condition::SenseMonsters => "a sense of all monsters",
        Condition::ConfusingTouch => "a confusing touch",
        Condition::Burning => "burning",
        Condition::Stunned => "a stun",
        Condition::Stuck => "sticking fast",
        Condition::Charmed => "a change of sides",
        Condition::Afraid => "terror",
        Condition::Shielded => "a shield",
        Condition::Enraged => "rage",
        Condition::Weakened => "weakness",
        Condition::Exposed => "exposure",
        Condition::Steady => "steadiness",
        Condition::Fading => "fading",
    }
}

/// What the hero feels when it begins, and when it ends.
pub fn onset_and_end(condition: Condition) -> (&'static str, &'static str) {
    match condition {
        Condition::Confused => ("The floor tilts. You are confused.", "Your head clears."),
        Condition::Blind => ("Darkness closes in. You are blind!", "You can see again."),
        Condition::Hallucinating => (
            "Nothing will keep its shape. You are hallucinating.",
            "Things look like themselves again.",
        ),
        Condition::Hasted => (
            "The world slows around you.",
            "The world catches up with you.",
        ),
        Condition::Slowed => ("Your limbs turn to lead.", "You move freely again."),
        Condition::Asleep => ("You fall asleep.", "You wake up."),
        Condition::Frozen => ("You are frozen stiff!", "You thaw."),
        Condition::Fainted => ("You faint from hunger.", "You come round."),
        Condition::Held => ("You are held fast.", "You work yourself free."),
        Condition::Levitating => (
            "Your feet leave the floor.",
            "You settle back to the floor.",
        ),
        Condition::Poisoned => (
            "Poison burns in you. You will not heal until it passes.",
            "The poison has passed.",
        ),
        Condition::Invisible => ("You fade from sight.", "You can see your hands again."),
        Condition::SeeInvisible => (
            "Your eyes sharpen. Nothing is invisible to you.",
            "Your eyes lose their edge.",
        ),
        Condition::SenseMonsters => (
            "You sense every creature on this floor.",
            "Your sense of the floor's creatures fades.",
        ),
        Condition::ConfusingTouch => (
            "Your hands glow. Your next hit will confuse.",
            "Your hands stop glowing.",
        ),
        Condition::Burning => (
            "You are on fire! Water would put it out.",
            "The flames on you die down.",
        ),
        Condition::Stunned => ("You reel, stunned.", "Your senses return."),
        Condition::Stuck => (
            "You are stuck, but can still fight.",
            "You tear yourself loose.",
        ),
        Condition::Charmed => ("Your will is not your own.", "Your will is your own again."),
        Condition::Afraid => ("Fear grips you.", "Your courage returns."),
        Condition::Shielded => ("A ward settles on you.", "Your ward fades."),
        Condition::Enraged => ("Fury fills you.", "Your fury ebbs."),
        Condition::Weakened => ("Your arm grows feeble.", "Your arm is strong again."),
        Condition::Exposed => ("Your guard is broken.", "You recover your guard."),
        Condition::Steady => ("Nothing can stop you for now.", "You can be stopped again."),
        Condition::Fading => ("You grow faint.", "You are solid again."),
    }
}
