//! The line of a move: a cubic Bézier curve from the border of one state to the border of another.

use itertools::Itertools;

use crate::layout::vector::{Bounds, Vector};

/// The distance, in points, between the samples that are tested for collisions.
const SAMPLE_STEP: f64 = 8.0;
const MAX_SAMPLES: f64 = 400.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Curve(pub(super) [Vector; 4]);

impl Curve {
    /// From centre to centre, with its middle `bend` points to the left of the straight line.
    pub(super) fn bent(from: Vector, to: Vector, bend: f64) -> Self {
        let aside = (to - from).unit().perpendicular() * (bend * 4.0 / 3.0);
        Self([from, from.lerp(to, 0.25) + aside, from.lerp(to, 0.75) + aside, to])
    }

    /// A loop on the right of a state, wide enough to hold `inner` others.
    pub(super) fn self_loop(state: Bounds, inner: f64) -> Self {
        let x = state.size.x * 0.67 + 26.0 + 10.0 * inner;
        let y = 22.0 + 5.0 * inner;
        let at = state.centre;
        Self([at, at + Vector::new(x, y), at + Vector::new(x, -y), at])
    }

    /// The curve's blossom (polar form), which gives both its points and its sub-curves.
    fn blossom(self, [r, s, t]: [f64; 3]) -> Vector {
        let [a, b, c, d] = self.0;
        let [a, b, c] = [a.lerp(b, r), b.lerp(c, r), c.lerp(d, r)];
        a.lerp(b, s).lerp(b.lerp(c, s), t)
    }

    pub(super) fn at(self, t: f64) -> Vector {
        self.blossom([t; 3])
    }

    /// The part outside both boxes, or the whole curve if the boxes leave none.
    pub(super) fn between(self, from: Bounds, to: Bounds) -> Self {
        let s = self.exit(from, 0.0);
        let t = self.exit(to, 1.0);
        if s >= t {
            return self;
        }
        Self([[s, s, s], [s, s, t], [s, t, t], [t, t, t]].map(|knots| self.blossom(knots)))
    }

    /// Where the curve leaves a box that holds its end `inside`, by bisection towards its middle.
    fn exit(self, state: Bounds, mut inside: f64) -> f64 {
        let mut outside = 0.5;
        for _ in 0..20 {
            let middle = f64::midpoint(inside, outside);
            *if state.contains(self.at(middle)) { &mut inside } else { &mut outside } = middle;
        }
        outside
    }

    /// Points all along the curve.
    pub(super) fn samples(self) -> impl Iterator<Item = Vector> + Clone {
        let length: f64 = self.0.iter().tuple_windows().map(|(&a, &b)| (b - a).length()).sum();
        let count = (length / SAMPLE_STEP).clamp(2.0, MAX_SAMPLES) as u32;
        (0..=count).map(move |n| self.at(f64::from(n) / f64::from(count)))
    }

    /// How many of the boxes it crosses.
    pub(super) fn hits(self, boxes: impl Iterator<Item = Bounds>) -> usize {
        let hull = Bounds::around(self.0);
        let samples = self.samples().collect_vec();
        let near = boxes.filter(|other| other.overlaps(hull));
        near.filter(|other| samples.iter().any(|&point| other.contains(point))).count()
    }
}
