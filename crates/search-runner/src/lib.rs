//! The exact search engines of puzzle-search, with limits, progress and a conformance check.
