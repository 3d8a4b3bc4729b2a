/* The fuzz targets as property tests. They abort on a difference, after printing its steps. */
#ifndef ASCREF_SUPPORT_SEEDED_H
#define ASCREF_SUPPORT_SEEDED_H

#include "rig.h"

typedef void (*fuzz_target)(const uint8_t* data, size_t size);

/* Runs `count` inputs from the seed, which it prints. ASCREF_TEST_SEED chooses another. */
void run_seeded(fuzz_target target, int count);

/* Replays each file in a folder, and returns how many there were. */
int run_corpus(fuzz_target target, const char* folder);

/* A rig_driver that makes each call with denormals flushed and rounding upward. */
ascref_status drive_in_hostile_float_mode(subject* on, const step* s, int64_t out[4]);

#endif
