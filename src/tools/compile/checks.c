/* What a checked build calls when a check fails, where the sanitizers' own library is missing. It reports in
 * the words of that library, and ends the program. It must compile as C and as C++, in every dialect. */

#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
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

/* checked.rs has the same exit codes. */
enum { FAILED_CHECK = 86, BAD_ACCESS = 87 };

static void begin_report(const struct Place* place) {
    fprintf(stderr, "\n%s:%u:%u: runtime error: ", place->file, place->line, place->column);
}

static void end_report(const char* words) {
    fprintf(stderr, "%s\n", words);
    fflush(stderr);
    _Exit(FAILED_CHECK);
}

static void report(const struct Place* place, const char* words) {
    begin_report(place);
    end_report(words);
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
    begin_report(&bounds->place);
    fprintf(stderr, "index %.0f out of bounds for type ", value_of(bounds->index, (uintptr_t)index));
    end_report(bounds->array->name);
}

void __ubsan_handle_missing_return(void* place) {
    report((struct Place*)place, "execution reached the end of a value-returning function without returning a value");
}

void __ubsan_handle_divrem_overflow(void* place, void* left, void* right) {
    report((struct Place*)place, "division by zero");
}

static void quit(int number) { _Exit(number == SIGABRT ? FAILED_CHECK : BAD_ACCESS); }

/* A container's check calls `abort`, or crashes in its message if the library is of another version. A full stack
 * leaves no room to call `quit`, so that stays a crash. The priority puts this before the program's own globals. */
__attribute__((constructor(101))) static void catch_signals(void) {
    signal(SIGABRT, quit);
    signal(SIGSEGV, quit);
}

#ifdef __cplusplus
}
#endif
