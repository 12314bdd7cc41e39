//! Run lengths, which levels and solutions share: `3#` is `###`, and `2(lU)` is `lUlU`.

/// The text written out. `None` if a count has nothing to repeat, if brackets do not match, or if
/// the result would take more than `max_bytes`.
pub(crate) fn expand(text: &str, max_bytes: usize) -> Option<String> {
    let mut expanded = String::new();
    // For each open bracket: where its group starts, and how often that is repeated.
    let mut groups = Vec::new();
    let mut count: Option<usize> = None;
    for sign in text.chars() {
        if let Some(digit) = sign.to_digit(10) {
            count = Some(count.unwrap_or(0).checked_mul(10)?.checked_add(digit as usize)?);
            continue;
        }
        let (start, times) = match (sign, count.take()) {
            (_, Some(0)) | (')', Some(_)) => return None,
            ('(', count) => {
                groups.push((expanded.len(), count.unwrap_or(1)));
                continue;
            }
            (')', None) => groups.pop()?,
            (_, count) => {
                expanded.push(sign);
                (expanded.len() - sign.len_utf8(), count.unwrap_or(1))
            }
        };
        let end = expanded.len();
        if start == end || (end - start).checked_mul(times)?.checked_add(start)? > max_bytes {
            return None;
        }
        (1..times).for_each(|_| expanded.extend_from_within(start..end));
    }
    (count.is_none() && groups.is_empty()).then_some(expanded)
}

#[cfg(test)]
mod tests {
    use super::expand;

    #[test]
    fn counts_repeat_signs_and_groups_within_the_limit() {
        assert_eq!(expand("3#2(l2U)r", 10).unwrap(), "###lUUlUUr");
        assert_eq!(expand("2(a2(bc))", 10).unwrap(), "abcbcabcbc");
        for wrong in ["3", "2(l", "l)", "0l", "(l2)", "9()", "11l", "99999999999999999999l"] {
            assert_eq!(expand(wrong, 10), None, "{wrong}");
        }
    }
}
