//! The 16×16 squares at the bottom of the tree.

use super::table::{Entry, mix};

/// Word `j` holds rows `j`, `j + 4`, `j + 8` and `j + 12`, from its low end. The rows above and
/// below are then at the same place in the next words, which suits the kernel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Leaf(pub(super) [u64; 4]);

impl Leaf {
    pub(crate) fn from_rows(rows: [u16; 16]) -> Self {
        let mut leaf = Self::default();
        for (y, cells) in rows.into_iter().enumerate() {
            leaf.add_to_row(y, cells);
        }
        leaf
    }

    /// Bit `x` is column `x`.
    pub(crate) fn row(&self, y: usize) -> u16 {
        (self.0[y % 4] >> (y / 4 * 16)) as u16
    }

    /// Brings these cells of a row to life.
    pub(super) fn add_to_row(&mut self, y: usize, cells: u16) {
        self.0[y % 4] |= u64::from(cells) << (y / 4 * 16);
    }

    pub(super) fn population(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The live cells as `(x, y)`.
    pub(super) fn cells(self) -> impl Iterator<Item = (i64, i64)> {
        let (mut words, mut j) = (self.0, 0);
        std::iter::from_fn(move || {
            while j < 4 && words[j] == 0 {
                j += 1;
            }
            if j == 4 {
                return None;
            }
            let bit = i64::from(words[j].trailing_zeros());
            words[j] &= words[j] - 1;
            Some((bit % 16, bit / 16 * 4 + j as i64))
        })
    }

    /// The square in the middle of four.
    pub(super) fn centre([nw, ne, sw, se]: [&Self; 4]) -> Self {
        const LOW_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
        let between = |west: u64, east: u64| (west >> 8) & LOW_BYTES | (east & LOW_BYTES) << 8;
        Self(std::array::from_fn(|j| {
            between(nw.0[j], ne.0[j]) >> 32 | between(sw.0[j], se.0[j]) << 32
        }))
    }
}

impl Entry for Leaf {
    type Key = Self;

    #[inline(always)]
    fn new(key: Self) -> Self {
        key
    }

    #[inline(always)]
    fn key(&self) -> Self {
        *self
    }

    #[inline(always)]
    fn hash(Self([a, b, c, d]): Self) -> u64 {
        mix(mix(a, b), mix(c, d))
    }
}
