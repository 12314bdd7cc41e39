//! LURD in the ways that people and programs write it.

use search_runner::{Grade, Search};
use sokoban_puzzle::{Collection, Metric, Sokoban};

const LEVEL: &str = "#########\n#@      #\n#  $  . #\n#       #\n#########";

#[test]
fn lurd_is_graded_by_what_it_does() {
    use Grade::{Illegal, Incomplete, Optimal, Suboptimal};
    let collection: Collection = LEVEL.parse().unwrap();
    for (answer, wanted) in [
        ("drRRR", [Optimal, Optimal]),
        ("rdRRR", [Optimal, Optimal]),
        ("drrrr", [Optimal, Optimal]),
        ("DRRRR", [Optimal, Optimal]),
        ("Level 1\nSolution: d\r\nrR\r\nRR\r\n", [Optimal, Optimal]),
        ("d, r, R, R, R", [Optimal, Optimal]),
        ("dr3R", [Optimal, Optimal]),
        ("3rd try\nMoves: d 2(2r)", [Optimal, Optimal]),
        ("dr2R", [Incomplete, Incomplete]),
        ("dr99999999999R", [Illegal, Illegal]),
        ("ddruRRR", [Optimal, Suboptimal]),
        ("drRRRul", [Optimal, Suboptimal]),
        ("drRurrdLulldRRR", [Suboptimal, Suboptimal]),
        ("drRR", [Incomplete, Incomplete]),
        ("drRRRRR", [Illegal, Illegal]),
        ("udrRRR", [Illegal, Illegal]),
        ("drRRRuu", [Illegal, Illegal]),
    ] {
        let grades = [Metric::Push, Metric::Move].map(|metric| {
            let sokoban = Sokoban::new(&collection.levels()[0], metric).unwrap();
            Search::new(&sokoban).check(answer).unwrap().grade
        });
        assert_eq!(grades, wanted, "{answer}");
    }
}
