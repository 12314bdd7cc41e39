//! The cheapest route through any weighted graph, read from a list of its edges.
//!
//! Decimal costs become whole numbers of their smallest digit, so their sums are exact. A list may
//! be far larger than other instances, so it is read as a stream, under the caller's limits.
//!
//! ```
//! use route_puzzle::{EdgeList, Route, UNLIMITED};
//! use search_core::{Decimal, Puzzle};
//! use search_runner::Search;
//!
//! let list: EdgeList = "from,to,km\nA,B,0.1\nB,C,0.2\nA,C,0.35".parse()?;
//! let (from, to) = (list.place("A")?, list.place("C")?);
//! let route = Route::new(list, &[from], &[to], UNLIMITED)?;
//! let solution = Search::new(&route).solve()?.solved().unwrap();
//! assert_eq!(route.move_label(&solution.moves[0]), "B");
//! assert_eq!(Decimal::new(solution.cost, route.cost_decimals()).to_string(), "0.3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adjacency;
mod answers;
mod by_place;
mod dimacs;
mod direction;
mod edge_list;
mod estimates;
mod limits;
mod lines;
mod notation;
mod number;
mod places;
mod positions;
mod rules;
mod spelling;
mod table;

pub use adjacency::Move;
pub use edge_list::{Edge, EdgeList};
pub use limits::{Reserve, UNLIMITED};
pub use places::Place;
pub use rules::Route;
pub use table::{Columns, Format, Separator};
