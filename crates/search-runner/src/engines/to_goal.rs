//! Each state's least cost to a goal, where there is no way back: it records every move that can be
//! reached, and runs Dijkstra's algorithm over them backwards.

use super::best_first::labels::Labels;
use super::best_first::open_list::OpenList;
use crate::runtime::allocation::make_room;
use crate::runtime::context::Context;
use crate::runtime::watch::Watch;
use crate::store::batch::{Edge, Id, NONE, Parent};
use crate::store::expansion::GROUP;
use crate::store::numbers::Numbers;
use crate::store::space::{Filter, Round, Source, Space, StoreId};
use crate::types::error::Error;
use crate::types::outcome::Limit;

/// The parents of a task, where several threads share a round.
const TASK: usize = 4 * GROUP;

/// The moves into each state, as linked lists. A link is a position in `moves` plus one.
#[derive(Default)]
pub(crate) struct Reversed {
    heads: Vec<u32>,
    /// The state that a move leaves from, and the link to the next move.
    moves: Vec<(Id, u32)>,
    /// The cost of each move, [encoded](encode). It ends after the last that is not 1.
    costs: Numbers,
}

impl Reversed {
    /// Expands all that the roots of a new store lead to, a level at a time, unless that is more than
    /// `most` states.
    pub(crate) fn of(
        space: &mut dyn Space,
        store: StoreId,
        most: usize,
        context: &Context<'_>,
    ) -> Result<Option<Self>, Error> {
        let watch = &context.watch;
        let mut graph = Self::default();
        let mut level = 0..space.len(store);
        for depth in 0.. {
            watch.set_visited(level.end as u64)?;
            if level.is_empty() {
                break;
            } else if depth > watch.max_depth() {
                return Err(watch.give_up(Limit::Depth));
            }
            watch.prove(depth + 1);
            let threads = context.threads_for(level.len());
            let width = if threads == 1 { GROUP } else { 4 * threads * TASK };
            for first in level.clone().step_by(width) {
                let ids = first..level.end.min(first + width);
                let parents = Vec::from_iter(ids.map(|id| Parent { id: id as Id, cost: 0 }));
                let round = Round { source: Source::List(&parents, Filter::ALL), per_task: TASK };
                context.on_threads(threads, || space.expand(store, &round))?;
                watch.add_expanded(parents.len() as u64);
                watch.check()?;
                watch.set_visited(space.len(store) as u64)?;
                if space.len(store) > most {
                    return Ok(None);
                }
                for found in (0..round.tasks()).map(|task| space.found(store, task)) {
                    found
                        .ids
                        .iter()
                        .zip(&found.edges)
                        .try_for_each(|(&to, edge)| graph.add(edge, to as usize, watch))?;
                }
            }
            level = level.end..space.len(store);
        }
        graph.heads.resize(space.len(store), 0);
        Ok(Some(graph))
    }

    #[inline]
    fn add(&mut self, edge: &Edge, to: usize, watch: &Watch) -> Result<(), Error> {
        if let Some(more) = (to + 1).checked_sub(self.heads.len()) {
            make_room(&mut self.heads, more, watch)?;
            self.heads.resize(to + 1, 0);
        }
        make_room(&mut self.moves, 1, watch)?;
        self.moves.push((edge.from, self.heads[to]));
        let count = self.moves.len();
        self.heads[to] = u32::try_from(count).map_err(|_| watch.give_up(Limit::Memory))?;
        if edge.cost != 1 {
            self.costs.extend_to(count, watch)?;
            self.costs.set(count - 1, encode(edge.cost), watch)?;
        }
        Ok(())
    }

    /// The least cost to one of the goals from each state where that is at most `within`. A state's
    /// parent is the next one on the way there.
    pub(crate) fn least_costs(
        &self,
        goals: &[usize],
        within: Option<u64>,
        watch: &Watch,
    ) -> Result<Labels, Error> {
        let mut labels = Labels::new(false);
        let mut open = OpenList::new();
        labels.extend_to(self.heads.len(), watch)?;
        for goal in goals.iter().map(|&goal| goal as Id) {
            labels.relax(goal, &Edge { from: NONE, cost: 0, priority: 0 }, watch)?;
            open.push(0, goal);
        }
        let mut taken = Vec::new();
        // The states that were offered a path whose cost does not fit.
        let mut overflowed = Vec::new();
        while open.len() > 0 {
            watch.check()?;
            open.pop_into(4 * GROUP, &mut taken);
            for to in taken.drain(..) {
                let Some(so_far) = labels.close(to) else { continue };
                let mut link = self.heads[to as usize];
                while let Some(position) = (link as usize).checked_sub(1) {
                    let from;
                    (from, link) = self.moves[position];
                    let Some(cost) = so_far.checked_add(encode(self.costs.get(position))) else {
                        overflowed.push(from);
                        continue;
                    };
                    let edge = Edge { from: to, cost, priority: cost };
                    if within.is_none_or(|most| cost <= most) && labels.relax(from, &edge, watch)? {
                        open.push(cost, from);
                    }
                }
            }
        }
        let is_lost =
            within.is_none() && overflowed.iter().any(|&id| labels.cost(id as usize).is_none());
        if is_lost { Err(Error::CostOverflow) } else { Ok(labels) }
    }
}

/// Swaps 0 and 1, which is its own inverse. So a cost of 1 need not be stored.
#[inline]
fn encode(cost: u64) -> u64 {
    if cost < 2 { 1 - cost } else { cost }
}
