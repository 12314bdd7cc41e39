//! Sokoban against a plain oracle, its reader against collections as people have them, and LURD.

mod answers;
mod oracle;
mod reading;
