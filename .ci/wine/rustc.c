/* Stands in for rustc.exe under Wine, and has the host's cross compiler do the work.
 *
 * Wine can start a Linux program, but cannot wait for it. So the two talk through files, and rustc.sh is the other
 * side. SCRIPT is its path, and SPOOL is the folder for those files. */

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

static char stem[MAX_PATH];

static const char* named(const char* extension) {
    static char path[MAX_PATH + 16];
    sprintf(path, "%s.%s", stem, extension);
    return path;
}

/* Drive Z: is the host's root. */
static void put_for_linux(const wchar_t* word, FILE* file) {
    char text[4096];
    WideCharToMultiByte(CP_UTF8, 0, word, -1, text, sizeof text, NULL, NULL);
    for (char* at = text + (strncmp(text, "Z:", 2) ? 0 : 2); *at; at++) fputc(*at == '\\' ? '/' : *at, file);
    fputc(0, file);
}

static void copy(FILE* from, FILE* to) {
    for (int byte; (byte = fgetc(from)) != EOF;) fputc(byte, to);
    fclose(from);
    fclose(to);
}

int wmain(int count, wchar_t** words) {
    for (int stream = 0; stream < 3; stream++) _setmode(stream, _O_BINARY);
    sprintf(stem, "%s/%lu-%lu", SPOOL, GetCurrentProcessId(), GetTickCount());

    wchar_t folder[MAX_PATH];
    GetCurrentDirectoryW(MAX_PATH, folder);
    FILE* request = fopen(named("words"), "wb");
    put_for_linux(folder, request);
    for (int at = 1; at < count; at++) {
        put_for_linux(words[at], request);
        if (!wcscmp(words[at], L"-")) copy(stdin, fopen(named("stdin"), "wb"));
    }
    fclose(request);

    char line[2 * MAX_PATH];
    sprintf(line, "/bin/bash \"%s\" \"%s\"", SCRIPT, stem);
    STARTUPINFOA start = {sizeof start};
    PROCESS_INFORMATION process;
    if (!CreateProcessA("Z:\\bin\\bash", line, NULL, NULL, FALSE, 0, NULL, NULL, &start, &process)) return 2;

    FILE* status;
    for (int waits = 0; !(status = fopen(named("status"), "r")); waits++) {
        if (waits == 60000) return 2;
        Sleep(10);
    }
    int code = 2;
    fscanf(status, "%d", &code);
    copy(fopen(named("stdout"), "rb"), stdout);
    copy(fopen(named("stderr"), "rb"), stderr);
    return code;
}
