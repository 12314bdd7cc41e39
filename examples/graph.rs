//! A state graph through the library: `cargo run --example graph | dot -Tsvg > pots.svg`.

use std::error::Error;

use puzzle_search::Search;
use puzzle_search::export::{DotOptions, StateGraph, petgraph};
use puzzle_search::pots::Pots;

fn main() -> Result<(), Box<dyn Error>> {
    let pots = Pots::classic(3, 5, 4)?;
    let states = StateGraph::new(&Search::new(&pots))?.titled("pots 3 5 4");
    print!("{}", states.dot(&DotOptions::default())?);

    // It is an ordinary petgraph graph, so any algorithm runs on it.
    let components = petgraph::algo::tarjan_scc(states.graph());
    eprintln!("strongly connected components: {}", components.len());
    Ok(())
}
