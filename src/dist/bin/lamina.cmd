@echo off
rem Starts lamina. Needs Java 17 or newer, on the PATH or in JAVA_HOME. JAVA_OPTS, such as -Xmx8g, goes to Java.
setlocal EnableExtensions DisableDelayedExpansion
for %%f in ("%~dp0..") do set "lamina_home=%%~ff"

rem The PATH is searched here, since cmd would try the current folder first.
set "java="
for %%f in (java.exe) do set "java=%%~$PATH:f"
if not defined JAVA_HOME goto check
set "java=%JAVA_HOME:"=%\bin\java.exe"
:check
if not defined java goto absent
if exist "%java%" goto found
:absent
echo lamina: cannot find java.exe. Install Java 17 or newer, or set JAVA_HOME to its folder. 1>&2
exit /b 1

:found
rem Arguments keep their own quotes here, so that cmd runs no part of one.
set "command=%~1"
set "job=short"
:next
if [%1]==[] goto weighed
if [%1]==[-] set "job=long"
if [%1]==[deep] set "job=long"
if exist %1\*.parquet set "job=long"
set "size=%~z1"
if not defined size set "size=0"
if %size% gtr 3000000 set "job=long"
shift
goto next

:weighed
for %%c in (train solve match workbench worker) do if "%%c"=="%command%" set "job=long"
for %%c in (show diff export rules check) do if "%%c"=="%command%" set "job=short"

set given=. %JAVA_OPTS% %JAVA_TOOL_OPTIONS% %JDK_JAVA_OPTIONS%
set "given=%given:"=%"
set collector="@%lamina_home%\conf\collector.options"
if not "%given:+Use=%"=="%given%" if not "%given:GC=%"=="%given%" set "collector="

rem lamina writes UTF-8, so the console shows that until it ends. chcp would use up redirected input.
set "chcp=%SystemRoot%\System32\chcp.com"
set "page="
for /f "tokens=2 delims=:." %%p in ('%chcp% ^<nul 2^>nul') do set "page=%%p"
if defined page "%chcp%" 65001 <nul >nul 2>&1

"%java%" "@%lamina_home%\conf\always.options" "@%lamina_home%\conf\%job%-job.options" %collector% %JAVA_OPTS% -jar "%lamina_home%\lib\lamina.jar" %*
set "status=%ERRORLEVEL%"
if defined page "%chcp%" %page% <nul >nul 2>&1
exit /b %status%
