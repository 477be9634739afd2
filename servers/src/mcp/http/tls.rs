//! Certificates from a throwaway authority, whose key never leaves memory.

use std::io::{self, Write};
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rcgen::{
    BasicConstraints, CertificateParams, CertifiedIssuer, DnType, ExtendedKeyUsagePurpose, IsCa,
    KeyPair, KeyUsagePurpose,
};
use rustls::ServerConfig;
use rustls::crypto::CryptoProvider;
use tokio_rustls::TlsAcceptor;

use super::message::random_token;
use crate::mcp::spec::Certificate;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

#[allow(
    deprecated,
    reason = "it lacks only post-quantum algorithms, and builds without CMake"
)]
pub fn crypto_provider() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}

/// Also returns the file, in `dir`, of the authority that the client is to trust.
pub fn set_up(
    kind: Certificate,
    address: IpAddr,
    dir: &Path,
) -> io::Result<(TlsAcceptor, PathBuf)> {
    let (config, authority) = configure(kind, address).map_err(io::Error::other)?;
    let file = std::path::absolute(dir.join(random_token("ca") + ".pem"))?;
    std::fs::File::create_new(&file)?.write_all(authority.as_bytes())?;
    Ok((TlsAcceptor::from(Arc::new(config)), file))
}

fn configure(
    kind: Certificate,
    address: IpAddr,
) -> Result<(ServerConfig, String), Box<dyn std::error::Error + Send + Sync>> {
    let trusted = authority()?;
    let stranger = (kind == Certificate::Untrusted)
        .then(authority)
        .transpose()?;
    let names = match kind {
        Certificate::WrongName => vec!["wrong-name.invalid".into()],
        _ => vec!["localhost".into(), address.to_string()],
    };
    let mut leaf = parameters(names, "mcp-rig fixture")?;
    leaf.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
    leaf.use_authority_key_identifier_extension = true;
    if kind == Certificate::Expired {
        leaf.not_after = leaf.not_before + DAY;
    }
    let key = KeyPair::generate()?;
    let certificate = leaf.signed_by(&key, stranger.as_ref().unwrap_or(&trusted))?;
    let config = ServerConfig::builder_with_provider(crypto_provider().into())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(
            vec![certificate.der().clone()],
            key.serialize_der().try_into()?,
        )?;
    Ok((config, trusted.pem()))
}

fn authority() -> Result<CertifiedIssuer<'static, KeyPair>, rcgen::Error> {
    // A name of its own, so that the authorities of several servers can share a bundle.
    let mut authority = parameters(Vec::new(), &random_token("mcp-rig-ca"))?;
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    authority.key_usages = vec![KeyUsagePurpose::KeyCertSign, KeyUsagePurpose::CrlSign];
    CertifiedIssuer::self_signed(authority, KeyPair::generate()?)
}

fn parameters(names: Vec<String>, common_name: &str) -> Result<CertificateParams, rcgen::Error> {
    let now = rcgen::date_time_ymd(1970, 1, 1)
        + SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default();
    let mut parameters = CertificateParams::new(names)?;
    parameters
        .distinguished_name
        .push(DnType::CommonName, common_name);
    (parameters.not_before, parameters.not_after) = (now - 7 * DAY, now + 30 * DAY);
    Ok(parameters)
}
