//! The value of `--affinity`.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::support::text::InputError;

/// Such as `3,5,7-11`. An empty list stands for every core, and is written `true`, as a switch is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct CoreList(Vec<RangeInclusive<usize>>);

impl CoreList {
    /// Its cores, all of which must be `allowed`.
    pub(super) fn among(&self, allowed: &[usize]) -> Result<Vec<usize>, InputError> {
        if let Some(core) = self.0.iter().cloned().flatten().find(|core| !allowed.contains(core)) {
            return Err(InputError::new(format!("this process cannot use core {core}")));
        }
        let is_listed =
            |core: &usize| self.0.is_empty() || self.0.iter().any(|it| it.contains(core));
        Ok(allowed.iter().copied().filter(is_listed).collect())
    }
}

impl FromStr for CoreList {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if text == "true" {
            return Ok(Self::default());
        }
        let range = |item: &str| {
            let (first, last) = item.split_once('-').unwrap_or((item, item));
            let cores = first.trim().parse().ok()?..=last.trim().parse().ok()?;
            (!cores.is_empty()).then_some(cores)
        };
        let ranges: Option<Vec<_>> = text.split(',').map(range).collect();
        ranges.map(Self).ok_or_else(|| {
            InputError::new(format!("expected cores such as `3,5,7-11`, not `{text}`"))
        })
    }
}

impl Display for CoreList {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.0.is_empty() {
            return out.write_str("true");
        }
        let ranges: Vec<String> =
            self.0.iter().map(|it| format!("{}-{}", it.start(), it.end())).collect();
        out.write_str(&ranges.join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_reads_back_and_picks_its_cores() {
        let allowed = Vec::from_iter(0..10);
        for (text, cores) in [("7-9, 3,8", vec![3, 7, 8, 9]), ("true", allowed.clone())] {
            let list: CoreList = text.parse().unwrap();
            assert_eq!(list.among(&allowed).unwrap(), cores);
            assert_eq!(list.to_string().parse::<CoreList>().unwrap(), list);
        }
        assert!("0-99999999999".parse::<CoreList>().unwrap().among(&allowed).is_err());
        assert!(["", "3-1", "a", "1,,2"].iter().all(|text| text.parse::<CoreList>().is_err()));
    }
}
