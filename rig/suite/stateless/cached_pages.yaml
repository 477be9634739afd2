description: A page of tools that is still fresh does not stand in for the page of another cursor.
kind: requirement
level: must
spec: 2026-07-28 server/utilities/caching#cache-key
protocol: strict
requires: [pagination]
wait: 15s
servers:
  shed:
    revisions: "2026-07-28"
    page_size: 1
    tools:
      - { name: rake, description: Gathers leaves. }
      - { name: spade, description: Digs holes. }
      - { name: shears, description: Cuts hedges. }
    faults: [{ method: tools/list, patch: { ttlMs: 3600000 } }]
model:
  - say: All done
steps:
  - prompt: what is there
  - expect_model: { offers: { server: shed, tool: rake } }
    label: first_page
  - expect_model: { offers: { server: shed, tool: spade } }
    label: second_page
  - expect_model: { offers: { server: shed, tool: shears } }
    label: third_page
