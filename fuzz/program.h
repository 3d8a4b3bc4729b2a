/* What the fuzz targets make their programs of.
 *
 * An input is a length byte, that many bytes for the draws of decoder.h, and then an opcode of two
 * bytes for each operation that is picked. Where the opcode is missing or unknown, one is drawn in
 * a way that disturbs no other draw. The corpus holds pinned inputs, which spell out every opcode,
 * so a new operation changes none of them. */
#ifndef ASCREF_FUZZ_PROGRAM_H
#define ASCREF_FUZZ_PROGRAM_H

#include "decoder.h"

decoder program_for(const uint8_t* data, size_t size);

/* Gives the decoder a rig, perhaps with the OPTION of a family. */
void pick_rig(decoder* d, setup how);

/* Unless the input names one: an operation of the family or of ANY_FAMILY, with one of the roles,
 * that the rig's chip has. OP_END if there is none. */
step_op pick_op(decoder* d, int family, int roles);

/* Decodes one step, perhaps bends it, and runs it. OP_END does nothing. */
outcome run_decoded(decoder* d, step_op op);

/* Moves one field of a legal step to a boundary, or past it. */
void bend(decoder* d, step* s);

/* Decodes and runs a launch whose operands are in host memory. It needs no rig. */
void run_hosted(decoder* d);

#endif
