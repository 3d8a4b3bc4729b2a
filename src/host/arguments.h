// Matching the tensors and attributes of a request with an operator's parameters.
#pragma once

#include <string>
#include <vector>

#include "ascref/operator_parts.h"

namespace ascref {

// Thrown with the reason why a plan cannot be made.
struct Refusal {
  std::string reason;
};

// The inputs or the outputs of a call. With no definition, each tensor is a parameter of its own.
class TensorArguments {
 public:
  TensorArguments(const char* role, const ascref_tensor_parameter* parameters,
                  uint32_t parameter_count, const ascref_tensor* given, uint32_t given_count);

  struct Slot {
    ascref_tensor_parameter parameter;
    std::vector<ascref_tensor> tensors;  // those given; one that is left out has no type
  };

  // "input x", or "input 0" with no definition.
  std::string name_of(const Slot& slot) const;

  std::vector<Slot> slots;

 private:
  void check(const Slot& slot, const ascref_tensor& tensor) const;

  const char* role_;
};

// In the definition's order and of its kinds, with defaults for those that are left out.
std::vector<ascref_attribute> match_attributes(const ascref_definition* definition,
                                               const ascref_attribute* given, uint32_t count);

// How the vendor's build spells a type.
struct TypeSpelling {
  const char* in_cpp;
  const char* as_macro;
};
const TypeSpelling* spelling_of(ascref_type type);

}  // namespace ascref
