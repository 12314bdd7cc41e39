//! `--strategy`, `compare`, `steps` and `--any`.

use serde_json::{Value, json};

use crate::run::{feed, run, shell};

const BOARD: &str = "813/402/765";

fn column(rows: &[Value], field: &str) -> Vec<Value> {
    rows.iter().map(|row| row[field].clone()).collect()
}

#[test]
fn solve_steps_and_compare_count_alike() {
    let board = "413/726/580";
    let rows = run(&format!("tiles compare {board} --json --max-states 500")).exits(0).objects();
    assert_eq!(rows.len(), 9);
    for row in rows.iter().filter(|row| row["status"] != "gave_up") {
        let flags = format!("{board} --json --strategy {}", row["strategy"].as_str().unwrap());
        let solved = run(&format!("tiles {flags}")).object();
        for field in ["status", "length", "expanded", "generated", "peak_frontier"] {
            assert_eq!(solved[field], row[field], "{field} of {flags}");
        }
        assert_eq!(run(&format!("tiles steps {flags}")).exits(0).objects().len(), row["expanded"]);
    }
}

#[test]
fn a_better_heuristic_expands_fewer_states() {
    let flags = "--strategy bfs,astar --heuristic misplaced,manhattan --json";
    let rows = run(&format!("tiles compare {BOARD} {flags}")).exits(0).objects();
    assert_eq!(column(&rows, "heuristic"), [json!(null), json!("misplaced"), json!("manhattan")]);
    assert_eq!(column(&rows, "length"), [14; 3]);
    assert!(rows.is_sorted_by(|a, b| a["expanded"].as_u64() > b["expanded"].as_u64()));
}

#[test]
fn a_limit_stops_one_row_and_the_rest_are_answered() {
    let compare = format!("tiles compare {BOARD} --strategy bfs,astar --json --max-states");
    let rows = run(&format!("{compare} 200")).exits(0).objects();
    assert_eq!(column(&rows, "status"), ["gave_up", "solved"]);
    run(&format!("{compare} 2")).exits(3);
}

#[test]
fn any_solution_is_legal_and_says_whether_it_is_proved_best() {
    assert_eq!(run(&format!("tiles {BOARD} --any --json")).object()["status"], "solved");
    let board = "14,13,15,7/11,12,9,5/6,0,2,1/4,8,10,3 --goal blank-first";
    run(&format!("tiles {board} --heuristic manhattan --max-states 100")).exits(3).says("--any");
    let found =
        run(&format!("tiles {board} --any --json --trace")).says("not proved best").object();
    assert_eq!(found["status"], "found");
    let goal = found["path"].as_array().unwrap().last().unwrap();
    assert_eq!(goal, "0,1,2,3/4,5,6,7/8,9,10,11/12,13,14,15");
}

#[test]
fn a_shuffled_six_by_six_board_gets_a_solution_in_little_memory() {
    let board = "23,5,31,12,0,18/9,27,2,35,14,20/33,7,16,25,1,29/11,21,34,4,26,8/17,30,13,22,6,32/3,19,28,15,10,24";
    let found = run(&format!("tiles {board} --any --json --trace --max-memory 64MiB")).object();
    let goal: Vec<_> = (1..36).chain([0]).map(|tile| tile.to_string()).collect();
    let end = found["path"].as_array().unwrap().last().unwrap().as_str().unwrap();
    assert_eq!(end.replace('/', ","), goal.join(","));
}

#[test]
fn an_answer_that_is_only_found_can_be_graded() {
    let found = run("pots 3 5 4 --strategy dfs --json").exits(0).out;
    assert_eq!(feed("pots check 3 5 4 --answer -", found).exits(1).out, "suboptimal\n");
}

#[test]
fn the_search_tree_has_a_number_for_each_expansion() {
    let dot = run("pots steps 2 3 1 --strategy bfs -o -").exits(0).out;
    assert!(
        dot.contains("bfs: 3 expanded") && dot.contains("#3 ") && !dot.contains("#4 "),
        "{dot}"
    );
}

#[test]
fn explore_adds_the_strategies_that_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let size = |flags: &str| {
        shell(&format!("puzzle pots explore 3 5 4 -o page.html {flags}"), folder.path()).exits(0);
        folder.path().join("page.html").metadata().unwrap().len()
    };
    assert!(size("--strategy dls:3,dls:4") > size(""));
}
