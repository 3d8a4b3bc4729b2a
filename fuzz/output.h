/* What the targets that judge printed text share. */
#ifndef ASCREF_FUZZ_OUTPUT_H
#define ASCREF_FUZZ_OUTPUT_H

#include <jansson.h>
#include <stdio.h>

#include "decoder.h"

enum { NAME_SIZE = 48 };

/* Unless it holds, prints `what` and the text as a C string, and aborts. */
void expect_of(const char* text, bool holds, const char* what);

/* From now on standard output and standard error go to memory, until the text of both is taken. It
 * lasts until the next time. */
void capture_output(void);
const char* captured_output(void);

/* A name that is not empty, made of what might be taken for a format, JSON, a new line or a command
 * to a terminal. */
void pick_name(decoder* d, char name[NAME_SIZE]);

/* The text is UTF-8, and has no character that acts on a terminal but the ends of lines. */
void expect_inert(const char* text);

/* The member is that string, where JSON can hold it, and otherwise some string. */
void expect_member(const json_t* object, const char* key, const char* value);

/* The text and the JSON of a diagnostic say what its fields do, and no more. */
void check_rendering(const ascref_diagnostic* diagnostic);

/* An option for a trace in a file that has no name, and that file as it is now. */
const char* trace_option(void);
json_t* read_trace(void);

#endif
