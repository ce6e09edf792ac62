//! What the player wants done with messages: `[[log.rules]]`, and the key that hides misses.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use super::{Log, Message, Query};
use crate::rules::Paint;

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct LogRule {
    /// A query, as in the log's search.
    #[serde(rename = "match")]
    pub query: WrittenQuery,
    /// Leaves the lines out of the pane and the log's screen, until asked for. They are still recorded.
    #[serde(default)]
    pub hide: bool,
    /// Their colour. The last rule that gives one wins.
    #[serde(default)]
    pub color: Option<Paint>,
    /// Stops the autopilot, and drops queued keys.
    #[serde(default)]
    pub stop: bool,
}

/// A query from a config, with its text.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct WrittenQuery(String, Query);

impl TryFrom<String> for WrittenQuery {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.parse::<Query>() {
            Ok(query) if query.is_empty() => {
                Err("an empty query would match every line".to_owned())
            }
            Ok(query) => Ok(Self(text, query)),
            Err(error) => Err(format!("the query cannot be read {error}")),
        }
    }
}

impl PartialEq for WrittenQuery {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl JsonSchema for WrittenQuery {
    fn schema_name() -> Cow<'static, str> {
        "Query".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "query" })
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct LogRules<'a> {
    pub rules: &'a [LogRule],
    pub hides_misses: bool,
}

impl LogRules<'_> {
    /// For each entry, whether it is hidden. Much quicker than asking about each.
    pub fn hidden(self, log: &Log) -> Vec<bool> {
        let mut hidden: Vec<bool> = log
            .entries()
            .iter()
            .map(|it| self.hides_misses && it.message.gist.is_miss)
            .collect();
        for index in self
            .rules
            .iter()
            .filter(|rule| rule.hide)
            .flat_map(|rule| rule.query.1.select(log))
        {
            hidden[index] = true;
        }
        hidden
    }

    pub fn hides(self, message: &Message, log: &Log) -> bool {
        (self.hides_misses && message.gist.is_miss)
            || self
                .rules
                .iter()
                .any(|rule| rule.hide && rule.query.1.matches(message, log))
    }

    pub fn color(self, message: &Message, log: &Log) -> Option<Paint> {
        self.rules
            .iter()
            .rfind(|rule| rule.color.is_some() && rule.query.1.matches(message, log))?
            .color
    }

    pub fn stops(self, message: &Message, log: &Log) -> bool {
        self.rules
            .iter()
            .any(|rule| rule.stop && rule.query.1.matches(message, log))
    }
}
