// `tie-order`: whether breaking ties by index would give another result than the device's.
#pragma once

#include <initializer_list>

#include "core/call.h"

namespace ascref {

// On a result of `count` pair records in sorted runs of `run`. Returns whether it passed.
bool judge_ties(Call& call, ascref_type type, const uint8_t* records, size_t count, size_t run);

// On a result that is cut short. Each of `left` is a sorted run that it leaves behind.
void judge_cut_ties(Call& call, ascref_type type, const Queue& kept,
                    std::initializer_list<Queue> left);

// On the result that sorting each `run` of these inputs would give.
void judge_input_ties(Call& call, ascref_type type, const uint8_t* scores, const uint8_t* indices,
                      size_t count, size_t run);

// On the best `k` of these inputs. Scores that were `negated` are reported as the user gave them.
void judge_top_ties(Call& call, ascref_type type, const uint8_t* scores, const uint8_t* indices,
                    size_t count, size_t k, bool negated = false);

}  // namespace ascref
