# From the documentation; not run. Its stored sessions are not read.
output:
  - { where: { subtype: init }, shows: [run, edit, read, say] }
  - { where: { type: assistant }, make: { say: { text: message.content.*.text } } }
  - where: { type: tool_call, subtype: started }
    with: { key: call_id }
    rules:
      - each: tool_call.shellToolCall
        make: { call: { id: $key, name: { text: Shell }, input: args } }
      - each: tool_call.readToolCall
        make: { call: { id: $key, name: { text: Read }, input: args } }
      - each: [tool_call.writeToolCall, tool_call.editToolCall, tool_call.deleteToolCall]
        make: { call: { id: $key, name: { text: Write }, input: args } }
  - where: { type: tool_call, tool_call.shellToolCall.result.rejected: "*" }
    make: { denial: { id: call_id } }
