//! What a fault can do, where, and which effect keeps which from acting.

use std::fmt;
use std::time::Duration;

use serde_json::Value;

use crate::journal::Headers;
use crate::mcp::rpc::RpcError;
use crate::mcp::spec::{Notification, Request, Size};
use crate::template::{Filler, Texts, texts_in};

/// Sets of places, as bits: the transports, and the moments at which an effect can act.
pub(super) mod on {
    pub const STDIO: u8 = 1;
    pub const WEB: u8 = 2;
    pub const ANY: u8 = STDIO | WEB;
    pub const START: u8 = 4;
    pub const CONNECT: u8 = 8;
    /// An HTTP request that carries no message.
    pub const BARE: u8 = 16;
    pub const NOTIFICATION: u8 = 32;
    pub const REQUEST: u8 = 64;
    pub const MESSAGE: u8 = NOTIFICATION | REQUEST;
}

/// Declares each effect once: its value, its key in a file, and where it can act.
macro_rules! effects {
    ($($name:ident $(($value:ident: $type:ty))? = $key:literal, $places:expr;)*) => {
        #[derive(Clone, Debug)]
        pub enum Effect {
            $($name $(($type))?,)*
        }

        /// An [`Effect`] without its value.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind {
            $($name,)*
        }

        pub const KEYS: &[&str] = &[$($key),*];

        impl Effect {
            pub fn kind(&self) -> Kind {
                match self {
                    $(Self::$name { .. } => Kind::$name,)*
                }
            }
        }

        impl Kind {
            pub(super) fn acts(self, place: u8) -> bool {
                use on::*;
                match self {
                    $(Self::$name => ($places) & place != 0,)*
                }
            }
        }

        impl Texts for Effect {
            fn rewrite(&mut self, fill: Filler) {
                match self {
                    $(Self::$name $(($value))? => { $($value.rewrite(fill);)? })*
                }
            }
        }
    };
}

effects! {
    Stderr(text: String) = "stderr", STDIO | START | MESSAGE;
    StderrFlood(size: Size) = "stderr_flood", STDIO | START | MESSAGE;
    RawLine(line: String) = "raw_line", ANY | START | MESSAGE;
    Initialized = "initialized", ANY | START | MESSAGE;
    Notify(notification: Notification) = "notify", ANY | START | MESSAGE;
    Request(request: Request) = "request", ANY | START | MESSAGE;
    WrongId = "wrong_id", ANY | REQUEST;
    Delay(time: Duration) = "delay", ANY | START | CONNECT | BARE | MESSAGE;
    Hold = "hold", ANY | BARE | MESSAGE;
    Late = "late", ANY | REQUEST;
    Hang = "hang", ANY | CONNECT | BARE | MESSAGE;
    Error(error: RpcError) = "error", ANY | REQUEST;
    Result(result: Value) = "result", ANY | REQUEST;
    Patch(patch: Value) = "patch", ANY | REQUEST;
    Oversized(size: Size) = "oversized", ANY | REQUEST;
    Malformed = "malformed", ANY | REQUEST;
    Duplicate = "duplicate", ANY | REQUEST;
    ByteByByte = "byte_by_byte", ANY | REQUEST;
    Crash(code: u8) = "crash", ANY | START | BARE | MESSAGE;
    CrashMidReply(code: u8) = "crash_mid_reply", ANY | REQUEST;
    CrashAfterReply(code: u8) = "crash_after_reply", ANY | REQUEST;
    IgnoreEof = "ignore_eof", STDIO | START;
    IgnoreSigterm = "ignore_sigterm", STDIO | START;
    Grandchild = "grandchild", STDIO | START;
    Status(answer: HttpAnswer) = "status", WEB | BARE | MESSAGE;
    DropStream = "drop_stream", WEB | BARE | REQUEST;
    DropConnection = "drop_connection", WEB | CONNECT | BARE | MESSAGE;
    ExpireSession = "expire_session", WEB | BARE | MESSAGE;
    ExpireToken = "expire_token", WEB | BARE | MESSAGE;
    RefuseConnections(time: Duration) = "refuse_connections", WEB | START | BARE | MESSAGE;
}

#[derive(Clone, Debug)]
pub struct HttpAnswer {
    pub status: u16,
    pub headers: Headers,
    pub body: String,
}

texts_in! { HttpAnswer { status, headers, body } }

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(KEYS[*self as usize])
    }
}

use Kind as K;

/// What is sent besides the reply.
pub const NOISE: &[Kind] = &[
    K::RawLine,
    K::Initialized,
    K::Notify,
    K::Request,
    K::WrongId,
];
pub const STALLS: &[Kind] = &[K::Delay, K::Hold, K::Hang];
pub const NEED_A_PROCESS: &[Kind] = &[K::Stderr, K::StderrFlood, K::IgnoreSigterm, K::Grandchild];
/// These decide a whole HTTP response, before its message is served.
pub const PREEMPTING: &[Kind] = ENDINGS.split_at(2).1;
/// Each leaves no reply. They are in the order in which they act.
pub const ENDINGS: &[Kind] = &[
    K::Hang,
    K::Crash,
    K::RefuseConnections,
    K::DropConnection,
    K::ExpireToken,
    K::ExpireSession,
    K::Status,
];
pub const NEED_A_REPLY: &[Kind] = &[
    K::Error,
    K::Result,
    K::Patch,
    K::Oversized,
    K::Malformed,
    K::Duplicate,
    K::ByteByByte,
    K::Late,
    K::CrashMidReply,
    K::CrashAfterReply,
];

/// Whether `rival` keeps `effect` of another fault from acting. `is_earlier`: the rival was written first.
pub fn hides(rival: Kind, effect: Kind, is_earlier: bool) -> bool {
    let rank = |kind| ENDINGS.iter().position(|ending| *ending == kind);
    match (rival, effect) {
        (K::Crash, K::RefuseConnections)
        | (K::Hang, K::Hang)
        | (K::DropConnection, K::DropConnection) => false,
        (K::Error, K::Patch) | (K::CrashMidReply, K::CrashAfterReply | K::Duplicate) => true,
        (K::Error | K::Result, K::Error | K::Result) => is_earlier,
        (
            K::Crash
            | K::Status
            | K::RefuseConnections
            | K::Oversized
            | K::CrashMidReply
            | K::CrashAfterReply,
            _,
        ) if rival == effect => is_earlier,
        _ if NOISE.contains(&effect) || effect == K::DropStream => PREEMPTING.contains(&rival),
        _ => match (rank(rival), rank(effect)) {
            (Some(first), Some(second)) => first < second,
            (Some(_), None) => NEED_A_REPLY.contains(&effect),
            (None, _) => false,
        },
    }
}
