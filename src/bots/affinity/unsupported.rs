//! On this system, no thread is held to a core.

pub(super) enum Claim {}

pub(super) fn claim(_core: usize) -> Option<Claim> {
    None
}

pub(super) fn current_core() -> usize {
    0
}

pub(super) fn cores_of(_thread: Option<u32>) -> Option<Vec<usize>> {
    None
}

pub(super) fn hold(_thread: Option<u32>, _cores: &[usize]) {}

pub(super) fn threads_of(_process: u32) -> Vec<u32> {
    Vec::new()
}

pub(super) fn has_only_waited(_thread: u32) -> bool {
    false
}
