description: Can the model use the calculator?
live: { base_url: "http://127.0.0.1:8080/v1", no_key: true, api: chat, model: my-model }
servers:
  calc:
    tools: [{ name: add, description: Adds two numbers., result: sum is 5 }]
questions:
  - { question: What is 2 + 3?, answer: 5 }
  - { question: Which tool adds?, answer_regex: "(calc.*)?add", timeout: 30s }
