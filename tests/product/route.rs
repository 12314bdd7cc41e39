//! `puzzle route` and the maze example, which read their instances from files.

use std::fs;

use serde_json::json;

use crate::run::{Ran, example, feed, installed, shell};
use crate::support::have;

/// As `f64`s, the way through B costs more than 0.3.
const ROADS: &str = "from,to,km\nA,B,0.1\nB,C,0.2\nA,C,0.35\nC,D,1\nA,B,7\n";

/// Runs a script beside `roads.csv`. `route` in it goes from A to C there.
fn beside_roads(script: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("roads.csv"), ROADS).unwrap();
    let route = r#"route() { puzzle route --file roads.csv --from A --to C "$@"; }"#;
    shell(&format!("{route}\n{script}"), folder.path())
}

#[test]
fn costs_are_exact_decimals_in_every_output() {
    for (script, shown) in [
        ("route", "2\nB\nC\ncost 0.3\n"),
        ("route --count", "1\ncost 0.3\n"),
        ("route --json", r#""cost":0.3,"#),
        ("route --all --json", r#""cost":0.3,"#),
        ("echo C | route check --answer -", "0.05 too many: cost 0.35, where cost 0.3 would do"),
        ("route graph", "solved in 2 at cost 0.3"),
        ("route graph", r#"label="0.35""#),
        ("route graph --json", r#""move":"D","cost":1}"#),
        ("route graph --json", r#""move":"B","cost":0.1}"#),
        ("route --max-states 1", "searched to cost 0."),
        (
            "echo A,C,12345678901234567.89 | puzzle route --from A --to C --json",
            r#""cost":12345678901234567.89,"#,
        ),
    ] {
        let ran = beside_roads(script);
        assert!(format!("{}{}", ran.out, ran.err).contains(shown), "{script}: {ran:?}");
    }
}

#[test]
fn starts_goals_and_direction_are_flags() {
    let moves =
        |flags: &str| feed(&format!("route --json {flags}"), ROADS).object()["moves"].clone();
    assert_eq!(moves("--from D --to A"), json!(["C", "B", "A"]));
    assert_eq!(moves("--from D --to A --directed"), json!(null));
    assert_eq!(moves("--from a --from B --to D --to C"), json!(["C"]));
    assert_eq!(feed("route analyze --json", ROADS).says("the start is A").object()["moves"], 8);
}

#[test]
fn an_estimate_that_is_too_high_is_named_and_changes_no_answer() {
    let ran = beside_roads("printf 'A,0\\nB,0.9\\n' > h.csv; route --estimates h.csv").exits(0);
    assert_eq!(ran.says("overestimates at `B` (0.9, where 0.2 remains)").out, "2\nB\nC\n");
}

#[test]
fn any_name_passes_from_solve_to_check() {
    let edges = "A,\"Paris, TX\",5\nA,\"Paris, TX\",2\n\"Paris, TX\",\"say \"\"<b>\"\"\",1\n\"say \"\"<b>\"\"\",\";C,\",1";
    for flags in ["", "--trace"] {
        let route = "puzzle route --file odd.csv --from A --to ';C,'";
        let script =
            format!("echo '{edges}' > odd.csv; {route} {flags} | {route} check --answer -");
        assert_eq!(beside_roads(&script).says("nothing beats cost 4").first_line(), "optimal");
    }
}

#[test]
fn a_wrong_command_is_told_what_is_right() {
    for (script, cause) in [
        ("puzzle route --file roads.csv --from A", "needs --from NAME and --to NAME"),
        ("route --to E", "no place is named `E`"),
        ("puzzle route roads.csv --from A --to C", "with --file or on stdin"),
        ("route --batch", "no --batch"),
        ("puzzle route check --from A --to C --answer -", "stdin holds the answer"),
        ("echo D,E,far >> roads.csv; route", "line 7: `far` is not a number"),
        ("printf 'A,0\\nB,-1' > h.csv; route --estimates h.csv", "h.csv: line 2: `-1` is negative"),
    ] {
        beside_roads(script).refuses(cause);
    }
}

#[test]
fn reading_an_endless_list_stops_at_the_limits() {
    let route = |limit| format!("puzzle route --from A --to B {limit} < <(yes A,B,1)");
    beside_roads(&route("--timeout 100ms")).exits(3).says("raise --timeout");
    if have("GNU time", installed("/usr/bin/time")) {
        let ran = beside_roads(&format!("/usr/bin/time -qf %M {}", route("--max-memory 20MiB")));
        let ran = ran.exits(3).says("raise --max-memory");
        let kibibytes: u64 = ran.err.lines().last().unwrap().parse().unwrap();
        assert!(kibibytes < 40 << 10, "{ran:?}");
    }
}

#[test]
fn the_maze_example_walks_round_walls() {
    assert_eq!(example("maze", "", "S#E\r\n...\r\n").exits(0).out, "4\ndown\nright\nright\nup\n");
    assert_eq!(example("maze", "", "S#E").first_line(), "impossible");
    assert_eq!(example("maze", "", "  S\n ##\nE##\n").first_line(), "4");
    assert_eq!(example("maze", "", "my first maze\nS#E").says("title").first_line(), "impossible");
    example("maze", "", "S.G").refuses("not 'G'");
    example("maze", "", "S.S\n..E").refuses("needs one S, and this has 2");
}

#[test]
fn a_trace_passes_check_where_one_name_begins_another() {
    let edges = "Mill,Mill Road\nMill Road,Road\nRoad,Road Mill\nRoad,Road Road\nRoad Mill,MILL";
    let route = "puzzle route --file mills.csv --from Mill --to MILL";
    for edit in ["cat", "tail -n +2", "tr '\\n' '\\r'"] {
        let script = format!(
            "echo '{edges}' > mills.csv; {route} --trace | {edit} | {route} check --answer -"
        );
        assert_eq!(beside_roads(&script).says("nothing beats 4 moves").first_line(), "optimal");
    }
}

#[test]
fn no_name_is_printed_as_a_formula_and_each_is_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let edges = "@a,+b\n+b,-1\n-1,=A1\n-1,'=A1\n=A1,-c()\n'=A1,x\nx,-c()";
    fs::write(folder.path().join("edges"), edges).unwrap();
    let route = |words: &str| {
        let route = r#"route() { puzzle route --file edges --from @a --to='-c()' "$@"; }"#;
        shell(&format!("{route}\nroute {words}"), folder.path()).exits(0).out
    };
    assert_eq!(route(""), "4\n'+b\n-1\n'=A1\n'-c()\n");
    for verb in [
        "--trace",
        "--all",
        "--move 1",
        "census --list",
        "distances",
        "analyze --list goals",
        "steps --strategy bfs",
        "generate --length 1 --number 2",
    ] {
        let out = route(verb);
        let is_formula = |cell: &str| cell.starts_with(['=', '+', '@']) || cell.starts_with("-c");
        assert!(out.contains('\'') && !out.split(['\t', '\n']).any(is_formula), "{verb}: {out}");
    }
    for flags in ["", "--trace", "--json"] {
        assert_eq!(route(&format!("{flags} | route check --answer -")), "optimal\n");
    }
    for (start, length) in [("'=A1", "1\n"), ("=A1", "1\n"), ("''=A1", "2\n")] {
        assert_eq!(route(&format!("--length --start-at \"{start}\"")), length);
    }
}

#[test]
fn a_start_in_other_spacing_must_fit_one_state() {
    let route = |start: &str| {
        let edges = "S,A B\nA B,A  B\nA  B,T";
        beside_roads(&format!("echo '{edges}' | puzzle route --from S --to T --start-at '{start}'"))
    };
    assert_eq!(route("A  B").first_line(), "1");
    assert_eq!(route(" S ").first_line(), "3");
    route("A   B").exits(2).says("could be `A B` or `A  B`");
}

#[test]
fn the_depth_limit_is_for_the_solution_and_not_for_setting_up() {
    let script = "echo B,9 > h.csv; printf 'A,B\\nB,C\\nC,D\\nD,E' | puzzle route --from A --to B --estimates h.csv --max-depth 1";
    assert_eq!(beside_roads(script).exits(0).out, "1\nB\n");
    let nearest = "pots --pots 6,10 --target 7 --nearest --max-depth 1";
    assert_eq!(feed(nearest, "").exits(0).out, "1\nFILL(1)\n");
}
