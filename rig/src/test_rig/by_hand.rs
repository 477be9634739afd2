//! Handing the client's terminal to a person.
