//! The puzzle: from some places of a graph to others.

use std::sync::OnceLock;

use search_core::text::InputError;
use search_core::{Backwards, Codec, GoalLabel, Notation, Point, Puzzle, Written};

use crate::adjacency::{Adjacency, Move};
use crate::answers::read_leg;
use crate::edge_list::{Edge, EdgeList};
use crate::limits::{self, Reserve, UNLIMITED};
use crate::places::{Place, Places};

/// The cheapest way through a graph, from any of its starts to any of its goals.
#[derive(Clone, Debug)]
pub struct Route {
    pub(crate) places: Places,
    pub(crate) outgoing: Adjacency,
    /// The moves reversed, made when they are first needed. `None` if edges go both ways.
    incoming: Option<OnceLock<Adjacency>>,
    starts: Vec<Place>,
    pub(crate) goals: Vec<Place>,
    /// `None` in a graph without costs.
    pub(crate) decimals: Option<u8>,
    /// By place.
    pub(crate) estimates: Option<Vec<u64>>,
    /// By place.
    pub(crate) positions: Option<Vec<Point>>,
    pub(crate) notes: Vec<String>,
}

impl Route {
    /// Of parallel edges only the cheapest is kept, and an edge from a place to itself is dropped.
    /// If `from` is empty, the start is the place that the first edge leaves.
    ///
    /// # Panics
    ///
    /// It may, later too, if a place is from another list.
    pub fn new<E: From<InputError>>(
        list: EdgeList,
        from: &[Place],
        to: &[Place],
        reserve: Reserve<'_, E>,
    ) -> Result<Self, E> {
        let EdgeList { places, edges, decimals, is_directed, notes, .. } = list;
        if places.len() == 0 {
            return Err(InputError::new("a route needs at least one place").into());
        }
        let both_ways = edges.iter().flat_map(|&Edge { from, to, cost }| {
            [(from, Move { to, cost }), (to, Move { to: from, cost })]
                .into_iter()
                .take(if is_directed { 1 } else { 2 })
        });
        let outgoing = Adjacency::new(places.len(), both_ways, reserve)?;
        let first = edges.first().map_or(Place(0), |edge| edge.from);
        drop(edges);
        let mut is_new = limits::filled(true, places.len(), reserve)?;
        let mut starts = if from.is_empty() { vec![first] } else { from.to_vec() };
        starts.retain(|start| std::mem::take(&mut is_new[start.index()]));
        let mut goals = to.to_vec();
        goals.sort_unstable();
        goals.dedup();
        let outgoing = outgoing.simplified(reserve)?;
        let incoming = is_directed.then(OnceLock::new);
        Ok(Self {
            places,
            outgoing,
            incoming,
            starts,
            goals,
            decimals,
            estimates: None,
            positions: None,
            notes,
        })
    }

    /// What the user should know of how the edges and the estimates were read.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    fn incoming(&self) -> &Adjacency {
        let Some(incoming) = &self.incoming else { return &self.outgoing };
        incoming.get_or_init(|| {
            let reversed =
                self.outgoing.all().map(|(from, step)| (step.to, Move { to: from, ..step }));
            Adjacency::new(self.places.len(), reversed, UNLIMITED)
                .expect("there is no limit to meet")
        })
    }
}

impl Puzzle for Route {
    type State = Place;
    type Move = Move;

    fn start(&self) -> Place {
        self.starts[0]
    }

    fn starts(&self) -> Vec<Place> {
        self.starts.clone()
    }

    #[inline]
    fn moves(&self, &from: &Place, emit: &mut impl FnMut(Move, Place)) {
        self.outgoing.from(from).iter().for_each(|&step| emit(step, step.to));
    }

    #[inline]
    fn is_goal(&self, place: &Place) -> bool {
        self.goals.binary_search(place).is_ok()
    }

    fn rules_version(&self) -> Option<&str> {
        Some("route 1")
    }

    #[inline]
    fn cost(&self, _: &Place, step: &Move) -> Option<u64> {
        self.decimals.map(|_| step.cost)
    }

    fn cost_decimals(&self) -> u8 {
        self.decimals.unwrap_or(0)
    }

    #[inline]
    fn heuristic(&self, place: &Place) -> Option<u64> {
        self.estimates.as_ref().map(|estimates| estimates[place.index()])
    }

    fn state_label(&self, &place: &Place) -> String {
        self.places.name(place).to_owned()
    }

    fn move_label(&self, step: &Move) -> String {
        self.places.name(step.to).to_owned()
    }

    fn goal_label(&self) -> GoalLabel {
        let names: Vec<_> = self.goals.iter().map(|&goal| self.places.name(goal)).collect();
        match names.is_empty() {
            true => GoalLabel::NoGoal,
            false => GoalLabel::Text(format!("reach {}", names.join(" or "))),
        }
    }

    fn notations(&self) -> Vec<Notation<'_, Place, Move>> {
        vec![Notation::new("legs", |&here, text| {
            read_leg(&self.places, here, self.outgoing.from(here), self.cost_decimals(), text)
                .map(Written::Move)
        })]
    }

    fn position(&self, place: &Place) -> Option<Point> {
        self.positions.as_ref().map(|positions| positions[place.index()])
    }

    fn codec(&self) -> Option<impl Codec<Place>> {
        Some(self)
    }

    fn is_reversible(&self) -> bool {
        self.incoming.is_none()
    }

    fn backwards(&self) -> Option<impl Backwards<Place>> {
        Some(self)
    }
}

impl Codec<Place> for Route {
    fn max_code(&self) -> u64 {
        self.places.len() as u64 - 1
    }

    #[inline]
    fn encode(&self, place: &Place) -> u64 {
        place.0.into()
    }

    #[inline]
    fn decode(&self, code: u64) -> Place {
        Place(code as u32)
    }

    fn is_tested(&self) -> bool {
        true
    }
}

impl Backwards<Place> for Route {
    fn goals(&self) -> Vec<Place> {
        self.goals.clone()
    }

    fn predecessors(&self, &place: &Place, emit: &mut impl FnMut(Place)) {
        self.incoming().from(place).iter().for_each(|step| emit(step.to));
    }
}
