//! The `mcp-rig` binary, run as its users run it. These tests need only bash and coreutils.

mod acceptance;
mod commands;
mod containment;
mod refusals;
mod screen;
mod support;
mod user_profiles;
mod wire;
