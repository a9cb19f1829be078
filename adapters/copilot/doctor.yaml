install: Run `npm install --global @github/copilot`
