//! English grammar: articles, plurals, capitals and lists.

use crate::rules::{ItemKind, MonsterKind, Rules, TrapKind};

/// A word that starts like this takes "an", unless `CONSONANT_SOUNDS` says otherwise.
const VOWEL_SOUNDS: &[&str] = &[
    "a", "e", "i", "o", "u", "8", "hour", "heir", "honest", "honor", "honour",
];
/// These are spelt with a vowel but sound like "y" or "w", as in "a unicorn".
const CONSONANT_SOUNDS: &[&str] = &[
    "uni", "use", "usu", "uti", "ura", "eu", "ewe", "one-", "one ", "once",
];
/// These start with "uni" but take "an", as in "an unidentified ring".
const NEGATED_WORDS: &[&str] = &["unid", "unim", "unin"];

/// Irregular endings, singular and plural. The first match wins, so "human" comes before "man".
const IRREGULAR_PLURALS: &[(&str, &str)] = &[
    ("knife", "knives"),
    ("loaf", "loaves"),
    ("leaf", "leaves"),
    ("thief", "thieves"),
    ("staff", "staves"),
    ("dwarf", "dwarves"),
    ("lf", "lves"),
    ("mouse", "mice"),
    ("tooth", "teeth"),
    ("foot", "feet"),
    ("fungus", "fungi"),
    ("shaman", "shamans"),
    ("human", "humans"),
    ("talisman", "talismans"),
    ("man", "men"),
    ("fish", "fish"),
    ("sheep", "sheep"),
];
/// A word that ends like this takes "es" in the plural.
const HISSING_ENDINGS: &[&str] = &["s", "x", "z", "ch", "sh"];

/// Puts the first letter in upper case.
pub fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    match chars.next() {
        Some(first) => first.to_uppercase().chain(chars).collect(),
        None => String::new(),
    }
}

/// Chooses "a" or "an", by how the noun most likely sounds.
fn article_for(noun: &str) -> &'static str {
    let noun = noun.to_lowercase();
    let starts_with_any = |starts: &[&str]| starts.iter().any(|start| noun.starts_with(start));
    let sounds_like_consonant =
        starts_with_any(CONSONANT_SOUNDS) && !starts_with_any(NEGATED_WORDS);
    if starts_with_any(VOWEL_SOUNDS) && !sounds_like_consonant {
        "an"
    } else {
        "a"
    }
}

/// Puts "a" or "an" before the noun.
pub fn with_article(noun: &str) -> String {
    format!("{} {noun}", article_for(noun))
}

/// Guesses the plural of a noun, or of a phrase such as "ring of fire".
pub fn plural(noun: &str) -> String {
    if let Some((head, rest)) = noun.split_once(" of ") {
        return format!("{} of {rest}", plural(head));
    }
    for (singular_ending, plural_ending) in IRREGULAR_PLURALS {
        if let Some(stem) = noun.strip_suffix(singular_ending) {
            return format!("{stem}{plural_ending}");
        }
    }
    if HISSING_ENDINGS.iter().any(|ending| noun.ends_with(ending)) {
        return format!("{noun}es");
    }
    match noun.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ => format!("{noun}s"),
    }
}

/// Puts a number before a noun: "1 turn", "2 turns". A negative number counts as 0.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    match count.try_into().unwrap_or(0) {
        1 => format!("1 {noun}"),
        count => format!("{count} {}", plural(noun)),
    }
}

/// Groups the thousands, as in "12,345".
pub fn with_commas(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", with_commas(number / 1000), number % 1000)
    }
}

/// Joins the parts as in "a, b and c".
pub fn listed(parts: &[impl AsRef<str>], conjunction: &str) -> String {
    let parts: Vec<&str> = parts.iter().map(AsRef::as_ref).collect();
    match parts.as_slice() {
        [] => String::new(),
        [only] => (*only).to_owned(),
        [rest @ .., last] => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// The name of a kind, with what the rules say about its grammar.
#[derive(Clone, Copy)]
pub struct Noun<'a> {
    name: &'a str,
    /// The article from the rules, which replaces the guessed "a" or "an".
    article: Option<&'a str>,
    /// The plural from the rules, which replaces the guessed one.
    plural: Option<&'a str>,
    /// A proper name takes no article.
    is_proper: bool,
}

impl<'a> Noun<'a> {
    /// An empty `article` marks a proper name.
    fn new(name: &'a str, article: Option<&'a str>) -> Self {
        let is_proper = match article {
            Some(article) => article.is_empty(),
            None => includes_article(name),
        };
        Self {
            name,
            article,
            plural: None,
            is_proper,
        }
    }

    pub fn monster(kind: &'a MonsterKind) -> Self {
        let mut noun = Self::new(&kind.name, kind.article.as_deref());
        noun.plural = kind.plural.as_deref();
        if kind.unique && kind.article.is_none() {
            noun.is_proper = true;
        }
        noun
    }

    pub fn item(kind: &'a ItemKind) -> Self {
        let mut noun = Self::new(&kind.name, kind.article.as_deref());
        noun.plural = kind.plural.as_deref();
        noun
    }

    pub fn trap(kind: &'a TrapKind) -> Self {
        Self::new(&kind.name, kind.article.as_deref())
    }

    /// There is only one prize, so its article is "the" unless the rules give another.
    pub fn prize(rules: &'a Rules) -> Self {
        let mut noun = Self::new(&rules.prize.name, rules.prize.article.as_deref());
        noun.article = noun.article.or(Some("the"));
        noun
    }

    pub fn is_proper(self) -> bool {
        self.is_proper
    }

    /// Keeps the grammar but changes the words, as from "mace" to "mace +1".
    pub fn with_name(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    /// Returns the name with its own article: "an orc".
    pub fn indefinite(self) -> String {
        self.with_article(self.article.unwrap_or_else(|| article_for(self.name)))
    }

    /// Returns the name with "the": "the orc".
    pub fn definite(self) -> String {
        self.with_article("the")
    }

    fn with_article(self, article: &str) -> String {
        if self.is_proper {
            self.name.to_owned()
        } else {
            format!("{article} {}", self.name)
        }
    }

    pub fn plural(self) -> String {
        match self.plural {
            Some(plural) => plural.to_owned(),
            None => plural(self.name),
        }
    }

    /// Returns the name with a number: "1 orc", "2 orcs", but "Grak the Goblin King".
    pub fn counted(self, count: u32) -> String {
        match count {
            1 if self.is_proper || self.article == Some("the") => self.definite(),
            1 => format!("1 {}", self.name),
            _ => format!("{count} {}", self.plural()),
        }
    }
}

/// Whether the name has its article already, like "The Pale Crown" or "Grak the Goblin King".
/// "Heart of the Mountain" has not.
fn includes_article(name: &str) -> bool {
    let has_title = name.contains(" the ") && !name.contains(" of the ");
    let is_name_with_title = name.starts_with(char::is_uppercase) && has_title;
    is_name_with_title || name.to_lowercase().starts_with("the ")
}
