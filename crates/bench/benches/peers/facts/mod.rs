//! Hard puzzles as people write them, with the facts that they would state, beside pathfinding's best.

mod fifteen;
mod pegs;
mod rubik;
mod topspin;
mod workloads;

pub(crate) use workloads::workloads;
