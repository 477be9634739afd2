//! The scripted model, driven over HTTP.

mod apis;
mod clients;
mod dispatcher;
mod endpoint;
mod input;
mod live;
mod results;
mod script;
mod strict;
mod support;
mod timing;
mod turns;
