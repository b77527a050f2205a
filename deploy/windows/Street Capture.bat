@echo off
chcp 65001 >nul
title Street Capture
rem cloudflared may lie beside this file.
set "PATH=%~dp0;%PATH%"
if not exist "%~dp0program\python.exe" goto packed

echo Street Capture se spouští. Poprvé to může trvat minutu.
echo Street Capture is starting. The first time, that can take a minute.
echo.
"%~dp0program\python.exe" -m app start %*
if "%errorlevel%"=="0" exit /b 0
goto failed

:packed
echo Nejdřív rozbalte celý archiv ZIP: klepněte na něj pravým tlačítkem a zvolte Extrahovat vše.
echo First unpack the whole zip: right-click it, and choose Extract All.

:failed
echo.
echo Toto okno zavřete libovolnou klávesou. Any key closes this window.
pause >nul
exit /b 1
