//! Starting a case's sandbox without playing its steps.
