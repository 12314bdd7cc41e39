//! The shortest solution for two empty pots, by arithmetic.
//!
//! Every shortest solution keeps pouring one way: fill the source when it is empty, drop the other
//! pot when it is full, and otherwise pour. Each pour ends when the water poured so far reaches the
//! next multiple of either size, and one fill or drop comes before each pour. So the length counts
//! multiples, and the first that leaves the target is the solution of a linear congruence.

use num_integer::Integer;
use search_core::ClosedForm;

use crate::instance::{Cost, Pots};
use crate::levels::Levels;

/// The solution that always pours from one pot into the other.
#[derive(Clone, Copy)]
pub(crate) struct Pouring {
    /// The sizes of the pot that is filled and of the one that is dropped.
    source: u128,
    sink: u128,
    is_from_second: bool,
    length: u128,
}

/// The least positive `n` for which `n * step` is `wanted` modulo `modulus`. The greatest common
/// divisor of `step` and `modulus` divides `wanted`, and `modulus` does not.
fn least_multiplier(step: i128, wanted: i128, modulus: i128) -> u128 {
    let bezout = step.extended_gcd(&modulus);
    (bezout.x * (wanted / bezout.gcd)).rem_euclid(modulus / bezout.gcd).unsigned_abs()
}

impl Pouring {
    /// The shorter way to leave `target` in a pot, if there is one. Of two equal ways it takes the
    /// one that fills the first pot, as breadth-first search does. The sizes are below 2^62.
    pub(crate) fn shortest([first, second]: [u64; 2], target: u64) -> Option<Self> {
        if target > first.max(second) || !target.is_multiple_of(first.gcd(&second)) {
            return None;
        }
        let ways = [(first, second, false), (second, first, true)];
        let ways = ways.into_iter().filter_map(|(source, sink, is_from_second)| {
            let length = Self::length_of(source, sink, target)?;
            Some(Self { source: source.into(), sink: sink.into(), is_from_second, length })
        });
        ways.min_by_key(|way| way.length)
    }

    /// `None` if the target is the sink's size, which the other way fills at once.
    fn length_of(source: u64, sink: u64, target: u64) -> Option<u128> {
        if target == 0 || target == source {
            return Some((target != 0).into());
        } else if target == sink {
            return None;
        }
        let [from, into, wanted] = [source, sink, target].map(i128::from);
        let [source, sink, target] = [source, sink, target].map(u128::from);
        // The target is left in the sink as the source runs dry, or in the source as the sink fills.
        let in_sink = (target < sink).then(|| source * least_multiplier(from, wanted, into));
        let in_source = (target < source).then(|| sink * least_multiplier(into, -wanted, from));
        let poured = in_sink.into_iter().chain(in_source).min()?;
        Some(2 * (poured / source + poured / sink))
    }

    /// What the source and the sink hold after this many pours, which is at least one.
    fn after_pours(&self, pours: u128) -> [u128; 2] {
        let Self { source, sink, .. } = *self;
        // Of the first `pours` multiples of either size, this many are the source's.
        let emptied = (pours + 1) * sink / (source + sink);
        let dry_at = emptied * source;
        let full_at = (pours - emptied) * sink;
        match dry_at > full_at {
            true => [0, dry_at - full_at],
            false => [source - (full_at - dry_at), sink],
        }
    }
}

impl ClosedForm<[u64; 2]> for Pouring {
    fn length(&self) -> u128 {
        self.length
    }

    fn state(&self, moves: u128) -> [u64; 2] {
        let before = if moves < 2 { [0, 0] } else { self.after_pours(moves / 2) };
        let [source, sink] = match before {
            _ if moves.is_even() => before,
            [0, sink] => [self.source, sink],
            [source, _] => [source, 0],
        };
        (if self.is_from_second { [sink, source] } else { [source, sink] }).map(|held| held as u64)
    }
}

/// A [`Pouring`] in the states of [`Pots`].
pub(crate) struct Classic<'a> {
    pots: &'a Pots,
    pouring: Pouring,
}

impl<'a> Classic<'a> {
    /// `None` unless this is the judge's problem, with no other rule, and it can be solved.
    pub(crate) fn of(pots: &'a Pots) -> Option<Self> {
        let ([first, second], goal) = (pots.codec.pots(), &pots.goal) else { return None };
        let has_plain_rules =
            pots.tap && pots.drain && pots.forbidden.is_empty() && pots.cost == Cost::Moves;
        let has_plain_ends =
            pots.starts == [Levels::EMPTY] && goal.each.is_empty() && goal.total.is_none();
        let target = goal.target.filter(|_| has_plain_rules && has_plain_ends)?;
        let pouring = Pouring::shortest([first.size.into(), second.size.into()], target)?;
        Some(Self { pots, pouring })
    }
}

impl ClosedForm<Levels> for Classic<'_> {
    fn length(&self) -> u128 {
        self.pouring.length
    }

    fn state(&self, moves: u128) -> Levels {
        let pots = self.pots.codec.pots().iter().zip(self.pouring.state(moves));
        pots.fold(Levels::EMPTY, |state, (pot, held)| state.plus(pot, held as u32))
    }
}
