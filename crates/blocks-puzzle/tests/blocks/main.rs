//! Rush Hour and Klotski through their public interface.

mod notation;
mod oracle;
mod picture;
mod rules;

use blocks_puzzle::Metric;

const METRICS: [Metric; 3] = [Metric::Piece, Metric::Slide, Metric::Step];
const CLASSIC: &str = "BAAC/BAAC/DEEF/DGHF/I..J";
const JAM: &str = "..B.CC/..B.../AAB.../DDD..E/.....E/.....E";
/// Walls, look-alike corners and a hero that is no rectangle.
const CORNERS: &str = "AA.BB/A..B./CC.x./C...D";
