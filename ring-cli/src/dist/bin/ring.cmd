@echo off
rem Starts the ring command. JAVA_HOME picks the Java, and JAVA_OPTS adds its flags.
setlocal
set "RING_JAVA=java"
if defined JAVA_HOME set "RING_JAVA=%JAVA_HOME%\bin\java"
"%RING_JAVA%" "-Dring.plugins=%~dp0..\plugins" %JAVA_OPTS% -jar "%~dp0..\lib\ring.jar" %*
exit /b %ERRORLEVEL%
