//! State graphs for puzzle-search: petgraph, analysis, DOT, JSON and an HTML explorer.
