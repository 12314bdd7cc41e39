//! The command line of puzzle-search, for any puzzle.
