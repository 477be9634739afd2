//! What a number of runs says about the true failure rate.

/// The exact (Clopper-Pearson) two-sided 95% interval, which is honest for few failures or none.
pub(super) fn failure_rate_interval(failed: usize, runs: usize) -> [f64; 2] {
    let lower = |failed| {
        if failed == 0 {
            0.0
        } else {
            rate_where_at_least(failed, runs, 0.025)
        }
    };
    [lower(failed), 1.0 - lower(runs - failed)]
}

/// The rate at which `count` or more of `runs` happen with this probability.
fn rate_where_at_least(count: usize, runs: usize, probability: f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..50 {
        let rate: f64 = (low + high) / 2.0;
        // In logarithms, since the terms underflow for many runs.
        let (mut term, mut fewer) = (runs as f64 * (1.0 - rate).ln(), 0.0);
        for seen in 0..count {
            fewer += term.exp();
            term += ((runs - seen) as f64 / (seen + 1) as f64 * rate / (1.0 - rate)).ln();
        }
        *if 1.0 - fewer < probability {
            &mut low
        } else {
            &mut high
        } = rate;
    }
    low
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_matches_the_tables() {
        for (failed, runs, expected) in [
            (0, 20, [0.0, 0.1684]),
            (3, 8, [0.0852, 0.7551]),
            (5, 5, [0.4782, 1.0]),
            (0, 1000, [0.0, 0.0037]),
        ] {
            let interval = failure_rate_interval(failed, runs);
            assert!(
                interval
                    .iter()
                    .zip(expected)
                    .all(|(a, b)| (a - b).abs() < 1e-4),
                "{interval:?}"
            );
        }
    }
}
