; What the launcher and the installer have in common. VERSION and OUTPUT come from the build.

Target amd64-unicode
Name "Tourney"
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true

; This is the web pages' icon.svg, drawn at 16 to 256 pixels.
!define ICON "tourney.ico"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 "ProductName" "Tourney"
VIAddVersionKey /LANG=0 "FileDescription" "Tourney"
VIAddVersionKey /LANG=0 "FileVersion" "${VERSION}"
VIAddVersionKey /LANG=0 "LegalCopyright" "See licences.txt"
