//! Drives the binary, the examples and the manual from outside. It is one test program, because
//! each would be linked apart.

mod answers;
mod batch;
mod cases;
mod closed_forms;
mod faults;
mod forms;
mod grid;
mod imports;
mod judge;
mod limits;
mod manual;
mod permute;
mod questions;
mod release;
mod route;
mod run;
mod setting;
mod sheets;
mod sokoban;
mod spill;
mod strategies;
mod structure;
#[path = "../support/mod.rs"]
mod support;
mod table;
mod terminal;
mod usage;
