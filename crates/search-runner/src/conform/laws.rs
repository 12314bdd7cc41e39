//! Tests each law on a sample of states.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use search_core::{ClosedForm, Codec, Packer, Puzzle};

use super::heuristic::{first_overestimate, some_solution};
use super::sample::Sample;
use crate::choice::Workspace;
use crate::problem::{Checked, Problem, canonical, into_canonical, laws};
use crate::runtime::{Context, Options};
use crate::types::{Error, Law, Violation};

/// The states near the starts that are looked at.
const NEAR_STARTS: usize = 10_000;
/// The states that the slower tests look at.
const COMPARED: usize = 2_000;
/// `may_follow` is tried from this many states, on the paths to this many states near each.
const PRUNED_FROM: usize = 8;
const PRUNED_TO: usize = 2_000;
/// The expansions that hashed tables are filled with. Dense ones are always whole.
const TABLE_WORK: u64 = 1 << 16;
/// This many moves are played at each end of a closed form, and as many spread between them.
const PLAYED: u128 = 2_000;
/// Each search for a shortcut reaches this many states.
const SEARCHED: usize = 50_000;

/// Tests a puzzle's laws and every fact that it states on some thousands of its states, for a plugin's own
/// test. A heuristic is held against the paths to a goal among them. Where the space is too large and the
/// goals are not listed, those include some solution, if a short search finds one.
///
/// ```
#[doc = include_str!("../ten.md")]
/// search_runner::conform(&Ten).unwrap();
/// ```
pub fn conform<P: Puzzle>(puzzle: &P) -> Result<(), Violation> {
    let options = Options { ignores_cache: true, ..Options::default() };
    let context = Context::new(&options, None).expect("the default options are valid");
    let problem = &Problem::new(puzzle, None, &context);
    let solution = || if problem.has_heuristic() { some_solution(problem) } else { Vec::new() };
    let failed = |error| as_violation(problem, error);
    let mut sample = Sample::of(problem, NEAR_STARTS, &solution).map_err(failed)?;
    sample.add_goal_side(problem, NEAR_STARTS).map_err(failed)?;
    let check = Check { puzzle, problem, sample };
    check.hashes()?;
    check.moves()?;
    check.capabilities()?;
    check.equals()?;
    check.canonical_forms()?;
    check.codec()?;
    check.packer()?;
    check.goals()?;
    check.backwards()?;
    check.reversible()?;
    check.pruning()?;
    check.heuristics().map_err(failed)?;
    check.obstruction()?;
    check_closed_form(problem)
}

/// Only the filling of a table, or a lack of memory, fails in any other way.
fn as_violation<P: Puzzle>(problem: &Problem<'_, P>, error: Error) -> Violation {
    match error {
        Error::Violation(violation) => *violation,
        error => {
            let state = problem.starts.first().map(|start| problem.puzzle.state_label(start));
            let detail = format!("a table was not filled: {error}");
            Violation { law: Law::Tables, state: state.unwrap_or_default(), detail }
        }
    }
}

struct Check<'a, P: Puzzle> {
    puzzle: &'a P,
    problem: &'a Problem<'a, P>,
    sample: Sample<P::State>,
}

impl<P: Puzzle> Check<'_, P> {
    fn broken(&self, law: Law, state: &P::State, detail: impl Into<String>) -> Checked {
        Err(laws::broken(self.puzzle, law, state, &detail.into()))
    }

    /// Fails at the first state of the sample for which `fault` has a message.
    fn each(&self, law: Law, mut fault: impl FnMut(&P::State) -> Option<String>) -> Checked {
        let mut states = self.sample.states.iter();
        states.try_for_each(|state| {
            fault(state).map_or(Ok(()), |detail| self.broken(law, state, detail))
        })
    }

    /// Some states from all over the sample.
    fn spread(&self, count: usize) -> impl Iterator<Item = &P::State> {
        self.sample.states.iter().step_by(self.sample.states.len().div_ceil(count).max(1))
    }

    fn label(&self, state: &P::State) -> String {
        self.puzzle.state_label(state)
    }

    fn hashes(&self) -> Checked {
        // The sample was gathered by hash, so two equal states in it have different hashes.
        let states: Vec<_> = self.sample.states.iter().take(COMPARED).collect();
        let hasher = RandomState::new();
        for (index, &state) in states.iter().enumerate() {
            let mut twins = states[..index].iter().filter(|&&other| other == state);
            if let Some(twin) = twins.find(|twin| hasher.hash_one(twin) != hasher.hash_one(state)) {
                let detail =
                    format!("the hash differs from that of the equal {}", self.label(twin));
                return self.broken(Law::EqualHashes, state, detail);
            }
        }
        Ok(())
    }

    fn moves(&self) -> Checked {
        let labelled = |state: &P::State| {
            let open = self.problem.moves(state).into_iter();
            Vec::from_iter(open.map(|(step, next)| (self.puzzle.move_label(&step), next)))
        };
        self.each(Law::SteadyMoves, |state| {
            (labelled(state) != labelled(state)).then(|| "two calls of `moves` differ".to_owned())
        })?;
        self.each(Law::DistinctLabels, |state| {
            let mut seen = HashSet::new();
            let (label, _) =
                labelled(state).into_iter().find(|(label, _)| !seen.insert(label.clone()))?;
            Some(format!("two moves are labelled {label}"))
        })
    }

    fn capabilities(&self) -> Checked {
        let puzzle = self.puzzle;
        let mut first_seen = HashMap::new();
        self.each(Law::SteadyCapability, |state| {
            let open = self.problem.moves(state);
            let costs = open.iter().map(|(step, _)| ("cost", puzzle.cost(state, step).is_some()));
            let others = [
                ("heuristic", puzzle.heuristic(state).is_some()),
                ("position", puzzle.position(state).is_some()),
            ];
            let differs =
                |&(name, present): &_| *first_seen.entry(name).or_insert(present) != present;
            let (name, _) = costs.chain(others).find(differs)?;
            Some(format!("`{name}` is neither always `Some` nor always `None`"))
        })
    }

    /// Holds every value that a move gives against the sample's value for the same state.
    fn equals(&self) -> Checked {
        let puzzle = self.puzzle;
        let codec = puzzle.codec();
        let behaviour = |state: &P::State| {
            let open = puzzle.successors(state).into_iter();
            let onward: HashSet<_> =
                open.map(|(step, next)| (puzzle.cost(state, &step), next)).collect();
            let code = codec.as_ref().map(|codec| codec.encode(&canonical(puzzle, state)));
            (puzzle.is_goal(state), puzzle.heuristic(state), code, onward)
        };
        for state in self.sample.states.iter().take(COMPARED) {
            for (_, next) in puzzle.successors(state) {
                let Some(twin) = self.sample.states.id(&next) else { continue };
                let twin = &self.sample.states[twin];
                if behaviour(twin) != behaviour(&next) {
                    let detail = format!(
                        "the goal test, heuristic, code or successors differ from the equal {}",
                        self.label(twin)
                    );
                    return self.broken(Law::EqualBehaviour, &next, detail);
                }
            }
        }
        Ok(())
    }

    fn codec(&self) -> Checked {
        let Some(codec) = self.puzzle.codec() else { return Ok(()) };
        for state in self.sample.states.iter() {
            let state = &*canonical(self.puzzle, state);
            let code = codec.encode(state);
            let most = codec.max_code();
            if code > most {
                let detail = format!("the code {code} is above {most}");
                return self.broken(Law::CodecRange, state, detail);
            }
            let back = codec.decode(code);
            if back != *state {
                let detail = format!("the code {code} decodes to {}", self.label(&back));
                return self.broken(Law::CodecRoundTrip, state, detail);
            }
            let mut played = Vec::new();
            let encode = |next| codec.encode(&into_canonical(self.puzzle, next));
            if codec.successors(&[code], &mut played)
                && !self.problem.successors(state).into_iter().map(encode).eq(played)
            {
                let detail = "the codec's `successors` differ from the moves";
                return self.broken(Law::CodecRoundTrip, state, detail);
            }
        }
        Ok(())
    }

    fn canonical_forms(&self) -> Checked {
        self.spread(COMPARED).try_for_each(|state| laws::canonical_form(self.problem, state))
    }

    fn packer(&self) -> Checked {
        let Some(packer) = self.puzzle.packer() else { return Ok(()) };
        self.each(Law::Packing, |state| {
            let mut bytes = Vec::new();
            packer.pack(state, &mut bytes);
            match packer.unpack(&bytes) {
                None => Some("the packer cannot read back the bytes of a state".to_owned()),
                Some(back) => {
                    (back != *state).then(|| "a state unpacks to a different state".to_owned())
                }
            }
        })
    }

    fn goals(&self) -> Checked {
        let puzzle = self.puzzle;
        let by_backwards =
            puzzle.backwards().map(|_| (self.problem.goals(), Law::Backwards, "goals"));
        let by_list = Some((puzzle.goal_states(), Law::GoalStates, "goal_states"))
            .filter(|(goals, ..)| !goals.is_empty());
        // A table is filled from the goals as they are listed, so with one no goal may stand for its twins.
        let merges = puzzle.abstractions().is_empty();
        let stored = |state: &P::State| {
            if merges { into_canonical(puzzle, state.clone()) } else { state.clone() }
        };
        for (goals, law, name) in by_backwards.into_iter().chain(by_list) {
            let listed: HashSet<_> = goals.iter().map(stored).collect();
            let mut states = goals.iter().chain(self.sample.states.iter());
            if let Some(state) =
                states.find(|state| puzzle.is_goal(state) != listed.contains(&stored(state)))
            {
                return self.broken(law, state, format!("`{name}` and `is_goal` disagree"));
            }
        }
        Ok(())
    }

    fn backwards(&self) -> Checked {
        for state in self.sample.states.iter().filter(|_| self.puzzle.backwards().is_some()) {
            for next in self.problem.successors(state) {
                if !self.problem.predecessors(&next).contains(state) {
                    let detail = format!("the predecessors lack {}", self.label(state));
                    return self.broken(Law::Backwards, &next, detail);
                }
            }
            for before in self.problem.predecessors(state) {
                if !self.problem.successors(&before).contains(state) {
                    let detail =
                        format!("the predecessor {} has no move here", self.label(&before));
                    return self.broken(Law::Backwards, state, detail);
                }
            }
        }
        Ok(())
    }

    fn reversible(&self) -> Checked {
        if !self.puzzle.is_reversible() {
            return Ok(());
        }
        self.each(Law::Reversible, |state| {
            let is_one_way = |(_, next): &(_, _)| !self.problem.successors(next).contains(state);
            let (step, _) = self.problem.moves(state).into_iter().find(is_one_way)?;
            Some(format!("no move undoes {}", self.puzzle.move_label(&step)))
        })
    }

    fn pruning(&self) -> Checked {
        let puzzle = self.puzzle;
        let prunes_after = |state: &P::State| {
            let is_pruned = |(last, next): &(P::Move, P::State)| {
                puzzle.successors(next).iter().any(|(step, _)| !puzzle.may_follow(last, step))
            };
            puzzle.successors(state).iter().any(is_pruned)
        };
        for from in self.spread(COMPARED).filter(|state| prunes_after(state)).take(PRUNED_FROM) {
            laws::pruning(self.problem, from, PRUNED_TO)?;
        }
        Ok(())
    }

    fn heuristics(&self) -> Result<(), Error> {
        let Self { puzzle, problem, sample } = self;
        let abstractions = puzzle.abstractions();
        if let Some(start) = sample.states.first().filter(|_| !abstractions.is_empty()) {
            if problem.goals().is_empty() {
                let detail = "there are `abstractions`, which need `goal_states`";
                self.broken(Law::Abstraction, start, detail)?;
            }
            let states = Vec::from_iter(self.spread(COMPARED).cloned());
            laws::blurring(problem, &abstractions, &states)?;
        }
        let mut workspace = Workspace::new(*puzzle, None);
        workspace.fill_tables(problem, u64::MAX, TABLE_WORK)?;
        // Tables that were filled through the states that the starts reach say nothing of others.
        let covers_all = abstractions.is_empty() || puzzle.is_reversible();
        let judged = if covers_all { &sample.states } else { &sample.states[..sample.reachable] };
        let mut estimates = workspace.with_estimator(problem, |estimator| {
            Vec::from_iter(judged.iter().map(|state| estimator.estimate(state)))
        });
        estimates.resize(sample.states.len(), 0);
        first_overestimate(*puzzle, sample, &sample.arcs(problem)?, &estimates)
            .map_or(Ok(()), |fault| Err(fault.into()))
    }

    fn obstruction(&self) -> Checked {
        let Some(claim) = self.puzzle.obstruction() else { return Ok(()) };
        match self.sample.states[..self.sample.reachable].iter().find(|s| self.puzzle.is_goal(s)) {
            Some(goal) => {
                self.broken(Law::Obstruction, goal, format!("a goal is reached although {claim}"))
            }
            None => Ok(()),
        }
    }
}

/// Holds a closed form against the moves, and against searches for a shortcut.
fn check_closed_form<P: Puzzle>(problem: &Problem<'_, P>) -> Result<(), Violation> {
    let puzzle = problem.puzzle;
    let Some(form) = puzzle.closed_form() else { return Ok(()) };
    let broken = |state: &P::State, detail: &str| {
        Err(laws::broken(puzzle, Law::ClosedForm, state, &format!("the closed form {detail}")))
    };
    let length = form.length();
    let start = form.state(0);
    let end = form.state(length);
    if problem.costs.are_given() {
        return broken(&start, "counts moves, but moves have costs");
    } else if puzzle.obstruction().is_some() {
        return broken(&start, "gives a solution, but there is an obstruction");
    } else if !problem.starts.contains(&start) {
        return broken(&start, "begins, but this is no start");
    } else if !puzzle.is_goal(&end) {
        return broken(&end, "ends, but this is no goal");
    }
    // The stride is odd, so that moves of either parity are played.
    let spread = (0..PLAYED).map(|part| part * ((length / PLAYED) | 1));
    let moves = (0..PLAYED).chain(spread).chain(length.saturating_sub(PLAYED)..length);
    for played in moves.filter(|&played| played < length) {
        let from = form.state(played);
        let to = form.state(played + 1);
        if !problem.successors(&from).contains(&to) {
            let number = played + 1;
            let to = puzzle.state_label(&to);
            return broken(&from, &format!("leads by move {number} to {to}, but no move does"));
        }
    }
    laws::no_shortcut(problem, &form, SEARCHED)
}
