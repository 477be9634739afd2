//! Groups of fault effects, and which effect keeps which from acting.

/// What is sent besides the reply.
pub const NOISE: &[&str] = &["raw_line", "initialized", "notify", "request", "wrong_id"];
pub const STALLS: &[&str] = &["delay", "hold", "hang"];
pub const NEED_A_PROCESS: &[&str] = &["stderr", "stderr_flood", "ignore_sigterm", "grandchild"];
/// These decide a whole HTTP response, before its message is served.
pub const PREEMPTING: &[&str] = ENDINGS.split_at(2).1;
/// Each leaves no reply. They are in the order in which they act.
const ENDINGS: &[&str] = &[
    "hang",
    "crash",
    "refuse_connections",
    "drop_connection",
    "expire_token",
    "expire_session",
    "status",
];
pub const NEED_A_REPLY: &[&str] = &[
    "error",
    "result",
    "patch",
    "oversized",
    "malformed",
    "duplicate",
    "byte_by_byte",
    "late",
    "crash_mid_reply",
    "crash_after_reply",
];

/// Whether `rival` keeps `effect` of another fault from acting. `is_earlier`: the rival was written first.
pub fn hides(rival: &str, effect: &str, is_earlier: bool) -> bool {
    let rank = |name| ENDINGS.iter().position(|ending| *ending == name);
    match (rival, effect) {
        ("crash", "refuse_connections")
        | ("hang", "hang")
        | ("drop_connection", "drop_connection") => false,
        ("error", "patch") | ("crash_mid_reply", "crash_after_reply" | "duplicate") => true,
        ("error" | "result", "error" | "result") => is_earlier,
        (
            "crash" | "status" | "refuse_connections" | "oversized" | "crash_mid_reply"
            | "crash_after_reply",
            _,
        ) if rival == effect => is_earlier,
        _ if NOISE.contains(&effect) || effect == "drop_stream" => PREEMPTING.contains(&rival),
        _ => match (rank(rival), rank(effect)) {
            (Some(first), Some(second)) => first < second,
            (Some(_), None) => NEED_A_REPLY.contains(&effect),
            (None, _) => false,
        },
    }
}
