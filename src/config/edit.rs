//! Changes settings in the text of a config file, and keeps its comments and order.

use toml_edit::{Decor, DocumentMut, Item, Key, RawString, Table, TableLike, Value};

use super::setting::dotted_key;
use super::source::{self, Source};
use crate::input::{self, commands::Entry};

#[derive(Clone, Debug)]
pub struct Edit {
    /// The comments that open the file. They stay first, since one of them may name the schema.
    preamble: String,
    /// One, unless the file comes back to a table.
    parts: Vec<DocumentMut>,
    /// What has been done, in words for someone who must do it by hand.
    pub(super) steps: Vec<String>,
}

impl Edit {
    /// `None` if the text is not TOML.
    pub fn open(text: &str) -> Option<Self> {
        let text = Source::new("", text).text;
        let is_comment = |line: &&str| line.trim().is_empty() || line.trim_start().starts_with('#');
        let comments: String = text.split_inclusive('\n').take_while(is_comment).collect();
        // Comments right above the first setting belong to that.
        let length = if comments.len() == text.len() {
            text.len()
        } else {
            comments.rfind("\n\n").map_or(0, |at| at + 2)
        };
        let (preamble, body) = text.split_at(length);
        let parts = source::parts(body)
            .into_iter()
            .map(|part| body[part].parse().ok())
            .collect::<Option<_>>()?;
        Some(Self {
            preamble: preamble.to_owned(),
            parts,
            steps: Vec::new(),
        })
    }

    pub fn text(&self) -> String {
        let body: String = self.parts.iter().map(DocumentMut::to_string).collect();
        match (self.preamble.trim_end(), body.trim_start_matches('\n')) {
            ("", body) => body.to_owned(),
            (preamble, "") => format!("{preamble}\n"),
            (preamble, body) => format!("{preamble}\n\n{body}"),
        }
    }

    fn get(&self, path: &[String]) -> Option<&Item> {
        self.parts.iter().rev().find_map(|part| item_at(part, path))
    }

    /// From what a user has typed: TOML, or else bare text.
    pub fn set_text(&mut self, path: &[String], typed: &str) {
        self.set(path, source::typed_value(typed));
    }

    pub fn set(&mut self, path: &[String], mut value: Value) {
        let Some((name, parents)) = path.split_last() else {
            return;
        };
        value.decor_mut().clear();
        let step = format!("add `{} = {value}`", dotted_key(path));
        // The last of the parts that come nearest to having it. Only the first has room above every table.
        let depth = |part: &DocumentMut| {
            (1..=path.len())
                .take_while(|&it| item_at(part, &path[..it]).is_some())
                .count()
        };
        let home = (0..self.parts.len())
            .max_by_key(|&index| depth(&self.parts[index]))
            .filter(|_| path.len() > 1);
        let home = home.unwrap_or(0);
        for index in 0..self.parts.len() {
            if index != home || !item_at(&self.parts[index], path).is_some_and(Item::is_value) {
                self.remove_from(index, path);
            }
        }
        let mut orphans = Vec::new();
        let table = table_at(&mut self.parts[home], parents);
        match table.get_mut(name).and_then(Item::as_value_mut) {
            Some(old) => {
                *value.decor_mut() = std::mem::take(old.decor_mut());
                comments_in_value(old, &mut orphans);
                *old = value;
            }
            None => _ = table.insert(name, Item::Value(value)),
        }
        // The file's first heading has had nothing above it to stand apart from.
        if let Some(first) = self.parts[home]
            .iter_mut()
            .find_map(|(_, item)| item.as_table_mut())
            .filter(|_| parents.is_empty())
            && first.decor().prefix().and_then(RawString::as_str) == Some("")
        {
            first.decor_mut().set_prefix("\n");
        }
        self.keep(orphans);
        self.steps.push(step);
    }

    pub fn binds(&self, entry: &Entry) -> bool {
        self.get(&key_path(entry)).is_some()
    }

    pub fn bind(&mut self, entry: &Entry, keys: &[input::Key]) {
        self.set(
            &key_path(entry),
            keys.iter().map(ToString::to_string).collect(),
        );
    }

    /// Back to the layout's keys.
    pub fn unbind(&mut self, entry: &Entry) {
        self.unset(&key_path(entry));
    }

    /// Takes out a setting or a whole table. False if the file does not have it.
    pub fn unset(&mut self, path: &[String]) -> bool {
        let is_set = self.get(path).is_some();
        (0..self.parts.len()).for_each(|index| self.remove_from(index, path));
        self.steps
            .extend(is_set.then(|| format!("remove `{}`", dotted_key(path))));
        is_set
    }

    fn remove_from(&mut self, part: usize, path: &[String]) {
        let mut orphans = Vec::new();
        remove(self.parts[part].as_table_mut(), path, &mut orphans);
        self.keep(orphans);
    }

    /// Comments that have lost their place go to the end of the file.
    fn keep(&mut self, orphans: Vec<String>) {
        let Some(last) = self.parts.last_mut().filter(|_| !orphans.is_empty()) else {
            return;
        };
        let orphans: String = orphans
            .iter()
            .map(|comment| format!("{comment}\n"))
            .collect();
        last.set_trailing(orphans + last.trailing().as_str().unwrap_or_default());
    }
}

fn key_path(entry: &Entry) -> [String; 3] {
    ["keys", entry.context.name(), entry.name].map(str::to_owned)
}

fn item_at<'a>(part: &'a DocumentMut, path: &[String]) -> Option<&'a Item> {
    path.iter()
        .try_fold(part.as_item(), |item, name| item.get(name))
}

/// Makes the tables that are missing, in the style of the one that holds them.
fn table_at<'a>(part: &'a mut DocumentMut, path: &[String]) -> &'a mut dyn TableLike {
    let trailing = part
        .trailing()
        .as_str()
        .unwrap_or_default()
        .trim_end()
        .to_owned();
    let mut gets_heading = false;
    let mut item = part.as_item_mut();
    for name in path {
        if !item.get(name).is_some_and(Item::is_table_like) {
            let mut table = Table::new();
            table.set_implicit(true);
            table.set_dotted(item.as_table().is_some_and(Table::is_dotted));
            item[name] = if item.is_value() {
                Item::Value(table.into_inline_table().into())
            } else {
                Item::Table(table)
            };
        }
        item = &mut item[name];
    }
    if let Some(table) = item
        .as_table_mut()
        .filter(|it| it.is_implicit() && !it.is_dotted() && it.get_values().is_empty())
    {
        gets_heading = !path.is_empty();
        table.set_position(Some(isize::MAX));
        // Comments at the end of the file would sink below the new heading, and so into its table.
        table.decor_mut().set_prefix(if trailing.is_empty() {
            "\n".to_owned()
        } else {
            format!("{trailing}\n\n")
        });
    }
    if gets_heading {
        part.set_trailing("");
    }
    let item = path
        .iter()
        .fold(part.as_item_mut(), |item, name| &mut item[name]);
    item.as_table_like_mut()
        .expect("it has just been made a table")
}

/// The tables that this leaves empty go too.
fn remove(table: &mut dyn TableLike, path: &[String], orphans: &mut Vec<String>) -> bool {
    let Some((name, rest)) = path.split_first() else {
        return false;
    };
    let mut inner = Vec::new();
    let is_found = match table.get_mut(name) {
        Some(item) if !rest.is_empty() => item
            .as_table_like_mut()
            .is_some_and(|table| remove(table, rest, &mut inner)),
        item => item.is_some(),
    };
    let goes = |item: &Item| {
        is_found && (rest.is_empty() || item.as_table_like().is_some_and(TableLike::is_empty))
    };
    if let Some((key, item)) = table.get_key_value(name).filter(|(_, item)| goes(item)) {
        comments_in(key, item, orphans);
        table.remove(name);
    }
    orphans.append(&mut inner);
    is_found
}

fn comments_in(key: &Key, item: &Item, found: &mut Vec<String>) {
    around(key.leaf_decor(), found);
    match item {
        Item::Value(value) => comments_in_value(value, found),
        Item::Table(table) => comments_in_table(table, table.decor(), found),
        Item::ArrayOfTables(tables) => tables
            .iter()
            .for_each(|table| comments_in_table(table, table.decor(), found)),
        Item::None => {}
    }
}

fn comments_in_table(table: &dyn TableLike, decor: &Decor, found: &mut Vec<String>) {
    around(decor, found);
    for (key, item) in table
        .iter()
        .filter_map(|(name, _)| table.get_key_value(name))
    {
        comments_in(key, item, found);
    }
}

fn comments_in_value(value: &Value, found: &mut Vec<String>) {
    match value {
        Value::Array(list) => {
            list.iter()
                .for_each(|entry| comments_in_value(entry, found));
            found.extend(comment(list.trailing()));
        }
        Value::InlineTable(table) => {
            comments_in_table(table, &Decor::default(), found);
            found.extend(comment(table.trailing()));
        }
        _ => {}
    }
    around(value.decor(), found);
}

fn around(decor: &Decor, found: &mut Vec<String>) {
    found.extend(
        [decor.prefix(), decor.suffix()]
            .into_iter()
            .flatten()
            .filter_map(comment),
    );
}

fn comment(space: &RawString) -> Option<String> {
    Some(space.as_str()?.trim().to_owned()).filter(|text| !text.is_empty())
}
