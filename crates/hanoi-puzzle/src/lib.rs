//! The Tower of Hanoi on three or more pegs, for puzzle-search.
