//! When a closed form answers, the limits on it, and each way that one can be wrong.

use search_core::{ClosedForm, Puzzle};
use search_runner::{Cancel, Engine, Error, Law, Limit, Outcome, Search, conform};

/// Count from 0 to the goal or past it, in steps of 1 up to `widest`.
#[derive(Clone, Copy)]
struct Count {
    goal: u128,
    widest: u128,
    /// The closed form's first state, step and length.
    claim: [u128; 3],
}

fn count(goal: u128, widest: u128) -> Count {
    Count { goal, widest, claim: [0, widest, goal.div_ceil(widest)] }
}

impl Puzzle for Count {
    type State = u128;
    type Move = u128;

    fn start(&self) -> u128 {
        0
    }
    fn moves(&self, &n: &u128, emit: &mut impl FnMut(u128, u128)) {
        (1..=self.widest).for_each(|step| emit(step, n + step));
    }
    fn is_goal(&self, &n: &u128) -> bool {
        n >= self.goal
    }
    fn closed_form(&self) -> Option<impl ClosedForm<u128>> {
        Some(self)
    }
}

impl ClosedForm<u128> for Count {
    fn length(&self) -> u128 {
        self.claim[2]
    }
    fn state(&self, moves: u128) -> u128 {
        self.claim[0] + self.claim[1] * moves
    }
}

#[test]
fn a_small_search_is_preferred_and_a_forced_engine_always_runs() {
    for (puzzle, engine, is_searched) in [
        (count(100, 2), Engine::Auto, true),
        (count(90_000, 3), Engine::Auto, false),
        (count(90_000, 3), Engine::Bfs, true),
        (count(1 << 100, 2), Engine::Auto, false),
    ] {
        let solution =
            Search::new(&puzzle).engine(engine).solve_lazily().unwrap().solved().unwrap();
        let length = puzzle.claim[2];
        assert_eq!((solution.length(), solution.searched().is_some()), (length, is_searched));
        let steps = [0, length, length + 1].map(|number| solution.step(number).unwrap());
        assert_eq!(steps, [None, Some(puzzle.widest), None]);
        assert_eq!([length, length + 1].map(|n| solution.state(n)), [Some(puzzle.goal), None]);
    }
}

#[test]
fn another_start_is_not_answered_by_the_closed_form() {
    let (puzzle, near) = (count(1 << 100, 2), (1 << 100) - 4);
    let solution = Search::new(&puzzle).starting_at(&near).solve_lazily().unwrap().solved();
    assert_eq!(solution.unwrap().length(), 2);
}

#[test]
fn the_limits_hold_for_a_closed_form() {
    let (puzzle, cancel) = (count(1 << 100, 2), Cancel::new());
    let limit = |error| if let Some(Error::GaveUp(stop)) = error { stop.limit } else { panic!() };
    let Ok(Outcome::GaveUp(stop)) = Search::new(&puzzle).max_depth(9).solve_lazily() else {
        panic!("the depth limit was ignored");
    };
    assert_eq!((stop.limit, stop.proved), (Limit::Depth, Some(9)));

    let few = Search::new(&puzzle).max_states(9).solve_lazily().unwrap().solved().unwrap();
    assert_eq!(limit(few.moves().err()), Limit::States);

    let endless = Search::new(&puzzle).cancelled_by(&cancel).solve_lazily().unwrap().solved();
    let endless = endless.unwrap();
    let mut moves = endless.moves().unwrap();
    assert_eq!(moves.next(), Some(Ok(2)));
    cancel.cancel();
    assert_eq!(limit(moves.next().unwrap().err()), Limit::Cancelled);
}

#[test]
fn conform_names_each_fault_of_a_closed_form() {
    assert_eq!([count(10, 2), count(1 << 100, 2)].map(|right| conform(&right)), [Ok(()), Ok(())]);
    for (claim, fault) in [
        ([2, 2, 4], "this is no start"),
        ([0, 2, 4], "this is no goal"),
        ([0, 5, 2], "leads by move 1 to 5, but no move does"),
        ([0, 1, 10], "takes 10 moves, but this goal takes 5"),
    ] {
        let violation = conform(&Count { claim, ..count(10, 2) }).unwrap_err();
        assert_eq!(violation.law, Law::ClosedForm);
        assert!(violation.to_string().contains(fault), "{violation}");
    }
}

#[test]
fn an_illegal_move_or_a_wrong_end_is_an_error_and_is_never_shown() {
    let leaping = Count { claim: [0, 4, 1 << 98], ..count(1 << 100, 2) };
    let solution = Search::new(&leaping).solve_lazily().unwrap().solved().unwrap();
    assert!(matches!(solution.step(1), Err(Error::BrokenLaw(_))));
    let short = Count { claim: [0, 2, 1 << 98], ..leaping };
    assert!(matches!(Search::new(&short).solve_lazily(), Err(Error::BrokenLaw(_))));
}

#[test]
fn a_closed_form_that_is_not_shortest_is_an_error_at_any_size() {
    for goal in [90_000, 1 << 100] {
        let plodding = Count { claim: [0, 1, goal], ..count(goal, 2) };
        let error = Search::new(&plodding).solve_lazily().err().unwrap();
        assert!(error.to_string().contains("takes 2 moves to get here, but 1 will do"), "{error}");
        assert_eq!(conform(&plodding).unwrap_err().law, Law::ClosedForm);
    }
}
