// The operators whose host code has registered itself, and what that code logs.
#pragma once

#include <string>

#include "ascref/operator_parts.h"

namespace ascref {

// For each job, the latest part that does it, or null.
struct Operator {
  const ascref_definition* definition = nullptr;
  const ascref_operator_part* infers_types = nullptr;
  const ascref_operator_part* infers_shapes = nullptr;
  const ascref_operator_part* tiles = nullptr;
};

void add_operator_part(const ascref_operator_part* part);
void remove_operator_part(const ascref_operator_part* part);
const ascref_operator_part* operator_part_at(size_t index);
Operator find_operator(std::string_view type);

// The operators that can tile, for a message.
std::string list_operators();

// The header that declares the operator's tiling structs to its kernel, or nothing.
std::string tiling_header(std::string_view type);

ascref_log_level least_log_level();
void log_line(ascref_log_level level, const char* file, uint32_t line, const char* text);

// While it lives, it keeps the errors that this thread logs.
class ErrorLog {
 public:
  ErrorLog();
  ~ErrorLog();
  ErrorLog(const ErrorLog&) = delete;
  ErrorLog& operator=(const ErrorLog&) = delete;

  // For host code that succeeds all the same. It leaves out lines that were printed as they came.
  void print(const char* type) const;

  std::string lines;

 private:
  ErrorLog* outer_;
};

}  // namespace ascref
