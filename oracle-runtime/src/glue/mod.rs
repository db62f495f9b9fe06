//! The macros that generated code calls. What depends on a feature expands here, so that the
//! generated text is the same with every set of features.

mod builtins;
mod members;
mod reload;
mod table;

#[cfg(feature = "serde")]
pub(crate) mod serde;
#[cfg(feature = "wire")]
pub(crate) mod wire;

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __serde {
    ($($ignored:tt)*) => {};
}

#[cfg(not(feature = "wire"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __referent {
    ($($ignored:tt)*) => {};
}

#[cfg(not(feature = "wire"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __wire {
    ($($ignored:tt)*) => {
        ::core::compile_error!("`wire = true` in oracle.toml needs the `wire` feature of oracle-runtime");
    };
}
