//! A batch whose instances the puzzle's adapter has found itself, such as the levels of a collection.

use crate::error::Error;
use crate::request::Request;

type Load<'a, P> = Box<dyn Fn(usize, &Request<'_>) -> Result<P, Error> + Sync + 'a>;

/// The instances of one input, for [`Adapter::load_batch`](crate::Adapter::load_batch).
pub struct Batch<'a, P> {
    pub(crate) lines: Vec<u64>,
    pub(crate) load: Load<'a, P>,
    pub(crate) prints_costs_alone: bool,
}

impl<'a, P: 'a> Batch<'a, P> {
    /// `lines` has the line of each instance, for JSON and messages. `load` makes the instance with
    /// an index when its turn comes, so one that fails does not stop the others.
    pub fn new(
        lines: Vec<u64>,
        load: impl Fn(usize, &Request<'_>) -> Result<P, Error> + Sync + 'a,
    ) -> Self {
        Self { lines, load: Box::new(load), prints_costs_alone: false }
    }

    /// Has `solve` print one line an instance, its least cost, unless a flag asks for something else.
    #[must_use]
    pub fn printing_costs_alone(self) -> Self {
        Self { prints_costs_alone: true, ..self }
    }

    pub(crate) fn map<Q: 'a>(self, convert: fn(P) -> Q) -> Batch<'a, Q> {
        let Self { lines, load, prints_costs_alone } = self;
        let load: Load<'a, Q> = Box::new(move |index, request| load(index, request).map(convert));
        Batch { lines, load, prints_costs_alone }
    }
}
