//! One cheapest solution, by costs of the caller's own type.

use search_core::Puzzle;

use crate::choice::{admit_best_first, admit_solving, require_goal};
use crate::engines::{Attempt, plain};
use crate::problem::{Bare, DEPTH_WITH_COSTS, Problem, SolutionOf, laws, play};
use crate::types::{Cost, Engine, Error, Storage, is_valid};

pub(crate) fn solve_by<P: Puzzle, C: Cost>(
    problem: &Problem<'_, P>,
    cost: impl Fn(&P::State, &P::Move, &P::State) -> C,
    heuristic: impl Fn(&P::State) -> C,
) -> Result<SolutionOf<P, C>, Error> {
    let Problem { puzzle, starts, context, .. } = problem;
    let watch = &context.watch;
    admit_best_first(context.options)?;
    if context.options.limits.depth.is_some() {
        return Err(DEPTH_WITH_COSTS);
    }
    admit_solving(problem)?;
    require_goal(*puzzle)?;
    watch.start_engine(Engine::BestFirst, "the costs have a type of their own", Storage::Whole);

    let successors = |from: &P::State, next: &mut Vec<(P::State, C)>| {
        let mut fault = None;
        puzzle.moves(from, &mut |step, to| match cost(from, &step, &to) {
            cost if is_valid(cost) => next.push((to, cost)),
            cost => {
                let [from, to] = [from, &to].map(|state| puzzle.state_label(state));
                let step = puzzle.move_label(&step);
                let subject = format!("the cost of the move {step} from {from} to {to}");
                fault.get_or_insert(invalid(&subject, cost));
            }
        });
        fault.map_or(Ok(()), Err)
    };
    let estimate = |state: &P::State| match heuristic(state) {
        estimate if is_valid(estimate) => Ok(estimate),
        estimate => {
            Err(invalid(&format!("the estimate for {}", puzzle.state_label(state)), estimate))
        }
    };
    let is_goal = |state: &_| puzzle.is_goal(state);
    let overflow =
        || Error::BadCost(format!("the cost of a path overflows {}", std::any::type_name::<C>()));
    let (attempt, states) = plain::cheapest(starts, successors, estimate, is_goal, watch)?;
    if attempt != Attempt::Found {
        // Where some cost has overflowed, whether there is any solution is a question without costs.
        let free = |from: &_, next: &mut Vec<_>| {
            next.extend(problem.successors(from).into_iter().map(|to| (to, 0_u8)));
            Ok(())
        };
        let is_solvable = attempt == Attempt::Overflowed
            && plain::cheapest(starts, free, |_| Ok(0), is_goal, watch)?.0 == Attempt::Found;
        return Err(if is_solvable { overflow() } else { watch.impossible(None) });
    }
    let solution =
        play(&Bare(*puzzle), starts, states, |from, step, to| Some(cost(from, step, to)), watch)?;
    let solution = solution.expect("every move has a cost");

    let mut remaining = C::ZERO;
    for (index, state) in solution.states.iter().enumerate().rev() {
        let price = |step| cost(state, step, &solution.states[index + 1]);
        let last = solution.moves.get(index).map_or(C::ZERO, price);
        remaining = remaining.checked_add(last).ok_or_else(overflow)?;
        let estimate = heuristic(state);
        if estimate.exceeds(remaining) {
            let [estimate, remaining] = [estimate, remaining].map(|cost| format!("{cost:?}"));
            return Err(laws::overestimate(puzzle.state_label(state), &estimate, &remaining).into());
        }
    }
    Ok(solution)
}

#[cold]
fn invalid(subject: &str, cost: impl Cost) -> Error {
    Error::BadCost(format!("{subject} is {cost:?}, but it must be zero or more"))
}
