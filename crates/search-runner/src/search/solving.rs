//! The questions about solutions.

use search_core::Puzzle;

use super::builder::Search;
use crate::choice::{Workspace, admit_solving};
use crate::conform::{HeuristicReport, check_heuristic};
use crate::problem::{Problem, SolutionOf};
use crate::queries::{
    Generated, LazySolution, Length, Solutions, Steps, Verdict, find, find_optimum, find_with,
    generate, grade, solutions, solve_by, solve_lazily, steps,
};
use crate::runtime::{Context, Observer};
use crate::types::{Cost, Error, Finding, Outcome, Strategy};

/// Solves one puzzle from many starts, and keeps its tables and the goal's side from each to the next.
/// [`Search::solver`] has an example.
pub struct Solver<'a, P: Puzzle, O = Observer<'static>> {
    search: Search<'a, P, O>,
    workspace: Workspace<'a, P>,
}

impl<P: Puzzle> Solver<'_, P, Observer<'_>> {
    /// Finds a best solution from this state. The search's limits apply to each call. Of several best
    /// solutions, which one it gives may depend on the calls before it.
    pub fn solve_from(&mut self, start: &P::State) -> Result<Outcome<SolutionOf<P>>, Error> {
        let Self { search, workspace } = self;
        let context = Context::new(&search.options, search.observer.clone())?;
        let problem = &Problem::new(search.puzzle, Some(start), &context).weighted();
        Outcome::from_result(admit_solving(problem).and_then(|()| workspace.solve(problem)))
    }

    /// Fills the puzzle's tables now, as deep as memory allows, and not only once searches prove hard.
    pub fn fill_tables(&mut self) -> Result<(), Error> {
        self.search.weigh(|problem| self.workspace.fill_tables(problem, u64::MAX, u64::MAX))
    }
}

impl<'a, 'o, P: Puzzle> Search<'a, P, Observer<'o>> {
    /// Finds a shortest solution, or a cheapest one if moves have costs.
    pub fn solve(&self) -> Result<Outcome<SolutionOf<P>>, Error> {
        Outcome::from_result(self.ask_or_spill(|problem| {
            let problem = &problem.weighted();
            match &self.spill {
                Some(spill) => (spill.solve)(problem, &spill.folder),
                None => admit_solving(problem).and_then(|()| self.workspace().solve(problem)),
            }
        }))
    }

    /// A solver for many starts. A spill folder is an error.
    ///
    /// ```
    /// # use search_runner::Search;
    #[doc = include_str!("../ten.md")]
    /// let mut solver = Search::new(&Ten).solver()?;
    /// assert_eq!(solver.solve_from(&4)?.into_result()?.cost, 2);
    /// assert_eq!(solver.solve_from(&9)?.into_result()?.cost, 1);
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn solver(&self) -> Result<Solver<'a, P, Observer<'o>>, Error> {
        self.ask(|_| Ok(Solver { search: self.clone(), workspace: self.workspace().reused() }))
    }

    /// As [`solve`](Self::solve), for a solution that may be too long to store. Where the search
    /// would be large and the puzzle has a [closed form](Puzzle::closed_form), that answers at once
    /// and each move is worked out on demand. A forced engine or a spill folder always searches.
    ///
    /// ```
    /// # use search_runner::Search;
    #[doc = include_str!("../ten.md")]
    /// let solution = Search::new(&Ten).solve_lazily()?.into_result()?;
    /// assert_eq!((solution.length(), solution.step(3)?), (4, Some("add")));
    /// assert_eq!(solution.moves()?.last(), Some(Ok("double")));
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn solve_lazily(&self) -> Result<Outcome<LazySolution<'a, P>>, Error> {
        Outcome::from_result(match self.spill {
            Some(_) => self.solve()?.into_result().map(LazySolution::of),
            None => self.weigh(|problem| solve_lazily(self.puzzle, problem, &mut self.workspace())),
        })
    }

    /// Finds up to `count` distinct starts whose optimal solutions have this length, the same ones
    /// for the same seed. At a limit it fails with [`Error::GaveUp`].
    ///
    /// They are drawn from the reachable states if those are within the state limit, which by
    /// default is 2 million here, or 20 million for [`Length::Max`]. A larger space is scrambled for
    /// an exact length, and each start is solved to prove it.
    ///
    /// ```
    /// # use search_runner::{Length, Search};
    #[doc = include_str!("../ten.md")]
    /// let easy = Search::new(&Ten).generate(Length::Exactly(1), 3, 0)?;
    /// assert!(easy.starts == [5, 9] || easy.starts == [9, 5]);
    /// assert_eq!(easy.longest, Some(4));
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn generate(
        &self,
        length: Length,
        count: usize,
        seed: u64,
    ) -> Result<Generated<P::State>, Error> {
        self.ask(|problem| generate(&problem, self.workspace(), length, count, seed))
    }

    /// Finds a cheapest solution by [costs of any type](Cost), on one thread. The puzzle's own costs
    /// and heuristic are not used.
    ///
    /// `cost` is given a state, a move from it and the state that it leads to. `heuristic` is a lower
    /// bound on what remains, and may always be zero. A negative value, a NaN or a best solution
    /// whose cost overflows is an [error](Error::BadCost), and so is an overestimate along the solution.
    ///
    /// ```
    /// # use search_runner::Search;
    #[doc = include_str!("../ten.md")]
    /// let effort = |&from: &u32, _: &_, &to: &u32| f64::from(to - from).sqrt();
    /// let solution = Search::new(&Ten).solve_by(effort, |_| 0.0)?.into_result()?;
    /// assert_eq!(solution.states, [1, 2, 4, 5, 10]);
    /// assert!((solution.cost - 5.65).abs() < 0.01);
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn solve_by<C: Cost>(
        &self,
        cost: impl Fn(&P::State, &P::Move, &P::State) -> C,
        heuristic: impl Fn(&P::State) -> C,
    ) -> Result<Outcome<SolutionOf<P, C>>, Error> {
        Outcome::from_result(self.ask(|problem| solve_by(&problem, cost, heuristic)))
    }

    /// Finds all shortest or cheapest solutions, to count or to list. If they can go round a cycle
    /// of free moves, that is an [error](Error::FreeCycle).
    ///
    /// ```
    /// # use search_runner::Search;
    #[doc = include_str!("../ten.md")]
    /// let solutions = Search::new(&Ten).solutions()?.solved().unwrap();
    /// assert_eq!(solutions.count().to_string(), "2"); // 1 + 1 and 1 × 2 are different moves
    /// assert_eq!(solutions.iter().last().unwrap().unwrap().moves[0], "add");
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn solutions(&self) -> Result<Outcome<Solutions<'a, P>>, Error> {
        Outcome::from_result(
            self.weigh(|problem| solutions(self.puzzle, problem, &mut self.workspace())),
        )
    }

    /// Finds some solution soon, where the best is out of reach. The engines of `solve` and several
    /// strategies take turns, and the answer says whether it is proved best. Of the engines' work, its
    /// effort counts only the states expanded.
    ///
    /// ```
    /// # use search_runner::Search;
    #[doc = include_str!("../ten.md")]
    /// let answer = Search::new(&Ten).find()?.answer;
    /// assert_eq!(answer.solution().unwrap().states.last(), Some(&10));
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn find(&self) -> Result<Finding<P::State, P::Move>, Error> {
        self.weigh(find)
    }

    /// Finds the solution that a textbook strategy gives, and counts its work.
    ///
    /// ```
    /// # use search_runner::{Answer, Search, Strategy};
    #[doc = include_str!("../ten.md")]
    /// let finding = Search::new(&Ten).find_with(Strategy::DepthFirst)?;
    /// assert!(matches!(finding.answer, Answer::Found(solution) if solution.cost == 5));
    /// assert_eq!(finding.effort.expanded, 5);
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn find_with(&self, strategy: Strategy) -> Result<Finding<P::State, P::Move>, Error> {
        self.weigh(|problem| find_with(problem, strategy))
    }

    /// Runs a textbook strategy one expansion at a time. It searches even if the puzzle has an
    /// obstruction, and its timeout runs from now.
    ///
    /// ```
    /// # use search_runner::{Search, Strategy};
    #[doc = include_str!("../ten.md")]
    /// let mut steps = Search::new(&Ten).steps(Strategy::BreadthFirst)?;
    /// assert_eq!(steps.nth(1).unwrap().node.state, 2);
    /// assert_eq!(Vec::from_iter(steps.frontier()?.iter().map(|node| node.state)), [4, 3]);
    /// assert_eq!(steps.finish()?.answer.solution().unwrap().cost, 4);
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn steps(&self, strategy: Strategy) -> Result<Steps<'a, P>, Error> {
        self.weigh(|problem| steps(self.puzzle, problem, strategy))
    }

    /// Grades somebody's answer: an optional count and then moves, or `impossible`. Moves are labels
    /// or in one of the puzzle's [notations](Puzzle::notations). Letter case, spacing, numbering,
    /// arrows, comments and a title do not matter where that is unambiguous.
    ///
    /// ```
    /// # use search_runner::{Grade, Search};
    #[doc = include_str!("../ten.md")]
    /// let verdict = Search::new(&Ten).check("Double double double, add, add")?;
    /// assert_eq!(verdict.grade, Grade::Suboptimal);
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn check(&self, answer: &str) -> Result<Verdict, Error> {
        self.grader()(answer)
    }

    /// [`check`](Self::check) for many answers: it solves the puzzle at most once. The limits apply
    /// to each answer.
    ///
    /// ```
    /// # use search_runner::{Grade, Search};
    #[doc = include_str!("../ten.md")]
    /// let search = Search::new(&Ten);
    /// let mut grade = search.grader();
    /// assert_eq!(grade("Ann\ndouble -> double -> add -> double.")?.grade, Grade::Optimal);
    /// assert!(!grade("double, triple")?.readable);
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn grader(&self) -> impl FnMut(&str) -> Result<Verdict, Error> {
        let mut optimum = None;
        move |answer| {
            self.weigh(|problem| {
                let solve = || find_optimum(problem, &mut self.workspace());
                grade(problem, answer, &mut || optimum.get_or_insert_with(solve).clone())
            })
        }
    }

    /// Tests whether a heuristic is admissible and whether it is consistent, on the states nearest the
    /// starts and the goals: at most [`max_states`](Self::max_states), which by default is 200,000 here.
    ///
    /// ```
    /// # use search_runner::Search;
    #[doc = include_str!("../ten.md")]
    /// let report = Search::new(&Ten).check_heuristic(|&n| u64::from(10 - n))?;
    /// assert!(report.is_exhaustive && report.states == 10);
    /// assert!(report.overestimate.is_some() && report.inconsistency.is_some());
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn check_heuristic(
        &self,
        heuristic: impl Fn(&P::State) -> u64,
    ) -> Result<HeuristicReport, Error> {
        self.ask(|problem| check_heuristic(&problem, &heuristic))
    }
}
