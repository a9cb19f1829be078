# What a sandbox keeps of the user's machine, so that toolchains work in it. An adapter's eval.yaml
# adds what its harness needs. A relative path starts in the user's home.

# Emptied, beside the user's home, the temporary folder and the repo. /run holds the sockets of
# Docker and of the desktop's key ring, and /mnt the Windows disks of WSL.
hides: [/home, /root, /Users, /Volumes, /mnt, /media, /run, /var/tmp]

# Read-only. Each folder on PATH is shown too, with the installation that it belongs to.
reads:
  # Names, users and programs of the system
  - /etc/resolv.conf
  - /run/systemd/resolve
  - /run/systemd/userdb
  - /run/nscd
  - /run/current-system
  - /home/linuxbrew
  # Version managers
  - .asdf
  - .bun/bin
  - .cargo/bin
  - .config/mise
  - .deno/bin
  - .fnm
  - .ghcup
  - .local/share/fnm
  - .local/share/mise
  - .local/share/pipx
  - .local/state/mise
  - .nix-profile
  - .nodenv
  - .nvm
  - .pyenv
  - .rbenv
  - .rustup
  - .rvm
  - .sdkman
  - .tool-versions
  - .volta
  # Registry settings
  - .bundle/config
  - .bunfig.toml
  - .cargo/config
  - .cargo/config.toml
  - .condarc
  - .config/go/env
  - .config/pip
  - .config/pnpm
  - .config/pypoetry/config.toml
  - .config/uv/uv.toml
  - .gemrc
  - .m2/settings.xml
  - .npmrc
  - .pip
  - .yarnrc
  - .yarnrc.yml

# Installed things that a package manager adds to. A trial's writes go to a layer of its own.
# Where there are no layers, they are read-only.
installs:
  - .cache/Cypress
  - .cache/ms-playwright
  - .cache/puppeteer
  - .gem
  - .local/lib
  - .local/share/gem
  - .local/share/uv/python
  - .local/share/uv/tools

# Likewise. Where there are no layers, they start empty.
caches:
  - .bun/install/cache
  - .cache/go-build
  - .cache/node/corepack
  - .cache/node-gyp
  - .cache/pip
  - .cache/pnpm
  - .cache/pypoetry/artifacts
  - .cache/pypoetry/cache
  - .cache/uv
  - .cache/yarn
  - .cargo/git
  - .cargo/registry
  - .gradle/caches
  - .gradle/wrapper
  - .local/share/pnpm/store
  - .m2/repository
  - .npm/_cacache
  - .nuget/packages
  - .yarn/berry/cache
  - go/pkg/mod

# A variable that moves one of those. It stays out, and the trial's home has the usual path.
moved:
  CARGO_HOME: .cargo
  COREPACK_HOME: .cache/node/corepack
  GOCACHE: .cache/go-build
  GOMODCACHE: go/pkg/mod
  GOPATH: go
  GRADLE_USER_HOME: .gradle
  NPM_CONFIG_CACHE: .npm
  npm_config_cache: .npm
  PIP_CACHE_DIR: .cache/pip
  UV_CACHE_DIR: .cache/uv
  YARN_CACHE_FOLDER: .cache/yarn
  XDG_CACHE_HOME: .cache
  XDG_CONFIG_HOME: .config
  XDG_DATA_HOME: .local/share
  XDG_STATE_HOME: .local/state

# The variables that every command gets, in upper or lower case, unless the name is that of a
# secret. A file or folder that one of them names is shown.
variables:
  system: [
    PATH,
    TMPDIR,
    TMP,
    TEMP,
    USER,
    LOGNAME,
    SHELL,
    TERM,
    TZ,
    LANG,
    LANGUAGE,
    LC_*,
    NO_COLOR,
    CI,
  ]
  stone: [STONE_TODAY]
  git: [GIT_CONFIG_NOSYSTEM, GIT_ATTR_NOSYSTEM, GIT_TERMINAL_PROMPT, GIT_EXEC_PATH, GIT_SSL_*]
  network: [HTTP_PROXY, HTTPS_PROXY, ALL_PROXY, NO_PROXY]
  certificates: [SSL_CERT_*, NIX_SSL_CERT_FILE, "*_CA_BUNDLE", NODE_EXTRA_CA_CERTS, DENO_CERT]
  managers: [ASDF_*, MISE_*, NVM_DIR, FNM_DIR, VOLTA_HOME, PYENV_*, RBENV_*, RUSTUP_*, SDKMAN_DIR]
  node: [NODE_OPTIONS, NODE_PATH, NPM_CONFIG_*, YARN_*, COREPACK_*]
  python: [PYTHON*, VIRTUAL_ENV, CONDA_PREFIX, PIP_*, UV_*, "*_IN_PROJECT"]
  go: [GOROOT, GOFLAGS, GOPROXY, GOPRIVATE, GONOSUMDB, GOSUMDB, GOTOOLCHAIN]
  others: [
    JAVA_HOME,
    DOTNET_ROOT,
    GEM_HOME,
    GEM_PATH,
    CARGO_HTTP_*,
    CARGO_NET_*,
    CARGO_REGISTRIES_*,
  ]
  native: [CC, CXX, LD_LIBRARY_PATH, PKG_CONFIG_PATH]
