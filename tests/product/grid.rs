//! `puzzle grid` from outside, and the Moving AI scenarios.

use std::f64::consts::SQRT_2;
use std::fs;

use crate::run::{Ran, feed, run};
use crate::table::case_file;

const MAZE: &str = "#########\n#S  #   #\n# # # # #\n# #   #E#\n#########\n";
const BITS: &str = "0,1,0,0\n0,1,0,1\n0,0,0,1\n1,1,0,0\n";
const PACMAN: &str = "%%%%%%%\n%.  P.%\n% %%% %\n%    .%\n%%%%%%%\n";
const WALLED_OFF: &str = "#######\n#S  #E#\n#######\n";
const ACROSS: &str = "--numbers wall --from 0,0 --to 3,0";

fn grid(flags: &str, map: &str) -> Ran {
    feed(&format!("grid {flags}"), map)
}

#[test]
fn each_flag_changes_the_answer_as_it_says() {
    for (map, flags, length, cost) in [
        (MAZE, "", 12, 12.0),
        (MAZE, "--to 7,3 --to 3,3", 4, 4.0),
        (MAZE, "--from 1,1 --from 5,1", 4, 4.0),
        (&MAZE.replace('#', "w").replace(' ', "o"), "--legend wall=w,floor=o", 12, 12.0),
        (PACMAN, "", 1, 1.0),
        (PACMAN, "--all-goals", 9, 9.0),
        ("1163\n1981\n2136\n3611\n", "--numbers cost --from 0,0 --to 3,3", 6, 9.0),
        (BITS, ACROSS, 7, 7.0),
        (BITS, &format!("{ACROSS} --diagonal clear"), 7, 7.0),
        (BITS, &format!("{ACROSS} --diagonal cut"), 4, 5.242640686),
        (WALLED_OFF, "--nearest", 2, 2.0),
        ("S...\n.#..\n...E\n", "--turn-cost 1000", 5, 1005.0),
    ] {
        let answer = grid(&format!("{flags} --json"), map).object();
        assert_eq!(
            (answer["length"].as_u64(), answer["cost"].as_f64()),
            (Some(length), Some(cost)),
            "{flags}"
        );
    }
    assert_eq!(grid("", WALLED_OFF).first_line(), "impossible");
    grid("--nearest", WALLED_OFF).says("no goal can be reached");
}

#[test]
fn a_missing_rule_is_asked_for_by_its_flag() {
    grid("--from 0,0 --to 3,0", BITS).refuses("--numbers");
    grid("--numbers wall --from 0,0", BITS).refuses("--to X,Y");
    grid("", &MAZE.replace('#', "w")).refuses("--legend 'wall=w'");
    grid("--from 0,0", MAZE).refuses("column 0, row 0 is a wall");
    grid("--batch", MAZE).refuses("--scenarios");
    grid("census --numbers wall --from 0,0", BITS).exits(0);
}

#[test]
fn scenarios_get_a_line_each_and_a_bad_one_spoils_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.scen");
    fs::write(&path, "version 1\n0 a 4 2 0 0 1 1 0\n0 a 4 2 2 0 0 0 0\n0 a 4 2 0 0 3 0 0\n")
        .unwrap();
    let ask = |flags: &str| {
        grid(
            &format!("{flags} --scenarios {}", path.display()),
            "height 2\nwidth 4\nmap\n..@.\n..@.",
        )
    };
    assert_eq!(
        ask("").exits(2).says("line 3: column 2, row 0 is a wall").out,
        "1.414213562\nerror\nimpossible\n"
    );
    assert_eq!(ask("--length --diagonal never").out, "2\nerror\nimpossible\n");
    assert_eq!(ask("--json").objects()[2]["line"], 4);
    ask("graph").refuses("--scenarios goes with solve");
    ask("--from 0,0").refuses("--from");
}

fn agrees_with_its_scenarios(name: &str) {
    let Some(map) = case_file(&format!("grids/{name}.map")) else { return };
    let list = format!("{}.scen", map.display());
    let ours = run(&format!("grid --file {} --scenarios {list}", map.display())).exits(0).out;
    let list = fs::read_to_string(list).unwrap();
    let theirs: Vec<_> =
        list.lines().skip(1).filter_map(|line| line.split_whitespace().last()).collect();
    assert_eq!(ours.lines().count(), theirs.len());
    for (ours, theirs) in ours.lines().zip(theirs) {
        let [ours, theirs] = [ours, theirs].map(|cost| cost.parse::<f64>().unwrap());
        let sixth_digit = 10_f64.powf(theirs.log10().floor() - 5.0);
        // The files round as if √2 had single precision: 32 + 48√2 is 99.882251, given as 99.8822.
        let their_error = theirs * (1.0 - f64::from(SQRT_2 as f32) / SQRT_2);
        assert!((ours - theirs).abs() <= sixth_digit / 2.0 + their_error, "{ours} for {theirs}");
    }
}

#[test]
fn moving_ai_arena() {
    agrees_with_its_scenarios("arena");
}

#[test]
fn moving_ai_den520d() {
    agrees_with_its_scenarios("den520d");
}

#[test]
fn other_commands_point_to_the_one_for_a_maze_or_a_level() {
    for command in ["klotski", "route", "route --from A --to B"] {
        feed(command, MAZE).refuses("`puzzle grid`");
        feed(command, "#####\nA   #\n# # #\n#   B\n#####").refuses("`puzzle grid`");
        feed(command, "#####\n#@$.#\n#####").refuses("`puzzle sokoban`");
    }
    feed("klotski", "#####\n#A..#\n#..B#\n#...#\n#####").says("`puzzle grid`");
    assert!(!feed("klotski", "AB.\nC..").exits(0).err.contains("looks like"));
}
