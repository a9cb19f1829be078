# Components of the Python Cornerstone whose job a component with another id now does. Their
# scripts, and the settings entries that name those scripts, are removed on the first render.
absorbed: [hook.path-match, hook.settings]
