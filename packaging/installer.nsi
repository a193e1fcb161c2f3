; The per-user installer, for NSIS 3.07 or newer. build_installer.py runs it.
; /S installs or uninstalls without a window, and /D=FOLDER, given last, chooses the folder.
; The exit status is 2 if npuscope is running.

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include "${LISTS}"

!define CLASSES "Software\Classes"
!define APPLICATION "${CLASSES}\Applications\npuscope-window.exe"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\npuscope"
!define WINDOW "$INSTDIR\npuscope-window.exe"

Name "npuscope"
BrandingText "npuscope ${VERSION}"
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
AllowSkipFiles off
; Not $LOCALAPPDATA\npuscope, which holds the user's workspaces and settings.
InstallDir "$LOCALAPPDATA\Programs\npuscope"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Kept)"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

!macro Words name english chinese
    LangString ${name} ${LANG_ENGLISH} "${english}"
    LangString ${name} ${LANG_SIMPCHINESE} "${chinese}"
!macroend
!insertmacro Words OpenWith "Open with npuscope" "用 npuscope 打开"
!insertmacro Words Workspace "npuscope workspace" "npuscope 工作区"
!insertmacro Words Summary "npuscope summary" "npuscope 摘要"
!insertmacro Words Running \
    "npuscope is running. Close its windows and commands, then choose Retry." \
    "npuscope 正在运行。请关闭它的窗口和命令，然后选择“重试”。"
!insertmacro Words Kept \
    "npuscope will be removed from this folder. Your workspaces and settings are kept." \
    "将从以下文件夹卸载 npuscope。您的工作区和设置会保留。"

; Windows lets nobody write to a program while it runs.
!macro RequireClosed program
    ${DoWhile} ${FileExists} "${program}"
        ClearErrors
        FileOpen $0 "${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

!macro RequireAllClosed folder
    !insertmacro RequireClosed "${folder}\npuscope-window.exe"
    !insertmacro RequireClosed "${folder}\npuscope.exe"
!macroend

; A type of our own, which a double click opens.
!macro Own suffix title
    WriteRegStr HKCU "${CLASSES}\${suffix}" "" "npuscope${suffix}"
    WriteRegStr HKCU "${CLASSES}\npuscope${suffix}" "" "${title}"
    WriteRegStr HKCU "${CLASSES}\npuscope${suffix}\DefaultIcon" "" "${WINDOW},0"
    WriteRegStr HKCU "${CLASSES}\npuscope${suffix}\shell\open\command" "" '"${WINDOW}" "%1"'
    !insertmacro Offer "${suffix}"
!macroend

!macro Disown suffix
    DeleteRegKey HKCU "${CLASSES}\npuscope${suffix}"
    ReadRegStr $0 HKCU "${CLASSES}\${suffix}" ""
    ${If} $0 == "npuscope${suffix}"
        DeleteRegValue HKCU "${CLASSES}\${suffix}" ""
        DeleteRegKey /ifempty HKCU "${CLASSES}\${suffix}"
    ${EndIf}
!macroend

; Lists us under "Open with". The suffix's own key is not touched, so its default program stays.
!macro Offer suffix
    WriteRegStr HKCU "${APPLICATION}\SupportedTypes" "${suffix}" ""
!macroend

!macro FolderVerb class argument
    WriteRegStr HKCU "${CLASSES}\${class}\shell\npuscope" "" "$(OpenWith)"
    WriteRegStr HKCU "${CLASSES}\${class}\shell\npuscope" Icon "${WINDOW},0"
    WriteRegStr HKCU "${CLASSES}\${class}\shell\npuscope\command" "" '"${WINDOW}" "${argument}"'
!macroend

Section
    ReadRegStr $1 HKCU "${ENTRY}" InstallLocation
    !insertmacro RequireAllClosed $INSTDIR
    ${If} $1 != ""
        ; Only the older version's uninstaller knows its files. _?= makes it run in place.
        !insertmacro RequireAllClosed $1
        ExecWait '"$1\uninstall.exe" /S _?=$1'
        Delete "$1\uninstall.exe"
        RMDir $1
    ${EndIf}

    SetOutPath $INSTDIR
    WriteUninstaller "$INSTDIR\uninstall.exe"
    WriteRegStr HKCU "${ENTRY}" DisplayName "npuscope"
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "${WINDOW},0"
    WriteRegStr HKCU "${ENTRY}" Publisher "The npuscope project"
    WriteRegStr HKCU "${ENTRY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${ENTRY}" EstimatedSize $0
    File /r "${BUNDLE}\*"

    SetOutPath $PROFILE ; the shortcut's working folder
    CreateShortcut "$SMPROGRAMS\npuscope.lnk" "${WINDOW}"
    WriteRegStr HKCU "${APPLICATION}" FriendlyAppName "npuscope"
    WriteRegStr HKCU "${APPLICATION}\shell\open\command" "" '"${WINDOW}" "%1"'
    !insertmacro OfferForCaptures
    !insertmacro Own ".npuscope" "$(Workspace)"
    !insertmacro Own ".npusummary" "$(Summary)"
    !insertmacro FolderVerb "Directory" "%1"
    ; The dot keeps the backslash of D:\ from escaping the quote.
    !insertmacro FolderVerb "Directory\Background" "%V\."
    ${RefreshShellIcons}
SectionEnd

Section Uninstall
    !insertmacro RequireAllClosed $INSTDIR
    !insertmacro RemoveBundle
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
    Delete "$SMPROGRAMS\npuscope.lnk"
    !insertmacro Disown ".npuscope"
    !insertmacro Disown ".npusummary"
    DeleteRegKey HKCU "${CLASSES}\Directory\shell\npuscope"
    DeleteRegKey HKCU "${CLASSES}\Directory\Background\shell\npuscope"
    DeleteRegKey HKCU "${APPLICATION}"
    DeleteRegKey HKCU "${ENTRY}"
    ${RefreshShellIcons}
SectionEnd
