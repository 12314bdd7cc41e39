//! `solve`, with `--trace`, `--count`, `--all`, `--any`, `--strategy`, `--length` and `--move`.

use search_core::Puzzle;
use search_core::text::as_cell;
use search_runner::{Answer, Effort, Finding, Impossible, Outcome, Search, Solution};

use crate::error::{Cause, Error};
use crate::reply::{Cost, Reply};
use crate::request::Request;
use crate::verbs::report::{Counts, Labels, Length, Printable, Report};
use crate::verbs::stream;

pub(super) fn answer<P: Puzzle>(
    search: &Search<'_, P>,
    request: &Request<'_>,
    reply: &mut Reply<'_>,
) -> Result<(), Error> {
    let puzzle = search.puzzle();
    let args = request.args;
    let mut printer = Printer::new(request, reply, search.starts().len() > 1);
    if let Some(&strategy) = args.strategies.first() {
        let found = printer.found(search.find_with(strategy)?)?;
        return found.map_or(Ok(()), |solution| print_only(puzzle, &solution, &mut printer));
    } else if args.any && !stream::is_only_way(puzzle, request) {
        let found = printer.found(search.find()?)?;
        return found.map_or(Ok(()), |solution| print_only(puzzle, &solution, &mut printer));
    } else if !args.count && !args.all {
        let solved = printer.solved(search.solve_lazily()?).map_err(|error| match error.0 {
            Cause::GaveUp(stop) => Error(Cause::BestOutOfReach(stop)),
            _ => error,
        });
        let Some(lazy) = solved? else { return Ok(()) };
        return match lazy.searched() {
            Some(solution) => print_only(puzzle, solution, &mut printer),
            None => stream::print(puzzle, &lazy, request, &mut |moves| printer.solution(moves)),
        };
    }
    let Some(solutions) = printer.solved(search.solutions()?)? else { return Ok(()) };
    request.note_stats(solutions.one().stats);
    note_cost(puzzle, solutions.one(), request);
    printer.count = args.count.then(|| solutions.count().to_string());
    if args.all {
        solutions
            .iter()
            .try_for_each(|next| print(puzzle, &next.map_err(Error::gave_up)?, &mut printer))
    } else if args.json {
        print(puzzle, solutions.one(), &mut printer)
    } else {
        printer.reply.print(solutions.count())
    }
}

/// Prints the one solution that was asked for, with its notes.
fn print_only<P: Puzzle>(
    puzzle: &P,
    solution: &Solution<P::State, P::Move>,
    printer: &mut Printer<'_, '_>,
) -> Result<(), Error> {
    let request = printer.request;
    request.note_stats(solution.stats);
    print(puzzle, solution, printer)?;
    if !printer.reply.prints_cost_alone {
        note_cost(puzzle, solution, request);
    }
    Ok(())
}

/// Plain output has no place for a cost.
fn note_cost<P: Puzzle>(puzzle: &P, solution: &Solution<P::State, P::Move>, request: &Request<'_>) {
    let first_cost = solution.moves.first().and_then(|m| puzzle.cost(&solution.states[0], m));
    if !request.args.json && first_cost.is_some() {
        request.note(format!("cost {}", Cost::of(puzzle, solution.cost)));
    }
}

fn print<P: Puzzle>(
    puzzle: &P,
    Solution { moves, states, cost, stats, .. }: &Solution<P::State, P::Move>,
    printer: &mut Printer<'_, '_>,
) -> Result<(), Error> {
    let step = |index| Ok(puzzle.move_label(&moves[index as usize]));
    let state = |index| Ok(puzzle.state_label(&states[index as usize]));
    printer.solution(&Printable {
        moves: Labels { len: moves.len() as u128, get: &step },
        states: Labels { len: states.len() as u128, get: &state },
        picture: &|index| puzzle.picture(&states[index as usize]),
        cost: Cost::of(puzzle, *cost),
        stats: *stats,
    })
}

/// Prints the solutions of one instance.
struct Printer<'a, 'r> {
    request: &'a Request<'a>,
    reply: &'a mut Reply<'r>,
    has_several_starts: bool,
    /// The number of shortest solutions, under `--count`.
    count: Option<String>,
    counts: Option<Counts>,
    /// `solved`, or `found` if the solution is not proved best.
    status: &'static str,
    printed: u64,
    last_start: Option<String>,
}

impl<'a, 'r> Printer<'a, 'r> {
    fn new(request: &'a Request<'a>, reply: &'a mut Reply<'r>, has_several_starts: bool) -> Self {
        Self {
            request,
            reply,
            has_several_starts,
            count: None,
            counts: None,
            status: "solved",
            printed: 0,
            last_start: None,
        }
    }

    /// What was found, or `None` after printing `impossible`.
    fn solved<T>(&mut self, outcome: Outcome<T>) -> Result<Option<T>, Error> {
        match outcome {
            Outcome::Solved(found) => Ok(Some(found)),
            Outcome::Impossible(why) => self.impossible(&why).map(|()| None),
            Outcome::GaveUp(stop) => Err(Error::gave_up(stop)),
        }
    }

    /// As `solved`, for a solution that need not be the best.
    fn found<S, M>(&mut self, finding: Finding<S, M>) -> Result<Option<Solution<S, M>>, Error> {
        let args = self.request.args;
        let Effort { expanded, generated, peak_frontier, .. } = finding.effort;
        self.counts = (!args.any).then_some(Counts { expanded, generated, peak_frontier });
        if !(args.any || args.json || args.batch) {
            let peak = format!("at most {peak_frontier} in the frontier");
            self.request.note(format!("{expanded} expanded, {generated} generated, {peak}"));
        }
        match finding.answer {
            Answer::Solved(solution) => Ok(Some(solution)),
            Answer::Found(solution) => {
                self.status = "found";
                self.request.note("this solution is not proved best");
                Ok(Some(solution))
            }
            Answer::Impossible(why) => self.impossible(&why).map(|()| None),
            Answer::GaveUp(stop) => {
                let error = Error::gave_up(stop);
                if args.json {
                    self.reply
                        .json(Report { counts: self.counts, ..Report::failed(&error, args) })?;
                    self.reply.failure_printed = true;
                }
                Err(error)
            }
        }
    }

    fn impossible(&mut self, why: &Impossible) -> Result<(), Error> {
        let args = self.request.args;
        if args.verbose || !(args.batch || args.json) {
            self.request.note(why);
        }
        self.request.note_stats(why.stats);
        if !args.json {
            return self.reply.print(if args.count { "0" } else { "impossible" });
        }
        self.reply.json(Report {
            reason: Some(why.to_string()),
            count: args.count.then_some(Some("0")),
            counts: self.counts,
            ..Report::new("impossible", Some(why.stats), args)
        })
    }

    fn solution(&mut self, solution: &Printable<'_>) -> Result<(), Error> {
        let args = self.request.args;
        self.printed += 1;
        if self.has_several_starts {
            self.note_start((solution.states.get)(0)?);
        }
        let step =
            args.move_number.map(|number| solution.moves.numbered(number.get())).transpose()?;
        let totals = self.reply.totals_of(solution.moves.iter())?;
        if args.json {
            return self.reply.json(Report {
                totals,
                length: Some(Length(solution.moves.len)),
                cost: Some(solution.cost),
                start: self.last_start.as_deref().filter(|_| args.all),
                moves: args.lists_moves().then_some(solution.moves),
                step: step.map(Some),
                path: args.trace.then_some(Some(solution.states)),
                count: self.count.as_deref().map(Some),
                counts: self.counts,
                ..Report::new(self.status, Some(solution.stats), args)
            });
        }
        totals.note().into_iter().for_each(|note| self.request.note(note));
        if let Some(step) = step {
            return self.reply.print(as_cell(&step));
        } else if self.reply.prints_cost_alone {
            return self.reply.print(solution.cost);
        } else if self.printed > 1 {
            self.reply.print("")?;
        }
        self.reply.print(solution.moves.len)?;
        if args.length_alone {
            Ok(())
        } else if args.trace {
            self.trace(solution)
        } else {
            solution.moves.iter().try_for_each(|label| self.reply.print(as_cell(&label?)))
        }
    }

    /// Names the start on stderr where stdout has no place for it.
    fn note_start(&mut self, start: String) {
        let args = self.request.args;
        if !args.trace && !args.all {
            self.request.note(format!("from the start {start}"));
        } else if !args.trace && !args.json && self.last_start.as_ref() != Some(&start) {
            self.request.note(format!("solution {} onwards: from the start {start}", self.printed));
        }
        self.last_start = Some(start);
    }

    fn trace(&mut self, solution: &Printable<'_>) -> Result<(), Error> {
        let moves = [Ok::<_, Error>(String::new())]
            .into_iter()
            .chain(solution.moves.iter().map(|m| Ok(format!("{}\t", as_cell(&m?)))));
        for (index, (step, state)) in (0..).zip(moves.zip(solution.states.iter())) {
            self.reply.print(format_args!("{}{}", step?, as_cell(&state?)))?;
            if let Some(colours) = self.reply.terminal
                && let Some(picture) = (solution.picture)(index)
            {
                self.reply.print(format_args!("{}\n", colours.draw(&picture)))?;
            }
        }
        Ok(())
    }
}
