//! What a host or a guest of an online game is sent, with changes.
#![no_main]
#![allow(dead_code, reason = "the tests use the rest of what is shared with them")]

#[path = "../../crates/aeolus_net/tests/online/forgery.rs"]
mod forgery;
#[path = "../../crates/aeolus_net/tests/online/games.rs"]
mod games;
#[path = "../../crates/aeolus_net/tests/online/network.rs"]
mod network;
#[path = "../../crates/aeolus_net/tests/online/party.rs"]
mod party;

libfuzzer_sys::fuzz_target!(|data: &[u8]| forgery::survive(data));
