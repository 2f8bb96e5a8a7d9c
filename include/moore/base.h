/* What every part of the API shares: statuses, byte streams, and limits on long jobs. */
#ifndef MOORE_BASE_H
#define MOORE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
#define MOORE_API extern "C" __attribute__((visibility("default")))
#else
#define MOORE_API __attribute__((visibility("default")))
#endif

/* The version of these headers. moore_version gives that of the library in use. */
#define MOORE_VERSION_MAJOR 0
#define MOORE_VERSION_MINOR 2
#define MOORE_VERSION_PATCH 0
#define MOORE_VERSION_STRING "0.2.0"

/* For comparing: #if MOORE_VERSION_NUMBER >= MOORE_MAKE_VERSION(0, 2, 0) */
#define MOORE_MAKE_VERSION(major, minor, patch) (1000000 * (major) + 1000 * (minor) + (patch))
#define MOORE_VERSION_NUMBER                                                                       \
    MOORE_MAKE_VERSION(MOORE_VERSION_MAJOR, MOORE_VERSION_MINOR, MOORE_VERSION_PATCH)

/* Statuses */

typedef enum moore_status {
    MOORE_OK,
    MOORE_BAD_INPUT,    /* the text read is malformed, or past a fixed limit */
    MOORE_BAD_ARGUMENT, /* the call asks for something that cannot be done */
    MOORE_IO_FAILED,    /* a source or a sink reported a failure */
    MOORE_OUT_OF_MEMORY,
    MOORE_TIMED_OUT,
    MOORE_CANCELLED,  /* the progress callback asked to stop */
    MOORE_INCOMPLETE, /* some of a job's shards have not done their part */
    MOORE_IMPOSSIBLE  /* what was to be made is proved not to exist */
} moore_status;

/* A status in a few lower-case words, such as "out of memory". It is never NULL. */
MOORE_API const char *moore_status_name(moore_status status);

/* Filled in when a call fails. Every function that takes one also accepts NULL. */
typedef struct moore_error {
    moore_status status;
    uint64_t line;     /* from 1; 0 when the error has no place in a text */
    uint64_t column;   /* in characters, from 1 */
    char message[320]; /* UTF-8, free of control characters, with no final full stop */
} moore_error;

/* The library's version, such as "1.2.3". */
MOORE_API const char *moore_version(void);

/* Names the vector kernel in use: "portable", "avx2", "avx512" or "neon". The environment variable
 * MOORE_KERNEL forces one; the call fails if this machine cannot run it. */
MOORE_API moore_status moore_kernel_name(const char **name, moore_error *error);

/* Generations, populations and positions on the infinite plane outgrow every integer type, so they
 * pass as decimal text. This is room for the longest. */
enum { MOORE_NUMBER_SIZE = 2496 };

/* Reads a count written as 1000000, 1e6 or 2^20. */
MOORE_API moore_status moore_parse_count(const char *text, uint64_t *count, moore_error *error);

/* Checks a count that is to be passed on as text, and so may be far larger: anything below 2^4000.
 */
MOORE_API moore_status moore_check_count(const char *text, moore_error *error);

/* Streams */

typedef struct moore_source {
    /* Stores up to `capacity` bytes and returns how many: 0 at the end, -1 on failure. */
    ptrdiff_t (*read)(void *context, void *bytes, size_t capacity);
    void *context;
} moore_source;

typedef struct moore_sink {
    /* Takes all the bytes, or returns false. */
    bool (*write)(void *context, const void *bytes, size_t size);
    void *context;
} moore_sink;

/* Bytes in memory. */
typedef struct moore_span {
    const void *bytes;
    size_t size;
} moore_span;

/* Reading moves `span` forward, so it must outlive the source. */
MOORE_API moore_source moore_span_source(moore_span *span);

/* A `file` of NULL, as from a failed fopen, gives a source or a sink that fails. */
MOORE_API moore_source moore_file_source(FILE *file);

/* The caller still flushes or closes the file, and checks that. */
MOORE_API moore_sink moore_file_sink(FILE *file);

/* A source of UTF-8, made from one in the `encoding` that iconv(3) knows by that name, such as
 * "latin1" or "cp1251". gzip is undone first, and a byte order mark wins over the name. Every
 * reader does this by itself for an encoding of NULL, which means UTF-8. An unknown name fails with
 * MOORE_BAD_ARGUMENT. */
typedef struct moore_decoder moore_decoder;
MOORE_API moore_status moore_decoder_new(moore_source source, const char *encoding,
                                         moore_decoder **decoder, moore_error *error);
MOORE_API moore_source moore_decoder_source(moore_decoder *decoder);
MOORE_API void moore_decoder_free(moore_decoder *decoder);

/* A sink that compresses what it is given into another. Readers need no counterpart: each of them
 * unpacks gzip by itself. The stream is whole only after moore_gzip_finish. */
typedef struct moore_gzip moore_gzip;
MOORE_API moore_status moore_gzip_new(moore_sink sink, moore_gzip **gzip, moore_error *error);
MOORE_API moore_sink moore_gzip_sink(moore_gzip *gzip);
MOORE_API moore_status moore_gzip_finish(moore_gzip *gzip, moore_error *error);
MOORE_API void moore_gzip_free(moore_gzip *gzip);

/* Long jobs */

typedef struct moore_progress {
    const char *unit; /* what is counted, in the plural: "generations" */
    double done;
    double total; /* 0 when not known */
} moore_progress;

/* A zero member means the default, and so does NULL in place of the whole. No result depends on
 * `threads`. Start from MOORE_LIMITS_INIT, which lets later versions add members. */
typedef struct moore_limits {
    size_t size;         /* sizeof(moore_limits) */
    unsigned threads;    /* default: the cores available, where that pays */
    double timeout;      /* in seconds; default: none */
    uint64_t max_memory; /* in bytes; default: three quarters of the machine's */

    /* Called some ten times a second, on the caller's thread. Returning false cancels the job. */
    bool (*progress)(void *context, const moore_progress *progress);
    void *context;
} moore_limits;

#define MOORE_LIMITS_INIT                                                                          \
    { sizeof(moore_limits), 0, 0, 0, NULL, NULL }

#endif
