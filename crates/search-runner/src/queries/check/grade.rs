//! Grades somebody's answer by playing it on real states, and searches only if it reaches a goal.

use std::fmt::{self, Display};

use search_core::{Decimal, Puzzle};

use super::interpret::{Claim, interpret};
use super::margins::quote;
use super::play::{Boldest, Play, Stop, open_moves};
use crate::choice::{Workspace, admit_solving};
use crate::problem::{Problem, laws};
use crate::types::{Error, Stats};

/// What an answer is worth, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// A move cannot be read or played, or the count does not match the moves.
    Illegal,
    /// It stops short of a goal, or calls a solvable puzzle impossible.
    Incomplete,
    /// It reaches a goal, but a shorter or cheaper one does too.
    Suboptimal,
    /// Nothing is better, or it rightly says `impossible`.
    Optimal,
}

impl Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Illegal => "illegal",
            Self::Incomplete => "incomplete",
            Self::Suboptimal => "suboptimal",
            Self::Optimal => "optimal",
        })
    }
}

/// A grade and its grounds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// What the answer is worth.
    pub grade: Grade,
    /// Which move is at fault and why, or how far off the answer is, for people.
    pub reason: String,
    /// False if the answer is illegal because some of its text is no move of this puzzle.
    pub readable: bool,
    /// How much more the answer costs than the best, in the units of [`Solution::cost`](crate::Solution::cost).
    pub excess: u128,
    /// What was searched to find the best answer.
    pub stats: Stats,
}

pub(super) fn moves(count: impl Into<u128>) -> String {
    match count.into() {
        1 => "1 move".to_owned(),
        count => format!("{count} moves"),
    }
}

/// The least cost or why there is none, and what it took to find that. Answers to one instance
/// share it.
pub(crate) type Optimum = Result<(Result<u128, String>, Stats), Error>;

pub(crate) fn grade<P: Puzzle>(
    problem: &Problem<'_, P>,
    answer: &str,
    optimum: &mut dyn FnMut() -> Optimum,
) -> Result<Verdict, Error> {
    let stats = problem.context.watch.stats();
    let expanded =
        problem.puzzle.notations().iter().fold(None, |text: Option<String>, notation| {
            notation.expand(text.as_deref().unwrap_or(answer)).or(text)
        });
    let answer = expanded.as_deref().unwrap_or(answer);
    let Some((claim, notes)) = interpret(problem, answer.trim_end())? else {
        let reason = "the puzzle has no start".to_owned();
        return Ok(Verdict { grade: Grade::Illegal, reason, readable: true, excess: 0, stats });
    };
    let mut verdict = match claim {
        Claim::Impossible => compare(problem, None, optimum)?,
        Claim::Moves(play) => match fault(problem.puzzle, &play) {
            None => {
                if let Some(Boldest { state, cost, estimate }) = &play.boldest {
                    let remaining = u64::try_from(play.cost - cost).unwrap_or(u64::MAX);
                    laws::admissible_at(problem.puzzle, state, *estimate, remaining)?;
                }
                compare(problem, Some(play.cost), optimum)?
            }
            Some((grade, reason)) => {
                let readable = !matches!(play.end, Stop::Unread(_));
                Verdict { grade, reason, readable, excess: 0, stats }
            }
        },
    };
    if !notes.is_empty() {
        verdict.reason += &format!(" ({})", notes.join("; "));
    }
    Ok(verdict)
}

fn fault<P: Puzzle>(puzzle: &P, play: &Play<'_, P::State>) -> Option<(Grade, String)> {
    let here = puzzle.state_label(&play.state);
    let so_far = moves(play.played as u64);
    let refusal = |text: &str, why: &str| {
        let labels = open_moves(puzzle, &play.state).1;
        let open = if labels.is_empty() { "none".to_owned() } else { labels.join(", ") };
        format!("move {}, {}, {why} {here}; open moves: {open}", play.played + 1, quote(text))
    };
    Some(match play.end {
        Stop::Goal => return None,
        Stop::NoGoal => (Grade::Incomplete, format!("after {so_far}, {here} is not a goal")),
        Stop::WrongCount(count) => (Grade::Illegal, format!("the count is {count}, for {so_far}")),
        Stop::WrongCost(stated) => {
            let cost = Decimal::new(play.cost, puzzle.cost_decimals());
            (Grade::Illegal, format!("the cost is given as {}, but is {cost}", quote(stated)))
        }
        Stop::Illegal(text) => (Grade::Illegal, refusal(text, "cannot be played in")),
        Stop::Unread(text) => {
            (Grade::Illegal, refusal(text, "is no move of this puzzle, and the state is"))
        }
    })
}

/// Grades the cost of a solution, or with `None` the claim that there is none.
fn compare<P: Puzzle>(
    problem: &Problem<'_, P>,
    claimed: Option<u128>,
    optimum: &mut dyn FnMut() -> Optimum,
) -> Result<Verdict, Error> {
    let costs = problem.costs.are_given();
    let shown = |cost: u128| Decimal::new(cost, problem.puzzle.cost_decimals());
    let worth = |cost: u128| if costs { format!("cost {}", shown(cost)) } else { moves(cost) };
    let (least, stats) = optimum()?;
    let excess =
        claimed.zip(least.clone().ok()).map_or(0, |(cost, least)| cost.saturating_sub(least));
    let (grade, reason) = match (claimed, least) {
        (None, Err(why)) => (Grade::Optimal, why),
        (None, Ok(least)) => {
            (Grade::Incomplete, format!("there is a solution, of {}", worth(least)))
        }
        (Some(cost), Ok(least)) if cost == least => {
            (Grade::Optimal, format!("nothing beats {}", worth(least)))
        }
        (Some(cost), Ok(least)) if cost > least => (
            Grade::Suboptimal,
            format!("{} too many: {}, where {} would do", shown(excess), worth(cost), worth(least)),
        ),
        (Some(_), _) => {
            return Err(Error::BrokenLaw(
                "the answer beats what its heuristic or obstruction allows",
            ));
        }
    };
    Ok(Verdict { grade, reason, readable: true, excess, stats })
}

pub(crate) fn find_optimum<P: Puzzle>(
    problem: &Problem<'_, P>,
    workspace: &mut Workspace<'_, P>,
) -> Optimum {
    let least = match admit_solving(problem).and_then(|()| workspace.solve(problem)) {
        Ok(solution) => Ok(u128::from(solution.cost)),
        Err(Error::Impossible(why)) => Err(why.to_string()),
        Err(error) => return Err(error),
    };
    Ok((least, problem.context.watch.stats()))
}
