# What each tool does, beyond the `tools` of hook.yaml. From the documentation; not run.
tools:
  Write: { written: [content, contents, fileText] }
  StrReplace: { written: [new_string], replaced: [old_string] }
  Read: { read: [file_path, path] }
