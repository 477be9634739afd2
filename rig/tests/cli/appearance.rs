//! Tests of appearance.
