//! The scripted model, driven over HTTP.

mod apis;
mod clients;
mod endpoint;
mod input;
mod live;
mod script;
mod strict;
mod support;
mod timing;
