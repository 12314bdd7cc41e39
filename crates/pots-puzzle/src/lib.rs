//! Water pots (POJ 3414) and the whole jug family, for puzzle-search.
