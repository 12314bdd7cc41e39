//! The edges of a graph as its file lists them, with every cost at one number of decimals.

use search_core::text::InputError;

use crate::limits::{self, MAX_EDGES, Reserve};
use crate::lines::{at_line, quoted};
use crate::number::Number;
use crate::places::{Place, Places};
use crate::spelling::folded;

/// As names, these would make `1 -> 2` an edge from `1` to `->` that costs 2, or a maze a list of edges.
const SIGNS: [&str; 9] = ["-", "--", "->", "-->", "<->", "=>", "→", "#", "."];

/// One line of an [`EdgeList`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edge {
    /// The first place on the line.
    pub from: Place,
    /// The second.
    pub to: Place,
    /// In units of the list's [last decimal](EdgeList::cost_decimals); 1 in a list without costs.
    pub cost: u64,
}

/// A graph as it was given: parse a string, [`read`](Self::read) a file, or fill a [new](Self::new) list.
#[derive(Clone, Debug)]
pub struct EdgeList {
    pub(crate) places: Places,
    pub(crate) edges: Vec<Edge>,
    /// `None` in a list without costs.
    pub(crate) decimals: Option<u8>,
    pub(crate) is_directed: bool,
    /// Whether its file gave each edge a direction.
    pub(crate) has_own_directions: bool,
    pub(crate) notes: Vec<String>,
}

impl EdgeList {
    /// The same list, with each edge going one way only, unless a column of its file says that it
    /// goes both ways.
    #[must_use]
    pub fn directed(self) -> Self {
        Self { is_directed: self.is_directed || !self.has_own_directions, ..self }
    }

    /// The edges, in the order of their lines.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// The most decimals that a cost has.
    pub fn cost_decimals(&self) -> u8 {
        self.decimals.unwrap_or(0)
    }

    /// What the user should know of how the file was read.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// A place's name.
    pub fn name(&self, place: Place) -> &str {
        self.places.name(place)
    }

    /// The place with this name, or else the only one that is spelled alike, as in another case.
    pub fn place(&self, name: &str) -> Result<Place, InputError> {
        let places = &self.places;
        let name = name.trim();
        let mut alike = places.all().filter(|&place| folded(places.name(place)).eq(folded(name)));
        let found = places.get(name).or_else(|| alike.next().filter(|_| alike.next().is_none()));
        found.ok_or_else(|| {
            let some: Vec<_> =
                places.all().take(3).map(|place| quoted(places.name(place))).collect();
            InputError::new(format!(
                "no place is named {}; the list begins with {}",
                quoted(name),
                some.join(", ")
            ))
        })
    }

    /// A list to fill with [`add_place`](Self::add_place) and [`add_edge`](Self::add_edge). Its
    /// costs have this many decimals; with `None`, every edge counts as one move.
    ///
    /// ```
    /// use route_puzzle::{EdgeList, UNLIMITED};
    ///
    /// let mut list = EdgeList::new(Some(1)).directed();
    /// let home = list.add_place("Home", UNLIMITED)?;
    /// let mill = list.add_place("Mill", UNLIMITED)?;
    /// list.add_edge(home, mill, 25, UNLIMITED)?; // costs 2.5
    /// # Ok::<(), search_core::text::InputError>(())
    /// ```
    pub fn new(decimals: Option<u8>) -> Self {
        let places = Places::new();
        Self {
            places,
            edges: Vec::new(),
            decimals,
            is_directed: false,
            has_own_directions: false,
            notes: Vec::new(),
        }
    }

    /// The place with exactly this name, which is added if it is new.
    #[inline]
    pub fn add_place<E: From<InputError>>(
        &mut self,
        name: &str,
        reserve: Reserve<'_, E>,
    ) -> Result<Place, E> {
        if name.is_empty() || name.contains(char::is_control) {
            let fault = "is no name: it is empty, or holds a tab or another control character";
            return Err(InputError::new(format!("{} {fault}", quoted(name))).into());
        }
        self.places.get(name).map_or_else(|| self.places.add(name, reserve), Ok)
    }

    /// Adds an edge. Its cost is in units of the list's last decimal, and 1 in a list without costs.
    #[inline]
    pub fn add_edge<E: From<InputError>>(
        &mut self,
        from: Place,
        to: Place,
        cost: u64,
        reserve: Reserve<'_, E>,
    ) -> Result<(), E> {
        let fault = if self.edges.len() == MAX_EDGES {
            format!("a list may have {MAX_EDGES} edges at most")
        } else if self.decimals.is_none() && cost != 1 {
            format!("in a list without costs an edge counts 1, not {cost}")
        } else {
            return limits::push(&mut self.edges, Edge { from, to, cost }, reserve);
        };
        Err(InputError::new(fault).into())
    }

    /// The place with this name, which is added if it is new.
    #[inline]
    pub(crate) fn intern<E: From<InputError>>(
        &mut self,
        name: &str,
        line: u64,
        reserve: Reserve<'_, E>,
    ) -> Result<Place, E> {
        if let Some(place) = self.places.get(name) {
            return Ok(place);
        }
        // Two names that differ only in bytes that could not be decoded would become one place.
        let fault = match name.chars().find(|&c| c.is_control() || c == char::REPLACEMENT_CHARACTER)
        {
            None if SIGNS.contains(&name) => {
                "is no name; write an edge as A,B or A,B,3, and give a maze to `puzzle grid`"
            }
            None => return self.places.add(name, reserve),
            Some(char::REPLACEMENT_CHARACTER) => "is not UTF-8; save the file as UTF-8",
            Some(_) => "holds a tab or another control character",
        };
        Err(at_line(line, format!("{} {fault}", quoted(name))).into())
    }

    #[inline]
    pub(crate) fn push<E: From<InputError>>(
        &mut self,
        [from, to]: [Place; 2],
        cost: Number,
        line: u64,
        reserve: Reserve<'_, E>,
    ) -> Result<(), E> {
        let old = self.cost_decimals();
        let decimals = self.cost_decimals().max(cost.decimals);
        let too_fine = || {
            at_line(
                line,
                format!(
                    "the costs are too large to be summed exactly to {decimals} decimals; round them"
                ),
            )
        };
        if decimals > old {
            self.decimals = Some(decimals);
            for edge in &mut self.edges {
                edge.cost = Number { units: edge.cost, decimals: old }
                    .units_at(decimals)
                    .ok_or_else(too_fine)?;
            }
        }
        let cost = cost.units_at(decimals).ok_or_else(too_fine)?;
        self.add_edge(from, to, cost, reserve)
    }
}
