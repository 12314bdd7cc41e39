//! The eight ways to step.

/// A move: one step to a neighbouring cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

impl Direction {
    /// In the order of their numbers, with the straight ones first.
    pub(crate) const ALL: [Self; 8] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::UpLeft,
        Self::UpRight,
        Self::DownLeft,
        Self::DownRight,
    ];

    /// How far it goes right, and down.
    #[inline]
    pub(crate) fn offset(self) -> [i16; 2] {
        [[0, -1], [0, 1], [-1, 0], [1, 0], [-1, -1], [1, -1], [-1, 1], [1, 1]][self as usize]
    }

    #[inline]
    pub(crate) fn is_diagonal(self) -> bool {
        self as u8 >= 4
    }

    /// The two straight steps that a diagonal one lies between.
    #[inline]
    pub(crate) fn sides(self) -> [Self; 2] {
        let [right, down] = self.offset();
        [
            if right < 0 { Self::Left } else { Self::Right },
            if down < 0 { Self::Up } else { Self::Down },
        ]
    }

    pub(crate) fn name(self) -> &'static str {
        ["UP", "DOWN", "LEFT", "RIGHT", "UP-LEFT", "UP-RIGHT", "DOWN-LEFT", "DOWN-RIGHT"]
            [self as usize]
    }

    /// The angle between two directions, in eighths of a full turn: from 0 to 4.
    #[inline]
    pub(crate) fn eighths_to(self, other: Self) -> u64 {
        const CLOCKWISE_FROM_UP: [u64; 8] = [0, 4, 6, 2, 7, 1, 5, 3];
        let angle = CLOCKWISE_FROM_UP[self as usize].abs_diff(CLOCKWISE_FROM_UP[other as usize]);
        angle.min(8 - angle)
    }
}
