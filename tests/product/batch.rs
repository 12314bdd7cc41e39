//! `--batch`: order, failures, the count line and streaming.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::forms::lengths;
use crate::run::{BINARY, ROOT, feed, shell};

#[test]
fn a_failed_line_keeps_its_place_and_the_rest_are_answered() {
    let input = "# two pots\r\n3 5 3\r\n\r\n3 5\r\n99 100 50\r\n2 4 1";
    let ran = feed("pots --batch --max-depth 9", input).exits(2);
    assert_eq!(ran.out, "1\nFILL(1)\nerror\ngave_up\nimpossible\n");
    ran.says("line 4: expected three numbers (A B C), found 2").says("line 5: gave up");

    let objects = feed("pots --batch --max-depth 9 --json", input).objects();
    let seen: Vec<_> = objects
        .iter()
        .map(|o| (o["line"].as_u64().unwrap(), o["status"].as_str().unwrap()))
        .collect();
    assert_eq!(seen, [(2, "solved"), (4, "error"), (5, "gave_up"), (6, "impossible")]);
    assert_eq!(
        feed("pots census --batch --max-depth 2", "1 1 1\n3 5 4").exits(3).out,
        "0\t1\n1\t2\n2\t1\ngave_up\n"
    );
}

#[test]
fn any_line_ending_gives_the_same_answers_and_line_numbers() {
    let answers =
        |end| feed("pots --batch --json", ["3 5 4", "", "2 4 1", ""].join(end)).exits(0).out;
    assert_eq!([answers("\r\n"), answers("\r")], [answers("\n"), answers("\n")]);
    assert!(answers("\r").contains(r#""line":3"#));
}

#[test]
fn the_answers_are_the_same_on_any_number_of_threads() {
    let input: String =
        (0..600).map(|n| format!("{} {} {}\n", 1 + n * 37 % 900, 901, 1 + n % 7)).collect();
    let alone = feed("pots --batch --threads 1", &*input).exits(0).out;
    for flags in ["--threads 2", "--threads 7", "--max-memory 1GiB"] {
        assert!(feed(&format!("pots --batch {flags}"), &*input).exits(0).out == alone, "{flags}");
    }
}

#[test]
fn a_first_line_may_hold_the_count() {
    for (name, line) in [
        ("pots", "3 5 4"),
        ("tiles", "123456708"),
        ("rush", "..B./AAB./..../...."),
        ("klotski", "A./.."),
    ] {
        let command = format!("{name} --batch");
        let plain = feed(&command, format!("{line}\n{line}")).exits(0).out;
        assert_eq!(feed(&command, format!("\u{feff}2\n{line}\n{line}")).exits(0).out, plain);
        feed(&command, format!("3\n{line}\n{line}"))
            .exits(2)
            .says("a count of 3, but 2 lines follow");
    }
    let ambiguous =
        feed("hanoi --batch --count", "2\n3\n4\n").exits(0).says("if it is a count, remove it");
    assert_eq!(ambiguous.out, "1\n1\n1\n");
}

#[test]
fn cases_may_span_lines_after_a_count() {
    // The first row of this board is a board too.
    let (large, small) = ("1 2 3 0\n5 6 7 4\n9 10 11 8\n13 14 15 12\n", "1 2 3\n4 0 6\n7 5 8\n");
    let (walled, framed) = ("A.B\n#..\n...\n", "####\n#.A#\n#..#\n####\n");
    for (name, input, wanted) in [
        ("pots", "2\n5\n2\n3\n2\n3\n4\n".to_owned(), "2 impossible"),
        ("tiles", format!("2\n{large}{large}"), "3 3"),
        ("tiles", format!("2\n# first\n{small}# second\n{small}"), "2 2"),
        ("tiles", format!("2\n\n{large}\n{small}"), "3 2"),
        ("tiles", format!("2\n4\n{large}3\n{small}"), "3 2"),
        ("rush", "2\n...\n.AA\n...\n...\nAA.\n...\n".to_owned(), "0 1"),
        ("klotski --metric step", format!("2\n{walled}{walled}"), "3 3"),
        ("klotski --metric step", format!("2\n{framed}{framed}"), "2 2"),
    ] {
        assert_eq!(
            lengths(&feed(&format!("{name} --batch"), &*input).exits(0)),
            wanted,
            "{input:?}"
        );
    }
    let input = format!("2\n{small}{}", small.replace('8', "7"));
    feed("tiles --batch", input).exits(2).says("line 5: tile 7 is there twice");
}

#[test]
fn an_index_or_a_known_length_beside_each_instance_is_skipped_with_one_note() {
    for (name, input) in [
        ("tiles", "1. 123406758\n2. 123456708"),
        ("tiles", "1\t123406758\t2\n2\t123456708\t1"),
        ("tiles", "1 2 3 4 0 6 7 5 8 2\n1 2 3 4 5 6 7 0 8 1"),
        ("tiles", "1 1 2 3 4 0 6 7 5 8\n2 1 2 3 4 5 6 7 0 8"),
        ("tiles", "3 1 2 3 4 0 6 7 5 8\n4 1 2 3 4 5 6 7 0 8\n5 1 2 3 4 5 6 7 0 8"),
        ("pots", "1: 5 2 3\n2: 5 2 2"),
        ("rush", "..B./AAB./..../.... 2\n..../AA../..../.... 1"),
    ] {
        let ran = feed(&format!("{name} --batch"), input).exits(0).says("each instance");
        assert!(lengths(&ran).starts_with("2 1") && ran.err.lines().count() == 1, "{ran:?}");
    }
    for (name, input) in [("tiles", "1 2 3 4 0 6 7 5 8 8\n123406758"), ("pots", "3 5 4 6\n2 4 1 0")]
    {
        feed(&format!("{name} --batch"), input).exits(2).says("line 1: ");
    }
}

#[test]
fn an_endless_line_is_one_error() {
    let input = format!("3 5 {}4\n{}3 5 4\n3 5 3", "0".repeat(200_000), " ".repeat(200_000));
    assert_eq!(
        feed("pots --batch", input).exits(2).says("line 2: a line may take").out,
        "error\nerror\n1\nFILL(1)\n"
    );
}

#[test]
fn each_answer_comes_before_the_next_line_is_given() {
    let mut command = Command::new(BINARY);
    let mut child = command
        .args(["pots", "--batch", "--count"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, count) in [("3 5 4", "1"), ("2 4 1", "0"), ("2 2 2", "2")] {
        writeln!(child.stdin.as_ref().unwrap(), "{line}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), count);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_endless_input_without_instances_ends() {
    for input in [
        "--file /dev/zero",
        "< <(yes \"#$(printf %9000s)\")",
        "< <(yes $(printf 'x\\377%70000s' | tr ' ' x))",
    ] {
        let script = format!("puzzle pots --batch --timeout 2 {input}");
        shell(&script, Path::new(ROOT)).exits(2).says("16 MiB of it hold no instance");
    }
}
