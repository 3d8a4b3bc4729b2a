/* Makes the calls of the ABI for records. */
#include "drive.h"

static ascref_status merge(subject* on, const ascref_call* call, const step* s, int64_t out[4]) {
  const merge_args* a = &s->merge;
  ascref_merge given = {sizeof given,        s->type,
                        AT(a->dst),          .valid_bit = a->valid_bit,
                        .repeat = a->repeat, .suspend = a->suspend};
  for (int k = 0; k < 4; ++k) {
    given.queues[k] = AT(a->queues[k]);
    given.lengths[k] = a->lengths[k];
  }
  if (s->op == OP_MRGSORT4) return ascref_pairs_mrgsort4(on->core, call, &given);
  if (s->op == OP_RP_MERGE) return ascref_proposals_mrgsort4(on->core, call, &given);
  uint32_t counts[4] = {0};
  const ascref_status status = ascref_records_merge(on->core, call, &given, counts);
  for (int k = 0; k < 4; ++k) out[k] = counts[k];
  return status;
}

static ascref_status read_counts(subject* on, const ascref_call* call, int64_t out[4]) {
  uint16_t counts[4] = {0};
  const ascref_status status = ascref_merge_read_counts(on->core, call, counts);
  for (int k = 0; k < 4; ++k) out[k] = counts[k];
  return status;
}

static ascref_status concat(subject* on, const ascref_call* call, const step* s, int64_t out[4]) {
  uint32_t in_tmp = 0;
  const ascref_status status = ascref_records_concat(on->core, call, s->type, AT(s->concat.src),
                                                     AT(s->concat.tmp), s->concat.repeat, &in_tmp);
  out[0] = in_tmp;
  return status;
}

ascref_status drive_sort(subject* on, const ascref_call* call, const step* s, int64_t out[4]) {
  switch (s->op) {
    case OP_BITSORT:
      return ascref_pairs_bitsort(on->core, call, s->type, AT(s->bitsort.dst),
                                  AT(s->bitsort.scores), AT(s->bitsort.indices), s->bitsort.repeat);
    case OP_MRGSORT4:
    case OP_RP_MERGE:
    case OP_MERGE: return merge(on, call, s, out);
    case OP_COUNTS: return read_counts(on, call, out);
    case OP_RP_CONCAT:
      return ascref_proposals_concat(on->core, call, s->type, AT(s->proposals.dst),
                                     AT(s->proposals.src), s->proposals.repeat, s->proposals.field);
    case OP_RP_EXTRACT:
      return ascref_proposals_extract(on->core, call, s->type, AT(s->proposals.dst),
                                      AT(s->proposals.src), s->proposals.repeat,
                                      s->proposals.field);
    case OP_RP_SORT16:
      return ascref_proposals_sort16(on->core, call, s->type, AT(s->proposals.dst),
                                     AT(s->proposals.src), s->proposals.repeat);
    case OP_CONCAT: return concat(on, call, s, out);
    case OP_SORT:
      return ascref_records_sort(on->core, call, s->type, AT(s->sort.dst), AT(s->sort.src),
                                 AT(s->sort.indices), AT(s->sort.tmp), s->sort.repeat,
                                 s->sort.full != 0);
    case OP_EXTRACT:
      return ascref_records_extract(on->core, call, s->type, AT(s->extract.scores),
                                    AT(s->extract.indices), AT(s->extract.sorted),
                                    s->extract.repeat);
    default: abort();
  }
}
