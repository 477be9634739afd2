extends: headless_resume_offers_tools.yaml
description: A headless prompt, first or resumed, waits for a server that is slow to start.
servers:
  calc: { faults: [{ method: initialize, delay: 3s }] }
