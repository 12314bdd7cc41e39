//! The runner through its public interface, in one binary so that the engines are compiled once.

// Puzzles and oracles.
mod endless;
mod graph;
mod oracle;
mod shuffle;
mod subprocess;
mod textbook;
mod two_bit;

// Tests.
mod any_cost;
mod auto;
mod best;
mod census;
mod check;
mod closed_form;
mod closures;
mod conform;
mod costs;
mod disk;
mod distances;
mod engines;
mod facts;
mod generate;
mod hand_overs;
mod limits;
mod mistakes;
mod packing;
mod panics;
mod pathfinding_contract;
mod questions_at_limits;
mod solutions;
mod strategies;
mod symmetry;
mod tables;
