//! Each place's moves, side by side in one array (compressed sparse rows).

use std::hint::black_box;

use crate::limits::{self, Reserve};
use crate::places::Place;

const FEW_MOVES: usize = 16;

/// A move along one edge. Its label is the name of the place that it reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(Rust, packed(4))]
pub struct Move {
    pub(crate) to: Place,
    pub(crate) cost: u64,
}

impl Move {
    /// The place that it reaches.
    pub fn to(self) -> Place {
        self.to
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Adjacency {
    /// The moves from place `n` are `moves[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<u32>,
    pub(crate) moves: Vec<Move>,
}

impl Adjacency {
    /// Groups the moves by the place that they leave, and keeps their order.
    pub(crate) fn new<E>(
        places: usize,
        all: impl Iterator<Item = (Place, Move)> + Clone,
        reserve: Reserve<'_, E>,
    ) -> Result<Self, E> {
        // Place `n` is counted at `n + 2`, so that `n + 1` runs from its first move to its last.
        let mut bounds = limits::filled(0_u32, places + 2, reserve)?;
        in_batches(all.clone(), reserve, |batch| {
            batch.iter().for_each(|(from, _)| bounds[from.index() + 2] += 1);
        })?;
        for place in 1..bounds.len() {
            bounds[place] += bounds[place - 1];
        }
        let len = bounds.pop().unwrap_or(0) as usize;
        let mut moves = limits::filled(Move { to: Place(0), cost: 0 }, len, reserve)?;
        let mut indices = Vec::new();
        in_batches(all, reserve, |batch| {
            indices.extend(batch.iter().map(|(from, _)| {
                let next = &mut bounds[from.index() + 1];
                std::mem::replace(next, *next + 1) as usize
            }));
            // Loads overlap where stores would queue, so each target is loaded first.
            black_box(indices.iter().fold(0, |all, &index| all ^ moves[index].cost));
            indices.drain(..).zip(batch).for_each(|(index, &(_, step))| moves[index] = step);
        })?;
        Ok(Self { bounds, moves })
    }

    /// Keeps one move from a place to each other place, the cheapest, since a move is known by the
    /// place that it reaches. It stands where the first of them stood.
    pub(crate) fn simplified<E>(mut self, reserve: Reserve<'_, E>) -> Result<Self, E> {
        let places = self.bounds.len() - 1;
        // For each place, the index after the latest kept move that reaches it. Looking there is a
        // cache miss in a large graph, so a few moves are compared with each other instead.
        let mut latest = limits::filled(0_u32, places, reserve)?;
        let mut read = 0;
        let mut kept = 0;
        for from in 0..places {
            let first = kept;
            let last = self.bounds[from + 1] as usize;
            let are_few = last - read <= FEW_MOVES;
            while read < last {
                limits::poll(read, reserve)?;
                let step = self.moves[read];
                let twin = match are_few {
                    true => (first..kept).find(|&index| self.moves[index].to() == step.to()),
                    false => (latest[step.to.index()] as usize)
                        .checked_sub(1)
                        .filter(|&index| index >= first),
                };
                if let Some(twin) = twin {
                    let twin = &mut self.moves[twin];
                    twin.cost = step.cost.min(twin.cost);
                } else if step.to.index() != from {
                    self.moves[kept] = step;
                    kept += 1;
                    if !are_few {
                        latest[step.to.index()] = kept as u32;
                    }
                }
                read += 1;
            }
            self.bounds[from + 1] = kept as u32;
        }
        self.moves.truncate(kept);
        Ok(self)
    }

    #[inline]
    pub(crate) fn from(&self, place: Place) -> &[Move] {
        &self.moves[self.bounds[place.index()] as usize..self.bounds[place.index() + 1] as usize]
    }

    /// Every move, with the place that it leaves.
    pub(crate) fn all(&self) -> impl Iterator<Item = (Place, Move)> + Clone {
        let places = (0..self.bounds.len() as u32 - 1).map(Place);
        places.flat_map(|place| self.from(place).iter().map(move |&step| (place, step)))
    }
}

/// Hands the moves over a batch at a time. In a short loop over a batch, cache misses overlap.
fn in_batches<E>(
    mut all: impl Iterator<Item = (Place, Move)>,
    reserve: Reserve<'_, E>,
    mut work: impl FnMut(&[(Place, Move)]),
) -> Result<(), E> {
    let mut batch = Vec::new();
    loop {
        reserve(0)?;
        batch.clear();
        all.by_ref().take(2048).for_each(|step| batch.push(step));
        if batch.is_empty() {
            return Ok(());
        }
        work(&batch);
    }
}
