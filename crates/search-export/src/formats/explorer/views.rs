//! What the player sees in each state, and what each move turns that into.
//!
//! The graph keeps one of each set of equal states, but a move may lead to another of the set, with
//! other labels, and the player must see that one. If it is a [`Renaming`] of a known view, the move
//! carries the renaming. If not (a mirror image, say), it becomes a view of its own. So sliding
//! blocks need one view for each node, not one for each way to letter the pieces.

use std::cell::Cell;
use std::collections::HashMap;

use petgraph::graph::NodeIndex;
use search_core::{Gesture, Picture};
use search_runner::Error;

use crate::formats::explorer::playable::{BoxedState, DynState, Playable};
use crate::formats::explorer::renaming::{Renaming, same_pieces};
use crate::limits;
use crate::model::graph::LabelledGraph;

/// Enough for the symmetries of a cube. Without a limit, a state that records its history would
/// have endless views.
const MAX_VIEWS_PER_NODE: usize = 48;

pub(super) struct View {
    pub(super) node: NodeIndex,
    pub(super) label: String,
    pub(super) picture: Option<Picture>,
    pub(super) moves: Vec<Move>,
}

pub(super) struct Move {
    pub(super) label: String,
    pub(super) cost: u64,
    pub(super) gestures: Vec<Gesture>,
    /// `None` for a move to a state that the depth limit left out.
    pub(super) target: Option<Target>,
}

pub(super) struct Target {
    pub(super) node: NodeIndex,
    pub(super) view: usize,
    /// The [`Renaming::order`] to apply to that view; empty for none.
    pub(super) order: Vec<usize>,
}

/// Yields every view in order, one at a time. View `n` is that of node `n`, and the extra views
/// follow those, in the order that moves lead to them.
pub(super) struct Views<'a> {
    graph: LabelledGraph<'a>,
    puzzle: &'a dyn Playable,
    next: usize,
    /// The node and the state of each extra view.
    extra: Vec<(NodeIndex, BoxedState<'a>)>,
    extra_by_node: HashMap<NodeIndex, Vec<usize>>,
    /// Whether every picture has the same pieces, once that has been asked. Without it, renamings
    /// cannot be composed.
    can_rename: Cell<Option<bool>>,
    /// Whether a move had to lead to the view of an equal state, because its node had too many.
    pub(super) has_stand_ins: bool,
}

impl<'a> Views<'a> {
    pub(super) fn new(graph: LabelledGraph<'a>, puzzle: &'a dyn Playable) -> Self {
        Self {
            graph,
            puzzle,
            next: 0,
            extra: Vec::new(),
            extra_by_node: HashMap::new(),
            can_rename: Cell::new(None),
            has_stand_ins: false,
        }
    }

    /// The node of each extra view found so far.
    pub(super) fn extra_nodes(&self) -> impl Iterator<Item = usize> {
        self.extra.iter().map(|(node, _)| node.index())
    }

    fn len(&self) -> usize {
        self.graph.node_count() + self.extra.len()
    }

    /// Calls `read` with a view's node and state.
    fn with_state<T>(
        &self,
        view: usize,
        read: impl FnOnce(NodeIndex, &dyn DynState<'a>) -> T,
    ) -> T {
        match view.checked_sub(self.graph.node_count()).map(|n| &self.extra[n]) {
            Some((node, state)) => read(*node, &**state),
            None => read(NodeIndex::new(view), &*self.puzzle.state(NodeIndex::new(view))),
        }
    }

    fn expand(&mut self, index: usize) -> Result<View, Error> {
        self.graph.watch.check()?;
        let (mut view, successors) = self.with_state(index, |node, state| {
            let view = View { node, label: state.label(), picture: state.picture(), moves: vec![] };
            (view, state.successors())
        });
        for next in successors? {
            let target = next.state.node().map(|node| self.find_or_add(node, next.state));
            view.moves.push(Move {
                label: next.label,
                cost: next.cost,
                gestures: next.gestures,
                target: target.transpose()?,
            });
        }
        Ok(view)
    }

    /// The view that shows `state`, which is equal to the state of `node`.
    fn find_or_add(&mut self, node: NodeIndex, state: BoxedState<'a>) -> Result<Target, Error> {
        let extra = self.extra_by_node.get(&node).map_or(&[][..], Vec::as_slice);
        for &view in [node.index()].iter().chain(extra) {
            if let Some(order) = self.with_state(view, |_, known| self.renaming(known, &*state))? {
                return Ok(Target { node, view, order });
            }
        }
        let mut view = node.index();
        if 1 + extra.len() == MAX_VIEWS_PER_NODE {
            self.has_stand_ins = true;
        } else {
            view = self.len();
            limits::push(&mut self.extra, (node, state), self.graph.watch)?;
            self.extra_by_node.entry(node).or_default().push(view);
        }
        Ok(Target { node, view, order: Vec::new() })
    }

    /// The [`Target::order`] that turns `known` into `state`, if one gives its label and its moves.
    fn renaming(
        &self,
        known: &dyn DynState<'a>,
        state: &dyn DynState<'a>,
    ) -> Result<Option<Vec<usize>>, Error> {
        let [known_label, label] = [known.label(), state.label()];
        if known_label == label {
            return Ok(Some(Vec::new()));
        }
        let Some((before, after)) = known.picture().zip(state.picture()) else { return Ok(None) };
        let Some(renaming) = Renaming::between(&before, &after) else { return Ok(None) };
        let holds = self.can_rename(&before)?
            && renaming.of_state(&known_label) == label
            && targets_by_label(known, &|label| renaming.of_move(&label))?
                == targets_by_label(state, &|label| label)?;
        Ok(holds.then_some(renaming.order))
    }

    fn can_rename(&self, any: &Picture) -> Result<bool, Error> {
        if let Some(known) = self.can_rename.get() {
            return Ok(known);
        }
        let mut are_alike = true;
        for node in self.graph.node_indices() {
            self.graph.watch.check()?;
            are_alike &=
                self.graph.labels.picture(node).is_some_and(|other| same_pieces(any, &other));
        }
        self.can_rename.set(Some(are_alike));
        Ok(are_alike)
    }
}

impl Iterator for Views<'_> {
    type Item = Result<View, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        (self.next < self.len()).then(|| {
            self.next += 1;
            self.expand(self.next - 1)
        })
    }
}

/// The node that each move leads to, by the move's label.
fn targets_by_label(
    state: &dyn DynState<'_>,
    rename: &dyn Fn(String) -> String,
) -> Result<HashMap<String, Option<NodeIndex>>, Error> {
    Ok(state
        .successors()?
        .into_iter()
        .map(|next| (rename(next.label), next.state.node()))
        .collect())
}
