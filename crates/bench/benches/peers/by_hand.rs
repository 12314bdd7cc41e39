//! The limit: a bitmap search for one puzzle, with the number of pots or pegs fixed at compile time
//! and no branch that depends on the data.

/// Counts what `next` reaches from code 0. It may repeat a code, or give back the one it was given.
fn count<const N: usize>(codes: usize, next: impl Fn(u32) -> [u32; N]) -> u64 {
    let mut seen = vec![0_u64; codes.div_ceil(64)];
    seen[0] = 1;
    let (mut level, mut deeper, mut states) = (vec![0], Vec::new(), 0);
    let mut batch = vec![0; 64 * N];
    while !level.is_empty() {
        states += level.len() as u64;
        for parents in level.chunks(64) {
            let mut unseen = 0;
            for code in parents.iter().flat_map(|&parent| next(parent)) {
                batch[unseen] = code;
                unseen += (!seen[code as usize / 64] >> (code % 64) & 1) as usize;
            }
            let mut fresh = 0;
            for index in 0..unseen {
                let (code, word) = (batch[index], &mut seen[batch[index] as usize / 64]);
                batch[fresh] = code;
                fresh += (!*word >> (code % 64) & 1) as usize;
                *word |= 1 << (code % 64);
            }
            deeper.extend_from_slice(&batch[..fresh]);
        }
        level.clear();
        std::mem::swap(&mut level, &mut deeper);
    }
    states
}

/// Four pots of up to 127 litres, seven bits each.
pub(crate) fn pots(sizes: [u32; 4]) -> u64 {
    count(1 << 28, |code| {
        let held = [0, 1, 2, 3].map(|pot| code >> (7 * pot) & 127);
        let mut next = [code; 20];
        for from in 0..4 {
            next[5 * from] += (sizes[from] - held[from]) << (7 * from);
            next[5 * from + 1] -= held[from] << (7 * from);
            for step in 1..4 {
                let to = (from + step) % 4;
                let poured = held[from].min(sizes[to] - held[to]);
                next[5 * from + 1 + step] = code - (poured << (7 * from)) + (poured << (7 * to));
            }
        }
        next
    })
}

/// Four pegs, two bits a disk.
pub(crate) fn hanoi(disks: usize) -> u64 {
    let all = 0x5555_5555 >> (32 - 2 * disks);
    count(1 << (2 * disks), |code| {
        let (low, high) = (code & all, code >> 1 & all);
        let piles = [all & !(low | high), low & !high, high & !low, low & high];
        [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].map(|(one, other): (usize, usize)| {
            let both = piles[one] | piles[other];
            code ^ ((both & both.wrapping_neg()) * (one ^ other) as u32)
        })
    })
}
