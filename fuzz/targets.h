/* The bodies of the fuzz targets. Each aborts on a finding, after printing it as C. */
#ifndef ASCREF_FUZZ_TARGETS_H
#define ASCREF_FUZZ_TARGETS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

void fuzz_results(const uint8_t* data, size_t size);
void fuzz_constraints(const uint8_t* data, size_t size);
void fuzz_sequences(const uint8_t* data, size_t size);
void fuzz_blocks(const uint8_t* data, size_t size);
void fuzz_threads(const uint8_t* data, size_t size);
void fuzz_options(const uint8_t* data, size_t size);
void fuzz_reports(const uint8_t* data, size_t size);
void fuzz_rewriter(const uint8_t* data, size_t size);
void fuzz_fronts(const uint8_t* data, size_t size);

/* A part of fuzz_fronts. */
void fuzz_exports(const uint8_t* data, size_t size);

/* A part of fuzz_blocks. */
void fuzz_cubes(const uint8_t* data, size_t size);

/* A part of fuzz_reports. */
void fuzz_printing(const uint8_t* data, size_t size);

/* Parts of fuzz_options. */
void fuzz_option_values(const uint8_t* data, size_t size);
void fuzz_suppressions(const uint8_t* data, size_t size);

enum { MAX_INPUT = 4096 };

/* Writes out the input that one of the first three has just run, with each of its opcodes spelled
 * out (see program.h). Returns the size. */
size_t pin_last_input(uint8_t pinned[MAX_INPUT]);

#ifdef __cplusplus
}
#endif

#endif
