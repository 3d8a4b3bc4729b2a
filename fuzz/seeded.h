/* The fuzz targets as property tests. They abort on a difference, after printing its steps. */
#ifndef ASCREF_FUZZ_SEEDED_H
#define ASCREF_FUZZ_SEEDED_H

#include "rig.h"
#include "targets.h"

enum { SEEDED_BYTES = 32 };

typedef void (*fuzz_target)(const uint8_t* data, size_t size);

/* Runs `count` inputs from the seed, which it prints. ASCREF_TEST_SEED chooses another. */
void run_seeded(fuzz_target target, int count);

/* The same, for inputs whose first opcode is `op`. */
void run_seeded_on(fuzz_target target, step_op op, int count);

/* Replays a file with an input in hex on each line, and returns how many there were. */
int run_corpus(fuzz_target target, const char* path);

/* A rig_driver that makes each call with denormals flushed and rounding upward. */
ascref_status drive_in_hostile_float_mode(subject* on, const step* s, int64_t out[4]);

#endif
