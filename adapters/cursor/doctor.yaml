install: Install the Cursor CLI from Cursor's site. The editor alone needs nothing on PATH
reminder: Hooks run only in a trusted workspace, which cannot be read from here
