@echo off
rem Opens this user's .cppn and .cppnbook files with CPPN Studio. It needs no administrator.
rem Run it again after moving the folder. "register.cmd --remove" undoes it.
setlocal
set "program=%~dp0cppn-studio.exe"
set "classes=HKCU\Software\Classes"
if "%~1"=="--remove" goto remove

call :add cppn "CPPN genome"
if errorlevel 1 exit /b 1
call :add cppnbook "CPPN sketchbook"
if errorlevel 1 exit /b 1
echo CPPN Studio now opens .cppn and .cppnbook files.
exit /b 0

:add
reg add "%classes%\.%1" /ve /d CPPNStudio.%1 /f >nul
reg add "%classes%\CPPNStudio.%1" /ve /d %2 /f >nul
reg add "%classes%\CPPNStudio.%1\DefaultIcon" /ve /d "%program%,0" /f >nul
rem To cmd, the path below is outside quotes, where a name with an ampersand would split the line.
setlocal EnableDelayedExpansion
reg add "%classes%\CPPNStudio.%1\shell\open\command" /ve /d "\"!program!\" \"%%1\"" /f >nul
exit /b %errorlevel%

:remove
for %%k in (.cppn .cppnbook CPPNStudio.cppn CPPNStudio.cppnbook) do reg delete "%classes%\%%k" /f >nul
echo CPPN Studio is no longer registered.
