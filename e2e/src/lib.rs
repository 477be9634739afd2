//! Makes doctests of the Rust examples in the docs. They are included here, because a published
//! crate cannot reach files outside its own folder.

#![cfg(doctest)]

#[doc = include_str!("../../docs/evaluation.md")]
mod evaluation {}
#[doc = include_str!("../../docs/fixtures.md")]
mod fixtures {}
#[doc = include_str!("../../docs/gateways.md")]
mod gateways {}
#[doc = include_str!("../../docs/model.md")]
mod model {}
#[doc = include_str!("../../docs/rust.md")]
mod rust {}
#[doc = include_str!("../../docs/snapshots.md")]
mod snapshots {}
