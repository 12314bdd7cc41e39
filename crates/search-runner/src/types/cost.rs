//! Costs of any type that can be added and compared.

use std::fmt::Debug;
use std::time::Duration;

/// What [`Search::solve_by`](crate::Search::solve_by) can minimise: an integer, a float, a
/// `Duration`, or a tuple of up to four of these, in which the first part matters most.
///
/// In a type of your own, adding one cost to two others must keep their order.
///
/// ```
/// use search_runner::Cost;
///
/// assert_eq!(Cost::checked_add((1_u8, 0.5), (2, 0.25)), Some((3, 0.75)));
/// assert_eq!(Cost::checked_add((255_u8, 0.5), (2, 0.25)), None);
/// ```
pub trait Cost: Copy + PartialOrd + Debug + Send + Sync {
    /// The cost of no moves.
    const ZERO: Self;

    /// The sum, or `None` if it overflows.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// Whether it is greater than `other` by more than rounding can explain.
    fn exceeds(self, other: Self) -> bool {
        self > other
    }
}

macro_rules! exact {
    ($zero:expr => $($type:ty)*) => {$(
        impl Cost for $type {
            const ZERO: Self = $zero;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                <$type>::checked_add(self, other)
            }
        }
    )*};
}

exact!(0 => u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
exact!(Duration::ZERO => Duration);

macro_rules! float {
    ($($type:ty)*) => {$(
        /// Infinity is a cost like any other, but finite costs that add up to it overflow.
        impl Cost for $type {
            const ZERO: Self = 0.0;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                let sum = self + other;
                (sum.is_finite() || sum == self || sum == other).then_some(sum)
            }

            fn exceeds(self, other: Self) -> bool {
                self > other * (1.0 + <$type>::EPSILON.sqrt())
            }
        }
    )*};
}

float!(f32 f64);

macro_rules! tuple {
    ($($part:ident $index:tt)*) => {
        impl<$($part: Cost),*> Cost for ($($part,)*) {
            const ZERO: Self = ($($part::ZERO,)*);

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(($(self.$index.checked_add(other.$index)?,)*))
            }

            fn exceeds(self, other: Self) -> bool {
                $(if self.$index.exceeds(other.$index) || other.$index.exceeds(self.$index) {
                    return self.$index > other.$index;
                })*
                false
            }
        }
    };
}

tuple!(A 0 B 1);
tuple!(A 0 B 1 C 2);
tuple!(A 0 B 1 C 2 D 3);

/// Whether a cost is zero or more, with no NaN in any part.
#[inline]
pub(crate) fn is_valid<C: Cost>(cost: C) -> bool {
    cost >= C::ZERO && cost.partial_cmp(&cost).is_some()
}
