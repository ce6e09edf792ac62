//! The score of one finished run, and its line in the score file.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::game::{Game, Outcome};
use crate::rng::Seed;
use crate::store::format::Format;
use crate::store::{DataDir, ReadError, RulesId, RunIdentity};
use crate::text::sanitized;

const FORMAT: Format = Format {
    name: "scores",
    version: 1,
};

/// What is kept of a finished run for the score tables.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// The version of the line's format.
    format: u32,
    /// The file name of the run's recording and summary, without an extension.
    pub stem: String,
    pub name: String,
    pub seed: Seed,
    pub date: String,
    pub ruleset: String,
    /// The name of the run's table. Only runs that share it are ranked against each other.
    pub rules_id: String,
    pub ranked: bool,
    pub score: u64,
    /// The deepest floor reached.
    pub depth: u32,
    pub turns: u64,
    /// "won", "died" or "abandoned".
    pub outcome: String,
    /// How the run ended, in words.
    pub ending: String,
    /// The title of the rules. Lines of version 1.0 lack this field and those below.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub class: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) rules: Option<RulesId>,
    /// The digest of the game at its end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    digest: Option<u32>,
}

impl Score {
    /// Scores a game that has ended. `hero` is the name that the run is saved under.
    pub fn of(
        game: &Game,
        outcome: Outcome,
        hero: &str,
        identity: &RunIdentity,
        rules: RulesId,
    ) -> Self {
        let view = game.view();
        let outcome_name = match outcome {
            Outcome::Won => "won",
            Outcome::Died(_) => "died",
            Outcome::Abandoned => "abandoned",
        };
        let ruleset = Path::new(&identity.ruleset).file_name().unwrap_or_default();
        let class_name = match view.class() {
            Some(class) => view.rules().classes[&class].name.clone(),
            None => String::new(),
        };

        Self {
            format: FORMAT.version,
            stem: DataDir::archive_stem(identity, hero),
            name: hero.to_owned(),
            seed: view.setup().seed.clone(),
            date: identity.date.clone(),
            ruleset: ruleset.to_string_lossy().into_owned(),
            rules_id: rules.table_name(),
            ranked: view.is_ranked(),
            score: view.score(),
            depth: view.tally().deepest,
            turns: view.turn(),
            outcome: outcome_name.to_owned(),
            ending: crate::text::outcome_phrase(outcome, view.rules()),
            title: identity.title.clone(),
            class: class_name,
            rules: Some(rules),
            digest: Some(game.digest()),
        }
    }

    /// Returns the title of the rules, or else the ruleset's name.
    pub fn rules_name(&self) -> &str {
        if self.title.is_empty() {
            &self.ruleset
        } else {
            &self.title
        }
    }

    /// Returns the hero's name and class, such as "Ada the thief".
    pub fn name_and_class(&self) -> String {
        if self.class.is_empty() {
            self.name.clone()
        } else {
            format!("{} the {}", self.name, self.class)
        }
    }

    /// Parses a line of the score file, and makes its text safe to show.
    pub(super) fn parse(line: &str) -> Result<Self, ReadError> {
        let json: serde_json::Value =
            serde_json::from_str(line).map_err(|_| ReadError::InvalidScore)?;

        // The version comes first, since a newer format may have other fields.
        let version = json["format"].as_u64().unwrap_or(0);
        FORMAT.check_version(u32::try_from(version).unwrap_or(u32::MAX))?;

        let mut score: Self = serde_json::from_value(json).map_err(|_| ReadError::InvalidScore)?;
        score.clean_text();
        Ok(score)
    }

    fn clean_text(&mut self) {
        for text in [
            &mut self.stem,
            &mut self.name,
            &mut self.date,
            &mut self.ruleset,
            &mut self.rules_id,
            &mut self.outcome,
            &mut self.ending,
            &mut self.title,
            &mut self.class,
        ] {
            *text = sanitized(text);
        }
    }

    pub(super) fn has_same_ending_as(&self, other: &Self) -> bool {
        let digests_agree = match (self.digest, other.digest) {
            (Some(ours), Some(theirs)) => ours == theirs,
            _ => true,
        };
        digests_agree
            && self.turns == other.turns
            && self.score == other.score
            && self.outcome == other.outcome
    }

    /// Says whether this run is the same hero's second try at the daily seed, which is the date.
    pub(super) fn repeats_the_daily_seed_of(&self, earlier: &Self) -> bool {
        let is_daily = self.seed.to_string() == self.date;
        is_daily
            && self.seed == earlier.seed
            && self.name == earlier.name
            && self.rules_id == earlier.rules_id
    }
}
