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

/// A place in the search, with the steps that the two files have taken.
struct Visit {
    node: NodeId,
    taken: [usize; 2],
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
    let [first, second] = [point.step() - 1, point.step()].map(|place| Action {
        file: steps[place],
        earlier: steps[begun..place].iter().filter(|&&file| file == steps[place]).count(),
    });
    // The search follows every schedule but those that keep the order.
    let mut is_seen = vec![false; graph.ids().len()];
    let mut pending = vec![Visit { node: 0, taken: [0, 0] }];
    while let Some(Visit { node, taken }) = pending.pop() {
        if std::mem::replace(&mut is_seen[node as usize], true) {
            continue;
        }
        if graph[node].is_leaf() && graph.position(node) == ending {
            return false;
        }
        for (file, next) in graph.steps_from(node) {
            let keeps_order =
                file == first.file && taken[0] == first.earlier && taken[1] <= second.earlier;
            if !keeps_order {
                let taken = [
                    taken[0] + usize::from(file == first.file),
                    taken[1] + usize::from(file == second.file),
                ];
                pending.push(Visit { node: next, taken });
            }
        }
    }
    true
}
