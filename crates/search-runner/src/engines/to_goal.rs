//! Each state's least cost to a goal, where there is no way back: it records every move that can be
//! reached, and runs Dijkstra's algorithm over them backwards.

use super::labels::{Labels, Sources};
use super::open_list::OpenList;
use crate::runtime::Watch;
use crate::store::{Edge, Filter, GROUP, Id, NONE, Numbers, Parent, Round, Source, Space, StoreId};
use crate::types::{Error, Limit};

/// The parents of a task, where several threads share a round.
const TASK: usize = 4 * GROUP;

/// The moves of a graph, by the state that they lead to.
#[derive(Default)]
pub(crate) struct Reversed {
    /// The state that each leaves from.
    moves: Sources,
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
    ) -> Result<Option<Self>, Error> {
        let context = space.context();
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
                    for (&to, edge) in found.ids.iter().zip(&found.edges) {
                        graph.add(edge, to as usize, watch)?;
                    }
                }
            }
            level = level.end..space.len(store);
        }
        graph.moves.extend_to(space.len(store), watch)?;
        Ok(Some(graph))
    }

    #[inline]
    fn add(&mut self, edge: &Edge, to: usize, watch: &Watch) -> Result<(), Error> {
        self.moves.extend_to(to + 1, watch)?;
        let count = self.moves.add(to, edge.from, watch)?;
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
        labels.extend_to(self.moves.states(), watch)?;
        for goal in goals.iter().map(|&goal| goal as Id) {
            labels.relax(goal, &Edge { from: NONE, cost: 0, priority: 0 }, watch)?;
            open.push(0, goal);
        }
        // The states that were offered a path whose cost does not fit.
        let mut overflowed = Vec::new();
        let mut pacer = watch.pacer();
        while let Some(to) = open.pop() {
            let Some(so_far) = labels.close(to) else { continue };
            pacer.tick()?;
            for (position, from) in self.moves.of(to as usize) {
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
