//! A test rig for interactive MCP clients.
