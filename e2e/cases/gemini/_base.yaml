# The cases here test Gemini CLI as its maintainers would: its flags, own tools, hooks and settings.
clients: [gemini]
