//! The value of `--set`.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::bots::Assignment;
use crate::support::settings::Settings;
use crate::support::text::InputError;

/// `KEY=V[,V…]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sweep {
    pub(crate) key: String,
    pub(crate) values: Vec<String>,
}

impl Sweep {
    /// Each of the `earlier` combinations with each value, under the name `key`.
    pub(super) fn across(&self, key: &str, earlier: &[Settings]) -> Vec<Settings> {
        earlier
            .iter()
            .flat_map(|base| self.values.iter().map(|value| base.clone().with(key, value)))
            .collect()
    }
}

impl FromStr for Sweep {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let Assignment { key, value } = text.parse()?;
        let values: Vec<String> = value.split(',').map(|value| value.trim().into()).collect();
        if values.iter().any(|value| value.is_empty() || value.contains(['=', ';'])) {
            return Err(InputError::new("expected one key and its values, such as size=9,15"));
        }
        Ok(Self { key, values })
    }
}

impl Display for Sweep {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}={}", self.key, self.values.join(","))
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::Debug;

    use super::*;
    use crate::bots::PlayerSetting;
    use crate::record::plan::{MinRate, Shard};
    use crate::statistics::Hypotheses;
    use crate::support::rng::Rng;

    fn reads_back<T: FromStr<Err = InputError> + Display + PartialEq + Debug>() {
        let pieces = ["a", "é", " ", "=", ":", ",", "/", "%", "-", "0", "1", "7", ".5"];
        let mut accepted = 0;
        for seed in 0..20_000 {
            let mut rng = Rng::new(seed);
            let text: String = (0..rng.below(7)).map(|_| *rng.pick(&pieces).unwrap()).collect();
            let Ok(value) = text.parse::<T>() else { continue };
            assert_eq!(value.to_string().parse(), Ok(value), "{text:?}");
            accepted += 1;
        }
        assert!(accepted > 10, "{accepted}");
    }

    #[test]
    fn every_value_reads_back_as_it_is_written() {
        reads_back::<Assignment>();
        reads_back::<Sweep>();
        reads_back::<PlayerSetting>();
        reads_back::<MinRate>();
        reads_back::<Hypotheses>();
        reads_back::<Shard>();
    }

    #[test]
    fn a_percentage_is_the_same_rate_as_its_fraction() {
        assert_eq!("=1+1=99.9%".parse::<MinRate>().unwrap().to_string(), "=1+1=0.999");
        assert!("smart=95".parse::<MinRate>().is_err());
    }
}
