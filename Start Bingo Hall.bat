@echo off
rem Double-click this file to set Bingo Hall up and run it.
setlocal
title Bingo Hall
pushd "%~dp0"
if not exist pyproject.toml goto not_extracted

set "VENV=.venv\Scripts\python.exe"
set "NEW_ENOUGH=import sys; sys.exit(sys.version_info[:2] < (3, 11))"
if not exist %VENV% goto find_python
%VENV% -c "import pip" >nul 2>&1
if "%errorlevel%"=="0" goto install

:find_python
set "PYTHON=py -3"
%PYTHON% -c "%NEW_ENOUGH%" >nul 2>&1
if "%errorlevel%"=="0" goto make_venv
set "PYTHON=python"
%PYTHON% -c "%NEW_ENOUGH%" >nul 2>&1
if not "%errorlevel%"=="0" goto no_python

:make_venv
echo Setting up. The first time takes a few minutes.
%PYTHON% -m venv --clear .venv
if not "%errorlevel%"=="0" goto failed

:install
rem The copies in .venv say what was installed, so an update installs again.
%VENV% -c "import filecmp, sys; sys.exit(any(filecmp.cmpfiles('.', '.venv', sys.argv[1:], False)[1:]))" pyproject.toml constraints.txt
if "%errorlevel%"=="0" goto run
echo Installing what the bot needs.
%VENV% -m pip install --quiet --disable-pip-version-check -c constraints.txt -e .
if not "%errorlevel%"=="0" goto failed
%VENV% -m pip install --quiet --disable-pip-version-check -c constraints.txt --only-binary davey,pynacl -e ".[voice]" >nul 2>&1
if not "%errorlevel%"=="0" echo Spoken calls could not be installed. Everything else will work.
copy /y pyproject.toml .venv >nul
copy /y constraints.txt .venv >nul

:run
%VENV% -m bot %*
if "%errorlevel%"=="0" exit /b 0
:failed
echo.
echo Bingo Hall has stopped. The lines above say why.
goto wait

:not_extracted
echo This file needs the rest of its folder. Right-click the ZIP file, choose Extract All,
echo and double-click this file in the new folder.
goto wait

:no_python
echo Bingo Hall needs Python 3.11 or newer. Get it from https://www.python.org/downloads/
echo and then double-click this file again.

:wait
pause
exit /b 1
