//! Help with writing cases and profiles.
