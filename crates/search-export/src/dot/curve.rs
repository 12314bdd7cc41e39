//! The line of a move: a cubic Bézier curve from the rim of one state to the rim of another.

use itertools::Itertools;

use crate::layout::{Bounds, Vector};

/// How far apart, in points, a curve is probed for what it runs into.
const PROBE_STEP: f64 = 8.0;
const MOST_PROBES: f64 = 400.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Curve(pub(super) [Vector; 4]);

impl Curve {
    /// From centre to centre, with its middle `bow` points to the left of the straight line.
    pub(super) fn bowed(from: Vector, to: Vector, bow: f64) -> Self {
        let aside = (to - from).unit().turned() * (bow * 4.0 / 3.0);
        Self([from, from.towards(to, 0.25) + aside, from.towards(to, 0.75) + aside, to])
    }

    /// A loop on the right of a state; each `nth` one is wider.
    pub(super) fn looped(state: Bounds, nth: usize) -> Self {
        let (x, y) = (state.size.x * 0.67 + 26.0 + 10.0 * nth as f64, 22.0 + 5.0 * nth as f64);
        let at = state.centre;
        Self([at, at + Vector::new(x, y), at + Vector::new(x, -y), at])
    }

    /// The blossom of the curve, from which both its points and its parts follow.
    fn blossom(self, [r, s, t]: [f64; 3]) -> Vector {
        let [a, b, c, d] = self.0;
        let (a, b, c) = (a.towards(b, r), b.towards(c, r), c.towards(d, r));
        a.towards(b, s).towards(b.towards(c, s), t)
    }

    pub(super) fn at(self, t: f64) -> Vector {
        self.blossom([t; 3])
    }

    /// The part outside both boxes, or the whole curve if the boxes leave none.
    pub(super) fn between(self, from: Bounds, to: Bounds) -> Self {
        let (s, t) = (self.rim(from, 0.0), self.rim(to, 1.0));
        if s >= t {
            return self;
        }
        Self([[s, s, s], [s, s, t], [s, t, t], [t, t, t]].map(|knots| self.blossom(knots)))
    }

    /// Where the curve leaves a box that holds its end `inside`, by bisection towards its middle.
    fn rim(self, state: Bounds, mut inside: f64) -> f64 {
        let mut outside = 0.5;
        for _ in 0..20 {
            let middle = f64::midpoint(inside, outside);
            *if state.contains(self.at(middle)) { &mut inside } else { &mut outside } = middle;
        }
        outside
    }

    /// Points all along the curve.
    pub(super) fn probes(self) -> impl Iterator<Item = Vector> + Clone {
        let length: f64 = self.0.iter().tuple_windows().map(|(&a, &b)| (b - a).length()).sum();
        let count = (length / PROBE_STEP).clamp(2.0, MOST_PROBES) as u32;
        (0..=count).map(move |n| self.at(f64::from(n) / f64::from(count)))
    }

    /// How many of the boxes it runs through.
    pub(super) fn hits(self, boxes: impl Iterator<Item = Bounds>) -> usize {
        let (hull, probes) = (Bounds::around(self.0), self.probes().collect_vec());
        let near = boxes.filter(|other| other.overlaps(hull));
        near.filter(|other| probes.iter().any(|&probe| other.contains(probe))).count()
    }
}
