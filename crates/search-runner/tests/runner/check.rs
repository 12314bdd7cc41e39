//! Grading somebody's answer.

use search_core::{Notation, Puzzle, Written};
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
        ("2\nHOP", Grade::Illegal, "move 1, `HOP`, is no move of this puzzle"),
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
fn what_stands_around_the_moves_does_not_matter() {
    for answer in [
        "1. JUMP(1,2)\n2. JUMP(1,2)\n",
        "Step 1: JUMP(1,2) -> <2>\rStep 2: JUMP(1,2) -> <4>",
        "0 <0>\n1\tJUMP(1,2)\n2\tJUMP(1,2)",
        "| 1 | JUMP(1,2) |\n| 2 | JUMP(1,2) |",
        "Ann Lee\nStudent: 1234\n\n2 moves\n- JUMP(1,2) # far\n- JUMP(1,2)\nDone!",
        "Answer: JUMP(1,2) → JUMP(1,2).",
        "[\"JUMP(1,2)\", \"JUMP(1,2)\"]",
    ] {
        assert_graded(&line(["STEP(1)", "JUMP(1,2)"]), answer, Grade::Optimal, "");
    }
    assert_graded(&line(["1", "2"]), "1. 2\n2. 2", Grade::Optimal, "");
    assert_graded(&line(["a", "b"]), "Ann\nb b", Grade::Optimal, "skipped `Ann` as a title");
}

#[test]
fn text_that_is_no_move_is_told_from_an_illegal_move_and_neither_is_a_title() {
    let graph = line(["STEP(1)", "JUMP(1,2)"]);
    for (answer, readable) in [
        ("JUMP(1,2)\nAnn\nJUMP(1,2)", false),
        ("JUMP(1,2)\nsuccess\nJUMP(1,2)", false),
        ("JUMP(1,2)\nJUMP(1,2)\n???", false),
        ("2\nAnn\nJUMP(1,2)\nJUMP(1,2)", false),
        ("1. hop\n2. JUMP(1,2)\n3. JUMP(1,2)", false),
        ("STP(1)\nJUMP(1,2)\nJUMP(1,2)", false),
        ("impossible\nJUMP(1,2)\nJUMP(1,2)", false),
        ("Ann", false),
        ("STEP(7)\nJUMP(1,2)\nJUMP(1,2)", true),
        ("STEP(1) JUMP(1,2) JUMP(1,2)", true),
        ("JUMP(1,2) JUMP(1,2)\nTotal: 3 moves", true),
    ] {
        let verdict = Search::new(&graph).check(answer).unwrap();
        assert_eq!((verdict.grade, verdict.readable), (Grade::Illegal, readable), "{answer:?}");
    }
}

/// Reach 2 in steps of 1 or 2. In one notation `x` is the one, and in the other the other.
struct TwoNotations;

impl Puzzle for TwoNotations {
    type State = u8;
    type Move = u8;

    fn start(&self) -> u8 {
        0
    }
    fn moves(&self, &n: &u8, emit: &mut impl FnMut(u8, u8)) {
        (1..=2).for_each(|step| emit(step, 2.min(n + step)));
    }
    fn is_goal(&self, &n: &u8) -> bool {
        n == 2
    }
    fn cost(&self, _: &u8, &step: &u8) -> Option<u64> {
        Some(step.into())
    }
    fn notations(&self) -> Vec<Notation<'_, u8, u8>> {
        let notation = |name, step| {
            Notation::new(name, move |_, text| text.literal("x").then_some(Written::Move(step)))
        };
        vec![notation("short steps", 1), notation("long steps", 2)]
    }
}

#[test]
fn a_verdict_names_its_notation_and_two_different_solutions_get_none() {
    let search = Search::new(&TwoNotations);
    assert_eq!(search.check("x").unwrap().reason, "nothing beats cost 2 (read as long steps)");
    assert!(
        matches!(search.check("xx"), Err(Error::Ambiguous(why)) if why.contains("short steps"))
    );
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
fn a_stated_cost_must_be_right() {
    let graph = Graph::weighted(&[(0, 2, 90), (0, 1, 20), (1, 2, 30)]);
    for remark in ["cost 50", "Total distance: 50.0.", "(2 moves, path cost = 50)"] {
        assert_graded(&graph, &format!("m1 m0\n{remark}"), Grade::Optimal, "");
    }
    assert_graded(&graph, "m1 m0\ncost 5", Grade::Illegal, "given as `5`, but is 50");
    assert_graded(&graph, "m1 m0\ncost 50, 3 moves", Grade::Illegal, "the count is 3");
}

#[test]
fn an_answer_may_list_states_and_then_takes_the_cheapest_moves_between_them() {
    let graph = Graph::weighted(&[(0, 2, 9), (0, 1, 7), (0, 1, 2), (1, 2, 3)]);
    assert_graded(&graph, "<0> -> <1> -> <2>", Grade::Optimal, "read as a list of states");
    assert_graded(&graph, "<0>\n<2>", Grade::Suboptimal, "4 too many");
    assert_graded(&graph, "<0> <1> <0> <2>", Grade::Illegal, "move 2");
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

#[test]
fn statistics_below_a_solution_are_skipped_but_a_move_or_a_wrong_count_among_them_is_not() {
    let graph = line(["STEP(1)", "JUMP(1,2)"]);
    for (below, grade, reason) in [
        (
            "Nodes expanded: 12\nTime: 0.02 s",
            Grade::Optimal,
            "`Nodes expanded: 12` and more as stat",
        ),
        ("\n-----\nAlgorithm: A*\n* frontier_size = 3\ncost 2", Grade::Optimal, "as statistics"),
        ("5 expanded, 9 generated", Grade::Optimal, "as statistics"),
        ("Nodes expanded: 12\nTotal: 3 moves", Grade::Illegal, "the count is 3"),
        ("Path cost: 3 km\nNodes expanded: 12", Grade::Illegal, "given as `3`"),
        ("Nodes expanded: 12\nSTEP(1)", Grade::Illegal, "move 3"),
        ("Step 3: STEP(1)", Grade::Illegal, "move 3"),
        ("STP(1)", Grade::Illegal, "move 3"),
    ] {
        assert_graded(&graph, &format!("JUMP(1,2)\nJUMP(1,2)\n{below}"), grade, reason);
    }
    assert_graded(&graph, "STEP(1) STEP(1) JUMP(1,2)\nTime: 1 ms", Grade::Suboptimal, "1 too many");
    assert_graded(&graph, "JUMP(1,2)\nTime: 1 ms", Grade::Illegal, "move 2");
    assert_graded(&line(["1", "2"]), "2 2\n5 expanded", Grade::Optimal, "as statistics");
    assert_graded(&line(["1", "2"]), "2\n2\n2\n1", Grade::Illegal, "move 3");
}

#[test]
fn a_trace_is_read_as_printed_where_a_state_looks_like_a_move() {
    for (labels, trace) in [
        (["<2>", "<0>"], "2\n<0>\n<0>\t<2>\n<0>\t<4>\n"),
        (["<", "go"], "2\r\n<0>\r\ngo\t<2>\r\ngo\t<4>\r\n"),
        (["go <2>", "go"], "go\t<2>\ngo\t<4>"),
        (["'=x", "=x"], "2\n'=x\n'=x\n"),
        (["=x", "'=x"], "2\n<0>\n''=x\t<2>\n''=x\t<4>\n"),
    ] {
        assert_graded(&line(labels), trace, Grade::Optimal, "");
    }
}
