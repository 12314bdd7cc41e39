//! Proofs by arithmetic that the goal cannot be reached. Each holds for any starts and rules.

use num_integer::Integer;

use crate::goal::sum;
use crate::instance::Pots;

/// The greatest number that divides every size and every amount at a start. Moves only add and
/// subtract those, so it divides every amount for ever. It is 1 if they are all 0.
pub(crate) fn unit(pots: &Pots) -> u32 {
    let of_sizes = sizes(pots).fold(0, |unit, size| size.gcd(&unit));
    let unit = pots.starts.iter().fold(of_sizes, |unit, &start| {
        pots.codec.with_amounts(start, |amounts| amounts.iter().fold(unit, |u, held| held.gcd(&u)))
    });
    unit.max(1)
}

fn sizes(pots: &Pots) -> impl Iterator<Item = u32> {
    pots.codec.pots().iter().map(|pot| pot.size)
}

fn totals(pots: &Pots) -> impl Iterator<Item = u64> {
    let total = |amounts: &[u32]| sum(amounts.iter().copied());
    pots.starts.iter().map(move |&start| pots.codec.with_amounts(start, total))
}

pub(crate) fn largest(pots: &Pots) -> u64 {
    sizes(pots).max().unwrap_or(0).into()
}

/// The most water that the pots can ever hold together.
pub(crate) fn most_water(pots: &Pots) -> u64 {
    if pots.tap { sum(sizes(pots)) } else { totals(pots).max().unwrap_or(0) }
}

pub(crate) fn find(pots: &Pots) -> Option<String> {
    too_large(pots)
        .or_else(|| not_a_multiple(pots))
        .or_else(|| total_out_of_reach(pots))
        .or_else(|| no_pot_empty_or_full(pots))
}

pub(crate) fn above_largest(target: u64, largest: u64) -> Option<String> {
    (target > largest).then(|| format!("the largest pot holds {largest}, and {target} is more"))
}

pub(crate) fn indivisible(litres: u64, unit: u64) -> Option<String> {
    (!litres.is_multiple_of(unit))
        .then(|| format!("every amount stays a multiple of {unit}, and {litres} is not"))
}

fn too_large(pots: &Pots) -> Option<String> {
    let goal = &pots.goal;
    let largest = largest(pots);
    let all = sum(sizes(pots));
    if let Some(proof) = goal.target.and_then(|target| above_largest(target, largest)) {
        return Some(proof);
    }
    if let Some(total) = goal.total.filter(|&total| total > all) {
        return Some(format!("the pots together hold {all}, and {total} is more"));
    }
    pots.codec.pots().iter().zip(&goal.each).find_map(|(pot, wanted)| {
        let wanted = wanted.filter(|&wanted| wanted > pot.size)?;
        Some(format!("pot {} holds {}, and {wanted} is more", pot.number, pot.size))
    })
}

fn not_a_multiple(pots: &Pots) -> Option<String> {
    let goal = &pots.goal;
    let unit = u64::from(unit(pots));
    let mut wanted = goal.target.into_iter().chain(goal.total).chain(goal.fixed().map(u64::from));
    wanted.find_map(|litres| indivisible(litres, unit))
}

fn total_out_of_reach(pots: &Pots) -> Option<String> {
    let goal = &pots.goal;
    if !pots.tap {
        let needed = sum(goal.fixed()).max(goal.target.max(goal.total).unwrap_or(0));
        let most = most_water(pots);
        if needed > most {
            return Some(format!(
                "without a tap the total never rises above {most}, and the goal needs {needed}"
            ));
        }
    }
    if !pots.drain {
        let room = sizes(pots).zip(&goal.each).map(|(size, wanted)| wanted.unwrap_or(size));
        let room = goal.total.or((!goal.each.is_empty()).then(|| sum(room)))?;
        let least = totals(pots).min()?;
        if room < least {
            return Some(format!(
                "without a drain the total never falls below {least}, and the goal allows {room}"
            ));
        }
    }
    None
}

fn no_pot_empty_or_full(pots: &Pots) -> Option<String> {
    let partly_full = |(size, wanted)| 0 < wanted && wanted < size;
    let all_partly_full =
        pots.goal.is_one_state() && sizes(pots).zip(pots.goal.fixed()).all(partly_full);
    let is_goal = |&state| pots.codec.with_amounts(state, |amounts| pots.goal.is_met(amounts));
    (all_partly_full && !pots.starts.iter().any(is_goal))
        .then(|| "every move leaves some pot empty or full, and the goal has none".to_owned())
}
