//! Picks out the few pieces that matter from the many that were gathered.

/// As `items.iter().filter(test)`, but it tests many in a row with no branch. Which pieces are near follows no pattern
/// that a processor could predict, least of all in a crowd.
#[inline(always)]
pub(crate) fn sieve<T>(items: &[T], test: impl Fn(&T) -> bool) -> impl Iterator<Item = &T> {
    passing(items, test).map(|index| &items[index])
}

/// The indices of the same.
#[inline(always)]
pub(crate) fn passing<T>(items: &[T], test: impl Fn(&T) -> bool) -> impl Iterator<Item = usize> {
    let (mut batch, mut passed) = (0..0, 0_u64);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            while passed == 0 {
                batch = batch.end..items.len().min(batch.end + u64::BITS as usize);
                if batch.is_empty() {
                    return None;
                }
                passed = items[batch.clone()].iter().rev().fold(0, |bits, item| bits << 1 | u64::from(test(item)));
            }
            let index = batch.start + passed.trailing_zeros() as usize;
            passed &= passed - 1;
            Some(index)
        },
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_gives_what_a_filter_does() {
        let is_wanted = |it: &u32| it.is_multiple_of(7) && !(60..200).contains(it);
        for count in [0, 1, 63, 64, 65, 128, 300] {
            let items = Vec::from_iter(0..count);
            assert!(super::sieve(&items, is_wanted).eq(items.iter().filter(|it| is_wanted(it))));
        }
    }
}
