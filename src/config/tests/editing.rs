//! Changing keys in the user's own file.

use super::valid;
use crate::config::KEY_LAYOUTS;
use crate::config::write::{self, KeyEdit};
use crate::input::GameCommand;
use crate::input::commands::{Entry, TABLE};

/// Every way to write a binding for `rest`, or none. Each has the comments `# one` and `# two`.
const FILES: [&str; 10] = [
    "# one\n[keys.game]\nrest = 'R' # two\n\n[gold]\nmax = 300\n",
    "# one\nkeys.game.rest = 'R' # two\ngold.max = 300\n",
    "# one\n[keys]\ngame.rest = 'R' # two\n[gold]\nmax = 300\n",
    "# one\n[keys]\ngame = { rest = 'R' } # two\n[gold]\nmax = 300\n",
    "# one\nkeys = { game = { rest = 'R' } } # two\ngold.max = 300\n",
    "# one\nkeys = { game.rest = 'R' } # two\ngold.max = 300\n",
    "[gold]\nmax = 300\n[keys.game]\n# one\nrest = [\n  'R', # two\n]\n",
    "# one\r\n[keys.game]\r\nrest = 'R' # two\r\n[gold]\r\nmax = 300\r\n",
    "# one\n[gold]\nmax = 300\n# two",
    "# one\ngold.max = 300 # two\n",
];

fn entry(name: &str) -> &'static Entry {
    TABLE.iter().find(|entry| entry.name == name).unwrap()
}

fn edited(text: &str, change: impl FnOnce(&mut KeyEdit)) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let mut edit = KeyEdit::open(file.path()).unwrap();
    change(&mut edit);
    edit.text()
}

/// Asserts that `after` has exactly the `keys` given, and all else as it was `before`.
#[track_caller]
fn assert_kept(before: &str, after: &str, keys: &str) {
    let config = valid(after);
    assert!(config.keymap == valid(keys).keymap && config.rules.gold.max == 300, "{after}");
    assert!(after.contains("# one") && after.find("# one") < after.find("# two"), "{after}");
    assert_eq!(after.matches('\r').count(), if before.contains('\r') { after.matches('\n').count() } else { 0 });
}

#[test]
fn binding_keeps_comments_and_other_settings_in_every_form_of_file() {
    for before in FILES {
        let after = edited(before, |edit| {
            for (action, key) in [("rest", "f5"), ("look", "\""), ("filter", "f7")] {
                edit.bind(entry(action), &[key.parse().unwrap()]);
            }
        });
        assert_kept(before, &after, "keys = { game = { rest = 'f5', look = '\"' }, log.filter = 'f7' }");
    }
}

#[test]
fn resetting_keeps_comments_and_other_settings_in_every_form_of_file() {
    for before in FILES {
        assert_kept(before, &edited(before, |edit| edit.reset(entry("rest"))), "");
    }
}

#[test]
fn a_layout_replaces_all_bindings_in_every_form_of_file() {
    for (before, (_, layout)) in FILES.into_iter().zip(KEY_LAYOUTS.into_iter().cycle()) {
        assert_kept(before, &edited(before, |edit| edit.use_layout(layout)), layout);
    }
}

#[test]
fn a_binding_changes_in_place() {
    let after = edited(FILES[0], |edit| edit.bind(entry("rest"), &[]));
    assert_eq!(after, FILES[0].replace("'R'", "[]"));
}

#[test]
fn bindings_go_below_the_starter_files_comments() {
    let after = edited(write::STARTER, |edit| edit.bind(entry("rest"), &["f5".parse().unwrap()]));
    assert!(after.starts_with(write::STARTER.trim_end()));
    assert_eq!(valid(&after).keymap.keys(GameCommand::Rest).len(), 1);
}

#[test]
fn a_file_that_could_not_take_a_binding_is_not_opened() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for text in ["[keys", "keys = 'wasd'", "keys.game = 5", "[[keys]]"] {
        std::fs::write(&file, text).unwrap();
        assert!(KeyEdit::open(file.path()).is_err(), "{text}");
    }
}

#[test]
fn the_starter_files_keys_can_still_be_uncommented_after_a_binding() {
    let starter = write::STARTER.to_owned();
    for before in [starter.clone(), starter.replace("# gold.min", "gold.min")] {
        let after = edited(&before, |edit| edit.bind(entry("wait"), &["a".parse().unwrap()]));
        let config = valid(&after.replace("# keys.game.rest", "keys.game.rest"));
        assert!(config.keymap == valid("keys.game = { wait = 'a', rest = 'R' }").keymap);
        assert!(after.starts_with("#:schema") && after.contains("\nkeys.game.wait = [\"a\"]\n"), "{after}");
    }
}
