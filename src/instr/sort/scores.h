// The rules on scores and score types that every sort shares.
#pragma once

#include "check/footprint.h"

namespace ascref {

enum class RecordFamily { kPairs, kProposals, kEither };

bool judge_is_score(Call& call, ascref_type type);

// Whether this chip sorts `type` in that record family. `instead` names the call that it does have.
bool judge_score_type(Call& call, ascref_type type, RecordFamily family, const char* instead = "");

// The repeat, or 0 after reporting that it is out of range.
size_t judge_repeat(Call& call, int64_t repeat, int64_t least = 0);

// `repeat-zero`, for a sort instruction whose repeat is 0.
void judge_zero_repeat(Call& call);

// `unwritten-key` and `nan-key`, on the first `count` scores of an operand.
void judge_scores(Call& call, const Operand& operand, const Layout& layout, size_t count);

std::string show_score(const Layout& layout, const uint8_t* data, size_t i);

inline const char* record_size_help(const Layout& layout) {
  if (!layout.is_pairs()) return "lengths count Region Proposals, and each is 8 elements";
  return layout.type == ASCREF_F16
             ? "a half record is 8 bytes, not 4: the score, 2 reserved bytes and the index"
             : "a float record is 8 bytes: the score and the index";
}

}  // namespace ascref
