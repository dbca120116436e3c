//! JUnit XML, which CI systems show as a list of checks. It holds no times, so the same checks
//! give the same bytes.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::support::text::printable;

/// A group of checks: one scenario, or one tournament.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Suite {
    pub(crate) name: String,
    pub(crate) cases: Vec<Case>,
}

/// One check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) status: CaseStatus,
    /// What was found. Its first line is the message of a case that did not pass.
    pub(crate) details: String,
}

/// How a check came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CaseStatus {
    Passed,
    Failed,
    /// It could not be run, or came to no verdict.
    Error,
}

/// The text of the file.
pub(crate) fn xml(suites: &[Suite]) -> String {
    let mut report = Report::new("replay");
    for suite in suites {
        let mut written = TestSuite::new(xml_text(&suite.name));
        written.add_test_cases(suite.cases.iter().map(|case| test_case(&suite.name, case)));
        report.add_test_suite(written);
    }
    report.to_string().expect("writing text to memory cannot fail")
}

fn test_case(suite: &str, case: &Case) -> TestCase {
    let details = xml_text(&case.details);
    let mut status = match case.status {
        CaseStatus::Passed => TestCaseStatus::success(),
        CaseStatus::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        CaseStatus::Error => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    status.set_message(details.lines().next().unwrap_or_default()).set_description(&details);
    let mut written = TestCase::new(xml_text(&case.name), status);
    written.set_classname(xml_text(suite));
    if case.status == CaseStatus::Passed && !details.is_empty() {
        written.set_system_out(details);
    }
    written
}

/// `text` without the characters that XML cannot hold even as escapes.
fn xml_text(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(printable).collect();
    lines.join("\n").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cases_are_counted_and_their_text_stays_text() {
        let case = |status| Case { name: "<a>\0".into(), status, details: "x & y\nmore".into() };
        let cases = [CaseStatus::Passed, CaseStatus::Failed, CaseStatus::Error].map(case).into();
        let text = xml(&[Suite { name: "nightly".into(), cases }]);
        assert!(text.contains(r#"tests="3" skipped="0" failures="1" errors="1""#), "{text}");
        assert!(text.contains(r#"<testcase name="&lt;a&gt;\u{0}" classname="nightly">"#), "{text}");
        assert!(text.contains("<failure message=\"x &amp; y\">x &amp; y\nmore<"), "{text}");
    }
}
