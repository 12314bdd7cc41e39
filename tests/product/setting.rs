//! Setting puzzles: `generate`, `analyze --list`, and pasting their lines back.

use std::collections::BTreeSet;

use serde_json::json;

use crate::run::{example, feed, run};

#[test]
fn generated_lines_are_distinct_and_a_batch_solves_each_in_that_many_moves() {
    for (name, instance, flags, length) in [
        ("tiles", "1,2,3/4,5,0", "", 15),
        ("tiles", "1,2,3/4,5,0", "--goal 1,0,3/4,2,5", 9),
        ("hanoi", "5", "", 20),
        ("hanoi", "4", "--pegs 4", 7),
        ("pots", "3 5 4", "", 1),
        ("pots", "", "--pots 3,5,7 --goal 1,1,_", 4),
        ("pots", "", "--pots 3,5,7 --target 1 --cost litres", 3),
        ("rush", "ooBoCCooBoooAABoooDDDooEoooooEoooooE", "", 3),
        ("klotski", "ABBC/DBBE/....", "--piece B --goal 1,1 --metric step", 3),
        ("klotski", "AB./CC.", "--goal .CC/.BA", 3),
        // The gap in the frame marks the goal, which a state does not show.
        ("klotski", "#.####/#....#/#AB..#/######", "", 1),
        // Too large to store under these limits, and so scrambled.
        ("tiles", "1,2,3,4,5/6,7,8,9,10/11,12,13,14,15/16,17,18,19,0", "--max-states 9999", 18),
        ("hanoi", "40", "--max-states 9999", 12),
    ] {
        let command = format!("{name} generate {instance} {flags} --length {length} --number 2");
        let lines = run(&command).exits(0);
        assert_eq!(
            (BTreeSet::from_iter(lines.out.lines()).len(), &*lines.err),
            (2, ""),
            "{command}"
        );
        let solved = feed(&format!("{name} {flags} --batch --length"), lines.out).exits(0);
        assert_eq!(solved.out, format!("{length}\n{length}\n"), "{command}");
    }
}

#[test]
fn a_seed_fixes_the_starts_on_any_number_of_threads() {
    let lines =
        |flags| run(&format!("hanoi generate 7 --length 85 --number 5 {flags}")).exits(0).out;
    assert_eq!(lines("--seed 7 --threads 1"), lines("--seed 7 --threads 3"));
    assert_ne!(lines("--seed 7"), lines("--seed 8"));
    assert!(lines("").starts_with(&run("hanoi generate 7 --length 85").exits(0).out));
}

#[test]
fn the_most_is_named_and_its_starts_are_the_hardest_states() {
    let most = run("tiles generate 1,2,3/4,5,0 --length max --number 3 --json");
    let most = most.exits(0).says("the most that a start needs is 21").says("only 1 start");
    assert_eq!(most.objects(), [json!({"instance": "4,5,0/1,2,3", "length": 21})]);
    assert_eq!(run("tiles analyze 1,2,3/4,5,0 --list hardest").out, "4,5,0/1,2,3\n");
    run("tiles generate 1,2,3/4,5,0 --length 22")
        .refuses("no start needs 22 moves; the most is 21");
    let scrambled = run("hanoi generate 40 --length 1 --number 3 --max-states 99");
    let scrambled = scrambled.exits(3).says("gave up with 2 of 3").says("try another --seed");
    assert_eq!(scrambled.out.lines().count(), 2);
}

#[test]
fn with_costs_the_most_is_claimed_only_if_every_doubtful_start_was_solved() {
    let generate = |pots, length| {
        run(&format!("pots generate --pots {pots} --target 20 --cost litres --length {length}"))
    };
    generate("31,37,41", "max").exits(0).says("the most that a start needs is 10");
    generate("31,37,41", "90").refuses("no start needs 90 moves; the most is 10");
    generate("71,73,79", "max").exits(0).says("is not proved to be the most");
    generate("71,73,79", "90").exits(3).says("gave up with 0 of 1").says("may differ in length");
}

#[test]
fn a_program_that_cannot_read_its_own_states_still_takes_its_lines_back() {
    let lines = example("river", "generate 4 4 3 --length 4 --number 2", "").exits(0).out;
    assert!(lines.starts_with("4 4 3 from Bank {"), "{lines}");
    assert_eq!(example("river", "--batch --length", &lines).exits(0).out, "4\n4\n");
    assert_eq!(
        example("river", &format!("--length {}", lines.lines().next().unwrap()), "").out,
        "4\n"
    );

    let maze = example("maze", "generate --length 2", "S..\n##E\n").says("--start-at");
    assert_eq!(maze.out, "(1, 0)\n");
    let route = feed("route generate --from a --to c --length max", "a,b\nb,c\nd,a\n");
    assert_eq!(route.first_line(), "d");
}

#[test]
fn every_verb_leaves_from_a_named_state() {
    for verb in ["solve --trace", "census", "distances", "analyze", "steps --strategy bfs"] {
        let expected = run(&format!("pots {verb} 3 5 4 --start 3,2")).exits(0).out;
        assert_eq!(run(&format!("pots {verb} 3 5 4 from (3,2)")).out, expected, "{verb}");
        assert_eq!(run(&format!("pots {verb} 3 5 4 --start-at (3,2)")).out, expected, "{verb}");
    }
    let graph = run("pots graph 3 5 4 --start-at (3,2) --json").object();
    assert_eq!(graph["graph"]["name"], "pots 3 5 4 from (3,2)");
    assert_eq!(graph["nodes"][0]["state"], "(3,2)");
    assert_eq!(run("pots compare 3 5 4 from (3,2) --strategy bfs --json").object()["length"], 4);
    assert_eq!(feed("hanoi --length", "3 # taken from a book").out, "7\n");
    assert_eq!(feed("pots --length", "Taken from a book\n3 5 4").out, "6\n");
}

#[test]
fn analyze_lists_what_it_counts() {
    for instance in ["pots 3 5 4 --no-drain", "pots --pots 3,5", "pots 2 4 1", "hanoi 3"] {
        let report = run(&format!("{instance} --json").replacen(' ', " analyze ", 1)).object();
        let hardest = report["hardest"]["count"].as_u64().unwrap_or(0);
        for (kind, count) in [
            ("goals", &report["goals"]),
            ("dead-ends", &report["dead_ends"]),
            ("hardest", &json!(hardest)),
        ] {
            let listed = run(&instance.replacen(' ', &format!(" analyze --list {kind} "), 1));
            assert_eq!(&json!(listed.exits(0).out.lines().count()), count, "{instance} {kind}");
        }
    }
    assert_eq!(run("hanoi --list=goals analyze 2 --json").object(), json!({"state": "3,3"}));
}

#[test]
fn census_list_takes_no_value() {
    let expected = run("pots census 2 3 1 --list").exits(0).out;
    for words in ["census --list 2 3 1", "census 2 --list 3 1", "--list census 2 3 1"] {
        assert_eq!(run(&format!("pots {words}")).out, expected, "{words}");
    }
}

#[test]
fn a_wrong_request_gets_one_line_that_names_the_cause() {
    for (command, cause) in [
        ("pots generate 3 5 4", "generate needs --length N or --length max"),
        ("pots generate 3 5 4 --length", "generate needs --length N"),
        ("pots generate 3 5 4 --length -1", "a number of moves or max, not \"-1\""),
        ("pots generate 3 5 4 --length 2 --number 0", "'0' for '--number <K>'"),
        ("pots generate 2 4 1 --length 2", "no start can be solved: every amount"),
        ("pots generate --pots 3,5 --length 2", "there is no goal"),
        ("pots 3 5 4 --seed 1", "--seed goes with generate"),
        ("pots analyze 3 5 4 --list", "goals, dead-ends or hardest"),
        ("pots analyze --list 3 5 4", "goals, dead-ends or hardest, not \"3\""),
        ("pots 3 5 4 from (1,1)", "no reachable state is `(1,1)`"),
        ("hanoi 3 from 1,1", "expected 3, found 2"),
    ] {
        run(command).refuses(cause);
    }
}
