//! `puzzle permute`, whose `--file` holds the rules and whose instances come from flags or stdin.

use std::fs;

use crate::run::{Ran, shell};

/// Runs a script beside `spin.txt`. `spin` in it is the puzzle that this defines.
fn beside_spin(script: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("spin.txt"), "L = (1 2 3 4 5 6)\nX = (1 4)(2 3)\n").unwrap();
    let spin = r#"spin() { puzzle permute --file spin.txt "$@"; }"#;
    shell(&format!("{spin}\n{script}"), folder.path())
}

#[test]
fn a_start_comes_from_flags_a_file_or_a_batch() {
    for (script, shown) in [
        (r#"spin --scramble "X L2'""#, "2\nL2\nX\n"),
        ("spin --scramble L3 --metric quarter --length", "3\n"),
        ("spin --start aabbbb --goal baabbb", "1\nL\n"),
        ("puzzle permute --scramble X < spin.txt", "1\nX\n"),
        (r"printf 'ScrambleAlg a\nL2\nEnd' > a.scr; spin --position a.scr", "1\nL2'\n"),
        (r#"printf "L\n\nX L'\n" | spin --batch"#, "1\nL'\n2\nL\nX\n"),
        (r#"printf "1. L'\n2. X L'\n" | spin --batch"#, "1\nL\n2\nL\nX\n"),
        ("spin generate --length 5 --number 2 --seed 1 | spin --batch --length", "5\n5\n"),
        (r#"echo "L5 X" | spin check --scramble "X L" --answer -"#, "optimal\n"),
    ] {
        assert_eq!(beside_spin(script).exits(0).out, shown, "{script}");
    }
}

#[test]
fn larger_states_are_solved_too() {
    for places in [40, 200] {
        let script = format!(
            r#"echo "L = ($(seq -s ' ' {places}))" > ring.txt; echo 'X = (1 2)' >> ring.txt
            puzzle permute --file ring.txt --scramble 'X L7 X'"#
        );
        assert_eq!(beside_spin(&script).exits(0).out, "3\nX\nL7'\nX\n");
    }
}

#[test]
fn a_missing_start_or_definition_is_named() {
    beside_spin("echo L X | spin").refuses("give the start with --scramble");
    beside_spin("spin --goal 654321").refuses("give the start with --scramble");
    beside_spin("echo L X | puzzle permute --batch").refuses("definition with --file");
    beside_spin("spin --scramble L --moves L,Y").refuses("no move `Y`; the moves are L X");
}

#[test]
fn a_folder_is_not_resumed_for_another_definition() {
    let script = "spin census -q --spill work --max-depth 2 &> /dev/null
        printf 'L = (1 2 3 4 5 6)\nX = (1 2)\n' > spin.txt
        spin census -q --spill work";
    assert_eq!(beside_spin(script).exits(2).out, "");
}
