//! Grades a class and rates the players of a result folder, without the command line:
//!
//! ```text
//! cargo run --example grade_and_rate --no-default-features -- \
//!     scenarios/homework/assignment.toml scenarios/homework/submissions results/sample
//! ```

use std::error::Error;

use replay::Registry;
use replay::grading::GradingSpec;
use replay::ratings::RatingSpec;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [assignment, submissions, results] = &arguments[..] else {
        return Err("name an assignment, its submissions and a result folder".into());
    };
    let registry = Registry::built_in();

    let grades = GradingSpec::new(assignment, submissions).run(&registry)?;
    for student in grades.students() {
        println!("{} has {} of {} points", student.name, student.total, grades.full_points());
    }
    for thing in grades.to_look_at() {
        println!("look at {thing}");
    }

    let ratings = RatingSpec::new([results]).run(&registry)?;
    for standing in ratings.standings() {
        let Some(rating) = standing.rating else { continue };
        println!("{}. {} is rated {:+.0}", standing.rank, standing.player, rating.elo);
    }
    Ok(())
}
