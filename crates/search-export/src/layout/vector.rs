//! Points and axis-aligned boxes in the plane, with `y` upwards.

use std::iter::Sum;
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vector {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

impl Vector {
    pub(crate) const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The n-th point of a sunflower spiral, whose points are about 1 apart.
    pub(crate) fn spiral(n: usize) -> Self {
        const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
        let (sin, cos) = (n as f64 * GOLDEN_ANGLE).sin_cos();
        Self::new(cos, sin) * (n as f64).sqrt()
    }

    pub(crate) fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The same direction at length 1; zero stays zero.
    pub(crate) fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-12))
    }

    /// A quarter turn anticlockwise.
    pub(crate) fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub(crate) fn lerp(self, other: Self, t: f64) -> Self {
        self + (other - self) * t
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Sum for Vector {
    fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
        vectors.fold(Self::default(), Add::add)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    pub(crate) centre: Vector,
    pub(crate) size: Vector,
}

impl Bounds {
    /// The smallest box that holds the points.
    pub(crate) fn around(points: impl IntoIterator<Item = Vector>) -> Self {
        let mut points = points.into_iter();
        let mut low = points.next().unwrap_or_default();
        let mut high = low;
        for Vector { x, y } in points {
            low = Vector::new(low.x.min(x), low.y.min(y));
            high = Vector::new(high.x.max(x), high.y.max(y));
        }
        Self { centre: low.lerp(high, 0.5), size: high - low }
    }

    pub(crate) fn grown(self, margin: f64) -> Self {
        Self { size: self.size + Vector::new(margin, margin) * 2.0, ..self }
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        let apart = self.centre - other.centre;
        let reach = (self.size + other.size) * 0.5;
        apart.x.abs() < reach.x && apart.y.abs() < reach.y
    }

    pub(crate) fn contains(self, point: Vector) -> bool {
        self.overlaps(Self { centre: point, size: Vector::default() })
    }
}
