extends: gemini
program: fork
vars: { folder: .fork }
