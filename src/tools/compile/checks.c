/* What a checked build calls when a check fails, where the sanitizers' own library is missing. It writes the
 * report of channel.rs in that library's words, and ends the program.
 * It must compile as C and as C++, in every dialect. */

#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
#include <cxxabi.h>
#include <exception>
#include <typeinfo>

extern "C" {
#endif

/* The compiler fixes the layout of these three. */
struct Place {
    const char* file;
    unsigned line, column;
};

struct Type {
    /* Bit 0 of `info` tells whether it is signed. The other bits are log2 of its width. */
    unsigned short kind, info;
    char name[1];
};

struct Bounds {
    struct Place place;
    const struct Type *array, *index;
};

/* channel.rs has the same exit code. */
enum { FAILED_CHECK = 86 };

static void report(const char* format, ...) __attribute__((noreturn));

static void report(const char* format, ...) {
    FILE* file = fopen(getenv("LIFTMAZE_REPORT"), "w");
    va_list values;
    va_start(values, format);
    if (file) {
        vfprintf(file, format, values);
        fclose(file);
    }
    _Exit(FAILED_CHECK);
}

static void report_at(void* data, const char* words) {
    const struct Place* place = (const struct Place*)data;
    report("%s:%u:%u: runtime error: %s", place->file, place->line, place->column, words);
}

/* A number that is wider than a pointer comes as its address. Old MinGW prints a double best. */
static double value_of(const struct Type* type, uintptr_t value) {
    unsigned bits = 1u << (type->info >> 1);
    uint64_t all = bits > 8 * sizeof value ? *(const uint64_t*)value : value;
    unsigned spare = bits < 64 ? 64 - bits : 0;
    return type->info & 1 ? (double)((int64_t)(all << spare) >> spare) : (double)all;
}

void __ubsan_handle_out_of_bounds(void* data, void* index) {
    const struct Bounds* bounds = (const struct Bounds*)data;
    const struct Place* place = &bounds->place;
    report("%s:%u:%u: runtime error: index %.0f out of bounds for type %s", place->file, place->line, place->column,
           value_of(bounds->index, (uintptr_t)index), bounds->array->name);
}

void __ubsan_handle_missing_return(void* place) {
    report_at(place, "execution reached the end of a value-returning function without returning a value");
}

void __ubsan_handle_divrem_overflow(void* place, void* left, void* right) { report_at(place, "division by zero"); }

static void report_signal(int number) { report("ERROR: AddressSanitizer: %s", number == SIGABRT ? "ABRT" : "SEGV"); }

#ifdef __cplusplus
}

static void report_exception() {
    const std::type_info* type = abi::__cxa_current_exception_type();
    report("ERROR: AddressSanitizer: ABRT in __cxa_throw %s", type ? type->name() : "");
}
#endif

#ifdef __GLIBCXX__
#include <bits/stl_algobase.h>
#include <debug/formatter.h>

/* `_M_file` is the library's header that made the check. */
void __gnu_debug::_Error_formatter::_M_error() const { report("ERROR: AddressSanitizer: ABRT in _M_error %s", _M_file); }
#endif

/* A full stack leaves no room for a handler, so that stays a crash. The priority puts this before the program's own
 * globals. */
__attribute__((constructor(101))) static void catch_errors(void) {
    signal(SIGABRT, report_signal);
    signal(SIGSEGV, report_signal);
#ifdef __cplusplus
    std::set_terminate(report_exception);
#endif
}
