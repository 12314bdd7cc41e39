//! The flags of `puzzle pots`.

use puzzle_search::cli::{Adapter, AnyPuzzle, Error, Request, clap};
use puzzle_search::pots::{Cost, LargePots, Pots};
use puzzle_search::text::Text;

use crate::list::{List, numbers, numbers_or_any};

const HELP: &str = "\
The instance is A B C: two empty pots hold A and B litres, and one of them must end with C.

Examples:
  puzzle pots 3 5 4
  puzzle pots 1000000000000000000 999999999999999999 1234567890 --length
  puzzle pots graph 3 5 4 --layout puzzle
  puzzle pots --pots 8,5,3 --start 8,0,0 --goal 4,4,0 --no-tap --no-drain";

const FORMS: &str = "write 3 5 4, or for other rules --pots 8,5,3 --start 8,0,0 --target 4, \
                     or use --batch with one instance a line";

const ONLY_CLASSIC: &str = "a pot holds 4294967295 at most, except in the plain puzzle of two \
                            pots and a target, where it holds 10^18";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Least {
    Moves,
    Litres,
}

/// Water pots (POJ 3414) and the whole jug family
#[derive(clap::Args)]
#[command(after_help = HELP, next_help_heading = "Pots")]
pub(crate) struct Flags {
    /// The pots' sizes, in place of A B C
    #[arg(long, value_name = "8,5,3", value_parser = numbers::<u64>)]
    #[arg(allow_hyphen_values = true, conflicts_with = "together")]
    pots: Option<List<u64>>,
    /// What the pots hold at first; repeat it to leave from the best of several
    #[arg(long, value_name = "8,0,0", value_parser = numbers::<u32>, allow_hyphen_values = true)]
    start: Vec<List<u32>>,
    /// Some pot must hold N
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    target: Option<u64>,
    /// Each pot must hold its amount; _ is any
    #[arg(long, value_name = "4,4,_", value_parser = numbers_or_any, allow_hyphen_values = true)]
    goal: Option<List<Option<u32>>>,
    /// The pots together must hold N
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    total: Option<u64>,
    /// Read C as the total, as LeetCode 365 does
    #[arg(long)]
    together: bool,
    /// No FILL
    #[arg(long)]
    no_tap: bool,
    /// No DROP
    #[arg(long)]
    no_drain: bool,
    /// No move may lead to this state; repeatable
    #[arg(long, value_name = "0,5", value_parser = numbers::<u32>, allow_hyphen_values = true)]
    forbid: Vec<List<u32>>,
    /// What to have least of
    #[arg(long, default_value = "moves", ignore_case = true)]
    cost: Least,
    /// If the target cannot be measured, solve for the greatest amount below it that can
    #[arg(long)]
    nearest: bool,
}

impl Flags {
    /// The pots and the amounts to measure, from `--pots` or from `A B C`.
    fn vessels(&self, request: &Request<'_>) -> Result<Pots, Error> {
        let mut target = self.target;
        let mut total = self.total;
        let pots = match &self.pots {
            Some(sizes) if request.text().is_empty() => {
                let sizes = sizes.as_ref().iter().map(|&size| u32::try_from(size));
                let sizes: Result<Vec<_>, _> = sizes.collect();
                Pots::new(&sizes.map_err(|_| Error::new(ONLY_CLASSIC))?)?
            }
            Some(_) => {
                return Err(Error::new(
                    "give A B C or --pots, not both; with --pots, C is --target",
                ));
            }
            None => {
                let read = Pots::read(request.text());
                let (sizes, c) = read.map_err(|fault| Error::new(format!("{fault}; {FORMS}")))?;
                let (flag, slot) =
                    if self.together { ("--total", &mut total) } else { ("--target", &mut target) };
                if let Some(other) = slot.replace(c).filter(|&other| other != c) {
                    return Err(Error::new(format!(
                        "C is {c}, but {flag} is {other}; give one of them"
                    )));
                }
                if !self.together {
                    note_foreign_names(c, request);
                }
                Pots::new(&sizes)?
            }
        };
        let pots = target.into_iter().try_fold(pots, Pots::with_target)?;
        Ok(total.into_iter().try_fold(pots, Pots::with_total)?)
    }

    fn has_other_rules(&self) -> bool {
        let has_other_goal = self.goal.is_some() || self.total.is_some() || self.together;
        let has_other_moves = self.no_tap || self.no_drain || !self.forbid.is_empty();
        let has_costs = matches!(self.cost, Least::Litres);
        has_other_goal || has_other_moves || has_costs || self.nearest || !self.start.is_empty()
    }
}

fn note_foreign_names(c: u64, request: &Request<'_>) {
    if has_foreign_names(request.text()) {
        request.note(format!("{c} is read as what one pot must hold; for both pots together, as on LeetCode, add --together"));
    }
}

/// Whether the numbers have other names than the judge's, and so may be another site's problem.
fn has_foreign_names(text: &str) -> bool {
    let foreign = |name: &str| !["a", "b", "c"].iter().any(|ours| name.eq_ignore_ascii_case(ours));
    text.contains(['=', ':'])
        && Text::new(text).is_ok_and(|text| text.words().iter().filter_map(|w| w.name).any(foreign))
}

fn nearest(pots: Pots, request: &Request<'_>) -> Result<Pots, Error> {
    let wanted = pots.amount().ok_or_else(|| Error::new("--nearest needs --target or --total"))?;
    // The user's depth limit is about the solution, not about what can be measured.
    let search = request.search(&pots).max_depth(u64::MAX);
    let Some(shortfall) = search.least(pots.shortfall())? else { return Ok(pots) };
    let pots = pots.lowered(shortfall);
    if let Some(amount) = pots.amount().filter(|&amount| amount != wanted) {
        request.note(format!(
            "{wanted} cannot be measured; solving for {amount}, the nearest below it"
        ));
    }
    Ok(pots)
}

impl Adapter for Flags {
    type Puzzle = Pots;

    fn is_complete(&self) -> bool {
        self.pots.is_some()
    }

    fn load(&self, request: &Request<'_>) -> Result<Pots, Error> {
        let mut pots = self.vessels(request)?;
        if let Some(goal) = &self.goal {
            pots = pots.with_goal(goal.as_ref())?;
        } else if request.needs_goal() && pots.amount().is_none() {
            return Err(Error::new("there is no goal: add --target, --goal or --total"));
        }
        if !self.start.is_empty() {
            pots = pots.with_starts(&self.start)?;
        }
        pots = self.forbid.iter().map(List::as_ref).try_fold(pots, Pots::forbidding)?;
        if self.no_tap {
            pots = pots.without_tap();
        }
        if self.no_drain {
            pots = pots.without_drain();
        }
        if let Least::Litres = self.cost {
            pots = pots.with_cost(Cost::Litres);
        }
        if self.nearest { nearest(pots, request) } else { Ok(pots) }
    }

    fn load_large(&self, request: &Request<'_>) -> Result<Option<AnyPuzzle>, Error> {
        let text = request.text();
        let read = match (self.pots.as_ref().map(List::as_ref), self.target) {
            (Some(&[first, second]), Some(target)) if text.is_empty() => {
                Some(([first, second], target))
            }
            // A size past 32 bits has ten digits, and a batch should not read short lines twice.
            (None, _) if text.len() > 10 => LargePots::read(text).ok(),
            _ => None,
        };
        let is_large = |sizes: &[u64; 2]| sizes.iter().any(|&size| size > u32::MAX.into());
        let Some((sizes, c)) = read.filter(|(sizes, _)| is_large(sizes)) else { return Ok(None) };
        let pots = LargePots::new(sizes, c)?;
        if self.has_other_rules() || self.target.is_some_and(|target| target != c) {
            return Err(Error::new(ONLY_CLASSIC));
        }
        note_foreign_names(c, request);
        Ok(Some(AnyPuzzle::new(pots)))
    }
}
