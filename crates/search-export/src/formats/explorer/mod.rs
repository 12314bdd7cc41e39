//! One self-contained HTML page, to play a puzzle and browse its graph.
//!
//! The page holds no rules. Moves, distances and layouts are all computed here, so the script in
//! `page/` only looks things up and draws them.

mod data;
pub(crate) mod html;
pub(crate) mod playable;
mod renaming;
mod searches;
mod views;
