//! Exact functions of time: sums of terms `c · t^power · e^(−rate · t)`, with whole `c`.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_rational::Ratio;

use crate::replay::graph::least_common_multiple;

/// A term without its coefficient. Terms are ordered by rate, and then by power.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Term {
    pub(super) rate: usize,
    pub(super) power: usize,
}

/// The factorials from 0! on.
pub(super) struct Factorials(Vec<BigInt>);

impl Factorials {
    pub(super) fn up_to(last: usize) -> Self {
        let mut factorials = vec![BigInt::from(1)];
        for number in 1..=last {
            factorials.push(&factorials[number - 1] * number);
        }
        Self(factorials)
    }

    pub(super) fn of(&self, number: usize) -> &BigInt {
        &self.0[number]
    }
}

#[derive(Clone, Default)]
pub(super) struct Series(BTreeMap<Term, BigInt>);

impl Series {
    pub(super) fn term(coefficient: BigInt, term: Term) -> Self {
        Self([(term, coefficient)].into())
    }

    pub(super) fn constant(value: BigInt) -> Self {
        Self::term(value, Term { rate: 0, power: 0 })
    }

    pub(super) fn terms(&self) -> usize {
        self.0.len()
    }

    fn add_term(&mut self, term: Term, coefficient: BigInt) {
        if coefficient != BigInt::ZERO {
            *self.0.entry(term).or_default() += coefficient;
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        for (&term, coefficient) in &other.0 {
            self.add_term(term, coefficient.clone());
        }
    }

    pub(super) fn add_product(&mut self, left: &Self, right: &Self) {
        for (a, x) in &left.0 {
            for (b, y) in &right.0 {
                self.add_term(Term { rate: a.rate + b.rate, power: a.power + b.power }, x * y);
            }
        }
    }

    /// Divided by a number that divides every coefficient.
    pub(super) fn divided(mut self, divisor: &BigInt) -> Self {
        for coefficient in self.0.values_mut() {
            *coefficient /= divisor;
        }
        self
    }

    /// For each rate that it has, the term with the highest power.
    fn highest_terms(&self) -> Vec<Term> {
        let mut highest: Vec<Term> = Vec::new();
        for &term in self.0.keys() {
            highest.pop_if(|last| last.rate == term.rate);
            highest.push(term);
        }
        highest
    }

    /// The terms that have the rate of `highest`, by rising power.
    fn terms_up_to(&self, highest: Term) -> impl Iterator<Item = (&Term, &BigInt)> {
        self.0.range(Term { power: 0, ..highest }..=highest)
    }

    /// The probability of being in a state that is entered with this density and left at `rate`.
    ///
    /// The coefficients must hold enough factors for every division here to be exact.
    pub(super) fn held_until(&self, rate: usize) -> Self {
        let mut held = Self::default();
        for highest in self.highest_terms() {
            if highest.rate == rate {
                for (term, coefficient) in self.terms_up_to(highest) {
                    let power = term.power + 1;
                    held.add_term(Term { rate, power }, coefficient / power);
                }
                continue;
            }
            // Integration by parts carries each power down to the next.
            let difference = rate as isize - highest.rate as isize;
            let mut part = BigInt::ZERO;
            for power in (0..=highest.power).rev() {
                let term = Term { power, ..highest };
                let coefficient = self.0.get(&term).unwrap_or(&BigInt::ZERO);
                part = (coefficient - part * (power + 1)) / difference;
                held.add_term(term, part.clone());
            }
            held.add_term(Term { rate, power: 0 }, -part);
        }
        held
    }

    /// The sum of its coefficients, each times `weight` of its power.
    pub(super) fn weighted_sum(&self, weight: impl Fn(usize) -> BigInt) -> BigInt {
        self.0.iter().map(|(term, coefficient)| coefficient * weight(term.power)).sum()
    }

    /// Its integral over all time, divided by `scale`. No term may have the rate 0.
    pub(super) fn integral(&self, scale: &BigInt, factorials: &Factorials) -> Ratio<BigUint> {
        let highest_terms = self.highest_terms();
        let top_rate = highest_terms.last().map_or(0, |term| term.rate);
        let top_power = highest_terms.iter().map(|term| term.power).max().unwrap_or(0);
        let common_rate = least_common_multiple(top_rate);
        // A term gives c · power! / rate^(power + 1). All are brought over one denominator,
        // common_rate^(top_power + 1).
        let mut sum = BigInt::ZERO;
        for highest in highest_terms {
            let rate = highest.rate as u64;
            let mut part = BigInt::ZERO;
            let mut reached = 0;
            for (term, coefficient) in self.terms_up_to(highest) {
                part *= raised(rate, term.power - reached);
                part += coefficient * factorials.of(term.power);
                reached = term.power;
            }
            part *= raised(rate, top_power - reached);
            sum += part * raised(common_rate / rate, top_power + 1);
        }
        let denominator = raised(common_rate, top_power + 1) * scale;
        Ratio::new(sum.magnitude().clone(), denominator.magnitude().clone())
    }
}

fn raised(base: u64, power: usize) -> BigInt {
    BigInt::from(base).pow(power as u32)
}
