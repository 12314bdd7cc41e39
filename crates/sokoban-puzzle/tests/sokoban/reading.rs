//! Each way to write a level gives the same puzzle, or a message that names the cause.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::Puzzle;
use search_core::text::InputError;
use sokoban_puzzle::{Collection, Metric, Sokoban};

const LEVEL: &str = " #####\n##@$.#\n#  * #\n######";

fn read(text: &str, name: Option<&str>) -> Result<Sokoban, InputError> {
    Sokoban::new(text.parse::<Collection>()?.choose(name)?, Metric::Push)
}

#[test]
fn every_spelling_gives_the_same_level() {
    let clean = read(LEVEL, None).unwrap();
    for text in [
        &format!("\u{feff}{}  \r\n\r\n", LEVEL.replace('\n', "\r\n")),
        &LEVEL.replace('\n', "\r"),
        &LEVEL.replace(' ', "-"),
        &LEVEL.replace(' ', "_"),
        &LEVEL.replace('@', "p").replace('$', "b").replace('*', "B"),
        "-5#|2#@$.#|#2-*-#|2(3#)|",
        &format!(
            "; Rule #1: push.\n#########\n# Mine. #\n#########\n\nLevel #1\n{LEVEL} ; last\nAuthor: a@b"
        ),
        &format!("Comment:\n#####\n#@$.#\n#####\nComment-End:\n{LEVEL}\nComment:\nnone"),
        &format!(
            "<?xml version='1.0'?><SokobanLevels><Level><L>{}</L></Level></SokobanLevels>",
            LEVEL.replace('\n', "</L><L>")
        ),
    ] {
        let found = read(text, None).unwrap_or_else(|fault| panic!("{text:?}: {fault}"));
        assert_eq!(found.picture(&found.start()), clean.picture(&clean.start()), "{text:?}");
    }
}

#[test]
fn a_title_is_found_above_or_below_its_level() {
    for form in [
        "; A set\n\n; 1\n'Porch'\n\nL\n\n; 2\n'Hall'\n\nL\n",
        "; 1 'Porch'\nL\n; 2 'Hall'\nL",
        "Title: A set\n\nL\nTitle: Porch\nAuthor: Ann\n\nL\nTitle: Hall\n",
        "L\n\nTitle: Porch\n\nL\n\nTitle: Hall",
        "Title: A set\nTitle: Porch\nL\nAuthor: Ann\n\nTitle: Hall\nL\nAuthor: Ann",
        "A set\n\nL\n; Porch\n\nL\n; Hall\n",
        "Porch\nL\n\nHall\nL\n\nThe end",
    ] {
        let collection: Collection = form.replace('L', LEVEL).parse().unwrap();
        let titles: Vec<_> = collection.levels().iter().map(|level| level.title()).collect();
        assert_eq!(titles, [Some("Porch"), Some("Hall")], "{form:?}");
    }
}

#[test]
fn a_level_is_chosen_by_its_place_and_then_by_its_title() {
    let text =
        ["41", "1", "Caf\u{fffd}", "Twin", "Twin"].map(|title| format!("; {title}\n{LEVEL}\n\n"));
    let collection: Collection = text.concat().parse().unwrap();
    let line = |name| collection.choose(name).map(|level| level.line()).map_err(|e| e.to_string());
    assert_eq!(["1", "41", "2", "café"].map(|name| line(Some(name)).unwrap()), [2, 2, 8, 14]);
    assert!(line(None).unwrap_err().contains("5 levels"));
    assert!(line(Some("0")).unwrap_err().contains("from 1 to 5"));
    assert!(line(Some("twin")).unwrap_err().contains("levels 4 and 5"));
}

#[test]
fn what_cannot_be_played_is_refused_with_its_cause() {
    for (text, cause) in [
        ("", "holds no level"),
        ("OOOOO\nORBSO\nOOOOO", "`#` wall, `@` player, `$` box"),
        ("#####\n#PXO#\n#####", "`#` wall, `@` player, `$` box"),
        ("#####\n#@$x#\n#####", "line 2: `x` has no meaning"),
        ("######\n#@\t$.#\n######", "line 2: `\\t` has no meaning"),
        ("#####\n# $.#\n#####", "no player"),
        ("######\n#@$.@#\n######", "2 players"),
        ("######\n#@$$.#\n######", "2 boxes and 1 goal,"),
        ("###\n#@#\n###", "no box"),
        ("#####\n#@$. \n#####", "gap: the player can walk out at column 4, row 1"),
        ("## ##\n#@$.#\n#####", "gap: the player can walk out at column 2, row 0"),
        ("#####\n@$.\n#####", "gap"),
        ("5#|#@$.#|5#)", "line 1: a number must repeat"),
        ("129#|#@$.125#|129#", "128 columns at most"),
        ("999999999(9999#)|#@$.#", "128 columns at most"),
        ("67#|#@$.62-#|64(#65-#|)67#", "4225 squares of floor"),
        ("66#|#@63-#|4(#64*#|)66#", "256 boxes, but may have 255"),
        ("<?xml version='1.0'?><SokobanLevels>", "XML is broken"),
    ] {
        let message = read(text, None).unwrap_err().to_string();
        assert!(message.contains(cause), "{text:?}: {message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 3000, ..Default::default() })]

    #[test]
    fn no_text_makes_the_reader_panic(middle in "[#@$.* é2|();\n]{0,6}") {
        if let Ok(sokoban) = read(&format!("########\n#{middle}#\n########"), None) {
            prop_assert!(search_runner::Search::new(&sokoban).threads(1).solve().is_ok());
        }
    }
}
