//! Runs hot loops with the processor's newer instructions, where it has them.
//!
//! A portable x86-64 build may assume neither `popcnt`, which is most of counting moves, nor
//! vectors of more than 16 bytes.

/// Defines a function that calls `work`. Whatever is inlined into `work` is compiled a second
/// time, for processors with the features.
macro_rules! dispatcher {
    ($(#[$about:meta])* $name:ident: $($feature:tt),+) => {
        $(#[$about])*
        #[inline(always)]
        pub(crate) fn $name<T>(work: impl FnOnce() -> T) -> T {
            #[cfg(target_arch = "x86_64")]
            {
                $(#[target_feature(enable = $feature)])+
                fn with_features<T>(work: impl FnOnce() -> T) -> T {
                    work()
                }

                static IS_SUPPORTED: std::sync::LazyLock<bool> =
                    std::sync::LazyLock::new(|| $(is_x86_feature_detected!($feature))&&+);
                if *IS_SUPPORTED {
                    // SAFETY: the function asks only for the features that were detected.
                    #[expect(unsafe_code, reason = "the only way to choose instructions at run time")]
                    return unsafe { with_features(work) };
                }
            }
            work()
        }
    };
}

dispatcher! {
    /// For work on bitboards.
    with_fast_bit_ops: "popcnt", "bmi1", "bmi2"
}

dispatcher! {
    /// For work on arrays of small numbers.
    with_wide_vectors: "avx2", "bmi2"
}
