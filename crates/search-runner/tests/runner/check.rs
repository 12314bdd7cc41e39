//! Grading somebody's answer.

use search_core::Puzzle;
use search_runner::{Error, Grade, Search};

use crate::graph::Graph;

/// Two moves along a line of five states: one step and two steps.
fn line(labels: [&'static str; 2]) -> Graph {
    let edges = (0..4).flat_map(|from| [(from, from + 1), (from, from + 2)]);
    Graph { labels: labels.to_vec(), ..Graph::plain(edges.filter(|&(_, to)| to <= 4)) }
}

#[track_caller]
fn assert_graded(graph: &Graph, answer: &str, grade: Grade, reason: &str) {
    let verdict = Search::new(graph).check(answer).unwrap();
    assert!(verdict.grade == grade && verdict.reason.contains(reason), "{answer:?}: {verdict:?}");
}

#[test]
fn each_grade_comes_with_its_grounds() {
    let graph = line(["STEP(1)", "JUMP(1,2)"]);
    for (answer, grade, reason) in [
        ("JUMP(1,2) JUMP(1,2)", Grade::Optimal, "nothing beats 2 moves"),
        ("STEP(1) JUMP(1,2) STEP(1)", Grade::Suboptimal, "1 too many: 3 moves, where 2 moves"),
        ("JUMP(1,2)", Grade::Incomplete, "after 1 move, <2> is not a goal"),
        ("", Grade::Incomplete, "after 0 moves"),
        ("impossible", Grade::Incomplete, "there is a solution, of 2 moves"),
        ("2\nHOP", Grade::Illegal, "move 1, `HOP`, cannot be played in <0>"),
        ("STEP(1) JUMP(1,2) JUMP(1,2)", Grade::Illegal, "in <3>; open moves: STEP(1)"),
        ("JUMP(1,2) JUMP(1,2) STEP(1)", Grade::Illegal, "open moves: none"),
        ("3\nJUMP(1,2)\nJUMP(1,2)", Grade::Illegal, "the count is 3, for 2 moves"),
    ] {
        assert_graded(&graph, answer, grade, reason);
    }
}

#[test]
fn case_spacing_a_count_line_and_a_trace_do_not_matter() {
    for answer in [
        "2\nJUMP(1,2)\nJUMP(1,2)\n",
        "\u{feff}2\r\n\r\njump(1,2)\r\nJump ( 1, 2 )\r\n",
        "2 JUMP(1,2), JUMP(1,2);",
        "JUMP(1,2)JUMP(1,2)",
        "2\n<0>\nJUMP(1,2)\t<2>\nJUMP(1,2)\t<4>\n",
    ] {
        assert_graded(&line(["STEP(1)", "JUMP(1,2)"]), answer, Grade::Optimal, "");
    }
}

#[test]
fn a_label_is_not_mistaken_for_part_of_another() {
    for (labels, answer, grade) in [
        (["go", "gone"], "gone gone", Grade::Optimal),
        (["go", "gone"], "gogo gone", Grade::Illegal),
        (["B:UP", "B:UP,LEFT"], "b:up, left, B:UP,LEFT", Grade::Optimal),
        (["B:UP", "B:UP,LEFT"], "B:UP,B:UP,B:UP,LEFT", Grade::Suboptimal),
        (["a", "a a"], "a\na\na\na", Grade::Suboptimal),
        (["m1", "m11"], "m1 1 m11", Grade::Illegal),
        (["é", "Éé"], "éÉ ÉÉ", Grade::Optimal),
    ] {
        assert_graded(&line(labels), answer, grade, "");
    }
}

#[test]
fn a_leading_number_is_a_count_or_a_move_whichever_makes_sense() {
    let graph = line(["1", "2"]);
    assert_graded(&graph, "2 2", Grade::Optimal, "");
    assert_graded(&graph, "2\n2\n2", Grade::Optimal, "");
    assert_graded(&graph, "1 1 2", Grade::Suboptimal, "");
}

#[test]
fn case_matters_where_it_tells_two_moves_apart() {
    let graph = line(["up", "UP"]);
    assert_graded(&graph, "UP UP", Grade::Optimal, "");
    assert_graded(&graph, "up up UP", Grade::Suboptimal, "");
    let verdict = Search::new(&graph).check("UP Up");
    assert!(
        matches!(verdict, Err(Error::Ambiguous(why)) if why.contains("move 2 could be up or UP"))
    );
}

#[test]
fn costs_decide_what_is_optimal() {
    let graph = Graph::weighted(&[(0, 2, 9), (0, 1, 2), (1, 2, 3)]);
    assert_graded(&graph, "2 m1 m0", Grade::Optimal, "cost 5");
    assert_graded(&graph, "1 m0", Grade::Suboptimal, "4 too many: cost 9");
}

#[test]
fn what_solve_finds_is_optimal_from_whichever_start() {
    for seed in 0..500 {
        let graph = Graph::small(seed);
        let Some(solution) = Search::new(&graph).solve().unwrap().solved() else {
            assert_graded(&graph, " Impossible\n", Grade::Optimal, "no reachable state is a goal");
            continue;
        };
        let labels: Vec<_> = solution.moves.iter().map(|step| graph.move_label(step)).collect();
        assert_graded(
            &graph,
            &format!("{}\n{}", labels.len(), labels.join("\n")),
            Grade::Optimal,
            "",
        );
    }
}

#[test]
fn an_answer_that_cannot_be_verified_within_the_limits_gets_no_grade() {
    let graph = Graph::chain(50);
    let search = Search::new(&graph).max_states(5);
    for answer in ["impossible", &"m0 ".repeat(50)] {
        assert!(matches!(search.check(answer), Err(Error::GaveUp(_))));
    }
    assert_eq!(search.check("m1").unwrap().grade, Grade::Illegal);
}

#[test]
fn an_answer_that_refutes_an_obstruction_shows_a_broken_law() {
    let graph = Graph { obstruction: Some("parity".into()), ..Graph::chain(1) };
    assert!(matches!(Search::new(&graph).check("m0"), Err(Error::BrokenLaw(_))));
}

#[test]
fn no_jumble_of_words_is_optimal_without_the_right_moves() {
    let graph = line(["İß", "ǅ 2"]);
    let parts =
        ["İ", "ß", "ǅ", "ǆ", "2", " ", "\n", ",", "<", "0>", "\u{feff}", "99999999999999999999"];
    let rng = &mut fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let answer: String = (0..rng.usize(..8)).map(|_| rng.choice(parts).unwrap()).collect();
        let grade = Search::new(&graph).check(&answer).unwrap().grade;
        assert!(grade < Grade::Optimal || answer.matches(['ǅ', 'ǆ']).count() == 2, "{answer:?}");
    }
}
