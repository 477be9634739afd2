# The server speaks both eras, so the gateway may use either behind its front.
extends: _notes.yaml
servers:
  notes: { revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25, 2026-07-28] }
