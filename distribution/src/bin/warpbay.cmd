@echo off
rem Runs the command line from an unpacked distribution.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME:"=%\bin\java.exe"
rem A Java before 17 does not know this option.
"%JAVA%" --enable-native-access=ALL-UNNAMED -version >nul 2>&1
if errorlevel 1 goto noJava
"%JAVA%" --enable-native-access=ALL-UNNAMED %JAVA_OPTS% -cp "%~dp0..\lib\*" io.warpbay.cli.Main %*
exit /b %ERRORLEVEL%

:noJava
echo warpbay: "%JAVA%" is missing or older than 17. Install a JDK 17 or newer, or name its folder in JAVA_HOME. 1>&2
exit /b 1
