//! Heroes' names, and the folders that their saves get.

use super::*;
use crate::store::parse_hero_name;

#[test]
fn any_name_has_its_own_save_inside_the_data_folder() {
    let folder = TestFolder::new();
    let rules = test_rules("");
    let names = [
        "Ada",
        "ada",
        "Жанна",
        "勇者",
        "محارب",
        "../../x",
        "..",
        "/etc/x",
        "C:\\x",
        "CON",
        "a b",
    ];
    for name in names {
        assert_eq!(parse_hero_name(name).as_deref(), Ok(name));
        assert_eq!(
            folder.data.hero_files(name).folder.parent(),
            Some(&*folder.data.path().join("saves"))
        );
        folder.begin(
            start_run(Arc::clone(&rules), Setup::new(name, 1.into())),
            &Disk::default(),
        );
        assert_eq!(folder.data.last_hero().as_deref(), Some(name));
    }
    for name in names {
        assert_eq!(
            load(&folder.data, name).run.unwrap().view().setup().name,
            name
        );
    }
    let beside_data = fs::read_dir(folder.data.path().parent().unwrap()).unwrap();
    assert_eq!(
        beside_data.count(),
        1,
        "something was written outside the data folder"
    );
}

#[test]
fn a_name_is_one_name_however_it_is_typed_and_holds_no_control_codes() {
    assert_eq!(parse_hero_name(" Zoe\u{308} "), parse_hero_name("Zoë"));
    for name in [
        "",
        "  ",
        "a\x1b[2J",
        "a\nb",
        "a\u{9b}b",
        "a\u{202e}b",
        // One more than `MAX_NAME_CHARS`.
        &"x".repeat(41),
    ] {
        assert!(parse_hero_name(name).is_err(), "{name:?}");
    }
}

#[test]
fn a_last_hero_that_nothing_knows_of_gives_way_to_a_saved_run() {
    let folder = TestFolder::new();
    folder.begin(new_run(1), &Disk::default());
    fs::write(folder.data.path().join("last-hero"), "Ad").unwrap();
    assert_eq!(folder.data.last_hero().as_deref(), Some(HERO));
    folder
        .begin(
            start_run(test_rules(""), Setup::new("Bo", 1.into())),
            &Disk::default(),
        )
        .play(&[Action::Abandon])
        .archive()
        .unwrap();
    assert_eq!(folder.data.last_hero().as_deref(), Some("Bo"));
    assert_eq!(folder.data.saved_heroes(), [HERO]);
}
