extends: _base.yaml
mode: headless
