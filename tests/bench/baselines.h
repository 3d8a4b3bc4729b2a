// What people would write instead. Built with -O3 -march=native, unlike the library.
#pragma once

#include <cstddef>
#include <cstdint>

struct Record {
  float score;
  uint32_t index;
};

// Packs scores with their positions, and sorts each `run` of them.
void stable_sort_runs(Record* dst, const float* scores, size_t count, size_t run);
void stable_sort_half_runs(Record* dst, const uint16_t* scores, size_t count, size_t run);

// Merges 2 or 4 adjacent queues pairwise. `spare` holds as many records as `dst`.
void merge_pairwise(Record* dst, const Record* src, size_t queues, size_t length, Record* spare);

// Packs scores with their positions, and sorts the best k to the front.
void partial_sort_records(Record* dst, const float* scores, size_t count, size_t k);

// Packs unique 64-bit keys, sorts them with vqsort, and unpacks records.
void vqsort_records(Record* dst, const float* scores, size_t count);
const char* vqsort_version();

void hold_vqsort_to_avx2();

void copy_bytes(void* dst, const void* src, size_t size);
