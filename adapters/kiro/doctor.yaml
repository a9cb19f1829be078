install: Install the Kiro CLI from Kiro's site. The editor alone needs nothing on PATH
reminder: The hooks are in the format of .kiro/hooks/*.json, which older versions do not read
