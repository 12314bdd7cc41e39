//! Sliding tiles from 2x2 to 10x10, for puzzle-search.
