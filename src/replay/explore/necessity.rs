//! Whether the order of a turning point holds in every schedule that gives its ending.

use super::TurningPoint;
use crate::replay::FileId;
use crate::replay::graph::{Graph, NodeId, PositionId};

/// One action of a race: a file's, after so many others of that file.
#[derive(Clone, Copy)]
struct Action {
    file: FileId,
    earlier: usize,
}

impl Action {
    /// The action of the step at `place`, counting only the steps from `begun` on.
    fn at(place: usize, steps: &[FileId], begun: usize) -> Self {
        let file = steps[place];
        let earlier = steps[begun..place].iter().filter(|&&own| own == file).count();
        Self { file, earlier }
    }
}

/// A place in the search, with the steps that the files of the two actions have taken.
struct Visit {
    node: NodeId,
    first_taken: usize,
    second_taken: usize,
}

/// Whether no schedule reaches `ending` unless it plays the point's first action before its second.
/// `graph` begins after the first `begun` steps.
pub(super) fn is_necessary(
    point: &TurningPoint,
    ending: PositionId,
    graph: &Graph,
    begun: usize,
) -> bool {
    let steps = point.schedule().steps();
    let first = Action::at(point.step() - 1, steps, begun);
    let second = Action::at(point.step(), steps, begun);
    // The search follows every schedule but those that keep the order.
    let mut is_seen = vec![false; graph.ids().len()];
    let mut pending = vec![Visit { node: Graph::ROOT, first_taken: 0, second_taken: 0 }];
    while let Some(Visit { node, first_taken, second_taken }) = pending.pop() {
        if is_seen[node as usize] {
            continue;
        }
        is_seen[node as usize] = true;
        if graph[node].is_leaf() && graph.position(node) == ending {
            return false;
        }
        for (file, next) in graph.steps_from(node) {
            let keeps_order = file == first.file
                && first_taken == first.earlier
                && second_taken <= second.earlier;
            if !keeps_order {
                pending.push(Visit {
                    node: next,
                    first_taken: first_taken + usize::from(file == first.file),
                    second_taken: second_taken + usize::from(file == second.file),
                });
            }
        }
    }
    true
}
