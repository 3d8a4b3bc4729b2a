/* Legal calls on records. */
#include "decoder.h"

/* Queues may lie in any order, and on each other. The sum of their lengths does not grow. */
static void shuffle(decoder* d, merge_args* given, int64_t queues, layout l) {
  const int64_t a = pick(d, queues);
  const int64_t b = pick(d, queues);
  const int64_t address = given->queues[a];
  const int64_t length = given->lengths[a];
  if (one_in(d, 2)) {
    given->queues[a] = given->queues[b];
    given->lengths[a] = given->lengths[b];
    given->queues[b] = address;
    given->lengths[b] = length;
  } else {
    const int64_t skipped = pick(d, length) / 4 * 4;
    given->queues[b] = address + skipped * l.stride;
    given->lengths[b] = smaller(given->lengths[b], length - skipped);
  }
}

static void merge(decoder* d, step* s, layout l) {
  merge_args* a = &s->merge;
  const int64_t queues = 2 + pick(d, 3);
  a->valid_bit = (1 << queues) - 1;
  /* The SIMD kernels have a short cut for the merges that follow a bitsort. */
  const bool takes_groups = queues == 4 && d->rig->how.every_isa && one_in(d, 3);
  a->repeat = takes_groups                  ? pick_count(d, 255, 256 * l.stride)
              : queues == 4 && one_in(d, 3) ? pick_count(d, 255, 32 * l.stride)
                                            : 1;
  a->suspend = a->repeat == 1 && one_in(d, 2);
  const int64_t unit = a->repeat > 1 && s->dialect == ASCREF_DIALECT_C ? 4 : 1;
  int64_t total = 0;
  for (int k = 0; k < queues; ++k) {
    if (a->repeat > 1 && k > 0) {
      a->lengths[k] = a->lengths[0];
      a->queues[k] = a->queues[k - 1] + a->lengths[0] * l.stride;
      continue;
    }
    a->lengths[k] =
        takes_groups ? 32
                     : unit * pick_count(d, 4095 / unit, 2 * queues * l.stride * a->repeat * unit);
    const int64_t records = a->lengths[k] * (a->repeat > 1 ? 4 * a->repeat : 1);
    const int64_t skew = s->dialect != ASCREF_DIALECT_C ? l.stride * pick(d, 4) % 32 : 0;
    place(d, &a->queues[k], records * l.stride + skew, ASCREF_UB);
    a->queues[k] += skew;
    put(d, a->queues[k], s->type, records, l.stride, a->lengths[k]);
    total += records;
  }
  if (a->repeat == 1 && one_in(d, 3)) shuffle(d, a, queues, l);
  for (int64_t k = queues; k < 4; ++k) { /* junk, as real kernels leave */
    a->lengths[k] = PICK_FROM(d, 0, 5000, 32);
    a->queues[k] = PICK_FROM(d, NIL, 3, 1 << 20);
  }
  if (a->suspend && d->bend_one_in != 0 && one_in(d, 4))
    d->used[ASCREF_UB] = d->rig->oracle->ub_bytes - up_to((total - 4) * l.stride, 32);
  place(d, &a->dst, total * l.stride, ASCREF_UB);
}

/* Sets the repeats, and returns how many records they cover. */
static int64_t pick_records(decoder* d, number_t* repeat, layout l) {
  const int64_t group = l.stride != 8 ? 16 : 32;
  *repeat = pick_count(d, 255, group * (l.stride != 8 ? 3 * l.stride + 4 : 24));
  return *repeat * group;
}

static void bitsort(decoder* d, bitsort_args* a, layout l) {
  const int64_t count = pick_records(d, &a->repeat, l);
  place(d, &a->dst, count * l.stride, ASCREF_UB);
  place_data(d, &a->scores, l.type, count, 0);
  place_data(d, &a->indices, ASCREF_U32, count, 0);
}

static void proposals(decoder* d, step* s, layout l) {
  proposals_args* a = &s->proposals;
  const int64_t count = pick_records(d, &a->repeat, l);
  a->field = pick(d, 6);
  place(d, &a->dst, count * (s->op == OP_RP_EXTRACT ? size_of(l.type) : l.stride), ASCREF_UB);
  place_data(d, &a->src, l.type, count, s->op == OP_RP_CONCAT ? 0 : l.stride);
  if (s->op == OP_RP_SORT16 && one_in(d, 4)) a->dst = a->src;
}

static void concat(decoder* d, concat_args* a, layout l) {
  const int64_t count = pick_records(d, &a->repeat, l);
  place(d, &a->tmp, count * l.stride, ASCREF_UB);
  place_data(d, &a->src, l.type, count, 0);
}

static void sort(decoder* d, sort_args* a, layout l) {
  const int64_t count = pick_records(d, &a->repeat, l);
  a->full = pick(d, 2);
  place(d, &a->dst, count * l.stride, ASCREF_UB);
  place_data(d, &a->src, l.type, count, l.stride != 8 ? l.stride : 0);
  place_data(d, &a->indices, ASCREF_U32, count, 0);
  place(d, &a->tmp, count * l.stride, ASCREF_UB);
  if (one_in(d, 4)) a->tmp = a->src;
  if (l.stride != 8 && one_in(d, 4)) a->indices = NIL;
}

static void extract(decoder* d, extract_args* a, layout l) {
  const int64_t count = pick_records(d, &a->repeat, l);
  place(d, &a->scores, count * size_of(l.type), ASCREF_UB);
  place(d, &a->indices, 4 * count, ASCREF_UB);
  place_data(d, &a->sorted, l.type, count, l.stride);
  if (d->rig->oracle->chip == ASCREF_CHIP_950 && one_in(d, 4)) a->scores = a->sorted;
  if (l.stride != 8 && one_in(d, 4)) a->indices = NIL;
}

void decode_sort(decoder* d, step* s) {
  s->type = pick_score_type(d);
  const layout l = layout_on(d->rig->oracle, s->type);
  switch (s->op) {
    case OP_BITSORT: bitsort(d, &s->bitsort, l); break;
    case OP_MRGSORT4:
    case OP_RP_MERGE:
    case OP_MERGE: merge(d, s, l); break;
    case OP_RP_CONCAT:
    case OP_RP_EXTRACT:
    case OP_RP_SORT16: proposals(d, s, l); break;
    case OP_CONCAT: concat(d, &s->concat, l); break;
    case OP_SORT: sort(d, &s->sort, l); break;
    case OP_EXTRACT: extract(d, &s->extract, l); break;
    default: break;
  }
}
