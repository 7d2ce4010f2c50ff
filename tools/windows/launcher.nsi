; Tourney.exe, which starts the Python in the folder RUNTIME without a console, and passes on its
; arguments.

!include program.nsh
!include FileFunc.nsh

Icon "${ICON}"
SilentInstall silent

Section
  ${GetParameters} $0
  ClearErrors
  Exec '"$EXEDIR\${RUNTIME}\pythonw.exe" -I -m tourney.cli.no_console $0'
  IfErrors 0 started
    ; A double-click inside the ZIP file unpacks only this launcher.
    MessageBox MB_ICONEXCLAMATION \
      "Tourney vindt de map ${RUNTIME} niet naast Tourney.exe. Pak eerst het hele ZIP-bestand uit: \
      klik er met rechts op, en kies Alles uitpakken.$\n$\n\
      Tourney cannot find the folder ${RUNTIME} beside Tourney.exe. Unpack the whole ZIP file \
      first: right-click it, and choose Extract All."
    SetErrorLevel 1
  started:
SectionEnd
