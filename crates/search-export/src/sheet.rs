//! A solution as a sheet to print. Only the methods that take a `Search` are compiled again
//! for each puzzle.

use std::io::Write;

use search_core::{Decimal, GoalLabel, Picture, Puzzle, Rectangle};
use search_runner::{Answer, Error, Search, Solution, Strategy, Watch};

use crate::error::ExportError;
use crate::formats::dot::graphviz::{self, Format};
use crate::formats::dot::marks;
use crate::formats::{pdf, svg};
use crate::graphics::figure::BoxCount;
use crate::graphics::map::{self, Trace};
use crate::graphics::pages::{Card, Pages};
use crate::{limits, output};

const MAX_MOVES: usize = 1_000;
const PNG_DOTS_PER_INCH: f64 = 144.0;
/// A PDF's own unit, so that the page has its true size.
const PDF_DOTS_PER_INCH: f64 = 72.0;
/// A longer picture is shrunk. PDF allows no page over 200 inches.
const PNG_MAX_INCHES: f64 = 80.0;
const PDF_MAX_INCHES: f64 = 198.0;

/// The start and each step of a solution, numbered and laid out on A4 pages. A state is drawn from
/// its [`picture`](Puzzle::picture), or else as its label. Where only a walker moves, on
/// [cells](Picture::standing_on), the sheet is one map with the path.
///
/// ```
/// use search_export::{Format, Sheet};
/// use search_runner::Search;
#[doc = include_str!("ten.md")]
///
/// let search = Search::new(&Ten);
/// let solution = search.solve()?.solved().unwrap();
/// let mut svg = Vec::new();
/// Sheet::new(&search, &solution)?.titled("ten").render(Format::Svg, &mut svg)?;
/// assert!(String::from_utf8_lossy(&svg).contains(">3. add<"));
/// # Ok::<(), search_export::ExportError>(())
/// ```
pub struct Sheet {
    title: String,
    summary: String,
    cards: Vec<Card>,
    watch: Watch<'static>,
}

/// A state, and the label and the cost of the move that led to it.
struct Step {
    label: String,
    picture: Option<Picture>,
    arrival: Option<(String, Option<u64>)>,
}

impl Sheet {
    /// Fails if a solution of this many moves is too long for a sheet, which holds 1,000.
    pub fn check_length(moves: u128) -> Result<(), ExportError> {
        if moves > MAX_MOVES as u128 {
            return Err(ExportError::TooLarge { limit: MAX_MOVES, of: "moves" });
        }
        Ok(())
    }

    /// Draws a solution of the search's puzzle, under the search's limits. It is an error if there are
    /// over 200,000 boxes to draw, or more than 1,000 moves that are not on a map.
    pub fn new<P: Puzzle>(
        search: &Search<'_, P>,
        solution: &Solution<P::State, P::Move>,
    ) -> Result<Self, ExportError> {
        let puzzle = search.puzzle();
        let Solution { states, moves, cost, .. } = solution;
        let step = |index: usize| Step {
            label: puzzle.state_label(&states[index]),
            picture: puzzle.picture(&states[index]),
            arrival: index.checked_sub(1).map(|before| {
                (puzzle.move_label(&moves[before]), puzzle.cost(&states[before], &moves[before]))
            }),
        };
        let watch = search.watch();
        let decimals = puzzle.cost_decimals();
        let cards = match puzzle.picture(&states[0]).filter(map::is_map) {
            Some(map) => {
                let cells = states.iter().filter_map(|state| puzzle.picture(state)?.cell);
                BoxCount::default().add(&map)?;
                vec![Card::of_map(map, Trace::new(cells.collect()))]
            }
            None => cards_of_steps(moves.len(), &step, decimals, &watch)?,
        };
        let has_costs = moves.first().is_some_and(|first| puzzle.cost(&states[0], first).is_some());
        let total = has_costs.then(|| Decimal::new(*cost, decimals));
        let summary = summary(moves.len(), total, puzzle.goal_label());
        Ok(Self { title: String::new(), summary, cards, watch })
    }

    /// On a map, runs the strategy and shades the cells that it expands, from light to dark in their
    /// order. A sheet of steps has no cells to shade, and stays as it is.
    pub fn shading<P: Puzzle>(
        mut self,
        search: &Search<'_, P>,
        strategy: Strategy,
    ) -> Result<Self, ExportError> {
        let Some(trace) = &mut self.cards[0].trace else { return Ok(self) };
        let mut steps = search.steps(strategy)?;
        for step in steps.by_ref() {
            if let Some(cell) = search.puzzle().picture(&step.node.state).and_then(|map| map.cell) {
                trace.expand(cell, step.number, &self.watch)?;
            }
        }
        let finding = steps.finish()?;
        if let Answer::GaveUp(stop) = finding.answer {
            return Err(Error::GaveUp(stop).into());
        }
        let expanded = finding.effort.expanded;
        self.summary += &format!("\n{strategy}: {expanded} expanded, shaded from light to dark");
        Ok(self)
    }

    /// Names the instance at the head of each page.
    #[must_use]
    pub fn titled(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Says at the head of each page that the solution is not proved best.
    #[must_use]
    pub fn not_proved_best(self) -> Self {
        Self { summary: format!("Not proved best: {}", self.summary), ..self }
    }

    /// Writes the sheet to `out`. After an error, `out` may hold a part of it.
    ///
    /// PNG needs Graphviz. So does a PDF with letters outside Latin-1, which is then one long page.
    pub fn render(&self, format: Format, out: &mut dyn Write) -> Result<(), ExportError> {
        let pages = Pages::new(&self.title, &self.summary, &self.cards, &self.watch);
        let (dots_per_inch, max_inches) = match format {
            Format::Svg => return output::buffered(out, |out| svg::write(&pages, out)),
            Format::Pdf if pdf::can_write(&pages)? => {
                return output::buffered(out, |out| pdf::write(&pages, out));
            }
            Format::Pdf => (PDF_DOTS_PER_INCH, PDF_MAX_INCHES),
            Format::Png => (PNG_DOTS_PER_INCH, PNG_MAX_INCHES),
        };
        let source = |to: &mut dyn Write| {
            output::buffered(to, |to| marks::write_pages(&pages, dots_per_inch, to))
        };
        graphviz::run(&source, format, &[&marks::size_flag(max_inches)], &self.watch, out)
    }
}

fn cards_of_steps(
    moves: usize,
    step: &dyn Fn(usize) -> Step,
    decimals: u8,
    watch: &Watch,
) -> Result<Vec<Card>, ExportError> {
    Sheet::check_length(moves as u128)?;
    let mut cards = Vec::new();
    let mut boxes = BoxCount::default();
    for index in 0..=moves {
        let Step { label, picture, arrival } = step(index);
        picture.iter().try_for_each(|picture| boxes.add(picture))?;
        limits::reserve::<Rectangle>(picture.as_ref().map_or(0, |p| p.boxes.len()), watch)?;
        let caption = match arrival {
            None => "Start".to_owned(),
            Some((name, cost)) => {
                // A move that is named for the state that it reaches would only repeat that.
                let name = if picture.is_none() && name == label { "" } else { &name };
                let cost = cost.map(|cost| format!("(cost {})", Decimal::new(cost, decimals)));
                let rest = format!("{name} {}", cost.unwrap_or_default());
                format!("{index}. {}", rest.trim())
            }
        };
        cards.push(Card::new(&caption, &label, picture));
    }
    Ok(cards)
}

fn summary(moves: usize, cost: Option<Decimal>, goal: GoalLabel) -> String {
    let mut summary = format!("{moves} move{}", if moves == 1 { "" } else { "s" });
    if let Some(cost) = cost {
        summary += &format!(" at cost {cost}");
    }
    if let GoalLabel::Text(goal) = goal {
        summary += &format!(". Goal: {goal}");
    }
    summary
}
