//! The HTTP client, and whom it trusts.

use anyhow::{Context, Result};
use reqwest::{Certificate, Client};
use url::Url;

use crate::bugs;

/// A client for `url` that trusts the authorities in `SSL_CERT_FILE`, or else the system's.
pub fn client(url: &Url) -> Result<Client> {
    // This fails only when a provider is installed already.
    #[expect(
        deprecated,
        reason = "ring has no post-quantum algorithms, but is quick to build"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let mut builder = Client::builder().no_proxy();
    if let Some(path) = std::env::var_os("SSL_CERT_FILE") {
        let pem = std::fs::read(path).context("cannot read SSL_CERT_FILE")?;
        let authorities = Certificate::from_pem_bundle(&pem).context("SSL_CERT_FILE is invalid")?;
        builder = builder.tls_certs_only(bugs::authorities(authorities));
    } else if url.scheme() == "http" {
        // Reading the system's certificates would be most of the start-up time.
        builder = builder.tls_certs_only([]);
    }
    Ok(bugs::tampering(bugs::http_client(builder))?.build()?)
}
