/* Makes the calls of the ABI for the vector calls that compare, select, reduce or rearrange. */
#include "drive.h"

ascref_status drive_reduce(subject* on, const ascref_call* call, const step* s, int64_t out[4]) {
  step row = *s;
  /* The oracle's memory cannot hold an address of the host, so a front test has that form. */
  if (s->op == OP_VECTOR_SELECT && s->vector.mode == ASCREF_SELECT_TENSORS)
    row.vector.flags &= ~ASCREF_VECTOR_FROM_COMPARE_MASK;
  if (s->op != OP_SET_ADDRESSES) return drive_vector_op(on, call, &row, s->op % FAMILY_SIZE, out);
  ascref_operand blocks[8];
  for (int i = 0; i < 8; ++i) blocks[i] = AT(s->addresses.blocks[i]);
  return ascref_vector_set_addresses(on->core, call, s->addresses.number, blocks);
}
