//! Points and feedback for a class, from an assignment and the students' files.
//!
//! A [`GradingSpec`] does what `replay grade` does, and gives [`Grades`] with a [`StudentGrade`] for
//! each student. `docs/grading.md` describes the assignment's file and the downloads that are read.
//! A warning about an assignment, such as a task that expects nothing, goes to the `log` crate.
//!
//! ```
//! use replay::Registry;
//! use replay::grading::GradingSpec;
//!
//! let assignment = "scenarios/homework/assignment.toml";
//! let spec = GradingSpec::new(assignment, "scenarios/homework/submissions");
//! let grades = spec.run(&Registry::built_in())?;
//!
//! let first = &grades.students()[0];
//! assert_eq!(first.name, "complete");
//! assert_eq!(first.total, grades.full_points());
//! print!("{}", grades.csv());
//! # Ok::<(), replay::grading::GradingError>(())
//! ```

mod assignment;
mod bot_task;
mod error;
mod feedback;
mod folder;
#[cfg(any(feature = "_fuzzing", test))]
pub(crate) mod fuzzing;
mod grades;
mod judgement;
mod mark;
mod marking;
mod name_index;
mod outputs;
mod overrides;
mod race_task;
mod roster;
mod row;
mod shown_game;
mod spec;
mod task;

pub use self::bot_task::BotConfinement;
pub use self::error::GradingError;
pub use self::grades::{Grades, StudentGrade, TaskPoints};
pub use self::spec::GradingSpec;
pub use crate::submissions::Layout;
