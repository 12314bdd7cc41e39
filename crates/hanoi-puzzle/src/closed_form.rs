//! The shortest solution on three pegs, by arithmetic. Pegs are counted from 0 here.
//!
//! Only the largest disk that is out of place matters. It moves once, or twice by way of the third
//! peg (Hinz, 1989). Before that the smaller disks gather in a tower, and afterwards they spread
//! out, which is gathering played backwards.

use search_core::ClosedForm;

/// The most disks on three pegs. Their solution may have 2^64 - 1 moves.
pub(crate) const MAX_DISKS: usize = 64;

/// Each disk's peg, smallest disk first, and then zeros.
type Pegs = [u8; MAX_DISKS];

fn third(one: u8, other: u8) -> u8 {
    3 - one - other
}

/// The fewest moves that gather the disks on `wanted`. A disk that is not where it is wanted must
/// move, and first the smaller ones must gather on the third peg.
#[inline]
pub(crate) fn to_tower(largest_first: impl Iterator<Item = u8>, mut wanted: u8) -> u64 {
    largest_first.fold(0, |moves, peg| {
        let misplaced = peg != wanted;
        if misplaced {
            wanted = third(peg, wanted);
        }
        2 * moves + u64::from(misplaced)
    })
}

/// Plays the first `moves` of the `total` that gather the disks on `wanted`.
fn gather(pegs: &mut [u8], mut wanted: u8, mut moves: u64, mut total: u64) {
    let mut tower = None;
    for (disk, peg) in pegs.iter_mut().enumerate().rev() {
        *peg = tower.unwrap_or(*peg);
        if *peg == wanted {
            continue;
        }
        // The low bits of the total count the moves that clear the way for this disk.
        let aside = third(*peg, wanted);
        let clearing = total & ((1 << disk) - 1);
        if moves <= clearing {
            wanted = aside;
        } else {
            *peg = wanted;
            tower = Some(aside);
            total = u64::MAX;
            moves -= clearing + 1;
        }
    }
}

/// A part of the solution in which the largest misplaced disk stays on one peg.
struct Leg {
    largest_on: u8,
    /// The smaller disks go from these pegs to a tower, or the other way if `is_backwards`.
    pegs: Pegs,
    tower: u8,
    is_backwards: bool,
    moves: u64,
}

/// A shortest solution. One move of the largest misplaced disk joins each leg to the next.
pub(crate) struct Transfer<F> {
    disks: usize,
    goal: Pegs,
    /// The largest misplaced disk, which is also the number of smaller ones.
    largest: usize,
    legs: Vec<Leg>,
    /// Makes a state of each disk's peg.
    place: F,
}

fn length(legs: &[Leg]) -> u128 {
    legs.iter().map(|leg| u128::from(leg.moves) + 1).sum::<u128>().saturating_sub(1)
}

impl<F> Transfer<F> {
    /// `start` and `goal` give each disk's peg, smallest disk first.
    pub(crate) fn new(start: &[u8], goal: &[u8], place: F) -> Self {
        let padded = |pegs: &[u8]| std::array::from_fn(|disk| pegs.get(disk).map_or(0, |&peg| peg));
        let (disks, start, goal): (_, Pegs, Pegs) = (start.len(), padded(start), padded(goal));
        let Some(largest) = (0..disks).rfind(|&disk| start[disk] != goal[disk]) else {
            return Self { disks, goal, largest: 0, legs: Vec::new(), place };
        };
        let leg = |largest_on, pegs: Pegs, tower, is_backwards| {
            let moves = to_tower(pegs[..largest].iter().rev().copied(), tower);
            Leg { largest_on, pegs, tower, is_backwards, moves }
        };
        let from = start[largest];
        let to = goal[largest];
        let spare = third(from, to);
        let once = vec![leg(from, start, spare, false), leg(to, goal, spare, true)];
        let twice = vec![
            leg(from, start, to, false),
            leg(spare, [to; MAX_DISKS], from, false),
            leg(to, goal, from, true),
        ];
        let legs = if length(&twice) < length(&once) { twice } else { once };
        Self { disks, goal, largest, legs, place }
    }
}

impl<S, F: Fn(&[u8]) -> S> ClosedForm<S> for Transfer<F> {
    fn length(&self) -> u128 {
        length(&self.legs)
    }

    fn state(&self, moves: u128) -> S {
        let mut pegs = self.goal;
        let mut moves = moves as u64;
        for leg in &self.legs {
            if moves <= leg.moves {
                let played = if leg.is_backwards { leg.moves - moves } else { moves };
                pegs[self.largest] = leg.largest_on;
                let smaller = &mut pegs[..self.largest];
                smaller.copy_from_slice(&leg.pegs[..self.largest]);
                gather(smaller, leg.tower, played, leg.moves);
                break;
            }
            moves -= leg.moves + 1;
        }
        (self.place)(&pegs[..self.disks])
    }
}
