//! Files of parameters, as fishtest and OpenBench write them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::report::numbers::fixed;
use crate::support::limits::{TUNED_PARAMETERS, TUNED_VALUE};
use crate::support::settings::same_name;
use crate::support::text::{InputError, Source};

const FORMS: &str = "a line is `name, start, min, max[, c_end, r_end]` or \
                     `name, int|float, start, min, max, c_end, r_end`";
/// A fraction is spelt to about a millionth of its range.
const DIGITS_OF_RANGE: f64 = 6.0;

/// One number that is tuned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Parameter {
    pub(super) name: String,
    pub(super) is_whole: bool,
    pub(super) start: f64,
    pub(super) min: f64,
    pub(super) max: f64,
    /// How far the two players are moved from the value, at the end of the run.
    pub(super) c_end: Option<f64>,
    /// The rate of learning at the end of the run.
    pub(super) r_end: Option<f64>,
}

/// A file of parameters, which can be written again with other starts.
#[derive(Clone, Debug)]
pub(super) struct ParameterFile {
    pub(super) source: Source,
    pub(super) parameters: Vec<Parameter>,
    /// Where each one's start stands in the text.
    starts: Vec<Range<usize>>,
}

impl Parameter {
    pub(super) fn range(&self) -> f64 {
        self.max - self.min
    }

    pub(super) fn held(&self, value: f64) -> f64 {
        value.clamp(self.min, self.max)
    }

    /// A `value` within its range, as a player is given it.
    pub(super) fn spelt(&self, value: f64) -> String {
        if self.is_whole { fixed(value.round(), 0) } else { self.spelt_as_fraction(value) }
    }

    /// It always has a point, which tells a reader of the file that it need not be whole.
    pub(super) fn spelt_as_fraction(&self, value: f64) -> String {
        let decimals = (DIGITS_OF_RANGE - libm::log10(self.range()).floor()).max(1.0);
        let rounded: f64 = fixed(value, decimals as usize).parse().expect("it was just spelt");
        let text = self.held(rounded).to_string();
        if text.contains('.') { text } else { text + ".0" }
    }
}

impl ParameterFile {
    pub(super) fn parse(source: &Source) -> Result<Self, InputError> {
        let mut file = Self { source: source.clone(), parameters: Vec::new(), starts: Vec::new() };
        for line in source.text().lines() {
            let line = line.split('#').next().unwrap_or_default();
            let fields: Vec<&str> = line.split(',').map(str::trim).collect();
            let Some(last) = fields.iter().rposition(|field| !field.is_empty()) else { continue };
            let (parameter, start) = read_line(source, &fields[..=last])?;
            if file.parameters.iter().any(|own| same_name(&own.name, &parameter.name)) {
                return Err(source.error_at(fields[0], format!("`{}` is given twice", fields[0])));
            }
            if file.parameters.len() == TUNED_PARAMETERS {
                let cause = format!("there can be at most {TUNED_PARAMETERS} parameters");
                return Err(source.error_at(fields[0], cause));
            }
            let offset = start.as_ptr().addr() - source.text().as_ptr().addr();
            file.starts.push(offset..offset + start.len());
            file.parameters.push(parameter);
        }
        if file.parameters.is_empty() {
            return Err(source.error("there is no parameter").with_hint(FORMS));
        }
        Ok(file)
    }

    /// Its text, comments included, with `values` for its starts.
    pub(super) fn with_starts(&self, values: &[f64]) -> String {
        let mut text = self.source.text().to_owned();
        let places = self.starts.iter().zip(&self.parameters).zip(values);
        for ((place, parameter), &value) in places.rev() {
            text.replace_range(place.clone(), &parameter.spelt(value));
        }
        text
    }

    /// `error`, on the line of the parameter at `place`.
    pub(super) fn blame(&self, place: usize, error: InputError) -> InputError {
        let before = &self.source.text()[..self.starts[place].start];
        error.in_file(self.source.name()).on_line(before.matches('\n').count() + 1)
    }
}

/// The parameter of a line's `fields`, and the field with its start.
fn read_line<'a>(source: &Source, fields: &[&'a str]) -> Result<(Parameter, &'a str), InputError> {
    let name = fields[0];
    let (stated_whole, figures) = match &fields[1..] {
        [kind, rest @ ..] if same_name(kind, "int") => (Some(true), rest),
        [kind, rest @ ..] if same_name(kind, "float") => (Some(false), rest),
        rest => (None, rest),
    };
    if !(3..=5).contains(&figures.len()) {
        let cause = format!("a parameter has 3 to 5 numbers, and this one has {}", figures.len());
        return Err(source.error_at(name, cause).with_hint(FORMS));
    }
    if name.is_empty() || name.contains(|letter: char| letter == '=' || letter.is_control()) {
        return Err(source.error_at(name, "expected a name, without `=` or a control character"));
    }
    let numbers = figures.iter().map(|text| number(source, text));
    let numbers: Vec<f64> = numbers.collect::<Result<_, _>>()?;
    let looks_whole = |place: usize| !figures[place].contains('.') && numbers[place].fract() == 0.0;
    let parameter = Parameter {
        name: name.into(),
        is_whole: stated_whole.unwrap_or((0..3).all(looks_whole)),
        start: numbers[0],
        min: numbers[1],
        max: numbers[2],
        c_end: numbers.get(3).copied(),
        r_end: numbers.get(4).copied(),
    };
    match flaw(&parameter) {
        Some((place, cause)) => Err(source.error_at(figures[place], cause)),
        None => Ok((parameter, figures[0])),
    }
}

fn number(source: &Source, text: &str) -> Result<f64, InputError> {
    let is_allowed =
        |number: f64| number == 0.0 || (1.0 / TUNED_VALUE..=TUNED_VALUE).contains(&number.abs());
    match text.parse() {
        Ok(number) if is_allowed(number) => Ok(number),
        Ok(_) => Err(source.error_at(
            text,
            format!(
                "a number must be 0, or have a size from {:e} to {TUNED_VALUE:e}",
                1.0 / TUNED_VALUE
            ),
        )),
        Err(_) => {
            Err(source.error_at(text, format!("expected a number, not `{text}`")).with_hint(FORMS))
        }
    }
}

/// Which of its numbers is wrong, and why.
fn flaw(parameter: &Parameter) -> Option<(usize, &'static str)> {
    let &Parameter { is_whole, start, min, max, c_end, r_end, .. } = parameter;
    let flaws = [
        (min >= max, 2, "max must be above min"),
        (is_whole && min.fract() != 0.0, 1, "the min of an int must be whole"),
        (is_whole && max.fract() != 0.0, 2, "the max of an int must be whole"),
        (!(min..=max).contains(&start), 0, "the start must lie from min to max"),
        (c_end.is_some_and(|it| it <= 0.0), 3, "c_end must be above 0"),
        (r_end.is_some_and(|it| it <= 0.0), 4, "r_end must be above 0"),
    ];
    flaws.into_iter().find_map(|(is_found, place, cause)| is_found.then_some((place, cause)))
}

/// Reads `source` as a file of parameters. With new starts, it must read back as the same file.
#[cfg(any(test, feature = "_fuzzing"))]
pub(crate) fn read_anything(source: &Source) -> Result<(), InputError> {
    let file = ParameterFile::parse(source)?;
    let values: Vec<f64> =
        file.parameters.iter().map(|it| it.held(it.min + it.range() / 3.0)).collect();
    let again = ParameterFile::parse(&Source::new("again", file.with_starts(&values)));
    let shape = |it: &Parameter| Parameter { start: 0.0, ..it.clone() };
    if let Ok(again) = again {
        assert!(again.parameters.iter().map(shape).eq(file.parameters.iter().map(shape)));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<ParameterFile, InputError> {
        ParameterFile::parse(&Source::new("p.txt", text))
    }

    #[test]
    fn both_communities_files_are_read_and_written_back() {
        let text = "# search\nSkill Level, 3, 0, 20\n\nrate,1,0,2.0,0.1,0.002 # slow\n\
                    Lmr, int, 100.0, 50.0, 200.0, 5, 0.002\nBase, FLOAT, 1, -1, 3, 0.1, 2e-3,,\n";
        let file = parse(text).unwrap();
        let wholes: Vec<bool> = file.parameters.iter().map(|it| it.is_whole).collect();
        assert_eq!(wholes, [true, false, true, false]);
        let base = &file.parameters[3];
        assert_eq!((base.start, base.min, base.max), (1.0, -1.0, 3.0));
        assert_eq!((base.c_end, base.r_end), (Some(0.1), Some(0.002)));
        assert_eq!(
            file.with_starts(&[17.5, 2.0, 99.4, -0.123_456_789]),
            "# search\nSkill Level, 18, 0, 20\n\nrate,2.0,0,2.0,0.1,0.002 # slow\n\
             Lmr, int, 99, 50.0, 200.0, 5, 0.002\nBase, FLOAT, -0.123457, -1, 3, 0.1, 2e-3,,\n"
        );
    }

    #[test]
    fn a_fraction_is_never_rounded_out_of_its_range() {
        let parameter = &parse("x, 0.5, 0.1234564, 1.9999996").unwrap().parameters[0];
        assert_eq!(parameter.spelt(parameter.min), "0.1234564");
        assert_eq!(parameter.spelt(parameter.max), "1.9999996");
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        for (line, cause) in [
            ("b, 1, 0", "3 to 5 numbers"),
            ("b, 1, 0, x", "expected a number, not `x`"),
            ("b, 1, 0, nan", "a number must be"),
            ("b, 1, 0, 1e300", "a number must be"),
            ("b, 1, 1, 1", "max must be above min"),
            ("b, 3, 0, 2", "the start must lie"),
            ("b, int, 1, 0.5, 2, 1, 1", "must be whole"),
            ("b, 1, 0, 2, 0, 1", "c_end must be above 0"),
            ("b=c, 1, 0, 2", "expected a name"),
            ("A, 1, 0, 2", "given twice"),
        ] {
            let error = parse(&format!("a, 1, 0, 2\n{line}\n")).unwrap_err();
            assert_eq!(error.line(), Some(2), "{line}");
            assert!(error.cause().contains(cause), "{error}");
        }
        assert!(parse("# nothing\n").unwrap_err().cause().contains("no parameter"));
    }
}
