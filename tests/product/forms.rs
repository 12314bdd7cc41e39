//! Input as people save it, and as it is found in the wild.

use crate::run::{Ran, example, feed, run};
use crate::table::rows;

#[test]
fn a_file_saved_in_any_usual_way_gives_the_same_answer() {
    for (name, clean) in [
        ("pots", "3 5 4\n"),
        ("tiles", "4 1 2\n5 0 3\n"),
        ("hanoi", "3\n"),
        ("rush", ". . B .\nA A B .\n. . . .\n. . . .\n"),
        ("klotski", "B A A C\nB A A C\nD E E F\nD G H F\nI . . J\n"),
    ] {
        let expected = feed(name, clean).exits(0).out;
        let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let latin1 = [b"# caf\xe9\n", clean.as_bytes()].concat();
        let texts = [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', " \n\n"),
            clean.replace(' ', "\t"),
            clean.replace(' ', "\u{a0}"),
            clean.replace(' ', ","),
            clean.replace(' ', ";"),
            format!("\u{feff}\n{clean}"),
            format!("# 1 2 3\n{clean}"),
            format!("Exercise 2 of the week\n\n{clean}"),
            format!("[[{}]]", clean.trim().replace(' ', ", ").replace('\n', "],\n[")),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
            let shown = String::from_utf8_lossy(&bytes).into_owned();
            let ran = feed(name, bytes);
            assert_eq!(ran.out, expected, "{shown:?}: {}", ran.err);
        }
    }
}

#[test]
fn a_setting_or_a_short_row_is_never_skipped_as_a_title() {
    feed("hanoi", "pegs = 4\ndisks = 5").refuses("--pegs");
    feed("klotski", "BAA\nBAAC\nDEEF\nDGHF\nI..J").refuses("row");
    feed("klotski", "B A A\nB A A C\nD E E F\nD G H F\nI . . J").refuses("row");
    feed("pots", "2\n3 5 4").refuses("found 4");
    for cell in ["NaN", "about 8", "#REF!"] {
        feed("tiles", format!("{cell},6,7\n2,5,4\n3,0,1")).refuses("is not a tile");
    }
}

/// Runs a form with the flags that its source's rules call for.
fn attempt(puzzle: &str, text: &str, instance: &str) -> Ran {
    match puzzle {
        "bridge" => example("bridge", "", text),
        "pots_total" => feed("pots --together", text),
        "tiles" if instance.contains("goal 0,1,2") => feed("tiles --goal blank-first", text),
        _ => feed(puzzle.split('_').next().unwrap(), text),
    }
}

#[test]
fn each_form_in_the_wild_gets_its_answer_or_a_message_with_a_form_that_works() {
    let Some(rows) = rows("input_forms") else { return };
    let mut answered = 0;
    for row in &rows {
        let (puzzle, text) = (row["puzzle"].as_str(), row["text"].replace("\\n", "\n"));
        let ran = attempt(puzzle, &text, &row["instance"]);
        if ran.code == Some(2) {
            let shown = ["as in ", "looks like ", "write "]
                .iter()
                .find_map(|lead| ran.err.rsplit_once(lead));
            let form = shown.unwrap().1.split(", ").next().unwrap();
            attempt(puzzle, form, "").exits(0);
        } else if row["instance"].starts_with("amounts") {
            // Three sizes and no target read as `A B C`, and the reason shows how it was read.
            ran.says("the largest pot holds 9, and 10 is more");
        } else {
            assert_eq!(ran.first_line(), row["answer"], "{text:?}");
            answered += 1;
        }
    }
    assert_eq!(answered, 18);
    run("pots x=3 y=5 z=4").exits(0).says("add --together");
}
