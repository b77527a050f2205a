@echo off
chcp 65001 >nul
title Street Capture
rem cloudflared may lie beside this file.
set "PATH=%~dp0;%PATH%"
if not exist "%~dp0run.py" goto packed

rem Windows has a "python" that only opens its shop, so each is asked for its version.
set "PYTHON=py"
py -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if "%errorlevel%"=="0" goto run
set "PYTHON=python"
python -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if "%errorlevel%"=="0" goto run

echo Street Capture potřebuje Python 3.11 nebo novější. Nainstalujte ho z této stránky a spusťte tento soubor znovu:
echo Street Capture needs Python 3.11 or later. Install it from this page, then open this file again:
echo     https://www.python.org/downloads/
goto failed

:packed
echo Nejdřív rozbalte celý archiv ZIP: klepněte na něj pravým tlačítkem a zvolte Extrahovat vše.
echo First unpack the whole zip: right-click it, and choose Extract All.
goto failed

:run
%PYTHON% "%~dp0run.py" start %*
if "%errorlevel%"=="0" exit /b 0

:failed
echo.
echo Toto okno zavřete libovolnou klávesou. Any key closes this window.
pause >nul
exit /b 1
