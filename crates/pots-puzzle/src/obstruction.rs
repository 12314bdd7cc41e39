//! What arithmetic alone rules out. Each argument holds for every start and rule.

use num_integer::Integer;
use search_core::Puzzle;

use crate::Pots;
use crate::goal::sum;

/// The greatest number that divides every size and every amount at a start. Moves only add and
/// subtract those, so it divides every amount for ever. It is 1 if they are all 0.
pub(crate) fn unit(pots: &Pots) -> u32 {
    let of_sizes = sizes(pots).fold(0, |unit, size| size.gcd(&unit));
    let unit = pots.starts.iter().fold(of_sizes, |unit, &start| {
        pots.shelf.with_amounts(start, |amounts| amounts.iter().fold(unit, |u, held| held.gcd(&u)))
    });
    unit.max(1)
}

fn sizes(pots: &Pots) -> impl Iterator<Item = u32> {
    pots.shelf.pots().iter().map(|pot| pot.size)
}

fn totals(pots: &Pots) -> impl Iterator<Item = u64> {
    let total = |amounts: &[u32]| sum(amounts.iter().copied());
    pots.starts.iter().map(move |&start| pots.shelf.with_amounts(start, total))
}

fn largest(pots: &Pots) -> u64 {
    sizes(pots).max().unwrap_or(0).into()
}

/// The most water that the pots can ever hold together.
pub(crate) fn most_water(pots: &Pots) -> u64 {
    if pots.tap { sum(sizes(pots)) } else { totals(pots).max().unwrap_or(0) }
}

/// The greatest amount, up to the one to measure, that is not ruled out by size or by the unit.
pub(crate) fn hope(pots: &Pots) -> Option<u64> {
    let vessel = if pots.goal.target.is_some() { largest(pots) } else { u64::MAX };
    let most = pots.goal.amount()?.min(vessel).min(most_water(pots));
    Some(most - most % u64::from(unit(pots)))
}

pub(crate) fn find(pots: &Pots) -> Option<String> {
    too_large(pots)
        .or_else(|| off_the_unit(pots))
        .or_else(|| wrong_water(pots))
        .or_else(|| inside(pots))
}

fn too_large(pots: &Pots) -> Option<String> {
    let (goal, largest, all) = (&pots.goal, largest(pots), sum(sizes(pots)));
    if let Some(target) = goal.target.filter(|&target| target > largest) {
        return Some(format!("the largest pot holds {largest}, and {target} is more"));
    }
    if let Some(total) = goal.total.filter(|&total| total > all) {
        return Some(format!("the pots together hold {all}, and {total} is more"));
    }
    pots.shelf.pots().iter().zip(&goal.each).find_map(|(pot, wanted)| {
        let wanted = wanted.filter(|&wanted| wanted > pot.size)?;
        Some(format!("pot {} holds {}, and {wanted} is more", pot.number, pot.size))
    })
}

fn off_the_unit(pots: &Pots) -> Option<String> {
    let (goal, unit) = (&pots.goal, u64::from(unit(pots)));
    let mut wanted = goal.target.into_iter().chain(goal.total).chain(goal.fixed().map(u64::from));
    let odd = wanted.find(|litres| litres % unit != 0)?;
    Some(format!("every amount stays a multiple of {unit}, and {odd} is not"))
}

fn wrong_water(pots: &Pots) -> Option<String> {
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

fn inside(pots: &Pots) -> Option<String> {
    let partly_full = |(size, wanted)| 0 < wanted && wanted < size;
    let inside = pots.goal.is_one_state() && sizes(pots).zip(pots.goal.fixed()).all(partly_full);
    (inside && !pots.starts.iter().any(|start| pots.is_goal(start)))
        .then(|| "every move leaves some pot empty or full, and the goal has none".to_owned())
}
