/* Turns a step into its call of the ABI. */
#include <stdlib.h>

#include "rig.h"

static ascref_operand operand_at(const subject* on, int64_t address) {
  if (address == NIL) return ascref_operand_at(NULL);
  const uintptr_t base = address >= GM(0) ? (uintptr_t)on->gm - GM(0) : (uintptr_t)on->ub;
  return ascref_operand_at((const void*)(base + (uintptr_t)address));
}

static ascref_tile tile_of(const step_tile* t) {
  return (ascref_tile){sizeof(ascref_tile),
                       (ascref_type)t->type,
                       (ascref_space)t->space,
                       (ascref_layout)t->layout,
                       t->address,
                       t->rows,
                       t->columns,
                       t->valid_rows != 0 ? t->valid_rows : -1,
                       t->valid_columns != 0 ? t->valid_columns : -1,
                       (uint64_t)t->mutexes};
}

static ascref_status drive_group(subject* on, const ascref_call* call, const step* s,
                                 int64_t out[4]) {
  enum { MOST = 65536, MOST_IDS = 32 };
  const int64_t* n = s->n;
  const int64_t lists = n[4] > 0 && n[4] <= MOST ? n[4] : 0;
  const int64_t id_count = n[5] > 0 && n[5] <= MOST_IDS ? lists * n[5] : 0;
  const int64_t address_count = n[2] > 0 && n[2] <= MOST ? n[2] : 0;
  int64_t* addresses = calloc(address_count + lists + id_count + 1, sizeof(int64_t));
  int64_t* sizes = addresses + address_count;
  int64_t* ids = sizes + lists;
  for (int64_t i = 0; i < address_count; ++i)
    addresses[i] = (int64_t)((uint64_t)s->t[0].address + (uint64_t)(i * n[3]));
  for (int64_t i = 0; i < lists; ++i) sizes[i] = n[5];
  for (int64_t i = 0; i < id_count; ++i) ids[i] = n[6] + i * n[7];
  const ascref_tile first = tile_of(s->t);
  const ascref_tile_group_spec spec = {sizeof spec, (uint32_t)n[0], &first, n[1], addresses, n[2],
                                       ids,         sizes,          n[4]};
  ascref_tile_group* group = NULL;
  ascref_tile* tile = NULL;
  ascref_status status = ascref_tile_group_create(on->core, call, &spec, &group);
  free(addresses);
  const ascref_tile_choice choices[] = {ASCREF_TILE_AT, ASCREF_TILE_CURRENT, ASCREF_TILE_PREVIOUS,
                                        ASCREF_TILE_NEXT};
  for (int i = 0; i < 4 && status == ASCREF_OK; ++i) {
    status = ascref_tile_group_select(on->core, call, group, choices[i], n[8], &tile);
    if (status == ASCREF_OK) out[i] = i == 0 ? (int64_t)tile->mutexes : tile->address;
  }
  ascref_tile_group_destroy(group);
  return status;
}

static ascref_status drive_tile(subject* on, const ascref_call* call, const step* s) {
  ascref_core* core = on->core;
  ascref_tile t[STEP_OPERANDS];
  for (int i = 0; i < STEP_OPERANDS; ++i) t[i] = tile_of(&s->t[i]);
  const ascref_tile* const sources[] = {t + 2, t + 3, t + 4, t + 5};
  const ascref_tensor_block block = {sizeof block, s->type, operand_at(on, s->at[0]), 2,
                                     s->n,         s->n + 2};
  switch (s->op) {
    case OP_TILE_LOAD: return ascref_tile_load(core, call, t, &block);
    case OP_TILE_STORE: return ascref_tile_store(core, call, &block, t);
    case OP_TILE_MOVE: return ascref_tile_move(core, call, t, t + 1);
    case OP_TILE_MATMUL: return ascref_tile_matmul(core, call, t, t + 1, t + 2);
    case OP_TILE_SORT32:
      return ascref_tile_sort32(core, call, t, t + 1, t + 2, s->n[0] ? t + 3 : NULL);
    case OP_TILE_MRGSORT: return ascref_tile_mrgsort(core, call, t, t + 1, s->n[0]);
    default: return ascref_tile_mrgsort2(core, call, t, t + 1, sources, s->n[0], s->n[1] != 0);
  }
}

static uint32_t buffer_id(const subject* on, int64_t number) {
  return number > 0 && number <= MAX_BUFFERS ? on->buffer_ids[number] : 0;
}

static ascref_status drive_buffers(subject* on, const ascref_call* call, const step* s,
                                   ascref_buffer* made) {
  ascref_core* core = on->core;
  const int64_t* n = s->n;
  const uint32_t que = n[0] >= 0 && n[0] < on->queue_count ? on->queue_ids[n[0]] : 0;
  switch (s->op) {
    case OP_ALLOC: return ascref_buffer_alloc(core, call, "a", n[0], made);
    case OP_PLACE: return ascref_buffer_place(core, call, NULL, n[1], n[0], made);
    case OP_FREE: return ascref_buffer_free(core, call, buffer_id(on, n[0]));
    case OP_POOL_OPEN: return ascref_pool_open(core, call, on);
    case OP_POOL_RESET: return ascref_pool_reset(core, call);
    case OP_POOL_CLOSE: return ascref_pool_close(core, call);
    case OP_POOL_BUFFER:
      return ascref_pool_add_buffer(core, call, (ascref_position)n[1], n[0], made);
    case OP_POOL_GET: return ascref_pool_get_buffer(core, call, buffer_id(on, n[0]), n[1], made);
    case OP_QUEUE_ALLOC: return ascref_queue_alloc(core, call, que, made);
    case OP_QUEUE_PUSH: return ascref_queue_push(core, call, que, buffer_id(on, n[1]));
    case OP_QUEUE_POP: return ascref_queue_pop(core, call, que, made);
    case OP_QUEUE_FREE: return ascref_queue_free(core, call, que, buffer_id(on, n[1]));
    default: break;
  }
  const ascref_status status = ascref_pool_add_queue(core, call, (ascref_position)n[1], n[3], n[2],
                                                     n[0], &on->queue_ids[on->queue_count]);
  on->queue_count += status == ASCREF_OK;
  return status;
}

/* What a call gives back in types narrower than a step's. */
typedef struct {
  uint16_t counts[4];
  uint32_t words[4];
  int32_t id;
  uint64_t bits;
  ascref_buffer made;
} returned;

static ascref_access access_of(ascref_operand at, const int64_t* n) {
  return (ascref_access){sizeof(ascref_access),     (uint32_t)n[0], at,   (ascref_space)n[1],
                         n[1] == ASCREF_UB ? 8 : 0, n[2],           n[3], n[4]};
}

static ascref_status drive_call(subject* on, const ascref_call* call, const step* s,
                                returned* got) {
  ascref_core* core = on->core;
  const int64_t* n = s->n;
  const ascref_type type = s->type;
  const int64_t size = ascref_type_size(type);
  const int32_t first = (int32_t)n[0];
  const int32_t second = (int32_t)n[1];
  ascref_operand at[STEP_OPERANDS];
  for (int i = 0; i < STEP_OPERANDS; ++i) at[i] = operand_at(on, s->at[i]);
  const ascref_merge merge = {
      sizeof merge, type, at[0], {at[1], at[2], at[3], at[4]}, {n[0], n[1], n[2], n[3]},
      n[4],         n[5], n[6]};
  switch (s->op) {
    case OP_SEVERITY: return ascref_rule_set_severity(core, first, second);
    case OP_RESET: return ascref_core_reset(core);
    case OP_KERNEL_END: return ascref_kernel_end(core, call);
    case OP_BITSORT: return ascref_pairs_bitsort(core, call, type, at[0], at[1], at[2], n[0]);
    case OP_MRGSORT4: return ascref_pairs_mrgsort4(core, call, &merge);
    case OP_RP_MERGE: return ascref_proposals_mrgsort4(core, call, &merge);
    case OP_MERGE: return ascref_records_merge(core, call, &merge, got->words);
    case OP_COUNTS: return ascref_merge_read_counts(core, call, got->counts);
    case OP_RP_CONCAT: return ascref_proposals_concat(core, call, type, at[0], at[1], n[0], n[1]);
    case OP_RP_EXTRACT: return ascref_proposals_extract(core, call, type, at[0], at[1], n[0], n[1]);
    case OP_RP_SORT16: return ascref_proposals_sort16(core, call, type, at[0], at[1], n[0]);
    case OP_CONCAT: return ascref_records_concat(core, call, type, at[1], at[0], n[0], got->words);
    case OP_SORT:
      return ascref_records_sort(core, call, type, at[0], at[1], at[2], at[3], n[0], n[1] != 0);
    case OP_EXTRACT: return ascref_records_extract(core, call, type, at[0], at[1], at[2], n[0]);
    case OP_SORT_VALUES:
      if (n[3] > 0 && n[3] <= UINT32_MAX)
        at[1] = (ascref_operand){at[1].address, n[3] * size, NULL, 0, ASCREF_OPERAND_NOMINAL};
      return ascref_values_sort(
          core, call,
          &(ascref_value_sort){sizeof(ascref_value_sort), second, type, (ascref_type)n[2], at[0],
                               at[2], at[1], at[3], at[4], n[0]});
    case OP_TOPK:
      return ascref_values_topk(
          core, call,
          &(ascref_topk){sizeof(ascref_topk), second, at[0], at[1], at[2], at[3], at[4], at[5],
                         n[0], n[2], n[3], n[4], type, 0});
    case OP_GOLDEN:
      return ascref_golden_sort(core, call, type, at[0], at[1], at[2], at[3], n[0], n[1]);
    case OP_COPY: return ascref_copy_bytes(core, call, first, at[0], at[1], n[1]);
    case OP_COPY_ALIGN: return ascref_copy_align(core, call, first, type, at[0], at[1], n[1]);
    case OP_DATA_COPY: return ascref_copy_elements(core, call, first, size, at[0], at[1], n[1]);
    case OP_COPY_BURSTS:
      return ascref_copy_bursts(core, call, first, at[0], at[1], n[1], n[2], n[3], n[4]);
    case OP_COPY_PAD:
      return ascref_copy_padded(
          core, call,
          &(ascref_padded_copy){sizeof(ascref_padded_copy), first, at[0], at[1], size, n[1], n[2],
                                n[3], n[4], n[5], n[6], n[8], n[7]});
    case OP_SET_PADDING: return ascref_copy_set_padding(core, call, type, n[0]);
    case OP_BARRIER: return ascref_pipe_barrier(core, call, first);
    case OP_NOTIFY: return ascref_pipe_notify(core, call, first, second, n[2]);
    case OP_WAIT: return ascref_pipe_wait(core, call, first, second, n[2]);
    case OP_BROADCAST: return ascref_pipe_broadcast(core, call, first, n[1]);
    case OP_LOCK: return ascref_mutex_lock(core, call, first, n[1], n[2]);
    case OP_UNLOCK: return ascref_mutex_unlock(core, call, first, n[1], n[2]);
    case OP_DECLARE:
      return ascref_access_declare(
          core, call, first, (ascref_access[]){access_of(at[0], n + 1), access_of(at[1], n + 6)},
          2);
    case OP_GET: return ascref_scalar_load(core, call, first, at, &got->bits, size);
    case OP_SET: return ascref_scalar_store(core, call, first, at, n + 1, size);
    case OP_FILL: return ascref_vector_fill(core, call, size, at[0], n[1], n[0]);
    case OP_FILL_LANES:
      return ascref_vector_fill_lanes(
          core, call, size, at[0], n[1],
          &(ascref_lanes){sizeof(ascref_lanes), n[2] != 0, {n[3], n[4]}, n[0], n[5], n[6]});
    case OP_MULS: return ascref_vector_multiply(core, call, type, at[0], at[1], n[1], n[0]);
    case OP_ADDS: return ascref_vector_add(core, call, type, at[0], at[1], n[1], n[0]);
    case OP_ARANGE: return ascref_vector_arange(core, call, type, at[0], n[1], n[2], n[0]);
    case OP_CAST:
      return ascref_vector_cast(core, call, type, at[0], second, at[1], (ascref_rounding)n[2],
                                n[0]);
    case OP_GATHER: return ascref_vector_gather(core, call, size, at[0], at[1], at[2], n[1], n[0]);
    case OP_GATHER_MASK:
      return ascref_vector_gather_mask(
          core, call,
          &(ascref_gather_mask){sizeof(ascref_gather_mask), n[2] != 0, at[0], at[1], size, n[1],
                                n[3], n[0], n[4], n[5]},
          &got->bits);
    case OP_FETCH_EVENT: return ascref_pool_fetch_event(core, call, first, second, &got->id);
    default:
      return s->op > OP_TILE_GROUP ? drive_tile(on, call, s)
                                   : drive_buffers(on, call, s, &got->made);
  }
}

ascref_status drive(subject* on, const step* s, int64_t out[4]) {
  const ascref_call call = {sizeof call, s->sync ? ASCREF_CALL_SYNC : 0, s->dialect, s->op, "steps",
                            NULL};
  if (s->op == OP_TILE_GROUP) return drive_group(on, &call, s, out);
  returned got = {0};
  const ascref_status status = drive_call(on, &call, s, &got);
  for (int i = 0; i < 4; ++i)
    out[i] = (int64_t)got.counts[i] + got.words[i]; /* the call set at most one */
  out[0] |= (int64_t)(got.bits | got.made.offset) | got.id;
  out[1] |= (int64_t)got.made.size;
  on->last_buffer = got.made.id;
  return status;
}
