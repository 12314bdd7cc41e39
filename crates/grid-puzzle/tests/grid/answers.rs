//! Paths in the ways that people write them.

use grid_puzzle::{Diagonal, Grid, Options};
use search_runner::{Grade, Search};

fn grade(options: &Options, answer: &str) -> Grade {
    Search::new(&Grid::new("S#E\n...", options).unwrap()).check(answer).unwrap().grade
}

#[test]
fn every_notation_is_graded_alike() {
    let mut with_turns = Options::default();
    with_turns.turn_cost = Some("5".parse().unwrap());
    for (answer, wanted) in [
        ("4\nDOWN\nRIGHT\nRIGHT\nUP", Grade::Optimal),
        ("['South', 'East', 'East', 'North']", Grade::Optimal),
        ("DRRU", Grade::Optimal),
        ("Sue's path\nseen", Grade::Optimal),
        ("v>>^", Grade::Optimal),
        ("[(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]", Grade::Optimal),
        ("0,0\n0,1\n1,1\n2,1\n2,0", Grade::Optimal),
        ("DUDRRU", Grade::Suboptimal),
        ("DRR", Grade::Incomplete),
        ("RR", Grade::Illegal),
        ("(0,0) (0,1) (2,1) (2,0)", Grade::Illegal),
    ] {
        assert_eq!(grade(&Options::default(), answer), wanted, "{answer}");
        assert_eq!(grade(&with_turns, answer), wanted, "{answer}");
    }
}

#[test]
fn a_diagonal_step_has_its_own_words() {
    let mut options = Options::default();
    options.diagonal = Some(Diagonal::Cut);
    assert_eq!(grade(&options, "DOWN-RIGHT UP-RIGHT"), Grade::Optimal);
    assert_eq!(grade(&options, "southeast, northeast"), Grade::Optimal);
    assert_eq!(grade(&options, "SE NE"), Grade::Optimal);
}
