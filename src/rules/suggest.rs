//! Suggests the valid name that a mistyped one was probably meant to be.

/// Longer text is no mistyped name, and would be slow to compare.
const MAX_TYPED_CHARS: usize = 64;
/// A typo changes at most one character in this many.
const CHARS_PER_EDIT: usize = 3;
/// A shorter beginning of a name does not count as an abbreviation of it.
const MIN_PREFIX_BYTES: usize = 3;

/// Returns the candidate that is most like `typed`, or `None` if none is close. Of equally close
/// ones, the first wins.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = normalized(typed);
    if typed.chars().count() > MAX_TYPED_CHARS {
        return None;
    }
    let (_, nearest) = candidates
        .into_iter()
        .filter_map(|candidate| Some((distance(&typed, candidate)?, candidate)))
        .min_by_key(|&(distance, _)| distance)?;
    Some(nearest)
}

/// Sorts all the candidates by how alike they are to `typed`, for when none is [`nearest`].
pub fn by_likeness<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let typed: String = normalized(typed).chars().take(MAX_TYPED_CHARS).collect();
    let likeness = |candidate: &str| strsim::jaro_winkler(&typed, candidate);
    let mut sorted: Vec<&str> = candidates.into_iter().collect();
    sorted.sort_by(|first, second| likeness(second).total_cmp(&likeness(first)));
    sorted
}

/// Measures how far `typed` is from `candidate`, or returns `None` if they are unrelated. Any typo
/// counts as nearer than any abbreviation.
fn distance(typed: &str, candidate: &str) -> Option<usize> {
    let length = typed.chars().count();
    let edits = strsim::osa_distance(typed, candidate);
    if edits <= (length / CHARS_PER_EDIT).max(1) {
        Some(edits)
    } else if ends_with_words(candidate, typed) {
        // Names that differ only in their first words tie, since the one listed first is the usual one.
        Some(length)
    } else if has_prefix(candidate, typed)
        || begins_with_words(candidate, typed)
        || has_prefix(typed, candidate)
        || ends_with_words(typed, candidate)
    {
        Some(length + edits)
    } else {
        None
    }
}

fn has_prefix(name: &str, prefix: &str) -> bool {
    prefix.len() >= MIN_PREFIX_BYTES && name.starts_with(prefix)
}

/// Returns whether `name` begins with `words` and an underscore, as `hp_percent` begins with `hp`.
fn begins_with_words(name: &str, words: &str) -> bool {
    name.strip_prefix(words)
        .is_some_and(|rest| rest.starts_with('_'))
}

/// Returns whether `name` ends with `words` after an underscore, as `max_depth` ends with `depth`.
fn ends_with_words(name: &str, words: &str) -> bool {
    name.strip_suffix(words)
        .is_some_and(|rest| rest.ends_with('_'))
}

/// Spells `name` as the config does: in lower case, with underscores.
pub fn normalized(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', ' '], "_")
}

/// Words a list of the `valid` names, after a guess at the one that was meant if one is close.
pub fn choices(typed: &str, valid: &[&str]) -> String {
    let list = valid.join(", ");
    match nearest(typed, valid.iter().copied()) {
        Some(name) => format!("did you mean `{name}`? The choices are: {list}"),
        None => format!("the choices are: {list}"),
    }
}

/// Returns an ending for an error message: all the [`choices`] if there are at most `max_listed`,
/// or else only a guess. It is empty if there is nothing to say.
pub fn hint(typed: &str, valid: &[&str], max_listed: usize) -> String {
    if (1..=max_listed).contains(&valid.len()) {
        return format!("; {}", choices(typed, valid));
    }
    match nearest(typed, valid.iter().copied()) {
        Some(name) => format!("; did you mean `{name}`?"),
        None => String::new(),
    }
}
