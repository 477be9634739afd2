//! Questions with known answers, asked of a live model through a client.
