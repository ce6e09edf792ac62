//! The valid name that a mistyped one was meant to be.

/// `None` if no candidate is close.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = normalized(typed);
    let length = typed.chars().count();
    if length > 64 {
        return None;
    }
    let distance = |candidate: &str| {
        let edits = strsim::osa_distance(&typed, candidate);
        let begins = |long: &str, short: &str| short.len() >= 3 && long.starts_with(short);
        let ends = |long: &str, short: &str| {
            long.strip_suffix(short)
                .is_some_and(|rest| rest.ends_with('_'))
        };
        let abbreviates = [(candidate, &*typed), (&*typed, candidate)]
            .iter()
            .any(|(long, short)| begins(long, short) || ends(long, short));
        // Among names that differ only in their first word, the one listed first is the usual one.
        let rank = length + if ends(candidate, &typed) { 0 } else { edits };
        if edits <= (length / 3).max(1) {
            Some(edits)
        } else {
            abbreviates.then_some(rank)
        }
    };
    candidates
        .into_iter()
        .filter_map(|candidate| Some((distance(candidate)?, candidate)))
        .min_by_key(|pair| pair.0)
        .map(|pair| pair.1)
}

/// Names are in lower case, with underscores.
pub fn normalized(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', ' '], "_")
}

/// The nearest name if there is one, and all of them.
pub fn choices(typed: &str, valid: &[&str]) -> String {
    let guess = nearest(typed, valid.iter().copied())
        .map(|name| format!("did you mean `{name}`? "))
        .unwrap_or_default();
    format!(
        "{guess}{}he choices are: {}",
        if guess.is_empty() { "t" } else { "T" },
        valid.join(", ")
    )
}

/// An ending for a message: the `choices` if there are at most `most`, or else just the nearest.
pub fn hint(typed: &str, valid: &[&str], most: usize) -> String {
    if (1..=most).contains(&valid.len()) {
        return format!("; {}", choices(typed, valid));
    }
    nearest(typed, valid.iter().copied())
        .map(|name| format!("; did you mean `{name}`?"))
        .unwrap_or_default()
}
