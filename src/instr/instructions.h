// Every instruction. Each validates its parameters, lists its footprint and runs; the public header
// of the same topic says what it does. Operands arrive with their names.
#pragma once

#include "ascref/ascref.h"
#include "kernels/arithmetic.h"
#include "machine/call.h"

namespace ascref {

using Given = const ascref_operand&;

// Sorting
void bitsort(Call& call, ascref_type type, Given dst, Given scores, Given indices, int64_t repeat);
void mrgsort4(Call& call, const ascref_merge& given, int64_t least_repeat);
void read_merge_counts(Call& call, uint16_t* counts);
void proposal_concat(Call& call, ascref_type type, Given dst, Given src, int64_t repeat,
                     int64_t field, bool dst_is_scratch = false);
void proposal_extract(Call& call, ascref_type type, Given dst, Given src, int64_t repeat,
                      int64_t field);
void proposal_sort16(Call& call, ascref_type type, Given dst, Given src, int64_t repeat);

// Copies
void copy_bytes(Call& call, ascref_direction direction, Given dst, Given src, int64_t size);
void copy_bursts(Call& call, ascref_direction direction, Given dst, Given src, int64_t n_burst,
                 int64_t len_burst, int64_t a, int64_t b);
void copy_align(Call& call, ascref_direction direction, ascref_type type, Given dst, Given src,
                int64_t size);
void set_copy_padding(Call& call, ascref_type type, uint64_t bits);
void copy_elements(Call& call, ascref_direction direction, int64_t element_size, Given dst,
                   Given src, int64_t count);
void copy_padded(Call& call, const ascref_padded_copy& copy);

// Synchronisation
void pipe_barrier(Call& call, ascref_pipe pipe);
void pipe_notify(Call& call, ascref_pipe from, ascref_pipe to, int64_t id);
void pipe_wait(Call& call, ascref_pipe from, ascref_pipe to, int64_t id);
void pipe_broadcast(Call& call, ascref_pipe from, int64_t id);
void mutex_lock(Call& call, ascref_pipe pipe, int64_t id, int64_t mode);
void mutex_unlock(Call& call, ascref_pipe pipe, int64_t id, int64_t mode);
bool judge_pipe(Call& call, ascref_pipe pipe);
bool judge_flag(Call& call, ascref_pipe from, ascref_pipe to, int64_t id);

// Work of the user's own
void declare_access(Call& call, ascref_pipe pipe, const ascref_access* accesses, int64_t count);
// Returns where the element is, or null if the call is refused.
uint8_t* scalar_access(Call& call, ascref_space space, Given element, uint64_t size, bool is_write);

// Vector helpers
void duplicate(Call& call, int64_t element_size, Given dst, uint64_t bits, int64_t count);
void duplicate_lanes(Call& call, int64_t element_size, Given dst, uint64_t bits,
                     const ascref_lanes& lanes);
void scalar_op(Call& call, ScalarOp op, ascref_type type, Given dst, Given src, uint64_t scalar,
               int64_t count);
void arange(Call& call, ascref_type type, Given dst, uint64_t first, uint64_t step, int64_t count);
void cast(Call& call, ascref_type dst_type, Given dst, ascref_type src_type, Given src,
          ascref_rounding rounding, int64_t count);
void gather(Call& call, int64_t element_size, Given dst, Given src, Given offsets, int64_t base,
            int64_t count);
void gather_mask(Call& call, const ascref_gather_mask& gather, uint64_t& kept);

// Buffers and ranges
void alloc_buffer(Call& call, const char* name, int64_t size, ascref_buffer& buffer);
void place_buffer(Call& call, const char* name, int64_t offset, int64_t size,
                  ascref_buffer& buffer);
void free_buffer(Call& call, uint32_t id);
void attach_range(Call& call, const char* name, ascref_space space, const void* address,
                  uint64_t size);
void detach_range(Call& call, const void* address);
bool judge_ub_room(Call& call, uint64_t offset, uint64_t size);

// The pool and its queues
void open_pool(Call& call, void* owner);
void reset_pool(Call& call, bool close);
void add_pool_buffer(Call& call, ascref_position position, int64_t size, ascref_buffer& buffer);
void get_pool_buffer(Call& call, uint32_t id, int64_t size, ascref_buffer& buffer);
void add_pool_queue(Call& call, ascref_position position, int64_t depth, int64_t count,
                    int64_t size, uint32_t& queue);
bool judge_pool_is_open(Call& call);
void fetch_event(Call& call, ascref_pipe from, ascref_pipe to, int32_t& id);
void queue_alloc(Call& call, uint32_t queue, ascref_buffer& buffer);
void queue_push(Call& call, uint32_t queue, uint32_t buffer);
void queue_pop(Call& call, uint32_t queue, ascref_buffer& buffer);
void queue_free(Call& call, uint32_t queue, uint32_t buffer);

}  // namespace ascref
