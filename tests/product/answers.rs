//! `check` on answers as people write them.

use std::fs;

use serde_json::json;

use crate::run::{feed, run, shell};

const POTS: &str = "pots 2 3 1";
const TILES: &str = "tiles 1,2,3/0,4,6/7,5,8";
const HANOI: &str = "hanoi 2";
const RUSH: &str = "rush ..B./AAB./..../....";
const KLOTSKI: &str = "klotski A../.../... --goal 2,2";

/// Each answer must get the verdict, where `unreadable` is `illegal` with `readable: false`.
#[track_caller]
fn assert_graded(instance: &str, verdict: &str, answers: &[&str]) {
    for &answer in answers {
        let ran = feed(&instance.replacen(' ', " check --json --answer - ", 1), answer);
        let report = &ran.objects()[0];
        let found = match (report["status"].as_str().unwrap(), report.get("readable")) {
            ("illegal", Some(readable)) if readable == false => "unreadable",
            (status, _) => status,
        };
        assert_eq!(found, verdict, "{answer:?}: {ran:?}");
        ran.exits(i32::from(verdict != "optimal"));
    }
}

#[test]
fn pots_are_named_by_letters_or_numbers() {
    assert_graded(
        POTS,
        "optimal",
        &[
            "fill B\npour B A\nsuccess\n",
            "Ann Lee\r\n2 3 1\r\n1) Fill jug 2\r\n2) Pour jug 2 into jug 1.\r\n",
            "FILL(2) -> POUR(2,1).",
            "(0, 0) -> (0, 3) -> (2, 1)",
            "fill B (0,3) => pour B->A (2,1)",
        ],
    );
    assert_graded(POTS, "suboptimal", &["fill A\nempty A\nfill B\npour B A\nsuccess"]);
    assert_graded(POTS, "incomplete", &["fill B\nsuccess", "-1"]);
    assert_graded(POTS, "illegal", &["empty A\nfill B\npour B A", "fill C", "FILL(2) FILL(2)"]);
    assert_graded(POTS, "illegal", &["(0,0) -> (2,1)", "(0,0)\n(1,1)\n(0,3)\n(2,1)"]);
    assert_graded(POTS, "unreadable", &["fill B\nwait\npour B A", "fill Bob", "no idea"]);
}

#[test]
fn tiles_take_the_blanks_letters_or_the_tiles_numbers() {
    assert_graded(
        TILES,
        "optimal",
        &[
            "rdr",
            "3\nR D R",
            "Lu Xun\nR. Smith\n8 puzzle\nr, d, r.",
            "right down right",
            "1. left 2. up 3. left",
            "4 5 8",
            "3 4 5 8",
            "1) left 2) up 3) left",
            "3\n4\n5\n8",
            "1. 4\n2. 5\n3. 8",
            "1 4\n2 5\n3 8",
            "Moves: [4, 5, 8]",
            "Moves: 3\nPath: RDR",
            "4 left, 5 up, 8 left",
        ],
    );
    assert_graded("tiles 1234567_8", "optimal", &["8", "1\n8", "r"]);
    assert_graded("tiles 1234567_8", "incomplete", &["l", "7"]);
    assert_graded(TILES, "suboptimal", &["rlrdr", "4 4 4 5 8"]);
    assert_graded(TILES, "illegal", &["lul", "rdrr", "2 4 5 8", "4 8", "RIGHT(4)\nrdr", "4\nrdr"]);
    assert_graded(TILES, "unreadable", &["r\nd\nx\nr", "4 5 eight"]);
    feed("tiles check 1234567_8 --answer -", "left").exits(0).says("read as the tiles' moves");
}

#[test]
fn hanoi_takes_pairs_of_pegs() {
    assert_graded(
        HANOI,
        "optimal",
        &[
            "3\n1 2\n1 3\n2 3\n",
            "1 2 1 3 2 3",
            "1 1 2\n2 1 3\n3 2 3",
            "1. 1->2\n2. 1->3\n3. 2->3",
            "[(1, 2), (1, 3), (2, 3)]",
            "AB AC BC",
            "Move 1: A → B\nMove 2: A → C\nMove 3: B → C",
            "Move disk 1 from rod A to rod B\nDisk 2 moved from A to C\nMove disk 1 from B to C",
        ],
    );
    assert_graded(HANOI, "illegal", &["1 2\n1 2", "2 3\n1 2\n1 3\n2 3", "Move disk 2 from A to B"]);
    assert_graded(HANOI, "unreadable", &["1 2\n1\n3\n2 3"]);
}

#[test]
fn a_piece_may_take_any_free_route() {
    assert_graded(
        RUSH,
        "optimal",
        &["B+2 A+2", "BD2,AR2", "1. B down 2 2. a right 2", "Al\nB+2 A+2"],
    );
    assert_graded(RUSH, "suboptimal", &["B+1 B+1 A+2"]);
    assert_graded(RUSH, "illegal", &["B-1", "A+2\nB+2\nA+2", "B:LEFT", "B+3"]);
    assert_graded(&format!("{RUSH} --metric step"), "illegal", &["B+2 A+2"]);
    assert_graded(KLOTSKI, "optimal", &["A:RIGHT,DOWN", "A:DOWN,RIGHT", "A:RIGHT2,DOWN,LEFT"]);
    assert_graded(KLOTSKI, "illegal", &["A:UP,RIGHT,DOWN2", "A:RIGHT,LEFT"]);
    assert_graded("klotski Ax./.../... --goal 2,2", "illegal", &["A:RIGHT,DOWN"]);
    let straight = format!("{KLOTSKI} --metric slide");
    assert_graded(&straight, "illegal", &["A:RIGHT,DOWN"]);
    assert_graded("klotski 12./... --piece 1 --goal 1,2", "optimal", &["2 right 1 right"]);
}

#[test]
fn there_are_many_ways_to_say_impossible() {
    let answers = [
        "-1",
        "unsolvable",
        "Impossible.",
        "Ann\nNo solution",
        "# mine\nimpossible\n",
        "It is impossible, because of parity.",
        "This puzzle has no solution",
        "impossible\nevery amount stays even",
    ];
    assert_graded("tiles 2,1/3,0", "optimal", &answers);
    assert_graded("pots 2 4 1", "optimal", &answers);
    assert_graded(TILES, "incomplete", &answers);
    assert_graded("pots 2 4 1", "unreadable", &["not impossible", "FILL(1)\nimpossible"]);
}

#[test]
fn what_solve_prints_as_json_is_an_answer() {
    for instance in [POTS, "pots 2 4 1", TILES, HANOI, RUSH, KLOTSKI] {
        let json = run(&format!("{instance} --json --trace")).exits(0).out;
        assert_graded(instance, "optimal", &[&json, &format!("Ann\n{json}")]);
    }
    assert_graded(POTS, "illegal", &[r#"{"length": 3, "moves": ["FILL(2)", "POUR(2,1)"]}"#]);
    assert_graded(POTS, "unreadable", &[r#"{"status": "gave_up", "moves": null}"#]);
}

#[test]
fn several_files_give_one_table() {
    let folder = tempfile::tempdir().unwrap();
    for (name, answer) in [("a.txt", "fill B, pour B A"), ("b.txt", "FILL(2)"), ("2", "eh?")] {
        fs::write(folder.path().join(name), answer).unwrap();
    }
    let check = |words: &str| shell(&format!("puzzle pots {words}"), folder.path());
    let ran = check("check 2 3 1 --answer a.txt b.txt 2").exits(1).says("b.txt: after 1 move");
    assert_eq!(ran.out, "a.txt\toptimal\nb.txt\tincomplete\n2\tillegal\n");
    let ran = check("check 2 3 1 --answer a.txt lost.txt").exits(2).says("cannot read lost.txt");
    assert_eq!(ran.out, "a.txt\toptimal\nlost.txt\terror\n");
    let rows = check("check 2 3 1 --json --answer a.txt --answer 2").exits(1).objects();
    assert_eq!((&rows[1]["file"], &rows[1]["readable"]), (&json!("2"), &json!(false)));
    for words in ["check --answer a.txt 2 3 1", "--answer a.txt check 2 3 -q 1"] {
        assert_eq!(check(words).first_line(), "optimal");
    }
    assert_eq!(check("check --answer a.txt a.txt 2 3 1").first_line(), "a.txt\toptimal");
}

#[test]
fn statistics_may_follow_an_answer_in_any_notation() {
    let statistics = "Nodes expanded: 12\ndepth_reached: 3\nRunning time: 0.002 s\n9 states seen";
    for (instance, answer, extra) in [
        (POTS, "fill B\npour B A", "fill 1"),
        (POTS, r#"{"moves": ["FILL(2)", "POUR(2,1)"]}"#, "FILL(1)"),
        (TILES, "path_to_goal: ['Right', 'Down', 'Right']", "Step 4: down"),
        (TILES, "4 5 8", "1 left"),
        (HANOI, "1 2\n1 3\n2 3", "1 2"),
        (RUSH, "B+2 A+2", "B+9"),
    ] {
        assert_graded(instance, "optimal", &[&format!("{answer}\n{statistics}")]);
        let check = instance.replacen(' ', " check --answer - ", 1);
        feed(&check, format!("{answer}\n{statistics}\n{extra}")).exits(1);
        feed(&check, format!("{answer}\n{extra}\n{statistics}")).exits(1);
    }
}
