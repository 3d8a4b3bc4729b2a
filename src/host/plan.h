// Running an operator's host code, to learn what its kernel must be launched with.
#pragma once

#include <memory>

#include "core/core.h"
#include "host/arguments.h"

namespace ascref {

// A plan with what its pointers point to.
struct Plan : ascref_plan {
  Plan();
  ~Plan();
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  std::vector<ascref_tensor> output_list;
  std::vector<std::string> output_names;
  std::string flags;
  std::string arguments;
};

// Throws a Refusal.
std::unique_ptr<Plan> make_plan(Core& core, const ascref_plan_request& request);

}  // namespace ascref
