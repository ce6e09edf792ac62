//! Checks rules that come from a file which anyone may have made, such as a recording.

use serde_json::{Value, json};

use super::layer::{ConfigLayer, LayerKind};
use super::source_text::SourceText;
use super::{built_in, write};
use crate::rules::{Rules, check};
use crate::store::state::UnplayableRules;

/// Puts `tree` through the checks that a config gets, and returns the first problem's message.
pub fn check_untrusted_rules(tree: &Value) -> Result<Rules, String> {
    let rules = Rules::from_tree(tree).map_err(|error| error.to_string())?;

    // The ranges are in the schema, and the checker reads only TOML.
    let source = SourceText::new("rules", &write::to_toml(&json!(rules)));
    let mut problems = Vec::new();
    let layer = ConfigLayer::parse(&source, LayerKind::Ruleset, &mut problems);
    if let Some(problem) = problems.first() {
        return Err(problem.message.clone());
    }

    // The checker does not refuse line breaks or padding in text, but removes them. So if the
    // rules come back changed, they had some.
    let is_tidy = Rules::from_tree(&layer.tree).is_ok_and(|tidied| tidied == rules);
    if !is_tidy {
        return Err("a name or message has line breaks or padding".to_owned());
    }

    let errors = check::errors(&rules);
    match errors.iter().find_map(|error| error.suspects.first()) {
        Some(suspect) => Err(suspect.message.clone()),
        None => Ok(rules),
    }
}

/// Checks the rules in a save. Those of a built-in ruleset pass at once, since a launch waits for this.
pub fn check_stored_rules(rules: &Rules) -> Result<(), UnplayableRules> {
    let is_built_in = built_in::RULESETS
        .iter()
        .any(|ruleset| built_in::rules(ruleset.name) == *rules);
    if !is_built_in {
        check_untrusted_rules(&json!(rules)).map_err(UnplayableRules)?;
    }
    Ok(())
}
