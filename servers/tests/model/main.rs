//! The scripted model, driven over HTTP.

mod apis;
mod clients;
mod input;
mod script;
mod strict;
mod support;
mod timing;
