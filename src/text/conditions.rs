//! The words for each condition.

use crate::rules::Condition;

/// Returns the adjective for one who has the condition: "confused".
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
        Condition::SeeInvisible => "seeing the invisible",
        Condition::SenseMonsters => "sensing monsters",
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

/// Says what has just been done to one who now has the condition, after "is": "set on fire".
pub fn state_phrase(new: Condition) -> &'static str {
    match new {
        Condition::Burning => "set on fire",
        Condition::Blind => "blinded",
        Condition::Asleep => "put to sleep",
        Condition::Held => "held fast",
        _ => condition(new),
    }
}

/// Says what an effect does that brings the condition, after "it": "confuses".
pub fn inflicting_phrase(condition: Condition) -> &'static str {
    match condition {
        Condition::Confused => "confuses",
        Condition::Blind => "blinds",
        Condition::Hallucinating => "causes hallucinations",
        Condition::Hasted => "gives haste",
        Condition::Slowed => "slows",
        Condition::Asleep => "puts its target to sleep",
        Condition::Frozen => "freezes",
        Condition::Fainted => "knocks its target out",
        Condition::Held => "holds its target fast",
        Condition::Levitating => "gives levitation",
        Condition::Poisoned => "poisons",
        Condition::Invisible => "gives invisibility",
        Condition::SeeInvisible => "reveals invisible monsters",
        Condition::SenseMonsters => "reveals every monster on the floor",
        Condition::ConfusingTouch => "gives a confusing touch",
        Condition::Burning => "sets its target on fire",
        Condition::Stunned => "stuns",
        Condition::Stuck => "pins its target down",
        Condition::Charmed => "wins its target over",
        Condition::Afraid => "terrifies",
        Condition::Shielded => "gives a shield",
        Condition::Enraged => "enrages",
        Condition::Weakened => "weakens",
        Condition::Exposed => "breaks its target's guard",
        Condition::Steady => "guards against stuns",
        Condition::Fading => "keeps its target in being",
    }
}

/// Returns the noun for the condition: "confusion".
pub fn condition_noun(condition: Condition) -> &'static str {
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
        Condition::Stunned => "stunning",
        Condition::Stuck => "being stuck",
        Condition::Charmed => "charms",
        Condition::Afraid => "fear",
        Condition::Shielded => "shielding",
        Condition::Enraged => "rage",
        Condition::Weakened => "weakness",
        Condition::Exposed => "exposure",
        Condition::Steady => "steadiness",
        Condition::Fading => "fading",
    }
}

/// Returns what the log says when the condition begins for the hero.
pub fn onset_message(condition: Condition) -> &'static str {
    match condition {
        Condition::Confused => "The floor tilts. You are confused.",
        Condition::Blind => "Darkness closes in. You are blind!",
        Condition::Hallucinating => "Nothing will keep its shape. You are hallucinating.",
        Condition::Hasted => "You speed up.",
        Condition::Slowed => "Your limbs turn to lead. You are slowed.",
        Condition::Asleep => "You fall asleep.",
        Condition::Frozen => "You are frozen stiff!",
        Condition::Fainted => "You faint from hunger.",
        Condition::Held => "You are held fast.",
        Condition::Levitating => "Your feet leave the floor.",
        Condition::Poisoned => "Poison burns in you. You will not heal until it passes.",
        Condition::Invisible => "You fade from sight.",
        Condition::SeeInvisible => "Your eyes sharpen. Nothing is invisible to you.",
        Condition::SenseMonsters => "You sense every creature on this floor.",
        Condition::ConfusingTouch => "Your hands glow. Your next hit will confuse.",
        Condition::Burning => "You are on fire! Water would put it out.",
        Condition::Stunned => "You reel, stunned.",
        Condition::Stuck => "You are stuck, but can still fight.",
        Condition::Charmed => "Your will is not your own.",
        Condition::Afraid => "Fear grips you.",
        Condition::Shielded => "You are shielded.",
        Condition::Enraged => "You are enraged.",
        Condition::Weakened => "You are weakened.",
        Condition::Exposed => "Your guard is broken. You are exposed.",
        Condition::Steady => "Nothing can stop you for now.",
        Condition::Fading => "You grow faint.",
    }
}

/// Returns what the log says when the condition ends for the hero.
pub fn end_message(condition: Condition) -> &'static str {
    match condition {
        Condition::Confused => "Your head clears.",
        Condition::Blind => "You can see again.",
        Condition::Hallucinating => "Things look like themselves again.",
        Condition::Hasted => "You are back to your usual speed.",
        Condition::Slowed => "You move freely again.",
        Condition::Asleep => "You wake up.",
        Condition::Frozen => "You thaw.",
        Condition::Fainted => "You come round.",
        Condition::Held => "You work yourself free.",
        Condition::Levitating => "You settle back to the floor.",
        Condition::Poisoned => "The poison has passed.",
        Condition::Invisible => "You can see your hands again.",
        Condition::SeeInvisible => "You can no longer see the invisible.",
        Condition::SenseMonsters => "Your sense of the floor's creatures fades.",
        Condition::ConfusingTouch => "Your hands stop glowing.",
        Condition::Burning => "The flames on you die down.",
        Condition::Stunned => "Your senses return.",
        Condition::Stuck => "You tear yourself loose.",
        Condition::Charmed => "Your will is your own again.",
        Condition::Afraid => "Your courage returns.",
        Condition::Shielded => "You are no longer shielded.",
        Condition::Enraged => "Your rage ebbs.",
        Condition::Weakened => "Your arm is strong again.",
        Condition::Exposed => "You recover your guard.",
        Condition::Steady => "You can be stopped again.",
        Condition::Fading => "You are solid again.",
    }
}
