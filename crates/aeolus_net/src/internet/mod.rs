//! Packets over the real network, as QUIC's datagrams, through iroh on a thread of its own.
//!
//! The host is known by its public key, so nobody can stand in for it, and a relay sees only what is encrypted. Nothing is
//! published or looked up: the invitation holds the host's addresses.

mod invitation;
mod window;

pub use invitation::Invitation;

use crate::link::{Arrival, Key, Link, PeerId};
use iroh::endpoint::{Builder, Connection, QuicTransportConfig, VarInt, presets};
use iroh::{Endpoint, RelayMode, RelayUrl, SecretKey};
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::str::FromStr;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;
use tokio::sync::{Semaphore, oneshot};
use tokio::time::timeout;

const ALPN: &[u8] = b"aeolus";
const MOST_CONNECTIONS: usize = 24;
const MOST_WAITING_ARRIVALS: usize = 8192;
const HEARTBEAT: Duration = Duration::from_millis(500);
const HANDSHAKE: Duration = Duration::from_secs(12);
const RELAY_PATIENCE: Duration = Duration::from_secs(6);
const CLOSING: Duration = Duration::from_millis(500);
/// One that has said nothing of the game by then is no guest.
const GREETING: Duration = Duration::from_secs(60);

/// What helps two machines behind routers to find one another, and carries their packets if they cannot.
#[derive(Clone, Debug, PartialEq)]
pub struct Relay(RelayMode);

impl Relay {
    /// No relay: only those who can reach the host's own addresses can join.
    pub const NONE: Self = Self(RelayMode::Disabled);
    /// Those that the makers of iroh run for anyone.
    pub const PUBLIC: Self = Self(RelayMode::Default);
}

impl FromStr for Relay {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let own = text.trim().parse().ok().filter(|url: &RelayUrl| ["http", "https"].contains(&url.scheme()));
        match &*text.trim().to_lowercase() {
            "none" => Ok(Self::NONE),
            "public" => Ok(Self::PUBLIC),
            _ => own.map(|url| Self(RelayMode::custom([url]))).ok_or_else(|| {
                "write `public`, `none`, or a relay's address like https://relay.example.com".to_owned()
            }),
        }
    }
}

/// The real network.
pub struct Internet {
    key: Key,
    shared: Arc<Shared>,
    arrivals: Receiver<Arrival>,
    /// Dropping the first stops the second.
    thread: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

struct Shared {
    connections: Mutex<BTreeMap<PeerId, Connection>>,
    arrivals: SyncSender<Arrival>,
    invitation: OnceLock<String>,
}

impl Shared {
    fn connections(&self) -> MutexGuard<'_, BTreeMap<PeerId, Connection>> {
        self.connections.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What the game has no time to take is lost, as a packet may be.
    fn tell(&self, arrival: Arrival) {
        _ = self.arrivals.try_send(arrival);
    }
}

enum Purpose {
    Host(Key),
    Join(Invitation),
}

impl Internet {
    /// Listens at `address` alone, or with none at all of this machine's. It contacts the relay, and nothing else.
    pub fn host(address: Option<SocketAddr>, relay: Relay) -> Self {
        let secret = SecretKey::generate().to_bytes();
        let key = std::array::from_fn(|index| secret[index]);
        Self::start(key, address, relay.0, Purpose::Host(key))
    }

    /// Contacts the addresses and the relay in the invitation, and nothing else.
    pub fn join(invitation: Invitation) -> Self {
        let host = &invitation.host;
        let relays: Vec<RelayUrl> = host.relay_urls().cloned().collect();
        let is_here = relays.is_empty() && host.ip_addrs().all(|it| it.ip().is_loopback());
        let address = host.ip_addrs().next().filter(|_| is_here).map(|it| SocketAddr::new(it.ip(), 0));
        let relay = if relays.is_empty() { RelayMode::Disabled } else { RelayMode::custom(relays) };
        Self::start(invitation.key, address, relay, Purpose::Join(invitation))
    }

    fn start(key: Key, address: Option<SocketAddr>, relay: RelayMode, purpose: Purpose) -> Self {
        let ((sender, arrivals), (stop, stopped)) = (sync_channel(MOST_WAITING_ARRIVALS), oneshot::channel());
        let shared = Arc::new(Shared { connections: Mutex::default(), arrivals: sender, invitation: OnceLock::new() });
        let own = shared.clone();
        let thread = std::thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            let runtime = runtime.map_err(|error| format!("the network cannot be used ({error})"));
            if let Err(reason) = runtime.and_then(|it| it.block_on(run(address, relay, purpose, &own, stopped))) {
                own.tell(Arrival::Failed(reason));
            }
        });
        Self { key, shared, arrivals, thread: Some((stop, thread)) }
    }
}

fn builder(relay: RelayMode) -> Builder {
    let transport = QuicTransportConfig::builder()
        .max_concurrent_bidi_streams(VarInt::from_u32(0))
        .max_concurrent_uni_streams(VarInt::from_u32(0))
        .mtu_discovery_config(None)
        .congestion_controller_factory(Arc::new(window::FixedWindow));
    Endpoint::builder(presets::Minimal).relay_mode(relay).transport_config(transport.build())
}

async fn run(
    address: Option<SocketAddr>,
    relay: RelayMode,
    purpose: Purpose,
    shared: &Arc<Shared>,
    stopped: oneshot::Receiver<()>,
) -> Result<(), String> {
    let place = address.map_or("this machine's network".to_owned(), |it| it.to_string());
    let unusable =
        |error: &dyn std::fmt::Display| format!("{place} cannot be listened on ({error}); try another address or port");
    let has_relay = relay != RelayMode::Disabled;
    let builder =
        builder(relay).alpns(if matches!(purpose, Purpose::Host(_)) { vec![ALPN.to_vec()] } else { Vec::new() });
    let builder = match address {
        Some(address) => builder.clear_ip_transports().bind_addr(address).map_err(|error| unusable(&error))?,
        None => builder,
    };
    let endpoint = builder.bind().await.map_err(|error| unusable(&error))?;
    let work = async {
        match purpose {
            Purpose::Host(key) => listen(&endpoint, key, has_relay, shared).await,
            Purpose::Join(invitation) => dial(&endpoint, invitation, shared).await,
        }
    };
    tokio::select! {
        () = work => {}
        _ = stopped => {}
    }
    _ = timeout(CLOSING, endpoint.close()).await;
    Ok(())
}

async fn listen(endpoint: &Endpoint, key: Key, has_relay: bool, shared: &Arc<Shared>) {
    // With no relay in reach, those on the same network can still join.
    if has_relay && timeout(RELAY_PATIENCE, endpoint.online()).await.is_err() {
        shared.tell(Arrival::Warning(
            "the relay does not answer, so only those who can reach this machine directly can join".to_owned(),
        ));
    }
    let bound = endpoint.bound_sockets().into_iter().filter(|it| !it.ip().is_unspecified());
    let host = bound.fold(endpoint.addr(), iroh::EndpointAddr::with_ip_addr);
    _ = shared.invitation.set(Invitation { host, key }.to_string());
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    for peer in (1..).map(PeerId) {
        let Some(incoming) = endpoint.accept().await else { return };
        let (Ok(place), shared) = (places.clone().try_acquire_owned(), shared.clone()) else { continue };
        tokio::spawn(async move {
            if let Ok(Ok(connection)) = timeout(HANDSHAKE, incoming).await {
                carry(connection, peer, &shared).await;
            }
            drop(place);
        });
    }
}

async fn dial(endpoint: &Endpoint, invitation: Invitation, shared: &Shared) {
    match timeout(HANDSHAKE, endpoint.connect(invitation.host, ALPN)).await {
        Ok(Ok(connection)) => carry(connection, PeerId::HOST, shared).await,
        _ => shared.tell(Arrival::Failed(
            "the host does not answer; check that they are still hosting, and ask for a new invitation".to_owned(),
        )),
    }
}

/// An empty datagram is a heartbeat, which goes on while the game's own thread loads a level or compiles shaders.
async fn carry(connection: Connection, peer: PeerId, shared: &Shared) {
    shared.connections().insert(peer, connection.clone());
    let (mut heartbeats, mut heard) = (tokio::time::interval(HEARTBEAT), std::time::Instant::now());
    while heard.elapsed() < GREETING {
        tokio::select! {
            _ = heartbeats.tick() => drop(connection.send_datagram(Vec::new().into())),
            datagram = connection.read_datagram() => match datagram {
                Ok(bytes) if bytes.is_empty() => shared.tell(Arrival::Heartbeat(peer)),
                Ok(bytes) => {
                    heard = std::time::Instant::now();
                    shared.tell(Arrival::Packet(peer, bytes.to_vec()));
                }
                Err(_) => break,
            },
        }
    }
    shared.connections().remove(&peer);
    shared.tell(Arrival::Closed(peer));
}

impl Link for Internet {
    fn receive(&mut self) -> Option<Arrival> {
        self.arrivals.try_recv().ok()
    }

    fn send(&mut self, peer: PeerId, packet: Vec<u8>) {
        self.shared.connections().get(&peer).inspect(|it| _ = it.send_datagram(packet.into()));
    }

    fn close(&mut self, peer: PeerId) {
        self.shared.connections().get(&peer).inspect(|it| it.close(VarInt::from_u32(0), b""));
    }

    fn key(&self) -> Key {
        self.key
    }

    fn invitation(&self) -> Option<String> {
        self.shared.invitation.get().cloned()
    }
}

impl Drop for Internet {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.thread.take() {
            drop(stop);
            _ = thread.join();
        }
    }
}
