//! Rush Hour and Klotski, for puzzle-search.
