//! What the player sees, and what each move turns it into.
//!
//! The graph keeps one of each set of equal states, but a move may lead to another of the set, with
//! other labels, and the player must see that one. Where it is a [`Renaming`] of a view that is
//! already known, the move carries the renaming; where it is not (a mirror image, say), it becomes
//! a view of its own. Sliding blocks thus need one view a node, not one for each lettering.

use std::collections::HashMap;

use itertools::Itertools;
use search_core::{Picture, Puzzle};
use search_runner::{Error, Watch};

use super::renaming::{Renaming, same_pieces};

/// The symmetries of a cube. A state that carries its history has no end of views.
const MOST_VIEWS_A_NODE: usize = 48;

/// Every view. The n-th is that of node n; further views of any node follow those.
pub(crate) struct Views {
    pub(super) all: Vec<View>,
    /// Whether some move had to lead to the view of an equal state, for want of room for its own.
    pub(super) has_stand_ins: bool,
}

pub(super) struct View {
    pub(super) node: usize,
    pub(super) look: Look,
    pub(super) moves: Vec<Step>,
}

#[derive(PartialEq)]
pub(super) struct Look {
    pub(super) label: String,
    pub(super) picture: Option<Picture>,
}

pub(super) struct Step {
    pub(super) label: String,
    pub(super) cost: u64,
    /// `None` for a move that leads beyond the cut.
    pub(super) to: Option<Arrival>,
}

pub(super) struct Arrival {
    pub(super) view: usize,
    /// The [`Renaming::order`] to apply to that view; empty for none.
    pub(super) order: Vec<usize>,
}

impl Views {
    /// Plays every move from the graph's states, and from each new view that those lead to.
    pub(crate) fn unfold<P: Puzzle>(
        puzzle: &P,
        nodes: &[&P::State],
        watch: &Watch,
    ) -> Result<Self, Error> {
        let mut unfolding = Unfolding {
            puzzle,
            nodes: nodes.iter().copied().zip(0..).collect(),
            states: Vec::new(),
            of_node: vec![Vec::new(); nodes.len()],
            views: Self { all: Vec::new(), has_stand_ins: false },
            keeps_pieces: false,
        };
        for (node, &state) in nodes.iter().enumerate() {
            watch.check()?;
            unfolding.add(node, state.clone(), unfolding.look(state));
        }
        unfolding.keeps_pieces = unfolding.views.all.iter().tuple_windows().all(|(a, b)| {
            let pictures = a.look.picture.as_ref().zip(b.look.picture.as_ref());
            pictures.is_some_and(|(a, b)| same_pieces(a, b))
        });
        let mut view = 0;
        while view < unfolding.states.len() {
            watch.check()?;
            unfolding.play(view);
            view += 1;
        }
        Ok(unfolding.views)
    }
}

struct Unfolding<'a, P: Puzzle> {
    puzzle: &'a P,
    nodes: HashMap<&'a P::State, usize>,
    /// By view.
    states: Vec<P::State>,
    of_node: Vec<Vec<usize>>,
    views: Views,
    /// Whether every picture has the same pieces, without which renamings cannot be chained.
    keeps_pieces: bool,
}

impl<P: Puzzle> Unfolding<'_, P> {
    fn look(&self, state: &P::State) -> Look {
        Look { label: self.puzzle.state_label(state), picture: self.puzzle.picture(state) }
    }

    fn add(&mut self, node: usize, state: P::State, look: Look) -> usize {
        let view = self.states.len();
        self.states.push(state);
        self.of_node[node].push(view);
        self.views.all.push(View { node, look, moves: Vec::new() });
        view
    }

    fn play(&mut self, view: usize) {
        for (step, next) in self.puzzle.successors(&self.states[view]) {
            let label = self.puzzle.move_label(&step);
            let cost = self.puzzle.cost(&self.states[view], &step).unwrap_or(1);
            let to = self.nodes.get(&next).copied().map(|node| self.arrive(node, next));
            self.views.all[view].moves.push(Step { label, cost, to });
        }
    }

    fn arrive(&mut self, node: usize, state: P::State) -> Arrival {
        let look = self.look(&state);
        let known = self.of_node[node].iter().find_map(|&view| {
            let same = self.views.all[view].look == look;
            let order = if same { Vec::new() } else { self.renaming(view, &state, &look)? };
            Some(Arrival { view, order })
        });
        known.unwrap_or_else(|| {
            let full = self.of_node[node].len() == MOST_VIEWS_A_NODE;
            self.views.has_stand_ins |= full;
            Arrival {
                view: if full { node } else { self.add(node, state, look) },
                order: Vec::new(),
            }
        })
    }

    /// The renaming that turns `view` into `state`, checked against all that the puzzle says of it.
    fn renaming(&self, view: usize, state: &P::State, look: &Look) -> Option<Vec<usize>> {
        let known = self.keeps_pieces.then_some(&self.views.all[view].look)?;
        let renaming = Renaming::between(known.picture.as_ref()?, look.picture.as_ref()?)?;
        let holds = renaming.of_state(&known.label) == look.label
            && self.offers(&self.states[view], |label| renaming.of_move(&label))
                == self.offers(state, |label| label);
        holds.then_some(renaming.order)
    }

    /// Each move's label and the node that it leads to, in no order of the puzzle's.
    fn offers(
        &self,
        state: &P::State,
        rename: impl Fn(String) -> String,
    ) -> HashMap<String, Option<&usize>> {
        let moves = self.puzzle.successors(state).into_iter();
        moves
            .map(|(step, next)| (rename(self.puzzle.move_label(&step)), self.nodes.get(&next)))
            .collect()
    }
}
