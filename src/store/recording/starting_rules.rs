//! The rules that a recorded run began with.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use crate::rules::Rules;

/// A file holds these rules as a string of JSON. Converting either way is slow and seldom needed,
/// so they stay in the form that they came in.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
pub enum StartingRules {
    /// The rules of a run that began in this process.
    Live(Arc<Rules>),
    /// Text from a file, which has not been checked.
    Stored(String),
}

impl StartingRules {
    pub fn json(&self) -> Cow<'_, str> {
        match self {
            Self::Live(rules) => {
                let json = serde_json::to_string(&**rules).expect("rules have only plain data");
                Cow::Owned(json)
            }
            Self::Stored(json) => Cow::Borrowed(json),
        }
    }
}

impl From<String> for StartingRules {
    fn from(json: String) -> Self {
        Self::Stored(json)
    }
}

impl Serialize for StartingRules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.json())
    }
}
