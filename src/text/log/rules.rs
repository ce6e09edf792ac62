//! Applies the player's wishes to messages: `[[log.rules]]`, and the key that hides misses.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use super::{Log, LogQuery, Message, QueryError};
use crate::rules::KindColor;

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct LogRule {
    /// A query, as in the log's search.
    #[serde(rename = "match")]
    pub query: RuleQuery,
    /// Leaves the lines out of the pane and the log's screen, until asked for. They are still recorded.
    #[serde(default)]
    pub hide: bool,
    /// Their colour. The last rule that gives one wins.
    #[serde(default)]
    pub color: Option<KindColor>,
    /// Stops the autopilot, and drops queued keys.
    #[serde(default)]
    pub stop: bool,
}

impl LogRule {
    fn matches(&self, message: &Message, log: &Log) -> bool {
        self.query.parsed.matches(message, log)
    }
}

/// A query from a config file. It keeps its text, by which two configs are compared.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct RuleQuery {
    text: String,
    parsed: LogQuery,
}

/// Why a rule's query is rejected.
#[derive(Debug, thiserror::Error)]
pub enum RuleQueryError {
    #[error("the query cannot be read {0}")]
    Unreadable(QueryError),
    #[error("an empty query would match every line")]
    Empty,
}

impl TryFrom<String> for RuleQuery {
    type Error = RuleQueryError;

    fn try_from(text: String) -> Result<Self, RuleQueryError> {
        let parsed: LogQuery = text.parse().map_err(RuleQueryError::Unreadable)?;
        if parsed.is_empty() {
            return Err(RuleQueryError::Empty);
        }
        Ok(Self { text, parsed })
    }
}

impl PartialEq for RuleQuery {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl JsonSchema for RuleQuery {
    fn schema_name() -> Cow<'static, str> {
        "Query".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "query" })
    }
}

/// All that decides how messages are shown: the configured rules, and the switch for misses.
#[derive(Clone, Copy, Debug, Default)]
pub struct LogRules<'a> {
    pub rules: &'a [LogRule],
    pub hides_misses: bool,
}

impl LogRules<'_> {
    /// Says for each entry of the log whether it is hidden. This is much quicker than calling
    /// `hides` for each.
    pub fn hidden_entries(self, log: &Log) -> Vec<bool> {
        let mut hidden: Vec<bool> = log
            .entries()
            .iter()
            .map(|entry| self.hides_as_miss(&entry.message))
            .collect();
        for rule in self.rules.iter().filter(|rule| rule.hide) {
            for index in rule.query.parsed.matching_indices(log) {
                hidden[index] = true;
            }
        }
        hidden
    }

    pub fn hides(self, message: &Message, log: &Log) -> bool {
        let hides = |rule: &LogRule| rule.hide && rule.matches(message, log);
        self.hides_as_miss(message) || self.rules.iter().any(hides)
    }

    fn hides_as_miss(self, message: &Message) -> bool {
        self.hides_misses && message.facts.is_miss
    }

    /// Returns the colour from the last matching rule that gives one.
    pub fn color(self, message: &Message, log: &Log) -> Option<KindColor> {
        let colors = |rule: &&LogRule| rule.color.is_some() && rule.matches(message, log);
        self.rules.iter().rfind(colors)?.color
    }

    /// Whether the message should stop the autopilot and drop queued keys.
    pub fn stops(self, message: &Message, log: &Log) -> bool {
        let stops = |rule: &LogRule| rule.stop && rule.matches(message, log);
        self.rules.iter().any(stops)
    }
}
