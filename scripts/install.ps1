# Installs stone for the current user on Windows.
#   -Url      Where the releases are served (or STONE_RELEASE_URL)
#   -Version  The version, or "latest" (or STONE_VERSION)
#   -Dir      The folder to install in (or STONE_INSTALL_DIR; default: %LOCALAPPDATA%\Programs\stone)
param(
  [string]$Url = $env:STONE_RELEASE_URL,
  [string]$Version = $env:STONE_VERSION,
  [string]$Dir = $env:STONE_INSTALL_DIR
)

# One block: a script that is cut off does nothing, and under `iex` no setting leaks into the shell.
& {
  $ErrorActionPreference = 'Stop'

  # The release script fills in these two.
  $builtInUrl = ''
  $builtInVersion = ''

  function Fail($cause, $hint) { throw "Cannot install stone: $cause. $hint" }

  function Download($address, $file) {
    try { (New-Object Net.WebClient).DownloadFile($address, $file) } catch {
      Fail "the download of $address failed ($($_.Exception.GetBaseException().Message))" `
        'Check the address, the version and the network'
    }
  }

  if (-not $Url) { $Url = $builtInUrl }
  if (-not $Url) { Fail 'no release address is set' 'Pass -Url, or set STONE_RELEASE_URL' }
  $Url = $Url.TrimEnd('/')
  if (-not $Version) { $Version = $builtInVersion }

  # Windows on Arm runs the x64 build. A 32-bit shell names the real processor in the second one.
  $processors = $env:PROCESSOR_ARCHITECTURE, $env:PROCESSOR_ARCHITEW6432
  if ($processors -notcontains 'AMD64' -and $processors -notcontains 'ARM64') {
    Fail 'this is not 64-bit Windows' 'On Linux and macOS, run install.sh'
  }
  $archive = 'stone-x86_64-pc-windows-msvc.zip'

  if (-not $Dir) { $Dir = [IO.Path]::Combine($env:LOCALAPPDATA, 'Programs', 'stone') }
  $Dir = $ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath($Dir)
  $binary = [IO.Path]::Combine($Dir, 'stone.exe')
  # Beside the binary, so that the last step is a rename.
  $work = [IO.Path]::Combine($Dir, ".stone-install-$PID")
  try { [void][IO.Directory]::CreateDirectory($work) } catch { Fail "$Dir is not writable" 'Pass another -Dir' }
  $file = [IO.Path]::Combine($work, 'download')
  $new = [IO.Path]::Combine($work, 'stone.exe')

  try {
    if (-not $Version -or $Version -eq 'latest') {
      # GitHub keeps the newest release's files at another address.
      Download "$($Url -replace '/releases/download$', '/releases/latest/download')/latest" $file
      $Version = [IO.File]::ReadAllText($file).Trim()
    }
    $Version = $Version -replace '^v'
    if ($Version -notmatch '^\d[0-9A-Za-z.-]*$') {
      Fail 'what was given or served is not a version' 'Pass one such as -Version 2.0.0'
    }

    Download "$Url/v$Version/SHA256SUMS" $file
    $line = [regex]::Match([IO.File]::ReadAllText($file), "(?m)^(\w{64}) +\*?$([regex]::Escape($archive))\r?$")
    if (-not $line.Success) { Fail "SHA256SUMS of $Version lists no $archive" 'Choose another version' }
    Download "$Url/v$Version/$archive" $file
    if ((Get-FileHash -Algorithm SHA256 -LiteralPath $file).Hash -ne $line.Groups[1].Value) {
      Fail "$archive does not match its checksum" 'Nothing was changed. Try again, then tell whoever serves it'
    }

    Add-Type -AssemblyName System.IO.Compression.FileSystem
    [IO.Compression.ZipFile]::ExtractToDirectory($file, $work)
    $answer = try { & $new --version } catch { '' }
    if ("$answer" -ne $Version) { Fail "the download does not run here as stone $Version" 'Nothing was changed' }

    if ([IO.File]::Exists($binary)) {
      # A program that is running can be renamed, and cannot be deleted.
      [IO.File]::Replace($new, $binary, "$binary.old")
      Remove-Item -LiteralPath "$binary.old" -ErrorAction SilentlyContinue
    } else {
      [IO.File]::Move($new, $binary)
    }
  } finally {
    Remove-Item -LiteralPath $work -Recurse -Force -ErrorAction SilentlyContinue
  }

  "Installed stone ${Version}: $binary"
  if (($env:PATH -split [IO.Path]::PathSeparator).TrimEnd('\') -notcontains $Dir.TrimEnd('\')) {
    "Hooks call stone by name: add $Dir to your user's Path"
  }
  'Next: stone demo'
}
