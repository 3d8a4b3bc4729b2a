/* Draws for any row of the vector table. */
#ifndef ASCREF_FUZZ_DECODE_VECTOR_H
#define ASCREF_FUZZ_DECODE_VECTOR_H

#include "decoder.h"
#include "lanes.h"

/* Sets the dialect, the types, the mode and the form of a step to some that the table allows on
 * this chip. Returns false if the chip lacks the operation. */
bool pick_types(decoder* d, step* s, ascref_vector_opcode opcode);

/* Sets the count, or the mask and the repeat, for the step's form. It may first run steps that set
 * the mask register and its mode. Returns the number of repeats. */
int64_t pick_lanes(decoder* d, step* s, int64_t width);

/* Gives an operand strides and a place, and returns its address. A source gets data too. */
int64_t place_lanes(decoder* d, const step* s, strided* operand, int64_t type, int64_t width,
                    int64_t repeats, bool is_source);

/* Any 64 bits. */
int64_t pick_word(decoder* d);

#endif
