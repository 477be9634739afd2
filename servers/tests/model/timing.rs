//! Delays, held replies, hang-ups and shutdown.

use std::time::{Duration, Instant};

use mcp_rig_servers::Network;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::support::*;

#[tokio::test]
async fn a_delay_is_waited_out() {
    let bench = Bench::new("[{say: Late, delay: 200ms}]");
    let start = Instant::now();
    bench.chat(&[user("go")]).await;
    assert!(start.elapsed() >= Duration::from_millis(200));
}

#[tokio::test]
async fn a_held_reply_waits_while_other_requests_are_served() {
    let bench = Bench::new("[{say: Held, hold: true}]");
    let held = bench.start(CHAT, &chat(&[user("go")]));
    bench.event("request", 1).await;
    bench.post("/v1/messages/count_tokens", &chat(&[])).await;
    assert_eq!(bench.event("reply", 1).await["request"], 2);
    assert_eq!(bench.model.in_flight(), 1);
    bench.model.release();
    assert!(held.await.unwrap().text.contains("Held"));
    assert_eq!(bench.model.in_flight(), 0);
}

#[tokio::test]
async fn an_early_release_frees_one_turn_and_its_retries() {
    let bench = Bench::new("[{say: a, hold: true}, {say: b, hold: true}]");
    bench.model.release();
    for _ in 0..2 {
        assert_eq!(bench.chat(&[user("one")]).await["content"], "a");
    }
    let second = bench.start(CHAT, &chat(&[user("two")]));
    bench.event("request", 3).await;
    second.abort();
    assert_eq!(bench.event("reply", 3).await["aborted"], true);
}

#[tokio::test]
async fn a_hang_up_is_recorded_and_takes_no_release() {
    let bench = Bench::new("[{say: a, hold: true}, {say: b, hold: true}]");
    let cancelled = bench.start(CHAT, &chat(&[user("one")]));
    bench.event("request", 1).await;
    cancelled.abort();
    let reply = bench.event("reply", 1).await;
    assert_eq!([&reply["aborted"], &reply["ends_turn"]], [true, false]);
    assert_eq!(bench.model.in_flight(), 0);

    let next = bench.start(CHAT, &chat(&[user("two")]));
    bench.event("request", 2).await;
    bench.model.release();
    assert_eq!(
        next.await.unwrap().json()["choices"][0]["message"]["content"],
        "b"
    );
}

/// A connection whose request the model holds.
async fn held_connection(bench: &Bench) -> TcpStream {
    let body = chat(&[user("go")]).to_string();
    let request = format!(
        "POST {CHAT} HTTP/1.1\r\ncontent-length: {}\r\n\r\n{body}",
        body.len()
    );
    let mut stream = TcpStream::connect(&bench.address).await.unwrap();
    stream.write_all(request.as_bytes()).await.unwrap();
    bench.event("request", 1).await;
    stream
}

async fn assert_closed(mut stream: TcpStream) {
    let read = tokio::time::timeout(DEADLINE, stream.read(&mut [0]))
        .await
        .unwrap();
    assert_eq!(read.unwrap_or(0), 0);
}

#[tokio::test]
async fn shutdown_ends_pending_replies_before_it_returns() {
    let bench = Bench::new("[{say: a, hold: true}]");
    let stream = held_connection(&bench).await;
    bench.model.shutdown().await;
    assert_eq!(bench.model.in_flight(), 0);
    assert_eq!(
        tokio::runtime::Handle::current()
            .metrics()
            .num_alive_tasks(),
        0
    );
    assert_eq!(bench.event("reply", 1).await["aborted"], true);
    assert_closed(stream).await;
    assert!(bench.model.listen(&Network::host()).is_err());
}

#[tokio::test]
async fn dropping_the_last_handle_leaves_no_task() {
    let bench = Bench::new("[{say: a, hold: true}]");
    drop(bench.model.clone());
    let stream = held_connection(&bench).await;
    drop(bench);
    assert_closed(stream).await;
    assert_eq!(
        tokio::runtime::Handle::current()
            .metrics()
            .num_alive_tasks(),
        0
    );
}
