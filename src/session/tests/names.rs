use super::*;
use crate::store::hero_name;

#[test]
fn any_name_has_its_own_save_inside_the_data_folder() {
    let home = Home::new();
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
        assert_eq!(hero_name(name).as_deref(), Ok(name));
        assert_eq!(
            home.data.hero(name).folder.parent(),
            Some(&*home.data.path().join("saves"))
        );
        home.begin(
            run_of(Arc::clone(&rules), Setup::new(name, 1.into())),
            &Disk::default(),
        );
        assert_eq!(home.data.last_hero().as_deref(), Some(name));
    }
    for name in names {
        assert_eq!(
            load(&home.data, name).run.unwrap().view().setup().name,
            name
        );
    }
    assert_eq!(
        fs::read_dir(home.data.path().parent().unwrap())
            .unwrap()
            .count(),
        1
    );
}

#[test]
fn a_name_is_one_name_however_it_is_typed_and_holds_no_control_codes() {
    assert_eq!(hero_name(" Zoe\u{308} "), hero_name("Zoë"));
    for name in [
        "",
        "  ",
        "a\x1b[2J",
        "a\nb",
        "a\u{9b}b",
        "a\u{202e}b",
        &"x".repeat(41),
    ] {
        assert!(hero_name(name).is_err(), "{name:?}");
    }
}

#[test]
fn a_last_hero_that_nothing_knows_of_gives_way_to_a_saved_run() {
    let home = Home::new();
    home.begin(new_run(1), &Disk::default());
    fs::write(home.data.path().join("last-hero"), "Ad").unwrap();
    assert_eq!(home.data.last_hero().as_deref(), Some(HERO));
    home.begin(
        run_of(test_rules(""), Setup::new("Bo", 1.into())),
        &Disk::default(),
    )
    .play(&[Action::Abandon])
    .archive()
    .unwrap();
    assert_eq!(
        (home.data.last_hero().as_deref(), home.data.saved_heroes()),
        (Some("Bo"), vec![HERO.to_owned()])
    );
}
