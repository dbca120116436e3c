//! Figures as text. None is ever a negative zero.

/// With this many `decimals`; `inf` or `-inf` if it is unbounded.
pub(crate) fn fixed(number: f64, decimals: usize) -> String {
    let text = format!("{number:.decimals$}");
    match text.strip_prefix('-') {
        Some(digits) if digits.bytes().all(|byte| matches!(byte, b'0' | b'.')) => digits.into(),
        _ => text,
    }
}

/// `12,345`.
pub(crate) fn grouped(number: u64) -> String {
    if number < 1_000 {
        return number.to_string();
    }
    format!("{},{:03}", grouped(number / 1_000), number % 1_000)
}

/// A rate as `99.5%`. Only all is `100.0%`, and only none is `0.0%`.
pub(crate) fn percent(rate: f64) -> String {
    let shown = if rate > 0.0 && rate < 1.0 { rate.clamp(0.001, 0.999) } else { rate };
    format!("{:.1}%", shown * 100.0)
}

/// An Elo difference as `+12.5`.
pub(crate) fn signed(elo: f64) -> String {
    let text = fixed(elo, 1);
    if text.starts_with('-') || text == "0.0" { text } else { format!("+{text}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_gives_no_negative_zero_and_no_false_perfection() {
        assert_eq!([-0.04, 3.26, f64::NEG_INFINITY].map(signed), ["0.0", "+3.3", "-inf"]);
        assert_eq!([0.0, 0.0001, 0.9999, 1.0].map(percent), ["0.0%", "0.1%", "99.9%", "100.0%"]);
        assert_eq!([7, 1_000, 12_003_040].map(grouped), ["7", "1,000", "12,003,040"]);
    }
}
