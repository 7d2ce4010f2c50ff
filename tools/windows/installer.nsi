; The installer and the uninstaller of the folder PROGRAM. They work for one user, so they need no
; administrator. They never touch the data, which is in the folder DATA of the user's profile.

!include program.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Tourney"

SetCompressor /SOLID lzma
InstallDir "$LOCALAPPDATA\Programs\Tourney"
InstallDirRegKey HKCU "${KEY}" "InstallLocation"
BrandingText "Tourney ${VERSION}"
AllowSkipFiles off


!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "side.bmp"
!define MUI_UNWELCOMEFINISHPAGE_BITMAP "side.bmp"
!define MUI_LANGDLL_ALLLANGUAGES
!define MUI_LANGDLL_WINDOWTITLE "Tourney"
!define MUI_LANGDLL_INFO "Kies een taal. Choose a language."
!define MUI_LANGDLL_REGISTRY_ROOT HKCU
!define MUI_LANGDLL_REGISTRY_KEY "${KEY}"
!define MUI_LANGDLL_REGISTRY_VALUENAME "InstallerLanguage"

!define MUI_DIRECTORYPAGE_TEXT_TOP "$(Where)"
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE RequireWritable
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "$(Installed)"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Tourney.exe"
!insertmacro MUI_PAGE_FINISH

!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(DataStays)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "$(DataStayed)"
!insertmacro MUI_UNPAGE_FINISH

!include installer_texts.nsh
!insertmacro MUI_RESERVEFILE_LANGDLL

; Stop each Tourney that runs from this folder. Closing its hidden window makes a last backup.
!macro StopTourney
  FindWindow $0 "Static" "Tourney $INSTDIR\${RUNTIME}"
  ${If} $0 <> 0
    ${IfCmd} MessageBox MB_OKCANCEL|MB_ICONINFORMATION "$(MayStop)" /SD IDOK IDCANCEL ${||} Abort ${|}
  ${EndIf}
  ${DoWhile} $0 <> 0
    System::Call "user32::PostMessage(p r0, i ${WM_CLOSE}, p 0, p 0)"
    FindWindow $0 "Static" "Tourney $INSTDIR\${RUNTIME}" 0 $0
  ${Loop}
!macroend

; Windows does not let a program's file be written while the program runs.
!macro AwaitEndOf file
  StrCpy $1 0
  ${DoWhile} ${FileExists} "$INSTDIR\${RUNTIME}\${file}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${RUNTIME}\${file}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    Sleep 500
    IntOp $1 $1 + 1
    ${If} $1 = 60
      ${IfCmd} MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(InUse)" /SD IDCANCEL IDCANCEL ${||} Abort ${|}
      StrCpy $1 0
    ${EndIf}
  ${Loop}
!macroend

!macro RemoveRuntime
  !insertmacro StopTourney
  !insertmacro AwaitEndOf pythonw.exe
  !insertmacro AwaitEndOf python.exe
  RMDir /r "$INSTDIR\${RUNTIME}"
!macroend

Function .onInit
  !insertmacro MUI_LANGDLL_DISPLAY
FunctionEnd

Function RequireWritable
  ClearErrors
  CreateDirectory "$INSTDIR"
  GetTempFileName $0 "$INSTDIR"
  ${If} ${Errors}
    MessageBox MB_ICONEXCLAMATION "$(NotWritable)"
    Abort
  ${EndIf}
  Delete $0
FunctionEnd

Section
  !insertmacro RemoveRuntime
  SetOutPath "$INSTDIR"
  File /r "${PROGRAM}\*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Tourney.lnk" "$INSTDIR\Tourney.exe" "" "$INSTDIR\Tourney.exe"
  CreateShortcut "$DESKTOP\Tourney.lnk" "$INSTDIR\Tourney.exe" "" "$INSTDIR\Tourney.exe"

  WriteRegStr HKCU "${KEY}" "DisplayName" "Tourney"
  WriteRegStr HKCU "${KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${KEY}" "DisplayIcon" "$INSTDIR\Tourney.exe"
  WriteRegStr HKCU "${KEY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${KEY}" "UninstallString" '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${KEY}" "QuietUninstallString" '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${KEY}" "NoModify" 1
  WriteRegDWORD HKCU "${KEY}" "NoRepair" 1
SectionEnd

Function un.onInit
  !insertmacro MUI_UNGETLANGUAGE
FunctionEnd

; Each file goes by name, because the user may have put files of her own in this folder.
Section Uninstall
  !insertmacro RemoveRuntime
  Delete "$INSTDIR\Tourney.exe"
  Delete "$INSTDIR\tourney-cli.cmd"
  Delete "$INSTDIR\licences.txt"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Tourney.lnk"
  Delete "$DESKTOP\Tourney.lnk"
  DeleteRegKey HKCU "${KEY}"
SectionEnd
