//! A census in two bits a code and no queue, for a codec that plays moves on codes.
//!
//! Each level is read off the bitmap in the order of the codes, so that neighbouring codes are played
//! together. Once few states are left, it is quicker to ask each of those whether it has a neighbour
//! that has been seen (Beamer and others, "Direction-optimizing breadth-first search", 2012). That is
//! why every code must be a state, and every move reversible.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::runtime::{Context, Watch, map_pieces, zeroed};
use crate::types::Error;

/// The words of a chunk. Only the chunks that hold part of a level are read, so that a narrow level
/// of a large puzzle is quick.
const CHUNK: usize = 64;
/// About this many successors are asked for at once, so that they stay in the cache.
const BATCH: usize = 1 << 14;
/// The unseen states are expanded in place of the frontier if they are under this many times as many.
const LOOK_BACK: u64 = 2;

/// [`Codec::successors`](search_core::Codec::successors).
pub(crate) type CodeMoves<'a> = &'a (dyn Fn(&[u64], &mut Vec<u64>) + Sync);

/// A bit of `seen` and one of `marked` for each of 64 codes.
///
/// | | seen | marked |
/// |---|---|---|
/// | an earlier level | yes | no |
/// | the frontier | yes | yes |
/// | the next level | no | yes |
type Word = [AtomicU64; 2];
const SEEN: usize = 0;
const MARKED: usize = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    FromFrontier,
    FromUnseen,
}

pub(crate) struct TwoBitLevels<'a> {
    play: CodeMoves<'a>,
    /// How many moves each state has.
    moves: usize,
    codes: u64,
    words: Vec<Word>,
    /// By chunk, whether it holds part of the next level.
    is_touched: Vec<AtomicBool>,
    /// The chunks that hold the frontier, in order.
    frontier: Vec<usize>,
    width: u64,
    unseen: u64,
    /// Whether several threads may mark one word at once. That makes a mark several times slower.
    is_shared: bool,
}

/// The memory that this many codes take.
pub(crate) fn bytes_for(codes: u64) -> u64 {
    codes / 4 + codes / 128
}

#[inline]
fn word_and_bit(code: u64) -> (usize, u64) {
    ((code / 64) as usize, 1 << (code % 64))
}

impl<'a> TwoBitLevels<'a> {
    /// With the starts as its frontier.
    pub(crate) fn new(
        codes: u64,
        moves: usize,
        play: CodeMoves<'a>,
        starts: &[u64],
        watch: &Watch,
    ) -> Result<Self, Error> {
        let words: Vec<Word> = zeroed(codes.div_ceil(64) as usize, watch)?;
        let is_touched = zeroed(words.len().div_ceil(CHUNK), watch)?;
        // The bits past the last code count as an earlier level.
        let (last, bit) = word_and_bit(codes - 1);
        words[last][SEEN].store(!(bit | (bit - 1)), Relaxed);
        let mut levels = Self {
            play,
            moves,
            codes,
            words,
            is_touched,
            frontier: Vec::new(),
            width: 0,
            unseen: codes,
            is_shared: false,
        };
        let mut touched = Vec::new();
        starts.iter().for_each(|&start| levels.mark(start, &mut touched));
        levels.settle(touched, watch)?;
        Ok(levels)
    }

    /// Adds the width of each level to `by_depth`, as soon as it is complete.
    pub(crate) fn count(
        mut self,
        by_depth: &mut Vec<u64>,
        context: &Context<'_>,
    ) -> Result<(), Error> {
        while self.width > 0 {
            by_depth.push(self.width);
            context.watch.prove(by_depth.len() as u64);
            self.advance(context)?;
        }
        Ok(())
    }

    /// Makes the next level the frontier.
    fn advance(&mut self, context: &Context<'_>) -> Result<(), Error> {
        let looks_back = self.unseen / LOOK_BACK < self.width;
        let direction = if looks_back { Direction::FromUnseen } else { Direction::FromFrontier };
        let threads = context.threads_for(self.width as usize);
        // An unseen state is marked only by the thread that has its chunk.
        self.is_shared = threads > 1 && !looks_back;
        let all = Vec::from_iter(0..if looks_back { self.is_touched.len() } else { 0 });
        let chunks = if looks_back { &all } else { &self.frontier };
        let expand = |piece| self.expand(&chunks[piece], direction, &context.watch);
        let touched =
            context.on_threads(threads, || map_pieces(0..chunks.len(), threads, &expand))?;
        context.watch.add_expanded(if looks_back { self.unseen } else { self.width });
        self.settle(touched.concat(), &context.watch)
    }

    fn chunk(&self, chunk: usize) -> &[Word] {
        &self.words[chunk * CHUNK..self.words.len().min((chunk + 1) * CHUNK)]
    }

    /// Marks the part of the next level that these chunks lead to, and gives the chunks that it lies in.
    fn expand(
        &self,
        chunks: &[usize],
        direction: Direction,
        watch: &Watch,
    ) -> Result<Vec<usize>, Error> {
        let mut touched = Vec::new();
        let mut codes = Vec::new();
        let mut successors = Vec::new();
        let mut flush = |codes: &mut Vec<u64>| {
            (self.play)(codes, &mut successors);
            if successors.len() != codes.len() * self.moves {
                return Err(WRONG_SUCCESSORS);
            }
            match direction {
                Direction::FromFrontier => self.mark_unseen(&mut successors, &mut touched)?,
                Direction::FromUnseen => self.mark_beside_seen(codes, &successors, &mut touched)?,
            }
            codes.clear();
            watch.check()
        };
        for &chunk in chunks {
            watch.poll()?;
            for (index, word) in (chunk * CHUNK..).zip(self.chunk(chunk)) {
                let seen = word[SEEN].load(Relaxed);
                let mut bits = if direction == Direction::FromUnseen {
                    !seen
                } else {
                    seen & word[MARKED].load(Relaxed)
                };
                // Each step takes the lowest bit that is set.
                while bits != 0 {
                    codes.push(index as u64 * 64 + u64::from(bits.trailing_zeros()));
                    bits &= bits - 1;
                }
                if codes.len() * self.moves >= BATCH {
                    flush(&mut codes)?;
                }
            }
        }
        if !codes.is_empty() {
            flush(&mut codes)?;
        }
        Ok(touched)
    }

    /// Most successors are known, and which ones cannot be predicted. So a loop without a branch first
    /// moves the others to the front.
    fn mark_unseen(&self, successors: &mut [u64], touched: &mut Vec<usize>) -> Result<(), Error> {
        let words = &self.words[..];
        let mut kept = 0;
        for index in 0..successors.len() {
            let code = successors[index];
            let (word, bit) = word_and_bit(code);
            let Some(word) = words.get(word) else { return Err(WRONG_SUCCESSORS) };
            let known = word[SEEN].load(Relaxed) | word[MARKED].load(Relaxed);
            successors[kept] = code;
            kept += usize::from(known & bit == 0);
        }
        successors[..kept].iter().for_each(|&code| self.mark(code, touched));
        Ok(())
    }

    /// A seen neighbour of an unseen state can only be in the frontier. Each move is looked at only for
    /// the states that the earlier moves have left open.
    fn mark_beside_seen(
        &self,
        codes: &[u64],
        successors: &[u64],
        touched: &mut Vec<usize>,
    ) -> Result<(), Error> {
        let words = &self.words[..];
        let mut open = Vec::from_iter(0..codes.len());
        for successors in successors.chunks_exact(codes.len()) {
            let mut kept = 0;
            for index in 0..open.len() {
                let (word, bit) = word_and_bit(successors[open[index]]);
                let Some(word) = words.get(word) else { return Err(WRONG_SUCCESSORS) };
                open[kept] = open[index];
                kept += usize::from(word[SEEN].load(Relaxed) & bit == 0);
            }
            open.truncate(kept);
        }
        let mut open = open.into_iter().peekable();
        let found = (0..codes.len()).filter(|index| open.next_if_eq(index).is_none());
        found.for_each(|index| self.mark(codes[index], touched));
        Ok(())
    }

    #[inline]
    fn mark(&self, code: u64, touched: &mut Vec<usize>) {
        let (word, bit) = word_and_bit(code);
        let marked = &self.words[word][MARKED];
        if self.is_shared {
            marked.fetch_or(bit, Relaxed);
        } else {
            marked.store(marked.load(Relaxed) | bit, Relaxed);
        }
        let is_touched = &self.is_touched[word / CHUNK];
        if !is_touched.load(Relaxed) && !is_touched.swap(true, Relaxed) {
            touched.push(word / CHUNK);
        }
    }

    /// Retires the frontier, and puts the marked states of the touched chunks in its place.
    fn settle(&mut self, mut touched: Vec<usize>, watch: &Watch) -> Result<(), Error> {
        let untouched =
            self.frontier.iter().filter(|&&chunk| !self.is_touched[chunk].load(Relaxed));
        touched.sort_unstable();
        let mut width = 0;
        for &chunk in untouched.chain(&touched) {
            watch.poll()?;
            for word in self.chunk(chunk) {
                let seen = word[SEEN].load(Relaxed);
                let new = word[MARKED].load(Relaxed) & !seen;
                word[SEEN].store(seen | new, Relaxed);
                word[MARKED].store(new, Relaxed);
                width += u64::from(new.count_ones());
            }
        }
        touched.iter().for_each(|&chunk| self.is_touched[chunk].store(false, Relaxed));
        self.frontier = touched;
        self.width = width;
        debug_assert!(width <= self.unseen, "a state was counted twice");
        self.unseen -= width;
        watch.set_visited(self.codes - self.unseen)
    }
}

pub(crate) const WRONG_SUCCESSORS: Error =
    Error::BrokenLaw("its codec's `successors` are not the codes of what `moves` gives");
